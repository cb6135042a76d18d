//! Tests `Strategy`, which is a proof of bounds on a position's value. If the bounds are true, the solver must find a
//! strategy. If they are false, verification must reject every strategy.
//!
//! A serialised strategy lists *choices*. The *prover* is the player who is proving a bound, and a choice is the index
//! of a move that the prover makes.
//!
//! Version 2 of the format also lists *raises*. The verifier visits each position with a target score to prove, and a
//! raise is an amount added to that target. Later visits to the position can then reuse the stronger proof.

use rand::prelude::*;
use search::{Bounds, Budget, Error, Game, Moves, Score, Solver, Step, Strategy, StrategyError};

use crate::graph::{Graph, Vertex, dynamic, end, fork};

/// Wraps a graph, and panics if anything calls `key`, `bounds` or `candidates`.
struct Bare<'a>(&'a Graph);

impl Game for Bare<'_> {
    type Position = usize;
    type Move = usize;
    type Key = ();

    fn outcome(&self, at: &usize) -> Option<Score> {
        self.0.outcome(at)
    }
    fn moves(&self, at: &usize) -> Moves<usize> {
        self.0.moves(at)
    }
    fn play(&self, at: &usize, mv: usize) -> Step<usize> {
        self.0.play(at, mv)
    }
    fn key(&self, _: &usize) {
        panic!("a key was asked for");
    }
    fn bounds(&self, _: &usize) -> Bounds {
        panic!("bounds were asked for");
    }
    fn candidates(&self, _: &usize) -> Moves<usize> {
        panic!("candidates were asked for");
    }
}

fn verify(bytes: &[u8], graph: &Graph) -> Result<Bounds, StrategyError> {
    Strategy::from_bytes(bytes)?.verify(&Bare(graph), &0, Budget::unlimited())
}

/// Encodes a strategy in format version 1. This function follows the specification directly, and uses none of the code
/// under test.
fn stored(lower: Score, upper: Score, choices: &[u8]) -> Vec<u8> {
    stored_as(1, lower, upper, choices)
}

/// Encodes a strategy in any format version. In version 1, `numbers` lists only the choices of moves. In version 2, it
/// holds the count of raises, then the raises, and then the choices. See the module docs for these terms.
fn stored_as(version: u8, lower: Score, upper: Score, numbers: &[u8]) -> Vec<u8> {
    let body =
        [&b"STRATEGY\n"[..], &[version], &lower.to_le_bytes(), &upper.to_le_bytes(), numbers]
            .concat();
    let sum = body.iter().fold(0xCBF2_9CE4_8422_2325u64, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    });
    [body, sum.to_le_bytes().into()].concat()
}

#[test]
fn only_true_bounds_have_a_strategy() {
    for seed in 0..100 {
        let graph = Graph::random(seed, 24);
        let value = graph.values()[0];
        for mut solver in graph.solvers() {
            for bounds in [
                Bounds::exact(value),
                Bounds::at_least(value - 1),
                Bounds::at_most(value),
                Bounds::ANY,
            ] {
                let strategy = solver.strategy(&0, bounds).unwrap().unwrap();
                assert_eq!(verify(&strategy.to_bytes(), &graph), Ok(bounds), "{seed}");
            }
            for bounds in
                [Bounds::at_least(value + 1), Bounds::at_most(value - 1), Bounds::exact(Score::MIN)]
            {
                assert_eq!(solver.strategy(&0, bounds), Ok(None), "{seed}");
            }
        }
    }
}

