//! The loop over cases that `explain` and `compare` share.

use game_shell::problem::Case;

use crate::args::Report;
use crate::cases::Cases;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};

/// Calls `report` on the case that `--case` selects, or else on every case, and prints the texts. Returns the worst
/// status.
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
