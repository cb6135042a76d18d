//! A layer of retrograde analysis: the indices of all the positions that end in the same number of moves.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::memory::FreeBytes;
use crate::halt::Halt;

/// A set of indices, as one bit each in a list of 64-bit words.
///
/// The caller keeps a separate list of the words that are not 0, so that reading a small layer needs no scan of all the words.
pub(super) struct Layer(Vec<AtomicU64>);

impl Layer {
    /// An empty set, with room for the indices below `index_count`.
    pub fn new(index_count: usize, free: &mut FreeBytes) -> Result<Self, Halt> {
        let mut bits = Vec::new();
        free.lengthen_with(&mut bits, index_count.div_ceil(64), AtomicU64::default)?;
        // Reserve memory for the caller's list too, which has at most one `u32` for each word.
        free.exchange(0, size_of_val(&bits[..]) / 2)?;
        Ok(Self(bits))
    }

    /// Adds `index` to the set. If its word was 0, the word's number is added to `words`.
    #[inline]
    pub fn add(&self, index: usize, words: &mut Vec<u32>) {
        if self.0[index / 64].fetch_or(1 << (index % 64), Relaxed) == 0 {
            words.push((index / 64) as u32);
        }
    }

    /// Removes all the indices in one `word` from the set, and returns them.
    #[inline]
    pub fn take(&self, word: u32) -> impl Iterator<Item = usize> + use<> {
        ones(self.0[word as usize].swap(0, Relaxed)).map(move |bit| 64 * word as usize + bit)
    }
}

/// The numbers of the bits that are 1, from the lowest.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// Sorts a layer's list of words. This is a function of its own so that it is compiled once, and not for each game.
#[inline(never)]
pub(super) fn sort(words: &mut [u32]) {
    words.sort_unstable();
}
