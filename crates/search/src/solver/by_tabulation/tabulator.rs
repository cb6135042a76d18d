//! Chooses and runs the algorithm that solves a game whose positions can repeat, or whose lines of play are too long to
//! search. The first three algorithms below *tabulate* the game: they solve every reachable position.
//!
//! | Algorithm | Used for |
//! | --- | --- |
//! | A depth-first traversal | A game whose positions cannot repeat |
//! | Retrograde analysis of every index (`Game::index_of`) | A game with `predecessors`, where endless play is a draw |
//! | A *listing*, which records all reachable moves for retrograde analysis | Any other game with repeating positions |
//! | The *mate search*, a depth-limited search | A forced win or loss in a few moves, where endless play is a draw |
//!
//! The mate search returns a *mate score*, which encodes who wins and in how many moves.

use super::state::Tabulations;
use crate::budget::Meter;
use crate::check::{Fault, explain_misfit};
use crate::game::{Endless, Game, Score, repeats};
use crate::halt::Halt;
use crate::tabulation::{
    Listing, MateSearch, Misfit, Tabulation, Threads, Workers, has_room_for_index, solve_by_index,
};

/// The listing and the mate search take turns to run. This is the number of positions that the listing visits in its
/// first turn. The number doubles with each turn.
const FIRST_TURN: u64 = 64;
/// The mate search visits about this many nodes in the time that the listing takes for one position.
const NODES_FOR_A_POSITION: u64 = 32;
/// The mate search and the listing get equal time, until a turn of the mate search would exceed this many nodes.
///
/// By then a short win is unlikely. So in later turns, the mate search gets only one node for each position that the
/// listing visits.
const NODES_FOR_A_NEAR_WIN: u64 = 1 << 18;
/// The node budget of the last mate search, which runs after the listing has run out of memory. If the call to the
/// solver has a time or node limit, that limit applies instead.
const FINAL_SEARCH_NODES: u64 = 50_000_000;
/// The number of positions that are sampled to check that all wins have the same outcome, as the mate search assumes.
/// The check runs only if the game does not implement `Game::win`.
const POSITIONS_TO_COMPARE: u64 = 2000;

pub(crate) struct Tabulator<'q, 'a, G: Game> {
    pub game: &'q G,
    /// The position that the caller asked about. Every other position in the query is reachable from it.
    pub root: &'q G::Position,
    pub tabulations: &'q mut Tabulations<G::Key>,
    pub threads: Option<Threads<G>>,
    pub max_bytes: usize,
    pub meter: &'q mut Meter<'a>,
    /// Receives the `Fault` that explains a `Halt::BrokenHint`.
    pub fault: &'q mut Option<Box<Fault<G::Position, G::Move>>>,
}

