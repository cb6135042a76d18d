//! `validate`: holds a file to the judge's exact format and limits.

use judge::{Format, counted};

use crate::args::File;
use crate::cases;
use crate::console::Console;
use crate::failure::{Outcome, Status};

pub(super) fn run<P: Format>(problem: &P, args: &File, console: &Console) -> Outcome {
    let mut cases = cases::open(problem, args.path.as_deref(), true)?;
    let name = cases.input.name().to_owned();
    let mut faults: u64 = 0;
    cases.validate(|(line, fault)| {
        faults += 1;
        console.print(&format!("{name}:{line}: {fault}\n"))
    })?;
    console.print(&match faults {
        0 => format!("{name}: valid, {}\n", counted(cases.count, "case")),
        _ => format!("{name}: not valid, {}\n", counted(faults, "fault")),
    })?;
    Ok(if faults == 0 { Status::Done } else { Status::Invalid })
}
