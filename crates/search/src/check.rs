//! Holds a game's keys and hints against plain minimax.

use std::fmt::{self, Debug};

use rustc_hash::FxHashMap;

use crate::builder::DEFAULT_MAX_DEPTH;
use crate::error::Halt;
use crate::meter::Meter;
use crate::score::in_range;
use crate::walk::some;
use crate::{Bounds, Budget, Error, Game, Score};

/// Tests the promises of `key`, `bounds` and `candidates` in every position that can follow `position`.
///
/// The reference is minimax with no table and no pruning, so start from a position with about ten
/// moves left. Returns how many positions it visited. It keeps one position for each key.
///
/// # Errors
///
/// The first broken promise, which is in a position whose successors are all sound. A check that
/// runs out of `budget` is an error too, so that it cannot pass for a finished one.
pub fn check<G: Game>(
    game: &G,
    position: &G::Position,
    budget: Budget,
) -> Result<u64, CheckError<G::Position, G::Move>> {
    let meter = Meter::new(&budget, DEFAULT_MAX_DEPTH, None);
    let mut checker = Checker { game, meter, seen: FxHashMap::default(), line: Vec::new() };
    checker.value(position)?;
    Ok(checker.meter.stats.nodes)
}

/// Why [`check`] did not pass. `P` is the game's position and `M` its move.
///
/// `Debug` prints the same sentence as `Display`, so `unwrap` in a test reads well.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckError<P, M> {
    /// The game broke a promise.
    Fault(Box<Fault<P, M>>),
    /// The budget or the memory ran out, with no fault found so far.
    Unfinished,
}

/// A broken promise, and where it is broken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault<P, M> {
    /// The position at fault.
    pub position: P,
    /// The moves that lead to it from where the check began.
    pub line: Vec<M>,
    /// What is wrong with it.
    pub promise: Promise<P, M>,
}

/// The promise that a position breaks. A `value` is the position's true value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Promise<P, M> {
    /// Another position has the same key and a different value.
    #[non_exhaustive]
    Key {
        /// The true value.
        value: Score,
        /// The other position.
        other: P,
        /// Its value.
        other_value: Score,
    },
    /// `bounds` does not hold the value.
    #[non_exhaustive]
    Bounds {
        /// The true value.
        value: Score,
        /// What `bounds` said.
        bounds: Bounds,
    },
    /// `candidates` leaves out every best move.
    #[non_exhaustive]
    BestCandidate {
        /// The true value.
        value: Score,
        /// The first best move.
        best_move: M,
    },
    /// `candidates` offers a move that `moves` does not.
    #[non_exhaustive]
    LegalCandidate {
        /// That move.
        candidate: M,
    },
    /// The rules themselves are broken here.
    Rules(Error<M>),
}

impl<P: Debug, M: Debug> fmt::Display for CheckError<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Fault(fault) = self else {
            return write!(f, "no fault so far, but the check is unfinished; start nearer the end");
        };
        write!(f, "in position {:?}", fault.position)?;
        if !matches!(fault.promise, Promise::Rules(Error::TooDeep)) && !fault.line.is_empty() {
            write!(f, ", after the moves {:?}", fault.line)?;
        }
        match &fault.promise {
            Promise::Key { value, other, other_value } => write!(
                f,
                ": the value is {value}, but {other:?} has the same `key` and the value {other_value}"
            ),
            Promise::Bounds { value, bounds } => {
                write!(f, ": the value is {value}, but `bounds` says {bounds}")
            }
            Promise::BestCandidate { value, best_move } => {
                write!(f, ": {best_move:?} is worth {value}, but none of the `candidates` is")
            }
            Promise::LegalCandidate { candidate } => {
                write!(f, ": {candidate:?} is in `candidates`, but not in `moves`")
            }
            Promise::Rules(error) => write!(f, ": {error}"),
        }
    }
}

impl<P: Debug, M: Debug> Debug for CheckError<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: Debug, M: Debug> std::error::Error for CheckError<P, M> {}

struct Checker<'a, G: Game> {
    game: &'a G,
    meter: Meter<'a>,
    /// The first position met under each key, and its value. It is never used to skip a search.
    seen: FxHashMap<G::Key, (G::Position, Score)>,
    line: Vec<G::Move>,
}

type Checked<G, T> = Result<T, CheckError<<G as Game>::Position, <G as Game>::Move>>;

impl<G: Game> Checker<'_, G> {
    fn value(&mut self, position: &G::Position) -> Checked<G, Score> {
        let visit = self.meter.visit(self.line.len());
        self.rule(position, visit)?;
        if let Some(outcome) = self.game.outcome(position) {
            return self.rule(position, in_range(outcome));
        }

        let mut worths = Vec::new();
        for &mv in &self.rule(position, some(self.game.moves(position)))? {
            let step = self.game.play(position, mv);
            self.line.push(mv);
            let next = self.value(&step.position)?;
            self.line.pop();
            worths.push((mv, self.rule(position, step.worth(next))?));
        }
        let best = worths.iter().fold(worths[0], |best, &m| if m.1 > best.1 { m } else { best });
        self.check_hints(position, &worths, best)?;
        self.check_key(position, best.1)?;
        Ok(best.1)
    }

    fn check_hints(
        &self,
        position: &G::Position,
        worths: &[(G::Move, Score)],
        (best_move, value): (G::Move, Score),
    ) -> Checked<G, ()> {
        let bounds = self.game.bounds(position);
        if !bounds.contains(value) {
            return self.fault(position, Promise::Bounds { value, bounds });
        }
        if bounds.value().is_some() {
            return Ok(());
        }
        let mut has_best = false;
        for &candidate in &self.game.candidates(position) {
            match worths.iter().find(|(mv, _)| *mv == candidate) {
                Some(&(_, worth)) => has_best |= worth == value,
                None => return self.fault(position, Promise::LegalCandidate { candidate }),
            }
        }
        if has_best {
            Ok(())
        } else {
            self.fault(position, Promise::BestCandidate { value, best_move })
        }
    }

    fn check_key(&mut self, position: &G::Position, value: Score) -> Checked<G, ()> {
        self.seen.try_reserve(1).map_err(|_| CheckError::Unfinished)?;
        let first = self.seen.entry(self.game.key(position));
        let (other, other_value) = first.or_insert_with(|| (position.clone(), value));
        if *other_value == value {
            return Ok(());
        }
        let promise = Promise::Key { value, other: other.clone(), other_value: *other_value };
        self.fault(position, promise)
    }

    fn rule<T>(&self, position: &G::Position, result: Result<T, Halt>) -> Checked<G, T> {
        result.or_else(|halt| match halt {
            Halt::Budget => Err(CheckError::Unfinished),
            _ => self.fault(position, Promise::Rules(halt.into_error(Bounds::ANY, None))),
        })
    }

    fn fault<T>(
        &self,
        position: &G::Position,
        promise: Promise<G::Position, G::Move>,
    ) -> Checked<G, T> {
        let fault = Fault { position: position.clone(), line: self.line.clone(), promise };
        Err(CheckError::Fault(Box::new(fault)))
    }
}
