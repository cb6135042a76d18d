//! Strategies: proofs of bounds on a value, which can be verified from the rules alone.

mod stored;
mod verify;
mod walk;

pub use verify::{Strategy, StrategyError};
pub(crate) use walk::{Claim, Walked, Walker};
