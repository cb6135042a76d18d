//! Builds a *listing* of a game that repeats: all its reachable positions, and a graph of their moves for retrograde
//! analysis. Each position is identified by a number.
//!
//! There are two kinds of such game. Either endless play is a draw, or it is a *game with costs*: one player, the
//! *payer*, pays for the moves, and so loses if play never ends.

use super::codes::Codes;
use super::entries::Entries;
use super::graph::Graph;
use super::mate::{NOT_LISTED, Wins};
use super::memory::FreeBytes;
use super::numbering::Numbering;
use super::values::Tabulation;
use crate::budget::Meter;
use crate::game::{Endless, Game, Score, Step, position_bytes};
use crate::halt::Halt;

/// The total memory that each index needs in the listing's arrays, even if no reachable position has that index.
const BYTES_FOR_AN_INDEX: usize = 16;

/// An enumeration in progress. If `grow` runs out of node budget, a later call resumes where it stopped.
pub(crate) struct Listing<'g, G: Game> {
    game: &'g G,
    /// The result of endless play. Anything other than `Draw` means a game with costs.
    endless: Endless,
    numbering: Numbering<G::Key>,
    /// The mate score for each position number. It is 0 for an undecided position, and `NOT_LISTED` for an index that
    /// has not been reached.
    mates: Vec<Score>,
    /// The value for each position number. Used only in a game with costs.
    values: Vec<i64>,
    graph: Graph,
    wins: Wins,
    /// `layer` and `next_layer` together are the queue of positions whose moves are not recorded yet, with their
    /// numbers.
    ///
    /// The order is breadth first. Neighbouring positions share many successors, which are then still in the CPU cache.
    layer: Vec<(G::Position, u32)>,
    next_layer: Vec<(G::Position, u32)>,
    free: FreeBytes,
}

impl<'g, G: Game> Listing<'g, G> {
    /// Creates an empty listing.
    ///
    /// If arrays for all the game's indices would exceed `max_bytes`, positions are numbered by key instead. The
    /// reachable positions may be few enough to fit.
    #[inline]
    pub fn new(game: &'g G, endless: Endless, max_bytes: usize) -> Result<Self, Halt> {
        let has_room = game.index_count() <= max_bytes / BYTES_FOR_AN_INDEX;
        let numbering = if has_room { Numbering::by_index_of(game) } else { Numbering::by_key() };
        let mut free = FreeBytes(max_bytes);
        Ok(Self {
            game,
            endless,
            mates: free.filled(numbering.index_count(), NOT_LISTED)?,
            values: Vec::new(),
            numbering,
            graph: Graph::default(),
            wins: Wins::default(),
            layer: Vec::new(),
            next_layer: Vec::new(),
            free,
        })
    }

    /// Returns the part of `max_bytes` that the listing has not used.
    pub fn free_bytes(&self) -> usize {
        self.free.0
    }

    /// Returns the number of an unfinished position. A new position is also queued, so that `grow` will record its
    /// moves.
    #[inline(always)]
    pub fn add(&mut self, position: G::Position) -> Result<u32, Halt> {
        let next = self.mates.len();
        let number = self.numbering.find_or_add(self.game, &position, next, &mut self.free)?;
        if number as usize == next {
            self.free.push(&mut self.mates, 0)?;
        } else if (number as usize) < self.numbering.index_count()
            && self.mates[number as usize] == NOT_LISTED
        {
            self.mates[number as usize] = 0;
        } else {
            return Ok(number);
        }
        self.free.exchange(0, position_bytes(self.game, &position))?;
        self.free.push(&mut self.next_layer, (position, number)).map(|()| number)
    }

