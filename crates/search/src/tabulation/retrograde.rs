//! The pass for a game that is won, lost or drawn, with its results filed under whole positions.

use std::fmt;
use std::hash::Hash;

use super::memory::FreeBytes;
use super::values::{Found, Tabulation, best_move};
use super::walk::{Filed, Filing, walk};
use crate::budget::Meter;
use crate::game::{Game, Length};
use crate::halt::Halt;

/// A position's result for the player to move.
///
/// The number counts the moves of both players to the end, when the winner hurries and the loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// They win in so many moves.
    Win(u32),
    /// They lose in so many moves.
    Loss(u32),
    /// Neither player can force a win: the game ends in a draw, or never ends.
    Draw,
}

impl Verdict {
    fn of(Found { value, length }: Found) -> Self {
        match value {
            1.. => Self::Win(length),
            0 => Self::Draw,
            _ => Self::Loss(length),
        }
    }
}

/// A key promises only an equal value, and a distance to the end needs more than that.
struct ByPosition;

impl<G: Game<Position: Eq + Hash>> Filing<G> for ByPosition {
    type Key = G::Position;
    const HAS_ENDS: bool = true;

    fn index_count(_: &G) -> usize {
        0
    }

    fn file(_: &G, position: &G::Position) -> Filed<G::Position> {
        Filed::Key(position.clone())
    }
}

pub(crate) fn retrograde<G: Game<Position: Eq + Hash>>(
    game: &G,
    start: &G::Position,
    max_bytes: usize,
    meter: &mut Meter<'_>,
) -> Result<Retrograde<G::Position>, Halt> {
    let (mut found, starts) = (Tabulation::new(), [start.clone()].into_iter());
    walk::<G, ByPosition>(
        &mut found,
        game,
        starts,
        Length::EndlessDraw,
        FreeBytes(max_bytes),
        meter,
    )?;
    Ok(Retrograde(found))
}

/// The verdict on every position that can follow one. [`Solver::retrograde`](crate::Solver::retrograde) makes it.
pub struct Retrograde<P>(Tabulation<P>);

impl<P: Eq + Hash> Retrograde<P> {
    /// The verdict on `position`, if play can reach it.
    pub fn verdict(&self, position: &P) -> Option<Verdict> {
        self.find(position).map(Verdict::of)
    }

    /// The first move that wins soonest, or else keeps the draw, or else loses last. A finished game has none.
    pub fn best_move<G: Game<Position = P>>(&self, game: &G, position: &P) -> Option<G::Move> {
        best_move(game, position, |position| self.find(position))
    }

    /// Every position with its verdict, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P, Verdict)> {
        let verdict = |number: u32| self.0.at(number as usize).map_or(Verdict::Draw, Verdict::of);
        self.0.numbers.iter().map(move |(position, &number)| (position, verdict(number)))
    }

    fn find(&self, position: &P) -> Option<Found> {
        self.0.at(*self.0.numbers.get(position)? as usize)
    }
}

impl<P> fmt::Debug for Retrograde<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Retrograde")
            .field("positions", &self.0.values.len())
            .finish_non_exhaustive()
    }
}
