//! One run of a user's bot: positions in, and a move for each out.

use std::ffi::OsStr;
use std::time::Duration;

use game_shell::erased::{Move, Position};
use game_shell::moves::{named_moves, read_moves};
use game_shell::problem::Problem;
use game_shell::report::{Searched, Stop};
use game_shell::text::{clipped, counted, duration};

use super::input::BotInput;
use crate::args::Grade;
use crate::console::Console;
use crate::process::{Limit, Run, Runner, TimeLimits, quoted};

/// With no `--timeout`, a run may take `TIME_TO_START`, and `TIME_PER_POSITION` more for each position.
const TIME_TO_START: Duration = Duration::from_secs(60);
const TIME_PER_POSITION: Duration = Duration::from_millis(10);
const BYTES_PER_MOVE: usize = 64;

const PROMPT_ADVICE: &str =
    "It seems to print a prompt. Print only the moves, and anything else to standard error.";

pub(super) struct Bot<'a> {
    pub problem: &'a Problem,
    pub args: &'a Grade,
    pub console: &'a Console,
    input: BotInput,
    /// The time of all its runs so far.
    pub cpu_spent: Duration,
    pub wall_spent: Duration,
}

/// The bot's move in each position of a run, or why there is none.
pub(super) type Replies = Result<Vec<Move>, BotFault>;

/// Why a run did not give one legal move for each position.
pub(super) struct BotFault {
    /// What the bot does, as in "crashes".
    pub headline: String,
    pub details: String,
    pub place: FaultPlace,
}

/// The position that a fault is shown with.
pub(super) enum FaultPlace {
    /// The bot fails on this position.
    At(Position),
    /// This is the first position with no legal move in the output. The cause may lie elsewhere, since a bot that is
    /// stopped loses the output that it has not flushed.
    FirstUnanswered(Position),
}

/// A usual way to misunderstand the notation.
struct Slip {
    /// Turns such a reply into the one that was meant.
    correct: fn(&str) -> String,
    advice: &'static str,
}

const PROMPT: Slip = Slip { correct: without_prompt, advice: PROMPT_ADVICE };
const SLIPS: [Slip; 4] = [
    PROMPT,
    Slip {
        correct: |reply| renumbered(reply, -1),
        advice: "It seems to count from 1, where the moves count from 0.",
    },
    Slip {
        correct: |reply| renumbered(reply, 1),
        advice: "It seems to count from 0, where the moves count from 1.",
    },
    Slip {
        correct: |reply| numbers(reply).rev().map(|number| format!("{number} ")).collect(),
        advice: "It seems to swap row and column. The row comes first.",
    },
];

fn without_prompt(reply: &str) -> String {
    reply.rsplit([':', '>', '?']).next().unwrap_or_default().into()
}

fn numbers(reply: &str) -> impl DoubleEndedIterator<Item = i64> {
    reply.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok())
}

fn renumbered(reply: &str, change: i64) -> String {
    numbers(reply).map(|number| format!("{} ", number.saturating_add(change))).collect()
}

impl<'a> Bot<'a> {
    pub fn new(
        problem: &'a Problem,
        input: BotInput,
        args: &'a Grade,
        console: &'a Console,
    ) -> Self {
        Self {
            problem,
            args,
            console,
            input,
            cpu_spent: Duration::ZERO,
            wall_spent: Duration::ZERO,
        }
    }

    /// The line that the bot gets for `position`.
    pub fn line(&self, position: &Position) -> Searched<String> {
        self.input.line(self.problem, position).ok_or_else(|| {
            let drawing = self.problem.situation(position).draw();
            Stop::Failed(format!(
                "`Notation::write_position` has no text for this position:\n{drawing}"
            ))
        })
    }

    /// A shell command that asks the bot about `position` alone.
    pub fn command_for(&self, position: &Position) -> Searched<String> {
        let line = quoted(OsStr::new(&self.line(position)?));
        let words: Vec<String> = self.args.command.iter().map(|word| quoted(word)).collect();
        Ok(format!("echo {line} | {}", words.join(" ")))
    }

    /// Runs the bot once on all the `positions`, of which there is at least one.
    pub fn ask(&mut self, positions: &[Position]) -> Searched<Replies> {
        let run = self.run(positions, self.usual_limits(positions))?;
        self.read(positions, &run)
    }

    /// The same within tighter `limits`. Passing those is no fault of the bot, and gives `None`.
    pub fn ask_within(
        &mut self,
        positions: &[Position],
        limits: TimeLimits,
    ) -> Searched<Option<Replies>> {
        let run = self.run(positions, limits)?;
        match run.stop {
            Some(Limit::Cpu | Limit::Wall) => Ok(None),
            _ => self.read(positions, &run).map(Some),
        }
    }

    /// Ends the grading after Ctrl-C. The command then prints no report.
    pub fn stop_if_interrupted(&self) -> Searched<()> {
        if self.console.interrupt.requested() {
            Err(Stop::Failed("interrupted".into()))
        } else {
            Ok(())
        }
    }

    fn usual_limits(&self, positions: &[Position]) -> TimeLimits {
        let default = TIME_TO_START + TIME_PER_POSITION * positions.len() as u32;
        TimeLimits { cpu: None, wall: self.args.timeout.unwrap_or(default) }
    }

