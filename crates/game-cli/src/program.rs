//! A user's own game as a program.

use std::cell::{Cell, OnceCell};
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches, FromArgMatches, Subcommand};
use game_shell::erased::Position;
use game_shell::place::MoveWords;
use game_shell::problem::Problem;
use game_shell::report::Stop;
use game_terminal::args::SearchOptions;
use game_terminal::cases::Cases;
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome};
use game_terminal::program::{Program, ProofFile};
use game_terminal::source::Source;

use crate::parts::Parts;
use crate::problem::OwnGame;
use crate::strategies::{self, Strategies, Verify};
use crate::{identity, lines};

const HELP: &str = "\
FILE has one position a line: the names of the moves that lead to it from the
start, or the word `start`. With no FILE there is one case, the start.

Exit status: 0 done; 1 bad input, a fault in the game, a strategy that is
refused, or a failed read or write; 2 wrong usage; 3 a case is left unproven;
4 grade found a fault.";
const PROMPT: &str = "Type one position a line, as the moves from the start, or `start`.";
/// The id of `--after` in the commands that have it only for a user's game.
const AFTER: &str = "after each case";
const SAME_RULES: &str = "same rules";

type Build<'a> = Box<dyn FnOnce(&ArgMatches) -> Result<Parts, Failure> + 'a>;

pub(crate) struct OwnProgram<'a> {
    pub name: &'a str,
    pub with_options: fn(clap::Command) -> clap::Command,
    /// Each command builds one game.
    pub build: Cell<Option<Build<'a>>>,
    pub built: OnceCell<Arc<OwnGame>>,
}

#[derive(Subcommand)]
enum OwnCommand {
    /// Check what `prove` wrote, by the game's rules alone
    Verify(Verify),
    /// Hold the game's key and hints against plain minimax
    Check(SearchOptions),
}

impl OwnProgram<'_> {
    /// The game with these `options`, which a job may have given in place of the `command_line`. It is not yet checked.
    fn game(
        &self,
        options: &ArgMatches,
        command_line: &ArgMatches,
    ) -> Result<Arc<OwnGame>, Failure> {
        let build = self.build.take().expect("a command builds only one game");
        let words = identity::options_word(&self.with_options(clap::Command::default()), options);
        let same_rules = matches!(command_line.try_get_one(SAME_RULES), Ok(Some(true)));
        let game = Arc::new(OwnGame::new(self.name, words, same_rules, build(options)?));
        Ok(self.built.get_or_init(|| game).clone())
    }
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
            let takes = |id: &str| {
                command.get_name() == "work"
                    || command.get_arguments().any(|arg| arg.get_id() == id)
            };
            let after = Arg::new(AFTER).long("after").value_name("MOVES");
            let after = (!takes("after") && command.get_name() != "check").then_some(after);
            let same_rules = Arg::new(SAME_RULES)
                .long("same-rules")
                .action(ArgAction::SetTrue)
                .help("Take over a journal or a job from another build, whose rules were the same");
            let same_rules = takes("journal").then_some(same_rules);
            command.args(after).args(same_rules).mut_args(|arg| match arg.get_id().as_str() {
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
        let game = self.game(options, options)?;
        game.parts.check_briefly()?;
        Ok(game)
    }

    fn open(&self, options: &ArgMatches, file: Option<&Path>) -> Result<Cases, Failure> {
        read_cases(self.problem(options)?, options, file)
    }

    fn read_case(
        &self,
        command_line: &ArgMatches,
        word: &str,
    ) -> Result<Option<(Problem, Position)>, Failure> {
        let [options, _fingerprint, moves] = word.split(':').collect::<Vec<_>>()[..] else {
            return Ok(None);
        };
        let options = identity::read_options(self.with_options(clap::Command::default()), options);
        let Some(Ok(game)) = options.map(|options| self.game(&options, command_line)) else {
            return Ok(None);
        };
        game.parts.check_briefly()?;
        let place = MoveWords::Numbered.read(&*game.parts.rules, &game.parts.start, moves);
        Ok(place.map(|(_, position)| (game as Problem, position)))
    }

    fn diagnose(&self, failure: Failure) -> Failure {
        let is_unexplained = matches!(failure, Failure::Search(Stop::Cycle | Stop::Contradiction));
        self.built
            .get()
            .filter(|_| is_unexplained)
            .and_then(|game| game.parts.diagnosis())
            .unwrap_or(failure)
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
        match OwnCommand::from_arg_matches(all)? {
            OwnCommand::Verify(args) => {
                // It uses no key and no hint, so the game is not checked first.
                let game = self.game(options, options)?;
                strategies::verify(
                    read_cases(game, options, args.positions.as_deref())?,
                    &args,
                    console,
                )
            }
            OwnCommand::Check(limits) => self.game(options, options)?.parts.check(&limits, console),
        }
    }
}

/// The cases of `file`, or with none, just the start.
fn read_cases(
    problem: Problem,
    options: &ArgMatches,
    file: Option<&Path>,
) -> Result<Cases, Failure> {
    let source = match file {
        None => Source {
            name: lines::START.into(),
            bytes: Box::new(lines::START.as_bytes()),
            is_typed: false,
        },
        file => Source::open(file, PROMPT)?,
    };
    let (after, is_typed) = (options.try_get_one(AFTER).ok().flatten().cloned(), source.is_typed);
    Ok(Cases {
        after,
        is_typed,
        ..Cases::new(problem.clone(), Some(lines::reader(problem, source)))
    })
}
