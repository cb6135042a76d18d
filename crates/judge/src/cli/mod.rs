//! The command-line program for a contest problem.
//!
//! The program has all the commands that every game shares. It adds the online judge's input format, certificates
//! (proof files), and the commands `validate`, `generate` and `stress`.

mod args;
mod certifier;
mod generate;
mod reading;
pub mod stress;
mod test_folder;
mod validate;

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use game_shell::erased::Position;
use game_shell::problem::{Case, Problem};
pub use game_terminal::args::values::size_up_to;
use game_terminal::cases::Cases;
use game_terminal::console::{Console, note};
use game_terminal::failure::{Failure, Outcome};
use game_terminal::program::{Program, ProofWriter};
use game_terminal::source::Source;

use self::args::ContestCommand;
pub use self::certifier::certifier;
use crate::certificate::MAGIC;
use crate::{Contest, Format, InputError, Pasted};

const EXIT_STATUS: &str =
    "Exit status: 0 done; 1 bad input, or a failed read or write; 2 wrong usage;
3 a case is left unproven; 4 stress or grade found a fault.";

/// A function that reads pasted boards. A user can paste a board in free form, for example as a drawing. The function's
/// arguments are the game's options, the input's name, and a reader of the input's bytes.
///
/// If the input is not a pasted board, the function returns `None` and leaves the reader at the start of the input.
type DrawingReader<P, O> =
    fn(&O, &str, &mut Box<dyn Read>) -> Result<Option<Pasted<P>>, InputError>;

/// The description of the program for problem `P`. `O` is the type of the game's own options, such as `--size`.
pub struct ContestProgram<P: Format, O> {
    /// The game crate's version.
    pub version: &'static str,
    /// One line for `--help`.
    pub about: &'static str,
    /// The options that only some commands accept. Each entry has an option's name and the commands that accept it.
    pub only_for: &'static [(&'static str, &'static [&'static str])],
    /// Builds the problem from the options. If the options are invalid, returns an error message.
    pub from_options: fn(&O) -> Result<P, String>,
    /// Returns the function that reads pasted boards, or `None` if the game does not accept pasted boards. Also returns
    /// `None` if the options are invalid for every possible board.
    pub drawing_reader: fn(&O) -> Option<DrawingReader<P, O>>,
    /// Creates the problem's certificate writer. This is normally [`certifier()`] itself. If the problem is converted
    /// to another type before it is searched, do the same conversion here, and call `certifier()` on the result.
    pub certifier: fn(P) -> Box<dyn ProofWriter>,
}

impl<P: Contest, O: Args> ContestProgram<P, O> {
    /// Runs the command that the process's arguments ask for.
    pub fn run(&self) -> ExitCode {
        game_terminal::main(self)
    }

    fn typed_problem(&self, options: &ArgMatches) -> Result<P, Failure> {
        (self.from_options)(&O::from_arg_matches(options)?).map_err(Failure::Usage)
    }

    /// Opens the input, and returns the problem and its cases (the positions to solve). A pasted board determines the
    /// board size, so the returned problem may differ from the one that the options select.
    fn read_cases(&self, options: &ArgMatches, file: Option<&Path>) -> Result<(P, Cases), Failure> {
        let own = O::from_arg_matches(options)?;
        let read_pasted = (self.drawing_reader)(&own);
        if read_pasted.is_none() {
            // Report invalid options now, before prompting the user to type the input.
            self.typed_problem(options)?;
        }

        let Some(mut source) = source(options, file, P::STATEMENT.prompt)? else {
            let problem = self.typed_problem(options)?;
            let cases = listed(&problem, vec![Ok(problem.start())]);
            return Ok((problem, cases));
        };
        if let Some(read_pasted) = read_pasted
            && let Some(pasted) = read_pasted(&own, &source.name, &mut source.bytes)?
        {
            for text in pasted.notes {
                note(text);
            }
            let cases = listed(&pasted.problem, pasted.cases);
            return Ok((pasted.problem, cases));
        }

        let problem = self.typed_problem(options)?;
        let is_typed = source.is_typed;
        let mut reader = reading::cases(&problem, source);
        reader.input.keeps_going = matches!(options.try_get_one("keep_going"), Ok(Some(true)));
        let cases = Cases { is_typed, ..Cases::new(problem.erased(), Some(Box::new(reader))) };
        Ok((problem, cases))
    }
}

