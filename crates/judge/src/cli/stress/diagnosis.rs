//! Diagnoses failures of the user's solution that do not depend on the game position, such as never reading standard
//! input or exiting with a non-zero status. For these failures, `stress` suggests a fix instead of showing a board.

use game_shell::solving::CaseSolver;
use game_terminal::failure::Failure;

use super::referee::{Attempt, Referee};
use super::verdict::Verdict;
use crate::problem::Position;
use crate::{Contest, Test};

const NO_INPUT: &str = "\
A judge gives the cases on standard input. If you open a file with `freopen` under
`#ifndef ONLINE_JUDGE`, compile with -DONLINE_JUDGE. If you open one by its name,
read standard input instead.
";
const BAD_STATUS: &str = "\
A judge treats a non-zero exit status as a runtime error. Declare `int main`, not
`void main`, and end it with `return 0`.
";
const NO_EXIT: &str = "\
Your solution printed every answer, but kept running until it was killed. Stop reading
after the last case, and also at the end of the input. Remove any `system(\"pause\")`.
";

const ALWAYS_SLOW: &str = "\
The search is therefore not the slow part. Either your solution starts up too slowly,
or it keeps running after the last case and never flushes its answers.
";

const MAYBE: &str =
    "Your solution may have crashed or been killed before it read the input. Otherwise:\n";

/// Returns a headline and the likely fix for the failed `attempt`, or `None` if none of these diagnoses applies.
pub(super) fn diagnose<P: Contest>(
    referee: &mut Referee<'_, P>,
    attempt: &Attempt<P>,
    verdict: Verdict,
) -> Result<Option<(String, String)>, Failure> {
    const UNREAD: &str = ", and it never read standard input";
    let run = &attempt.run;
    // A solution that crashed or was killed may simply not have reached the code that reads its input.
    let ended_quietly = run.status.success() || run.errors.is_empty() && run.stop.is_none();
    let (addition, fix): (&str, &[&str]) = match verdict {
        Verdict::Whitespace => return Ok(None),
        Verdict::BadStatus(_) => ("", &[BAD_STATUS]),
        Verdict::NoExit => ("", &[NO_EXIT]),
        _ if !run.has_read && ended_quietly => (UNREAD, &[NO_INPUT]),
        _ if !run.has_read => (UNREAD, &[MAYBE, NO_INPUT]),
        _ => {
            if let Some(how) = passes_in_the_other_form(referee, attempt)? {
                let fix = format!(
                    "Judges have two forms of this problem. It passes the same cases {how}, so test it that way.\n"
                );
                return Ok(Some(("written for the other form of input".into(), fix)));
            } else if verdict != Verdict::TimeLimit || !is_slow_on_anything(referee, attempt)? {
                return Ok(None);
            }
            (", even on the shortest game", &[ALWAYS_SLOW])
        }
    };
    Ok(Some((format!("{verdict}{addition}"), fix.concat())))
}

/// Checks whether the solution exceeds the time limit even on a trivial case, with at most 4 moves left.
fn is_slow_on_anything<P: Contest>(
    referee: &mut Referee<'_, P>,
    attempt: &Attempt<P>,
) -> Result<bool, Failure> {
    let problem = referee.problem;
    let simpler = |case: &Position<P>| {
        problem.simpler(case).into_iter().find(|case| problem.beyond_limits(case).is_empty())
    };
    let first = attempt.test.cases.first().map(|case| case.position.clone());
    let simplest =
        std::iter::successors(first, simpler).last().filter(|case| problem.moves_left(case) <= 4);
    let Some(simplest) = simplest else { return Ok(false) };
    Ok(referee
        .attempt(&[simplest])?
        .is_some_and(|attempt| attempt.verdict == Some(Verdict::TimeLimit)))
}

/// Detects a solution that was written for the other input format, if the problem has two. Returns a phrase that tells
/// the user how to select that format, such as "with --blocks".
///
/// Both of these must hold:
///
/// - The solution passes the test when the cases are rewritten in the other format.
/// - In the current format, the solution fails even on a file with only one case.
fn passes_in_the_other_form<P: Contest>(
    referee: &mut Referee<'_, P>,
    attempt: &Attempt<P>,
) -> Result<Option<&'static str>, Failure> {
    let positions = attempt.test.positions();
    let Some((other, how)) = referee.problem.other_form() else { return Ok(None) };
    // Skip this diagnosis with `--tests`, because each of the user's test files may be in either format.
    if referee.args.tests.is_some() {
        return Ok(None);
    }
    let solver = &mut CaseSolver::new(&other.erased(), referee.solver.settings.clone());
    let passes = |attempt: Option<Attempt<P>>| {
        attempt.is_some_and(|attempt| matches!(attempt.verdict, None | Some(Verdict::Whitespace)))
    };
    if !passes(referee.attempt_test(Test::of(&other, solver, &positions))?) {
        return Ok(None);
    }
    // The solution may support both formats, and just have a bug in the current one. It should then still pass a file
    // with only one case. So blame the format only if a one-case file fails too.
    for case in positions.chunks(1).take(4) {
        if !passes(referee.attempt(case)?) {
            return Ok(Some(how));
        }
    }
    Ok(None)
}
