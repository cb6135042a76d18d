//! Checks that every solver call, with every algorithm, returns the same answer as plain minimax.

use search::{Algorithm, Bounds, Score, Solver};

use crate::graph::{Graph, RandomTree, dynamic, worth};

#[test]
fn every_method_agrees_with_plain_minimax() {
    for seed in 0..300 {
        let graph = Graph::random(seed, 24);
        let values = graph.values();
        for mut solver in graph.solvers() {
            for at in [23, 12, 0, 5] {
                let value = values[at];
                let worths = graph.worths(&values, at);
                let first = |target| worths.iter().position(|&worth| worth >= target);
                let solution = solver.solve(&at).unwrap();
                assert_eq!((solution.value, solution.best_move), (value, first(value)), "{seed}");
                assert_eq!(solver.value(&at), Ok(value), "{seed}");
                for target in [Score::MIN, value - 2, value, value + 1, Score::MAX] {
                    assert_eq!(solver.reaches(&at, target), Ok(value >= target), "{seed}");
                    assert_eq!(
                        solver.first_move_reaching(&at, target),
                        Ok(first(target)),
                        "{seed}"
                    );
                }
                let analysis = solver.analyze(&at).unwrap();
                assert_eq!((analysis.value, analysis.best_moves().next()), (value, first(value)));
                assert_eq!(analysis.moves, worths.into_iter().enumerate().collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn the_best_line_is_the_first_best_move_all_the_way() {
    for seed in 0..200 {
        let graph = Graph::random(seed, 24);
        let values = graph.values();
        let mut at = 0;
        let mut line = Vec::new();
        while let Some(mv) = graph.worths(&values, at).iter().position(|&w| w == values[at]) {
            line.push(mv);
            at = *graph.0[at].steps[mv].position();
        }
        for mut solver in graph.solvers() {
            assert_eq!(solver.best_line(&0).as_ref(), Ok(&line), "{seed}");
        }
    }
}

#[test]
fn threads_change_neither_the_value_nor_the_move() {
    for (width, depth) in [(3, 12), (5, 8), (8, 7), (2, 20)] {
        let game = RandomTree { width, depth };
        let plain =
            Solver::builder(dynamic(&game)).algorithm(Algorithm::Minimax).build().solve(&(0, 0));
        for (threads, memory) in [(2, 1 << 30), (4, 100_000)] {
            let mut team = Solver::builder(dynamic(&game)).threads(threads).memory(memory).build();
            assert_eq!(team.solve(&(0, 0)), plain);
            assert!(team.stats().nodes > 10_000, "too small for the threads to have started");
            assert!(team.stats().table_bytes <= memory);
        }
    }
}

/// Returns the value and the first best move by plain minimax, limited to `depth` moves.
fn limited(graph: &Graph, at: usize, depth: usize) -> (Score, Option<usize>) {
    let vertex = &graph.0[at];
    if let Some(outcome) = vertex.outcome {
        return (outcome, None);
    }
    if depth == 0 {
        let bounds = vertex.bounds.unwrap_or(Bounds::ANY);
        let lower = bounds.lower();
        let upper = bounds.upper();
        return (
            vertex.estimate.clamp(lower.unwrap_or(Score::MIN), upper.unwrap_or(Score::MAX)),
            None,
        );
    }
    let worths: Vec<_> =
        vertex.steps.iter().map(|s| worth(s, limited(graph, *s.position(), depth - 1).0)).collect();
    let best = *worths.iter().max().unwrap();
    (best, worths.iter().position(|&worth| worth == best))
}

#[test]
fn look_ahead_is_depth_limited_minimax_and_exact_once_deep_enough() {
    for seed in 0..400 {
        let graph = Graph::random(seed, 24);
        let truth = limited(&graph, 0, 24);
        let mut solver = Solver::new(dynamic(&graph));
        for depth in [0, 1, 2, 3, 4, 5, 7, 24] {
            let outlook = solver.look_ahead(&0, depth).unwrap();
            let found = (outlook.value, outlook.best_move);
            assert_eq!(found, limited(&graph, 0, depth), "{seed} at {depth}");
            assert!(outlook.range.contains(truth.0), "{seed} at {depth}");
            let worth = outlook.best_move.map(|mv| graph.worths(&graph.values(), 0)[mv]);
            assert!(outlook.best_move_at_least <= worth, "{seed} at {depth}");
            assert!(!outlook.exact || outlook.best_move_at_least == worth, "{seed} at {depth}");
            assert!(if outlook.exact { found == truth } else { depth < 24 }, "{seed} at {depth}");
            // The loop alternates between exact and depth-limited searches on the same solver. Neither kind of search
            // may affect the results of the other.
            assert_eq!(solver.value(&0), Ok(truth.0));
        }
        let deepest = solver.deepen(&0, usize::MAX).unwrap();
        assert_eq!((deepest.exact, (deepest.value, deepest.best_move)), (true, truth));
    }
}

#[test]
fn clear_forgets_and_frees() {
    let mut solver = Solver::new(dynamic(&RandomTree { width: 4, depth: 6 }));
    let run = |solver: &mut Solver<_>| (solver.value(&(0, 0)), solver.stats().nodes);
    let first = run(&mut solver);
    assert!(run(&mut solver).1 < first.1 / 10);
    solver.clear();
    assert_eq!(solver.stats().table_bytes, 0);
    assert_eq!(run(&mut solver), first);
}
