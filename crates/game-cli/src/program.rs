//! The command-line program for a user's own game.
//!
//! `game-terminal` provides the commands that all games share. This module implements that crate's `Program` trait. It
//! also adds the commands and options that only a user's game has, such as `table` and `--position`.

use std::cell::{Cell, OnceCell};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::{Arg, ArgAction, ArgMatches, FromArgMatches, Subcommand, value_parser};
use game_shell::erased::Position;
use game_shell::names::START;
use game_shell::problem::Problem;
use game_shell::report::Stop;
use game_terminal::args::{SearchOptions, SpareName};
use game_terminal::cases::Cases;
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome};
use game_terminal::program::{Program, ProofWriter};
use game_terminal::source::Source;
use search::Error;

use crate::erased::ErasedGame;
use crate::grundy::{self, Grundy};
use crate::host::Host;
use crate::lines::IfEmpty;
use crate::needs::{Needs, OptionsRole};
use crate::problem::OwnGame;
use crate::strategies::{self, StrategyWriter, Verify};
use crate::tabulations::{self, TableArgs};
use crate::{check, identity, lines};

const HELP: &str = "\
Each line of FILE is one position, called a case. Write the names of the moves that lead to it from the start, or \
the word `start`. If the game can read a position from text, you may also write `position TEXT`. With no FILE and \
no --position, standard input is read if it is a file or a pipe. If it is neither, or is empty, the only case is \
the starting position.

Exit status: 0 done; 1 bad input, a fault in the game, a strategy that is refused, or a failed read or write; \
2 wrong usage; 3 a case is left unproven; 4 grade found a fault.";
const PROMPT: &str = "Type one position per line: either the moves from the start, or `start`.";

// The next four constants are the clap ids of the options that this crate adds. Clap derives the ids of the game's own
// options from field names. A field name cannot contain `::`, so the ids cannot clash.
/// The id of `--after` in the commands where `game-terminal` does not already define that option.
const AFTER: &str = "own::after";
const SAME_RULES: &str = "own::same_rules";
const START_POSITION: &str = "own::position";
const TABULATION_FILE: &str = "own::table";

const SPARE_NAMES: &[SpareName] = &[
    SpareName { id: START_POSITION, long: "start-position" },
    SpareName { id: TABULATION_FILE, long: "from-table" },
    SpareName { id: "grundy::upto", long: "grundy-upto" },
    SpareName { id: "table::list", long: "table-list" },
];

pub(crate) type Build<'a> = Box<dyn FnOnce(&ArgMatches, Host) -> Result<ErasedGame, Failure> + 'a>;

pub(crate) struct OwnProgram<'a> {
    name: &'a str,
    arguments: Vec<OsString>,
    with_options: fn(clap::Command) -> clap::Command,
    needs: Needs,
    interrupt: Arc<AtomicBool>,
    /// The user's function that builds the game. The function can be called only once, which is enough because each
    /// command builds just one game.
    build: Cell<Option<Build<'a>>>,
    built: OnceCell<Arc<OwnGame>>,
}

pub(crate) fn main(
    name: &str,
    arguments: Vec<OsString>,
    with_options: fn(clap::Command) -> clap::Command,
    needs: Needs,
    build: Build<'_>,
) -> ExitCode {
    let interrupt = Arc::default();
    let build = Some(build).into();
    let built = OnceCell::new();
    game_terminal::main(&OwnProgram {
        name,
        arguments,
        with_options,
        needs,
        interrupt,
        build,
        built,
    })
}

#[derive(Subcommand)]
enum OwnCommand {
    /// Check what `prove` wrote, by the game's rules alone
    Verify(Verify),
    /// Look for faults in the game, and show one finished game with its winner
    Check(SearchOptions),
    /// Solve every position, and list the values or store them for --table
    Table(TableArgs),
    /// Print the Grundy values of an impartial game, and their period
    Grundy(Grundy),
}

impl OwnProgram<'_> {
    /// Builds the game, without checking it for mistakes.
    ///
    /// `options` holds the game's own options, such as a board size. It is normally the same as `command_line`. The
    /// exception is the `work` command, which runs a job printed by `split`, and takes the options from that job.
    fn game(
        &self,
        options: &ArgMatches,
        command_line: &ArgMatches,
    ) -> Result<Arc<OwnGame>, Failure> {
        let build = self.build.take().expect("a command builds only one game");
        let words = identity::options_word(&self.with_options(clap::Command::default()), options);
        let same_rules = matches!(command_line.try_get_one(SAME_RULES), Ok(Some(true)));
        let host = Host::new(command_line, &self.needs, self.interrupt.clone());
        let erased = match self.needs.options {
            OptionsRole::ChooseGame => build(options, host)?,
            OptionsRole::RunRules => build(command_line, host)?,
        };
        let start = match command_line.try_get_one::<String>(START_POSITION).ok().flatten() {
            Some(text) => erased.read_start(text, "--position")?,
            None => erased.start.clone(),
        };
        let game = Arc::new(OwnGame::new(self.name, words, same_rules, erased, start));
        Ok(self.built.get_or_init(|| game).clone())
    }

    /// Adds `--after`, `--position`, `--table` and `--same-rules` to `command`, where they apply.
    fn with_shared_options(&self, mut command: clap::Command) -> clap::Command {
        let name = command.get_name().to_owned();
        let has = |id: &str| command.get_arguments().any(|arg| arg.get_id() == id);
        let lacks_after = !has("after") && !["work", "check"].contains(&&*name);
        let takes_journal = has("journal") || name == "work";
        let takes_tabulation = [self.name, "solve", "explain", "play", "grade"].contains(&&*name);

        if lacks_after {
            command = command.arg(Arg::new(AFTER).long("after").value_name("MOVES"));
        }
        if name != "work" {
            let position = Arg::new(START_POSITION)
                .long("position")
                .value_name("TEXT")
                .allow_hyphen_values(true)
                .help("Start from this position, if the game can read one");
            command = command.arg(position);
        }
        if takes_tabulation {
            let tabulation = Arg::new(TABULATION_FILE)
                .long("table")
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf))
                .help("Look up answers in this file, which the `table` command wrote");
            command = command.arg(tabulation);
        }
        if takes_journal || takes_tabulation {
            let same_rules = Arg::new(SAME_RULES)
                .long("same-rules")
                .action(ArgAction::SetTrue)
                .help("Accept a journal, job or table from another version with the same rules");
            command = command.arg(same_rules);
        }
        command
    }
}

