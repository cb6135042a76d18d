//! One thread's view of the transposition table. It has two levels: a small private cache (`RecentProofs`) for results
//! that took few nodes to prove, and the main table for all other results.

use std::hash::Hash;

use super::local::TranspositionTable;
use super::numbers::Numbers;
use super::recent::RecentProofs;
use super::shared::Access;
use super::store::{Entry, Mark};
use crate::game::Bounds;
use crate::halt::Halt;

/// The main transposition table, which is either the thread's own or shared with other threads.
///
/// This is an enum instead of a type parameter, so that each search algorithm is compiled once per game, and not once
/// for each kind of table.
pub(crate) enum Main<'a, K> {
    Own(&'a mut TranspositionTable<K>),
    Shared(Access<'a, K>),
}

pub(crate) struct ThreadTable<'a, K> {
    pub recent: &'a mut RecentProofs<K>,
    pub main: Main<'a, K>,
}

impl<K: Clone + Eq + Hash> ThreadTable<'_, K> {
    /// Returns whether the main table is shared with other threads.
    #[inline]
    pub fn is_shared(&self) -> bool {
        matches!(self.main, Main::Shared(_))
    }

    #[inline]
    pub fn get(&self, hash: u64, key: &K) -> Bounds {
        self.recent.get(hash, key).unwrap_or_else(|| match &self.main {
            Main::Own(table) => table.get(hash, key),
            Main::Shared(table) => table.get(hash, key),
        })
    }

    /// Prefetches the bucket for a later [`get`](Self::get), so that the cache misses of several look-ups can overlap.
    #[inline(always)] // A call costs more than the prefetch itself.
    pub fn prefetch(&self, hash: u64) {
        match &self.main {
            Main::Own(table) => table.prefetch(hash),
            Main::Shared(table) => table.prefetch(hash),
        }
    }

    /// Stores `entry` in the `recent` cache if it took only a few nodes to prove, and otherwise in the main table.
    #[inline]
    pub fn put(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        self.recent.offer(hash, entry)?.map_or(Ok(()), |entry| self.put_in_main(hash, entry))
    }

    /// Stores `entry` in the main table, even if it took only a few nodes to prove. Use this for a result that is
    /// likely to be needed again.
    #[inline]
    pub fn keep(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        self.recent.with_older(hash, &entry)?;
        self.put_in_main(hash, entry)
    }

    #[inline]
    fn put_in_main(&mut self, hash: u64, entry: Entry<K>) -> Result<(), Halt> {
        match &mut self.main {
            Main::Own(table) => table.put(hash, entry),
            Main::Shared(table) => table.put(hash, entry),
        }
    }

    /// Reserves `stack_bytes` of the memory cap for each thread's call stack. Returns the combined size in bytes of the
    /// main table and the stacks.
    pub fn reserve(&mut self, stack_bytes: usize) -> usize {
        match &mut self.main {
            Main::Own(table) => table.reserve(stack_bytes),
            Main::Shared(table) => table.reserve(stack_bytes),
        }
    }

    /// Returns the latest proof and disproof numbers for the question "is this position's value at least this target?".
    /// `question` is a hash of the position and the target.
    #[inline]
    pub fn numbers(&self, question: u64) -> Option<Numbers> {
        match &self.main {
            Main::Own(table) => table.numbers.get(question),
            Main::Shared(table) => table.numbers(question),
        }
    }

    #[inline]
    pub fn put_numbers(&mut self, question: u64, numbers: Numbers) -> Result<(), Halt> {
        match &mut self.main {
            Main::Own(table) => table.numbers.put_alone(question, numbers),
            Main::Shared(table) => table.put_numbers(question, numbers),
        }
    }

    /// Tells other threads whether this thread is searching the position with this `hash`. Does nothing if the table is
    /// not shared.
    #[inline]
    pub fn set_mark(&self, hash: u64, mark: Mark) {
        if let Main::Shared(table) = &self.main {
            table.set_mark(hash, mark);
        }
    }

    pub fn has_mark(&self, hash: u64, mark: Mark) -> bool {
        matches!(&self.main, Main::Shared(table) if table.has_mark(hash, mark))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transposition::hash::hash_of;
    use crate::transposition::local::tests::{get, table};

    const ONE_SLOT: usize = size_of::<Option<(u64, Bounds)>>();

    fn put(table: &mut ThreadTable<'_, u64>, key: u64, bounds: Bounds, nodes: u64) {
        table.put(hash_of(&key), Entry::new(key, bounds, nodes)).unwrap();
    }

    #[test]
    fn only_the_cheap_proofs_of_a_long_search_stay_out_of_the_table() {
        for (bytes, kept) in [(ONE_SLOT, [true, false, false, true]), (ONE_SLOT - 1, [true; 4])] {
            let mut main = table(1 << 20);
            let recent = &mut RecentProofs::new(bytes);
            let mut both = ThreadTable { recent, main: Main::Own(&mut main) };
            for (key, nodes) in [(0u64, 1), (1, 1), (2, 1), (3, 100)] {
                put(&mut both, key, Bounds::exact(7), nodes);
                assert_eq!(both.get(hash_of(&key), &key), Bounds::exact(7));
            }
            drop(both);
            assert_eq!([0, 1, 2, 3].map(|key| get(&main, key) != Bounds::ANY), kept);
        }
    }

    #[test]
    fn a_cheap_proof_hides_neither_a_later_one_nor_another_key() {
        let main = &mut table(1 << 20);
        let recent = &mut RecentProofs::new(ONE_SLOT);
        let mut both = ThreadTable { recent, main: Main::Own(main) };
        put(&mut both, 0, Bounds::exact(0), 1);
        put(&mut both, 1, Bounds::at_least(2), 1);
        assert_eq!(both.get(hash_of(&1u64), &9), Bounds::ANY);
        put(&mut both, 1, Bounds::at_most(4), 100);
        assert_eq!(both.get(hash_of(&1u64), &1).upper(), Some(4));
    }
}
