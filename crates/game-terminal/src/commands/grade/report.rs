//! Formats the report of `grade`, as text or JSON: the verdict on the bot, and what was checked.
//!
//! These terms are used:
//!
//! - An *ending* is a random endgame position.
//! - A *walk* explores every possible game against the bot, either from the start position or from endings.
//! - A *mistake* is a legal move that lowers the value of the bot's position.
//! - A *fault* is a crash, a timeout or bad output.
//! - A *cycle* is a sequence of moves that can repeat forever, so that the bot never finishes the game.

use game_shell::erased::{Move, Position};
use game_shell::report::Searched;
use game_shell::text::{BAD, BEST, counted, listed, paint};
use serde_json::json;

use super::bot::{BotFault, FaultPlace};
use super::cycles::Cycle;
use super::endings::Ending;
use super::exam::{Coverage, Exam, Findings, Mistake, Recheck, WalkEnd};
use super::valuer::Harm;
use super::walk::Origin;
use crate::failure::Status;

/// The one example of bad play that the report shows.
enum Shown<'a> {
    Mistake(&'a Mistake),
    Cycle(&'a Cycle),
}

impl Findings {
    pub fn status(&self) -> Status {
        if self.shown().is_some() || self.fault.is_some() {
            Status::FaultFound
        } else if self.graded == 0 {
            Status::Unproven
        } else {
            Status::Done
        }
    }

    /// Returns true if the grading covered every move that the bot can make in any game from the start position.
    fn is_complete(&self) -> bool {
        self.from_start.is_some_and(|coverage| coverage.end == WalkEnd::Finished)
            && self.random_tries.is_none()
            && self.fault.is_none()
    }

    /// Returns the number of mistakes. A cycle in which the bot never finishes the game counts as one.
    fn mistake_count(&self) -> usize {
        self.mistakes.len() + usize::from(self.cycle.is_some())
    }

    /// Chooses the example of bad play to show: the first mistake or the cycle. They are compared by `Origin`, so a
    /// game from the start is preferred to a random ending. They are then compared by `Harm`, with the cycle counted as
    /// a missed win.
    fn shown(&self) -> Option<Shown<'_>> {
        match (self.mistakes.first(), &self.cycle) {
            (Some(mistake), Some(cycle))
                if (cycle.origin, Harm::MissesWin) < (mistake.origin, mistake.harm) =>
            {
                Some(Shown::Cycle(cycle))
            }
            (Some(mistake), _) => Some(Shown::Mistake(mistake)),
            (None, cycle) => cycle.as_ref().map(Shown::Cycle),
        }
    }
}

pub(super) fn text(exam: &mut Exam<'_>, findings: &Findings) -> Searched<String> {
    if exam.bot.args.json {
        return Ok(json_line(exam, findings));
    }
    let summary = summary(exam, findings);
    let mut sections = Vec::new();
    match findings.shown() {
        Some(Shown::Mistake(mistake)) => {
            sections.push(exam.describe_mistake(mistake)?);
            sections.push(summary + &how_to_repeat(exam, findings, &mistake.position)?);
        }
        Some(Shown::Cycle(cycle)) => {
            sections.push(exam.describe_cycle(cycle)?);
            sections.push(summary + &how_to_repeat(exam, findings, &cycle.position)?);
        }
        None if findings.fault.is_some() => {}
        None if findings.status() == Status::Unproven => {
            sections.push(format!("unproven: {summary}"));
        }
        None if findings.is_complete() => {
            sections.push(format!("{} {summary}", paint(BEST, "Your bot plays perfectly:")));
        }
        None => sections.push(format!("{} {summary}", paint(BEST, "No mistake found:"))),
    }
    if let Some(fault) = &findings.fault {
        sections.push(fault_text(exam, findings, fault)?);
    }
    Ok(sections.join("\n"))
}

fn json_line(exam: &Exam<'_>, findings: &Findings) -> String {
    let problem = exam.bot.problem;
    let game_up_to = |position: &Position, last: Move| {
        let mut moves = exam.moves_to(position);
        moves.push(last);
        problem.situation(exam.start).move_names(&moves)
    };
    let mut object = json!({
        "positions": findings.graded,
        "mistakes": findings.mistake_count(),
        "slow_wins": findings.slow_wins,
        "complete": findings.is_complete(),
        "one_move_order": findings.skipped_move_orders,
        "random": findings.random_tries.is_some(),
        "game": null,
        "set_up": null,
        "cycle": null,
        "fault": findings.fault.as_ref().map(|fault| &fault.headline),
    });
    match findings.shown() {
        Some(Shown::Mistake(mistake)) => {
            object["game"] = json!(game_up_to(&mistake.position, mistake.mv));
            object["set_up"] = json!(mistake.origin == Origin::Ending);
        }
        Some(Shown::Cycle(cycle)) => {
            object["game"] = json!(game_up_to(&cycle.position, cycle.moves[0]));
            object["set_up"] = json!(cycle.origin == Origin::Ending);
            object["cycle"] = json!(problem.situation(&cycle.position).move_names(&cycle.moves));
        }
        None => {}
    }
    format!("{object}\n")
}

