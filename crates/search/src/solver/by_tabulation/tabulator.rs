//! Chooses how the positions of a game that is long or repeats are valued.

use super::state::Tabulations;
use crate::budget::Meter;
use crate::check::{Fault, explain_misfit};
use crate::game::{Endless, Game, Score, repeats};
use crate::halt::Halt;
use crate::tabulation::{
    Listing, MateSearch, Misfit, Tabulation, Threads, Workers, has_room_for_index, solve_by_index,
};

/// The search for a near win and the listing take turns, and each turn is twice as long as the last. This many positions
/// are listed in the first.
const FIRST_TURN: u64 = 64;
/// Listing a position takes about as long as this many nodes of the search. In `take_turns` the two get equal time until the
/// search has `NODES_FOR_A_NEAR_WIN` in one turn. After that a near win is unlikely, and the search gets only one node for each position.
const NODES_FOR_A_POSITION: u64 = 32;
const NODES_FOR_A_NEAR_WIN: u64 = 1 << 18;
/// A game that is too large to list gets this many nodes for a last search, unless the call has a limit of its own.
const LAST_NODES: u64 = 50_000_000;
/// If a game does not give `win`, this many positions are listed to check that all its wins have the same outcome.
const POSITIONS_TO_COMPARE: u64 = 2000;

pub(crate) struct Tabulator<'q, 'a, G: Game> {
    pub game: &'q G,
    /// The position that the caller asked about. All others follow it.
    pub root: &'q G::Position,
    pub tabulations: &'q mut Tabulations<G::Key>,
    pub threads: Option<Threads<G>>,
    pub max_bytes: usize,
    pub meter: &'q mut Meter<'a>,
    /// Where to leave the fault behind a `Halt::BrokenHint`.
    pub fault: &'q mut Option<Box<Fault<G::Position, G::Move>>>,
}

impl<G: Game> Tabulator<'_, '_, G> {
    /// Values all that can follow the `starts`. A game that repeats starts afresh.
    ///
    /// If this goes back through the game's predecessors, it values every index, and verifies the result.
    pub fn tabulate_from(
        &mut self,
        starts: &mut dyn Iterator<Item = G::Position>,
    ) -> Result<(), Halt> {
        let game = self.game;
        let mut starts = starts.filter(|start| game.outcome(start).is_none()).peekable();
        let Some(first) = starts.peek() else { return Ok(()) };
        let Some(endless) = game.endless_play(first) else {
            let found =
                self.tabulations.found.get_or_insert_with(|| Box::new(Tabulation::for_game(game)));
            return found.extend(game, &mut starts, self.max_bytes, self.meter);
        };
        self.tabulations.found = None;
        if self.goes_by_index(first) {
            let mut workers = Workers { game, threads: self.threads, meter: self.meter };
            match solve_by_index(&mut workers, &mut starts, self.max_bytes)? {
                Ok(found) => self.tabulations.found = Some(Box::new(found)),
                Err(misfit) => return Err(self.blame(misfit)),
            }
        } else {
            let mut listing = Listing::new(game, endless, self.max_bytes)?;
            for start in starts {
                listing.add(start)?;
            }
            self.tabulations.found = Some(Box::new(listing.finish(self.meter)?));
        }
        Ok(())
    }

    /// The same, but the result is verified whenever it rests on the game's index. With no `starts`, it values every index.
    pub fn tabulate_and_verify(&mut self, starts: &[G::Position]) -> Result<(), Halt> {
        let game = self.game;
        if game.index_count() == 0 {
            return self.tabulate_from(&mut starts.iter().cloned());
        }
        let is_unfinished = |position: &G::Position| game.outcome(position).is_none();
        let indices = if starts.is_empty() { game.index_count() } else { 0 };
        let positions = || {
            (0..indices).filter_map(|index| game.position_at(index)).chain(starts.iter().cloned())
        };
        let Some(first) = positions().find(is_unfinished) else { return Ok(()) };
        if self.goes_by_index(&first) {
            return self.tabulate_from(&mut [first].into_iter().chain(starts.iter().cloned()));
        }
        match self.tabulate_from(&mut positions()) {
            // Two positions of one line that share an index look like a cycle. Their keys tell whether it is one.
            Err(Halt::Cycle) => {
                self.tabulations.found = Some(Box::new(Tabulation::empty()));
                self.tabulate_from(&mut positions())?;
            }
            result => result?,
        }
        let Some(found) = &self.tabulations.found else { return Ok(()) };
        // A table of every index is stored by index, however it was worked out.
        let misfit = if starts.is_empty() {
            let mut workers = Workers { game, threads: self.threads, meter: self.meter };
            found.verify_every_index(&mut workers, &mut std::iter::empty(), self.max_bytes)?
        } else if found.is_by_index() {
            found.verify_from(game, &mut positions(), &|_| false, self.max_bytes, self.meter)?
        } else {
            None
        };
        misfit.map_or(Ok(()), |misfit| Err(self.blame(misfit)))
    }

