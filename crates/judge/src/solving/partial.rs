//! What an unfinished search found.

use std::fmt::Write;

use game_kit::Notation;
use game_kit::internal::Situation;
use search::{Bounds, Error, Outlook, Score, Unproven};
use serde_json::{Value, json};

const FIRST_BEST_MOVE: &str = "which best move comes first";

/// It is in the search's own scores. `M` is the move.
#[derive(Clone, Copy)]
pub struct Partial<M> {
    /// It holds the value, and also what `best_move` is worth.
    pub range: Bounds,
    /// The best move so far.
    pub best_move: Option<M>,
    /// The value, if that much is proven.
    pub value: Option<Score>,
    /// What is missing if the value is not.
    pub missing: &'static str,
    /// A guess at the value, and the depth that it comes from.
    pub estimate: Option<(Score, usize)>,
}

impl<M: Copy> Partial<M> {
    /// Nothing is proven.
    pub const NOTHING: Self = Self {
        range: Bounds::ANY,
        best_move: None,
        value: None,
        missing: FIRST_BEST_MOVE,
        estimate: None,
    };

    /// Only running out of budget leaves something to report.
    pub fn from_error(error: Error<M>) -> Result<Self, Error<M>> {
        match error {
            Error::Unproven(Unproven { range, best_move, value, .. }) => {
                Ok(Self { range, best_move, value, missing: FIRST_BEST_MOVE, estimate: None })
            }
            other => Err(other),
        }
    }

    pub(super) fn from_outlook(outlook: Outlook<M>) -> Self {
        let Outlook { range, best_move, best_move_at_least, value, depth, .. } = outlook;
        // The move is a guess, and the lower end may be owed to another.
        let lower = if best_move.is_some() { best_move_at_least } else { range.lower() };
        Self {
            range: Bounds::new(lower.unwrap_or(Score::MIN), range.upper().unwrap_or(Score::MAX)),
            best_move,
            value: range.value(),
            missing: FIRST_BEST_MOVE,
            estimate: Some((value, depth)),
        }
    }

    /// Adds a guess. Its move is taken, and the lower end with it, unless the one in hand is proven to be worth
    /// more and either not to lose or to get what the guess only expects.
    pub(super) fn with(self, guess: Self) -> Self {
        let range = self.range.intersect(guess.range);
        let enough = guess.estimate.map_or(Score::MIN, |(value, _)| value.min(0));
        let is_kept =
            self.range.lower() > guess.range.lower() && self.range.lower() >= Some(enough);
        let Self { best_move, range: moves_range, .. } = if is_kept { self } else { guess };
        let clamp = |value: Score| {
            value.max(range.lower().unwrap_or(value)).min(range.upper().unwrap_or(Score::MAX))
        };
        Self {
            range: Bounds::new(
                moves_range.lower().unwrap_or(Score::MIN),
                range.upper().unwrap_or(Score::MAX),
            ),
            best_move,
            value: self.value.or(guess.value).or(range.value()),
            estimate: guess.estimate.map(|(value, depth)| (clamp(value), depth)),
            ..self
        }
    }

    /// The line that stands in for an answer.
    pub fn line<N: Notation<Move = M>>(&self, now: &Situation<'_, N>) -> String {
        let (range, who) = (now.results(self.range), now.who());
        let mut line = match self.value.map(|value| now.result(value)) {
            Some(value) => {
                format!("unproven: value {value} for {who} is proven, but not {}", self.missing)
            }
            None => format!("unproven: value {range} for {who}"),
        };
        // Beside a proven value, a move that may fall short of it would mislead.
        if let Some(mv) = self.best_move.filter(|_| self.value == self.range.value()) {
            let _ = write!(line, "; best move so far {}", now.move_name(mv));
        }
        if let (None, Some((estimate, depth))) = (self.value, self.estimate) {
            let _ = write!(line, "; estimate {} at depth {depth}", now.estimated_result(estimate));
        }
        line
    }

    /// Adds the same facts to a JSON object.
    pub fn add_to<N: Notation<Move = M>>(&self, object: &mut Value, now: &Situation<'_, N>) {
        let range = now.results(self.range);
        (object["lower"], object["upper"]) = (json!(range.lower()), json!(range.upper()));
        if let Some(value) = self.value {
            object["value"] = json!(now.result(value));
        }
        object["move"] = json!(self.best_move.map(|mv| now.move_name(mv)));
        if let Some((estimate, depth)) = self.estimate {
            (object["estimate"], object["depth"]) =
                (json!(now.estimated_result(estimate)), json!(depth));
        }
    }
}
