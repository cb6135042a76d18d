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

// Only `run` is stable. The other exports are for the `web` crate, and may change in any release.
#[cfg(feature = "cli")]
pub use cli::run;
pub use options::Options;
pub use problem::Tic4;
