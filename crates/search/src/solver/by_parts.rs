//! The method for an impartial game that falls into parts: add up the Grundy values of the parts.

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

/// What a solver has proved of Grundy values. Most games have none, so each part is made when it is first needed.
pub(crate) struct GrundyValues<K> {
    table: Option<Box<GrundyTable<K>>>,
    memo: Option<Box<GrundyMemo<K>>>,
}

impl<K: Clone + Eq + Hash> GrundyValues<K> {
    pub const NONE: Self = Self { table: None, memo: None };

    pub fn bytes(&self) -> usize {
        self.table.as_deref().map_or(0, GrundyTable::bytes)
            + self.memo.as_deref().map_or(0, GrundyMemo::bytes)
    }

    /// Forgets all the values, if they take more than `bytes`.
    #[inline]
    pub fn free_if_over(&mut self, bytes: usize) {
        if self.bytes() > bytes {
            *self = Self::NONE;
        }
    }
}

impl<'a, G: Game, R> Query<'a, G, R> {
    /// Whichever method is in use may fill the memory cap, so what the others have proved is kept only while it is small.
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
    /// Answers a [test](Self::test) with the value itself, since the player to move loses just if the Grundy value is 0.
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

/// These use the rules, the key and the [`parts`](Game::parts), on one thread. They keep the solver's budget and
/// memory cap, and remember what they prove.
impl<G: Game> Solver<G> {
    /// The Grundy value: the size of the Nim heap that the position plays like.
    pub fn grundy(&mut self, position: &G::Position) -> Result<u32, Error<G::Move>> {
        self.ask_of_sum(position, |search| search.value(position, 0))
    }

    /// The Grundy value, worked out from those of all the position's options, which the solver keeps.
    ///
    /// Use this for a series such as the heaps from 0 to 1,000: each then takes one pass over its moves. For a single large
    /// position, [`grundy`](Self::grundy) visits far less. Every part that can arise has to fit in the memory cap.
    pub fn tabulate_grundy(&mut self, position: &G::Position) -> Result<u32, Error<G::Move>> {
        self.ask_for(Purpose::GrundyValue, position, (), |query| {
            query.mex_search().value(position, 0)
        })
    }

    /// Does the player to move win? This is cheaper than the Grundy value.
    pub fn wins(&mut self, position: &G::Position) -> Result<bool, Error<G::Move>> {
        self.ask_of_sum(position, |search| Ok(!search.equals(position, 0, 0)?))
    }

    /// The first move in [`Game::moves`](crate::Game::moves) order that wins, if any does.
    pub fn winning_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Move>, Error<G::Move>> {
        self.ask_of_sum(position, |search| {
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

    fn ask_of_sum<T>(
        &mut self,
        position: &G::Position,
        question: impl Fn(&mut SumSearch<'_, '_, G>) -> Result<T, Halt>,
    ) -> Result<T, Error<G::Move>> {
        self.ask_for(Purpose::GrundyValue, position, (), |query| question(&mut query.sum_search()))
    }
}