    fn run(&mut self, positions: &[Position], limits: TimeLimits) -> Searched<Run> {
        let mut input = String::new();
        for position in positions {
            input += &self.line(position)?;
            input.push('\n');
        }
        let runner = Runner::new(&self.args.command, limits, self.console);
        let run = runner.run(input.as_bytes(), BYTES_PER_MOVE * positions.len());
        let run = run.map_err(|failure| Stop::Failed(failure.to_string()))?;
        self.stop_if_interrupted()?;
        self.cpu_spent += run.cpu;
        self.wall_spent += run.wall;
        Ok(run)
    }

    /// The moves that a `run` printed for the `positions`, or its fault.
    fn read(&mut self, positions: &[Position], run: &Run) -> Searched<Replies> {
        let output = String::from_utf8_lossy(&run.output);
        let lines = output.trim_start_matches('\u{feff}').lines();
        let replies: Vec<&str> = lines.filter(|line| !line.trim().is_empty()).collect();
        let pairs = positions.iter().zip(&replies);
        let moves: Vec<Move> =
            pairs.map_while(|(position, reply)| self.read_move(position, reply).ok()).collect();

        let unanswered = positions[moves.len().min(positions.len() - 1)].clone();
        // If the game has a name that cannot be typed back, that is its own fault and not the bot's.
        named_moves(self.problem.rules(), &unanswered).map_err(Stop::Failed)?;
        let counts = format!(
            "It printed {} for {}.",
            counted(replies.len(), "line"),
            counted(positions.len(), "position")
        );
        let fault = |headline: &str, details: String, place: FaultPlace| {
            let details = details + "\n" + &run.last_errors();
            Ok(Err(BotFault { headline: headline.into(), details, place }))
        };
        if run.stop == Some(Limit::Output) {
            let advice =
                "It has to print one move for each line, and stop at the end of its input.";
            fault("prints too much", advice.into(), FaultPlace::FirstUnanswered(unanswered))
        } else if run.stop.is_some() {
            let limit = duration(self.usual_limits(positions).wall);
            let details = format!("{counts} The limit is {limit}, which --timeout sets.");
            fault("does not finish", details, FaultPlace::FirstUnanswered(unanswered))
        } else if !run.status.success() {
            let place = match self.find_crash(positions, &unanswered)? {
                Some(position) => FaultPlace::At(position),
                None => FaultPlace::FirstUnanswered(unanswered),
            };
            fault(&format!("crashes, with {}", run.status), counts, place)
        } else if replies.len() < positions.len() {
            let mut details = counts;
            if replies.len() == 1 {
                details +=
                    "\nIt seems to read only one line. Answer each line until the input ends.";
            }
            fault("misses a position", details, FaultPlace::FirstUnanswered(unanswered))
        } else if replies.len() > positions.len() {
            let advice = self.advice(positions, &replies, &[PROMPT]).unwrap_or(
                "Print only the moves, and anything else to standard error. A library may print a banner when it is loaded.",
            );
            let extra = clipped(replies[moves.len()], 60);
            let details = format!(
                "{counts}\nThe first line that is no move for its position is `{extra}`.\n{advice}"
            );
            fault("prints more than its moves", details, FaultPlace::FirstUnanswered(unanswered))
        } else if let Some(reply) = replies.get(moves.len()) {
            let cause = self.read_move(&unanswered, reply).err().unwrap_or_default();
            let mut details = format!("It replies `{}`: {cause}.", clipped(reply, 60));
            if let Some(advice) = self.advice(positions, &replies, &SLIPS) {
                details += &format!("\n{advice}");
            }
            fault("makes a move that is not legal", details, FaultPlace::At(unanswered))
        } else {
            Ok(Ok(moves))
        }
    }

    fn read_move(&self, position: &Position, reply: &str) -> Result<Move, String> {
        let (moves, _) = read_moves(self.problem, position, reply)?;
        match moves[..] {
            [mv] => Ok(mv),
            _ => Err("it is not one move".into()),
        }
    }

    /// The advice for the first of the `slips` whose correction changes the replies and makes them all legal.
    fn advice(
        &self,
        positions: &[Position],
        replies: &[&str],
        slips: &[Slip],
    ) -> Option<&'static str> {
        let explains = |slip: &&Slip| {
            let mut pairs = positions.iter().zip(replies);
            (slip.correct)(replies[0]) != replies[0]
                && pairs.all(|(position, reply)| {
                    self.read_move(position, &(slip.correct)(reply)).is_ok()
                })
        };
        slips.iter().find(explains).map(|slip| slip.advice)
    }

    /// A position on which the bot crashes when it gets no other, given that it has crashed on all the `positions`.
    ///
    /// The `suspect` is tried first. A crash may lose output that was not flushed, so the rest are searched by halving.
    fn find_crash(
        &mut self,
        positions: &[Position],
        suspect: &Position,
    ) -> Searched<Option<Position>> {
        if positions.len() == 1 || self.crashes_on(std::slice::from_ref(suspect))? {
            return Ok(Some(suspect.clone()));
        }
        let mut crashing = positions;
        while crashing.len() > 1 {
            let (first, second) = crashing.split_at(crashing.len() / 2);
            crashing = if self.crashes_on(first)? { first } else { second };
        }
        Ok(self.crashes_on(crashing)?.then(|| crashing[0].clone()))
    }

    fn crashes_on(&mut self, positions: &[Position]) -> Searched<bool> {
        let run = self.run(positions, self.usual_limits(positions))?;
        Ok(run.stop.is_none() && !run.status.success())
    }
}
