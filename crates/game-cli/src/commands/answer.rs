//! One case's answer, or what is known when there is none.

use std::fmt::Write;

use search::{Bounds, Error, Outlook, Score, Unproven};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::session::Desk;
use crate::wording::{player, result};
use crate::{Move, Program, Searched};

/// The part of a time limit that goes to the proof. The rest finds a sensible move if that fails.
const PROOF_SHARE: f64 = 0.9;

const FIRST_BEST_MOVE: &str = "which best move comes first";

pub(crate) enum Reply<A> {
    Proven(A),
    Unproven(Partial),
}

/// What an unfinished search found, in the search's own scores.
#[derive(Clone, Copy)]
pub(crate) struct Partial {
    /// It holds the value, and also what `best_move` is worth.
    pub range: Bounds,
    pub best_move: Option<Move>,
    /// The value, if that much is proven, and what is then still missing.
    pub value: Option<Score>,
    pub missing: &'static str,
    /// A guess at the value, and the depth that it comes from.
    pub estimate: Option<(Score, usize)>,
}

impl Partial {
    /// Only running out of budget leaves something to report.
    pub fn from_error(error: Error<Move>) -> Result<Self, Failure> {
        match error {
            Error::Unproven(Unproven { range, best_move, value, .. }) => {
                Ok(Self { range, best_move, value, missing: FIRST_BEST_MOVE, estimate: None })
            }
            other => Err(other.into()),
        }
    }

    fn from_outlook(outlook: Outlook<Move>) -> Self {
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

    /// Adds a guess. Its move is taken only if it is proven to be worth as much as the one in hand.
    fn with(self, guess: Self) -> Self {
        let range = self.range.intersect(guess.range);
        let best_move =
            if guess.range.lower() >= self.range.lower() { guess } else { self }.best_move;
        let clamp = |value: Score| {
            value.max(range.lower().unwrap_or(value)).min(range.upper().unwrap_or(Score::MAX))
        };
        Self {
            range,
            best_move,
            value: self.value.or(guess.value).or(range.value()),
            estimate: guess.estimate.map(|(value, depth)| (clamp(value), depth)),
            ..self
        }
    }

    fn ends<P: Program>(&self, case: &P::Case) -> [Option<Score>; 2] {
        [self.range.lower(), self.range.upper()].map(|end| end.map(|end| result::<P>(case, end)))
    }

    fn guess<P: Program>(&self, case: &P::Case) -> Option<(f64, usize)> {
        let scaled =
            |value: Score| f64::from(P::lead(case)) + f64::from(value) / f64::from(P::UNIT);
        self.estimate.map(|(value, depth)| (scaled(value), depth))
    }

    /// The line that stands in for an answer.
    pub fn line<P: Program>(&self, problem: &P, case: &P::Case) -> String {
        let [lower, upper] = self.ends::<P>(case);
        let range = Bounds::new(lower.unwrap_or(Score::MIN), upper.unwrap_or(Score::MAX));
        let who = player::<P>(P::to_move(case));
        let mut line = match self.value.map(|value| result::<P>(case, value)) {
            Some(value) => {
                format!("unproven: value {value} for {who} is proven, but not {}", self.missing)
            }
            None => format!("unproven: value {range} for {who}"),
        };
        // Beside a proven value, a move that may fall short of it would mislead.
        if let Some(mv) = self.best_move.filter(|_| self.value == self.range.value()) {
            let _ = write!(line, "; best move so far {}", problem.move_name(case, mv));
        }
        if let (None, Some((estimate, depth))) = (self.value, self.guess::<P>(case)) {
            let _ = write!(line, "; estimate {estimate} at depth {depth}");
        }
        line
    }

    /// Adds the same facts to a JSON object.
    pub fn add_to<P: Program>(&self, object: &mut Value, problem: &P, case: &P::Case) {
        let [lower, upper] = self.ends::<P>(case);
        (object["lower"], object["upper"]) = (json!(lower), json!(upper));
        if let Some(value) = self.value {
            object["value"] = json!(result::<P>(case, value));
        }
        object["move"] = json!(self.best_move.map(|mv| problem.move_name(case, mv)));
        if let Some((estimate, depth)) = self.guess::<P>(case) {
            (object["estimate"], object["depth"]) = (json!(estimate), json!(depth));
        }
    }
}

impl<A> Reply<A> {
    #[inline]
    pub fn from_search(searched: Searched<A>) -> Result<Self, Failure> {
        searched.map(Self::Proven).or_else(|error| Partial::from_error(error).map(Self::Unproven))
    }

    /// Adds `answer`, and if that is null, what is known.
    pub fn add_to<P: Program<Answer = A>>(&self, object: &mut Value, problem: &P, case: &P::Case) {
        object["answer"] = Value::Null;
        match self {
            Self::Proven(answer) => object["answer"] = json!(answer_line(problem, case, answer)),
            Self::Unproven(partial) => partial.add_to(object, problem, case),
        }
    }
}

pub(crate) fn answer_line<P: Program>(problem: &P, case: &P::Case, answer: &P::Answer) -> String {
    let mut line = String::new();
    problem.write_answer(case, answer, &mut line);
    line
}

/// The judge may ask for less than the value, so a range can be enough.
fn within<P: Program>(case: &P::Case, range: Bounds) -> Option<P::Answer> {
    P::answer_within(case, range.lower()?, range.upper()?)
}

impl<P: Program> Desk<'_, P> {
    /// Proves the answer, or with `depth`, looks that far ahead.
    #[inline]
    pub(crate) fn reply(
        &mut self,
        case: &P::Case,
        depth: Option<u32>,
    ) -> Result<Reply<P::Answer>, Failure> {
        let reply = self.search(case, depth)?;
        Ok(match reply {
            Reply::Unproven(Partial { range, value, .. }) => {
                within::<P>(case, value.map_or(range, Bounds::exact)).map_or(reply, Reply::Proven)
            }
            proven => proven,
        })
    }

    #[inline]
    fn search(&mut self, case: &P::Case, depth: Option<u32>) -> Result<Reply<P::Answer>, Failure> {
        let settings = self.settings;
        let (session, position) = self.open(case);
        let from_outlook = |outlook: Searched<Outlook<Move>>| match outlook {
            Ok(seen) if seen.exact => {
                Ok(Reply::Proven(P::answer_from(case, seen.value, seen.best_move)))
            }
            Ok(seen) => Ok(within::<P>(case, seen.range)
                .map_or_else(|| Reply::Unproven(Partial::from_outlook(seen)), Reply::Proven)),
            Err(error) => Partial::from_error(error).map(Reply::Unproven),
        };
        if let Some(depth) = depth {
            return from_outlook(session.ask(|solver| match settings.is_limited() {
                true => solver.deepen(&position, depth as usize),
                false => solver.look_ahead(&position, depth as usize),
            }));
        }

        if settings.time.is_some() {
            session.allow(PROOF_SHARE);
        }
        match Reply::from_search(P::answer(case, &position, session))? {
            Reply::Unproven(proven) if settings.time.is_some() => {
                session.allow(1.0);
                Ok(
                    match from_outlook(session.ask(|solver| solver.deepen(&position, usize::MAX)))?
                    {
                        Reply::Unproven(guess) => Reply::Unproven(proven.with(guess)),
                        answer => answer,
                    },
                )
            }
            reply => Ok(reply),
        }
    }
}
