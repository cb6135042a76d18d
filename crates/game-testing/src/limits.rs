//! Checks searches that run out of nodes, time or depth. Such a search must stay within its limit, and whatever it
//! reports as proven so far must be true.

use std::cell::Cell;
use std::time::Duration;

use game_shell::erased;
use game_shell::solving::{CaseSolver, Settings};
use judge::Position;
use search::{Budget, Game, Score};
use serde_json::{Value, json};

use crate::cases::Tested;
use crate::plain::{after_named, result_for};
use crate::solving::{explained, new_solver};

thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });

/// A fake clock that advances by one millisecond each time it is read, which makes timeouts deterministic.
fn ticking() -> Duration {
    Duration::from_millis(TICKS.replace(TICKS.get() + 1))
}

/// Returns settings with a time limit on the fake clock.
pub(crate) fn timed(milliseconds: u64) -> Settings {
    Settings::within(Budget::unlimited().time(Duration::from_millis(milliseconds)).clock(ticking))
}

/// Returns settings with a node budget.
pub(crate) fn counted(nodes: u64) -> Settings {
    Settings::within(Budget::unlimited().nodes(nodes))
}

/// Checks that `report` is consistent with `value`, the true minimax value of `case`. `report` is the JSON output of a
/// search that reached a limit before it had proved the answer.
pub(crate) fn assert_true<P: Tested>(
    problem: &P,
    case: &Position<P>,
    value: Score,
    report: &Value,
) {
    let context = format!("{case:?}: {report}");
    let [lower, upper] = ["lower", "upper"].map(|end| report[end].as_i64().unwrap_or(value.into()));
    assert!((lower..=upper).contains(&value.into()), "{context}");
    assert!(report["value"].is_null() || report["value"] == lower && lower == upper, "{context}");
    for range in report["ranges"].as_array().into_iter().flatten() {
        assert!(range["lower"].as_i64() <= Some(lower), "{context}");
        assert!(range["upper"].as_i64() <= Some(upper), "{context}");
    }
    if !report["move"].is_null() {
        let next = after_named(problem, case, &report["move"]);
        let worth = result_for(problem, &next, problem.situation(case).mover);
        assert!(report["lower"].as_i64() <= Some(worth.into()), "{context}");
    }
}

/// Runs `solve` and `explain` on each case under many small limits of nodes, time or depth. Checks that each reported
/// range contains the true value, and that the suggested move achieves at least the range's lower bound.
pub fn unproven_lines_are_true<P: Tested>(problem: &P, cases: &[Position<P>]) {
    let mut unproven = 0;
    for case in cases {
        let erased = problem.erased();
        let position = problem.erase(case);
        let now = erased.situation(&position);
        let value = result_for(problem, case, now.mover);
        let by_nodes = [0, 1, 2, 3, 5, 9, 30].map(|nodes| (counted(nodes), None));
        let by_time = [2, 5, 12].map(|milliseconds| (timed(milliseconds), None));
        let by_depth = [1, 2, 3].map(|depth| (Settings::PLAIN, Some(depth)));
        for (settings, depth) in [&by_nodes[..], &by_time, &by_depth].concat() {
            let mut solver = new_solver(problem, settings);
            if let Err(partial) = solver.reply(&position, depth).expect("true rules") {
                let mut report = json!({});
                partial.add_to(&mut report, &now);
                assert_true(problem, case, value, &report);
                assert_eq!(
                    partial.line(&now).contains(" is proven, but not "),
                    report["value"] == value
                );
                unproven += 1;
            }
            let explained = explained(problem, &mut new_solver(problem, solver.settings), case);
            if explained["moves"].is_null() {
                assert_true(problem, case, value, &explained);
                unproven += 1;
            }
        }
    }
    assert!(unproven > 5 * cases.len(), "only {unproven} were cut off");
}

/// Checks that `solve`, `explain` and `play` use nearly all of a node or time limit, and then stop. The position
/// `hard` must be too hard to solve within 20,000 nodes.
pub fn limits_hold<P: Tested>(problem: &P, hard: &Position<P>) {
    let commands: [fn(&mut CaseSolver, &erased::Position) -> bool; 3] = [
        |solver, case| matches!(solver.reply(case, None), Ok(Err(_))),
        |solver, case| matches!(solver.explain(case), Ok(Err(_))),
        |solver, case| solver.choose(case, None).is_ok_and(|choice| choice.value.is_none()),
    ];
    // After a timeout, `explain` still looks up each move in the transposition table. Each lookup reads the fake
    // clock, so allow one extra millisecond per move.
    let moves = problem.rules().moves(hard).len() as u64;
    let hard = &problem.erase(hard);
    for is_cut_off in commands {
        let mut solver = new_solver(problem, counted(20_000));
        assert!(is_cut_off(&mut solver, hard));
        assert!((19_000..=20_000).contains(&solver.spent().nodes), "{}", solver.spent().nodes);
        assert!(solver.game_bytes <= 40_000);

        let start = TICKS.get();
        assert!(is_cut_off(&mut new_solver(problem, timed(100)), hard));
        assert!((95..110 + moves).contains(&(TICKS.get() - start)), "{}", TICKS.get() - start);
    }
}
