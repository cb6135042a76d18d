//! Tests that a wrongly implemented `Game` makes the solver return an error, and never makes it panic or return a wrong
//! value.

use search::{Bounds, Error, MAX_SCORE, Score, Solver, Step};

use crate::graph::{Graph, Vertex, dynamic, end, fork};

#[track_caller]
fn check(vertices: Vec<Vertex>, expected: Result<Score, Error<usize>>) {
    let graph = Graph(vertices);
    for mut solver in graph.solvers() {
        assert_eq!(solver.value(&0), expected, "{solver:?}");
        assert_eq!(solver.analyze(&0).map(|analysis| analysis.value), expected, "{solver:?}");
    }
    assert_eq!(
        Solver::new(dynamic(&graph)).look_ahead(&0, 5000).map(|outlook| outlook.value),
        expected
    );
}

#[test]
fn a_long_game_is_not_a_cycle() {
    let line = |moves| (1..=moves).map(|next| fork([Step::turn(next)])).chain([end(7)]).collect();
    check(line(1000), Ok(7));
    check(line(4001), Ok(-7));
}

#[test]
fn no_outcome_and_no_moves() {
    check(vec![fork([])], Err(Error::NoMoves));
    check(vec![fork([Step::turn(1)]), fork([])], Err(Error::NoMoves));
}

#[test]
fn an_outcome_or_points_out_of_range() {
    for score in [Score::MIN, -MAX_SCORE - 1, MAX_SCORE + 1, Score::MAX] {
        check(vec![end(score)], Err(Error::ScoreOutOfRange));
        check(vec![fork([Step::turn(1)]), end(score)], Err(Error::ScoreOutOfRange));
        check(vec![fork([Step::turn(1).scoring(score)]), end(0)], Err(Error::ScoreOutOfRange));
    }
}

#[test]
fn a_sum_out_of_range_never_wraps() {
    for sign in [1, -1] {
        let gain = |next| fork([Step::again(next).scoring(sign * MAX_SCORE)]);
        check(vec![gain(1), end(0)], Ok(sign * MAX_SCORE));
        check(vec![gain(1), end(sign)], Err(Error::ScoreOutOfRange));
        check((1..=5).map(gain).chain([end(0)]).collect(), Err(Error::ScoreOutOfRange));
    }
}

#[test]
fn a_sum_out_of_range_is_found_behind_the_largest_score() {
    let root = fork([Step::again(1).scoring(MAX_SCORE), Step::again(2).scoring(MAX_SCORE)]);
    check(vec![root, end(0), end(5)], Err(Error::ScoreOutOfRange));
}

#[test]
fn hints_that_cannot_be_true() {
    for bounds in [Bounds::new(3, 1), Bounds::exact(9), Bounds::new(5, 9)] {
        let graph = Graph(vec![Vertex { bounds: Some(bounds), ..fork([Step::turn(1)]) }, end(0)]);
        assert_eq!(
            Solver::builder(dynamic(&graph)).unchecked().build().solve(&0),
            Err(Error::Contradiction)
        );
    }
}

#[test]
fn an_estimate_may_be_anything() {
    for estimate in [Score::MIN, Score::MAX] {
        check(vec![Vertex { estimate, ..fork([Step::turn(1)]) }, end(4)], Ok(-4));
    }
}
