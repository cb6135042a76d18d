//! Writes the report that `stress` prints when a solution fails.

use std::fmt::Write;
use std::time::{Duration, Instant};

use game_shell::notation::Notation;
use game_shell::text::{BAD, clipped, counted, duration, paint};
use game_terminal::failure::{Failure, Outcome, Status};
use game_terminal::folders::shown;
use game_terminal::process::{Limit, Run, TimeLimits, quoted};
use search::Game;

use super::diagnosis::diagnose;
use super::referee::{Attempt, Referee};
use super::save::save;
use super::shrink::shrink;
use super::verdict::{Verdict, lines, words};
use crate::Contest;
use crate::problem::{Move, Position};

/// The maximum number of boards in a report. If the shrunk test has more cases than this, the report draws no boards,
/// but the test is still saved.
const MOST_BOARDS: usize = 10;
/// When the solution is too slow on a file, it is rerun on each case separately. This is the total time allowed for
/// those reruns.
const TIMING_BUDGET: Duration = Duration::from_secs(15);

/// Prints the report on a failed `attempt`, and saves the failing test.
///
/// `place` says where the failure happened, as in "in round 3". `remark` is extra text to print after the description.
pub(super) fn fault<P: Contest>(
    referee: &mut Referee<'_, P>,
    attempt: Attempt<P>,
    place: &str,
    remark: &str,
    seed: Option<u64>,
) -> Outcome {
    let Some(verdict) = attempt.verdict else { return Ok(Status::Done) };
    let (mut text, attempt) = describe(referee, attempt, verdict, place)?;
    text += &attempt.run.last_errors();
    text += remark;

    let args = referee.args;
    let saved = save(&args.save, &attempt.test.input, attempt.test.expected.as_bytes());
    if let Ok([input, output]) = &saved {
        let [input, output] = [input, output].map(|path| quoted(path.as_os_str()));
        let solution: Vec<String> = args.command.iter().map(|word| quoted(word)).collect();
        let _ = writeln!(
            text,
            "\nsaved:  {input} and {output}\nrun it: {} < {input}",
            solution.join(" ")
        );
    }
    let mut command: Vec<String> = std::env::args_os().map(|word| quoted(&word)).collect();
    if let Some(seed) = seed.filter(|_| args.seed.is_none()) {
        command.insert(2, format!("--seed {seed}"));
    }
    referee.console.print(&format!("{text}repeat: {}\n", command.join(" ")))?;
    saved.map(|_| Status::FaultFound).map_err(|error| {
        Failure::System(format!(
            "cannot save the failing case in {}: {error}; choose a folder with --save",
            shown(&args.save)
        ))
    })
}

/// Returns a description of the failure, and the attempt that shows the failure most clearly. This function runs the
/// solution again, to diagnose the failure and to shrink the test to a small example.
pub fn describe<P: Contest>(
    referee: &mut Referee<'_, P>,
    attempt: Attempt<P>,
    verdict: Verdict,
    place: &str,
) -> Result<(String, Attempt<P>), Failure> {
    let is_slow = verdict == Verdict::TimeLimit;
    let times = if is_slow { too_slow(&attempt.run, referee.limits) } else { String::new() };
    if let Some((headline, fix)) = diagnose(referee, &attempt, verdict)? {
        return Ok((format!("{} ({place})\n{times}{fix}", paint(BAD, headline)), attempt));
    }
    let headline = format!("{} {place}", paint(BAD, verdict));
    if is_slow {
        let (slowest, attempt) = slowest_case(referee, attempt)?;
        return Ok((format!("{headline}\n{times}{slowest}"), attempt));
    }
    let (attempt, remarks) = shrink(referee, attempt)?;
    let cases = counted(attempt.test.cases.len(), "case");
    let details = details(referee, &attempt, verdict);
    Ok((format!("{headline}, shrunk to {cases}\n{remarks}{details}"), attempt))
}

fn too_slow(run: &Run, limits: TimeLimits) -> String {
    let limit = match (run.stop, limits.cpu) {
        (Some(Limit::Cpu), Some(cpu)) => format!(
            "The judge allows {} of CPU time; to limit wall time instead, give --timeout TIME.",
            duration(cpu)
        ),
        _ => format!("The limit is {} of wall time, which --timeout sets.", duration(limits.wall)),
    };
    let idle = if run.cpu < run.wall / 20 {
        "It was hardly running, so it may be asleep or waiting for something.\n"
    } else {
        ""
    };
    format!(
        "It took {} of CPU time and {} of wall time.\n{limit}\n{idle}",
        duration(run.cpu),
        duration(run.wall)
    )
}

/// Reruns the solution on each case separately, after it was too slow on the `whole` file. The cases with the most
/// moves left are run first.
///
/// Returns the text for the report, and an attempt whose test should be saved. If a case is too slow by itself, the
/// returned attempt is the rerun of that case. Otherwise it is `whole`.
fn slowest_case<P: Contest>(
    referee: &mut Referee<'_, P>,
    whole: Attempt<P>,
) -> Result<(String, Attempt<P>), Failure> {
    let problem = referee.problem;
    let started = Instant::now();
    let mut cases: Vec<_> = (1..).zip(whole.test.positions()).collect();
    cases.sort_by_key(|(_, case)| std::cmp::Reverse(problem.moves_left(case)));
    let time = |run: &Run| if whole.run.stop == Some(Limit::Cpu) { run.cpu } else { run.wall };

    let mut slowest: Option<(usize, Attempt<P>)> = None;
    let mut timed = 0;
    for (number, case) in &cases {
        referee.console.progress.show(|| format!("too slow; timing case {number} alone"));
        let Some(alone) = referee.attempt(std::slice::from_ref(case))? else { break };
        if alone.verdict == Some(Verdict::TimeLimit) {
            return Ok((
                format!("Case {number} is too slow alone.\n{}", board(problem, *number, case)),
                alone,
            ));
        }
        timed += 1;
        if slowest.as_ref().is_none_or(|(_, slowest)| time(&alone.run) > time(&slowest.run)) {
            slowest = Some((*number, alone));
        }
        if started.elapsed() > TIMING_BUDGET {
            break;
        }
    }
    let text = slowest.map_or(String::new(), |(number, alone)| {
        let which = if timed == cases.len() { "No case".into() } else { format!("None of the {timed} longest games") };
        format!(
            "{which} is too slow alone: their times add up, or state leaks between cases.\nThe slowest is case {number}, at {}.\n{}",
            duration(time(&alone.run)),
            board(problem, number, &alone.test.cases[0].position),
        )
    });
    Ok((text, whole))
}

