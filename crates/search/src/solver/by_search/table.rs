//! The solver's transposition table, in either its single-threaded or its shared form.

use super::team::{Team, TeamSetup};
use crate::algorithms::Algorithm;
use crate::game::{Bounds, Game};
use crate::halt::Halt;
use crate::tabulation::Threads;
use crate::transposition::{Entry, MemoryShares, Numbers, TranspositionTable, hash_of};

/// The transposition table: either owned by one thread, or shared by a [`Team`] of threads.
pub(crate) enum SearchTable<G: Game> {
    Own(TranspositionTable<G::Key>),
    Shared(Box<Team<G>>),
}

/// Divides the memory cap into `MemoryShares`. The `recent` and `numbers` shares are 0 if `algorithm` does not use
/// them. The transposition table gets whatever the other shares leave.
pub(crate) fn divide_memory(algorithm: Algorithm, memory: usize) -> MemoryShares {
    let (recent, numbers) = match algorithm {
        Algorithm::Tuned => (memory / 32, memory / 16),
        Algorithm::ProofNumber => (0, memory / 2),
        _ => (0, 0),
    };
    let spare = memory / 16;
    MemoryShares { proofs: memory - recent - numbers - spare, recent, numbers, spare }
}

impl<G: Game> SearchTable<G> {
    pub fn new(shares: MemoryShares, team: Option<TeamSetup<G>>) -> Self {
        team.map_or_else(
            || Self::Own(TranspositionTable::new(shares)),
            |team| Self::Shared(Box::new(team.start(shares))),
        )
    }

    /// Discards all entries, and frees their memory.
    pub fn clear(&mut self, shares: MemoryShares) {
        let team = match self {
            Self::Own(_) => None,
            Self::Shared(team) => Some(team.plan),
        };
        *self = Self::new(shares, team);
    }

    pub fn get(&self, key: &G::Key) -> Bounds {
        match self {
            Self::Own(table) => table.get(hash_of(key), key),
            Self::Shared(team) => team.table.access(1).get(hash_of(key), key),
        }
    }

    pub fn put(&mut self, entry: Entry<G::Key>) -> Result<(), Halt> {
        let hash = hash_of(&entry.key);
        let Bounds { lower, upper } = entry.known;
        // A slot of the table has no room for a lower and an upper bound that are far apart, but it always has room for
        // a single bound. So insert the bounds one at a time.
        let ends = [Bounds::at_least(lower), Bounds::at_most(upper)];
        ends.into_iter().filter(|&end| end != Bounds::ANY).try_for_each(|bounds| {
            let entry = Entry { known: bounds, ..entry.clone() };
            match self {
                Self::Own(table) => table.put(hash, entry),
                Self::Shared(team) => team.table.put_alone(hash, entry),
            }
        })
    }

    pub fn put_numbers(&mut self, question: u64, numbers: Numbers) -> Result<(), Halt> {
        match self {
            Self::Own(table) => table.numbers.put_alone(question, numbers),
            Self::Shared(team) => team.table.numbers.put_alone(question, numbers),
        }
    }

    pub fn threads(&self) -> Option<Threads<G>> {
        if let Self::Shared(team) = self { Some(team.threads()) } else { None }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Own(table) => table.bytes(),
            Self::Shared(team) => team.table.bytes(),
        }
    }
}
