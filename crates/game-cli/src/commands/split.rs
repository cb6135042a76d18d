//! `split`: the jobs that would finish the likeliest proof.

use indicatif::HumanCount;
use judge::journal::Plan;
use judge::{CaseSolver, Format, Position, Settings, counted};

use crate::args::Split;
use crate::cases;
use crate::console::{Console, tell};
use crate::failure::{Failure, Outcome, Status};
use crate::journal_file::JournalFile;
use crate::source::Source;

pub(super) fn run<P: Format>(
    problem: &P,
    source: Source,
    args: &Split,
    console: &Console,
) -> Outcome {
    let mut input = source.cases(problem, true);
    let cases =
        std::iter::from_fn(|| input.read().transpose()).map(|case| case.map(|case| case.position));
    let cases: Vec<Position<P>> = cases.collect::<Result<_, _>>()?;
    cases::warn(&mut input, console);
    let file = JournalFile::open(&args.journal, problem, &cases, console)?;

    let mut solver =
        CaseSolver::new(problem, Settings { journal: Some(&file.journal), ..Settings::PLAIN });
    let mut plan = |case: &Position<P>, wanted: usize| -> Result<Plan, Failure> {
        file.journal.plan(&mut solver, case, wanted)?.map_err(|error| file.refuse(error))
    };
    // The open cases share the jobs, so they are counted first.
    let mut open = Vec::new();
    for (number, case) in (1u64..).zip(&cases) {
        if cases.len() == 1 || !plan(case, 1)?.jobs.is_empty() {
            open.push((number, case));
        }
    }
    let (mut jobs, mut proven) = (Vec::new(), cases.len());
    for &(number, case) in &open {
        let plan = plan(case, (args.jobs as usize).div_ceil(open.len()))?;
        if !plan.jobs.is_empty() {
            let (now, (settled, moves)) = (problem.situation(case), plan.first_moves);
            tell(format!(
                "case {number}: value {} for {}; {settled} of {moves} first moves settled; {} open",
                now.results(plan.range),
                now.who(),
                counted(plan.jobs.len(), "job"),
            ));
            proven -= 1;
        }
        jobs.extend(plan.jobs);
    }
    file.finish()?;
    tell(format!(
        "{proven} of {} proven; the journal held {} lines about {}",
        counted(cases.len(), "case"),
        HumanCount(file.journal.lines() as u64),
        if cases.len() == 1 { "it" } else { "them" },
    ));
    console.print(&jobs.iter().flat_map(|job| [job, "\n"]).collect::<String>())?;
    Ok(Status::Done)
}
