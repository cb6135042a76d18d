//! The loop of the commands that report on each case.

use game_kit::solving::{CaseOf, Problem};

use crate::args::Report;
use crate::cases;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::source::Source;

/// Prints a report on the chosen case, or on each in turn.
pub(super) fn report_each<P: Problem>(
    problem: &P,
    source: Source<P>,
    args: &Report,
    console: &Console,
    is_limited: bool,
    mut report: impl FnMut(u64, &CaseOf<P>) -> Result<(String, Status), Failure>,
) -> Outcome {
    console.interrupt.catch();
    let mut cases = source.cases(problem, is_limited);
    if let Some(number) = args.case {
        let (text, status) = report(number, &cases::nth(cases, number, console)?)?;
        console.print(&text)?;
        return Ok(status);
    }
    let mut worst = Status::Done;
    while let Some(case) = console.interrupt.while_idle(|| cases.read())? {
        let (text, status) = report(cases.count, &case)?;
        console.print(&if cases.count > 1 && !args.json { format!("\n{text}") } else { text })?;
        if console.interrupt.requested() {
            return Ok(Status::Unproven);
        }
        worst = worst.max(status);
    }
    cases.finish(console);
    Ok(worst)
}
