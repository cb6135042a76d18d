#![doc = include_str!("../README.md")]

#[cfg(test)]
mod audit;
#[cfg(feature = "cli")]
mod cli;
#[cfg(test)]
mod explaining;
mod hints;
mod notation;
mod options;
mod problem;
mod reasons;
mod rules;
#[cfg(test)]
mod tests;

/// **Internal:** for the other fronts of this workspace. It may change in any release.
#[doc(hidden)]
pub use {options::Options, problem::Tic4};

#[cfg(feature = "cli")]
pub use cli::run;
