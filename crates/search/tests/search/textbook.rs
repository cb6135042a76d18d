//! Tests well-known properties and pitfalls of alpha-beta.

use std::cell::Cell;
use std::collections::HashMap;

use search::{Algorithm, Game, Moves, Score, Solver, Step};

use crate::graph::{Graph, end, fork};

/// A game with `width` moves in every position. Move n costs the player n points, so the first move is always strictly
/// the best.
struct Ordered {
    width: Score,
    leaves: Cell<u32>,
}

impl Game for Ordered {
    type Position = (u32, Score);
    type Move = Score;
    type Key = (u32, Score);

    fn outcome(&self, &(left, score): &(u32, Score)) -> Option<Score> {
        self.leaves.set(self.leaves.get() + u32::from(left == 0));
        (left == 0).then_some(score)
    }

    fn moves(&self, _: &(u32, Score)) -> Moves<Score> {
        (0..self.width).collect()
    }

    fn play(&self, &(left, score): &(u32, Score), mv: Score) -> Step<(u32, Score)> {
        Step::turn((left - 1, mv - score))
    }

    fn key(&self, position: &(u32, Score)) -> (u32, Score) {
        *position
    }
}

#[test]
fn alpha_beta_visits_the_knuth_moore_minimum_on_a_perfectly_ordered_tree() {
    for (b, d) in (1..=5u32).flat_map(|b| (1..=7).map(move |d| (b, d))) {
        let leaves = |algorithm| {
            let game = Ordered { width: b as Score, leaves: Cell::new(0) };
            assert_eq!(Solver::builder(&game).algorithm(algorithm).build().value(&(d, 0)), Ok(0));
            game.leaves.get()
        };
        assert_eq!(leaves(Algorithm::AlphaBeta), b.pow(d.div_ceil(2)) + b.pow(d / 2) - 1);
        assert_eq!(leaves(Algorithm::Minimax), b.pow(d));
    }
}

/// Runs alpha-beta with a deliberate bug: after a cut-off the result is only a bound, but the memo stores it as an
/// exact value. The README describes this bug under "Can alpha-beta be combined with memoisation?".
fn storing_cut_offs_as_values(
    graph: &Graph,
    at: usize,
    (alpha, beta): (Score, Score),
    memo: &mut HashMap<usize, Score>,
) -> Score {
    if let Some(known) = graph.0[at].outcome.or(memo.get(&at).copied()) {
        return known;
    }
    let mut best = -99;
    for step in &graph.0[at].steps {
        let window = (-beta, -alpha.max(best));
        best = best.max(-storing_cut_offs_as_values(graph, *step.position(), window, memo));
        if best >= beta {
            break;
        }
    }
    memo.insert(at, best);
    best
}

#[test]
fn the_manuals_position_needs_bounds_in_the_memo() {
    let a = 1;
    let b = 2;
    let x = 3;
    let turns = |nexts: [usize; 2]| fork(nexts.map(Step::turn));
    // This is the README's example: the root leads to A and B, and both of those can lead to X. An outcome is for the
    // player to move. The minimising player is to move at X's two leaves, so the README's 4 and 9 are negated here.
    let leaves = [end(3), end(7), end(-4), end(-9)];
    let forks = [turns([a, b]), turns([4, x]), turns([x, 5]), turns([6, 7])];
    let graph = Graph([forks, leaves].concat());

    let mut memo = HashMap::new();
    assert_eq!(storing_cut_offs_as_values(&graph, 0, (-99, 99), &mut memo), 4);
    assert_eq!((memo[&x], graph.values()[x]), (4, 9));
    for mut solver in graph.solvers() {
        assert_eq!(solver.value(&0), Ok(7));
    }
}

#[test]
fn an_extra_turn_shifts_the_window_and_does_not_negate_it() {
    // The first move sets alpha to 2. The second move scores 1, and the same player then chooses between 0 and 3.
    let root = fork([Step::turn(2).scoring(2), Step::again(1).scoring(1)]);
    let graph = Graph(vec![root, fork([Step::turn(2), Step::turn(2).scoring(3)]), end(0)]);
    for mut solver in graph.solvers() {
        assert_eq!(solver.value(&0), Ok(4));
    }
}

#[test]
fn a_cut_off_that_equals_the_best_so_far_is_no_tie() {
    // The first move is worth 3. The search of the second move is cut off with an upper bound of 3, which looks like a
    // tie. But the second move is really worth only 1.
    let reply = fork([Step::turn(3), Step::turn(4)]);
    let graph = Graph(vec![fork([Step::turn(1), Step::turn(2)]), end(-3), reply, end(3), end(1)]);
    for mut solver in graph.solvers() {
        assert_eq!(solver.solve(&0).unwrap().best_move, Some(0));
        assert_eq!(solver.analyze(&0).unwrap().best_moves().collect::<Vec<_>>(), [0]);
    }
}
