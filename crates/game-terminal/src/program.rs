//! The traits that each game's program implements, so that the shared commands (`solve`, `prove` and so on) can work
//! with that game.
//!
//! There are two kinds of program: the solver of a contest problem (in `judge`), and a user's own game (in `game-cli`).

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;

use clap::ArgMatches;
use game_shell::engine::Engine;
use game_shell::erased::Position;
use game_shell::problem::{Case, Problem};
use game_shell::question::Answer;
use game_shell::report::Searched;

use crate::args::SpareName;
use crate::cases::Cases;
use crate::console::Console;
use crate::failure::{Failure, Outcome};

/// The parts of a command-line program that depend on its game: options, input format, proofs and extra commands.
pub trait Program {
    fn name(&self) -> &str;

    /// Returns the command-line arguments, starting with the program's name.
    fn arguments(&self) -> Vec<OsString> {
        std::env::args_os().collect()
    }

    /// Adds the game's own options, such as `--size`, to a command.
    fn with_options(&self, command: clap::Command) -> clap::Command;

    /// Adds the program's extra commands to `interface`, and adjusts the help texts for its game.
    fn describe(&self, interface: clap::Command) -> clap::Command;

    /// Restricts some of the game's options to certain commands. Each entry pairs an option's clap id with the names of
    /// the commands that accept the option.
    fn only_for(&self) -> &[(&str, &[&str])] {
        &[]
    }

    /// Returns fallback names for the options that [`describe`](Self::describe) adds. A fallback name is used if the
    /// game has an option of its own with the usual name.
    fn spare_names(&self) -> &[SpareName] {
        &[]
    }

    /// Lets the program adjust the console before the command runs.
    fn set_up(&self, _console: &mut Console) {}

    /// Builds the game that `options` describe.
    fn problem(&self, options: &ArgMatches) -> Result<Problem, Failure>;

    /// Opens the input, and returns its cases, which are the positions to solve. `file` is the FILE argument, if one
    /// was given.
    fn open(&self, options: &ArgMatches, file: Option<&Path>) -> Result<Cases, Failure>;

    /// Decodes the game's options and the position to solve from `word`. Returns `None` if `word` is not valid for this
    /// program.
    ///
    /// `word` comes from the text of a *job*, a piece of a long solve. `split` prints jobs, and `work` runs them.
    fn read_case(
        &self,
        options: &ArgMatches,
        word: &str,
    ) -> Result<Option<(Problem, Position)>, Failure>;

    /// Investigates a command's `failure`, and returns a more helpful error if it can.
    fn diagnose(&self, failure: Failure) -> Failure {
        failure
    }

    /// Describes the kind of file that `prove` writes. Returns the noun that messages use for such a file, for example
    /// "certificate", and the magic bytes that the file starts with.
    fn proof_kind(&self) -> (&str, &[u8]);

    /// Opens the input as [`open`](Self::open) does, and also returns a writer of proof files for its cases.
    fn open_to_prove(
        &self,
        options: &ArgMatches,
        file: Option<&Path>,
    ) -> Result<(Cases, Box<dyn ProofWriter>), Failure>;

    /// Runs one of the program's extra commands. `all` is the whole command line, and `options` is the part after the
    /// command's name.
    fn run_own(&self, all: &ArgMatches, options: &ArgMatches, console: &Console) -> Outcome;
}

/// Creates and checks the proof files of one problem.
pub trait ProofWriter {
    /// Returns true if `bytes` is a valid proof file about exactly these `cases`. `prove` overwrites a non-empty file
    /// only if this method returns true for the file's contents.
    fn proves(&self, bytes: &[u8], cases: &[Position]) -> bool;

    /// Starts writing a proof file into the temporary file `draft`, using at most `memory` bytes of working memory.
    fn start(&self, memory: usize, draft: File, console: &Console) -> Box<dyn ProofFile>;
}

/// A proof file that is being written. For a contest problem, the file is a certificate that `proof-check` can verify.
/// For a user's own game, the file stores strategies that achieve the answers.
pub trait ProofFile {
    /// Adds the proof of the `answer` that `engine` has just found for `case`.
    fn add(&mut self, engine: &mut dyn Engine, case: &Case, answer: &Answer) -> Searched<()>;

    fn finish(self: Box<Self>) -> Searched<()>;
}
