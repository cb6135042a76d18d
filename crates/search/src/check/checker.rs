//! Plain minimax, testing each promise on its way back up.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::alike::check_alike;
use super::fault::{CheckError, Checked, Fault};
use super::indices::wrong_index;
use super::kind::{FaultKind, Shared};
use super::memo::{Memo, Visit};
use crate::algorithms::least_missing;
use crate::budget::{Budget, LONGEST_LINE, Meter, Recursive, Stack};
use crate::error::Unproven;
use crate::game::{
    Bounds, Game, Score, impartial_step, in_range, is_lost, non_empty, position_bytes, repeats,
};
use crate::halt::Halt;

const INDICES_PER_BUDGET_CHECK: usize = 1 << 16;

/// Tests the promises of the key, the index, the parts and the hints in every position that can follow `position`. If
/// the game gives [`position_at`](Game::position_at), the position of every index is checked too.
///
/// The reference is minimax with no pruning. It remembers values under whole positions, never under keys, so it trusts
/// nothing but the rules. In a game that repeats, the check tests that positions with equal keys have matching moves,
/// and compares `position_at` and `predecessors` with `moves`.
///
/// Returns the number of unfinished positions checked. All of them are kept in memory, so for a large game see
/// [`check_sampled`](crate::check_sampled).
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
    let mut starts = vec![position.clone()];
    checker.add_every_index(&mut starts)?;
    if starts.iter().any(|start| repeats(game, start)) {
        check_alike(game, starts, &mut checker.meter, &mut checker.checked, checker.free_bytes)?;
    } else {
        for start in &starts {
            checker.value(start)?;
        }
    }
    Ok(checker.checked)
}

/// What a solver stores a position's value under.
#[derive(PartialEq, Eq, Hash)]
enum TableKey<K> {
    Key(K),
    Index(usize),
}

/// What plain minimax finds for a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ValueAndGrundy {
    value: Score,
    /// The Grundy value in an impartial game, and otherwise 0.
    grundy: u32,
}

