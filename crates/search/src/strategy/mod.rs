//! Strategies: proofs of bounds that the rules alone can verify.

mod stored;
mod verify;
mod walk;

pub use verify::{Strategy, StrategyError};
pub(crate) use walk::{Claim, Walked, Walker};
