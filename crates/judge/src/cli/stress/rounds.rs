//! The default mode of `stress`. It runs the user's solution on the sample input from the problem statement, and then
//! on one random file per round, until the solution fails.

use game_shell::text::{BEST, counted, paint};
use game_terminal::failure::{Failure, Outcome, Status};

use super::referee::Referee;
use super::report;
use super::verdict::Verdict;
use crate::cli::generate::new_seed;
use crate::{Contest, Generator, sample};

const CASES_PER_ROUND: u64 = 10;

pub(super) fn run<P: Contest>(referee: &mut Referee<'_, P>) -> Outcome {
    let Referee { problem, args, console, .. } = *referee;
    let seed = args.seed.unwrap_or_else(new_seed);
    let mut generator =
        Generator::new(problem, seed, args.moves_left.clone(), false).map_err(Failure::Usage)?;
    let mut passed = 0;
    let mut spaces = None;
    for round in 0..=args.rounds {
        console.progress.show(|| format!("round {round} of {}", args.rounds));
        let (cases, place) = match round {
            0 => (sample(problem), "on the sample".into()),
            _ => {
                let cases =
                    (0..CASES_PER_ROUND).map(|_| generator.case()).collect::<Result<_, _>>();
                (cases.map_err(Failure::Usage)?, format!("in round {round}"))
            }
        };
        if cases.is_empty() {
            continue;
        }
        let Some(attempt) = referee.attempt(&cases)? else { break };
        match attempt.verdict {
            None => {}
            // Remember the first whitespace difference, but keep testing, since a later round may find a real bug.
            Some(Verdict::Whitespace) => spaces = spaces.or(Some((attempt, place))),
            Some(_) => {
                let also =
                    if spaces.is_some() { "The output's whitespace is wrong too.\n" } else { "" };
                return report::fault(referee, attempt, &place, also, Some(seed));
            }
        }
        passed = round;
    }

    let cases =
        format!("{} in {}", counted(passed * CASES_PER_ROUND, "case"), counted(passed, "round"));
    if let Some((attempt, place)) = spaces {
        let rest = format!(
            "Apart from that it passed {cases}. --ignore-spaces forgives blanks, though a judge may not.\n"
        );
        return report::fault(referee, attempt, &place, &rest, Some(seed));
    }
    let is_whole = passed == args.rounds;
    let outcome = if is_whole { paint(BEST, "passed") } else { "interrupted after passing".into() };
    console.print(&format!("{outcome}: {cases}; {}, seed {seed}\n", referee.most_used("round")))?;
    referee.warn_of_memory();
    Ok(if is_whole { Status::Done } else { Status::Interrupted })
}
