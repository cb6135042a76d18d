//! Tests that `check` and `check_sampled` accept correct hints, and catch each kind of wrong hint. Hints are the
//! optional methods of `Game` that speed up a search, such as `bounds` and `candidates`.

use search::{
    Bounds, Budget, CheckError, Error, FaultKind, Game, Moves, Score, Step, check, check_sampled,
};

use crate::graph::{Graph, HUGE_TREE, RandomTree, Vertex, end, fork};

/// Builds a small correct game, and lets `fault` introduce a mistake in position 1. Asserts that `check` then fails
/// with the `expected` message, and that `check_sampled` fails too.
///
/// In the correct game, position 1 has the value 5, and its best move is move 1 (its second move). Position 2 has the
/// value -1.
#[track_caller]
fn assert_caught(fault: impl FnOnce(&mut Vertex), expected: &str) {
    let turns = |nexts: &[usize]| fork(nexts.iter().copied().map(Step::turn));
    let mut graph = Graph(vec![turns(&[2, 1]), turns(&[3, 4]), turns(&[3]), end(1), end(-5)]);
    assert_eq!(check(&graph, &0, Budget::unlimited()), Ok(3));
    fault(&mut graph.0[1]);
    assert_eq!(check(&graph, &0, Budget::unlimited()).unwrap_err().to_string(), expected);
    assert!(matches!(
        check_sampled(&graph, &0, 9, 1, Budget::unlimited()),
        Err(CheckError::Fault(_))
    ));
}

#[test]
fn true_hints_pass() {
    for seed in 0..100 {
        let graph = Graph::random(seed, 24);
        let checked = check(&graph, &0, Budget::unlimited()).unwrap();
        assert_eq!(check_sampled(&graph, &0, 3, seed, Budget::unlimited()), Ok(checked));
    }
}

#[test]
fn a_key_that_leaves_something_out() {
    assert_caught(
        |vertex| vertex.key = Some(2),
        "in position 1, after the moves [1]: the value is 5, but 2 has the same `key` and the value -1",
    );
}

#[test]
fn bounds_that_miss_the_value() {
    assert_caught(
        |vertex| vertex.bounds = Some(Bounds::at_most(4)),
        "in position 1, after the moves [1]: the value is 5, but `bounds` says at most 4",
    );
    assert_caught(
        |vertex| vertex.bounds = Some(Bounds::new(6, 9)),
        "in position 1, after the moves [1]: the value is 5, but `bounds` says 6 to 9",
    );
}

#[test]
fn candidates_without_a_best_move() {
    for candidates in [vec![0], vec![]] {
        assert_caught(
            |vertex| vertex.candidates = Some(candidates),
            "in position 1, after the moves [1]: 1 is worth 5, but none of the `candidates` is",
        );
    }
}

#[test]
fn an_illegal_candidate() {
    assert_caught(
        |vertex| vertex.candidates = Some(vec![1, 7]),
        "in position 1, after the moves [1]: 7 is in `candidates`, but not in `moves`",
    );
}

#[test]
fn broken_rules() {
    assert_caught(
        |vertex| vertex.steps.clear(),
        "in position 1, after the moves [1]: a position has no outcome and no moves; \
         end the game in `outcome`, or add a pass move",
    );
    assert_caught(
        |vertex| vertex.steps[0] = Step::turn(1),
        "in position 1, after the moves [1, 0]: a position repeats; \
         say what endless play is worth in `Game::endless_play`, such as `Some(Endless::Draw)`",
    );
}

#[test]
fn an_unfinished_check_does_not_pass() {
    let result =
        check(&RandomTree { width: 9, depth: 30 }, &(0, 0), Budget::unlimited().nodes(999));
    assert_eq!(result, Err(CheckError::Unfinished));
}

#[test]
fn remembering_positions_finishes_a_game_of_too_many_lines() {
    let graph = Graph::layered(1);
    let budget = Budget::unlimited().nodes(100_000);
    assert!(check(&graph, &0, budget).unwrap() > 10_000);
}

/// A game that is too large to check in full, and whose `bounds` is sometimes wrong. A position is the list of moves
/// played.
///
/// `Flawed(is_wrong)` has wrong `bounds` where exactly one move remains and `is_wrong(position)` is true.
struct Flawed(fn(&[u64]) -> bool);

impl Game for Flawed {
    type Position = Vec<u64>;
    type Move = u64;
    type Key = Vec<u64>;

    fn outcome(&self, line: &Vec<u64>) -> Option<Score> {
        (line.len() == 40).then_some(0)
    }
    fn moves(&self, _: &Vec<u64>) -> Moves<u64> {
        (0..10).collect()
    }
    fn play(&self, line: &Vec<u64>, mv: u64) -> Step<Vec<u64>> {
        Step::turn([line, &[mv][..]].concat())
    }
    fn key(&self, line: &Vec<u64>) -> Vec<u64> {
        line.clone()
    }
    fn bounds(&self, line: &Vec<u64>) -> Bounds {
        if line.len() == 39 && self.0(line) { Bounds::exact(1) } else { Bounds::ANY }
    }
    fn candidates(&self, _: &Vec<u64>) -> Moves<u64> {
        (5..10).collect()
    }
}

#[test]
fn sampling_reaches_the_endings_of_random_play_of_hinted_play_and_of_a_real_search() {
    let flaws: [fn(&[u64]) -> bool; 3] = [
        |line| line[..30].contains(&0),
        |line| line[..30].iter().all(|&mv| mv >= 5),
        |line| line[8..20].iter().all(|&mv| mv == 5),
    ];
    for (endings, is_wrong) in (1..).zip(flaws) {
        let sample = |endings| {
            check_sampled(&Flawed(is_wrong), &Vec::new(), endings, 1, Budget::unlimited())
        };
        let Err(CheckError::Fault(fault)) = sample(endings) else { panic!("{endings} passed") };
        assert_eq!(fault.line, fault.position);
    }
}

#[test]
fn sampling_is_seeded_and_stays_within_its_budget() {
    let sample = |endings, nodes| {
        check_sampled(&HUGE_TREE, &(0, 0), endings, 7, Budget::unlimited().nodes(nodes))
    };
    assert!(sample(2, 1 << 20).is_ok_and(|checked| checked > 10_000));
    assert_eq!(sample(2, 1 << 20), sample(2, 1 << 30));
    assert_eq!(
        [sample(2, 400_000), sample(0, 9)],
        [Err(CheckError::Unfinished), Err(CheckError::Unfinished)]
    );
}

#[test]
fn wrong_bounds_for_a_target_are_found() {
    for wrong in [Bounds::at_least(6), Bounds::at_most(4), Bounds::at_least(9)] {
        let graph =
            Graph(vec![Vertex { bounds_for: Some(wrong), ..fork([Step::again(1)]) }, end(5)]);
        let Err(CheckError::Fault(fault)) = check(&graph, &0, Budget::unlimited()) else {
            panic!("passed")
        };
        assert!(fault.cause.starts_with("the value is 5, but `bounds_for`"), "{}", fault.cause);
        assert_eq!(fault.error, Error::BrokenPromise("bounds_for"));
        assert_eq!(fault.kind, FaultKind::OutsideBoundsFor { value: 5, target: 5, bounds: wrong });
    }
}
