//! Plain minimax, testing each promise on its way back up.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::alike::check_alike;
use super::fault::{CheckError, Checked, Fault};
use super::kind::{FaultKind, Shared};
use super::memo::{Memo, Visit};
use crate::algorithms::least_missing;
use crate::budget::{Budget, LONGEST_LINE, Meter, Recursive, Stack};
use crate::error::Unproven;
use crate::game::{Bounds, Game, Score, impartial_step, in_range, is_lost, non_empty, repeats};
use crate::halt::Halt;

/// Tests the promises of the key, the index, the parts and the hints in every position that can follow `position`.
///
/// The reference is minimax with no pruning. It remembers values under whole positions, never under keys, so it trusts
/// nothing but the rules. In a game that repeats, it tests that equal keys are alike, and holds `position_at` and `predecessors` against `moves`. Returns how
/// many unfinished positions it checked. It keeps them all, so for a large game see [`check_sampled`](crate::check_sampled).
///
/// # Errors
///
/// The first broken promise, which is in a position whose successors are all sound. A check that
/// runs out of `budget` is an error too, so that it cannot pass for a finished one.
pub fn check<G: Game<Position: Eq + Hash>>(
    game: &G,
    position: &G::Position,
    budget: Budget,
) -> Checked<G, u64> {
    let mut checker = Checker::<G, FxHashMap<_, _>>::new(game, &budget);
    if repeats(game, position) {
        let counters = (&mut checker.meter, &mut checker.checked);
        check_alike(game, vec![position.clone()], counters, checker.free_bytes)?;
    } else {
        checker.value(position)?;
    }
    Ok(checker.checked)
}

/// What a solver files a position under.
#[derive(PartialEq, Eq, Hash)]
enum TableKey<K> {
    Key(K),
    Index(usize),
}

/// A position's value; and if the game is impartial, its Grundy value.
type ValueAndGrundy = (Score, u32);

pub(super) struct Checker<'a, G: Game, M> {
    pub game: &'a G,
    pub meter: Meter<'a>,
    memo: M,
    /// The first position met under each key and each index, and its values. It is never used to skip a search.
    first: FxHashMap<TableKey<G::Key>, (G::Position, ValueAndGrundy)>,
    pub free_bytes: usize,
    pub line: Vec<G::Move>,
    /// How many times the promises of a position were tested.
    pub checked: u64,
    is_in_relaxed: bool,
}

impl<G: Game, M> Drop for Checker<'_, G, M> {
    fn drop(&mut self) {
        self.meter.budget.charge(self.meter.stats);
    }
}

impl<G: Game, M> Recursive for Checker<'_, G, M> {
    fn stack(&mut self) -> &mut Stack {
        &mut self.meter.stack
    }
}

impl<'a, G: Game, M: Memo<G::Position>> Checker<'a, G, M> {
    pub fn new(game: &'a G, budget: &'a Budget) -> Self {
        let (memo, first, line) = Default::default();
        let mut meter = Meter::new(budget, LONGEST_LINE, None);
        let free_bytes = budget.memory.unwrap_or(usize::MAX);
        meter.stack.cap = meter.stack.cap.min(free_bytes);
        Self { game, meter, memo, first, free_bytes, line, checked: 0, is_in_relaxed: false }
    }

    /// Frees all that is remembered.
    pub fn forget(&mut self) {
        (self.memo, self.first) = Default::default();
        self.free_bytes = self.meter.budget.memory.unwrap_or(usize::MAX);
    }

    pub fn remembered(&self) -> usize {
        self.first.len()
    }

    /// The values by plain minimax, once every promise from here on has been tested.
    pub fn value(&mut self, position: &G::Position) -> Checked<G, ValueAndGrundy> {
        if self.meter.stack.is_low() {
            let value = self.deeper(|this| this.value(position));
            return self.rule(position, value)?;
        }
        let visit = self.meter.visit(self.line.len());
        self.rule(position, visit)?;
        if let Some(outcome) = self.game.outcome(position) {
            return self.rule(position, in_range(outcome)).map(|outcome| (outcome, 0));
        }
        match self.memo.recall(position) {
            Some(Visit::Valued(value, grundy)) => return Ok((value, grundy)),
            Some(Visit::OnTheLine) => return self.rule(position, Err(Halt::Cycle)),
            None => {}
        }
        let bytes = self.memo.remember(position, Some(Visit::OnTheLine));
        let free = self.free_bytes.checked_sub(bytes).ok_or(CheckError::Unfinished);
        let values = free.and_then(|free| {
            self.free_bytes = free;
            self.search(position)
        });
        self.memo.remember(
            position,
            values.as_ref().ok().map(|&(value, grundy)| Visit::Valued(value, grundy)),
        );
        let values = values?;
        self.checked += 1;
        self.check_parts(position, values.1)?;
        self.check_relaxed(position, values.0).map(|()| values)
    }

