//! Tests proof-number search, and the way in which the default algorithm alternates between several searches.
//!
//! The default algorithm can run both alpha-beta and proof-number search. It runs them on the real position, and also
//! on the easier variants of that position that `Game::relaxed` returns.

use search::{Algorithm, Budget, CheckError, Error, Game, Moves, Score, Solver, Step, check};

use crate::graph::{Graph, Vertex, dynamic, end, fork};

#[test]
fn large_games_have_plain_minimaxs_values_in_any_memory() {
    for seed in 0..6 {
        let graph = Graph::layered(seed).with_relaxed_hints(seed);
        let values = graph.values();
        let settings = [(Algorithm::Tuned, 1), (Algorithm::Tuned, 2), (Algorithm::ProofNumber, 1)];
        for (algorithm, threads) in settings {
            // The search must finish even with no memory for a transposition table.
            for (at, memory) in [(0, 1 << 30), (7000, 100_000), (10_500, 0)] {
                let mut solver = Solver::builder(dynamic(&graph))
                    .algorithm(algorithm)
                    .threads(threads)
                    .memory(memory)
                    .build();
                let worths = graph.worths(&values, at);
                let solution = solver.solve(&at).unwrap();
                assert_eq!(
                    (solution.value, solution.best_move),
                    (values[at], worths.iter().position(|&w| w == values[at]))
                );
                assert_eq!(
                    solver.analyze(&at).unwrap().moves,
                    worths.into_iter().enumerate().collect::<Vec<_>>()
                );
                assert!(solver.stats().table_bytes <= memory);
            }
        }
    }
}

#[test]
fn turns_stay_within_the_budget_and_report_only_what_is_true() {
    let mut interrupted = 0;
    for seed in 0..6 {
        let graph = Graph::layered(seed).with_relaxed_hints(seed);
        let values = graph.values();
        for (at, limit) in (0..40).map(|at| (at, 1 + 7 * (at * at) as u64)) {
            let mut solver =
                Solver::builder(dynamic(&graph)).budget(Budget::unlimited().nodes(limit)).build();
            if let Err(Error::Unproven(so_far)) = solver.solve(&at) {
                let worth = graph.worths(&values, at)[so_far.best_move.unwrap()];
                assert!(so_far.range.contains(values[at]) && so_far.range.contains(worth));
                assert_eq!(solver.stats().nodes, limit);
                interrupted += 1;
            }
        }
    }
    assert!(interrupted > 100);
}

#[test]
fn relaxed_positions_are_checked() {
    for seed in 0..50 {
        check(&Graph::random(seed, 24).with_relaxed_hints(seed), &0, Budget::unlimited()).unwrap();
    }
    for relaxed in [[Some(2), None], [None, Some(1)]] {
        let graph =
            Graph(vec![Vertex { relaxed, ..fork([Step::again(3)]) }, end(4), end(6), end(5)]);
        let Err(CheckError::Fault(fault)) = check(&graph, &0, Budget::unlimited()) else {
            panic!("passed")
        };
        assert!(fault.cause.starts_with("the value is 5, but `relaxed`"), "{}", fault.cause);
    }
}

/// A game that traps a depth-first search. The start position has two moves. Move 0 leads into a tree that is too large
/// to search. Move 1 wins, after a long line of forced moves.
///
/// If `relaxes` is true, `Game::relaxed` returns a variant of the start position that has only the winning line.
struct NarrowWin {
    suits: bool,
    relaxes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Start,
    WideTree(u32, u64),
    Line(u32),
}

impl Game for NarrowWin {
    type Position = Place;
    type Move = u64;
    type Key = Place;

    fn outcome(&self, place: &Place) -> Option<Score> {
        matches!(place, Place::WideTree(60, _) | Place::Line(99)).then_some(-1)
    }
    fn moves(&self, place: &Place) -> Moves<u64> {
        (0..match place {
            Place::Start => 2,
            Place::WideTree(..) => 9,
            Place::Line(_) => 1,
        })
            .collect()
    }
    fn play(&self, place: &Place, mv: u64) -> Step<Place> {
        Step::turn(match *place {
            Place::Start => [Place::WideTree(1, 0), Place::Line(1)][mv as usize],
            Place::WideTree(depth, path) => {
                Place::WideTree(depth + 1, path.wrapping_mul(9).wrapping_add(mv))
            }
            Place::Line(depth) => Place::Line(depth + 1),
        })
    }
    fn key(&self, place: &Place) -> Place {
        *place
    }
    fn candidates(&self, place: &Place) -> Moves<u64> {
        self.moves(place)
    }
    fn relaxed(&self, place: &Place, favours_mover: bool) -> Option<Place> {
        (self.relaxes && *place == Place::Start && !favours_mover).then_some(Place::Line(0))
    }
    fn suits_proof_numbers(&self, _: &Place) -> bool {
        self.suits
    }
}

#[test]
fn proof_numbers_or_a_relaxed_game_find_the_win_that_depth_first_search_misses() {
    let wins = |algorithm, suits, relaxes| {
        let builder = Solver::builder(NarrowWin { suits, relaxes }).algorithm(algorithm);
        builder.budget(Budget::unlimited().nodes(5000)).build().reaches(&Place::Start, 1).ok()
    };
    assert_eq!(wins(Algorithm::Tuned, false, false), None);
    assert_eq!(wins(Algorithm::ProofNumber, false, false), Some(true));
    assert_eq!(wins(Algorithm::Tuned, true, false), Some(true));
    assert_eq!(wins(Algorithm::Tuned, false, true), Some(true));
}
