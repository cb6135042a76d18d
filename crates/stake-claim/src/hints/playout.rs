//! A playout: a fast, semi-random game to the end. The solver uses playouts to guess a move when it cannot prove one.
//!
//! Good play depends on diagonally adjacent stones, because a single move can join two such stones or cut them apart.
//! The empty cell where that move would be made is called a *crossing*:
//!
//! ```text
//! 0 .      player 1 has just played below the upper 0, threatening to cut,
//! 1 0      so player 0 takes the empty cell and joins the two 0s
//! ```
//!
//! With uniformly random moves, luck would decide who gets each crossing. Instead, each move follows the first of these
//! rules that applies:
//!
//! 1. If the opponent's last move threatens to cut at a crossing, take that crossing.
//! 2. With probability [`CROSSING_CHANCE`], take any crossing.
//! 3. With probability [`CONTESTED_CHANCE`], take a cell that is near both players' stones.
//! 4. Take a random empty cell.
//!
//! Rules 2 and 3 are skipped some of the time on purpose. The solver rates a cell by the results of the playouts in
//! which the player got that cell. If the player took a cell in every playout, its rating would be the average of all
//! playouts, and so even a vital cell would not stand out.

use bitboard::Bits;

use super::next_random;
use crate::regions::Regions;

/// The probability, out of 256, that a player takes a crossing if there is one.
const CROSSING_CHANCE: u8 = 192;
/// The probability, out of 256, that a player takes a cell near both players' stones. This applies only if the move
/// does not take a crossing.
const CONTESTED_CHANCE: u8 = 150;

/// Plays until no `empty` cell is left, and returns both players' final stones. In both the argument `[mine, theirs]`
/// and the result, index 0 is the player who makes the first move of the playout.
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
        let near_both = (regions.widened(mine) | regions.diagonal_neighbours(mine))
            & regions.widened(regions.widened(theirs) & empty);
        let choices = [
            regions.crossings_at(stone, mine) & empty,
            when(first_roll < CROSSING_CHANCE, regions.crossings([mine, theirs])),
            when(second_roll < CONTESTED_CHANCE, near_both),
        ];
        // Select the first non-empty set in `choices`.
        let mut cells = Bits::NONE;
        for choice in choices.into_iter().rev() {
            cells = if choice.any() { choice } else { cells };
        }
        // Pick a random cell of that set: rotate the set by a random amount, keep only its lowest set bit, and rotate
        // that bit back.
        let lowest = Bits(cells.0.rotate_right(rotation.into())).lowest();
        stone = Bits(lowest.0.rotate_left(rotation.into()));
        // If `choices` offered no cell, remove random cells from `unseen` until an empty cell comes up. `unseen` can
        // hold occupied cells, because a move from `choices` does not remove its cell from that list.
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
