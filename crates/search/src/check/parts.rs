//! Holds an impartial game's parts and keys against Grundy values that are worked out on whole positions.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::checker::{Checked, Checker, Values};
use super::fault::{CheckError, Promise};
use crate::budget::{Budget, Recursive};
use crate::game::{Impartial, Score, impartial_step, is_lost, non_empty};

/// Tests the promises of [`Impartial`] in every position that can follow `position`, and in their parts.
///
/// The reference is plain minimax on whole positions, extended from the winner to the Grundy value. It splits nothing
/// and trusts no key. Returns how many positions it checked. It keeps them all, so limit its memory by the nodes of `budget`.
///
/// # Errors
///
/// As [`check`](crate::check).
pub fn check_parts<G: Impartial<Position: Eq + Hash>>(
    game: &G,
    position: &G::Position,
    budget: Budget,
) -> Result<u64, CheckError<G::Position, G::Move>> {
    let mut checker = Checker::new(game, position, &budget, FxHashMap::default());
    checker.grundy(position)?;
    Ok(checker.checked)
}

impl<G: Impartial<Position: Eq + Hash>> Checker<'_, G, FxHashMap<G::Position, Score>> {
    fn grundy(&mut self, position: &G::Position) -> Checked<G, Score> {
        if self.meter.stack.is_low() {
            let value = self.deeper(|this| this.grundy(position));
            return self.rule(position, value)?;
        }
        let (game, visit) = (self.game, self.meter.visit(self.line.len()));
        if self.rule(position, visit.and_then(|()| is_lost(game, position)))? {
            return Ok(0);
        }
        if let Some(value) = self.values.recall(position) {
            return Ok(value);
        }
        let mut options = Vec::new();
        for mv in self.rule(position, non_empty(game.moves(position)))? {
            let next = self.rule(position, impartial_step(game.play(position, mv)))?;
            self.line.push(mv);
            options.push(self.grundy(&next)?);
            self.line.pop();
        }
        let grundy = (0..).find(|value| !options.contains(value)).unwrap_or_default();
        if !self.values.remember(position, grundy) {
            return Err(CheckError::Unfinished);
        }
        self.checked += 1;

        let of_parts = game
            .parts(position)
            .into_iter()
            .try_fold(0, |sum, part| Ok(sum ^ self.grundy(&part)?))?;
        if of_parts != grundy {
            return self.fault(
                position,
                Promise::Parts { grundy: grundy as u32, of_parts: of_parts as u32 },
            );
        }
        match self
            .seen
            .entry(game.key(position))
            .or_insert_with(|| (position.clone(), grundy))
            .clone()
        {
            (_, other_grundy) if other_grundy == grundy => Ok(grundy),
            (other, other_grundy) => self.fault(
                position,
                Promise::GrundyKey {
                    grundy: grundy as u32,
                    other,
                    other_grundy: other_grundy as u32,
                },
            ),
        }
    }
}
