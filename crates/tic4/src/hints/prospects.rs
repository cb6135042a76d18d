//! A summary of one player's *live* lines: those that contain no enemy stone and so can still be completed.
//!
//! A line's *gap* is its empty cells. The player's *potential* is the sum of 2^-n over the live lines, where n is
//! the size of the gap. A low potential proves that the player cannot win.

use bitboard::{Bits, Word};

use super::pairing;

/// The weight of a complete line. Weights are fixed-point numbers in which this value stands for 1.
pub const WHOLE: u32 = 1 << 20;

/// Returns the weight of a line with this `gap`: [`WHOLE`] halved once for each empty cell, but at least 1.
///
/// This is the chance of completing the line if a coin toss decided who gets each cell. Rounding up is safe,
/// because it can only overstate the potential.
#[inline]
pub fn weight<W: Word>(gap: Bits<W>) -> u32 {
    WHOLE >> gap.count().min(WHOLE.ilog2())
}

/// A summary of one player's live lines: the cells that win or threaten to win, and the player's potential.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Prospects<W: Word> {
    /// All cells of the live lines, including those with the player's stones.
    pub area: Bits<W>,
    /// The cells that complete a line immediately.
    pub wins: Bits<W>,
    /// The cells that make a threat: after a stone there, a line needs just one more stone.
    pub threats: Bits<W>,
    /// The cells that make two threats at once (a *fork*). The opponent can block only one of the two.
    pub forks: Bits<W>,
    /// The sum of the [`weight`]s of the live lines.
    pub potential: u32,
    /// Whether the opponent clearly cannot block all the lines with a pairing strategy (see [`pairing`]), because there
    /// are too many lines. If so, searching for a pairing is pointless.
    pub has_too_many_lines: bool,
}

impl<W: Word> Prospects<W> {
    #[inline]
    pub fn of(lines: &[Bits<W>], empty: Bits<W>) -> Self {
        let mut all = Self::default();
        for &line in lines {
            let gap = line & empty;
            let if_short_by = |cells: u32| if gap.count() == cells { gap } else { Bits::NONE };
            all.area |= line;
            all.wins |= if_short_by(1);
            // A cell is a fork if it is on two lines that each need exactly two more stones. The two threats are then
            // on different cells, because `live::within`, which builds `lines`, never keeps two lines with the same
            // two-cell gap.
            all.forks |= all.threats & if_short_by(2);
            all.threats |= if_short_by(2);
            all.potential += weight(gap);
        }
        all.has_too_many_lines =
            lines.len() > 24 && !pairing::has_room(lines, all.area & empty, true);
        all
    }

    /// Returns whether the Erdős–Selfridge theorem proves that this player, the *attacker*, cannot win. The theorem
    /// applies if the potential is below 1 with the opponent (the *defender*) to move, or below 1/2 with the attacker
    /// to move.
    ///
    /// Proof: define a cell's weight as the total weight of the live lines through it.
    ///
    /// 1. A defender's stone blocks those lines, so it lowers the potential by the cell's weight.
    /// 2. An attacker's stone doubles those lines' weights, so it raises the potential by at most the cell's
    ///    weight.
    /// 3. Let the defender always take the heaviest cell. The attacker's reply cannot be on a heavier cell, so the two
    ///    moves together never raise the potential.
    /// 4. A complete line alone has weight 1. So if the potential is below 1 on the defender's turn, the attacker
    ///    never completes a line.
    ///
    /// An attacker who moves first can at most double the potential with that move, which explains the limit of
    /// 1/2.
    #[inline]
    pub fn has_too_little_potential(&self, is_to_move: bool) -> bool {
        self.potential < if is_to_move { WHOLE / 2 } else { WHOLE }
    }

    /// Guesses whether this player would win the simpler game in which only this player's lines count. The solver
    /// searches that game only to prove that this player cannot win, so the search is skipped if the guess is `true`.
    ///
    /// The guess is `true` if the potential is above 3.25. For comparison, five in a row on the empty 8×8 board is a
    /// draw, and has a potential of 3. The same potential is less dangerous when it is spread over more cells. So if
    /// `area` has more than 64 cells, the threshold grows with the square of the number of cells.
    pub fn is_overwhelming(&self) -> bool {
        self.potential > (3 * WHOLE + WHOLE / 4) / (64 * 64) * self.area.count().max(64).pow(2)
    }

    /// Returns this player's potential minus the `other` player's, in units of [`WHOLE`].
    pub fn lead_over(&self, other: &Self) -> f32 {
        (self.potential as f32 - other.potential as f32) / WHOLE as f32
    }
}
