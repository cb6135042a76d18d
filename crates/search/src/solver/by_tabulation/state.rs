//! What a solver keeps of a game that it tabulates.

use std::hash::Hash;
use std::sync::Arc;

use crate::game::Game;
use crate::tabulation::{MateTable, Tabulation};

pub(crate) struct Tabulations<K> {
    /// The values that the caller gave to the builder.
    pub given: Option<Arc<Tabulation<K>>>,
    /// The values that the solver has worked out.
    pub found: Option<Box<Tabulation<K>>>,
    /// The table of the mate search, which looks for a forced win or loss within a few moves in a game that repeats.
    pub near: Option<Box<MateTable<K>>>,
}

impl<K: Clone + Eq + Hash> Tabulations<K> {
    pub const NONE: Self = Self { given: None, found: None, near: None };

    /// Forgets all but the values that the caller gave.
    pub fn clear(&mut self) {
        self.found = None;
        self.near = None;
    }

    /// Do the values that the caller gave include `position`?
    #[inline]
    pub fn is_given<G: Game<Key = K>>(&self, game: &G, position: &G::Position) -> bool {
        self.given.as_ref().is_some_and(|given| given.value(game, position).is_some())
    }

    /// The values that include `position`, if any do.
    pub fn holding<G: Game<Key = K>>(
        &self,
        game: &G,
        position: &G::Position,
    ) -> Option<&Tabulation<K>> {
        let both = [self.given.as_deref(), self.found.as_deref()];
        both.into_iter().flatten().find(|values| values.value(game, position).is_some())
    }

    /// The memory in use, without the values that the caller gave.
    pub fn bytes(&self) -> usize {
        self.found.as_deref().map_or(0, Tabulation::bytes)
            + self.near.as_ref().map_or(0, |near| near.table.bytes())
    }
}
