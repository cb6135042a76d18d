//! Checks that a depth-limited `choose` plays the quickest win or the longest defence. Plain minimax provides the
//! expected results.

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use search::{Bounds, Endless, Game, Moves, Score, Solver, Step};

use super::choose;

const WIN: Score = 7;

#[derive(Clone, Default)]
struct Vertex {
    outcome: Option<Score>,
    steps: Vec<Step<usize>>,
    /// The exact value that `Game::bounds` reports for this vertex, if any.
    hint: Option<Score>,
    estimate: Score,
}

/// A game as a graph. A position is an index into `vertices`, and a move is an index into that vertex's `steps`.
struct Graph {
    vertices: Vec<Vertex>,
    win: Option<Score>,
    endless: Option<Endless>,
}

impl Game for Graph {
    type Position = usize;
    type Move = usize;
    type Key = usize;

    fn outcome(&self, &at: &usize) -> Option<Score> {
        self.vertices[at].outcome
    }
    fn moves(&self, &at: &usize) -> Moves<usize> {
        (0..self.vertices[at].steps.len()).collect()
    }
    fn play(&self, &at: &usize, mv: usize) -> Step<usize> {
        self.vertices[at].steps[mv]
    }
    fn key(&self, &at: &usize) -> usize {
        at
    }
    fn bounds(&self, &at: &usize) -> Bounds {
        self.vertices[at].hint.map_or(Bounds::ANY, Bounds::exact)
    }
    fn estimate(&self, &at: &usize) -> Score {
        self.vertices[at].estimate
    }
    fn win(&self) -> Option<Score> {
        self.win
    }
    fn endless_play(&self, _: &usize) -> Option<Endless> {
        self.endless
    }
}

fn end(outcome: Score) -> Vertex {
    Vertex { outcome: Some(outcome), ..Vertex::default() }
}

fn fork(steps: impl IntoIterator<Item = Step<usize>>) -> Vertex {
    Vertex { steps: steps.into_iter().collect(), ..Vertex::default() }
}

/// The result of best play: the value for the player to move, and the number of moves until the game ends.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Best {
    value: Score,
    length: u32,
}

/// Returns the best result in `moves`. Among equal values, a winner prefers the shortest game, and a loser prefers the
/// longest.
fn best_of(moves: &[Best]) -> Option<Best> {
    let value = moves.iter().map(|mv| mv.value).max()?;
    let lengths = moves.iter().filter(|mv| mv.value == value).map(|mv| mv.length);
    let length = if value > 0 { lengths.min()? } else { lengths.max()? };
    Some(Best { value, length })
}

/// Returns the result of every move of every position, by plain minimax to depth 100. Play that has not ended by then
/// counts as a draw.
fn results(vertices: &[Vertex]) -> Vec<Vec<Best>> {
    let at_the_end = |vertex: &Vertex| Best { value: vertex.outcome.unwrap_or(0), length: 0 };
    let mut best: Vec<Best> = vertices.iter().map(at_the_end).collect();
    let mut results: Vec<Vec<Best>> = Vec::new();
    for _ in 0..100 {
        let after = |step: &Step<usize>| {
            let next = best[*step.position()];
            let value = if step.moves_again() { next.value } else { -next.value };
            Best { value, length: next.length + 1 }
        };
        results = vertices.iter().map(|vertex| vertex.steps.iter().map(after).collect()).collect();
        for (at, moves) in results.iter().enumerate() {
            best[at] = best_of(moves).unwrap_or(best[at]);
        }
    }
    results
}

/// Returns a random win/draw/loss game, and the result of each of its moves. The game may have cycles if `endless` is
/// set. With an odd seed, `Game::bounds` reports the exact values of some positions.
fn random_game(seed: u64, endless: Option<Endless>) -> (Graph, Vec<Vec<Best>>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let size = 3 + seed as usize % 14;
    let vertex = |at: usize| {
        if at + 1 == size || rng.random_bool(0.15) {
            return end([-WIN, -WIN, 0, WIN][rng.random_range(0..4)]);
        }
        let reach = if endless.is_some() { 0..size } else { at + 1..size.min(at + 5) };
        let mut vertex = fork((0..rng.random_range(1..=3)).map(|_| {
            let next = rng.random_range(reach.clone());
            if rng.random_bool(0.2) { Step::again(next) } else { Step::turn(next) }
        }));
        vertex.estimate = rng.random_range(1 - WIN..WIN);
        vertex
    };
    let mut vertices: Vec<Vertex> = (0..size).map(vertex).collect();
    let results = results(&vertices);
    for (vertex, moves) in vertices.iter_mut().zip(&results) {
        let value = moves.iter().map(|mv| mv.value).max();
        vertex.hint = value.filter(|_| seed % 2 == 1 && rng.random());
    }
    (Graph { vertices, win: Some(WIN), endless }, results)
}

#[test]
fn a_win_in_one_is_taken_before_a_move_that_waits() {
    for win in [Some(1), None] {
        let vertices = vec![fork([1, 2].map(Step::turn)), fork([Step::turn(0)]), end(-1)];
        let mut solver = Solver::new(Graph { vertices, win, endless: Some(Endless::Draw) });
        for depth in 1..8 {
            assert_eq!(choose(&mut solver, &0, Some(depth)).unwrap().mv, 1, "{depth}");
        }
    }
}

#[test]
fn in_a_game_that_repeats_a_move_is_proven_only_if_the_end_is_within_the_depth() {
    let mut proven = 0;
    for seed in 0..600 {
        let (game, results) = random_game(seed, Some(Endless::Draw));
        let mut solver = Solver::new(game);
        for (at, moves) in results.iter().enumerate() {
            let Some(best) = best_of(moves).filter(|best| best.value != 0) else { continue };
            for depth in 1..7 {
                let choice = choose(&mut solver, &at, Some(depth)).unwrap();
                if depth >= best.length {
                    assert_eq!(
                        (choice.value, moves[choice.mv]),
                        (Some(best.value), best),
                        "{seed}"
                    );
                    proven += 1;
                } else {
                    assert_eq!(choice.value, None, "{seed} at {at} to {depth}");
                }
            }
        }
    }
    assert!(proven > 5000, "{proven}");
}

#[test]
fn in_a_game_that_ends_the_move_is_the_quickest_win_or_the_longest_defence_within_the_depth() {
    let mut not_first = 0;
    for seed in 0..600 {
        let (game, results) = random_game(seed, None);
        let mut solver = Solver::new(game);
        for (at, moves) in results.iter().enumerate() {
            let Some(best) = best_of(moves).filter(|best| best.value != 0) else { continue };
            let first_best = moves.iter().find(|mv| mv.value == best.value);
            not_first += usize::from(first_best != Some(&best));
            for depth in best.length..best.length + 4 {
                let choice = choose(&mut solver, &at, Some(depth)).unwrap();
                assert_eq!((choice.value, moves[choice.mv]), (Some(best.value), best), "{seed}");
            }
        }
    }
    assert!(not_first > 200, "{not_first}");
}
