//! Builds a *listing* of a game in which positions can repeat. A listing gives every reachable position a number, and
//! records every move in a graph. Retrograde analysis then solves the graph backwards from the finished positions.
//!
//! Games that repeat are of two kinds. In the first kind, endless play is a draw. The second kind is a *game with
//! costs*. There one player, the *payer*, pays points for the moves, and suffers an infinite loss if play never ends.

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

/// Used to decide whether there is room to number positions by `Game::index_of`. The listing's arrays then need this
/// many bytes for every index, even for an index that play never reaches.
const BYTES_FOR_AN_INDEX: usize = 16;

/// A listing that is being built. If `grow` runs out of node budget, a later call to `grow` resumes the work.
pub(crate) struct Listing<'g, G: Game> {
    game: &'g G,
    /// The result of endless play. Anything other than `Draw` means a game with costs.
    endless: Endless,
    numbering: Numbering<G::Key>,
    /// The [mate score](super::mate) of each position, indexed by position number. The score is 0 if the position is
    /// not yet known to be won or lost. It is `NOT_LISTED` if no position with that number has been reached.
    mates: Vec<Score>,
    /// The value of each position, indexed by position number. Used only in a game with costs.
    values: Vec<i64>,
    graph: Graph,
    wins: Wins,
    /// `layer` and `next_layer` together form the queue of positions whose moves are not recorded yet. Each position is
    /// paired with its number.
    ///
    /// The queue is processed breadth first, because consecutive positions then share many successors. The data for
    /// those successors is likely to be still in the CPU cache.
    layer: Vec<(G::Position, u32)>,
    next_layer: Vec<(G::Position, u32)>,
    free: FreeBytes,
}

impl<'g, G: Game> Listing<'g, G> {
    /// Creates an empty listing.
    ///
    /// If the game provides indices (`Game::index_of`), a position's number is its index. The arrays then need an
    /// element for every index. If such arrays would exceed `max_bytes`, positions are numbered through a hash table of
    /// their keys instead. That table holds only the reachable positions, which may be few enough to fit.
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

    /// Returns how much of the memory limit that was passed to `new` is still unused.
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

    /// Adds `next`, the position after a move, and returns its number. Used in a game where endless play is a draw.
    #[inline]
    fn add_free_move(&mut self, next: G::Position) -> Result<u32, Halt> {
        match self.game.outcome(&next) {
            Some(outcome) => self.add_end(self.wins.of_outcome(outcome)?),
            None => self.add(next),
        }
    }

    /// Records the cost of a move in a game with costs, and returns the number of the position after the move.
    ///
    /// The cost is the number of points that the payer loses by the move. Fails if the cost is negative. Also fails if
    /// `Game::endless_play` does not name the same payer before and after the move.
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

    /// Adds a finished position whose mate score is `mate`, and returns its number. Every call assigns a new number,
    /// because finished positions have no key by which to recognise a duplicate.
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
            // `Codes` is a compact copy of `mates`. The copy needs no memory check, because it is smaller than the
            // graph that has just been freed.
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
