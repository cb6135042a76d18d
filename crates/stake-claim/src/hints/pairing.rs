//! Bounds from pairing the empty cells.
//!
//! A player who answers each stone on its partner gets a cell of every pair. If there is no stone to answer,
//! any cell will do, since a stone never hurts. So they score at least the least of the endings in which each
//! pair is split, and those can be looked up one by one: 2⁷ for 14 cells, where a search would take thousands.
//!
//! That holds for any pairs. The bound is near the value if partners matter about equally, so they are neighbours in
//! order of influence. With the cells a to e in that order:
//!
//! ```text
//! the mover takes a, and pairs bc and de      at least the least of abd, abe, acd and ace
//! the other pairs ab and cd, and gives up e   at most the most of ace, ade, bce and bde
//! ```

use bitboard::Bits;
use search::{Bounds, Score};

/// The first of the two bounds that settles `target`.
///
/// `cells` are all the empty ones, and `score` is the mover's if the other player gets these of them.
#[inline]
pub fn bounds(cells: &[u8], target: Score, score: impl Fn(Bits) -> Score) -> Bounds {
    let (pairs, unpaired) = cells[1..].as_chunks();
    let unpaired: Bits = unpaired.iter().copied().collect();
    if let Some(least) = least_from(target, pairs, |theirs| score(theirs | unpaired)) {
        return Bounds::at_least(least);
    }
    let most = least_from(1 - target, cells.as_chunks().0, |theirs| -score(theirs));
    most.map_or(Bounds::ANY, |most| Bounds::at_most(-most))
}

/// The least `score` for one cell of each pair, unless that is below `floor`.
#[inline]
fn least_from(floor: Score, pairs: &[[u8; 2]], score: impl Fn(Bits) -> Score) -> Option<Score> {
    let mut chosen: Bits = pairs.iter().map(|&[better, _]| better).collect();
    let mut least = score(chosen);
    // A Gray code, which visits every choice by changing one pair at a time.
    for step in 1..1u32 << pairs.len() {
        if least < floor {
            return None;
        }
        let [one, other] = pairs[step.trailing_zeros() as usize].map(Bits::<u64>::one);
        chosen = Bits(chosen.0 ^ one.0 ^ other.0);
        least = least.min(score(chosen));
    }
    (least >= floor).then_some(least)
}
