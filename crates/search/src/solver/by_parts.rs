//! Solves an impartial game by splitting each position into independent parts and combining their Grundy values.

use std::hash::Hash;

use super::method::Purpose;
use super::query::Query;
use super::questions::Solver;
use crate::algorithms::{GrundyMemo, GrundyTable, MexSearch, SumSearch};
use crate::error::Error;
use crate::game::{Bounds, Game, Score, impartial_step, is_impartial, is_lost, non_empty};
use crate::halt::Halt;
use crate::transposition::MemoryShares;
use crate::tree::Listener;

/// A solver's caches of Grundy values. Most games need neither cache, so each is allocated on first use.
pub(crate) struct GrundyValues<K> {
    /// The cache of `SumSearch`, which tests whether a Grundy value equals a given number.
    table: Option<Box<GrundyTable<K>>>,
    /// The cache of `MexSearch`, which computes a Grundy value from the Grundy values of all the positions one move
    /// later.
    memo: Option<Box<GrundyMemo<K>>>,
}

impl<K: Clone + Eq + Hash> GrundyValues<K> {
    pub const NONE: Self = Self { table: None, memo: None };

    pub fn bytes(&self) -> usize {
        self.table.as_deref().map_or(0, GrundyTable::bytes)
            + self.memo.as_deref().map_or(0, GrundyMemo::bytes)
    }

    /// Frees both caches if together they use more than `bytes`.
    #[inline]
    pub fn free_if_over(&mut self, bytes: usize) {
        if self.bytes() > bytes {
            *self = Self::NONE;
        }
    }
}

impl<'a, G: Game, R> Query<'a, G, R> {
    /// Frees the transposition table and the tabulations (tables of solved positions), because the caches of Grundy
    /// values may need almost the whole memory cap. Frees nothing if those tables are small.
    pub(super) fn make_room_for_grundy_values(&mut self) {
        if self.table.bytes() + self.tabulations.bytes() > self.shares.spare {
            self.table.clear(self.shares);
            self.tabulations.clear();
        }
    }

    fn sum_search(&mut self) -> SumSearch<'_, 'a, G> {
        let shares = MemoryShares::for_proofs(self.shares.all() - self.shares.spare);
        self.grundy_values.memo.take_if(|memo| memo.bytes() > self.shares.spare);
        let table =
            self.grundy_values.table.get_or_insert_with(|| Box::new(GrundyTable::new(shares)));
        SumSearch { game: self.game, table, meter: &mut self.meter }
    }

    fn mex_search(&mut self) -> MexSearch<'_, 'a, G> {
        let max_bytes = self.shares.all() - self.shares.spare;
        self.grundy_values.table.take_if(|table| table.bytes() > self.shares.spare);
        let memo = self.grundy_values.memo.get_or_insert_with(|| Box::new(GrundyMemo::new()));
        MexSearch { game: self.game, memo, max_bytes, meter: &mut self.meter }
    }
}

impl<G: Game, R: Listener<G>> Query<'_, G, R> {
    /// Implements [`test`](Self::test) for an impartial game. The result is the exact value rather than a bound. It is
    /// -1 if the player to move loses (the Grundy value is 0), and 1 otherwise.
    pub(super) fn test_by_parts(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        if !is_impartial(self.game, position) {
            return self.search(position, (target - 1, target), ply);
        }
        let is_lost = self.sum_search().equals(position, 0, ply)?;
        let value = if is_lost { -1 } else { 1 };
        self.narrow_root_range(Bounds::exact(value), ply)?;
        Ok(value)
    }
}

/// Methods for impartial games.
///
/// These methods use only the rules, the key and [`Game::parts`], and run on one thread. They respect the solver's
/// budget and memory cap, and cache their results for later calls.
impl<G: Game> Solver<G> {
    /// Returns the position's Grundy value: the number of counters in the single Nim pile that is equivalent to the
    /// position.
    pub fn grundy(&mut self, position: &G::Position) -> Result<u32, Error<G::Move>> {
        self.ask_sum_search(position, |search| search.value(position, 0))
    }

    /// Returns the position's Grundy value, by computing and caching the Grundy value of every position that can follow
    /// it.
    ///
    /// Use this for a series of positions, such as piles of 0 to 1,000 counters. The earlier results are cached, so
    /// each new position takes only one loop over its moves. For a single large position, [`grundy`](Self::grundy)
    /// visits far fewer nodes.
    ///
    /// This method caches every [part](Game::parts) that can arise in play, and the cache must fit in the memory cap.
    pub fn tabulate_grundy(&mut self, position: &G::Position) -> Result<u32, Error<G::Move>> {
        self.ask_for(Purpose::GrundyValue, position, (), |query| {
            query.mex_search().value(position, 0)
        })
    }

    /// Returns whether the player to move wins. This is cheaper than computing the Grundy value.
    pub fn wins(&mut self, position: &G::Position) -> Result<bool, Error<G::Move>> {
        self.ask_sum_search(position, |search| Ok(!search.equals(position, 0, 0)?))
    }

    /// Returns the first winning move in [`Game::moves`](crate::Game::moves) order, or `None` if the position is lost.
    pub fn winning_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Move>, Error<G::Move>> {
        self.ask_sum_search(position, |search| {
            if !is_lost(search.game, position)? {
                for mv in non_empty(search.game.moves(position))? {
                    if search.equals(&impartial_step(search.game.play(position, mv))?, 0, 1)? {
                        return Ok(Some(mv));
                    }
                }
            }
            Ok(None)
        })
    }

    fn ask_sum_search<T>(
        &mut self,
        position: &G::Position,
        question: impl Fn(&mut SumSearch<'_, '_, G>) -> Result<T, Halt>,
    ) -> Result<T, Error<G::Move>> {
        self.ask_for(Purpose::GrundyValue, position, (), |query| question(&mut query.sum_search()))
    }
}
