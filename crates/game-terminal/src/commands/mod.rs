//! The commands that are available for every game. Each command has its own module.

mod compare;
mod each_case;
mod explain;
mod grade;
mod parse;
mod play;
mod prove;
mod solve;
mod split;
mod tree;
mod work;

use std::process::ExitCode;

use clap::{FromArgMatches, Subcommand};
use game_shell::report::{Stop, catching};

use crate::args::{Command, Solve};
use crate::console::{Console, survive_file_size_limit, tell};
use crate::failure::{Failure, Outcome, Status, exit_code};
use crate::process;
use crate::program::Program;

/// Parses the command line, runs the command, and returns the exit code.
pub fn main(program: &dyn Program) -> ExitCode {
    survive_file_size_limit();
    process::run_if_asked().unwrap_or_else(|| exit_code(run(program)))
}

fn run(program: &dyn Program) -> Outcome {
    let all = parse::parse(program)?;
    let options = all.subcommand().map_or(&all, |(_, options)| options);
    let mut console = Console::new(matches!(options.try_get_one("progress"), Ok(Some(true))));
    program.set_up(&mut console);
    let console = &console;
    let open = |file| program.open(options, file);
    let command = match all.subcommand_name() {
        None => Some(Command::Solve(Solve::from_arg_matches(&all)?)),
        Some(name) => {
            Command::has_subcommand(name).then(|| Command::from_arg_matches(&all)).transpose()?
        }
    };
    let outcome = catching(|| match &command {
        Some(Command::Solve(args)) => solve::run(open(args.file.path())?, args, console),
        Some(Command::Prove(args)) => prove::run(program, options, args, console),
        Some(Command::Explain(args)) => explain::run(open(args.report.file.path())?, args, console),
        Some(Command::Tree(args)) => tree::run(open(args.file.path())?, args, console),
        Some(Command::Compare(args)) => compare::run(open(args.file.path())?, args, console),
        Some(Command::Play(args)) => play::run(program, options, args, console),
        Some(Command::Grade(args)) => grade::run(program, options, args, console),
        Some(Command::Split(args)) => split::run(open(args.file.path())?, args, console),
        Some(Command::Work(args)) => work::run(program, options, args, console),
        None => program.run_own(&all, options, console),
    });
    console.progress.hidden(|| match outcome {
        Err(Failure::Search(Stop::Unproven(_))) => {
            tell("unproven: a limit was reached");
            Ok(Status::Unproven)
        }
        outcome => outcome.or_else(|failure| catching(|| Err(program.diagnose(failure)))),
    })
}