pub(super) struct Checker<'a, G: Game, M> {
    pub game: &'a G,
    pub meter: Meter<'a>,
    memo: M,
    /// The first position met under each key and each index, and its values. This is never used to skip a search.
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
        let mut meter = Meter::new(budget, LONGEST_LINE, None);
        let free_bytes = budget.memory.unwrap_or(usize::MAX);
        meter.stack.cap = meter.stack.cap.min(free_bytes);
        Self {
            game,
            meter,
            memo: M::default(),
            first: FxHashMap::default(),
            free_bytes,
            line: Vec::new(),
            checked: 0,
            is_in_relaxed: false,
        }
    }

    /// Adds the unfinished position of each index to the `starts`, and tests that it has that index.
    fn add_every_index(&mut self, starts: &mut Vec<G::Position>) -> Checked<G, ()>
    where
        G::Position: Eq,
    {
        for index in 0..self.game.index_count() {
            let Some(position) = self.game.position_at(index) else {
                // An unused index is not counted as a node, but a limit on the time still holds.
                if index.is_multiple_of(INDICES_PER_BUDGET_CHECK) {
                    self.meter.check().or(Err(CheckError::Unfinished))?;
                }
                continue;
            };
            self.meter.visit(0).or(Err(CheckError::Unfinished))?;
            if let Some(fault) = wrong_index(self.game, &position, index) {
                return Err(fault.into());
            }
            if self.game.outcome(&position).is_none() && position != starts[0] {
                // The check holds each start in a list, a queue and a set.
                let bytes = 6 * size_of::<G::Position>() + 3 * position_bytes(self.game, &position);
                self.free_bytes =
                    self.free_bytes.checked_sub(bytes).ok_or(CheckError::Unfinished)?;
                starts.push(position);
            }
        }
        Ok(())
    }

    /// Frees all that is remembered.
    pub fn forget(&mut self) {
        self.memo = M::default();
        self.first = FxHashMap::default();
        self.free_bytes = self.meter.budget.memory.unwrap_or(usize::MAX);
    }

    pub fn remembered(&self) -> usize {
        self.first.len()
    }

    /// The values by plain minimax, once every promise from here on has been tested.
    pub fn value(&mut self, position: &G::Position) -> Checked<G, ValueAndGrundy> {
        if self.meter.stack.is_low() {
            let value = self.deeper(|this| this.value(position));
            return self.or_check_error(position, value)?;
        }
        let visit = self.meter.visit(self.line.len());
        self.or_check_error(position, visit)?;
        if let Some(outcome) = self.game.outcome(position) {
            let value = self.or_check_error(position, in_range(outcome))?;
            return Ok(ValueAndGrundy { value, grundy: 0 });
        }
        match self.memo.recall(position) {
            Some(Visit::Valued(value, grundy)) => return Ok(ValueAndGrundy { value, grundy }),
            Some(Visit::OnTheLine) => return self.or_check_error(position, Err(Halt::Cycle)),
            None => {}
        }

        let bytes = self.memo.remember(position, Some(Visit::OnTheLine));
        let result = match self.free_bytes.checked_sub(bytes) {
            Some(free_bytes) => {
                self.free_bytes = free_bytes;
                self.search(position)
            }
            None => Err(CheckError::Unfinished),
        };
        // A position whose search failed is forgotten, or the next visit would take it for a cycle.
        let visit = result.as_ref().ok().map(|values| Visit::Valued(values.value, values.grundy));
        self.memo.remember(position, visit);
        let values = result?;

        self.checked += 1;
        self.check_parts(position, values.grundy)?;
        self.check_relaxed(position, values.value)?;
        Ok(values)
    }

    fn search(&mut self, position: &G::Position) -> Checked<G, ValueAndGrundy> {
        let game = self.game;
        let mut worths = Vec::new();
        let mut grundys = Vec::new();
        let is_impartial = game.parts(position).is_some();
        for &mv in &self.or_check_error(position, non_empty(game.moves(position)))? {
            let step = game.play(position, mv);
            self.line.push(mv);
            let ValueAndGrundy { value: next, grundy } = self.value(&step.position)?;
            self.line.pop();
            worths.push((mv, self.or_check_error(position, step.checked_worth(next))?));
            if is_impartial {
                self.or_check_error(
                    position,
                    impartial_step(step).and_then(|next| is_lost(game, &next)),
                )?;
                grundys.push(grundy);
            }
        }

        let mut best = worths[0];
        for &(mv, worth) in &worths {
            if worth > best.1 {
                best = (mv, worth);
            }
        }
        let values = ValueAndGrundy { value: best.1, grundy: least_missing(&grundys) };

        self.check_hints(position, &worths, best)?;
        self.check_table_key(position, TableKey::Key(game.key(position)), values)?;
        if let Some(index) = game.index_of(position) {
            if index >= game.index_count() {
                return self.or_check_error(position, Err(Halt::BadIndex));
            }
            self.check_table_key(position, TableKey::Index(index), values)?;
        }
        Ok(values)
    }

    fn check_parts(&mut self, position: &G::Position, grundy: u32) -> Checked<G, ()> {
        // With no memo, a position that is its own only part would be checked for ever.
        let is_remembered = self.memo.recall(position).is_some();
        let Some(parts) = self.game.parts(position).filter(|_| is_remembered) else {
            return Ok(());
        };
        let mut of_parts = 0;
        for part in parts.iter() {
            of_parts ^= self.value(part)?.grundy;
        }
        if of_parts != grundy {
            let kind = FaultKind::WrongParts { grundy, of_parts };
            return self.fail(Fault::in_method(position, kind));
        }
        Ok(())
    }

    /// Checks the relaxed games too, but not their own relaxations, which no search asks for.
    fn check_relaxed(&mut self, position: &G::Position, value: Score) -> Checked<G, ()> {
        if self.is_in_relaxed {
            return Ok(());
        }
        for favours_mover in [true, false] {
            let Some(relaxed) = self.game.relaxed(position, favours_mover) else { continue };
            self.is_in_relaxed = true;
            let relaxed_value = self.value(&relaxed);
            self.is_in_relaxed = false;
            let relaxed_value = relaxed_value?.value;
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
        // The first two targets are the hardest to settle correctly, and the others reveal a bound that overshoots.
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

    /// Checks that `position` has the same values as the first position that was seen with this `table_key`.
    fn check_table_key(
        &mut self,
        position: &G::Position,
        table_key: TableKey<G::Key>,
        values: ValueAndGrundy,
    ) -> Checked<G, ()> {
        let shared =
            if matches!(table_key, TableKey::Key(_)) { Shared::Key } else { Shared::Index };
        self.first.try_reserve(1).map_err(|_| CheckError::Unfinished)?;
        let (other, others) =
            self.first.entry(table_key).or_insert_with(|| (position.clone(), values));
        if *others == values {
            return Ok(());
        }
        let other = other.clone();
        let kind = if values.value == others.value {
            FaultKind::GrundyValuesDiffer { shared, grundy: values.grundy, other: others.grundy }
        } else {
            FaultKind::ValuesDiffer { shared, value: values.value, other: others.value }
        };
        self.fail(Fault::in_method(position, kind).beside(&other))
    }

    /// Turns a halt in `position` into a check's error: unfinished for a limit, and otherwise a fault in the rules.
    pub fn or_check_error<T>(
        &self,
        position: &G::Position,
        result: Result<T, Halt>,
    ) -> Checked<G, T> {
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
