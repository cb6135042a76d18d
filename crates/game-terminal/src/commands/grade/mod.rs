//! `grade`: plays every line against a user's bot, and shows how it can be beaten.
//!
//! An `exam` walks through all the positions that the bot can meet (`walk`), asks the `bot` about each, keeps its
//! `answers`, and has the solver judge them (`valuer`). If the game is too large for that, it walks through random
//! `endings` too. The `report` then says what was found, and how much was covered.

mod answers;
mod bot;
mod cycles;
mod endings;
mod exam;
mod input;
mod report;
mod story;
mod valuer;
mod walk;

use clap::ArgMatches;
use game_shell::problem::Problem;
use game_shell::solving::CaseSolver;
use game_shell::text::{clipped, listed};
use search::Algorithm;

use self::bot::Bot;
use self::exam::Exam;
use self::input::BotInput;
use self::valuer::Valuer;
use super::play::start_of;
use crate::args::{Grade, limited};
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::program::Program;

/// The node budget for valuing one position, if the user sets no limit.
const DEFAULT_NODES: u64 = 2_000_000;
/// The most positions that one walk puts to the bot.
const MOST_POSITIONS: usize = 300_000;
/// About what a walk keeps for each of those. A small `--memory` allows fewer of them.
const BYTES_PER_POSITION: usize = 1024;

pub(super) fn run(
    program: &dyn Program,
    options: &ArgMatches,
    args: &Grade,
    console: &Console,
) -> Outcome {
    let (problem, start) = start_of(program, options, &args.start, console)?;
    let start = start.keeping_moves();
    let sides = sides(&problem, args.side.as_deref())?;
    let input = BotInput::new(&problem, &start, args.send)?;
    console.interrupt.catch_all();

    let mut settings = args.limits.settings(&*problem, Algorithm::Tuned, console);
    settings.budget = limited(settings.budget, DEFAULT_NODES);
    let most_positions = MOST_POSITIONS.min(settings.memory / BYTES_PER_POSITION);
    // All the positions follow from the start, so one solver and its transposition table serve them all.
    let mut solver = CaseSolver::new(&problem, settings);
    let graded = solver.with(&start, |engine, _| {
        let bot = Bot::new(&problem, input, args, console);
        let valuer = Valuer { problem: &problem, engine };
        let mut exam = Exam::new(bot, valuer, &start, sides, most_positions);
        let findings = exam.run()?;
        let text = report::text(&mut exam, &findings)?;
        Ok((text, findings.status()))
    });
    if console.interrupt.requested() {
        return Ok(Status::Interrupted);
    }
    let (text, status) = graded?;
    console.print(&text)?;
    Ok(status)
}

/// The players that the bot is graded as: the one with this `name`, or else both.
fn sides(problem: &Problem, name: Option<&str>) -> Result<Vec<usize>, Failure> {
    let Some(name) = name else { return Ok(vec![0, 1]) };
    let players = problem.rules().players();
    let exact = players.iter().position(|&player| player == name);
    match exact.or(players.iter().position(|player| player.eq_ignore_ascii_case(name))) {
        Some(side) => Ok(vec![side]),
        None => Err(Failure::Usage(format!(
            "--side: there is no `{}`; the players are {}",
            clipped(name, 20),
            listed(players)
        ))),
    }
}
