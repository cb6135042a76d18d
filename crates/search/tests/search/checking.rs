//! `check` passes true hints and catches each kind of false one.

use search::{Bounds, Budget, CheckError, Step, check};

use crate::graph::{Graph, Thicket, Vertex, end, fork};

/// Position 1 is worth 5 by its second move, and position 2 is worth -1.
#[track_caller]
fn plant(fault: impl FnOnce(&mut Vertex), expected: &str) {
    let turns = |nexts: &[usize]| fork(nexts.iter().copied().map(Step::turn));
    let mut graph = Graph(vec![turns(&[2, 1]), turns(&[3, 4]), turns(&[3]), end(1), end(-5)]);
    assert_eq!(check(&graph, &0, Budget::unlimited()), Ok(6));
    fault(&mut graph.0[1]);
    assert_eq!(check(&graph, &0, Budget::unlimited()).unwrap_err().to_string(), expected);
}

#[test]
fn true_hints_pass() {
    for seed in 0..100 {
        check(&Graph::random(seed, 24), &0, Budget::unlimited()).unwrap();
    }
}

#[test]
fn a_key_that_leaves_something_out() {
    plant(
        |vertex| vertex.key = Some(2),
        "in position 1, after the moves [1]: the value is 5, but 2 has the same `key` and the value -1",
    );
}

#[test]
fn bounds_that_miss_the_value() {
    plant(
        |vertex| vertex.bounds = Some(Bounds::at_most(4)),
        "in position 1, after the moves [1]: the value is 5, but `bounds` says at most 4",
    );
    plant(
        |vertex| vertex.bounds = Some(Bounds::new(6, 9)),
        "in position 1, after the moves [1]: the value is 5, but `bounds` says 6 to 9",
    );
}

#[test]
fn candidates_without_a_best_move() {
    for candidates in [vec![0], vec![]] {
        plant(
            |vertex| vertex.candidates = Some(candidates),
            "in position 1, after the moves [1]: 1 is worth 5, but none of the `candidates` is",
        );
    }
}

#[test]
fn an_illegal_candidate() {
    plant(
        |vertex| vertex.candidates = Some(vec![1, 7]),
        "in position 1, after the moves [1]: 7 is in `candidates`, but not in `moves`",
    );
}

#[test]
fn broken_rules() {
    plant(
        |vertex| vertex.steps.clear(),
        "in position 1, after the moves [1]: a position has no outcome and no moves; \
         end the game in `outcome`, or offer a pass",
    );
    plant(
        |vertex| vertex.steps[0] = Step::turn(1),
        "in position 1: a line of play is too long; break the cycle, or raise `max_depth` if there is none",
    );
}

#[test]
fn an_unfinished_check_does_not_pass() {
    let result = check(&Thicket { width: 9, depth: 30 }, &(0, 0), Budget::unlimited().nodes(999));
    assert_eq!(result, Err(CheckError::Unfinished));
}
