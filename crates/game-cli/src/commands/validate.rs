//! `validate`: holds a file to the judge's exact format and limits.

use super::print;
use crate::args::File;
use crate::cases::Cases;
use crate::failure::{Failure, Outcome, Status};
use crate::input::Finding;
use crate::{Format, counted};

pub(super) fn run<P: Format>(problem: &P, args: &File) -> Outcome {
    let mut cases = Cases::open(problem, args.path.as_deref(), true)?;
    let name = cases.input.name().to_owned();
    let mut faults: u64 = 0;
    audit(problem, &mut cases, |(line, fault)| {
        faults += 1;
        print(&format!("{name}:{line}: {fault}\n"))
    })?;
    if faults == 0 {
        print(&format!("{name}: valid, {}\n", counted(cases.count, "case"))).map(|()| Status::Done)
    } else {
        print(&format!("{name}: not valid, {}\n", counted(faults, "fault")))
            .map(|()| Status::Invalid)
    }
}

/// Reports every fault that can be found, in the order of the lines.
pub(crate) fn audit<P: Format>(
    problem: &P,
    cases: &mut Cases<'_, P>,
    mut report: impl FnMut(Finding) -> Result<(), Failure>,
) -> Result<(), Failure> {
    cases.input.start_audit();
    let mut more = true;
    while more {
        match cases.next() {
            Ok(Some(case)) => {
                for fault in problem.beyond_limits(&case) {
                    cases.input.remark_on_case(fault);
                }
            }
            Ok(None) => more = false,
            Err(fault) => more = cases.input.recover(&fault, P::starts_case),
        }
        cases.input.findings(!more).into_iter().try_for_each(&mut report)?;
    }
    Ok(())
}
