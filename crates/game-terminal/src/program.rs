//! What differs between a contest problem's program and that of a user's own game. All else is shared.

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

pub trait Program {
    fn name(&self) -> &str;

    /// The command line, starting with the program.
    fn arguments(&self) -> Vec<OsString> {
        std::env::args_os().collect()
    }

    /// Adds the game's own options to a command.
    fn with_options(&self, command: clap::Command) -> clap::Command;

    /// Adds the program's own commands, and its own words to the help.
    fn describe(&self, interface: clap::Command) -> clap::Command;

    /// Those of the game's options that only some commands take, each with those commands.
    fn only_for(&self) -> &[(&str, &[&str])] {
        &[]
    }

    /// The spare names of options that [`describe`](Self::describe) adds.
    fn spare_names(&self) -> &[SpareName] {
        &[]
    }

    fn set_up(&self, _console: &mut Console) {}

    fn problem(&self, options: &ArgMatches) -> Result<Problem, Failure>;

    /// The cases of the input that the command line names.
    fn open(&self, options: &ArgMatches, file: Option<&Path>) -> Result<Cases, Failure>;

    /// The problem and the position that a job is about, if `word` names any.
    fn read_case(
        &self,
        options: &ArgMatches,
        word: &str,
    ) -> Result<Option<(Problem, Position)>, Failure>;

    /// Adds what can be found out about a command's `failure`.
    fn diagnose(&self, failure: Failure) -> Failure {
        failure
    }

    /// What messages call the file that `prove` writes, and how every such file begins.
    fn proof_kind(&self) -> (&str, &[u8]);

    /// The same cases as [`open`](Self::open) gives, and what writes such a file for them.
    fn open_to_prove(
        &self,
        options: &ArgMatches,
        file: Option<&Path>,
    ) -> Result<(Cases, Box<dyn ProofWriter>), Failure>;

    /// Runs one of the program's own commands. `all` is the whole command line, and `options` the part after the command.
    fn run_own(&self, all: &ArgMatches, options: &ArgMatches, console: &Console) -> Outcome;
}

/// Writes and recognises the files of proofs for one problem.
pub trait ProofWriter {
    /// Do these `bytes` of such a file prove something of just these `cases`?
    fn proves(&self, bytes: &[u8], cases: &[Position]) -> bool;

    /// Starts such a file, which may use `memory` bytes.
    fn start(&self, memory: usize, draft: File, console: &Console) -> Box<dyn ProofFile>;
}

/// A contest's certificate, or the strategies for a user's game, while it is being written.
pub trait ProofFile {
    /// Adds the proof of the `answer` that `engine` has just found for `case`.
    fn add(&mut self, engine: &mut dyn Engine, case: &Case, answer: &Answer) -> Searched<()>;

    fn finish(self: Box<Self>) -> Searched<()>;
}
