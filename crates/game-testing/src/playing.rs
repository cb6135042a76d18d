//! Checks the `explain` and `play` commands against minimax with no pruning.

use game_shell::situation::legal_moves;
use game_shell::solving::Settings;
use judge::{Move, Position, Random};
use serde_json::{Value, json};

use crate::cases::Tested;
use crate::limits::counted;
use crate::plain::{after_named, result_for};
use crate::solving::{explained, new_solver};

/// Checks the output of `explain --json` for each case:
///
/// - The value of the position and of each move equals the minimax value.
/// - The output has two sequences of best moves, `line` and `main_line`. Each reaches the end of the game, with a final
///   result equal to the position's value.
/// - Under a small node budget, the range reported for each move contains the move's true value.
pub fn explanations_are_true<P: Tested>(problem: &P, cases: &[Position<P>]) {
    let mut solver = new_solver(problem, Settings::PLAIN);
    for case in cases {
        let now = problem.situation(case);
        let explanation = explained(problem, &mut solver, case);
        let value_of = |position: &Position<P>| result_for(problem, position, now.mover);

        let expected_row = |mv: Move| {
            let value = value_of(&problem.after(case, mv));
            json!({ "move": now.move_name(mv), "value": value })
        };
        let without_length = |row: &Value| json!({ "move": row["move"], "value": row["value"] });
        let rows = explanation["moves"].as_array().expect("moves");
        assert_eq!(
            rows.iter().map(without_length).collect::<Value>(),
            legal_moves(problem.rules(), case).into_iter().map(expected_row).collect::<Value>()
        );
        assert_eq!(explanation["value"], value_of(case), "{case:?}");

        for field in ["line", "main_line"] {
            let mut end = case.clone();
            for name in explanation[field].as_array().expect("a line") {
                end = after_named(problem, &end, name);
            }
            assert!(legal_moves(problem.rules(), &end).is_empty(), "{case:?}");
            assert_eq!(explanation["value"], value_of(&end), "{case:?}");
        }

        let few_nodes = 1 + 5 * u64::from(problem.moves_left(case));
        let partial = explained(problem, &mut new_solver(problem, counted(few_nodes)), case);
        for range in partial["ranges"].as_array().into_iter().flatten() {
            let value = i64::from(value_of(&after_named(problem, case, &range["move"])));
            let lower = range["lower"].as_i64().unwrap_or(value);
            let upper = range["upper"].as_i64().unwrap_or(value);
            assert!((lower..=upper).contains(&value), "{case:?}: {range}");
        }
    }
}

/// Plays the solver against an opponent who moves at random. Each case is played twice, so that the solver takes each
/// side once. Checks that the solver's final result is never worse than the minimax value of the starting position.
pub fn play_keeps_the_value<P: Tested>(problem: &P, cases: &[Position<P>]) {
    let mut solver = new_solver(problem, Settings::PLAIN);
    let mut random = Random::new(5);

    let mut limited = new_solver(problem, counted(40));
    for (start, side) in cases.iter().flat_map(|case| [(case, 0), (case, 1)]) {
        let mut case = start.clone();
        while let moves @ [_, ..] = &legal_moves(problem.rules(), &case)[..] {
            assert!(limited.choose(&problem.erase(&case), None).is_ok());
            assert!(limited.spent().nodes <= 40);
            let mv = if problem.situation(&case).mover == side {
                solver.choose(&problem.erase(&case), None).expect("no limit").mv as Move
            } else {
                random.pick(moves)
            };
            case = problem.after(&case, mv);
        }
        assert!(result_for(problem, &case, side) >= result_for(problem, start, side), "{start:?}");
    }
}

/// Returns the name of the move that the solver chooses in `play`, looking at most `depth` moves ahead if a depth
/// is given.
pub fn solver_plays<P: Tested>(problem: &P, case: &Position<P>, depth: Option<u32>) -> String {
    let choice =
        new_solver(problem, Settings::PLAIN).choose(&problem.erase(case), depth).expect("no limit");
    problem.situation(case).move_name(choice.mv as Move)
}
