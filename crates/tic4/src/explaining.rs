//! Tests the output of the `explain` command: the number of moves until the game ends, the main line (principal
//! variation), and the reasons given in words. The reference is minimax with no pruning.

use std::collections::HashMap;

use bitboard::{Bits, Grid};
use game_shell::notation::Notation;
use game_shell::solving::{CaseSolver, Settings};
use game_testing::{explained, random_cases};
use judge::Problem;
use search::{Game, Score};
use serde_json::json;

use crate::problem::Tic4;
use crate::rules::{Position, Rules, WIN};

/// Returns the minimax value, adjusted so that a quicker win scores higher. Each move until the end of the game brings
/// the value one closer to 0. For example, a win in 3 moves is `WIN - 3`.
fn value_with_distance(
    rules: &Rules,
    position: &Position,
    memo: &mut HashMap<Position, Score>,
) -> Score {
    if let Some(known) = rules.outcome(position).or(memo.get(position).copied()) {
        return known;
    }
    let worths = rules.moves(position).into_iter().map(|cell| worth(rules, position, cell, memo));
    let value = worths.max().unwrap();
    memo.insert(*position, value);
    value
}

/// Returns the value of playing `cell` for the player to move, on the scale of [`value_with_distance`].
fn worth(
    rules: &Rules,
    position: &Position,
    cell: u8,
    memo: &mut HashMap<Position, Score>,
) -> Score {
    let next = value_with_distance(rules, &position.after(cell), memo);
    next.signum() - next
}

fn check(problem: &Tic4, cases: impl Iterator<Item = Position>) -> usize {
    let rules = problem.rules();
    let memo = &mut HashMap::new();
    let mut solver = CaseSolver::new(&problem.erased(), Settings::PLAIN);
    let mut count = 0;
    for mut position in cases {
        let explained = explained(problem, &mut solver, &position);
        for (cell, found) in
            rules.moves(&position).into_iter().zip(explained["moves"].as_array().unwrap())
        {
            let worth = worth(rules, &position, cell, memo);
            assert_eq!(
                found["ends_in"],
                json!((worth != 0).then(|| WIN - worth.abs())),
                "{position:?} {cell}"
            );
        }
        for name in explained["main_line"].as_array().unwrap() {
            let cell = rules.read_move(&position, name.as_str().unwrap()).unwrap().unwrap();
            assert_eq!(
                worth(rules, &position, cell, memo),
                value_with_distance(rules, &position, memo),
                "{position:?}"
            );
            position = position.after(cell);
        }
        assert!(rules.outcome(&position).is_some());
        count += 1;
    }
    count
}

fn all_of_3x3(rules: &Rules) -> impl Iterator<Item = Position> {
    let boards = (0..1 << 18).map(|both: u128| [Bits(both >> 9), Bits(both & 511)]);
    let open = boards.filter(|&[x, o]| {
        !(x & o).any() && (x | o).count() < 9 && !rules.has_line(x) && !rules.has_line(o)
    });
    open.flat_map(|stones| [0, 1].map(|turn| Position { stones, turn }))
}

#[test]
fn every_3x3_position_for_either_mover_has_minimaxs_lengths_and_main_line() {
    let problem = Tic4::new(Grid { rows: 3, cols: 3 }, 3);
    assert_eq!(check(&problem, all_of_3x3(problem.rules())), 2 * 11_093);
}

#[test]
fn positions_of_the_judges_size_have_minimaxs_lengths_and_main_line() {
    let problem = Tic4::new(Grid { rows: 4, cols: 4 }, 4);
    assert_eq!(check(&problem, random_cases(&problem, 10, 30).into_iter()), 30);
}

#[test]
fn reasons_are_true() {
    let problem = Tic4::new(Grid { rows: 3, cols: 3 }, 3);
    let rules = problem.rules();
    let memo = &mut HashMap::new();
    let mut seen = [0; 3];
    for position in all_of_3x3(rules) {
        let reason = problem.reason(&position).unwrap_or_default();
        let value = value_with_distance(rules, &position, memo);
        let winner = rules.players()[position.turn ^ usize::from(value < 0)];
        assert!(
            value == 0
                || !reason.contains(&format!("{winner} cannot"))
                    && !reason.contains(&format!("{winner} has no"))
        );
        seen[0] += usize::from(reason.contains("pair"));
        for cell in rules.moves(&position) {
            let reason = rules.describe(&position, cell).unwrap_or_default();
            let worth = worth(rules, &position, cell, memo);
            assert_eq!(reason.contains("completes"), worth == WIN - 1);
            assert_eq!(reason.contains("lets") || reason.contains("still wins"), worth == 2 - WIN);
            assert!(!reason.contains("forks") || worth == WIN - 3);
            seen[1] += usize::from(reason.contains("forks"));
            seen[2] += usize::from(reason.contains("forced"));
        }
    }
    assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
}
