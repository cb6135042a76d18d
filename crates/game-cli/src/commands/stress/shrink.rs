//! Makes a failing file small: first the fewest cases, then the simplest positions.

use std::time::{Duration, Instant};

use judge::{Contest, Position, counted};

use super::{Attempt, Judge};
use crate::failure::Failure;

const BUDGET: Duration = Duration::from_secs(15);

pub(super) struct Shrunk<P: Contest> {
    /// The smallest file that was seen to fail in the same way.
    pub attempt: Attempt<P>,
    /// Was each of its cases seen not to fail that way alone?
    pub needs_company: bool,
    /// Was every change tried, or did the time run out first?
    pub is_finished: bool,
}

struct Shrinker<'a, 'b, P: Contest> {
    judge: &'a mut Judge<'b, P>,
    smallest: Attempt<P>,
    started: Instant,
    is_stopped: bool,
}

pub(super) fn shrink<P: Contest>(
    judge: &mut Judge<'_, P>,
    failed: Attempt<P>,
) -> Result<Shrunk<P>, Failure> {
    let mut shrinker =
        Shrinker { judge, smallest: failed, started: Instant::now(), is_stopped: false };
    let mut needs_company;
    loop {
        while shrinker.drop_cases()? {}
        needs_company = shrinker.smallest.cases.len() > 1 && !shrinker.is_stopped;
        // A simpler case may fail without the company that it needed before.
        if !shrinker.simplify()? {
            break;
        }
    }
    Ok(Shrunk { attempt: shrinker.smallest, needs_company, is_finished: !shrinker.is_stopped })
}

impl<P: Contest> Shrinker<'_, '_, P> {
    /// Tries each case alone, then each pair, then the file less each case.
    fn drop_cases(&mut self) -> Result<bool, Failure> {
        let cases = self.smallest.positions();
        let all = 0..cases.len();
        let alone = all.clone().map(|one| vec![one]);
        let pairs =
            all.clone().flat_map(|second| (0..second).rev().map(move |first| vec![first, second]));
        let less_one = all.clone().map(|one| all.clone().filter(|&other| other != one).collect());
        let kept = alone.chain(pairs).chain(less_one.filter(|kept: &Vec<usize>| kept.len() > 2));
        let files = kept.filter(|kept| kept.len() < cases.len());
        self.adopt_first(files.map(|kept| kept.iter().map(|&index| cases[index].clone()).collect()))
    }

    /// Replaces cases by simpler ones that `generate` could have written, for as long as one fails.
    fn simplify(&mut self) -> Result<bool, Failure> {
        let (problem, mut changed) = (self.judge.problem, false);
        for index in 0..self.smallest.cases.len() {
            loop {
                let cases = self.smallest.positions();
                let simpler = problem.simpler(&cases[index]).into_iter();
                let files = simpler
                    .filter(|case| problem.beyond_limits(case).is_empty())
                    .map(|case| [&cases[..index], &[case], &cases[index + 1..]].concat());
                if !self.adopt_first(files)? {
                    break;
                }
                changed = true;
            }
        }
        Ok(changed)
    }

    /// Takes the first file that fails in the same way, and returns whether there was one.
    fn adopt_first(
        &mut self,
        files: impl Iterator<Item = Vec<Position<P>>>,
    ) -> Result<bool, Failure> {
        for cases in files {
            self.is_stopped =
                self.started.elapsed() > BUDGET || self.judge.console.interrupt.requested();
            if self.is_stopped {
                break;
            }
            self.judge.console.progress.show(|| {
                format!("found a fault; shrinking {}", counted(self.smallest.cases.len(), "case"))
            });
            match self.judge.attempt(&cases)? {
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
