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

/// **Internal:** for the other fronts of this workspace. It may change in any release.
#[doc(hidden)]
pub use {lattice::MAX_SIZE, problem::TriangleWar};

#[cfg(feature = "cli")]
pub use cli::run;