impl<G: Game> Tabulator<'_, '_, G> {
    /// Solves every position that is reachable from `starts`, and stores the result in `tabulations.found`.
    ///
    /// If positions cannot repeat, the new values are added to the existing tabulation. If they can repeat, the
    /// existing tabulation is replaced.
    ///
    /// If `can_solve_by_index` is true, this solves the position at every index, whether reachable or not, and verifies
    /// the result against the rules.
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
        if self.can_solve_by_index(first) {
            let mut workers = Workers { game, threads: self.threads, meter: self.meter };
            match solve_by_index(&mut workers, &mut starts, self.max_bytes)? {
                Ok(found) => self.tabulations.found = Some(Box::new(found)),
                Err(misfit) => return Err(self.report_misfit(misfit)),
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

    /// Solves every position that is reachable from `starts`, as `tabulate_from` does. If the result relies on
    /// `Game::index_of`, this also verifies the result against the rules.
    ///
    /// If `starts` is empty, this solves every position that `Game::position_at` returns.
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
        if self.can_solve_by_index(&first) {
            return self.tabulate_from(&mut [first].into_iter().chain(starts.iter().cloned()));
        }
        match self.tabulate_from(&mut positions()) {
            // Two different positions in one line of play look like a cycle if they share an index. To find out whether
            // the cycle is real, try again with an empty tabulation that stores values by key.
            Err(Halt::Cycle) => {
                self.tabulations.found = Some(Box::new(Tabulation::empty()));
                self.tabulate_from(&mut positions())?;
            }
            result => result?,
        }
        let Some(found) = &self.tabulations.found else { return Ok(()) };
        // If `starts` is empty, the result covers every index, so saving it to a file would store the values by index.
        // The game's index must therefore be verified even if the values were computed by key.
        let misfit = if starts.is_empty() {
            let mut workers = Workers { game, threads: self.threads, meter: self.meter };
            found.verify_every_index(&mut workers, &mut std::iter::empty(), self.max_bytes)?
        } else if found.is_by_index() {
            found.verify_from(game, &mut positions(), &|_| false, self.max_bytes, self.meter)?
        } else {
            None
        };
        misfit.map_or(Ok(()), |misfit| Err(self.report_misfit(misfit)))
    }

    /// Reports `misfit`, a position whose computed value failed verification. Looks for the mistake in the game's code
    /// that caused the failure, and stores that mistake in `self.fault`. Returns the error to report.
    pub fn report_misfit(&mut self, misfit: Misfit<G::Position>) -> Halt {
        *self.fault = explain_misfit(self.game, misfit).map(Box::new);
        Halt::BrokenHint
    }

    /// Returns whether `solve_by_index` can be used. That function runs retrograde analysis on the positions at all
    /// indices, without storing any moves.
    fn can_solve_by_index(&self, position: &G::Position) -> bool {
        self.game.endless_play(position) == Some(Endless::Draw)
            && self.game.predecessors(position).is_some()
            && has_room_for_index(self.game, self.max_bytes)
    }

    /// Solves `position` in a game in which endless play is a draw.
    ///
    /// If the depth-limited mate search finds a forced win or loss, this returns the mate score, which encodes who wins
    /// and in how many moves. Otherwise this solves every reachable position, stores the values in `tabulations.found`,
    /// and returns `None`.
    #[inline]
    pub fn find_mate_or_tabulate(&mut self, position: &G::Position) -> Result<Option<Score>, Halt> {
        let game = self.game;
        let mut depth = 1;
        let Some(mate_table) = &self.tabulations.mate_table else { return Ok(None) };
        let is_too_large = mate_table.is_too_large;
        let is_first = mate_table.wins.outcome() == 0;
        // Run the mate search before tabulating. Tabulating has a fixed cost, because it initialises an array with an
        // element for each index. Give the search about as much time as that initialisation would take. If the position
        // is already known to be won or lost, set no node limit.
        let nodes = if mate_table.is_decided(&game.key(position)) {
            u64::MAX
        } else {
            (game.index_count() as u64 / 16)
                .clamp(FIRST_TURN * NODES_FOR_A_POSITION, 16 * NODES_FOR_A_NEAR_WIN)
        };
        let mut found = self.deepen(position, &mut depth, nodes);
        if found == Ok(None) {
            found = Err(Halt::TooManyPositions);
            if self.can_solve_by_index(position) && !is_too_large {
                found = self.tabulate_from(&mut [position.clone()].into_iter()).map(|()| None);
            }
            // An array with an element for each index may be too large, while the reachable positions alone still fit
            // in memory.
            if found == Err(Halt::TooManyPositions) {
                found = self.take_turns(position, &mut depth, is_too_large);
            }
        }
        if found == Err(Halt::TooManyPositions) {
            if let Some(mate_table) = &mut self.tabulations.mate_table {
                mate_table.is_too_large = true;
            }
            let nodes = if self.meter.budget.is_limited() {
                u64::MAX
            } else if is_too_large {
                0
            } else {
                FINAL_SEARCH_NODES
            };
            found =
                Ok(Some(self.deepen(position, &mut depth, nodes)?.ok_or(Halt::TooManyPositions)?));
        }
        // The mate search assumed that all wins have the same outcome. Check that assumption on a sample of positions.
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
                self.tabulations.mate_table = None;
                return Err(Halt::HasPoints);
            }
        }
        found
    }

    /// Alternates between listing all reachable positions and searching for a forced win or loss (the mate search).
    /// Returns the mate score if the search finishes first. If the listing finishes first, this solves the listed
    /// positions and returns `None`.
    ///
    /// The listing starts from the root, so that it covers every position that the current call may ask about.
    ///
    /// `is_too_large` means that an earlier listing ran out of memory. In that case, this method gives up once the mate
    /// search has failed with a budget of at least `NODES_FOR_A_NEAR_WIN` nodes.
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
            // Limit the search's stack to the memory that the listing is not using.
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

    /// Resumes the search for a forced win or loss at `depth`, with a budget of `nodes`. If the search finds one, this
    /// returns its mate score, which encodes who wins and in how many moves.
    #[inline]
    fn deepen(
        &mut self,
        position: &G::Position,
        depth: &mut Score,
        nodes: u64,
    ) -> Result<Option<Score>, Halt> {
        let Some(mate_table) = self.tabulations.mate_table.as_deref_mut() else { return Ok(None) };
        MateSearch { game: self.game, mate_table, meter: self.meter }.deepen(position, depth, nodes)
    }
}
