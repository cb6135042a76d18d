//! Searches that are cut off keep their limits, and say only what is true.

use std::cell::Cell;
use std::time::Duration;

use serde_json::json;

use super::plain::result_for;
use super::playing::after_named;
use crate::{CaseSolver, Explained, Limits, Position, Problem, Reply, Settings};

thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });

/// A clock that moves on a millisecond each time it is read.
fn ticking() -> Duration {
    Duration::from_millis(TICKS.replace(TICKS.get() + 1))
}

fn timed(milliseconds: u64) -> Settings<'static> {
    let limits =
        Limits { time: Some(Duration::from_millis(milliseconds)), clock: ticking, ..Limits::NONE };
    Settings { limits, ..Settings::PLAIN }
}

fn counted(nodes: u64) -> Settings<'static> {
    Settings { limits: Limits { nodes: Some(nodes), ..Limits::NONE }, ..Settings::PLAIN }
}

/// Under any limit, the range holds the value, and the move is worth at least its lower end.
pub fn unproven_lines_are_true<P: Problem>(problem: &P, cases: &[Position<P>]) {
    let mut unproven = 0;
    for case in cases {
        let now = problem.situation(case);
        let value = result_for(problem, case, now.mover);
        let by_nodes = [0, 1, 2, 3, 5, 9, 30].map(|nodes| (counted(nodes), None));
        let by_time = [2, 5, 12].map(|milliseconds| (timed(milliseconds), None));
        let by_depth = [1, 2, 3].map(|depth| (Settings::PLAIN, Some(depth)));
        for (settings, depth) in [&by_nodes[..], &by_time, &by_depth].concat() {
            let solved = match CaseSolver::new(problem, settings).reply(case, depth) {
                Ok(Reply::Unproven(partial)) => Some(partial),
                _ => None,
            };
            let explained = match CaseSolver::new(problem, settings).explain(case) {
                Ok(Explained::Part(partial, _)) => Some(partial),
                _ => None,
            };
            for partial in solved.into_iter().chain(explained) {
                let mut said = json!({});
                partial.add_to(&mut said, &now);
                let after = after_named(problem, case, &said["move"]);
                let worth = result_for(problem, &after, now.mover);
                let (line, context) = (partial.line(&now), format!("{case:?}: {said}"));
                assert!(said["lower"].as_i64() <= Some(worth.into()), "{context}");
                assert!(
                    said["upper"].as_i64().is_none_or(|upper| upper >= value.into()),
                    "{context}"
                );
                assert!(said["value"].is_null() || said["value"] == value, "{context}");
                assert_eq!(line.contains(" is proven, but not "), said["value"] == value, "{line}");
                assert!(
                    said["value"].is_null() || !line.contains("so far") || worth == value,
                    "{context}"
                );
                unproven += 1;
            }
        }
    }
    assert!(unproven > 5 * cases.len(), "only {unproven} were cut off");
}

/// On a case that is too `hard`, `solve`, `explain` and `play` use their limits, and no more.
pub fn limits_hold<P: Problem>(problem: &P, hard: &Position<P>) {
    type IsCutOff<P, C> = fn(&mut CaseSolver<'_, P>, &C) -> bool;
    let commands: [IsCutOff<P, Position<P>>; 3] = [
        |solver, case| matches!(solver.reply(case, None), Ok(Reply::Unproven(_))),
        |solver, case| matches!(solver.explain(case), Ok(Explained::Part(..))),
        |solver, case| solver.choose(case, None).is_ok_and(|choice| choice.value.is_none()),
    ];
    for is_cut_off in commands {
        let mut solver = CaseSolver::new(problem, counted(20_000));
        assert!(is_cut_off(&mut solver, hard));
        assert!((19_000..=20_000).contains(&solver.spent.nodes), "{}", solver.spent.nodes);
        assert!(solver.with(hard, |session, _| P::hinted_bytes(session.game())) <= 40_000);

        let start = TICKS.get();
        assert!(is_cut_off(&mut CaseSolver::new(problem, timed(100)), hard));
        assert!((95..110).contains(&(TICKS.get() - start)), "{}", TICKS.get() - start);
    }
}
