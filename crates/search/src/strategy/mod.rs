//! Strategies, which prove bounds on a position's value by giving a move against every reply. A strategy can be
//! verified from the game's rules alone.

mod stored;
mod verify;
mod walk;

pub use verify::{Strategy, StrategyError};
pub(crate) use walk::{Claim, Walked, Walker};
