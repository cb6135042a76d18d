//! The `Strategy` type, and its verification.

use std::hash::Hash;

use super::walk::{Claim, Walked, Walker};
use crate::budget::{Budget, Meter};
use crate::game::{Bounds, Game};
use crate::halt::Halt;

/// Limits the depth of verification to `MAX_DEPTH + 2 * choices.len()` moves. The verifier assumes that a longer line
/// of play is going round a cycle. The limit can be large because the current line is stored on the heap, not on the
/// stack.
const MAX_DEPTH: usize = 1_000_000;

/// A proof that a position's value is within some bounds.
///
/// To prove the lower bound, a strategy says how the player who is to move should answer everything that the opponent
/// can do. To prove the upper bound, it does the same with the players' roles swapped.
///
/// Create one with [`Solver::strategy`](crate::Solver::strategy). A strategy contains neither the game nor the
/// position, so you need both in order to verify it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub(crate) bounds: Bounds,
    /// The proving player's moves as indices into [`Game::moves`], in the order of the depth-first walk in `walk.rs`.
    pub(crate) choices: Vec<u32>,
    /// The results of [`Walker::raise`], in order. When the walk has to repeat a position, it adds the next raise to
    /// its target score, to avoid further repeats. Trailing zeros are omitted.
    pub(crate) raises: Vec<u32>,
}

/// The reason why a [`Strategy`] could not be read or verified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// The bytes are not a strategy, or are truncated or corrupted.
    #[error("the bytes are not a strategy, or are cut short or damaged")]
    Damaged,
    /// The bytes are in a later version of the format.
    #[error("the strategy was stored by a later version of `search`")]
    LaterVersion,
    /// The strategy does not prove its bounds for this game and position.
    #[error(
        "the strategy does not prove its bounds; it may be for another game, position or order of `moves`"
    )]
    Refuted,
    /// An unfinished position has no moves, a score is out of range, or play follows a cycle.
    #[error("the game's rules are broken; run `check` to find out where")]
    BrokenRules,
    /// The budget or the memory ran out.
    #[error("the budget or the memory ran out before the strategy was verified")]
    Unfinished,
}

impl Strategy {
    /// Verifies the strategy by playing it from `position` against every reply. Returns the bounds that it proves.
    ///
    /// Verification calls only `outcome`, `moves`, `play` and `endless_play`, so a mistake in the game's other methods
    /// cannot affect it. Visited positions are stored to avoid repeating work, and must fit in the
    /// [`memory`](Budget::memory) of `budget`.
    ///
    /// # Errors
    ///
    /// See [`StrategyError`]. [`Refuted`](StrategyError::Refuted) means only that this strategy fails. The bounds may
    /// still be true.
    pub fn verify<G: Game<Position: Eq + Hash>>(
        &self,
        game: &G,
        position: &G::Position,
        budget: Budget,
    ) -> Result<Bounds, StrategyError> {
        let max_depth = MAX_DEPTH + 2 * self.choices.len();
        let mut verifier = Verifier {
            meter: Meter::new(&budget, max_depth, None),
            choices: self.choices.iter(),
            raises: self.raises.iter(),
        };
        let mut walked = Walked::new(budget.memory.unwrap_or(usize::MAX));
        match verifier.walk(game, position, self.bounds, &mut walked) {
            Ok(true) if verifier.choices.len() + verifier.raises.len() == 0 => Ok(self.bounds),
            Ok(_) => Err(StrategyError::Refuted),
            Err(Halt::Budget | Halt::OutOfMemory) => Err(StrategyError::Unfinished),
            Err(_) => Err(StrategyError::BrokenRules),
        }
    }
}

struct Verifier<'a> {
    meter: Meter<'a>,
    choices: std::slice::Iter<'a, u32>,
    raises: std::slice::Iter<'a, u32>,
}

impl<G: Game<Position: Eq + Hash>> Walker<G> for Verifier<'_> {
    fn visit(&mut self, ply: usize) -> Result<(), Halt> {
        self.meter.visit(ply)
    }

    fn choose(
        &mut self,
        _: &Claim<G::Position>,
        _: &[G::Move],
        _: &Walked<G>,
        _: usize,
    ) -> Result<Option<usize>, Halt> {
        Ok(self.choices.next().map(|&index| index as usize))
    }

    fn raise(&mut self, _: &Claim<G::Position>, _: &Walked<G>, _: usize) -> Result<u32, Halt> {
        Ok(self.raises.next().copied().unwrap_or(0))
    }
}