impl<P: Contest, O: Args> Program for ContestProgram<P, O> {
    fn name(&self) -> &str {
        P::NAME
    }

    fn with_options(&self, command: clap::Command) -> clap::Command {
        O::augment_args(command)
    }

    fn describe(&self, interface: clap::Command) -> clap::Command {
        let help = format!("{}\n\n{EXIT_STATUS}", P::STATEMENT.format);
        let interface = ContestCommand::augment_subcommands(interface).mut_subcommands(|command| {
            match command.get_name() {
                "solve" => command.after_help(&help),
                // Hide `--send`, since a contest game has only one format for sending a position to a bot.
                "grade" => command.mut_arg("grade::send", |send| send.hide(true)),
                _ => command,
            }
        });
        interface.version(self.version).about(self.about).after_help(help)
    }

    fn only_for(&self) -> &[(&str, &[&str])] {
        self.only_for
    }

    fn problem(&self, options: &ArgMatches) -> Result<Problem, Failure> {
        Ok(self.typed_problem(options)?.erased())
    }

    fn open(&self, options: &ArgMatches, file: Option<&Path>) -> Result<Cases, Failure> {
        let (_, cases) = self.read_cases(options, file)?;
        Ok(cases)
    }

    fn read_case(
        &self,
        _: &ArgMatches,
        word: &str,
    ) -> Result<Option<(Problem, Position)>, Failure> {
        Ok(P::from_case_word(word)
            .map(|(problem, position)| (problem.erased(), problem.erase(&position))))
    }

    fn proof_kind(&self) -> (&str, &[u8]) {
        ("certificate", MAGIC)
    }

    fn open_to_prove(
        &self,
        options: &ArgMatches,
        file: Option<&Path>,
    ) -> Result<(Cases, Box<dyn ProofWriter>), Failure> {
        let (problem, cases) = self.read_cases(options, file)?;
        Ok((cases, (self.certifier)(problem)))
    }

    fn run_own(&self, all: &ArgMatches, options: &ArgMatches, console: &Console) -> Outcome {
        let problem = &self.typed_problem(options)?;
        match ContestCommand::from_arg_matches(all)? {
            ContestCommand::Validate(args) => validate::run(problem, &args, console),
            ContestCommand::Generate(args) => generate::run(problem, &args, console),
            ContestCommand::Stress(args) => stress::run(problem, &args, console),
        }
    }
}

/// Opens the input. Returns `None` if the user gave moves with `--after` but gave no input. Those moves are then played
/// from the empty board.
fn source(
    options: &ArgMatches,
    file: Option<&Path>,
    prompt: &str,
) -> Result<Option<Source>, Failure> {
    let has_moves = matches!(options.try_get_one::<String>("after"), Ok(Some(_)));
    if has_moves && file.is_none() && io::stdin().is_terminal() {
        return Ok(None);
    }
    let mut source = Source::open(file, prompt)?;
    if has_moves && source.is_blank() {
        return Ok(None);
    }
    Ok(Some(source))
}

/// Wraps positions that are already parsed in the `Cases` type that the shared commands read from.
fn listed<P: Format>(problem: &P, positions: Vec<Result<crate::Position<P>, InputError>>) -> Cases {
    let held =
        positions.into_iter().map(|position| Ok(Case::new(problem.erase(&position?)))).collect();
    Cases { held, ..Cases::new(problem.erased(), None) }
}
