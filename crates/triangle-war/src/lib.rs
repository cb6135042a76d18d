#![doc = include_str!("../README.md")]

#[cfg(test)]
mod audit;
mod board;
mod chains;
mod ending;
mod format;
mod generate;
mod problem;
mod rules;
mod show;
#[cfg(test)]
mod tests;

/// Runs the program with this process's arguments. The rules themselves are not a public API.
pub fn run() -> std::process::ExitCode {
    game_cli::main::<problem::TriangleWar>()
}
