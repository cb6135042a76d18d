//! Compact storage for the results of a game in which endless play is a draw.
//!
//! Each position is identified by a number, which is an index into an array. That array holds a *code* for each number:
//!
//! ```text
//! 0              no position has this number
//! 1 to 63        a draw. During retrograde analysis, these codes mean that the position is open (not decided yet):
//!                1 if its moves were not counted, and otherwise 1 + the number of its moves that are not known to lose
//! 64 + 2n        the player to move wins in n moves, counting both players' moves
//! 64 + 2n + 1    the player to move loses in n moves
//! ```
//!
//! The array uses the narrowest integer type that fits its largest code. One byte is enough for wins and losses of up
//! to 95 moves, and two bytes are enough for up to 32,735 moves.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

use super::mate::{self, MATE, NOT_LISTED};
use super::memory::FreeBytes;
use crate::game::Score;
use crate::halt::Halt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Code(pub u32);

impl Code {
    pub const NO_POSITION: Self = Self(0);
    pub const DRAW: Self = Self(1);
    /// The code of an open (not yet decided) position whose moves were not counted. It equals `DRAW`, because a
    /// position that is still open when the analysis ends is a draw.
    pub const UNCOUNTED: Self = Self::DRAW;
    pub const FIRST_DECIDED: Self = Self(64);

    /// Returns the code of an open (not yet decided) position. `moves` is the number of its moves that are not yet
    /// known to lose. Returns `UNCOUNTED` if `moves` is over 62.
    #[inline]
    pub fn open_with(moves: usize) -> Self {
        let code = Self::UNCOUNTED.0 as usize + moves;
        if code < Self::FIRST_DECIDED.0 as usize { Self(code as u32) } else { Self::UNCOUNTED }
    }

    /// Returns how many of the position's moves are not yet known to lose. Returns `None` if the code holds no such
    /// count, for example because the position is already known to be won or lost.
    #[inline]
    pub fn open_moves(self) -> Option<usize> {
        let is_counted = Self::UNCOUNTED < self && self < Self::FIRST_DECIDED;
        is_counted.then(|| (self.0 - Self::UNCOUNTED.0) as usize)
    }

    #[inline]
    pub fn win_in(moves: u32) -> Self {
        Self(Self::FIRST_DECIDED.0 + 2 * moves)
    }

    #[inline]
    pub fn loss_in(moves: u32) -> Self {
        Self(Self::win_in(moves).0 + 1)
    }

    /// Converts a [mate score](super::mate), which is another encoding of who wins and in how many moves, to a code.
    /// `NOT_LISTED` becomes `NO_POSITION`.
    #[inline]
    pub fn of_mate(score: Score) -> Self {
        match (score, mate::length(score.max(-MATE))) {
            (NOT_LISTED, _) => Self::NO_POSITION,
            (1.., Some(moves)) => Self::win_in(moves),
            (_, Some(moves)) => Self::loss_in(moves),
            (_, None) => Self::DRAW,
        }
    }

    /// Returns whether this is the code of a position that is drawn, or not yet known to be won or lost.
    #[inline]
    pub fn is_undecided(self) -> bool {
        (Self::DRAW..Self::FIRST_DECIDED).contains(&self)
    }

    /// Returns whether this is the code of a position in which the game is not over. That is true of every code except
    /// `NO_POSITION`, a win in 0 moves and a loss in 0 moves.
    #[inline]
    pub fn is_unfinished(self) -> bool {
        // Dividing by 2 treats `win_in(0)` and `loss_in(0)` alike. `&` avoids a branch.
        (self != Self::NO_POSITION) & (self.0 / 2 != Self::win_in(0).0 / 2)
    }

