//! A quick game to the end, for guessing a move.
//!
//! Good play is about diagonals, which are easy to join and to cut. Stones that fell wholly at random would settle those by
//! luck, so a player mostly takes such a *crossing* first, and above all one that the last stone has made:
//!
//! ```text
//! 0 .      1 has just taken one of the two cells between,
//! 1 0      so 0 takes the other
//! ```
//!
//! The other rules are followed only some of the time. A cell that a player always took would seem to make no
//! difference to them.

use bitboard::Bits;

use super::next_random;
use crate::regions::Regions;

/// How often, in 256ths, a player takes a crossing; and else a cell near the stones of both sides.
const CROSSING: u8 = 192;
const CONTESTED: u8 = 150;

/// Fills the `empty` cells. The mover's stones come first, in the argument and in the result.
pub fn fill(
    regions: &Regions,
    [mut mine, mut theirs]: [Bits; 2],
    mut empty: Bits,
    mut seed: u64,
) -> [Bits; 2] {
    let mut unseen = [0; 64];
    let mut count = 0;
    for cell in empty.iter() {
        unseen[count % 64] = cell;
        count += 1;
    }
    let is_odd = count % 2 == 1;
    let mut stone = Bits::NONE;
    while empty.any() {
        seed = next_random(seed);
        let [.., first_roll, second_roll, rotation] = seed.to_le_bytes();
        let when =
            |is_chosen: bool, cells: Bits| if is_chosen { cells & empty } else { Bits::NONE };
        let near_both = (regions.widened(mine) | regions.corners(mine))
            & regions.widened(regions.widened(theirs) & empty);
        let choices = [
            regions.beyond_corners(stone, mine) & empty,
            when(first_roll < CROSSING, regions.crossings([mine, theirs])),
            when(second_roll < CONTESTED, near_both),
        ];
        // The first choice that has any cells is taken.
        let mut cells = Bits::NONE;
        for choice in choices.into_iter().rev() {
            cells = if choice.any() { choice } else { cells };
        }
        // Rotating by a random amount makes the lowest cell a random one.
        let lowest = Bits(cells.0.rotate_right(rotation.into())).lowest();
        stone = Bits(lowest.0.rotate_left(rotation.into()));
        // With no such cell, the player takes any empty cell at random.
        while !(stone & empty).any() {
            seed = next_random(seed);
            let place = (((seed >> 32) * count as u64) >> 32) as usize;
            count -= 1;
            stone = Bits::one(unseen[place % 64]);
            unseen[place % 64] = unseen[count % 64];
        }
        empty -= stone;
        (mine, theirs) = (theirs, mine | stone);
    }
    if is_odd { [theirs, mine] } else { [mine, theirs] }
}
