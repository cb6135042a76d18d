//! What differs between a contest problem's program and that of a user's own game. All else is shared.

use std::fs::File;
use std::path::Path;
use std::process::ExitCode;

use clap::ArgMatches;
use game_kit::solving::{Position, Problem};

use crate::commands::{self, ProofFile};
use crate::console::{self, Console};
use crate::failure::{Failure, Outcome, exit_code};
use crate::source::Source;

pub(crate) trait Program: Sized {
    type Problem: Problem;
    /// The game's own options.
    type Options: clap::Args;
    /// The commands that only this kind of program has.
    type Command: clap::Subcommand;
    /// What `prove` writes.
    type Proofs: ProofFile<Self::Problem>;

    fn name(&self) -> &str;

    /// Adds the program's own words to the help.
    fn describe(&self, interface: clap::Command) -> clap::Command;

    /// Those of the game's options that only some commands take, each with those commands.
    fn only_for(&self) -> &[(&str, &[&str])];

    fn problem(&self, options: &ArgMatches) -> Result<Self::Problem, Failure>;

    /// The problem, and the input that the command line names.
    fn open(
        &self,
        options: &ArgMatches,
        file: Option<&Path>,
    ) -> Result<(Self::Problem, Source<Self::Problem>), Failure>;

    /// The problem and the position that a job is about.
    fn read_case(&self, word: &str) -> Option<(Self::Problem, Position<Self::Problem>)>;

    /// Starts a file of proofs, which may use so much `memory`.
    fn proofs(
        problem: &Self::Problem,
        memory: usize,
        draft: File,
        console: &Console,
    ) -> Self::Proofs;

    fn run_own(&self, options: &ArgMatches, command: Self::Command, console: &Console) -> Outcome;

    /// Runs the command that the process's arguments ask for.
    fn main(&self) -> ExitCode {
        console::survive_file_size_limit();
        exit_code(
            crate::args::parse(self)
                .and_then(|(options, command)| commands::run(self, &options, command)),
        )
    }
}
