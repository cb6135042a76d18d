//! A user's own game as a program.

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use clap::{Arg, ArgMatches, FromArgMatches, Subcommand};
use game_shell::erased::Position;
use game_shell::place::MoveWords;
use game_shell::problem::Problem;
use game_terminal::cases::Cases;
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome};
use game_terminal::program::{Program, ProofFile};
use game_terminal::source::Source;

use crate::problem::{OwnGame, Parts};
use crate::strategies::{self, Strategies, Verify};
use crate::{identity, lines};

const HELP: &str = "\
FILE has one position a line: the names of the moves that lead to it from the
start, or the word `start`. With no FILE there is one case, the start.

Exit status: 0 done; 1 bad input, a strategy that is refused, or a failed read
or write; 2 wrong usage; 3 a case is left unproven.";
const PROMPT: &str = "Type one position a line, as the moves from the start, or `start`.";
/// The id of `--after` in the commands that have it only for a user's game.
const AFTER: &str = "after each case";

type Build<'a> = Box<dyn FnOnce(&ArgMatches) -> Result<Parts, Failure> + 'a>;

pub(crate) struct OwnProgram<'a> {
    pub name: &'a str,
    pub with_options: fn(clap::Command) -> clap::Command,
    /// Each command builds one game.
    pub build: Cell<Option<Build<'a>>>,
}

#[derive(Subcommand)]
enum OwnCommand {
    /// Check what `prove` wrote, by the game's rules alone
    Verify(Verify),
}

impl Program for OwnProgram<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn with_options(&self, command: clap::Command) -> clap::Command {
        (self.with_options)(command)
    }

    fn describe(&self, interface: clap::Command) -> clap::Command {
        let reworded = |command: clap::Command| {
            let has_after = command.get_name() == "work"
                || command.get_arguments().any(|arg| arg.get_id() == "after");
            let after = (!has_after).then(|| Arg::new(AFTER).long("after").value_name("MOVES"));
            command.args(after).mut_args(|arg| match arg.get_id().as_str() {
                "after" | AFTER => arg
                    .help("Play these moves first, as their names with `;` or blanks between")
                    .allow_hyphen_values(true),
                "path" => {
                    arg.help("Positions, one a line; `-` means standard input [default: the start]")
                }
                "file" => arg.help("Play from a position of this file, not from the start"),
                "output" => arg.help("Where to write the strategy"),
                _ => arg,
            })
        };
        let interface = OwnCommand::augment_subcommands(interface).mut_subcommands(|command| {
            match command.get_name() {
                "solve" => reworded(command)
                    .about("Print the value and the first best move (the default)")
                    .after_help(HELP),
                "prove" => {
                    reworded(command).about("Solve, and write a strategy that `verify` can check")
                }
                _ => reworded(command),
            }
        });
        reworded(interface)
            .about(format!("Solves, explains and plays {} exactly", self.name))
            .after_help(HELP)
    }

    fn problem(&self, options: &ArgMatches) -> Result<Problem, Failure> {
        let build = self.build.take().expect("a command builds only one game");
        let words = identity::options_word(&self.with_options(clap::Command::default()), options);
        Ok(Arc::new(OwnGame::new(self.name, words, build(options)?)))
    }

    fn open(&self, options: &ArgMatches, file: Option<&Path>) -> Result<Cases, Failure> {
        let problem = self.problem(options)?;
        let source = match file {
            None => Source {
                name: lines::START.into(),
                bytes: Box::new(lines::START.as_bytes()),
                is_typed: false,
            },
            file => Source::open(file, PROMPT)?,
        };
        let (after, is_typed) =
            (options.try_get_one(AFTER).ok().flatten().cloned(), source.is_typed);
        Ok(Cases {
            after,
            is_typed,
            ..Cases::new(problem.clone(), Some(lines::reader(problem, source)))
        })
    }

    fn read_case(&self, word: &str) -> Option<(Problem, Position)> {
        let [options, _fingerprint, moves] = word.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let problem = self
            .problem(&identity::read_options(self.with_options(clap::Command::default()), options)?)
            .ok()?;
        let (_, position) = MoveWords::Numbered.read(problem.rules(), &problem.start(), moves)?;
        Some((problem, position))
    }

    fn proof_kind(&self) -> (&str, &[u8]) {
        ("strategy", strategies::MAGIC)
    }

    fn proves(&self, problem: &Problem, bytes: &[u8], cases: &[Position]) -> bool {
        strategies::are_about(problem, bytes, cases)
    }

    fn start_proof(
        &self,
        problem: &Problem,
        memory: usize,
        file: File,
        _: &Console,
    ) -> Box<dyn ProofFile> {
        Box::new(Strategies { file, memory, make: problem.typed::<OwnGame>().parts.strategy })
    }

    fn run_own(&self, all: &ArgMatches, options: &ArgMatches, console: &Console) -> Outcome {
        let OwnCommand::Verify(args) = OwnCommand::from_arg_matches(all)?;
        strategies::verify(self.open(options, args.positions.as_deref())?, &args, console)
    }
}
