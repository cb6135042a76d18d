//! `explain` and `play`, against plain minimax.

use std::fmt::Debug;

use search::{Game, Score};
use serde_json::{Value, json};

use super::searching::minimax;
use crate::commands::explain::{as_json, explain};
use crate::commands::opponent::choose;
use crate::input::parse_pair;
use crate::session::{Desk, Settings};
use crate::wording::result;
use crate::{Allowance, Move, Program, Random};

/// The final result of `case` for `player`, by plain minimax.
pub(super) fn result_for<P: Program>(problem: &P, case: &P::Case, player: usize) -> Score {
    let game = problem.game(case, Allowance::of(0));
    let value = result::<P>(case, minimax(&game, &P::position(&game, case)).0);
    if P::to_move(case) == player { value } else { -value }
}

fn legal_moves<P: Program>(problem: &P, case: &P::Case) -> Vec<Move> {
    let game = problem.game(case, Allowance::of(0));
    let position = P::position(&game, case);
    game.outcome(&position).map_or_else(|| game.moves(&position).to_vec(), |_| Vec::new())
}

/// Each move's value is plain minimax's for the case after it, and the best line ends in the result.
pub fn explanations_are_true<P: Program<Case: Debug>>(problem: &P, cases: &[P::Case]) {
    let mut desk = Desk::new(problem, Settings::PLAIN);
    for case in cases {
        let text = as_json(problem, 1, case, &explain(&mut desk, case).expect("no limit"));
        let explained: Value = serde_json::from_str(&text).expect("JSON");
        let mover = P::to_move(case);
        let valued = |mv: Move| {
            let value = result_for(problem, &problem.after(case, mv), mover);
            json!({ "move": problem.move_name(case, mv), "value": value })
        };
        assert_eq!(
            explained["moves"],
            legal_moves(problem, case).into_iter().map(valued).collect::<Value>()
        );
        assert_eq!(explained["value"], result_for(problem, case, mover), "{case:?}");

        let end = explained["line"].as_array().expect("a line").iter().fold(
            case.clone(),
            |case, name| {
                let pair = name.as_str().and_then(parse_pair).expect("a move");
                problem.after(&case, problem.find_move(&case, pair).expect("a legal move"))
            },
        );
        assert!(legal_moves(problem, &end).is_empty(), "{case:?}");
        assert_eq!(explained["value"], result_for(problem, &end, mover), "{case:?}");
    }
}

/// On either side, against random moves, the solver never ends with less than the position's value.
pub fn play_keeps_the_value<P: Program<Case: Debug>>(problem: &P, cases: &[P::Case]) {
    let (mut desk, mut random) = (Desk::new(problem, Settings::PLAIN), Random::new(5));
    for (start, solver) in cases.iter().flat_map(|case| [(case, 0), (case, 1)]) {
        let mut case = start.clone();
        while let moves @ [_, ..] = &legal_moves(problem, &case)[..] {
            let mv = match P::to_move(&case) == solver {
                true => {
                    let mut hurried =
                        Desk::new(problem, Settings { nodes: Some(40), ..Settings::PLAIN });
                    choose(&mut hurried, &case, None).expect("a move");
                    assert!(hurried.work().nodes <= 40);
                    choose(&mut desk, &case, None).expect("no limit").mv
                }
                false => random.pick(moves),
            };
            case = problem.after(&case, mv);
        }
        assert!(
            result_for(problem, &case, solver) >= result_for(problem, start, solver),
            "{start:?}"
        );
    }
}

/// The move that the solver makes in `play`.
pub fn solver_plays<P: Program>(problem: &P, case: &P::Case, depth: Option<u32>) -> String {
    let choice = choose(&mut Desk::new(problem, Settings::PLAIN), case, depth).expect("no limit");
    problem.move_name(case, choice.mv)
}
