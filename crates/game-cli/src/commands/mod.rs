//! One module a command.

pub(crate) mod answer;
mod compare;
pub(crate) mod explain;
pub(crate) mod generate;
pub(crate) mod opponent;
mod play;
mod rounds;
mod shifts;
mod solve;
mod stress;
mod tree;
pub(crate) mod validate;

use std::io::Write;

use crate::args::{Command, Report};
use crate::cases::Cases;
use crate::failure::{Failure, Outcome, Status};
use crate::{Program, interrupt, progress};

pub(crate) fn run<P: Program>(problem: &P, command: Command) -> Outcome {
    let outcome = match command {
        Command::Solve(args) => solve::run(problem, &args),
        Command::Explain(args) => explain::run(problem, &args),
        Command::Tree(args) => tree::run(problem, &args),
        Command::Compare(args) => compare::run(problem, &args),
        Command::Play(args) => play::run(problem, &args),
        Command::Validate(args) => validate::run(problem, &args),
        Command::Generate(args) => generate::run(problem, &args),
        Command::Stress(args) => stress::run(problem, &args),
    };
    progress::hidden(|| outcome)
}

/// Writes to standard output at once, with colour only where it is wanted.
fn print(text: &str) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    Ok(progress::hidden(|| out.write_all(text.as_bytes()).and_then(|()| out.flush()))?)
}

/// Prints a report on the chosen case, or on each in turn.
fn report_each<P: Program>(
    problem: &P,
    args: &Report,
    limited: bool,
    mut report: impl FnMut(u64, &P::Case) -> Result<(String, Status), Failure>,
) -> Outcome {
    interrupt::catch();
    let mut cases = Cases::open(problem, args.file.path.as_deref(), limited)?;
    if let Some(number) = args.case {
        let (text, status) = report(number, &cases.nth(number)?)?;
        return print(&text).map(|()| status);
    }
    let mut worst = Status::Done;
    while let Some(case) = interrupt::while_idle(|| cases.next())? {
        let (text, status) = report(cases.count, &case)?;
        print(&if cases.count > 1 && !args.json { format!("\n{text}") } else { text })?;
        if interrupt::requested() {
            return Ok(Status::Unproven);
        }
        worst = worst.max(status);
    }
    cases.warn();
    Ok(worst)
}
