//! The commands that every game has, one module each.

mod compare;
mod each_case;
mod explain;
mod play;
mod prove;
mod solve;
mod split;
mod tree;
mod work;

use std::path::Path;

use clap::ArgMatches;

use crate::args::Command;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::program::Program;
use crate::source::Source;
pub(crate) use prove::ProofFile;

/// A command that works on a problem and its input.
type OnInput<'a, P> = dyn Fn(&P, Source<P>) -> Outcome + 'a;

pub(crate) fn run<A: Program>(
    program: &A,
    options: &ArgMatches,
    command: Command<A::Command>,
) -> Outcome {
    let console = &Console::new(matches!(options.try_get_one("progress"), Ok(Some(true))));
    let reading = |file: Option<&Path>, run: &OnInput<'_, A::Problem>| {
        program.open(options, file).and_then(|(problem, source)| run(&problem, source))
    };
    let outcome = match command {
        Command::Solve(args) => {
            reading(args.file.path(), &|game, source| solve::run(game, source, &args, console))
        }
        Command::Prove(args) => {
            let outcome = reading(args.file.path(), &|game, source| {
                prove::run::<A>(game, source, &args, console)
            });
            if !matches!(outcome, Ok(Status::Done)) {
                prove::warn_of_old::<A>(&args.output, console);
            }
            outcome
        }
        Command::Explain(args) => reading(args.report.file.path(), &|game, source| {
            explain::run(game, source, &args, console)
        }),
        Command::Tree(args) => {
            reading(args.file.path(), &|game, source| tree::run(game, source, &args, console))
        }
        Command::Compare(args) => {
            reading(args.file.path(), &|game, source| compare::run(game, source, &args, console))
        }
        Command::Play(args) => match args.file.as_deref() {
            None => play::run(&program.problem(options)?, None, &args, console),
            Some(file) if file.as_os_str() == "-" => {
                Err(Failure::Usage("your moves come from standard input, so name a file".into()))
            }
            file => reading(file, &|game, source| play::run(game, Some(source), &args, console)),
        },
        Command::Split(args) => {
            reading(args.file.path(), &|game, source| split::run(game, source, &args, console))
        }
        Command::Work(args) => work::run(program, &args, console),
        Command::Own(command) => program.run_own(options, command, console),
    };
    console.progress.hidden(|| outcome)
}
