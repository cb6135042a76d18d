//! `split`: divides the rest of a long solve into *jobs*, which `work` can run on separate machines.
//!
//! The *journal* is a file that logs the results proven so far. The planner (`game_shell::jobs::plan`) reads the
//! journal and guesses which further results will complete the proof. The jobs try to prove those results.

use game_shell::jobs::plan;
use game_shell::solving::{CaseSolver, Settings};
use game_shell::text::counted;
use indicatif::HumanCount;
use search::Algorithm;

use crate::args::Split;
use crate::cases::Cases;
use crate::console::{Console, tell};
use crate::failure::{Outcome, Status};
use crate::journal_file::with_journal;

pub(super) fn run(cases: Cases, args: &Split, console: &Console) -> Outcome {
    // Show no search progress, because each of the planner's searches is short and covers only a part of the case.
    let settings = Settings {
        threads: 1,
        watcher: None,
        ..args.limits.settings(&*cases.problem, Algorithm::Tuned, console)
    };
    let mut jobs = Vec::new();
    let split = |cases, settings| split(cases, args.jobs as usize, settings, &mut jobs, console);
    let status = with_journal((Some(&args.journal), None), cases, settings, console, split)?;
    // The jobs are printed only once the journal is safely written.
    console.print(&jobs.iter().flat_map(|job| [job, "\n"]).collect::<String>())?;
    Ok(status)
}

fn split(
    cases: Cases,
    wanted: usize,
    settings: Settings,
    jobs: &mut Vec<String>,
    console: &Console,
) -> Outcome {
    let problem = &cases.problem.clone();
    let lines = settings.journal.as_ref().map_or(0, |journal| journal.lines());
    let cases = cases.all(console)?;
    let mut solver = CaseSolver::new(problem, settings);
    let tick = |tests: usize| {
        console.progress.show(|| format!("planning: {} so far", counted(tests, "position")));
    };
    let mut plan = |case, wanted| plan(&mut solver, case, wanted, &tick);
    // First collect the unproven cases (positions of the input) in `open`. Each of them then gets an equal share of
    // the jobs: `wanted / open.len()`, rounded up.
    let mut open = Vec::new();
    for (number, case) in (1u64..).zip(&cases) {
        if cases.len() == 1 || !plan(case, 1)?.is_proven {
            open.push((number, case));
        }
    }
    let mut proven = cases.len();
    for &(number, case) in &open {
        let plan = plan(case, wanted.div_ceil(open.len()))?;
        console.progress.clear();
        if !plan.is_proven {
            let now = problem.situation(case);
            let settled = plan.settled_moves;
            let moves = plan.first_moves;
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
    tell(format!(
        "{proven} of {} proven; the journal held {} lines about {}",
        counted(cases.len(), "case"),
        HumanCount(lines as u64),
        if cases.len() == 1 { "it" } else { "them" },
    ));
    Ok(if jobs.is_empty() && proven < cases.len() { Status::Unproven } else { Status::Done })
}
