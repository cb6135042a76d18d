//! Tests which move `Solver::look_ahead`, the depth-limited search, returns when its result is exact.
//!
//! If positions can repeat, the move must be the quickest win or the slowest loss. In any other game, it must be the
//! first of the best moves in the move list.

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use search::{Bounds, Endless, Game, Moves, Score, Solver, Step};

use crate::graph::{Graph, dynamic, end, fork, worth};

/// A graph that also implements `Game::win` and `Game::endless_play`.
struct Declared {
    graph: Graph,
    win: Option<Score>,
    endless: fn(usize) -> Option<Endless>,
}

impl Game for Declared {
    type Position = usize;
    type Move = usize;
    type Key = usize;

    fn outcome(&self, at: &usize) -> Option<Score> {
        self.graph.outcome(at)
    }
    fn moves(&self, at: &usize) -> Moves<usize> {
        self.graph.moves(at)
    }
    fn play(&self, at: &usize, mv: usize) -> Step<usize> {
        self.graph.play(at, mv)
    }
    fn key(&self, &at: &usize) -> usize {
        at
    }
    fn bounds(&self, at: &usize) -> Bounds {
        self.graph.bounds(at)
    }
    fn estimate(&self, at: &usize) -> Score {
        self.graph.estimate(at)
    }
    fn win(&self) -> Option<Score> {
        self.win
    }
    fn endless_play(&self, &at: &usize) -> Option<Endless> {
        (self.endless)(at)
    }
}

/// The result of best play: the value for the player to move, and the number of moves until the game ends.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Best {
    value: Score,
    length: usize,
}

/// A large score that represents infinity. When moves have costs, this is the cost of endless play.
const NEVER: Score = 1_000_000;

/// Returns a table in which `table[position][mv]` is the result of playing `mv`. Uses plain minimax to a depth of 100.
///
/// Among moves of equal value, the player to move prefers the shortest game if `hurries(position, value)` is true, and
/// otherwise the longest. A position that is unfinished at the depth limit has the value `endless(position)`.
fn results(
    graph: &Graph,
    endless: fn(usize) -> Score,
    hurries: fn(usize, Score) -> bool,
) -> Vec<Vec<Best>> {
    let at_the_end =
        |at: usize| Best { value: graph.0[at].outcome.unwrap_or(endless(at)), length: 0 };
    let mut best: Vec<Best> = (0..graph.0.len()).map(at_the_end).collect();
    let mut results = Vec::new();
    for _ in 0..100 {
        let after = |step: &Step<usize>| {
            let next = best[*step.position()];
            Best { value: worth(step, next.value), length: next.length + 1 }
        };
        results = graph.0.iter().map(|at| at.steps.iter().map(after).collect::<Vec<_>>()).collect();
        for (at, moves) in results.iter().enumerate() {
            best[at] = best_of(moves, |value| hurries(at, value)).unwrap_or(best[at]);
        }
    }
    results
}

fn best_of(moves: &[Best], hurries: impl Fn(Score) -> bool) -> Option<Best> {
    let value = moves.iter().map(|mv| mv.value).max()?;
    let lengths = moves.iter().filter(|mv| mv.value == value).map(|mv| mv.length);
    let length = if hurries(value) { lengths.min()? } else { lengths.max()? };
    Some(Best { value, length })
}

/// Generates a game whose only outcomes are a win, a loss and a draw. Returns the game, and the table that `results`
/// computes for it.
///
/// The game may have cycles if `repeats` is true. If `seed` is odd, `Game::bounds` returns the exact value of some
/// positions.
fn random_game(seed: u64, repeats: bool) -> (Declared, Vec<Vec<Best>>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let size = 3 + seed as usize % 14;
    let vertex = |at: usize| {
        if at + 1 == size || rng.random_bool(0.15) {
            return end([-7, -7, 0, 7][rng.random_range(0..4)]);
        }
        let mut vertex = fork((0..rng.random_range(1..=3)).map(|_| {
            let next = rng.random_range(if repeats { 0..size } else { at + 1..size.min(at + 5) });
            if rng.random_bool(0.2) { Step::again(next) } else { Step::turn(next) }
        }));
        vertex.estimate = rng.random_range(-6..=6);
        vertex
    };
    let mut graph = Graph((0..size).map(vertex).collect());
    let results = results(&graph, |_| 0, |_, value| value > 0);
    for (vertex, moves) in graph.0.iter_mut().zip(&results) {
        let value = moves.iter().map(|mv| mv.value).max();
        vertex.bounds = value.filter(|_| seed % 2 == 1 && rng.random()).map(Bounds::exact);
    }
    let endless = if repeats { |_| Some(Endless::Draw) } else { |_| None };
    (Declared { graph, win: Some(7), endless }, results)
}

