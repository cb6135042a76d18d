#![doc = include_str!("../README.md")]

#[cfg(test)]
mod audit;
#[cfg(feature = "cli")]
mod cli;
mod hints;
mod lattice;
mod notation;
mod problem;
mod rules;
#[cfg(test)]
mod tests;

// Only `run` is a stable API. The other exports exist for the `web` crate, and may change in any release.
#[cfg(feature = "cli")]
pub use cli::run;
pub use lattice::MAX_SIZE;
pub use problem::TriangleWar;
