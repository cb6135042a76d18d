//! `grade`: plays every possible game against a user's bot, and shows how the bot can be beaten.
//!
//! | Module | Job |
//! | --- | --- |
//! | `exam` | Drives the grading, and collects the findings |
//! | `walk` | Explores the positions that the bot can reach, breadth first |
//! | `bot`, `input` | Run the bot on a list of positions |
//! | `answers` | Stores the bot's moves |
//! | `valuer` | Judges each move with the solver |
//! | `cycles` | Finds won games that the bot never finishes |
//! | `endings` | Makes random endgames, for a game that is too large to explore from the start |
//! | `report`, `story` | Describe what was found, and how much was covered |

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

/// The node budget for solving one position, if the user sets no limit.
const DEFAULT_NODES: u64 = 2_000_000;
/// The maximum number of positions that the bot is asked about in one *walk*. A walk explores every possible game
/// against the bot, either from the start or from random endgames.
const MOST_POSITIONS: usize = 300_000;
/// The approximate memory that a walk needs for each position. If `MOST_POSITIONS` positions would not fit in
/// `--memory`, a walk is limited to the number that do fit.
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
    // Every position that will be graded is reachable from `start`, so one solver and its transposition table can be
    // reused for all of them.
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

/// Returns the sides that the bot will play: the side of the player called `name`, or both sides if no name is given.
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
