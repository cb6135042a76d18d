//! A user's own game as a program.

mod identity;
mod lines;
mod problem;
mod strategies;

use std::fs::File;
use std::hash::Hash;
use std::path::Path;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Args, Subcommand};
use game_kit::Notation;
use game_kit::journal::MoveWords;
use game_kit::solving::{Position, Problem};

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::program::Program;
use crate::source::Source;

pub(crate) use identity::escaped;
use problem::{OwnGame, Playable};
use strategies::{Strategies, Verify};

const HELP: &str = "\
FILE has one position a line: the names of the moves that lead to it from the
start, or the word `start`. With no FILE there is one case, the start.

Exit status: 0 done; 1 bad input, a strategy that is refused, or a failed read
or write; 2 wrong usage; 3 a case is left unproven.";
const PROMPT: &str = "Type one position a line, as the moves from the start, or `start`.";
/// The id of `--after` in the commands that have it only for a user's game.
const AFTER: &str = "after each case";

/// Runs the command that the process's arguments ask for, on your `game` from `start`. Return its result from `main`.
///
/// `name` is the program's name in its help, its journals and its jobs.
pub fn run<G>(name: &str, game: G, start: G::Position) -> ExitCode
where
    G: Notation<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send> + Sync + 'static,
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
    G: Notation<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send> + Sync + 'static,
{
    OwnProgram { name, build: Some(Box::new(build) as Build<'_, O, G>).into() }.main()
}

type Build<'a, O, G> =
    Box<dyn FnOnce(O) -> Result<(G, <G as search::Game>::Position), String> + 'a>;

struct OwnProgram<'a, O, G: Playable> {
    name: &'a str,
    /// Each command builds one game.
    build: std::cell::Cell<Option<Build<'a, O, G>>>,
}

#[derive(Subcommand)]
enum OwnCommand {
    /// Check what `prove` wrote, by the game's rules alone
    Verify(Verify),
}

impl<O: Args, G: Playable> Program for OwnProgram<'_, O, G> {
    type Problem = OwnGame<G>;
    type Options = O;
    type Command = OwnCommand;
    type Proofs = Strategies;

    fn name(&self) -> &str {
        self.name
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
        let interface = interface.mut_subcommands(|command| match command.get_name() {
            "solve" => reworded(command)
                .about("Print the value and the first best move (the default)")
                .after_help(HELP),
            "prove" => {
                reworded(command).about("Solve, and write a strategy that `verify` can check")
            }
            _ => reworded(command),
        });
        reworded(interface)
            .about(format!("Solves, explains and plays {} exactly", self.name))
            .after_help(HELP)
    }

    fn only_for(&self) -> &[(&str, &[&str])] {
        &[]
    }

    fn problem(&self, options: &ArgMatches) -> Result<OwnGame<G>, Failure> {
        let build = self.build.take().expect("a command builds only one game");
        let (game, start) = build(O::from_arg_matches(options)?).map_err(Failure::Usage)?;
        Ok(OwnGame::new(self.name, identity::options_word::<O>(options), game, start))
    }

    fn open(
        &self,
        options: &ArgMatches,
        file: Option<&Path>,
    ) -> Result<(OwnGame<G>, Source<OwnGame<G>>), Failure> {
        let problem = self.problem(options)?;
        let mut source = match file {
            None => Source::new(lines::START, lines::START.as_bytes(), lines::grammar),
            file => Source::open(file, PROMPT, lines::grammar)?,
        };
        source.after = options.try_get_one(AFTER).ok().flatten().cloned();
        Ok((problem, source))
    }

    fn read_case(&self, word: &str) -> Option<(OwnGame<G>, Position<OwnGame<G>>)> {
        let [options, _fingerprint, moves] = word.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let problem = self.problem(&identity::read_options::<O>(options)?).ok()?;
        let (_, position) = MoveWords::Numbered.read(problem.rules(), &problem.start(), moves)?;
        Some((problem, position))
    }

    fn proofs(_: &OwnGame<G>, memory: usize, file: File, _: &Console) -> Strategies {
        Strategies { file, memory }
    }

    fn run_own(
        &self,
        options: &ArgMatches,
        OwnCommand::Verify(args): OwnCommand,
        console: &Console,
    ) -> Outcome {
        let (problem, source) = self.open(options, args.positions.as_deref())?;
        strategies::verify(&problem, source, &args, console)
    }
}