#[test]
fn whatever_is_verified_is_true() {
    let rng = &mut rand::rngs::ChaCha8Rng::seed_from_u64(1);
    let mut verified = 0;
    for seed in (0..600).step_by(3) {
        let graph = Graph::random(seed, 10);
        for _ in 0..300 {
            let choices: Vec<u8> =
                (0..rng.random_range(0..5)).map(|_| rng.random_range(0..3)).collect();
            let end = rng.random_range(-3..=3);
            let (lower, upper) =
                *[(end, Score::MAX), (-Score::MAX, end), (end, end)].choose(rng).unwrap();
            if let Ok(bounds) = verify(&stored(lower, upper, &choices), &graph) {
                assert!(bounds.contains(graph.values()[0]), "{seed}: {bounds}");
                verified += 1;
            }
        }
    }
    assert!(verified > 1000, "{verified}");
}

#[test]
fn version_1_is_read_and_damage_is_refused() {
    // Move 130 is worth 7, and every other move is worth 0. The strategy stores 130 as the two bytes `0x82, 0x01`.
    // After that move the opponent has only one reply, which is stored as 0.
    let root = fork((0..200).map(|mv| Step::turn(if mv == 130 { 1 } else { 3 })));
    let graph = Graph(vec![root, fork([Step::turn(2)]), end(7), end(0)]);
    let bytes = stored(7, 7, &[0x82, 0x01, 0x00]);
    assert_eq!(verify(&bytes, &graph), Ok(Bounds::exact(7)));
    assert_eq!(
        Solver::new(dynamic(&graph)).strategy(&0, Bounds::exact(7)).unwrap().unwrap().to_bytes(),
        bytes
    );
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 2;
        assert_eq!(verify(&bytes[..at], &graph), Err(StrategyError::Damaged));
        let expected = if at == 9 { StrategyError::LaterVersion } else { StrategyError::Damaged };
        assert_eq!(verify(&damaged, &graph), Err(expected));
    }
    for choices in [&[0x82][..], &[0xFF, 0xFF, 0xFF, 0xFF, 0x7F]] {
        assert_eq!(verify(&stored(7, 7, choices), &graph), Err(StrategyError::Damaged));
    }
    for choices in [&[][..], &[3, 0], &[0x82, 0x02, 0], &[0x82, 0x01, 0, 0]] {
        assert_eq!(verify(&stored(7, 7, choices), &graph), Err(StrategyError::Refuted));
    }
}

#[test]
fn a_wrong_hint_gets_no_strategy() {
    let liar = Vertex { bounds: Some(Bounds::exact(-9)), ..fork([Step::turn(2)]) };
    let graph = Graph(vec![fork([Step::turn(1)]), liar, end(1)]);
    let mut solver = Solver::builder(dynamic(&graph)).unchecked().build();
    assert_eq!(solver.value(&0), Ok(9));
    assert_eq!(solver.strategy(&0, Bounds::at_least(9)), Err(Error::Contradiction));
}

#[test]
fn cycles_and_budgets_end_a_verification() {
    let cycle = Graph(vec![fork([Step::again(0)])]);
    let bytes = stored(-Score::MAX, 0, &[]);
    assert_eq!(verify(&bytes, &cycle), Err(StrategyError::BrokenRules));
    let strategy = Strategy::from_bytes(&bytes).unwrap();
    assert_eq!(
        strategy.verify(&cycle, &0, Budget::unlimited().nodes(99)),
        Err(StrategyError::Unfinished)
    );
}

#[test]
fn a_strategy_that_an_earlier_release_stored_is_verified() {
    // Players take coins from either end of a row: move 0 takes the leftmost coin, and move 1 takes the rightmost. A
    // coin worth 1 earns another turn. The position in which `coins[from..to]` remain is vertex `13 * from + 12 - to`.
    let coins = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8];
    let row = |at: usize| {
        let take = |coin: Score, next| {
            if coin == 1 { Step::again(next) } else { Step::turn(next) }.scoring(coin)
        };
        let from = at / 13;
        let to = 12 - at % 13;
        if from < to {
            fork([take(coins[from], at + 13), take(coins[to - 1], at + 1)])
        } else {
            end(0)
        }
    };
    let graph = Graph((0..13 * 13).map(row).collect());
    let bytes = std::fs::read("../../testdata/strategies/v1-coins.strategy").unwrap();
    assert_eq!(verify(&bytes, &graph), Ok(Bounds::exact(graph.values()[0])));
}

