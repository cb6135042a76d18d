//! The tabulations (tables of the values of all reachable positions) and the related state that a solver keeps between
//! calls.

use std::hash::Hash;
use std::sync::Arc;

use crate::game::Game;
use crate::tabulation::{MateTable, Tabulation};

pub(crate) struct Tabulations<K> {
    /// The table of precomputed values that the caller passed to `Builder::tabulation`.
    pub given: Option<Arc<Tabulation<K>>>,
    /// The tabulation that the solver has computed itself.
    pub found: Option<Box<Tabulation<K>>>,
    /// The state of the mate search. In a game whose positions can repeat, that search looks for a forced win or loss
    /// within a few moves.
    pub mate_table: Option<Box<MateTable<K>>>,
    /// The number of nodes that spot checks have used so far. See `spot_check`.
    pub spot_check_nodes: u64,
}

impl<K: Clone + Eq + Hash> Tabulations<K> {
    pub const NONE: Self = Self { given: None, found: None, mate_table: None, spot_check_nodes: 0 };

    /// Discards everything except the caller's tabulation.
    pub fn clear(&mut self) {
        self.found = None;
        self.mate_table = None;
    }

    /// Returns whether the caller's tabulation has a value for `position`.
    #[inline]
    pub fn is_given<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> bool {
        self.given.as_ref().is_some_and(|given| given.value(game, position).is_some())
    }

    /// Returns a tabulation that has a value for `position`, if there is one. The caller's tabulation is tried first.
    pub fn containing<G: Game<Key = K>>(
        &self,
        game: &G,
        position: &G::Position,
    ) -> Option<&Tabulation<K>> {
        let both = [self.given.as_deref(), self.found.as_deref()];
        both.into_iter().flatten().find(|values| values.value(game, position).is_some())
    }

    /// Returns the bytes of memory in use, excluding the caller's tabulation.
    pub fn bytes(&self) -> usize {
        self.found.as_deref().map_or(0, Tabulation::bytes)
            + self.mate_table.as_ref().map_or(0, |mate_table| mate_table.table.bytes())
    }
}
