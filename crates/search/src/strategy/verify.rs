//! A strategy, and its verification.

use std::hash::Hash;

use super::walk::{Claim, Walked, Walker};
use crate::budget::{Budget, Meter};
use crate::game::{Bounds, Game};
use crate::halt::Halt;

/// A line of play that is this much longer than two moves for each choice is taken for a cycle. The walk
/// keeps its path on the heap.
const MAX_DEPTH: usize = 1_000_000;

/// A proof that a position's value lies within some bounds: a move for one player against every reply.
///
/// [`Solver::strategy`](crate::Solver::strategy) makes one. It holds neither the game nor the position, so
/// keep those beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub(crate) bounds: Bounds,
    /// Indices into [`Game::moves`], in the order of the walk.
    pub(crate) choices: Vec<u32>,
    /// What is added to the target each time that the walk enters a position again. After the last of these, nothing is.
    pub(crate) raises: Vec<u32>,
}

/// Why a [`Strategy`] was not read, or not verified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// The bytes are not a strategy, or are cut short or damaged.
    #[error("the bytes are not a strategy, or are cut short or damaged")]
    Damaged,
    /// The bytes are in a later version of the format.
    #[error("the strategy was stored by a later version of `search`")]
    LaterVersion,
    /// The strategy does not prove its bounds for this game and position.
    #[error(
        "the strategy does not prove its bounds for this game and position, with `moves` in this order"
    )]
    Refuted,
    /// A position has no outcome and no moves, a score is out of range, or play goes round in a cycle.
    #[error("the game's rules are broken; `check` finds out where")]
    BrokenRules,
    /// The budget or the memory ran out.
    #[error("the budget or the memory ran out before the strategy was verified")]
    Unfinished,
}

impl Strategy {
    /// Plays the strategy from `position` against every reply, and returns the bounds that this proves.
    ///
    /// This calls only `outcome`, `moves`, `play` and `endless_play`, so a wrong key or hint cannot get past it. It visits
    /// equal positions once, and keeps them all, within the [`memory`](Budget::memory) of `budget`.
    ///
    /// # Errors
    ///
    /// [`Refuted`](StrategyError::Refuted) says that this strategy fails, not that the bounds are false.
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
