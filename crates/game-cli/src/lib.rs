#![doc = include_str!("../README.md")]

// Each module uses only those in the groups before it.
mod identity;
mod parts;

mod problem;

mod checking;

mod lines;
mod strategies;
mod tables;

mod program;

use std::hash::Hash;
use std::process::ExitCode;

use clap::{ArgMatches, Args};
use game_shell::notation::Notation;
use game_terminal::failure::Failure;
use parts::Parts;
use program::OwnProgram;

/// Runs the command that the process's arguments ask for, on your `game` from `start`. Return its result from `main`.
///
/// `name` is the program's name in its help, its journals and its jobs.
pub fn run<G>(name: &str, game: G, start: G::Position) -> ExitCode
where
    G: Notation<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send + Sync>
        + Send
        + Sync
        + 'static,
{
    #[derive(Args)]
    struct NoOptions {}

    run_with(name, |NoOptions {}| Ok((game, start)))
}

/// The same, for a game with options of its own. `build` makes the game and its start from them, or says what is
/// wrong with them.
///
/// Each option needs a `long` name that no command has. Journals and jobs hold the options' values.
pub fn run_with<O: Args, G>(
    name: &str,
    build: impl FnOnce(O) -> Result<(G, G::Position), String>,
) -> ExitCode
where
    G: Notation<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send + Sync>
        + Send
        + Sync
        + 'static,
{
    let build = |options: &ArgMatches| {
        let (game, start) = build(O::from_arg_matches(options)?).map_err(Failure::Usage)?;
        Ok(Parts::of(game, start))
    };
    game_terminal::main(&OwnProgram {
        name,
        with_options: O::augment_args,
        build: Some(Box::new(build) as Box<_>).into(),
        built: Default::default(),
    })
}

/// The worked game in the map of the workspace.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Map;
