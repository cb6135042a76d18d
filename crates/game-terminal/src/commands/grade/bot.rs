//! One run of a user's bot: positions in, and a move for each out.

use std::time::Duration;

use game_shell::erased::{Move, Position};
use game_shell::moves::read_moves;
use game_shell::problem::Problem;
use game_shell::report::{Searched, Stop};
use game_shell::text::{clipped, counted, duration};

use crate::args::Grade;
use crate::console::Console;
use crate::process::{Limit, Runner, TimeLimits};

/// With no `--timeout`, a run may take this long, and so much more for each position.
const TIME_TO_START: Duration = Duration::from_secs(60);
const TIME_FOR_A_POSITION: Duration = Duration::from_millis(10);
const BYTES_FOR_A_MOVE: usize = 64;

pub(super) struct Bot<'a> {
    pub problem: &'a Problem,
    pub args: &'a Grade,
    pub console: &'a Console,
}

/// Why a run gave no legal move for some position.
pub(super) struct BotFault {
    pub headline: String,
    pub details: String,
    /// The first position that has no legal move.
    pub position: Position,
}

/// A change to a reply, and the advice if that change makes every reply legal.
type CommonSlip = (fn(&str) -> String, &'static str);

const COMMON_SLIPS: [CommonSlip; 4] = [
    (
        |reply| reply.rsplit([':', '>', '?']).next().unwrap_or_default().into(),
        "It seems to print a prompt. Print only the moves, and anything else to standard error.",
    ),
    (|reply| renumbered(reply, -1), "It seems to count from 1, where the moves count from 0."),
    (|reply| renumbered(reply, 1), "It seems to count from 0, where the moves count from 1."),
    (
        |reply| numbers(reply).rev().map(|number| format!("{number} ")).collect(),
        "It seems to swap row and column. The row comes first.",
    ),
];

fn numbers(reply: &str) -> impl DoubleEndedIterator<Item = i64> {
    reply.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok())
}

fn renumbered(reply: &str, change: i64) -> String {
    numbers(reply).map(|number| format!("{} ", number.saturating_add(change))).collect()
}

impl Bot<'_> {
    /// Its move in each of the `positions`, of which there is at least one.
    pub fn ask(&self, positions: &[Position]) -> Searched<Result<Vec<Move>, BotFault>> {
        let input: String =
            positions.iter().map(|position| self.problem.on_one_line(position) + "\n").collect();
        let wall = self
            .args
            .timeout
            .unwrap_or(TIME_TO_START + TIME_FOR_A_POSITION * positions.len() as u32);
        let runner = Runner::new(&self.args.command, TimeLimits { cpu: None, wall }, self.console);
        let run = runner.run(input.as_bytes(), BYTES_FOR_A_MOVE * positions.len());
        let run = run.map_err(|failure| Stop::Failed(failure.to_string()))?;

        let output = String::from_utf8_lossy(&run.output);
        let replies: Vec<&str> = output
            .trim_start_matches('\u{feff}')
            .lines()
            .filter(|line| !line.trim().is_empty())
            .collect();
        let read = |position: &Position, reply: &str| match read_moves(
            self.problem,
            position,
            reply,
        )?
        .0[..]
        {
            [mv] => Ok(mv),
            _ => Err("it is not one move".to_owned()),
        };
        let moves: Vec<Move> = positions
            .iter()
            .zip(&replies)
            .map_while(|(position, reply)| read(position, reply).ok())
            .collect();
        let at = moves.len().min(positions.len() - 1);
        let counts = format!(
            "It printed {} for {}.",
            counted(replies.len(), "line"),
            counted(positions.len(), "position")
        );
        let (headline, details) = match run.stop {
            Some(Limit::Output) => (
                "prints too much".into(),
                "It has to print one move for each line, and stop at the end of its input.".into(),
            ),
            Some(_) => (
                "does not finish".into(),
                format!("{counts} The limit is {}, which --timeout sets.", duration(wall)),
            ),
            None if !run.status.success() => (format!("crashes, with {}", run.status), counts),
            None if replies.len() < positions.len() => {
                let hint =
                    "\nIt seems to read only one line. Answer each line until the input ends.";
                ("misses a position".into(), counts + if replies.len() == 1 { hint } else { "" })
            }
            None if replies.len() > positions.len() => {
                ("prints more than its moves".into(), format!("{counts}\n{}", COMMON_SLIPS[0].1))
            }
            None => {
                let Err(cause) = read(&positions[at], replies[at]) else { return Ok(Ok(moves)) };
                let fits = |(change, _): &&CommonSlip| {
                    positions
                        .iter()
                        .zip(&replies)
                        .all(|(position, reply)| read(position, &change(reply)).is_ok())
                };
                let slip = COMMON_SLIPS
                    .iter()
                    .find(fits)
                    .map(|(_, slip)| format!("\n{slip}"))
                    .unwrap_or_default();
                (
                    "makes a move that is not legal".into(),
                    format!("It replies `{}`: {cause}.{slip}", clipped(replies[at], 60)),
                )
            }
        };
        Ok(Err(BotFault {
            headline,
            details: details + "\n" + &run.last_errors(),
            position: positions[at].clone(),
        }))
    }
}
