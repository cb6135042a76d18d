#![doc = include_str!("../README.md")]

// The modules are listed in groups. A module depends only on the groups above its own.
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

/// Parses the command line, and runs the requested command on `game` from the position `start`. Your `main` should
/// return the exit code that this function returns.
///
/// `name` is the program's name. It appears in the help. It also identifies the game in stored work: journals (files
/// from which a solve can resume), jobs (pieces of a solve for other processes) and tables of values.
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

/// Runs the program for a game that has its own command-line options. See [`run`] for `name`.
///
/// `build` receives the parsed options. It returns either the game and its starting position, or an error message.
///
/// Each option needs a `long` name that no built-in command uses. The options' values are recorded in stored work
/// (journals, jobs and tables), so that the work is not reused for another variant of the game.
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

/// Runs the program for a game whose rules are implemented by another process. [`Server`] can manage that process.
///
/// This is [`run_needing`] with [`Needs::EXTERNAL`]:
///
/// - The options `O` say how to start the rules process. They are always read from the command line, and never from
///   stored work (a journal, a job or a table).
/// - Stored work from another run is accepted only with `--same-rules`, because the rules may have changed since then.
/// - The search uses one thread.
/// - The check for mistakes that runs before each command looks only at the moves of the starting position.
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

/// Runs the program with the settings in `needs`, which describe how the rules are implemented (see [`Needs`]). `build`
/// works as in [`run_with`], and also receives a [`Host`].
///
/// A front end for another language, such as `any-game`, can set [`Needs::wording`] to phrase errors for its own
/// users.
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

/// Runs the program as [`run_needing`] does, but parses `arguments` instead of the process's command line.
///
/// Use this inside an interpreter, where a script's arguments differ from those of the process. The first argument is
/// the script's name.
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

/// Wraps the user's `build` function in one that parses the options and returns a type-erased game.
fn builder<'a, O: Args, G: Erasable + Notation>(
    needs: Needs,
    build: impl FnOnce(O, Host) -> Result<(G, G::Position), String> + 'a,
) -> program::Build<'a> {
    Box::new(move |options, host| {
        let (game, start) = build(O::from_arg_matches(options)?, host).map_err(Failure::Usage)?;
        Ok(ErasedGame::of(game, start, needs))
    })
}

/// Runs the example in `crates/README.md` as a doc test.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Map;
