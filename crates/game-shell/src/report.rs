//! What is known of a position when its search has not finished. All of it is in the search's own scores.

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use search::{Bounds, Error, Score, Unproven};
use serde_json::{Value, json};

use crate::erased::{Move, Rules};
use crate::explaining::MoveRanges;
use crate::question::Answer;
use crate::situation::Situation;

/// Why some work has no result.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    /// A limit was reached.
    #[error("a limit was reached")]
    Unproven(Box<Report>),
    /// The result would not fit. The text follows a word for it, such as "the case".
    #[error("{0}")]
    TooLarge(String),
    #[error("{}", Error::<()>::Contradiction)]
    Contradiction,
    /// Any other error of the search. It stays data, so that a program can word it for its own users.
    #[error("{0}")]
    Search(Error<()>),
    #[error("{0}")]
    Failed(String),
}

/// The result of some work that searches.
pub type Searched<T> = Result<T, Stop>;

/// A result, or a report of what is known if a limit was reached first.
pub type Reply<T = Answer> = Result<T, Box<Report>>;

/// Turns a stop at a limit into a report, which the caller can show. Any other stop stays an error.
#[inline]
pub fn reply<T>(searched: Searched<T>) -> Searched<Reply<T>> {
    match searched {
        Err(Stop::Unproven(report)) => Ok(Err(report)),
        other => other.map(Ok),
    }
}

/// Does some `work`, and catches a stop that is [raised](Stop::raise) in it.
#[inline]
pub fn catching<T, E: From<Stop>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| match cause.downcast::<Stop>() {
        Ok(stop) => Err(E::from(*stop)),
        Err(panic) => resume_unwind(panic),
    })
}

impl Stop {
    /// Unwinds out of a method of the game that has no result to give, so that nothing is worked out from a made-up one.
    pub fn raise(self) -> ! {
        resume_unwind(Box::new(self))
    }

    /// The search's error, with the number that `encode` gives to its move.
    pub fn of<M>(error: Error<M>, encode: impl FnOnce(M) -> Option<Move>) -> Self {
        match error {
            Error::Unproven(Unproven { strategy: Some(part), .. })
            | Error::StrategyTooLarge(part) => Self::TooLarge(format!(
                "reached a limit of time, nodes or memory when its strategy had {part}"
            )),
            Error::Unproven(Unproven { range, best_move, value, .. }) => {
                Self::Unproven(Box::new(Report {
                    range: value.map_or(range, Bounds::exact),
                    best_move: best_move.and_then(encode),
                    least_worth: range.lower(),
                    ..Report::NOTHING
                }))
            }
            Error::Contradiction => Self::Contradiction,
            Error::TreeTooLarge => Self::TooLarge(error.to_string()),
            Error::OutOfMemory => {
                Self::Failed("the system refused more memory; set a lower cap with --memory".into())
            }
            other => Self::Search(other.map_move(drop)),
        }
    }
}

impl<M> From<Error<M>> for Stop {
    fn from(error: Error<M>) -> Self {
        Self::of(error, |_| None)
    }
}

/// What is proven of a position, and what is guessed.
#[derive(Clone, Debug)]
pub struct Report {
    /// The value lies in this range.
    pub range: Bounds,
    /// The best move so far, and the least that it is proven to be worth.
    pub best_move: Option<Move>,
    pub least_worth: Option<Score>,
    /// All the legal moves in their order, or else none.
    pub moves: MoveRanges<Move>,
    /// A guess at the value, and how many moves deep it looked.
    pub estimate: Option<(Score, usize)>,
    /// What is still unproven, if the value is proven.
    pub missing: &'static str,
}

impl Report {
    pub const NOTHING: Self = Self {
        range: Bounds::ANY,
        best_move: None,
        least_worth: None,
        moves: Vec::new(),
        estimate: None,
        missing: "which best move comes first",
    };

    /// Narrows the range of one move.
    pub fn add_move(&mut self, mv: Move, worth: Bounds) {
        for (known_move, known) in &mut self.moves {
            if *known_move == mv {
                *known = known.intersect(worth);
            }
        }
    }