    /// Records the moves of every queued position, and of every position that is reachable from them.
    #[inline]
    pub fn grow(&mut self, meter: &mut Meter<'_>) -> Result<(), Halt> {
        while !self.layer.is_empty() || !self.next_layer.is_empty() {
            meter.visit(0)?;
            if self.layer.is_empty() {
                std::mem::swap(&mut self.layer, &mut self.next_layer);
            }
            let Some((position, from)) = self.layer.pop() else { break };
            let moves = &self.game.moves(&position);
            if moves.is_empty() {
                return Err(Halt::NoMoves);
            }
            self.free.push(&mut self.graph.sources, from)?;
            self.free.set(&mut self.graph.open_moves, from, moves.len() as u32)?;
            for &mv in moves {
                let step = self.game.play(&position, mv);
                let again = step.again;
                let to = match self.endless {
                    Endless::Draw => self.add_free_move(Wins::no_points(step)?.position)?,
                    Endless::Win | Endless::Loss => self.add_paid_move((&position, from), step)?,
                };
                self.free.push(&mut self.graph.edges, 2 * to + u32::from(again))?;
            }
            self.free.exchange(position_bytes(self.game, &position), 0)?;
        }
        Ok(())
    }

    /// Adds the position after a move in a game without costs, and returns its number.
    #[inline]
    fn add_free_move(&mut self, next: G::Position) -> Result<u32, Halt> {
        match self.game.outcome(&next) {
            Some(outcome) => self.add_end(self.wins.of_outcome(outcome)?),
            None => self.add(next),
        }
    }

    /// Records the cost of a move in a game with costs, and returns the number of the position after the move.
    ///
    /// Fails if the cost is negative, or if `endless_play` does not name the same player as the payer before and after
    /// the move.
    #[inline]
    fn add_paid_move(
        &mut self,
        (position, from): (&G::Position, u32),
        step: Step<G::Position>,
    ) -> Result<u32, Halt> {
        let side = |is_payer: bool| Some(if is_payer { Endless::Loss } else { Endless::Win });
        let before = self.game.endless_play(position);
        let outcome = self.game.outcome(&step.position);
        let is_payer = before == side(true);
        let pays_next = is_payer == step.again;
        let cost = if is_payer { step.wide_points.saturating_neg() } else { step.wide_points };
        if cost < 0
            || before != side(is_payer)
            || outcome.is_none() && self.game.endless_play(&step.position) != side(pays_next)
        {
            return Err(Halt::HasPoints);
        }
        let to = if outcome.is_some() { self.add_end(0)? } else { self.add(step.position)? };
        if let Some(outcome) = outcome {
            self.free.set(&mut self.values, to, outcome.into())?;
        }
        self.free.set(&mut self.graph.is_payer, from, is_payer)?;
        self.free.set(&mut self.graph.is_payer, to, pays_next)?;
        self.free.push(&mut self.graph.costs, cost).map(|()| to)
    }

    /// Adds a finished position, and returns its number. Finished positions have no key, so every call assigns a new
    /// number.
    fn add_end(&mut self, mate: i32) -> Result<u32, Halt> {
        let number = self.mates.len() as u32;
        self.free.push(&mut self.mates, mate)?;
        self.free.push(&mut self.graph.ends, number).map(|()| number)
    }

    /// Enumerates the remaining positions, and then solves all positions by retrograde analysis.
    #[inline]
    pub fn finish(mut self, meter: &mut Meter<'_>) -> Result<Tabulation<G::Key>, Halt> {
        self.grow(meter)?;
        let Self { endless, numbering, mut mates, mut values, mut graph, wins, mut free, .. } =
            self;
        free.lengthen(&mut graph.open_moves, mates.len(), 0)?;
        let entries = if endless == Endless::Draw {
            graph.wins(&mut mates, &mut free, meter)?;
            // The codes need no memory check, because they are smaller than the graph, which has just been freed.
            Entries::Mates {
                codes: Codes::of_mates(&mates, &mut FreeBytes(usize::MAX))?,
                win: wins.outcome(),
            }
        } else {
            free.lengthen(&mut graph.is_payer, mates.len(), false)?;
            free.lengthen(&mut values, mates.len(), 0)?;
            graph.least_costs((&mut values, &mut mates), &mut free, meter)?;
            Entries::Costs { values, mates }
        };
        Ok(Tabulation { numbering, entries })
    }
}
