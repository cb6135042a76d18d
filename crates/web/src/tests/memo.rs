//! Tests the memo (transposition table) that the page's Learn view shows when it searches a real game, such as
//! tic-tac-toe. The expected boards and values are computed independently, using only each game's rules.

use std::collections::{HashMap, HashSet};

use game_shell::notation::Notation;
use judge::{Position, Random};
use search::{Game, Score};
use serde_json::{Value, json};
use stake_claim::StakeClaim;
use tic4::Tic4;
use triangle_war::TriangleWar;

use super::{ask, story};
use crate::games::PageGame;

/// Returns a string that identifies a position as the user sees it: its picture and the player to move.
fn board<P: PageGame>(problem: &P, position: &Position<P>) -> String {
    let picture = problem.rules().picture(position).unwrap().into_parts();
    format!("{picture:?} {}", problem.situation(position).mover)
}

fn negamax<G: Game>(game: &G, position: &G::Position) -> Score {
    let worth = |&mv: &G::Move| {
        let step = game.play(position, mv);
        let next = negamax(game, step.position());
        step.points() + if step.moves_again() { next } else { -next }
    };
    game.outcome(position).unwrap_or_else(|| game.moves(position).iter().map(worth).max().unwrap())
}

/// Walks the game tree from `position`, down to `depth` moves. Adds the board of every inner (non-leaf) node to
/// `boards`.
fn inner_boards<P: PageGame>(
    problem: &P,
    position: &Position<P>,
    depth: u32,
    boards: &mut HashSet<String>,
) {
    let is_inner = depth > 0 && problem.rules().outcome(position).is_none();
    if is_inner && boards.insert(board(problem, position)) {
        for mv in problem.rules().moves(position) {
            inner_boards(problem, &problem.after(position, mv), depth - 1, boards);
        }
    }
}

/// Returns the board at each node of a search tree. `nodes` is the tree, as listed in the reply to a `lecture` request.
fn node_boards<P: PageGame>(problem: &P, root: &Position<P>, nodes: &[Value]) -> Vec<String> {
    let mut positions = vec![root.clone(); nodes.len()];
    for (id, node) in nodes.iter().enumerate() {
        for child in node["children"].as_array().unwrap() {
            let child = child.as_u64().unwrap() as usize;
            let name = nodes[child]["name"].as_str().unwrap();
            let mv = problem.rules().read_move(&positions[id], name).unwrap().unwrap();
            positions[child] = problem.after(&positions[id], mv);
        }
    }
    positions.iter().map(|position| board(problem, position)).collect()
}

fn number(text: &str) -> f64 {
    text.replace('∞', "inf").parse().unwrap()
}

#[derive(Default)]
struct Seen {
    hits: usize,
    unsettled: usize,
}

/// Replays `steps`, the page's step-by-step account of a search. The replay keeps its own transposition table, and
/// checks every lookup in `steps` against that table. Returns the boards that the search entered without a table hit.
fn follow(steps: &[Value], boards: &[String], is_strict: bool, seen: &mut Seen) -> Vec<String> {
    let mut table: HashMap<&str, [f64; 2]> = HashMap::new();
    let mut expanded = Vec::new();
    let passes = |high: f64, low: f64| if is_strict { high > low } else { high >= low };
    for (step, next) in steps.iter().zip(&steps[1..]) {
        let own = &boards[step["node"].as_u64().unwrap() as usize];
        if let Some(entry) = step["stored"].as_str() {
            let range = table.entry(own).or_insert([f64::NEG_INFINITY, f64::INFINITY]);
            let words: Vec<&str> = entry.rsplitn(3, ' ').collect();
            assert!(["=", "≥", "≤"].contains(&words[1]), "{step}");
            if words[1] != "≤" {
                range[0] = range[0].max(number(words[0]));
            }
            if words[1] != "≥" {
                range[1] = range[1].min(number(words[0]));
            }
        }
        if let Some(source) = step["source"].as_u64() {
            assert_eq!(&boards[source as usize], own, "{step}");
        }
        if !step["text"].as_str().unwrap().starts_with("Enter") {
            continue;
        }
        let [alpha, beta] = [0, 1].map(|end| number(step["window"][end].as_str().unwrap()));
        let entry = table.get(own.as_str());
        let settles =
            entry.map(|&[least, most]| least == most || passes(least, beta) || passes(alpha, most));
        let text = next["text"].as_str().unwrap();
        assert_eq!(text.starts_with("Table hit"), settles == Some(true), "{text}");
        assert_eq!(text.contains("does not settle"), settles == Some(false), "{text}");
        seen.hits += usize::from(settles == Some(true));
        seen.unsettled += usize::from(settles == Some(false));
        if settles != Some(true) {
            expanded.push(own.clone());
        }
    }
    expanded
}

