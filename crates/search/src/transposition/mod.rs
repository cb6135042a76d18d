//! Transposition tables. They store only proven bounds. They also compare full keys, so a hash collision cannot cause a
//! wrong answer.

mod buckets;
mod hash;
mod local;
mod memory;
mod numbers;
mod recent;
mod shared;
mod slots;
mod store;
mod thread;

pub(crate) use crate::heap::heap_bytes;
pub(crate) use hash::{hash_of, scaled};
pub(crate) use local::TranspositionTable;
pub(crate) use memory::ask_for_huge_pages;
pub(crate) use numbers::Numbers;
pub(crate) use recent::RecentProofs;
pub(crate) use shared::{SharedTable, lock};
pub(crate) use slots::{Knowledge, SLOTS};
pub(crate) use store::{Entry, Mark, MemoryShares};
pub(crate) use thread::{Main, ThreadTable};