    /// Finds the fault behind a `misfit`, and returns the halt for it.
    fn blame(&mut self, misfit: Misfit<G::Position>) -> Halt {
        *self.fault = explain_misfit(self.game, misfit).map(Box::new);
        Halt::BrokenHint
    }

    /// Can all indices be valued backwards at once, with no move stored?
    fn goes_by_index(&self, position: &G::Position) -> bool {
        self.game.endless_play(position) == Some(Endless::Draw)
            && self.game.predecessors(position).is_some()
            && has_room_for_index(self.game, self.max_bytes)
    }

    /// Where endless play is a draw: the mate score of a near win or loss, or else `None` once all positions are valued.
    #[inline]
    pub fn find_mate_or_tabulate(&mut self, position: &G::Position) -> Result<Option<Score>, Halt> {
        let game = self.game;
        let mut depth = 1;
        let Some(near) = &self.tabulations.near else { return Ok(None) };
        let is_too_large = near.is_too_large;
        let is_first = near.wins.outcome() == 0;
        // Setting up an array for every index takes time, so the mate search first gets about the same time.
        let nodes = if near.is_decided(&game.key(position)) {
            u64::MAX
        } else {
            (game.index_count() as u64 / 16)
                .clamp(FIRST_TURN * NODES_FOR_A_POSITION, 16 * NODES_FOR_A_NEAR_WIN)
        };
        let mut found = self.deepen(position, &mut depth, nodes);
        if found == Ok(None) {
            found = Err(Halt::TooManyPositions);
            if self.goes_by_index(position) && !is_too_large {
                found = self.tabulate_from(&mut [position.clone()].into_iter()).map(|()| None);
            }
            // The whole index may not fit although the positions that can follow do.
            if found == Err(Halt::TooManyPositions) {
                found = self.take_turns(position, &mut depth, is_too_large);
            }
        }
        if found == Err(Halt::TooManyPositions) {
            if let Some(near) = &mut self.tabulations.near {
                near.is_too_large = true;
            }
            let nodes = if self.meter.budget.is_limited() {
                u64::MAX
            } else if is_too_large {
                0
            } else {
                LAST_NODES
            };
            found =
                Ok(Some(self.deepen(position, &mut depth, nodes)?.ok_or(Halt::TooManyPositions)?));
        }
        // The mate search has assumed that all wins have the same outcome. This checks that on a sample of positions.
        if is_first && game.win().is_none() && matches!(found, Ok(Some(_))) {
            let mut listing = Listing::new(game, Endless::Draw, self.max_bytes.min(1 << 22))?;
            let compare = |meter: &mut Meter<'_>| {
                listing.add(position.clone()).and_then(|_| listing.grow(meter))
            };
            if self
                .meter
                .with_node_budget(POSITIONS_TO_COMPARE.min(self.meter.nodes_left() / 4), compare)
                == Err(Halt::HasPoints)
            {
                self.tabulations.near = None;
                return Err(Halt::HasPoints);
            }
        }
        found
    }

    /// Lists from the root, so that one listing serves all the positions that a call asks about. If the game `is_too_large`,
    /// it gives up early.
    #[inline]
    fn take_turns(
        &mut self,
        position: &G::Position,
        depth: &mut Score,
        is_too_large: bool,
    ) -> Result<Option<Score>, Halt> {
        self.tabulations.found = None;
        let mut listing = Listing::new(self.game, Endless::Draw, self.max_bytes)?;
        for start in [self.root, position].into_iter().filter(|start| repeats(self.game, start)) {
            listing.add(start.clone())?;
        }
        let mut turn = FIRST_TURN;
        while let Err(halt) = self.meter.with_node_budget(turn, |meter| listing.grow(meter)) {
            if halt != Halt::Budget {
                return Err(halt);
            }
            let equal_time = turn * NODES_FOR_A_POSITION;
            let nodes = if equal_time <= NODES_FOR_A_NEAR_WIN { equal_time } else { turn };
            // The search's line has only the memory that the listing leaves.
            let cap = std::mem::replace(&mut self.meter.stack.cap, listing.free_bytes());
            let found = self.deepen(position, depth, nodes);
            self.meter.stack.cap = cap;
            if let Some(mate) = found? {
                return Ok(Some(mate));
            } else if is_too_large && nodes >= NODES_FOR_A_NEAR_WIN {
                return Err(Halt::TooManyPositions);
            }
            turn *= 2;
        }
        self.tabulations.found = Some(Box::new(listing.finish(self.meter)?));
        Ok(None)
    }

    /// Goes on with the search for a near win or loss, within a budget of `nodes`.
    #[inline]
    fn deepen(
        &mut self,
        position: &G::Position,
        depth: &mut Score,
        nodes: u64,
    ) -> Result<Option<Score>, Halt> {
        let Some(near) = self.tabulations.near.as_deref_mut() else { return Ok(None) };
        MateSearch { game: self.game, near, meter: self.meter }.deepen(position, depth, nodes)
    }
}
