//! One module a command.

mod compare;
mod each_case;
mod explain;
mod generate;
mod play;
mod prove;
mod solve;
mod stress;
mod tree;
mod validate;

use game_kit::Notation;

use crate::args::Command;
use crate::console::Console;
use crate::failure::Outcome;
use crate::program::Program;

pub(crate) fn run<P: Program>(problem: &P, command: Command) -> Outcome {
    let console = &Console::new(problem.rules().win().is_none());
    let outcome = match command {
        Command::Solve(args) => solve::run(problem, &args, console),
        Command::Prove(args) => prove::run(problem, &args, console),
        Command::Explain(args) => explain::run(problem, &args, console),
        Command::Tree(args) => tree::run(problem, &args, console),
        Command::Compare(args) => compare::run(problem, &args, console),
        Command::Play(args) => play::run(problem, &args, console),
        Command::Validate(args) => validate::run(problem, &args, console),
        Command::Generate(args) => generate::run(problem, &args, console),
        Command::Stress(args) => stress::run(problem, &args, console),
    };
    console.progress.hidden(|| outcome)
}
