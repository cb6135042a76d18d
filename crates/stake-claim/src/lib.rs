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

/// **Internal:** for the other fronts of this workspace. It may change in any release.
#[doc(hidden)]
pub use {problem::StakeClaim, rules::MAX_SIDE};

#[cfg(feature = "cli")]
pub use cli::run;
