//! `explain` and `play`, against plain minimax.

use game_shell::notation::Notation;
use game_shell::situation::legal_moves;
use game_shell::solving::Settings;
use judge::{Move, Position, Random};
use serde_json::{Value, json};

use super::limits::counted;
use super::plain::result_for;
use crate::Tested;

/// The position after the move that is named in some JSON.
pub(super) fn after_named<P: Tested>(problem: &P, case: &Position<P>, name: &Value) -> Position<P> {
    let mv = name.as_str().and_then(|name| problem.rules().read_move(case, name));
    problem.after(case, mv.expect("a move").expect("a legal move"))
}

/// Each move's value is plain minimax's for the case after it, and the best line ends in the result.
pub fn explanations_are_true<P: Tested>(problem: &P, cases: &[Position<P>]) {
    let mut solver = crate::solver(problem, Settings::PLAIN);
    for case in cases {
        let now = problem.situation(case);
        let explained = crate::explained(problem, &mut solver, case);
        let valued = |mv: Move| json!({ "move": now.move_name(mv), "value": result_for(problem, &problem.after(case, mv), now.mover) });
        let without_length = |one: &Value| json!({ "move": one["move"], "value": one["value"] });
        assert_eq!(
            explained["moves"]
                .as_array()
                .expect("moves")
                .iter()
                .map(without_length)
                .collect::<Value>(),
            legal_moves(problem.rules(), case).into_iter().map(valued).collect::<Value>()
        );
        assert_eq!(explained["value"], result_for(problem, case, now.mover), "{case:?}");

        for line in ["line", "main_line"].map(|field| explained[field].as_array().expect("a line"))
        {
            let end =
                line.iter().fold(case.clone(), |case, name| after_named(problem, &case, name));
            assert!(legal_moves(problem.rules(), &end).is_empty(), "{case:?}");
            assert_eq!(explained["value"], result_for(problem, &end, now.mover), "{case:?}");
        }

        let mut hurried =
            crate::solver(problem, counted(1 + 5 * u64::from(problem.moves_left(case))));
        for range in
            crate::explained(problem, &mut hurried, case)["ranges"].as_array().into_iter().flatten()
        {
            let result = i64::from(result_for(
                problem,
                &after_named(problem, case, &range["move"]),
                now.mover,
            ));
            let [lower, upper] =
                ["lower", "upper"].map(|end| range[end].as_i64().unwrap_or(result));
            assert!((lower..=upper).contains(&result), "{case:?}: {range}");
        }
    }
}

/// On either side, against random moves, the solver never ends with less than the position's value.
pub fn play_keeps_the_value<P: Tested>(problem: &P, cases: &[Position<P>]) {
    let mut solver = crate::solver(problem, Settings::PLAIN);
    let mut random = Random::new(5);

    let mut hurried = crate::solver(problem, counted(40));
    for (start, side) in cases.iter().flat_map(|case| [(case, 0), (case, 1)]) {
        let mut case = start.clone();
        while let moves @ [_, ..] = &legal_moves(problem.rules(), &case)[..] {
            assert!(
                hurried.choose(&problem.erase(&case), None).is_ok() && hurried.spent().nodes <= 40
            );
            let mv = match problem.situation(&case).mover == side {
                true => solver.choose(&problem.erase(&case), None).expect("no limit").mv as Move,
                false => random.pick(moves),
            };
            case = problem.after(&case, mv);
        }
        assert!(result_for(problem, &case, side) >= result_for(problem, start, side), "{start:?}");
    }
}

/// The move that the solver makes in `play`.
pub fn solver_plays<P: Tested>(problem: &P, case: &Position<P>, depth: Option<u32>) -> String {
    let choice = crate::solver(problem, Settings::PLAIN)
        .choose(&problem.erase(case), depth)
        .expect("no limit");
    problem.situation(case).move_name(choice.mv as Move)
}
