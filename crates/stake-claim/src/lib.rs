#![doc = include_str!("../README.md")]

#[cfg(test)]
mod audit;
#[cfg(feature = "cli")]
mod cli;
mod hints;
mod notation;
mod problem;
mod regions;
mod rules;
#[cfg(test)]
mod tests;

// Only `run` is stable. The other exports are for the `web` crate, and may change in any release.
#[cfg(feature = "cli")]
pub use cli::run;
pub use problem::StakeClaim;
pub use rules::MAX_SIDE;
