//! Shrinks a test on which the user's solution fails: first by removing cases, and then by simplifying the positions. A
//! change is kept only if the solution still fails with the same verdict.

use std::time::{Duration, Instant};

use game_shell::text::counted;
use game_terminal::failure::Failure;

use super::referee::{Attempt, Referee};
use super::verdict::Verdict;
use crate::Contest;
use crate::problem::Position;

const BUDGET: Duration = Duration::from_secs(15);
const FEW_CASES: usize = 10;

const STOPPED: &str = "Shrinking stopped early, so a simpler test may also fail.\n";
const NEEDS_ITS_FORM: &str = "This failure goes away when the same cases are written as `generate` writes them: look at this file's line ends, spacing and format.\n";
const BLANKS_BETWEEN: &str = "No case fails alone: look at what you print between cases.\n";
const LEAK: &str =
    "No case fails alone, so state leaks between cases: reset all that a case changes.\n";

struct Shrinker<'a, 'b, P: Contest> {
    referee: &'a mut Referee<'b, P>,
    smallest: Attempt<P>,
    started: Instant,
    is_stopped: bool,
}

/// Looks for a smaller test that gets the same verdict as the `failed` attempt. Returns the attempt on the smallest
/// such test found, and remarks for the report.
pub(super) fn shrink<P: Contest>(
    referee: &mut Referee<'_, P>,
    failed: Attempt<P>,
) -> Result<(Attempt<P>, String), Failure> {
    let mut shrinker =
        Shrinker { referee, smallest: failed, started: Instant::now(), is_stopped: false };
    // A file from `--tests` may fail only because of its formatting, such as its line ends. Shrinking rewrites the file
    // in the standard format, so first check that the failure survives the rewrite.
    let positions = shrinker.smallest.test.positions();
    let is_as_written =
        shrinker.referee.problem.file_of(&positions).as_bytes() == shrinker.smallest.test.input;
    if !is_as_written && !shrinker.adopt_first([positions].into_iter())? {
        return Ok((
            shrinker.smallest,
            if shrinker.is_stopped { STOPPED } else { NEEDS_ITS_FORM }.into(),
        ));
    }
    let mut needs_several_cases;
    loop {
        while shrinker.drop_cases()? {}
        needs_several_cases = shrinker.smallest.test.cases.len() > 1 && !shrinker.is_stopped;
        // Once a case is simpler, the failure may no longer need the other cases, so try removing cases again.
        if !shrinker.simplify()? {
            break;
        }
    }
    let mut remarks = String::from(if shrinker.is_stopped { STOPPED } else { "" });
    if needs_several_cases {
        remarks += &shrinker.why_several()?;
    }
    Ok((shrinker.smallest, remarks))
}

impl<P: Contest> Shrinker<'_, '_, P> {
    /// Returns a message that gives the likely reason why the solution fails only when the test has several cases.
    fn why_several(&mut self) -> Result<String, Failure> {
        for (number, case) in (1..).zip(self.smallest.test.positions()) {
            if let Some(other) = self.referee.attempt(&[case])?.and_then(|alone| alone.verdict) {
                return Ok(format!(
                    "Case {number} also fails alone, in another way ({other}). Fix that first: it may be the cause.\n"
                ));
            }
        }
        Ok(if self.smallest.verdict == Some(Verdict::Whitespace) { BLANKS_BETWEEN } else { LEAK }
            .into())
    }

    /// Tries to remove cases from the test, and returns whether it removed any.
    ///
    /// If the test has more than `FEW_CASES` cases, this first tries keeping half or three quarters of them. It then
    /// tries keeping one case, keeping two cases, and keeping all but one case.
    fn drop_cases(&mut self) -> Result<bool, Failure> {
        let cases = self.smallest.test.positions();
        if cases.len() > FEW_CASES {
            let half = cases.len() / 2;
            let quarter = cases.len() / 4;
            let parts = [
                0..half,
                half..cases.len(),
                quarter..cases.len() - quarter,
                0..cases.len() - quarter,
                quarter..cases.len(),
            ];
            if self.adopt_first(parts.into_iter().map(|part| cases[part].to_vec()))? {
                return Ok(true);
            }
        }
        let all = 0..cases.len();
        let alone = all.clone().map(|one| vec![one]);
        let pairs =
            all.clone().flat_map(|second| (0..second).rev().map(move |first| vec![first, second]));
        let less_one = all.clone().map(|one| all.clone().filter(|&other| other != one).collect());
        let kept = alone.chain(pairs).chain(less_one.filter(|kept: &Vec<usize>| kept.len() > 2));
        let files = kept.filter(|kept| kept.len() < cases.len());
        self.adopt_first(files.map(|kept| kept.iter().map(|&index| cases[index].clone()).collect()))
    }

    /// Replaces each case with simpler ones for as long as the solution still fails. Returns whether any case changed.
    ///
    /// A replacement must not break more of the problem statement's limits than the current case does.
    fn simplify(&mut self) -> Result<bool, Failure> {
        let problem = self.referee.problem;
        let mut changed = false;
        for index in 0..self.smallest.test.cases.len() {
            loop {
                let cases = self.smallest.test.positions();
                let simpler = problem.simpler(&cases[index]).into_iter();
                let faults = problem.beyond_limits(&cases[index]).len();
                let files = simpler
                    .filter(|case| problem.beyond_limits(case).len() <= faults)
                    .map(|case| [&cases[..index], &[case], &cases[index + 1..]].concat());
                if !self.adopt_first(files)? {
                    break;
                }
                changed = true;
            }
        }
        Ok(changed)
    }

    /// Runs the solution on each of `files` in order. Stops at the first attempt that gets the same verdict as
    /// `smallest`, and makes that attempt the new `smallest`. Returns whether there was such an attempt.
    ///
    /// Gives up early, and sets `is_stopped`, if the time in `BUDGET` runs out or the user interrupts.
    fn adopt_first(
        &mut self,
        files: impl Iterator<Item = Vec<Position<P>>>,
    ) -> Result<bool, Failure> {
        for cases in files {
            self.is_stopped =
                self.started.elapsed() > BUDGET || self.referee.console.interrupt.requested();
            if self.is_stopped {
                break;
            }
            self.referee.console.progress.show(|| {
                format!(
                    "found a fault; shrinking {}",
                    counted(self.smallest.test.cases.len(), "case")
                )
            });
            match self.referee.attempt(&cases)? {
                Some(attempt) if attempt.verdict == self.smallest.verdict => {
                    self.smallest = attempt;
                    return Ok(true);
                }
                Some(_) => {}
                None => self.is_stopped = true,
            }
        }
        Ok(false)
    }
}
