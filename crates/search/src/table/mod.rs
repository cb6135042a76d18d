//! Transposition tables: proven bounds, filed under whole keys.

mod buckets;
mod hash;
mod local;
mod numbers;
mod prefetch;
mod recent;
mod shared;
mod store;

pub(crate) use hash::hash_of;
pub(crate) use local::Table;
pub(crate) use numbers::{NumberTable, Numbers};
pub(crate) use recent::{RecentProofs, recent_share};
pub(crate) use shared::SharedTable;
pub(crate) use store::{Entry, ProofStore};