impl Program for OwnProgram<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn arguments(&self) -> Vec<OsString> {
        self.arguments.clone()
    }

    fn with_options(&self, command: clap::Command) -> clap::Command {
        match self.needs.options {
            OptionsRole::ChooseGame => (self.with_options)(command),
            OptionsRole::RunRules => command,
        }
    }

    fn spare_names(&self) -> &[SpareName] {
        SPARE_NAMES
    }

    fn set_up(&self, console: &mut Console) {
        console.interrupt.flag = self.interrupt.clone();
    }

    fn describe(&self, interface: clap::Command) -> clap::Command {
        let reworded = |mut command: clap::Command| {
            if self.needs.options == OptionsRole::RunRules {
                command = (self.with_options)(command);
            }
            self.with_shared_options(command).mut_args(with_own_help)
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
        if let Ok(Some(path)) = options.try_get_one::<PathBuf>(TABULATION_FILE) {
            tabulations::read(
                &game,
                path,
                options.get_one("memory").copied().unwrap_or(usize::MAX),
            )?;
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
            Some(game) if self.needs.options == OptionsRole::RunRules || game.is_ok() => game?,
            _ => return Ok(None),
        };
        game.check_briefly()?;
        Ok(game.read_case(word).map(|position| (game as Problem, position)))
    }

    fn diagnose(&self, failure: Failure) -> Failure {
        let Some(game) = self.built.get() else { return failure };
        match failure {
            Failure::Search(Stop::Search(error)) => game.diagnosis(error),
            Failure::Search(Stop::Contradiction) => game.diagnosis(Error::Contradiction),
            other => other,
        }
    }

    fn proof_kind(&self) -> (&str, &[u8]) {
        ("strategy", strategies::MAGIC)
    }

    fn open_to_prove(
        &self,
        options: &ArgMatches,
        file: Option<&Path>,
    ) -> Result<(Cases, Box<dyn ProofWriter>), Failure> {
        let cases = self.open(options, file)?;
        let writer = StrategyWriter(cases.problem.clone());
        Ok((cases, Box::new(writer)))
    }

    fn run_own(&self, all: &ArgMatches, options: &ArgMatches, console: &Console) -> Outcome {
        match OwnCommand::from_arg_matches(all)? {
            OwnCommand::Verify(args) => {
                // `verify` does not use the game's key or its search hints, so skip `check_briefly`, which tests them.
                let game = self.game(options, options)?;
                game.check_moves(&game.start)?;
                strategies::verify(
                    read_cases(game, options, args.positions.as_deref())?,
                    &args,
                    console,
                )
            }
            OwnCommand::Check(limits) => {
                check::run(&*self.game(options, options)?, &limits, console)
            }
            OwnCommand::Grundy(args) => match args.upto {
                Some(last) => grundy::of_series(&self.problem(options)?, last, &args, console),
                None => {
                    grundy::of_cases(self.open(options, args.positions.as_deref())?, &args, console)
                }
            },
            OwnCommand::Table(args) => {
                tabulations::run(self.open(options, args.positions.as_deref())?, &args, console)
            }
        }
    }
}

/// Replaces an option's help text where the default does not fit a user's game. The default texts are written for the
/// programs that solve programming-contest problems.
fn with_own_help(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "after" | AFTER => arg
            .help("Play these moves first. Separate their names with `;` or spaces")
            .allow_hyphen_values(true),
        "path" => arg.help(
            "Positions, one a line; `-` means standard input [default: standard input if it is redirected, or else the start]",
        ),
        "file" => arg.help("Play from a position of this file, not from the start"),
        "output" => arg.help("Where to write the strategy"),
        _ => arg,
    }
}

/// Returns the input positions, which are called *cases*. They come from the first of these that applies:
///
/// 1. `file`, if it is given.
/// 2. Standard input, if it is redirected and `--position` is not given.
/// 3. The starting position, as the only case.
fn read_cases(
    problem: Problem,
    options: &ArgMatches,
    file: Option<&Path>,
) -> Result<Cases, Failure> {
    let (source, if_empty) = match file {
        Some(_) => (Source::open(file, PROMPT)?, IfEmpty::NoCase),
        None => (unnamed_source(options), IfEmpty::TheStart),
    };
    let after = options.try_get_one(AFTER).ok().flatten().cloned();
    let is_typed = source.is_typed;
    Ok(Cases {
        after,
        is_typed,
        ..Cases::new(problem.clone(), Some(lines::reader(problem, source, if_empty)))
    })
}

/// Returns the input to read when no file is named.
///
/// With `--position`, standard input is not read. Reading it would steal the input of a shell loop such as
/// `while read -r text; do game --position "$text"; done < positions`.
fn unnamed_source(options: &ArgMatches) -> Source {
    let names_the_case = matches!(options.try_get_one::<String>(START_POSITION), Ok(Some(_)));
    match Source::redirected() {
        Some(source) if !names_the_case => source,
        _ => Source { name: START.into(), bytes: Box::new(io::empty()), is_typed: false },
    }
}
