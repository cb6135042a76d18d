//! A summary of one side's live lines: its wins, threats and forks, and its potential.

use bitboard::{Bits, Word};

use super::pairing;

/// The weight of a complete line. Each empty cell halves it, but never to nothing.
pub const WHOLE: u32 = 1 << 20;

/// The chance that coin tosses would complete the line, where [`WHOLE`] is certainty. It is rounded up.
#[inline]
pub fn weight<W: Word>(gap: Bits<W>) -> u32 {
    WHOLE >> gap.count().min(WHOLE.ilog2())
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Prospects<W: Word> {
    /// The cells of the live lines, stones included.
    pub area: Bits<W>,
    /// The cells that win at once.
    pub wins: Bits<W>,
    /// The cells that make a threat: after a stone there, one more would win.
    pub threats: Bits<W>,
    /// The cells that make two threats, of which only one can be blocked.
    pub forks: Bits<W>,
    /// The sum of the lines' weights.
    pub potential: u32,
    /// Are there plainly too many lines to pair?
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
            // No two live lines have the same gap, so these two win on different cells.
            all.forks |= all.threats & if_short_by(2);
            all.threats |= if_short_by(2);
            all.potential += weight(gap);
        }
        all.has_too_many_lines =
            lines.len() > 24 && !pairing::has_room(lines, all.area & empty, true);
        all
    }

    /// The Erdős–Selfridge bound. A cell's weight is that of the lines through it. The defender's
    /// stone takes that much off the potential, and the attacker's adds at most that much. So a defender
    /// who always takes the weightiest cell keeps the potential from rising over a round, and it never
    /// reaches a whole line. An attacker who moves first can at most double it before the first round.
    #[inline]
    pub fn has_too_little_potential(&self, is_to_move: bool) -> bool {
        self.potential < if is_to_move { WHOLE / 2 } else { WHOLE }
    }

    /// A guess that the attacker wins the one-sided game. Five in a row on 8×8 has a potential of three times
    /// [`WHOLE`], and is a draw. On a larger board the same potential is spread more thinly, so the limit is higher.
    pub fn is_overwhelming(&self) -> bool {
        self.potential > (3 * WHOLE + WHOLE / 4) / (64 * 64) * self.area.count().max(64).pow(2)
    }

    pub fn lead_over(&self, other: &Self) -> f32 {
        (self.potential as f32 - other.potential as f32) / WHOLE as f32
    }
}