fn board<P: Contest>(problem: &P, number: usize, position: &Position<P>) -> String {
    let now = problem.situation(position);
    let state = now
        .game
        .outcome(position)
        .map_or(format!("{} to move", now.who()), |_| "the game is over".into());
    format!("\nCase {number}: {state}\n{}{}", problem.story(position), now.draw())
}

/// Draws the board of each case, and shows the first output line that differs from the expected one.
fn details<P: Contest>(
    referee: &mut Referee<'_, P>,
    Attempt { test, run, .. }: &Attempt<P>,
    verdict: Verdict,
) -> String {
    let mut text = String::new();
    // A board does not help to explain a whitespace difference.
    if verdict != Verdict::Whitespace && test.cases.len() <= MOST_BOARDS {
        text.extend(
            (1..)
                .zip(&test.cases)
                .map(|(number, case)| board(referee.problem, number, &case.position)),
        );
    }
    // Unless the verdict is about whitespace, ignore spacing, so that the report points at the real difference.
    let output = String::from_utf8_lossy(&run.output);
    let [expected, found]: [Vec<String>; 2] =
        [&test.expected[..], &output].map(|text| match verdict {
            Verdict::Whitespace => lines(text).into_iter().map(String::from).collect(),
            _ => words(text),
        });
    let is_same = |(expected, found): &(&String, &String)| match verdict {
        Verdict::Whitespace => expected == found,
        _ => expected.replace(' ', "") == found.replace(' ', ""),
    };
    let at = expected.iter().zip(&found).take_while(is_same).count();
    if matches!(verdict, Verdict::WrongAnswer | Verdict::Whitespace | Verdict::NoOutput) {
        let show = |lines: &[String]| match lines.get(at) {
            None => "(nothing)".into(),
            Some(line) if verdict == Verdict::Whitespace => format!("\"{}\"", clipped(line, 60)),
            Some(line) => clipped(line, 60),
        };
        let place = match verdict {
            _ if expected.len().max(found.len()) == 1 => String::new(),
            Verdict::Whitespace => format!("On line {} of the output:\n", at + 1),
            _ => format!("For answer {}:\n", at + 1),
        };
        let _ =
            writeln!(text, "\n{place}expected: {}\nyours:    {}", show(&expected), show(&found));
    }
    if let (Verdict::WrongAnswer, Some(case), Some(line)) =
        (verdict, test.cases.get(at), found.get(at))
    {
        text += &worth(referee, &case.position, [&expected[at], line]).unwrap_or_default();
    }
    text
}

/// Explains a wrong answer by giving the result of `position` under best play. If the solution's output line (`found`)
/// names a move, the text also says how good that move is.
fn worth<P: Contest>(
    referee: &mut Referee<'_, P>,
    position: &Position<P>,
    [expected, found]: [&str; 2],
) -> Option<String> {
    let problem = referee.problem;
    let now = referee.problem.situation(position);
    let mut value_of = |position: &Position<P>| {
        Some(referee.solver.solve(&problem.erase(position)).ok()??.value())
    };
    let best = value_of(position)?;
    let name = |mv: Move| now.move_name(mv);
    // In Stake Your Claim, an answer has a score after its move.
    let [right_score, your_score] =
        [expected, found].map(|line| line.split_once(')').map_or("", |(_, score)| score.trim()));
    let is_score_wrong = !right_score.is_empty() && your_score != right_score;
    let [expected, found] = [expected, found]
        .map(|line| now.game.read_move(position, line.split_inclusive(')').next()?));
    let yours = match (expected, found) {
        (_, None) => String::new(),
        (_, Some(Err(reason))) => format!(" Your move is not legal: {reason}."),
        (Some(Ok(right)), Some(Ok(mv))) if mv == right && is_score_wrong => {
            format!(" Your move is right, but its score is {right_score}.")
        }
        (Some(Ok(right)), Some(Ok(mv))) if mv == right => {
            " Your move is right, but the rest of the line is not.".into()
        }
        (expected, Some(Ok(mv))) => {
            let step = now.game.play(position, mv);
            let value = step.worth(value_of(step.position())?);
            match expected {
                Some(Ok(right)) if value == best && is_score_wrong => format!(
                    " Your {} is as good as {}, which comes first, but its score is {right_score}.",
                    name(mv),
                    name(right)
                ),
                Some(Ok(right)) if value == best => {
                    format!(" Your {} is as good, but {} comes first.", name(mv), name(right))
                }
                _ => format!(" After your {}, {}.", name(mv), now.verdict(value)),
            }
        }
    };
    let when = if now.game.outcome(position).is_some() { "In the end" } else { "With best play" };
    Some(format!("{when} {}.{yours}\n", now.verdict(best)))
}
