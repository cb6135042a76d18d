//! The promise that makes a game a sum of smaller ones.

use super::rules::Game;
use super::step::Step;
use crate::halt::Halt;

/// A game in which both players have the same moves, and whoever cannot move loses.
///
/// So no move scores or earns another turn, and every outcome is below 0. Each position then plays like one heap of
/// Nim, whose size is the position's *Grundy value*, and is lost just if that is 0. Equal keys have to promise equal
/// Grundy values, as those of mirror images do. [`check_parts`](crate::check_parts) tests all of this.
pub trait Impartial: Game {
    /// The independent parts of a position that is not finished. Each move is made in one part, and changes no other.
    ///
    /// A position that does not fall apart is its own only part. Parts with no moves may be left out.
    fn parts(&self, position: &Self::Position) -> impl IntoIterator<Item = Self::Position>;
}

impl<G: Impartial + ?Sized> Impartial for &G {
    #[inline]
    fn parts(&self, position: &G::Position) -> impl IntoIterator<Item = G::Position> {
        (**self).parts(position)
    }
}

/// The position after a move of an impartial game.
#[inline]
pub(crate) fn impartial_step<P>(step: Step<P>) -> Result<P, Halt> {
    if step.again || step.points != 0 { Err(Halt::NotImpartial) } else { Ok(step.position) }
}

/// Is an impartial game over?
#[inline]
pub(crate) fn is_lost<G: Game>(game: &G, position: &G::Position) -> Result<bool, Halt> {
    game.outcome(position)
        .map_or(Ok(false), |outcome| if outcome < 0 { Ok(true) } else { Err(Halt::NotImpartial) })
}
