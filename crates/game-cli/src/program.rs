//! A user's own game as a program.

use std::cell::{Cell, OnceCell};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::{Arg, ArgAction, ArgMatches, FromArgMatches, Subcommand, value_parser};
use game_shell::erased::Position;
use game_shell::problem::Problem;
use game_shell::report::Stop;
use game_terminal::args::SearchOptions;
use game_terminal::cases::Cases;
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome};
use game_terminal::program::{Program, ProofFile};
use game_terminal::source::Source;

use crate::erased::ErasedGame;
use crate::grundy::{self, Grundy};
use crate::host::Host;
use crate::problem::OwnGame;
use crate::strategies::{self, Strategies, Verify};
use crate::tables::{self, Table};
use crate::{identity, lines};

const HELP: &str = "\
FILE has one position a line: the names of the moves that lead to it from the start, the word `start`, or \
if the game can read one, the word `position` and its text. With no FILE there is one case, the start.

Exit status: 0 done; 1 bad input, a fault in the game, a strategy that is refused, or a failed read or write; \
2 wrong usage; 3 a case is left unproven; 4 grade found a fault.";
const PROMPT: &str = "Type one position a line, as the moves from the start, or `start`.";
/// The id of `--after` in the commands that have it only for a user's game.
const AFTER: &str = "after each case";
const SAME_RULES: &str = "same rules";
const START_POSITION: &str = "start position";
const FROM_TABLE: &str = "from table";

pub(crate) type Build<'a> = Box<dyn FnOnce(&ArgMatches, Host) -> Result<ErasedGame, Failure> + 'a>;

pub(crate) struct OwnProgram<'a> {
    name: &'a str,
    with_options: fn(clap::Command) -> clap::Command,
    /// If the rules are in another process, the options say how to run that. They are then no part of a journal or a job.
    is_external: bool,
    interrupt: Arc<AtomicBool>,
    /// Each command builds one game.
    build: Cell<Option<Build<'a>>>,
    built: OnceCell<Arc<OwnGame>>,
}

pub(crate) fn main(
    name: &str,
    with_options: fn(clap::Command) -> clap::Command,
    is_external: bool,
    build: Build<'_>,
) -> ExitCode {
    let (interrupt, build, built) = (Arc::default(), Some(build).into(), OnceCell::new());
    game_terminal::main(&OwnProgram { name, with_options, is_external, interrupt, build, built })
}

#[derive(Subcommand)]
enum OwnCommand {
    /// Check what `prove` wrote, by the game's rules alone
    Verify(Verify),
    /// Hold the game's key and hints against plain minimax
    Check(SearchOptions),
    /// Value every position once, and store that for --table
    Table(Table),
    /// Print the Grundy values of an impartial game, and their period
    Grundy(Grundy),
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
        let host = Host::new(command_line, self.interrupt.clone());
        let erased = build(if self.is_external { command_line } else { options }, host)?;
        let erased = ErasedGame { is_external: self.is_external, ..erased };
        let start = match command_line.try_get_one::<String>(START_POSITION).ok().flatten() {
            Some(text) => erased.read_start(text, "--position")?,
            None => erased.start.clone(),
        };
        let game = Arc::new(OwnGame::new(self.name, words, same_rules, erased, start));
        Ok(self.built.get_or_init(|| game).clone())
    }
}

impl Program for OwnProgram<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn with_options(&self, command: clap::Command) -> clap::Command {
        if self.is_external { command } else { (self.with_options)(command) }
    }

    fn set_up(&self, console: &mut Console) {
        console.interrupt.flag = self.interrupt.clone();
        console.waits_for_rules = self.is_external;
    }

    fn describe(&self, interface: clap::Command) -> clap::Command {
        let reworded = |mut command: clap::Command| {
            if self.is_external {
                command = (self.with_options)(command);
            }
            let takes = |id: &str| {
                command.get_name() == "work"
                    || command.get_arguments().any(|arg| arg.get_id() == id)
            };
            let after = Arg::new(AFTER).long("after").value_name("MOVES");
            let after = (!takes("after") && !["check", "grundy"].contains(&command.get_name()))
                .then_some(after);
            let same_rules = Arg::new(SAME_RULES)
                .long("same-rules")
                .action(ArgAction::SetTrue)
                .help("Take over a journal, a job or a table that was made with the same rules");
            let position = Arg::new(START_POSITION)
                .long("position")
                .value_name("TEXT")
                .allow_hyphen_values(true);
            let position = position.help("Start from this position, if the game can read one");
            let table = Arg::new(FROM_TABLE)
                .long("table")
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf));
            let table = table.help("Answer from what `table` stored");
            let table = [self.name, "solve", "explain", "play", "grade"]
                .contains(&command.get_name())
                .then_some(table);
            let same_rules = (takes("journal") || table.is_some()).then_some(same_rules);
            let position = (command.get_name() != "work").then_some(position);
            command.args([after, position, table, same_rules].into_iter().flatten()).mut_args(
                |arg| match arg.get_id().as_str() {
                    "after" | AFTER => arg
                        .help("Play these moves first, as their names with `;` or blanks between")
                        .allow_hyphen_values(true),
                    "path" => arg.help(
                        "Positions, one a line; `-` means standard input [default: the start]",
                    ),
                    "file" => arg.help("Play from a position of this file, not from the start"),
                    "output" => arg.help("Where to write the strategy"),
                    _ => arg,
                },
            )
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
        game.check_briefly()?;
        if let Ok(Some(path)) = options.try_get_one::<PathBuf>(FROM_TABLE) {
            tables::read(&game, path, options.get_one("memory").copied().unwrap_or(usize::MAX))?;
        }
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
        let options = word.split(':').next().unwrap_or_default();
        let options = identity::read_options(self.with_options(clap::Command::default()), options);
        let game = match options.map(|options| self.game(&options, command_line)) {
            Some(game) if self.is_external || game.is_ok() => game?,
            _ => return Ok(None),
        };
        game.check_briefly()?;
        Ok(game.read_case(word).map(|position| (game as Problem, position)))
    }

    fn diagnose(&self, failure: Failure) -> Failure {
        let is_unexplained = matches!(failure, Failure::Search(Stop::Cycle | Stop::Contradiction));
        self.built
            .get()
            .filter(|_| is_unexplained)
            .and_then(|game| game.diagnosis())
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
        Box::new(Strategies {
            file,
            memory,
            typed_calls: problem.typed::<OwnGame>().erased.typed_calls.clone(),
        })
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
            OwnCommand::Check(limits) => self.game(options, options)?.check(&limits, console),
            OwnCommand::Grundy(args) => grundy::run(&self.problem(options)?, &args, console),
            OwnCommand::Table(args) => {
                tables::write(self.open(options, args.positions.as_deref())?, &args, console)
            }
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
