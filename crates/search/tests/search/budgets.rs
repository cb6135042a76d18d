//! Tests time limits, node limits and cancellation. An interrupted search must report only what it has proved.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use search::{Bounds, Budget, Error, Solver, Step};

use crate::graph::{Graph, HUGE_TREE, Vertex, dynamic, end, fork};

#[test]
fn at_any_node_limit_the_range_contains_the_value_and_the_solver_recovers() {
    let mut interrupted = 0;
    for seed in 0..40 {
        let graph = Graph::random(seed, 24);
        let value = graph.values()[0];
        let worths = graph.worths(&graph.values(), 0);
        for limit in (0..60).chain([100, 300]) {
            for mut solver in graph.solvers() {
                solver.set_budget(Budget::unlimited().nodes(limit));
                let result = match limit % 6 {
                    0 => solver.value(&0).map(drop),
                    1 => solver.solve(&0).map(drop),
                    2 => solver.analyze(&0).map(drop),
                    3 => solver.best_line(&0).map(drop),
                    4 => solver.look_ahead(&0, 5).map(drop),
                    _ => solver.first_move_reaching(&0, value).map(drop),
                };
                assert!(solver.stats().nodes <= limit);
                if let Err(error) = result {
                    let Error::Unproven(unproven) = error else { panic!("{error}") };
                    assert!(unproven.range.contains(value), "{seed} at {limit}: {unproven:?}");
                    let worth = worths[unproven.best_move.unwrap()];
                    assert!(unproven.range.contains(worth), "{seed} at {limit}: {unproven:?}");
                    assert!(unproven.value.is_none_or(|proven| proven == value));
                    interrupted += 1;
                }
                solver.set_budget(Budget::unlimited());
                assert_eq!(solver.value(&0), Ok(value), "{seed} after {limit}");
            }
        }
    }
    assert!(interrupted > 5000);
}

#[test]
fn threads_share_one_node_limit() {
    let budget = Budget::unlimited().nodes(50_000);
    let mut solver = Solver::builder(dynamic(&HUGE_TREE)).threads(3).budget(budget).build();
    assert!(matches!(solver.value(&(0, 0)), Err(Error::Unproven(_))));
    assert_eq!(solver.stats().nodes, 50_000);
}

#[test]
fn a_bound_from_a_hint_gets_a_move_that_reaches_it_or_is_lowered() {
    let so_far = |second: Vertex| {
        let root = Vertex { bounds: Some(Bounds::exact(5)), ..fork([1, 2].map(Step::turn)) };
        let graph = Graph(vec![root, end(2), second, end(5)]);
        let mut solver =
            Solver::builder(dynamic(&graph)).budget(Budget::unlimited().nodes(1)).build();
        let Err(Error::Unproven(so_far)) = solver.solve(&0) else {
            panic!("solved with a budget of 1 node")
        };
        (so_far.value, so_far.range, so_far.best_move)
    };
    assert_eq!(so_far(end(-5)), (Some(5), Bounds::exact(5), Some(1)));
    assert_eq!(so_far(fork([Step::turn(3)])), (Some(5), Bounds::new(-2, 5), Some(0)));
}

#[test]
fn the_only_candidate_is_worth_the_value() {
    let root = Vertex {
        bounds: Some(Bounds::at_least(5)),
        candidates: Some(vec![1]),
        ..fork([1, 2].map(Step::turn))
    };
    let graph = Graph(vec![root, end(2), fork([Step::turn(3)]), end(5)]);
    let mut solver = Solver::builder(dynamic(&graph)).budget(Budget::unlimited().nodes(0)).build();
    let Err(Error::Unproven(so_far)) = solver.solve(&0) else {
        panic!("solved with a budget of 0 nodes")
    };
    assert_eq!((so_far.range, so_far.best_move), (Bounds::at_least(5), Some(1)));
}

thread_local!(static READINGS: Cell<u64> = const { Cell::new(0) });

/// A fake clock that advances by 10 ms on every reading.
fn ticking() -> Duration {
    Duration::from_millis(10 * READINGS.replace(READINGS.get() + 1))
}

#[test]
fn a_time_limit_is_kept_to_the_tick_and_progress_comes_ten_times_a_second() {
    let (sender, reports) = mpsc::channel();
    let mut solver = Solver::builder(dynamic(&HUGE_TREE))
        .budget(Budget::unlimited().time(Duration::from_millis(350)).clock(ticking))
        .on_progress(move |now| sender.send((now.elapsed.as_millis(), now.nodes)).unwrap())
        .build();
    // The time limit starts again with each call.
    for calls in 1..=2 {
        assert!(matches!(solver.solve(&(0, 0)), Err(Error::Unproven(_))));
        assert_eq!((READINGS.get(), solver.stats().nodes), (calls * 36, 34 * 256));
        let expected = [(100, 9 * 256), (200, 19 * 256), (300, 29 * 256)];
        assert_eq!(reports.try_iter().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_time_limit_ends_a_search_that_cannot_finish() {
    for threads in [1, 2] {
        let budget = Budget::unlimited().time(Duration::from_millis(20));
        // Each thread must notice the timeout by itself. The solver also stops all threads whenever the transposition
        // table has to grow, so set the memory cap to 0, which keeps the table from growing.
        let mut solver =
            Solver::builder(dynamic(&HUGE_TREE)).threads(threads).memory(0).budget(budget).build();
        assert!(matches!(solver.solve(&(0, 0)), Err(Error::Unproven(_))));
    }
}

#[test]
fn a_watcher_sees_progress_and_can_cancel() {
    for threads in [1, 2] {
        let flag = Arc::new(AtomicBool::new(false));
        let mut solver = Solver::builder(dynamic(&HUGE_TREE))
            .threads(threads)
            .budget(Budget::unlimited().cancel_flag(flag.clone()))
            .on_progress(move |progress| flag.store(progress.nodes > 0, Ordering::Relaxed))
            .build();
        assert!(matches!(solver.value(&(0, 0)), Err(Error::Unproven(_))));
    }
}

#[test]
fn deepening_returns_the_last_depth_that_it_finished() {
    let mut solver =
        Solver::builder(dynamic(&HUGE_TREE)).budget(Budget::unlimited().nodes(5000)).build();
    let outlook = solver.deepen(&(0, 0), usize::MAX).unwrap();
    assert!(outlook.depth >= 3 && !outlook.exact);
    assert_eq!(solver.look_ahead(&(0, 0), outlook.depth), Ok(outlook));
    solver.set_budget(Budget::unlimited().nodes(3));
    assert!(matches!(solver.deepen(&(0, 0), 9), Err(Error::Unproven(_))));
}