    /// Returns whether the player to move wins. The code must be a win or a loss.
    #[inline]
    pub fn is_win(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Converts the code to a [mate score](super::mate). `NO_POSITION` becomes `NOT_LISTED`.
    #[inline]
    pub fn mate(self) -> Score {
        // Compute the sign without a branch. Wins and losses are about equally common, so a branch would often be
        // mispredicted.
        let moves = self.0.wrapping_sub(Self::FIRST_DECIDED.0) / 2;
        let sign = Score::from(self >= Self::FIRST_DECIDED) * (1 - 2 * (self.0 % 2) as Score);
        if self == Self::NO_POSITION { NOT_LISTED } else { sign * (MATE - moves as Score) }
    }
}

/// An array of codes, indexed by position number.
///
/// The elements are atomic so that several threads can write them. An atomic load with `Relaxed` ordering is as fast as
/// a non-atomic load.
pub(super) enum Codes {
    OneByte(Vec<AtomicU8>),
    TwoBytes(Vec<AtomicU16>),
    FourBytes(Vec<AtomicU32>),
}

/// Evaluates `$body` with `$list` bound to the `Vec` inside `$codes`, whatever its element type is.
macro_rules! with_list {
    ($codes:expr, $list:ident => $body:expr) => {
        match $codes {
            Codes::OneByte($list) => $body,
            Codes::TwoBytes($list) => $body,
            Codes::FourBytes($list) => $body,
        }
    };
}

#[allow(clippy::useless_conversion, reason = "the same code serves every width")]
impl Codes {
    pub const EMPTY: Self = Self::OneByte(Vec::new());

    /// Converts a list of mate scores to codes.
    pub fn of_mates(mates: &[Score], free: &mut FreeBytes) -> Result<Self, Halt> {
        let mut codes = Self::EMPTY;
        let largest = mates.iter().map(|&mate| Code::of_mate(mate)).max();
        codes.widen_for(largest.unwrap_or(Code::DRAW), free)?;
        codes.lengthen(mates.len(), free)?;
        for (number, &mate) in mates.iter().enumerate() {
            codes.set(number, Code::of_mate(mate));
        }
        Ok(codes)
    }

    pub fn len(&self) -> usize {
        with_list!(self, list => list.len())
    }

    pub fn bytes(&self) -> usize {
        with_list!(self, list => size_of_val(&list[..]))
    }

    /// Returns the code for `number`, or `NO_POSITION` if `number` is out of range.
    #[inline(always)]
    pub fn get(&self, number: usize) -> Code {
        with_list!(self, list => Code(list.get(number).map_or(0, |code| code.load(Relaxed).into())))
    }

    /// Stores a code. The elements must already be [wide enough](Self::widen_for) for it.
    #[inline(always)]
    pub fn set(&self, number: usize, code: Code) {
        with_list!(self, list => list[number].store(code.0 as _, Relaxed));
    }

    /// Atomically changes a code from `old` to `new`. Returns false, and changes nothing, if the code is no longer
    /// `old`.
    #[inline(always)]
    pub fn replace(&self, number: usize, old: Code, new: Code) -> bool {
        with_list!(self, list => list[number].compare_exchange(old.0 as _, new.0 as _, Relaxed, Relaxed).is_ok())
    }

    /// Appends `NO_POSITION` until there are at least `len` codes.
    pub fn lengthen(&mut self, len: usize, free: &mut FreeBytes) -> Result<(), Halt> {
        with_list!(self, list => free.lengthen_with(list, len, Default::default))
    }

    /// Switches to a wider element type if `code` does not fit in the current one.
    #[inline]
    pub fn widen_for(&mut self, code: Code, free: &mut FreeBytes) -> Result<(), Halt> {
        match self {
            Self::OneByte(_) | Self::TwoBytes(_) if code.0 > u16::MAX.into() => {
                self.copy_to(Self::FourBytes(Vec::new()), free)
            }
            Self::OneByte(_) if code.0 > u8::MAX.into() => {
                self.copy_to(Self::TwoBytes(Vec::new()), free)
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn copy_to(&mut self, mut wider: Self, free: &mut FreeBytes) -> Result<(), Halt> {
        wider.lengthen(self.len(), free)?;
        for number in 0..self.len() {
            wider.set(number, self.get(number));
        }
        free.exchange(self.bytes(), 0)?;
        *self = wider;
        Ok(())
    }
}