    fn search(&mut self, position: &G::Position) -> Checked<G, ValueAndGrundy> {
        let game = self.game;
        let mut worths = Vec::new();
        let mut grundys = Vec::new();
        let is_impartial = game.parts(position).is_some();
        for &mv in &self.rule(position, non_empty(game.moves(position)))? {
            let step = game.play(position, mv);
            self.line.push(mv);
            let (next, grundy) = self.value(&step.position)?;
            self.line.pop();
            worths.push((mv, self.rule(position, step.checked_worth(next))?));
            if is_impartial {
                self.rule(position, impartial_step(step).and_then(|next| is_lost(game, &next)))?;
                grundys.push(grundy);
            }
        }
        let best = worths.iter().fold(worths[0], |best, &m| if m.1 > best.1 { m } else { best });
        let values = (best.1, least_missing(&grundys));
        self.check_hints(position, &worths, best)?;
        self.check_filing(position, TableKey::Key(game.key(position)), values)?;
        match game.index_of(position) {
            Some(index) if index >= game.index_count() => self.rule(position, Err(Halt::BadIndex)),
            Some(index) => {
                self.check_filing(position, TableKey::Index(index), values).map(|()| values)
            }
            None => Ok(values),
        }
    }

    fn check_parts(&mut self, position: &G::Position, grundy: u32) -> Checked<G, ()> {
        // With no memo, a position that is its own only part would be checked for ever.
        let is_remembered = self.memo.recall(position).is_some();
        let Some(parts) = self.game.parts(position).filter(|_| is_remembered) else {
            return Ok(());
        };
        let of_parts =
            parts.iter().try_fold(0, |sum, part| self.value(part).map(|own| sum ^ own.1))?;
        if of_parts != grundy {
            let kind = FaultKind::WrongParts { grundy, of_parts };
            return self.fail(Fault::in_method(position, kind));
        }
        Ok(())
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
            let (relaxed_value, _) = relaxed_value?;
            if relaxed_value != value && (relaxed_value > value) != favours_mover {
                let kind = FaultKind::WrongRelaxation { value, other: relaxed_value };
                return self.fail(Fault::in_method(position, kind).beside(&relaxed));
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
        let broken = |kind, mv| self.fail(Fault { mv, ..Fault::in_method(position, kind) });
        if !Bounds::of_all_values(self.game.win()).contains(value) {
            return broken(FaultKind::BeyondWin { value }, None);
        }
        let bounds = self.game.bounds(position);
        if !bounds.contains(value) {
            return broken(FaultKind::OutsideBounds { value, bounds }, None);
        }
        if bounds.value().is_some() {
            return Ok(());
        }
        // These two targets are the hardest to settle rightly, and the others show a bound that overshoots.
        for target in [value, value + 1, value - 2, value + 3] {
            if bounds.settles(target).is_none() {
                let bounds = self.game.bounds_for(position, target);
                if !bounds.contains(value) {
                    return broken(FaultKind::OutsideBoundsFor { value, target, bounds }, None);
                }
            }
        }
        let candidates = self.game.candidates(position);
        if let Some(&mv) = candidates.iter().find(|&&mv| worths.iter().all(|legal| legal.0 != mv)) {
            return broken(FaultKind::IllegalCandidate, Some(mv));
        }
        if !worths.iter().any(|(mv, worth)| *worth == value && candidates.contains(mv)) {
            return broken(FaultKind::NoBestCandidate { value }, Some(best_move));
        }
        Ok(())
    }

    fn check_filing(
        &mut self,
        position: &G::Position,
        filed: TableKey<G::Key>,
        values: ValueAndGrundy,
    ) -> Checked<G, ()> {
        let shared = if matches!(filed, TableKey::Key(_)) { Shared::Key } else { Shared::Index };
        self.first.try_reserve(1).map_err(|_| CheckError::Unfinished)?;
        let first = self.first.entry(filed).or_insert_with(|| (position.clone(), values));
        if first.1 == values {
            return Ok(());
        }
        let (other, others) = first.clone();
        let kind = if values.0 == others.0 {
            FaultKind::GrundyValuesDiffer { shared, grundy: values.1, other: others.1 }
        } else {
            FaultKind::ValuesDiffer { shared, value: values.0, other: others.0 }
        };
        self.fail(Fault::in_method(position, kind).beside(&other))
    }

    /// The `result` of applying the rules to `position`, as a check reports it.
    pub fn rule<T>(&self, position: &G::Position, result: Result<T, Halt>) -> Checked<G, T> {
        result.or_else(|halt| match halt {
            Halt::Budget | Halt::TooDeep | Halt::OutOfStack => Err(CheckError::Unfinished),
            _ => self.fail(Fault::in_rules(position, halt.into_error(|| Unproven::NOTHING))),
        })
    }

    /// Reports a `fault` at the end of the current line of play.
    fn fail<T>(&self, fault: Fault<G::Position, G::Move>) -> Checked<G, T> {
        Err(Fault { line: self.line.clone(), ..fault }.into())
    }
}
