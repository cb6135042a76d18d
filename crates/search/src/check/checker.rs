//! Plain minimax, testing each promise on its way back up.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::fault::{CheckError, Fault, Promise};
use crate::budget::{Budget, DEFAULT_MAX_DEPTH, Meter, Recursive, Stack};
use crate::error::Unproven;
use crate::game::{Game, Length, Score, in_range, non_empty};
use crate::halt::Halt;

/// Tests the promises of `key` and of the hints in every position that can follow `position`.
///
/// The reference is minimax with no table and no pruning, so start from a position with about ten
/// moves left, or see [`check_memoized`] and [`check_sampled`](crate::check_sampled). Returns how many positions it visited. It keeps one position for each key.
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
    let mut checker = Checker::new(game, position, &budget, ());
    checker.value(position)?;
    Ok(checker.meter.stats.nodes)
}

/// As [`check`], but it searches each position once, so it finishes games of millions of positions.
///
/// The reference remembers values under whole positions, never under keys, so it still trusts nothing
/// but the rules. Returns how many unfinished positions it checked. It keeps them all, so limit its
/// memory by the nodes of `budget`.
///
/// # Errors
///
/// As [`check`].
pub fn check_memoized<G: Game<Position: Eq + Hash>>(
    game: &G,
    position: &G::Position,
    budget: Budget,
) -> Result<u64, CheckError<G::Position, G::Move>> {
    let mut checker = Checker::new(game, position, &budget, FxHashMap::default());
    checker.value(position)?;
    Ok(checker.checked)
}

/// Where the reference keeps the values of whole positions. `()` keeps none.
pub(crate) trait Values<P> {
    fn recall(&self, _position: &P) -> Option<Score> {
        None
    }

    /// Returns whether there was memory for it.
    fn remember(&mut self, _position: &P, _value: Score) -> bool {
        true
    }
}

impl<P> Values<P> for () {}

impl<P: Clone + Eq + Hash> Values<P> for FxHashMap<P, Score> {
    fn recall(&self, position: &P) -> Option<Score> {
        self.get(position).copied()
    }

    fn remember(&mut self, position: &P, value: Score) -> bool {
        self.try_reserve(1).map(|()| self.insert(position.clone(), value)).is_ok()
    }
}

pub(crate) struct Checker<'a, G: Game, V> {
    pub game: &'a G,
    pub meter: Meter<'a>,
    pub values: V,
    /// The first position met under each key, and its value. It is never used to skip a search.
    pub seen: FxHashMap<G::Key, (G::Position, Score)>,
    pub line: Vec<G::Move>,
    /// How many times the promises of a position were tested.
    pub checked: u64,
    is_in_relaxed: bool,
}

pub(crate) type Checked<G, T> = Result<T, CheckError<<G as Game>::Position, <G as Game>::Move>>;

impl<G: Game, V> Recursive for Checker<'_, G, V> {
    fn stack(&mut self) -> &mut Stack {
        &mut self.meter.stack
    }
}

impl<'a, G: Game, V: Values<G::Position>> Checker<'a, G, V> {
    pub fn new(game: &'a G, start: &G::Position, budget: &'a Budget, values: V) -> Self {
        let meter = Meter::new(budget, Length::of(game, start).max_depth(DEFAULT_MAX_DEPTH), None);
        Self {
            game,
            meter,
            values,
            seen: FxHashMap::default(),
            line: Vec::new(),
            checked: 0,
            is_in_relaxed: false,
        }
    }

    /// The value by plain minimax, once every promise from here on has been tested.
    pub fn value(&mut self, position: &G::Position) -> Checked<G, Score> {
        if self.meter.stack.is_low() {
            let value = self.deeper(|this| this.value(position));
            return self.rule(position, value)?;
        }
        let visit = self.meter.visit(self.line.len());
        self.rule(position, visit)?;
        if let Some(outcome) = self.game.outcome(position) {
            return self.rule(position, in_range(outcome));
        }
        if let Some(value) = self.values.recall(position) {
            return Ok(value);
        }

        let mut worths = Vec::new();
        for &mv in &self.rule(position, non_empty(self.game.moves(position)))? {
            let step = self.game.play(position, mv);
            self.line.push(mv);
            let next = self.value(&step.position)?;
            self.line.pop();
            worths.push((mv, self.rule(position, step.checked_worth(next))?));
        }
        let best = worths.iter().fold(worths[0], |best, &m| if m.1 > best.1 { m } else { best });
        self.check_hints(position, &worths, best)?;
        self.check_key(position, best.1)?;
        self.checked += 1;
        if !self.values.remember(position, best.1) {
            return Err(CheckError::Unfinished);
        }
        self.check_relaxed(position, best.1).map(|()| best.1)
    }

    /// A relaxed game is checked too, but not what it relaxes in its turn: no search asks for that.
    fn check_relaxed(&mut self, position: &G::Position, value: Score) -> Checked<G, ()> {
        for favours_mover in [true, false] {
            let relaxed =
                if self.is_in_relaxed { None } else { self.game.relaxed(position, favours_mover) };
            let Some(relaxed) = relaxed else { continue };
            self.is_in_relaxed = true;
            let relaxed_value = self.value(&relaxed);
            self.is_in_relaxed = false;
            let relaxed_value = relaxed_value?;
            if relaxed_value != value && (relaxed_value > value) != favours_mover {
                return self.fault(position, Promise::Relaxed { value, relaxed, relaxed_value });
            }
        }
        Ok(())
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
        // These two targets are the hardest to settle rightly, and the others show a bound that overshoots.
        for target in [value, value + 1, value - 2, value + 3] {
            if bounds.settles(target).is_none() {
                let bounds = self.game.bounds_for(position, target);
                if !bounds.contains(value) {
                    return self.fault(position, Promise::BoundsFor { value, target, bounds });
                }
            }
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

    pub fn rule<T>(&self, position: &G::Position, result: Result<T, Halt>) -> Checked<G, T> {
        result.or_else(|halt| match halt {
            Halt::Budget => Err(CheckError::Unfinished),
            _ => self.fault(position, Promise::Rules(halt.into_error(|| Unproven::NOTHING))),
        })
    }

    pub fn fault<T>(
        &self,
        position: &G::Position,
        promise: Promise<G::Position, G::Move>,
    ) -> Checked<G, T> {
        let fault = Fault { position: position.clone(), line: self.line.clone(), promise };
        Err(CheckError::Fault(Box::new(fault)))
    }
}
