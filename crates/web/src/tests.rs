//! Tests the replies to the page's requests, without a browser.

mod memo;
mod setup;

use std::time::Duration;

use judge::Random;
use serde_json::{Value, json};

use crate::{Host, reply};

const LESSON: &str = "[A=[3,X=[4,9]],B=[X,7]]";

fn ask(request: Value) -> Value {
    reply(&request.to_string(), &Host { clock: || Duration::ZERO, watcher: None })
}

fn lecture(tree: &str, algorithm: &str) -> Value {
    ask(json!({ "ask": "lecture", "game": "textbook", "tree": tree, "algorithm": algorithm }))
}

fn story(lecture: &Value) -> String {
    let texts =
        lecture["steps"].as_array().unwrap().iter().map(|step| step["text"].as_str().unwrap());
    texts.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_cut_off_at_infinity_claims_no_other_choice_for_the_opponent() {
    assert!(story(&lecture("[inf,3]", "alpha-beta")).contains("Nothing can beat ∞,"));
    assert!(story(&lecture("[[-inf,2],1]", "alpha-beta")).contains("Nothing can beat -∞,"));
    assert!(story(&lecture("[3,[2,9]]", "alpha-beta")).contains("Max can already do as well"));
}

#[test]
fn the_lesson_goes_wrong_with_values_and_right_with_bounds() {
    let [wrong, right] =
        ["wrong-memo", "alpha-beta-memo"].map(|algorithm| story(&lecture(LESSON, algorithm)));
    for part in [
        "Cut-off: 4 ≥ β = 3.",
        "Store X = 4. This is the mistake",
        "has X = 4, from visit #4",
        "says 4, which is wrong: the value is 7",
    ] {
        assert!(wrong.contains(part), "{wrong}");
    }
    for part in
        ["Store X ≥ 4.", "does not settle the window from 3 to ∞", "X returns 9.", "The value is 7"]
    {
        assert!(right.contains(part), "{right}");
    }
}

#[test]
fn estimates_and_wrong_results_are_not_called_the_value() {
    let last_step = |lecture: &Value| story(lecture).lines().last().unwrap().to_owned();
    let of_game = |depth: &str| {
        let input = "?\nxo.\n.x.\n..o\n$";
        last_step(&ask(
            json!({ "ask": "lecture", "game": "tic4", "size": "3", "input": input, "depth": depth }),
        ))
    };
    assert!(of_game("2").starts_with("Done. The estimate at this depth is"));
    // At depth 5 the search reaches the end of the game, which x wins by playing (1,0) or (2,0).
    for depth in ["5", ""] {
        assert!(of_game(depth).starts_with("Done. The value is 1,"));
    }

    let table = [
        ("[A=[3,X=[4,9]],B=[X,7],C=[1,?]]", "says 4, which is wrong: the value is 7"),
        ("[A=[3,X=[4,?]],B=[X,7]]", "says 4, but that is not proved"),
        ("[A=[3,X=[4,2]],B=[X,7],C=[1,?]]", "The value is 4"),
    ];
    for (tree, text) in table {
        let step = last_step(&lecture(tree, "wrong-memo"));
        assert!(step.contains(text), "{tree}: {step}");
    }
    let svg =
        ask(json!({ "ask": "svg", "game": "textbook", "tree": LESSON, "algorithm": "wrong-memo" }));
    assert!(svg["svg"].as_str().unwrap().contains("WRONG memo: the search says 4<"));
}

/// A `lecture` reply explains a search in steps. The code that writes those steps recomputes α and β after each child.
/// This test checks that the recomputed values match the window that the search really passed to the next child.
#[test]
fn each_child_is_entered_with_its_parents_window() {
    let mut requests = vec![
        json!({ "ask": "lecture", "game": "tic4", "input": "x|o|x\n |o| \n | | ", "algorithm": "alpha-beta-memo" }),
    ];
    for (game, case, depth) in
        [("tic4", "2", "2"), ("triangle-war", "3", "3"), ("stake-claim", "1", "")]
    {
        requests.push(json!({ "ask": "lecture", "game": game, "case": case, "depth": depth, "algorithm": "alpha-beta-memo" }));
    }
    requests.extend((0..20).map(|seed| {
        let tree =
            &ask(json!({ "ask": "random tree", "seed": seed.to_string(), "width": "3" }))["tree"];
        json!({ "ask": "lecture", "game": "textbook", "tree": tree, "algorithm": "alpha-beta" })
    }));
    for request in requests {
        let lecture = ask(request);
        let nodes = lecture["nodes"].as_array().unwrap_or_else(|| panic!("{lecture}"));
        let mut windows = vec![None; nodes.len()];
        let mut entered = 0;
        for step in
            lecture["steps"].as_array().unwrap().iter().filter(|step| step["window"].is_array())
        {
            let id = step["node"].as_u64().unwrap() as usize;
            let parent = nodes
                .iter()
                .position(|node| node["children"].as_array().unwrap().contains(&step["node"]));
            if let (None, Some(parent)) = (windows[id], parent) {
                assert_eq!(Some(&step["window"]), windows[parent], "{step}");
                entered += 1;
            }
            windows[id] = Some(&step["window"]);
        }
        assert!(entered > 3);
    }
}

#[test]
fn an_exercise_names_the_first_mistake() {
    // Node numbers: the root is 0, A is 1 (leaves 2 to 4), B is 5 (leaves 6 to 8), and C is 9 (leaves 10 to 12).
    let table = [
        ("0:3;1:3;5:<=2;9:2", "7;8", None, "All correct."),
        ("0:3;1:3;5:2;9:2", "7", Some(8), "B3 is cut: before its turn, B has 2 ≤ α = 3."),
        (
            "0:9;1:3;5:2;9:2",
            "7;8;12",
            Some(12),
            "C3 is not cut. When its turn comes, α = 3 is still below β = 5.",
        ),
        (
            "0:3;1:12;5:9",
            "",
            Some(1),
            "A returns 3, not 12: min takes the least of what its searched children return: 3, 12 and 8.",
        ),
        ("0:3;1:3;5:1;9:2", "7;8", Some(5), "Yours is its true value"),
        ("0:3;1:3;5:3;9:2", "7;8", Some(5), "and not α or β"),
        ("0:3;1:3;5:>=2;9:2", "7;8", Some(5), "what the search proves is B ≤ 2"),
        ("0:=3;1:=3;5:<=2;9:=2", "7;8", None, "All correct."),
        (
            "0:3;1:>=3;5:2;9:2",
            "7;8",
            Some(1),
            "true, but not the tightest: the search proves A = 3",
        ),
        ("0:3;1:3;5:<3;9:2", "7;8", Some(5), "true, but not the tightest: the search proves B ≤ 2"),
        ("0:3;1:3;5:=2;9:2", "7;8", Some(5), "what the search proves is B ≤ 2"),
        ("", "", Some(1), "No value is written yet"),
        ("1:three", "", Some(1), "is not a number"),
        ("1:3;5:2;9:2", "7;8", Some(0), "root has no value yet"),
    ];
    for (values, cuts, node, text) in table {
        let tree = "[[3,12,8],[2,4,1],[14,5,2]]";
        let checked = ask(
            json!({ "ask": "check", "game": "textbook", "tree": tree, "algorithm": "alpha-beta", "values": values, "cuts": cuts }),
        );
        assert!(
            checked["node"] == json!(node) && checked["text"].as_str().unwrap().contains(text),
            "{checked}"
        );
    }
}

#[test]
fn working_is_marked_fairly_under_each_convention() {
    let table = [
        (
            "[[4,6],[4,1]]",
            "",
            "0:4;1:4;4:1",
            "",
            "all correct for a search that cuts only beyond equality.",
        ),
        ("[[4,6],[4,1]]", "ties=searched", "0:4;1:4;4:1", "", "All correct."),
        (
            "[[4,6],[2,1]]",
            "",
            "0:4;1:4;4:4",
            "6",
            "all correct for a search that returns the bound (fail-hard).",
        ),
        ("[[4,6],[2,1]]", "fail=hard", "0:4;1:4;4:4", "6", "All correct."),
        (
            "[[2,1],[4,6]]",
            "",
            "0:4;1:1;4:4",
            "2",
            "all correct for a search that goes from right to left.",
        ),
        ("[[2,1],[4,6]]", "direction=leftward", "0:4;1:1;4:4", "2", "All correct."),
        ("[[2,1],[4,6]]", "order=best", "0:4;1:1;4:4", "2", "All correct."),
        ("[[3,5],[2,9]]", "fail=hard", "0:3;1:3;4:<=2.5", "6", "the search proves B ≤ 2."),
        ("[[3,5],[2,9]]", "fail=hard", "0:3;1:3;4:<=2", "6", "All correct."),
        ("[[3,5],[2,9]]", "", "0:3;1:3;4:>=-inf", "6", "the search proves B ≤ 2."),
        (
            "[[X=[[4,5],9],5],[7,X]]",
            "algorithm=memo",
            "0:7;1:5;2:9;3:4;8:7;10:9;11:4",
            "",
            "so it returns nothing. The table settles X, from an earlier visit.",
        ),
        ("[5,[2,[7,8]]]", "", "0:5;2:2;4:777", "4", "B is never visited"),
        (
            "[[X=[4,9],5],[7,X]]",
            "algorithm=alpha-beta-memo",
            "0:7;1:5;2:9;6:7;8:=9",
            "",
            "All correct.",
        ),
    ];
    for (tree, setting, values, cuts, text) in table {
        let mut request = json!({ "ask": "check", "game": "textbook", "tree": tree, "algorithm": "alpha-beta", "values": values, "cuts": cuts });
        setting.split_once('=').inspect(|&(name, value)| request[name] = json!(value));
        let checked = ask(request);
        assert!(checked["text"].as_str().unwrap().contains(text), "{tree}: {checked}");
    }
}

/// Searches a tree of nested lists with a direct transcription of the alpha-beta pseudo-code that the page shows.
/// Whenever a node returns a number, that number is appended to `log`.
fn by_the_book(
    tree: &Value,
    is_max: bool,
    [mut alpha, mut beta]: [f64; 2],
    way @ [strict, hard, leftward]: [bool; 3],
    log: &mut Vec<f64>,
) -> f64 {
    let mut children: Vec<&Value> = tree.as_array().into_iter().flatten().collect();
    if leftward {
        children.reverse();
    }
    let mut best = tree.as_f64().unwrap_or(match (hard, is_max) {
        (true, true) => alpha,
        (true, false) => beta,
        (false, true) => f64::NEG_INFINITY,
        (false, false) => f64::INFINITY,
    });
    for child in children {
        let v = by_the_book(child, !is_max, [alpha, beta], way, log);
        if is_max {
            best = best.max(v);
            alpha = alpha.max(v);
        } else {
            best = best.min(v);
            beta = beta.min(v);
        }
        if alpha > beta || alpha == beta && !strict {
            if hard {
                best = if is_max { beta } else { alpha };
            }
            break;
        }
    }
    log.push(best);
    best
}

fn minimax(tree: &Value, is_max: bool) -> f64 {
    let children = tree.as_array().into_iter().flatten().map(|child| minimax(child, !is_max));
    children.reduce(if is_max { f64::max } else { f64::min }).or(tree.as_f64()).unwrap()
}

/// Generates a random tree, both as text and as nested lists. Ties are common, because there are only five possible
/// leaf scores. Some subtrees are repeated, so that the transposition table gets hits.
fn tied_tree(
    random: &mut Random,
    levels: usize,
    seen: &mut [Vec<(String, Value)>; 5],
) -> (String, Value) {
    if levels == 0 || random.below(8) == 0 {
        let leaf = random.below(5) as f64 / 2.0;
        return (leaf.to_string(), json!(leaf));
    }
    if !seen[levels].is_empty() && random.below(3) == 0 {
        return seen[levels][random.below(seen[levels].len())].clone();
    }
    let (texts, trees): (Vec<String>, Vec<Value>) =
        (0..=random.below(3)).map(|_| tied_tree(random, levels - 1, seen)).unzip();
    let name = format!("N{levels}n{}", seen[levels].len());
    seen[levels].push((name.clone(), json!(trees)));
    (format!("{name}=[{}]", texts.join(",")), json!(trees))
}

#[test]
fn the_steps_of_each_convention_are_those_of_its_pseudo_code() {
    let random = &mut Random::new(1);
    for round in 0..1200 {
        let (text, tree) = tied_tree(random, 4, &mut Default::default());
        let [strict, hard, leftward, is_max] = [1, 2, 4, 8].map(|bit| round & bit != 0);
        let results = |algorithm: &str| -> Vec<f64> {
            let lecture = ask(json!({
                "ask": "lecture", "game": "textbook", "algorithm": algorithm,
                "tree": format!("{} {text}", if is_max { "max" } else { "min" }),
                "ties": if strict { "searched" } else { "cut" },
                "fail": if hard { "hard" } else { "soft" },
                "direction": if leftward { "leftward" } else { "rightward" },
            }));
            let results = lecture["steps"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|step| step["result"].as_str());
            results
                .map(|result| result.trim_start_matches(['=', '≥', '≤', ' ']).parse().unwrap())
                .collect()
        };
        let mut expected = Vec::new();
        by_the_book(
            &tree,
            is_max,
            [f64::NEG_INFINITY, f64::INFINITY],
            [strict, hard, leftward],
            &mut expected,
        );
        assert_eq!(results("alpha-beta"), expected, "{round}: {text}");
        assert_eq!(
            results("alpha-beta-memo").last(),
            Some(&minimax(&tree, is_max)),
            "{round}: {text}"
        );
    }
}

#[test]
fn a_parse_error_points_at_the_offending_token() {
    let doubling = "[A=[[1,1]],B=[[A,A,A]],C=[[B,B,B]],D=[[C,C,C]],E=[[D,D,D]],E]";
    let table = [
        ("", "ends too soon", ""),
        ("[1,\n[]]", "expected `[`", "]"),
        ("[1,2)", "expected `[`", ")"),
        ("[1.5.2]", "or a number", "1.5.2"),
        ("[1] é", "more after", "é"),
        ("X=[X]", "no whole node", "X"),
        ("[X=[1],X=[2]]", "taken", "X"),
        ("[X=[1],[X]]", "other player", "X"),
        ("[a<b=[1]]", "letters and digits", "a<b"),
        (doubling, "at most 400 nodes", "D"),
        (&"[".repeat(9999), "12 levels", "["),
    ];
    for (tree, cause, quote) in table {
        let refusal = &lecture(tree, "minimax")["refusal"];
        assert!(
            refusal["cause"].as_str().unwrap().contains(cause) && refusal["quote"][1] == quote,
            "{tree}: {refusal}"
        );
    }
}

#[test]
fn random_requests_never_panic() {
    let fields: [(&str, &[&str]); 16] = [
        (
            "ask",
            &[
                "read",
                "easy answers",
                "answer",
                "explain",
                "view",
                "edit",
                "finish",
                "choose",
                "review",
                "lecture",
                "check",
            ],
        ),
        ("game", &["tic4", "triangle-war", "stake-claim", "textbook"]),
        ("size", &["1", "2", "1x3", "0", "99"]),
        ("line", &["", "", "1", "70"]),
        ("input", &["", "", "1\n.\n0", "0", "1 3 1 2 2 3 1 3", "?\nx\n$", "é"]),
        ("case", &["", "", "1", "0"]),
        ("moves", &["", "", "0 0", "1 2;2 3;1 3", "0 0;0 0"]),
        ("draft", &["", "[]", "[[0,1]]", "[[0,0],[0,0]]", "[[200,0]]", "[[0,7]]"]),
        ("clicks", &["", "0 0", "1 2;1 2", "9 9"]),
        ("depth", &["", "1"]),
        ("algorithm", &["", "memo", "wrong-memo", "tuned"]),
        ("order", &["", "worst"]),
        ("tree", &["7", LESSON, "[[inf,?],[-inf,?]]"]),
        ("fail", &["", "hard"]),
        ("direction", &["", "leftward"]),
        ("cuts", &["", "0", "999"]),
    ];
    let random = &mut Random::new(1);
    let mut refused = 0;
    for _ in 0..5000 {
        let request = fields.iter().map(|(name, texts)| (*name, random.pick(texts))).collect();
        refused += usize::from(ask(request)["refusal"]["cause"].is_string());
    }
    assert!((500..4500).contains(&refused), "{refused}");
}
