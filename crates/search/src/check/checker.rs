//! The exhaustive check of a `Game` implementation. It finds the true value of every position by minimax with no
//! pruning, and then tests the game's keys and hints against those values.
//!
//! A *hint* is an optional method of `Game` that speeds up solving. A method's *promise* is its documented contract.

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

/// Checks a game's key, index, parts and *hints* (the optional methods of [`Game`] that speed up solving). Each must
/// keep its documented promise in every position that is reachable from `position`.
///
/// If the game implements [`position_at`](Game::position_at), the position at every index is checked too.
///
/// The check finds the true value of each position by minimax with no pruning. That search caches values by whole
/// position instead of by key, so a wrong key cannot mislead it.
///
/// If positions can repeat, minimax cannot be used. The check then verifies that positions with equal keys have moves
/// with the same effects. It also verifies that `position_at` and `predecessors` are consistent with `moves`.
///
/// Returns the number of unfinished positions checked. All of them are kept in memory, so use
/// [`check_sampled`](crate::check_sampled) for a large game.
///
/// # Errors
///
/// Returns the first fault that is found. Unless positions can repeat, a position is checked after the positions that
/// its moves lead to. So those later positions are known to be free of faults.
///
/// Running out of `budget` is also an error, so that an incomplete check cannot be mistaken for a successful one.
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

/// A key or an index: the two things under which a solver may store a position's value.
#[derive(PartialEq, Eq, Hash)]
enum TableKey<K> {
    Key(K),
    Index(usize),
}

/// The true value and the true Grundy value of a position, as computed by minimax with no pruning.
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
    /// For each key and each index, the first position seen with it, and that position's true values. The map detects
    /// two positions that share a key or an index but have different values. It is never used to skip a search.
    first: FxHashMap<TableKey<G::Key>, (G::Position, ValueAndGrundy)>,
    pub free_bytes: usize,
    pub line: Vec<G::Move>,
    /// The number of positions checked. A position that is not kept in `memo` may be checked more than once, and is
    /// counted each time.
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

    /// Checks that `index_of` inverts `position_at` for every index, and adds each unfinished position to `starts`.
    fn add_every_index(&mut self, starts: &mut Vec<G::Position>) -> Checked<G, ()>
    where
        G::Position: Eq,
    {
        for index in 0..self.game.index_count() {
            let Some(position) = self.game.position_at(index) else {
                // The time limit is normally checked as nodes are counted. An index with no position does not count as
                // a node, so check the time limit here.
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
                // Each starting position may be stored three times: in `starts`, and in the queue and the set that
                // `check_alike` builds.
                let bytes = 6 * size_of::<G::Position>() + 3 * position_bytes(self.game, &position);
                self.free_bytes =
                    self.free_bytes.checked_sub(bytes).ok_or(CheckError::Unfinished)?;
                starts.push(position);
            }
        }
        Ok(())
    }

    /// Discards all stored positions, and frees their memory.
    pub fn forget(&mut self) {
        self.memo = M::default();
        self.first = FxHashMap::default();
        self.free_bytes = self.meter.budget.memory.unwrap_or(usize::MAX);
    }

    pub fn remembered(&self) -> usize {
        self.first.len()
    }

    /// Returns the true value and Grundy value of `position`, after checking that position and every position reachable
    /// from it.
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
        // If the search failed, remove the position from the memo. Otherwise the position would stay marked as
        // `OnTheLine` (being searched), and the next visit to it would wrongly report a cycle.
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
        // Skip this check if the memo stores nothing, which is the case if positions are not `Eq + Hash`. `Game::parts`
        // may return `position` itself as the only part. Without a memo, `value` and `check_parts` would then call each
        // other for ever.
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

    /// Checks `Game::relaxed`, which returns a variant of `position` with one player handicapped. `value` is the true
    /// value of `position`.
    ///
    /// - If the variant favours the player to move, its value must be `>= value`.
    /// - If the variant favours the opponent, its value must be `<= value`.
    ///
    /// The positions in each variant get all the usual checks, except for this one. No search calls `Game::relaxed`
    /// inside a variant, so the checker does not call it there either.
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
        // `Game::bounds_for` tries to answer the question "is `value >= target`?". The answer changes from yes to no
        // between the targets `value` and `value + 1`, so mistakes are most likely there.
        //
        // The other two targets catch a false bound that happens to give the right answer. For example, take the target
        // `value - 2`. A lower bound of `value + 1` is false, but it correctly answers yes.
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

    /// Checks that `position` has the same value and Grundy value as the first position that was seen with this
    /// `table_key`.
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

    /// Converts an error in `result`, which occurred at `position`, to a [`CheckError`]. If a limit on time, nodes,
    /// depth or memory was reached, the error becomes `Unfinished`. Any other error becomes a fault in the game's
    /// rules.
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

    /// Returns `fault` as an error, with the moves of the current line of play attached.
    fn fail<T>(&self, fault: Fault<G::Position, G::Move>) -> Checked<G, T> {
        Err(Fault { line: self.line.clone(), ..fault }.into())
    }
}
