//! Tests `Solver::choose`, which always returns a move, even if its budget is too small to solve the position.

use search::{Budget, Game, Moves, Score, Solver, Step};

use crate::graph::{Graph, dynamic};

#[test]
fn whatever_the_budget_all_that_is_claimed_is_true() {
    let mut guesses = 0;
    let mut proofs = 0;
    for seed in 0..60 {
        let graph = if seed < 4 { Graph::layered(seed) } else { Graph::random(seed, 100) };
        let values = graph.values();
        let value = values[0];
        let worths = graph.worths(&values, 0);
        for (threads, memory) in [(1, 1 << 20), (1, 0), (2, 1 << 20)] {
            let mut solver =
                Solver::builder(dynamic(&graph)).threads(threads).memory(memory).build();
            for nodes in [0, 1, 9, 60, 400, 3000] {
                solver.set_budget(Budget::unlimited().nodes(nodes));
                let seen = solver.choose(&0).unwrap();
                let worth = worths[seen.best_move.unwrap()];
                assert!(
                    seen.range.contains(value) && seen.range.contains(seen.value),
                    "{seed} {nodes}"
                );
                assert!(
                    seen.best_move_at_least <= Some(worth) && solver.stats().nodes <= nodes,
                    "{seed} {nodes}"
                );
                assert!(
                    !seen.exact
                        || seen.best_move == worths.iter().position(|&worth| worth == value)
                );
                guesses += u32::from(!seen.exact);
                proofs += u32::from(seen.exact);
            }
        }
        let unlimited = Solver::new(dynamic(&graph)).choose(&0).unwrap();
        assert!(unlimited.exact && unlimited.value == value);
    }
    assert!(guesses > 200 && proofs > 200, "{guesses} {proofs}");
}

/// A game with 40 coins, in which the players take turns to take any one coin. Coin 27 is worth 100, and each of the
/// others is worth 0 to 6.
///
/// Moves report no points, so the solver sees the coins' worth only in the final outcome. The game is far too large to
/// solve.
struct Grab;

impl Game for Grab {
    type Position = (u64, Score);
    type Move = u32;
    type Key = (u64, Score);

    fn outcome(&self, &(left, lead): &(u64, Score)) -> Option<Score> {
        (left == 0).then_some(lead)
    }
    fn moves(&self, &(left, _): &(u64, Score)) -> Moves<u32> {
        (0..40).filter(|coin| left >> coin & 1 == 1).collect()
    }
    fn play(&self, &(left, lead): &(u64, Score), coin: u32) -> Step<(u64, Score)> {
        Step::turn((left ^ 1 << coin, -lead - if coin == 27 { 100 } else { coin as Score % 7 }))
    }
    fn key(&self, position: &(u64, Score)) -> (u64, Score) {
        *position
    }
}

#[test]
fn a_guess_sees_what_only_the_end_of_the_game_shows() {
    let mut solver = Solver::builder(Grab).budget(Budget::unlimited().nodes(100_000)).build();
    let seen = solver.choose(&((1 << 40) - 1, 0)).unwrap();
    assert_eq!((seen.exact, seen.best_move), (false, Some(27)));
    assert!((80..120).contains(&seen.value), "{seen:?}");
    assert_eq!(solver.choose(&(0, 5)).map(|seen| (seen.value, seen.best_move)), Ok((5, None)));
}
