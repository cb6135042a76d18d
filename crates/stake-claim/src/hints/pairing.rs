//! Bounds on a position's value from a pairing strategy.
//!
//! Split the empty cells into pairs. Whenever the opponent takes one cell of a pair, a player can take the other, and
//! so get at least one cell of every pair. When no such reply is needed, the player takes any cell, because an extra
//! stone never hurts its owner.
//!
//! Now consider every full board on which each player has one cell of each pair. The player is sure to score at least
//! the minimum over those boards. Their scores are looked up in a table. For 14 empty cells that takes 2⁷ lookups,
//! whereas a search would visit thousands of nodes.
//!
//! Any choice of pairs gives a valid bound. The bound is tightest when the two cells of a pair matter about
//! equally, so the cells are sorted by their influence on the score, and neighbours in that order are paired.
//!
//! For example, suppose that five cells are empty, and that their sorted order is a, b, c, d, e. Below, each final
//! board is named by the cells that the *mover* (the player to move) gets:
//!
//! ```text
//! lower bound: the mover takes a, then pairs b-c and d-e       min(abd, abe, acd, ace)
//! upper bound: the opponent pairs a-b and c-d, and concedes e  max(ace, ade, bce, bde)
//! ```

use bitboard::Bits;
use search::{Bounds, Score};

/// Tries to decide whether the value is at least `target`.
///
/// Returns a lower bound if the mover's pairing strategy guarantees at least `target`. Otherwise, returns an upper
/// bound if the opponent's pairing strategy keeps the mover below `target`. If neither strategy succeeds, returns
/// [`Bounds::ANY`].
///
/// `cells` lists all the empty cells, starting with the one that affects the score most. `score` receives the cells
/// that the opponent gets, and returns the mover's final score.
#[inline]
pub fn bounds(cells: &[u8], target: Score, score: impl Fn(Bits) -> Score) -> Bounds {
    let (pairs, unpaired) = cells[1..].as_chunks();
    let unpaired: Bits = unpaired.iter().copied().collect();
    if let Some(least) = worst_split(target, pairs, |theirs| score(theirs | unpaired)) {
        return Bounds::at_least(least);
    }
    let most = worst_split(1 - target, cells.as_chunks().0, |theirs| -score(theirs));
    most.map_or(Bounds::ANY, |most| Bounds::at_most(-most))
}

/// Returns the minimum `score` over all ways to choose one cell from each pair. Returns `None` as soon as a score
/// is below `floor`.
#[inline]
fn worst_split(floor: Score, pairs: &[[u8; 2]], score: impl Fn(Bits) -> Score) -> Option<Score> {
    let mut chosen: Bits = pairs.iter().map(|&[better, _]| better).collect();
    let mut least = score(chosen);
    // Visit the choices in Gray code order, so that each step changes only one pair.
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
