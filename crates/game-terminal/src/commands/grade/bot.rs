//! Runs a user's bot, reads its moves, and diagnoses bad output.
//!
//! A *run* is one execution of the bot's program. The bot reads many positions, one on each line, and must print one
//! move for each.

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

/// The default time limit for a run is `TIME_TO_START + TIME_PER_POSITION * positions`. `--timeout` overrides it.
const TIME_TO_START: Duration = Duration::from_secs(60);
const TIME_PER_POSITION: Duration = Duration::from_millis(10);
/// A generous estimate of the size of one reply. The limit on a run's output is based on this size times the number of
/// positions.
const BYTES_PER_MOVE: usize = 64;

const PROMPT_ADVICE: &str =
    "It seems to print a prompt. Print only the moves, and anything else to standard error.";

pub(super) struct Bot<'a> {
    pub problem: &'a Problem,
    pub args: &'a Grade,
    pub console: &'a Console,
    input: BotInput,
    /// The total CPU time of the bot's runs so far.
    pub cpu_spent: Duration,
    pub wall_spent: Duration,
}

/// The bot's move for each position of a run, or the reason why the run failed.
pub(super) type Replies = Result<Vec<Move>, BotFault>;

/// The reason why a run did not produce one legal move for each position.
pub(super) struct BotFault {
    /// The words that complete the sentence "Your bot …", such as "crashes".
    pub headline: String,
    pub details: String,
    pub place: FaultPlace,
}

/// The position to show in the report of a [`BotFault`].
pub(super) enum FaultPlace {
    /// The bot fails on this position.
    At(Position),
    /// This is the first position that got no legal reply. The failure may have happened at another position, because a
    /// bot that crashes or is killed loses any replies that it has not flushed.
    FirstUnanswered(Position),
}

/// A common mistake in the format of a bot's replies, such as counting from 1 instead of 0.
struct FormatMistake {
    /// Converts a reply that has this mistake into the reply that the bot meant.
    correct: fn(&str) -> String,
    advice: &'static str,
}

const PROMPT: FormatMistake = FormatMistake { correct: without_prompt, advice: PROMPT_ADVICE };
const FORMAT_MISTAKES: [FormatMistake; 4] = [
    PROMPT,
    FormatMistake {
        correct: |reply| renumbered(reply, -1),
        advice: "It seems to count from 1, but this game counts from 0.",
    },
    FormatMistake {
        correct: |reply| renumbered(reply, 1),
        advice: "It seems to count from 0, but this game counts from 1.",
    },
    FormatMistake {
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

    /// Returns the line of input that the bot gets for `position`.
    pub fn line(&self, position: &Position) -> Searched<String> {
        self.input.line(self.problem, position).ok_or_else(|| {
            let drawing = self.problem.situation(position).draw();
            Stop::Failed(format!(
                "`Notation::write_position` has no text for this position:\n{drawing}"
            ))
        })
    }

    /// Returns a shell command with which the user can run the bot on `position` alone.
    pub fn command_for(&self, position: &Position) -> Searched<String> {
        let line = quoted(OsStr::new(&self.line(position)?));
        let words: Vec<String> = self.args.command.iter().map(|word| quoted(word)).collect();
        Ok(format!("echo {line} | {}", words.join(" ")))
    }

    /// Runs the bot once on all the `positions`. The list must not be empty.
    pub fn ask(&mut self, positions: &[Position]) -> Searched<Replies> {
        let run = self.run(positions, self.usual_limits(positions))?;
        self.read(positions, &run)
    }

    /// Like [`ask`](Self::ask), but with time `limits` that are tighter than usual. If the bot runs out of time,
    /// returns `None` and does not report a fault.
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

    /// Returns an error if the user has pressed Ctrl-C. The error ends the grading, and no report is printed.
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

    /// Parses the output of `run` into one move for each position, or describes what the bot did wrong.
    fn read(&mut self, positions: &[Position], run: &Run) -> Searched<Replies> {
        let output = String::from_utf8_lossy(&run.output);
        let lines = output.trim_start_matches('\u{feff}').lines();
        let replies: Vec<&str> = lines.filter(|line| !line.trim().is_empty()).collect();
        let pairs = positions.iter().zip(&replies);
        let moves: Vec<Move> =
            pairs.map_while(|(position, reply)| self.read_move(position, reply).ok()).collect();

        let unanswered = positions[moves.len().min(positions.len() - 1)].clone();
        // Check that the game can parse the name of each of its own legal moves here. If it cannot, the bug is in the
        // game, and the bot must not be blamed.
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
                "{counts}\nThe first line that is not a legal move for its position is `{extra}`.\n{advice}"
            );
            fault("prints more than its moves", details, FaultPlace::FirstUnanswered(unanswered))
        } else if let Some(reply) = replies.get(moves.len()) {
            let cause = self.read_move(&unanswered, reply).err().unwrap_or_default();
            let mut details = format!("It replies `{}`: {cause}.", clipped(reply, 60));
            if let Some(advice) = self.advice(positions, &replies, &FORMAT_MISTAKES) {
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

    /// Looks for a format mistake that would explain the `replies`, and returns the advice for that mistake. A mistake
    /// is accepted as the explanation if its `correct` function changes the first reply, and turns every reply into a
    /// legal move.
    fn advice(
        &self,
        positions: &[Position],
        replies: &[&str],
        mistakes: &[FormatMistake],
    ) -> Option<&'static str> {
        let explains = |mistake: &&FormatMistake| {
            let mut pairs = positions.iter().zip(replies);
            (mistake.correct)(replies[0]) != replies[0]
                && pairs.all(|(position, reply)| {
                    self.read_move(position, &(mistake.correct)(reply)).is_ok()
                })
        };
        mistakes.iter().find(explains).map(|mistake| mistake.advice)
    }

    /// Finds a single position that crashes the bot, after the bot has crashed on the whole list of `positions`.
    /// Returns `None` if the search finds none.
    ///
    /// `suspect` is the first position that got no legal reply, so it is tried first, alone. If it does not crash the
    /// bot, the search bisects the list. The real cause can be later than `suspect`, because a crash loses any replies
    /// that were not flushed.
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
