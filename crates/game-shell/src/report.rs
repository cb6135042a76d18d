//! The reasons why a search can stop early, and the partial result to report when it reaches a limit.
//!
//! Values are stored as the scores that the search uses. They are converted to the numbers that users see (by
//! `Situation::result`) only when they are printed.

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use search::{Bounds, Error, Score, Unproven};
use serde_json::{Value, json};

use crate::erased::{Move, Rules};
use crate::explaining::MoveRanges;
use crate::question::Answer;
use crate::situation::Situation;

/// The reason why a search stopped without a result.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    /// The search reached a time or node limit, or was cancelled. The report has what is known so far.
    #[error("a limit was reached")]
    Unproven(Box<Report>),
    /// The output, such as a tree or a proof, would be too large. The string is the end of a sentence, such as
    /// "reached a limit of time, nodes or memory…". The caller adds a subject, such as "case 3", in front.
    #[error("{0}")]
    TooLarge(String),
    #[error("{}", Error::<()>::Contradiction)]
    Contradiction,
    /// Any other search error. The error is not turned into text yet, so that each front end can choose the wording.
    #[error("{0}")]
    Search(Error<()>),
    #[error("{0}")]
    Failed(String),
}

/// The result of an operation that runs a search.
pub type Searched<T> = Result<T, Stop>;

/// A complete result (`Ok`), or a report of what was known when a limit was reached (`Err`). The `Err` is a partial
/// result, not a failure.
pub type Reply<T = Answer> = Result<T, Box<Report>>;

/// Converts `Err(Stop::Unproven(report))` to `Ok(Err(report))`, so that the caller can use `?` for real errors and
/// still show the report.
#[inline]
pub fn reply<T>(searched: Searched<T>) -> Searched<Reply<T>> {
    match searched {
        Err(Stop::Unproven(report)) => Ok(Err(report)),
        other => other.map(Ok),
    }
}

/// Runs `work`. If `work` calls [`Stop::raise`], catches the unwinding and returns the `Stop` as an error. A real
/// panic continues to unwind.
#[inline]
pub fn catching<T, E: From<Stop>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| match cause.downcast::<Stop>() {
        Ok(stop) => Err(E::from(*stop)),
        Err(panic) => resume_unwind(panic),
    })
}

impl Stop {
    /// Unwinds the stack to the nearest [`catching`].
    ///
    /// The methods of `Game` cannot return errors. A method that fails calls this function instead of returning a
    /// made-up value that the search would then rely on.
    pub fn raise(self) -> ! {
        resume_unwind(Box::new(self))
    }

    /// Converts a search error to a `Stop`. If the error includes the best move found so far, `encode` converts that
    /// move from the game's own type to a `Move`.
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

/// The partial result of a search: proven bounds, and possibly an estimate.
#[derive(Clone, Debug)]
pub struct Report {
    /// Proven bounds on the position's value.
    pub range: Bounds,
    /// The best move found so far.
    pub best_move: Option<Move>,
    /// A proven lower bound on the value of `best_move`.
    pub least_worth: Option<Score>,
    /// Proven bounds for every legal move, in order. Empty if the moves were not examined separately.
    pub moves: MoveRanges<Move>,
    /// An estimate of the value, and the depth of the search that produced the estimate.
    pub estimate: Option<(Score, usize)>,
    /// Tells the user what is still unproven if the value itself is proven. The text completes the message "value 1 for
    /// A is proven, but not …".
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

    /// Intersects the known bounds on the value of `mv` with the new bounds `worth`.
    pub fn add_move(&mut self, mv: Move, worth: Bounds) {
        for (known_move, known) in &mut self.moves {
            if *known_move == mv {
                *known = known.intersect(worth);
            }
        }
    }

    /// Adds the bounds that `answer` implies:
    ///
    /// - The position's value lies in `answer.range`.
    /// - The best move, if there is one, is worth at least `answer.value()`.
    /// - If `is_first` is true, every move before the best move is worth less than `answer.value()`.
    pub fn add_answer(&mut self, answer: &Answer, is_first: bool) {
        self.range = self.range.intersect(answer.range);
        let Some(best) = answer.best_move else { return };
        for (_, worth) in self.moves.iter_mut().take_while(|known| is_first && known.0 != best) {
            *worth = worth.intersect(Bounds::at_most(answer.value() - 1));
        }
        self.add_move(best, Bounds::at_least(answer.value()));
    }

    /// Merges in the bounds of `other`. Then tightens the result with two facts: the position is worth as much as its
    /// best move, and no move is worth more than the position.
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
        // The position's value is the maximum of its moves' values. So its lower bound is the highest lower bound of
        // any move, and its upper bound is the highest upper bound of any move.
        let upper = self.moves.iter().map(|(_, worth)| worth.upper().unwrap_or(Score::MAX)).max();
        let of_moves =
            Bounds::new(self.least_worth.unwrap_or(Score::MIN), upper.unwrap_or(Score::MAX));
        self.range = self.range.intersect(other.range).intersect(of_moves);
        let at_most = Bounds::at_most(self.range.upper().unwrap_or(Score::MAX));
        for (_, worth) in &mut self.moves {
            *worth = worth.intersect(at_most);
        }
    }

    /// Returns the range and the best move to print.
    ///
    /// Users are promised that the printed move achieves at least the printed lower bound. That promise needs
    /// `least_worth >= range.lower()`. If `least_worth` is too low:
    ///
    /// - If the position's exact value is known, the move is omitted.
    /// - Otherwise the printed lower bound is reduced to `least_worth`.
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

    /// Returns the estimate to print, and the depth of the search that produced it. The estimate is clamped to the
    /// proven bounds, and converted with `Situation::estimated_result`.
    fn shown_estimate(&self, now: &Situation<'_, Rules>) -> Option<(f64, usize)> {
        let (value, depth) = self.estimate?;
        let value = value
            .max(self.range.lower().unwrap_or(value))
            .min(self.range.upper().unwrap_or(Score::MAX));
        Some((now.estimated_result(value), depth))
    }

    /// Returns the `unproven: …` line that is printed in place of an answer.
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

    /// Adds the bounds, the best move so far and the estimate to a JSON object.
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
