//! Tests the commands that people use to study a board: `explain`, `tree` and `play`.

use serde_json::Value;

use crate::common::{json, tic4};

#[test]
fn moves_with_no_input_start_from_the_empty_board() {
    for command in ["explain --json", "tree --format json"] {
        let args = format!("{command} --size 3 --after (0,0)(1,1)");
        assert_eq!(json(&args, " /"), json(&args, ".../.../..."));
    }
}

#[test]
fn finished_games_can_be_passed_over() {
    let output = tic4("--size 3 --keep-going", "?/xxx/oo./.../?/o.o/..x/.x./?/ooo/.../.../$");
    let lines = "invalid: line 1: this game is over: x has 3 in a row\n#####\ninvalid: line 9: this game is over: o has 3 in a row\n";
    assert_eq!((output.status, output.out.as_str()), (Some(1), lines));
    assert_eq!(tic4("--size 3 --keep-going", "?/xx/oo./.../?/o.o/..x/.x./$").out, "");
}

#[test]
fn the_mover_is_x_unless_an_option_says_otherwise() {
    let board = "?/xx./oo./x../$";
    for (option, answer, is_doubted) in [
        ("", "(0,2)", true),
        ("--to-move x", "(0,2)", false),
        ("--to-move o", "(1,2)", false),
        ("--to-move auto", "(1,2)", false),
    ] {
        assert_eq!(tic4(&format!("--size 3 {option}"), board).out.trim(), answer);
        assert_eq!(
            tic4(&format!("explain --size 3 {option}"), board).err.contains("--to-move o"),
            is_doubted
        );
    }
    assert_eq!(json("explain --json --to-move auto", "x../.o./...")["to_move"], "x");
    assert!(tic4("play --size 3 --to-move o", "").out.starts_with("You are o."));
    assert_eq!(tic4("generate --to-move o", "").status, Some(2));
}

#[test]
fn the_users_own_moves_are_followed_and_judged() {
    let empty = ".../.../...";
    insta::assert_snapshot!(tic4("explain --after (0,0)(0,1),x:(1,1)", empty).out);
    let after = &json("explain --json --after 0-0,0-1", empty)["after"][1];
    assert_eq!(
        after.to_string(),
        r#"{"move":"(0,1)","by":"o","value":-1,"best_value":0,"best_move":"(1,1)"}"#
    );
    for (args, cause) in [
        ("explain --after (0,0)(0,0)", "move 2 is not legal: (0,0) is taken"),
        ("tree --after (0,0)(1", "move 2, `1`, is not two numbers"),
        ("explain --after (0,0)(1,0)(0,1)(1,1)(0,2)(2,2)", "the game is over after 5 moves"),
        ("compare --after (0,0)(1,0)(0,1)(1,1)(0,2)", "these moves end the game"),
    ] {
        let output = tic4(args, empty);
        assert!(output.status == Some(2) && output.err.contains(cause), "{output:?}");
    }
}

#[test]
fn an_explanation_that_is_cut_off_has_each_moves_range() {
    let board = format!("?/xxxx..../oooo..../{}$", "......../".repeat(6));
    let explained = json("explain --json --size 8 --line 6 --node-limit 100", &board);
    assert!(
        explained["moves"].is_null() && explained["ranges"].as_array().unwrap().len() == 56,
        "{explained}"
    );
}

#[test]
fn after_a_game_the_user_can_go_back_to_their_mistake() {
    let game = tic4("play --size 3 --time-limit 60s", "0 0/0 1/2 2/undo 7/undo/values/quit").out;
    insta::assert_snapshot!(game.split_once("Game over").unwrap().1);
}

fn nodes(node: &Value) -> Vec<&Value> {
    [node].into_iter().chain(node["children"].as_array().unwrap().iter().flat_map(nodes)).collect()
}

#[test]
fn a_whole_tree_numbers_its_visits_and_each_table_hit_has_an_earlier_source() {
    for algorithm in ["memo", "alpha-beta-memo"] {
        let tree =
            json(&format!("tree --format json --levels 9 --algorithm {algorithm}"), "x../.o./..x");
        let all = nodes(&tree["roots"][0]);
        assert!(
            (1..).zip(&all).all(|(visit, node)| node["visit"] == visit)
                && tree["nodes"] == all.len()
        );
        let hits: Vec<_> = all.iter().filter(|node| node["source"] == "table").collect();
        assert!(hits.len() > 5 && tree["table_hits"] == hits.len());
        for hit in hits {
            let source = all[hit["proved_at"].as_u64().unwrap() as usize - 1];
            assert!(
                source["source"] == "search" && source["visit"].as_u64() < hit["visit"].as_u64()
            );
            assert_eq!(source["role"], hit["role"]);
        }
    }
}

#[test]
fn order_changes_the_count_and_not_the_value_which_a_depth_makes_an_estimate() {
    let board = "...../...../..x../.o.../.....";
    for (depth, board) in [("--depth 3", board), ("", "xxxo/oo../..x./...o")] {
        let [best, given, worst] = ["best", "given", "worst"]
            .map(|order| json(&format!("tree --format json {depth} --order {order}"), board));
        assert!(
            best["nodes"].as_u64() <= given["nodes"].as_u64()
                && given["nodes"].as_u64() <= worst["nodes"].as_u64()
        );
        assert!(
            best["nodes"] != worst["nodes"]
                && best["value"] == given["value"]
                && given["value"] == worst["value"]
        );
    }
    assert_eq!(
        json("tree --format json --depth 3", board)["value"],
        json("--json --depth 3", board)["estimate"]
    );
    let cut = tic4("tree --order best --node-limit 50", board);
    assert!(
        cut.status == Some(3) && cut.out.starts_with("unproven") && cut.err.contains("--depth N"),
        "{cut:?}"
    );
}
