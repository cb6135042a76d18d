//! Works back from the ends of the game.

use std::hash::Hash;

use super::graph::Graph;
use super::verdicts::{Retrograde, Verdict};
use crate::budget::Meter;
use crate::game::Game;
use crate::halt::Halt;

/// One winning move makes a position a win, and it is a loss once all its moves have lost.
///
/// Positions are decided in order of their distance from the end. So the first winning move to be found is
/// the quickest, and the last losing one the slowest. What is never decided is a draw: each player there has
/// a move that does not lose, and none that wins.
pub(crate) fn analyze<G: Game<Position: Eq + Hash>>(
    game: &G,
    start: &G::Position,
    max_bytes: usize,
    meter: &mut Meter<'_>,
) -> Result<Retrograde<G::Position>, Halt> {
    let mut graph = Graph::new(game, start, max_bytes, meter)?;
    let mut verdicts = std::mem::take(&mut graph.verdicts);
    let mut not_yet_losing = std::mem::take(&mut graph.move_counts);
    let mut decided = Vec::new();
    decided.try_reserve_exact(verdicts.len()).map_err(|_| Halt::OutOfMemory)?;
    decided.extend((0..verdicts.len() as u32).filter(|&at| verdicts[at as usize] != Verdict::Draw));

    let mut done = 0;
    while let Some(&number) = decided.get(done) {
        meter.visit(0)?;
        done += 1;
        for (from, moves_again) in graph.moves_to(number) {
            let (verdict, from_at) = (verdicts[number as usize].before(moves_again), from as usize);
            not_yet_losing[from_at] -= u32::from(matches!(verdict, Verdict::Loss(_)));
            let decides = matches!(verdict, Verdict::Win(_)) || not_yet_losing[from_at] == 0;
            if decides && verdicts[from_at] == Verdict::Draw {
                verdicts[from_at] = verdict;
                decided.push(from);
            }
        }
    }
    Ok(Retrograde { numbers: graph.numbers, verdicts })
}
