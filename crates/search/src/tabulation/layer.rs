//! One layer of retrograde analysis, which solves a game backwards from its finished positions.
//!
//! Layer `n` is the set of positions from which best play ends the game in `n` moves. Each position is represented by
//! its index (see `Game::index_of`).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::memory::FreeBytes;
use crate::halt::Halt;

/// A bit set of indices, which several threads can update. The bits are stored in 64-bit *words*: index `i` is bit
/// `i % 64` of word number `i / 64`.
///
/// The caller keeps a separate list of which words are non-zero. That list lets the caller read a small layer without
/// scanning every word.
pub(super) struct Layer(Vec<AtomicU64>);

impl Layer {
    /// Creates an empty set that can hold the indices below `index_count`. Subtracts the set's memory from `free`.
    pub fn new(index_count: usize, free: &mut FreeBytes) -> Result<Self, Halt> {
        let mut bits = Vec::new();
        free.lengthen_with(&mut bits, index_count.div_ceil(64), AtomicU64::default)?;
        // Also account for the caller's list of non-zero words, which has at most one `u32` for each word.
        free.exchange(0, size_of_val(&bits[..]) / 2)?;
        Ok(Self(bits))
    }

    /// Adds `index` to the set. If the word that holds its bit was zero until now, appends that word's number to
    /// `words`.
    #[inline]
    pub fn add(&self, index: usize, words: &mut Vec<u32>) {
        if self.0[index / 64].fetch_or(1 << (index % 64), Relaxed) == 0 {
            words.push((index / 64) as u32);
        }
    }

    /// Clears word number `word`, and returns the indices that it contained.
    #[inline]
    pub fn take(&self, word: u32) -> impl Iterator<Item = usize> + use<> {
        ones(self.0[word as usize].swap(0, Relaxed)).map(move |bit| 64 * word as usize + bit)
    }
}

/// Returns the bit numbers of the 1 bits in `bits`, lowest first.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// Sorts a list of word numbers. This is a separate, non-generic function so that the sort is compiled once, instead of
/// once for each game.
#[inline(never)]
pub(super) fn sort(words: &mut [u32]) {
    words.sort_unstable();
}
