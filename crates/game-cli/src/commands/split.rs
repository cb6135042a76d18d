//! `split`: the jobs that would finish the likeliest proof.

use game_kit::solving::{CaseSolver, Position, Problem, Settings};
use game_kit::text::counted;
use indicatif::HumanCount;
use search::Algorithm;

use crate::args::Split;
use crate::console::{Console, tell};
use crate::failure::{Outcome, Status};
use crate::journal_file::JournalFile;
use crate::source::Source;

pub(super) fn run<P: Problem>(
    problem: &P,
    source: Source<P>,
    args: &Split,
    console: &Console,
) -> Outcome {
    let cases = source.cases(problem, true).all(console)?;
    // Its searches are short, and say nothing of the case as a whole.
    let settings =
        Settings { threads: 1, watcher: None, ..args.limits.settings(Algorithm::Tuned, console) };
    let file = JournalFile::open(&args.journal, problem, &cases, &settings.budget, console)?;
    let mut solver =
        CaseSolver::new(problem, Settings { journal: Some(&file.journal), ..settings });
    let tick = |tests: usize| {
        console.progress.show(|| format!("planning: {} so far", counted(tests, "position")));
    };
    // If the journal is at fault, that says more than the search's error.
    let mut plan = |case: &Position<P>, wanted: usize| {
        solver.plan(case, wanted, &tick).or_else(|error| file.finish(Err(error.into())))
    };
    // The open cases share the jobs, so they are counted first.
    let mut open = Vec::new();
    for (number, case) in (1u64..).zip(&cases) {
        if cases.len() == 1 || !plan(case, 1)?.is_proven {
            open.push((number, case));
        }
    }
    let (mut jobs, mut proven) = (Vec::new(), cases.len());
    for &(number, case) in &open {
        let plan = plan(case, (args.jobs as usize).div_ceil(open.len()))?;
        console.progress.clear();
        if !plan.is_proven {
            let (now, settled, moves) =
                (problem.situation(case), plan.settled_moves, plan.first_moves);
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
    file.finish(Ok(()))?;
    tell(format!(
        "{proven} of {} proven; the journal held {} lines about {}",
        counted(cases.len(), "case"),
        HumanCount(file.journal.lines() as u64),
        if cases.len() == 1 { "it" } else { "them" },
    ));
    console.print(&jobs.iter().flat_map(|job| [job, "\n"]).collect::<String>())?;
    Ok(if jobs.is_empty() && proven < cases.len() { Status::Unproven } else { Status::Done })
}