    /// Adds what an answer says: its move reaches the value, and if it `is_first`, the moves before it do not.
    pub fn add_answer(&mut self, answer: &Answer, is_first: bool) {
        self.range = self.range.intersect(answer.range);
        let Some(best) = answer.best_move else { return };
        for (_, worth) in self.moves.iter_mut().take_while(|known| is_first && known.0 != best) {
            *worth = worth.intersect(Bounds::at_most(answer.value() - 1));
        }
        self.add_move(best, Bounds::at_least(answer.value()));
    }

    /// Adds the ranges of an `other` report, and works out what the value and the moves say of each other.
    pub fn add(&mut self, other: &Self) {
        if self.moves.is_empty() {
            self.moves.clone_from(&other.moves);
        }
        for &(mv, worth) in &other.moves {
            self.add_move(mv, worth);
        }
        if let (Some(mv), Some(least)) = (self.best_move, self.least_worth) {
            self.add_move(mv, Bounds::at_least(least));
        }
        for &(mv, worth) in &self.moves {
            if worth.lower() > self.least_worth {
                self.best_move = Some(mv);
                self.least_worth = worth.lower();
            }
        }
        // The value is the worth of the best move, so each end of its range is the highest of the moves' ends.
        let upper = self.moves.iter().map(|(_, worth)| worth.upper().unwrap_or(Score::MAX)).max();
        let of_moves =
            Bounds::new(self.least_worth.unwrap_or(Score::MIN), upper.unwrap_or(Score::MAX));
        self.range = self.range.intersect(other.range).intersect(of_moves);
        let at_most = Bounds::at_most(self.range.upper().unwrap_or(Score::MAX));
        for (_, worth) in &mut self.moves {
            *worth = worth.intersect(at_most);
        }
    }

    /// The range and the move as they are shown together. A move that is shown is always worth at least the lower
    /// end. If it is not proven to be, the end is lowered to match, or beside a proven value the move is left out.
    fn shown(&self) -> (Bounds, Option<Move>) {
        match self.best_move {
            Some(_) if self.least_worth >= self.range.lower() => (self.range, self.best_move),
            Some(_) if self.range.value().is_none() => {
                let lower = self.least_worth.unwrap_or(Score::MIN);
                let upper = self.range.upper().unwrap_or(Score::MAX);
                (Bounds::new(lower, upper), self.best_move)
            }
            _ => (self.range, None),
        }
    }

    /// The estimate as a result, kept within what is proven, and its depth.
    fn shown_estimate(&self, now: &Situation<'_, Rules>) -> Option<(f64, usize)> {
        let (value, depth) = self.estimate?;
        let value = value
            .max(self.range.lower().unwrap_or(value))
            .min(self.range.upper().unwrap_or(Score::MAX));
        Some((now.estimated_result(value), depth))
    }

    /// The line that stands in for an answer.
    pub fn line(&self, now: &Situation<'_, Rules>) -> String {
        let (range, best_move) = self.shown();
        let mut line = format!("unproven: value {} for {}", now.results(range), now.who());
        if range.value().is_some() {
            let _ = write!(line, " is proven, but not {}", self.missing);
        }
        if let Some(mv) = best_move {
            let _ = write!(line, "; best move so far {}", now.move_name(mv));
        }
        if let Some((estimate, depth)) =
            self.shown_estimate(now).filter(|_| range.value().is_none())
        {
            let _ = write!(line, "; estimate {estimate} at depth {depth}");
        }
        line
    }

    /// Adds the same facts to a JSON object.
    pub fn add_to(&self, object: &mut Value, now: &Situation<'_, Rules>) {
        let (range, best_move) = self.shown();
        let results = now.results(range);
        object["lower"] = json!(results.lower());
        object["upper"] = json!(results.upper());
        if let Some(value) = range.value() {
            object["value"] = json!(now.result(value));
        }
        object["move"] = json!(best_move.map(|mv| now.move_name(mv)));
        if let Some((estimate, depth)) = self.shown_estimate(now) {
            object["estimate"] = json!(estimate);
            object["depth"] = json!(depth);
        }
    }
}