fn fault_text(exam: &Exam<'_>, findings: &Findings, fault: &BotFault) -> Searched<String> {
    let also = if findings.shown().is_some() { " also" } else { "" };
    let headline = paint(BAD, format!("Your bot{also} {}.", fault.headline));
    let (position, caption) = match &fault.place {
        FaultPlace::At(position) => (position, "With"),
        FaultPlace::FirstUnanswered(position) => {
            (position, "Its output goes wrong at this position or an earlier one. With")
        }
    };
    let now = exam.bot.problem.situation(position);
    Ok(format!(
        "{headline}\n\n{caption} {} to move:\n{}\n{}\n{}",
        now.who(),
        now.draw(),
        fault.details,
        how_to_repeat(exam, findings, position)?
    ))
}

fn how_to_repeat(exam: &Exam<'_>, findings: &Findings, position: &Position) -> Searched<String> {
    let caution = match (&findings.random_tries, &findings.recheck) {
        (Some(_), _) => {
            "Your bot is random or keeps state, so you may need several runs to see this again.\n"
        }
        (None, None) => "If your bot chooses at random, another run may differ.\n",
        (None, Some(_)) => "",
    };
    Ok(format!("{caution}repeat: {}\n", exam.bot.command_for(position)?))
}

/// Formats the summary: the counts of mistakes and positions, and then notes on what was and was not checked.
fn summary(exam: &Exam<'_>, findings: &Findings) -> String {
    let start = exam.bot.problem.situation(exam.start);
    let mut lines = vec![format!(
        "{} in {} as {}, which {} that it can meet.",
        counted(findings.mistake_count(), "mistake"),
        counted(findings.graded, "position"),
        listed(exam.sides.iter().map(|&side| start.player(side))),
        if findings.is_complete() { "are all" } else { "may not be all" }
    )];
    if let Some(coverage) = findings.from_start.filter(|coverage| coverage.end != WalkEnd::Finished)
    {
        lines.push(format!("From the start, {}.", covered(coverage, exam)));
    }
    if let Some((endings, coverage)) = &findings.endings {
        lines.push(endings_line(endings, *coverage, exam));
    }
    if findings.too_hard > 0 {
        lines.push(format!(
            "Too hard to value within the limits: {}.",
            counted(findings.too_hard, "position")
        ));
    }
    if findings.fault.is_none() {
        lines.extend(randomness_line(findings));
    }
    if findings.skipped_move_orders {
        lines.push("Each position was sent with only one order of moves, so this result holds only if your bot ignores the order.".into());
    }
    // A slow win is a move that still wins, but not as soon as possible. The note below says that slow wins are not
    // mistakes. Leave it out if the bot can be kept in a cycle: the cycle's moves also count as slow wins, but the
    // cycle is reported as a mistake.
    if findings.slow_wins > 0 && findings.cycle.is_none() {
        let positions = counted(findings.slow_wins, "position");
        lines.push(format!("It could win sooner in {positions}, which is not a mistake."));
    }
    lines.join("\n") + "\n"
}

fn randomness_line(findings: &Findings) -> Option<String> {
    if let Some(tries) = findings.random_tries {
        let no_proof = if findings.shown().is_none() { ", which is no proof" } else { "" };
        let which = match findings.sampled {
            sampled if sampled < findings.graded + findings.too_hard => {
                format!("{sampled} of the positions")
            }
            _ => "each position".into(),
        };
        return Some(format!(
            "It is random, or keeps state from line to line, so it had {tries} tries at {which}{no_proof}."
        ));
    }
    let Recheck { sample, times } = *findings.recheck.as_ref()?;
    let which =
        sample.map_or("each position".into(), |count| format!("a sample of {count} positions"));
    Some(format!("It was asked {times} times about {which}, and always gave the same move."))
}

fn endings_line(endings: &[Ending], coverage: Coverage, exam: &Exam<'_>) -> String {
    let lengths = || endings.iter().map(|ending| ending.moves_left);
    let (Some(least), Some(most)) = (lengths().min(), lengths().max()) else {
        return "No random ending could be set up.".into();
    };
    let moves =
        if least == most { counted(most, "move") } else { format!("{least} to {most} moves") };
    let length = match exam.bot.problem.moves_left(exam.start) {
        Some(_) => format!("with {moves} left"),
        None => format!("set up {moves} before the end of a game"),
    };
    let count = counted(endings.len(), "random ending");
    format!("In {count} {length}, from seed {}, {}.", exam.bot.args.seed, covered(coverage, exam))
}

/// Describes how much a walk covered, and why it stopped.
fn covered(Coverage { end, whole_rounds }: Coverage, exam: &Exam<'_>) -> String {
    let reason = match end {
        WalkEnd::Finished => return "every line was followed".into(),
        WalkEnd::TooManyPositions => {
            format!("the limit is {}", counted(exam.most_positions, "position"))
        }
        WalkEnd::TooHard => "a position is too hard to value within the limits".into(),
        WalkEnd::Fault => "the bot failed".into(),
    };
    match whole_rounds {
        0 => format!("not even its first move was followed in every line: {reason}"),
        1 => format!("only its first move was followed in every line: {reason}"),
        _ => format!("only its first {whole_rounds} moves were followed in every line: {reason}"),
    }
}
