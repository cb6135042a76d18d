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

/// Runs the program with this process's arguments. The rules themselves are not a public API.
#[cfg(feature = "cli")]
pub fn run() -> std::process::ExitCode {
    game_cli::main::<StakeClaim>()
}