#[test]
fn a_win_in_one_is_taken_before_a_move_that_waits() {
    let graph = Graph(vec![fork([1, 2].map(Step::turn)), fork([Step::turn(0)]), end(-1)]);
    for win in [Some(1), None] {
        let game = Declared { graph: graph.clone(), win, endless: |_| Some(Endless::Draw) };
        let mut solver = Solver::new(dynamic(&game));
        for depth in 1..8 {
            let seen = solver.look_ahead(&0, depth).unwrap();
            assert_eq!((seen.best_move, seen.exact), (Some(1), win.is_some()), "{depth}");
        }
    }
}

#[test]
fn in_a_game_that_repeats_a_proven_move_is_the_quickest_win_or_the_longest_defence() {
    let mut proven = 0;
    for seed in 0..600 {
        let (game, results) = random_game(seed, true);
        let mut solver = Solver::new(dynamic(&game));
        for (at, moves) in results.iter().enumerate() {
            let Some(best) = best_of(moves, |value| value > 0).filter(|best| best.value != 0)
            else {
                continue;
            };
            let first_best = moves.iter().position(|&mv| mv == best);
            for depth in 1..7 {
                let seen = solver.look_ahead(&at, depth).unwrap();
                assert_eq!(seen.exact, depth >= best.length, "{seed} at {at} to {depth}");
                if seen.exact {
                    assert_eq!((seen.value, seen.best_move), (best.value, first_best), "{seed}");
                    proven += 1;
                }
            }
        }
    }
    assert!(proven > 5000, "{proven}");
}

#[test]
fn in_a_game_that_ends_the_answer_is_the_first_best_move_even_if_another_is_quicker() {
    let mut not_first = 0;
    for seed in 0..600 {
        let (game, results) = random_game(seed, false);
        let mut solver = Solver::new(dynamic(&game));
        for (at, moves) in results.iter().enumerate() {
            let Some(best) = best_of(moves, |value| value > 0).filter(|best| best.value != 0)
            else {
                continue;
            };
            let first_best = moves.iter().position(|mv| mv.value == best.value).unwrap();
            not_first += usize::from(moves[first_best] != best);
            assert_eq!(solver.look_ahead(&at, 20).unwrap().best_move, Some(first_best), "{seed}");
        }
    }
    assert!(not_first > 200, "{not_first}");
}

#[test]
fn with_costs_a_proven_move_is_the_soonest_end_for_the_payer_and_the_latest_for_the_other() {
    const fn is_payer(at: usize) -> bool {
        at.is_multiple_of(2)
    }
    let mut proven = 0;
    for seed in 0..1000 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let size = 3 + seed as usize % 10;
        let vertex = |at: usize| {
            if rng.random_bool(0.3) {
                return end(rng.random_range(-1..=1));
            }
            fork((0..rng.random_range(1..=3)).map(|_| {
                let next = rng.random_range(0..size);
                let step = if is_payer(at) == is_payer(next) {
                    Step::again(next)
                } else {
                    Step::turn(next)
                };
                let cost = Score::from(rng.random_bool(0.3));
                step.scoring(if is_payer(at) { -cost } else { cost })
            }))
        };
        let mut graph = Graph((0..size).map(vertex).collect());
        let results =
            results(&graph, |at| if is_payer(at) { -NEVER } else { NEVER }, |at, _| is_payer(at));
        for (vertex, moves) in graph.0.iter_mut().zip(&results) {
            let value =
                moves.iter().map(|mv| mv.value).max().filter(|value| value.abs() < NEVER / 2);
            vertex.bounds = value.filter(|_| rng.random()).map(Bounds::exact);
        }
        let endless = |at| Some(if is_payer(at) { Endless::Loss } else { Endless::Win });
        let game = Declared { graph, win: None, endless };
        let mut solver = Solver::new(dynamic(&game));
        for (at, moves) in results.iter().enumerate() {
            let Some(best) = best_of(moves, |_| is_payer(at)) else { continue };
            for depth in 1..6 {
                let seen = solver.look_ahead(&at, depth).unwrap();
                if seen.exact {
                    let result = moves[seen.best_move.unwrap()];
                    assert_eq!(
                        (seen.value, result),
                        (best.value, best),
                        "{seed} at {at} to {depth}"
                    );
                    proven += 1;
                }
            }
        }
    }
    assert!(proven > 3000, "{proven}");
}
