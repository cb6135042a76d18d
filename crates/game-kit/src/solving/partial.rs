//! What is proven of a position when its search has not finished. All of it is in the search's own scores.

use std::fmt::Write;

use search::{Bounds, Error, Outlook, Score, Unproven};
use serde_json::{Value, json};

use super::question::Answer;
use crate::explaining::MoveRanges;
use crate::notation::Notation;
use crate::text::Situation;

/// A range for a position's value, and for the worth of each of its moves.
#[derive(Clone)]
pub struct Known<M> {
    pub range: Bounds,
    /// All the legal moves in their order, or else none.
    pub moves: MoveRanges<M>,
}

impl<M: Copy + Eq> Known<M> {
    pub const NOTHING: Self = Self { range: Bounds::ANY, moves: Vec::new() };

    /// Narrows the range of one move.
    pub fn add_move(&mut self, mv: M, worth: Bounds) {
        self.moves
            .iter_mut()
            .filter(|known| known.0 == mv)
            .for_each(|known| known.1 = known.1.intersect(worth));
    }

    /// Adds what an answer says: its move reaches the value, and the moves before it do not.
    pub fn add_answer(&mut self, answer: &Answer<M>) {
        self.range = self.range.intersect(answer.range);
        let Some(best) = answer.best_move else { return };
        for (_, worth) in self.moves.iter_mut().take_while(|known| known.0 != best) {
            *worth = worth.intersect(Bounds::at_most(answer.value() - 1));
        }
        self.add_move(best, Bounds::at_least(answer.value()));
    }

    /// Lets this and `partial` each take in what the other has proved.
    pub fn share_with(&mut self, partial: &mut Partial<M>) {
        if let (Some(mv), Some(least)) = (partial.best_move, partial.least_worth) {
            self.add_move(mv, Bounds::at_least(least));
        }
        for &(mv, worth) in &self.moves {
            if worth.lower() > partial.least_worth {
                (partial.best_move, partial.least_worth) = (Some(mv), worth.lower());
            }
        }
        // The value is the worth of the best move, so each end of its range is the highest of the moves' ends.
        let upper = self.moves.iter().map(|(_, worth)| worth.upper().unwrap_or(Score::MAX)).max();
        let of_moves =
            Bounds::new(partial.least_worth.unwrap_or(Score::MIN), upper.unwrap_or(Score::MAX));
        self.range = self.range.intersect(partial.range).intersect(of_moves);
        partial.range = self.range;
        let at_most = Bounds::at_most(self.range.upper().unwrap_or(Score::MAX));
        self.moves.iter_mut().for_each(|(_, worth)| *worth = worth.intersect(at_most));
    }
}

/// What stands in for an answer. `M` is the move.
#[derive(Clone, Copy)]
pub struct Partial<M> {
    /// It holds the value.
    pub range: Bounds,
    /// The best move so far, and the least that it is proven to be worth.
    pub best_move: Option<M>,
    pub least_worth: Option<Score>,
    /// What is still unproven, if the value is proven.
    pub missing: &'static str,
    pub estimate: Option<Estimate>,
}

/// A guess at the value, from a look so many moves deep.
#[derive(Clone, Copy)]
pub struct Estimate {
    value: Score,
    depth: usize,
}

impl<M: Copy> Partial<M> {
    pub const NOTHING: Self = Self {
        range: Bounds::ANY,
        best_move: None,
        least_worth: None,
        missing: "which best move comes first",
        estimate: None,
    };

    /// Only running out of budget leaves something to report. Any other error is handed back.
    pub fn from_error(error: Error<M>) -> Result<Self, Error<M>> {
        let Error::Unproven(Unproven { range, best_move, value, .. }) = error else {
            return Err(error);
        };
        Ok(Self {
            range: value.map_or(range, Bounds::exact),
            best_move,
            least_worth: range.lower(),
            ..Self::NOTHING
        })
    }

    pub(super) fn from_outlook(outlook: Outlook<M>) -> Self {
        let Outlook { range, best_move, best_move_at_least: least_worth, value, depth, .. } =
            outlook;
        Self {
            range,
            best_move,
            least_worth,
            estimate: Some(Estimate { value, depth }),
            ..Self::NOTHING
        }
    }

    /// The range and the move as they are shown together. A move that is shown is always worth at least the lower
    /// end. If it is not proven to be, the end is lowered to match, or beside a proven value the move is left out.
    fn shown(&self) -> (Bounds, Option<M>) {
        match self.best_move {
            Some(_) if self.least_worth >= self.range.lower() => (self.range, self.best_move),
            Some(_) if self.range.value().is_none() => {
                let (lower, upper) = (
                    self.least_worth.unwrap_or(Score::MIN),
                    self.range.upper().unwrap_or(Score::MAX),
                );
                (Bounds::new(lower, upper), self.best_move)
            }
            _ => (self.range, None),
        }
    }

    /// The estimate as a result, kept within what is proven, and its depth.
    fn shown_estimate<N: Notation>(&self, now: &Situation<'_, N>) -> Option<(f64, usize)> {
        let Estimate { value, depth } = self.estimate?;
        let value = value
            .max(self.range.lower().unwrap_or(value))
            .min(self.range.upper().unwrap_or(Score::MAX));
        Some((now.estimated_result(value), depth))
    }

    /// The line that stands in for an answer.
    pub fn line<N: Notation<Move = M>>(&self, now: &Situation<'_, N>) -> String {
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
    pub fn add_to<N: Notation<Move = M>>(&self, object: &mut Value, now: &Situation<'_, N>) {
        let (range, best_move) = self.shown();
        let results = now.results(range);
        (object["lower"], object["upper"]) = (json!(results.lower()), json!(results.upper()));
        if let Some(value) = range.value() {
            object["value"] = json!(now.result(value));
        }
        object["move"] = json!(best_move.map(|mv| now.move_name(mv)));
        if let Some((estimate, depth)) = self.shown_estimate(now) {
            (object["estimate"], object["depth"]) = (json!(estimate), json!(depth));
        }
    }
}