/// Builds a game that starts with a heap of `size` stones. A move takes 1 or 2 stones, and scores points that depend on
/// how many stones are left. Vertex `n` is the position after `n` stones have been taken.
fn heap_with_points(size: usize) -> Graph {
    let vertex = |taken: usize| {
        let left = (size - taken) as Score;
        let one = if left % 7 == 0 { Step::again(taken + 1) } else { Step::turn(taken + 1) };
        let one = one.scoring(1 + left % 3);
        match left {
            0 => end(0),
            1 => fork([one]),
            _ => fork([one, Step::turn(taken + 2).scoring(left % 5)]),
        }
    };
    Graph((0..=size).map(vertex).collect())
}

#[test]
fn a_strategy_for_a_long_game_with_points_is_in_proportion_to_the_game() {
    // The solver handles the game with 600 stones by ordinary search. With 6,000 stones, the game is so long that the
    // solver tabulates it (solves every reachable position) instead.
    for size in [600, 6000] {
        let graph = heap_with_points(size);
        let bounds = Bounds::exact(graph.values()[0]);
        let strategy = Solver::new(dynamic(&graph)).strategy(&0, bounds).unwrap().unwrap();
        let bytes = strategy.to_bytes();
        assert!(bytes.len() < 8 * size, "{size}: {}", bytes.len());
        // For each vertex, verification makes at most:
        //
        // - 3 visits with the prover to move, each of which follows 1 move;
        // - 3 visits with the opponent to move, each of which follows 2 moves.
        //
        // That is at most 9 nodes for each vertex.
        let budget = Budget::unlimited().nodes(9 * size as u64);
        let read = Strategy::from_bytes(&bytes).unwrap();
        assert_eq!(read.verify(&Bare(&graph), &0, budget), Ok(bounds));
    }
}

#[test]
fn version_2_is_read_and_a_raise_proves_nothing_false() {
    // The first player's three moves score 0, 1 and 2, and all lead to the same position, whose value is 0. The
    // verifier visits that position once for each move. The claim is that the first player's total is at most 2. So the
    // opponent's target is -2 on the first visit, -1 on the second, and 0 on the third.
    //
    // A raise of 1 lifts the second visit's target from -1 to 0, which makes the third visit unnecessary.
    let root = fork((0..3).map(|points| Step::turn(1).scoring(points)));
    let graph = Graph(vec![root, fork([Step::turn(2)]), end(0)]);
    let at_most =
        |upper, numbers: &[u8]| verify(&stored_as(2, -Score::MAX, upper, numbers), &graph);
    assert_eq!(at_most(2, &[1, 1, 0, 0]), Ok(Bounds::at_most(2)));
    assert_eq!(at_most(2, &[1, 0, 0, 0, 0]), Ok(Bounds::at_most(2)));
    assert_eq!(at_most(2, &[1, 0, 0, 0]), Err(StrategyError::Refuted));
    assert_eq!(at_most(2, &[2, 1, 0, 0, 0]), Err(StrategyError::Refuted));
    assert_eq!(at_most(2, &[9, 1, 0, 0]), Err(StrategyError::Damaged));
    assert_eq!(at_most(2, &[1, 2, 0, 0]), Err(StrategyError::Refuted));
    for raise in 0..4 {
        assert_eq!(at_most(1, &[1, raise, 0, 0]), Err(StrategyError::Refuted));
    }

    let graph = heap_with_points(200);
    let bytes = std::fs::read("../../testdata/strategies/v2-heap.strategy").unwrap();
    assert!(bytes.starts_with(b"STRATEGY\n\x02"));
    assert_eq!(verify(&bytes, &graph), Ok(Bounds::exact(graph.values()[0])));
}
