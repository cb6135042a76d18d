//! The loop over the input's cases (the positions to solve), shared by the `explain` and `compare` commands.

use game_shell::problem::Case;

use crate::args::Report;
use crate::cases::Cases;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};

/// Calls `report` on every case, or only on the case that `--case` selects. Each call returns a text and a status.
/// Prints each text, and returns the worst of the statuses.
pub(super) fn report_each(
    mut cases: Cases,
    args: &Report,
    console: &Console,
    mut report: impl FnMut(u64, &Case) -> Result<(String, Status), Failure>,
) -> Outcome {
    console.interrupt.catch();
    if let Some(number) = args.case {
        let (text, status) = report(number, &cases.nth(number, console)?)?;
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
