//! Searches that are cut off keep their limits, and say only what is true.

use std::cell::Cell;
use std::fmt::Debug;
use std::time::Duration;

use serde_json::json;

use super::playing::result_for;
use crate::Program;
use crate::commands::answer::Reply;
use crate::commands::explain::explain;
use crate::commands::opponent::choose;
use crate::input::parse_pair;
use crate::session::{Desk, Settings};

thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });

/// A clock that moves on a millisecond each time it is read.
fn ticking() -> Duration {
    Duration::from_millis(TICKS.replace(TICKS.get() + 1))
}

fn timed(milliseconds: u64) -> Settings {
    Settings { time: Some(Duration::from_millis(milliseconds)), clock: ticking, ..Settings::PLAIN }
}

/// Under any limit, the range holds the value, and the move is worth at least its lower end.
pub fn unproven_lines_are_true<P: Program<Case: Debug>>(problem: &P, cases: &[P::Case]) {
    let mut unproven = 0;
    for case in cases {
        let value = result_for(problem, case, P::to_move(case));
        let by_nodes = [0, 1, 2, 3, 5, 9, 30]
            .map(|nodes| (Settings { nodes: Some(nodes), ..Settings::PLAIN }, None));
        let by_time = [2, 5, 12].map(|milliseconds| (timed(milliseconds), None));
        let by_depth = [1, 2, 3].map(|depth| (Settings::PLAIN, Some(depth)));
        for (settings, depth) in [&by_nodes[..], &by_time, &by_depth].concat() {
            let solved = match Desk::new(problem, settings).reply(case, depth) {
                Ok(Reply::Unproven(partial)) => Some(partial),
                _ => None,
            };
            let explained = match explain(&mut Desk::new(problem, settings), case) {
                Ok(Reply::Unproven(partial)) => Some(partial),
                _ => None,
            };
            for partial in solved.into_iter().chain(explained) {
                let mut said = json!({});
                partial.add_to(&mut said, problem, case);
                let pair = said["move"].as_str().and_then(parse_pair).expect("a move");
                let after =
                    problem.after(case, problem.find_move(case, pair).expect("a legal move"));
                let worth = result_for(problem, &after, P::to_move(case));
                let (line, context) = (partial.line(problem, case), format!("{case:?}: {said}"));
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
pub fn limits_hold<P: Program>(problem: &P, hard: &P::Case) {
    type IsCutOff<P, C> = fn(&mut Desk<'_, P>, &C) -> bool;
    let commands: [IsCutOff<P, P::Case>; 3] = [
        |desk, case| matches!(desk.reply(case, None), Ok(Reply::Unproven(_))),
        |desk, case| matches!(explain(desk, case), Ok(Reply::Unproven(_))),
        |desk, case| choose(desk, case, None).is_ok_and(|choice| choice.value.is_none()),
    ];
    for is_cut_off in commands {
        let mut desk = Desk::new(problem, Settings { nodes: Some(20_000), ..Settings::PLAIN });
        assert!(is_cut_off(&mut desk, hard));
        assert_eq!(desk.work().nodes, 20_000);
        assert!(P::game_bytes(desk.open(hard).0.game()) <= 40_000);

        let start = TICKS.get();
        assert!(is_cut_off(&mut Desk::new(problem, timed(100)), hard));
        assert!((100..106).contains(&(TICKS.get() - start)), "{}", TICKS.get() - start);
    }
}