fn check_position<P: PageGame>(
    problem: &P,
    root: &Position<P>,
    depth: Option<u32>,
    seen: &mut Seen,
) {
    let mut inner = HashSet::new();
    inner_boards(problem, root, depth.unwrap_or(u32::MAX), &mut inner);
    let value = problem.situation(root).result(negamax(problem.rules(), root));
    let mut request = problem.options(root);
    request["ask"] = json!("lecture");
    request["game"] = json!(P::NAME);
    request["input"] = json!(problem.file_of(std::slice::from_ref(root)));
    request["depth"] = json!(depth.map(|depth| depth.to_string()).unwrap_or_default());
    let searches = [
        ("memo", "cut", "soft"),
        ("alpha-beta-memo", "cut", "soft"),
        ("alpha-beta-memo", "cut", "hard"),
        ("alpha-beta-memo", "searched", "soft"),
        ("alpha-beta-memo", "searched", "hard"),
    ];
    for (algorithm, ties, fail) in searches {
        request["ties"] = json!(ties);
        request["fail"] = json!(fail);
        for order in ["given", "best", "worst"] {
            request["algorithm"] = json!(algorithm);
            request["order"] = json!(order);
            let lecture = ask(request.clone());
            let nodes =
                lecture["nodes"].as_array().unwrap_or_else(|| panic!("{request}: {lecture}"));
            let boards = node_boards(problem, root, nodes);
            let expanded =
                follow(lecture["steps"].as_array().unwrap(), &boards, ties == "searched", seen);
            if algorithm == "memo" {
                assert_eq!(expanded.len(), inner.len(), "{request}");
                assert_eq!(expanded.into_iter().collect::<HashSet<_>>(), inner, "{request}");
                assert_eq!(lecture["counts"]["memo"][order], lecture["counts"]["memo"]["given"]);
            }
            let story = story(&lecture);
            let is_estimate = depth.is_some() && story.contains("Done. The estimate");
            assert!(is_estimate || story.contains(&format!("The value is {value},")), "{request}");
        }
    }
}

fn check_game<P: PageGame>(problem: &P) {
    let random = &mut Random::new(1);
    let mut seen = Seen::default();
    for round in 0..9 {
        let Some(root) = problem.random_case(random, 5) else { continue };
        check_position(problem, &root, (round % 3 == 2).then_some(4), &mut seen);
    }
    assert!(seen.hits > 100 && seen.unsettled > 0, "{} and {}", seen.hits, seen.unsettled);
}

fn tic_tac_toe() -> Tic4 {
    tic4::Options::read(Some("3"), None, None).unwrap().problem().unwrap()
}

#[test]
fn the_memo_keeps_every_board_of_tic4() {
    check_game(&tic_tac_toe());
}

#[test]
fn the_memo_keeps_every_board_of_triangle_war() {
    check_game(&TriangleWar::new(2, false));
}

#[test]
fn the_memo_keeps_every_board_of_stake_claim() {
    check_game(&StakeClaim { side: Some(4) });
}

#[test]
fn boards_that_are_worth_the_same_share_no_entry() {
    // xo.
    // .x.
    // ..o
    let problem = tic_tac_toe();
    let root =
        problem.with_marks(&judge::Problem::start(&problem), &[(0, 0), (1, 1), (4, 0), (8, 1)]);
    check_position(&problem, &root, None, &mut Seen::default());
}
