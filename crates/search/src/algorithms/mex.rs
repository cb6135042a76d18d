//! Computes Grundy values by the textbook method.
//!
//! A position of an impartial game splits into independent *parts*, and its Grundy value is the XOR of the parts'
//! Grundy values. The *options* of a part are the positions that are one move away from it. A part's Grundy value is
//! the *mex* (minimum excluded value) of its options: the smallest number that is not the Grundy value of any option.
//!
//! This search visits every option exactly once. The search in the `grundy` module instead tests one possible Grundy
//! value at a time. That lets it skip many options, but it may visit the same option again in each test. So this search
//! is the faster of the two for solving a whole series of positions, but is far slower for one large position.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::grundy::{least_missing, unfinished_parts};
use crate::budget::{Meter, Recursive, Stack};
use crate::game::{Game, impartial_step, non_empty, position_and_key_bytes};
use crate::halt::Halt;
use crate::heap::heap_bytes;

/// The Grundy values of all the parts solved so far. Unlike a transposition table, this never discards an entry.
pub(crate) struct GrundyMemo<K> {
    values: FxHashMap<K, u32>,
    key_bytes: usize,
}

impl<K: Eq + Hash> GrundyMemo<K> {
    pub fn new() -> Self {
        Self { values: FxHashMap::default(), key_bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.values.capacity() * (size_of::<(K, u32)>() + 2) + self.key_bytes
    }
}

pub(crate) struct MexSearch<'s, 'm, G: Game> {
    pub game: &'s G,
    pub memo: &'s mut GrundyMemo<G::Key>,
    pub max_bytes: usize,
    pub meter: &'s mut Meter<'m>,
}

impl<G: Game> Recursive for MexSearch<'_, '_, G> {
    fn stack(&mut self) -> &mut Stack {
        &mut self.meter.stack
    }

    fn reserve(&mut self, stack_bytes: usize) -> usize {
        self.memo.bytes().saturating_add(stack_bytes)
    }
}

impl<G: Game> MexSearch<'_, '_, G> {
    /// Returns the Grundy value of `position`, which may have any number of parts.
    #[inline]
    pub fn value(&mut self, position: &G::Position, ply: usize) -> Result<u32, Halt> {
        let mut sum = 0;
        for part in &unfinished_parts(self.game, position)? {
            let key = self.game.key(part);
            sum ^= match self.memo.values.get(&key) {
                Some(&value) => value,
                None => self.compute_value(part, &key, ply)?,
            };
        }
        Ok(sum)
    }

    /// Computes the Grundy value of a part that is not in the memo, and adds it to the memo.
    #[inline]
    fn compute_value(&mut self, part: &G::Position, key: &G::Key, ply: usize) -> Result<u32, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.compute_value(part, key, ply))?;
        }
        let moves = non_empty(self.game.moves(part))?;
        let mut values = Vec::with_capacity(moves.len());
        let bytes =
            position_and_key_bytes(self.game, part, key) + moves.heap_bytes() + 4 * moves.len();
        self.holding(bytes, |this| {
            for &mv in &moves {
                this.meter.visit(ply)?;
                let option = impartial_step(this.game.play(part, mv))?;
                values.push(this.value(&option, ply + 1)?);
            }
            Ok(())
        })?;

        // Inserting into a full hash map allocates a new map of twice the size while the old map still exists. So the
        // memory use briefly triples.
        let is_full = self.memo.values.len() == self.memo.values.capacity();
        if self.memo.bytes() * if is_full { 3 } else { 1 } > self.max_bytes {
            return Err(Halt::TooManyPositions);
        }
        let value = least_missing(&values);
        self.memo.key_bytes += heap_bytes(key);
        self.memo.values.insert(key.clone(), value);
        Ok(value)
    }
}
