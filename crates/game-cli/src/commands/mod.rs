//! One module a command.

mod compare;
mod each_case;
mod explain;
mod generate;
mod play;
mod prove;
mod solve;
mod split;
pub mod stress;
mod tree;
mod validate;
mod work;

use std::path::Path;

use crate::args::Command;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::program::Program;
use crate::source::Source;

pub(crate) fn run<P: Program>(options: &P::Options, command: Command) -> Outcome {
    let console = &Console::new(command.limits().is_some_and(|limits| limits.progress));
    let given = || P::from_options(options).map_err(Failure::Usage);
    // A board that a person drew brings its own size, and so a problem of its own.
    let reading = |file: Option<&Path>, run: &dyn Fn(&P, Source) -> Outcome| {
        let given = match given() {
            Err(failure) if !P::may_suit_a_drawing(options) => return Err(failure),
            given => given,
        };
        let mut source = Source::open::<P>(file)?;
        run(&source.redraw(options)?.map_or(given, Ok)?, source)
    };
    let certificate = match &command {
        Command::Prove(args) => Some(args.output.clone()),
        _ => None,
    };
    let outcome = match command {
        Command::Solve(args) => reading(args.file.path(), &|problem, source| {
            solve::run(problem, source, &args, console)
        }),
        Command::Prove(args) => reading(args.file.path(), &|problem, source| {
            prove::run(problem, source, &args, console)
        }),
        Command::Explain(args) => reading(args.report.file.path(), &|problem, source| {
            explain::run(problem, source, &args, console)
        }),
        Command::Tree(args) => {
            reading(args.file.path(), &|problem, source| tree::run(problem, source, &args, console))
        }
        Command::Compare(args) => reading(args.file.path(), &|problem, source| {
            compare::run(problem, source, &args, console)
        }),
        Command::Play(args) => match args.file.as_deref() {
            None => play::run(&given()?, None, &args, console),
            Some(file) if file.as_os_str() == "-" => {
                Err(Failure::Usage("your moves come from standard input, so name a file".into()))
            }
            file => {
                reading(file, &|problem, source| play::run(problem, Some(source), &args, console))
            }
        },
        Command::Split(args) => reading(args.file.path(), &|problem, source| {
            split::run(problem, source, &args, console)
        }),
        Command::Work(args) => work::run::<P>(&args, console),
        Command::Validate(args) => validate::run(&given()?, &args, console),
        Command::Generate(args) => generate::run(&given()?, &args, console),
        Command::Stress(args) => stress::run(&given()?, &args, console),
    };
    if let Some(path) = certificate.filter(|_| !matches!(outcome, Ok(Status::Done))) {
        prove::warn_of_old(&path, console);
    }
    console.progress.hidden(|| outcome)
}
