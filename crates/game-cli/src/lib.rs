#![doc = include_str!("../README.md")]

// Each module uses only those in the groups before it.
mod fault;
mod identity;
mod index_memory;

mod needs;

mod erased;
mod host;

mod findings;

mod problem;

mod checking;

mod example_game;
mod lines;
mod listing;

mod check;
mod grundy;
mod strategies;
mod tabulations;

mod program;

use std::ffi::OsString;
use std::hash::Hash;
use std::process::ExitCode;

use clap::Args;
use erased::ErasedGame;
pub use fault::Fault;
use game_shell::erased::Erasable;
#[doc(inline)]
pub use game_shell::names::NameFault;
use game_shell::notation::Notation;
use game_terminal::failure::Failure;
#[doc(inline)]
pub use game_terminal::process::Server;
pub use host::Host;
pub use needs::{Checks, Identity, Needs, OptionsRole, OuterBlanks, Speed};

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
    run_needing(name, Needs::COMPILED, |options, _| build(options))
}

/// The same, for a game that has to ask another process for its rules, which a [`Server`] can run.
///
/// The options say how to run that process. They always come from the command line, and never from a journal or a job. Since the
/// rules may have changed, stored work needs `--same-rules`. The search has one thread, and only the start is checked first.
pub fn run_external<O: Args, G>(
    name: &str,
    build: impl FnOnce(O, Host) -> Result<(G, G::Position), String>,
) -> ExitCode
where
    G: Notation<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send + Sync>
        + Send
        + Sync
        + 'static,
{
    run_needing(name, Needs::EXTERNAL, build)
}

/// The same, for rules with any `needs`. A front end for another language, such as `any-game`, words the errors there too.
pub fn run_needing<O: Args, G>(
    name: &str,
    needs: Needs,
    build: impl FnOnce(O, Host) -> Result<(G, G::Position), String>,
) -> ExitCode
where
    G: Notation<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send + Sync>
        + Send
        + Sync
        + 'static,
{
    run_embedded(name, std::env::args_os().collect(), needs, build)
}

/// The same inside an interpreter, where the script's `arguments` are not those of the process. The first is the script's name.
pub fn run_embedded<O: Args, G>(
    name: &str,
    arguments: Vec<OsString>,
    needs: Needs,
    build: impl FnOnce(O, Host) -> Result<(G, G::Position), String>,
) -> ExitCode
where
    G: Notation<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send + Sync>
        + Send
        + Sync
        + 'static,
{
    program::main(name, arguments, O::augment_args, needs, builder(needs, build))
}

/// Turns the user's function into one that builds the game with its types erased.
fn builder<'a, O: Args, G: Erasable + Notation>(
    needs: Needs,
    build: impl FnOnce(O, Host) -> Result<(G, G::Position), String> + 'a,
) -> program::Build<'a> {
    Box::new(move |options, host| {
        let (game, start) = build(O::from_arg_matches(options)?, host).map_err(Failure::Usage)?;
        Ok(ErasedGame::of(game, start, needs))
    })
}

/// The worked game in the map of the workspace.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Map;
