//! The binary format of a [`Strategy`].

use super::verify::{Strategy, StrategyError};
use crate::encoding::{NumberWriter, checked, numbers};
use crate::game::{Bounds, Score};

const MAGIC: &[u8] = b"STRATEGY\n";
const WITHOUT_RAISES: u8 = 1;
const WITH_RAISES: u8 = 2;

impl Strategy {
    /// Serialises the strategy in a format that every later version of this crate can read. Numbers are little-endian.
    ///
    /// | Bytes | Contents |
    /// | --- | --- |
    /// | 9 | `STRATEGY` and a line feed |
    /// | 1 | The version: 2 if there are raises (explained below), and otherwise 1 |
    /// | 4 and 4 | The lower and the upper bound, signed. A missing bound is stored as ±(2³¹ - 1) |
    /// | any | Only in version 2: the number of raises, and then the raises, each in unsigned LEB128 |
    /// | any | The choices (explained below), as indices into `Game::moves`, each in unsigned LEB128 |
    /// | 8 | The 64-bit FNV-1a hash of all the preceding bytes |
    ///
    /// The *choices* are the moves of the player who is proving a bound. They are listed in the order of a depth-first
    /// walk that tries the opponent's replies in `moves` order. The walk proves the lower bound first, and then the
    /// upper.
    ///
    /// At each position, the *target* is the score that the proving player still has to gain. The walk may return to a
    /// position where it has already proved a target, `old`, for the same player:
    ///
    /// - If `target <= old`, the walk skips the position.
    /// - Otherwise it adds the next *raise* to `target` (or 0 if none is left), and walks the position again. Proving a
    ///   higher target than necessary lets the walk skip the position more often later.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Bounds { lower, upper } = self.bounds;
        let version = if self.raises.is_empty() { WITHOUT_RAISES } else { WITH_RAISES };
        let first = [MAGIC, &[version], &lower.to_le_bytes(), &upper.to_le_bytes()].concat();
        let mut bytes = Vec::new();
        let mut out = NumberWriter::new(&mut bytes, &first);
        if version == WITH_RAISES {
            out.push(self.raises.len() as u64).expect("a `Vec` takes all bytes");
        }
        for &number in self.raises.iter().chain(&self.choices) {
            out.push(number.into()).expect("a `Vec` takes all bytes");
        }
        out.finish().expect("a `Vec` takes all bytes");
        bytes
    }

    /// Parses the output of [`to_bytes`](Self::to_bytes). The strategy proves nothing until it has been
    /// [verified](Self::verify).
    ///
    /// # Errors
    ///
    /// Returns [`Damaged`](StrategyError::Damaged) if the bytes are not an intact strategy, and
    /// [`LaterVersion`](StrategyError::LaterVersion) if they use a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StrategyError> {
        match bytes.strip_prefix(MAGIC) {
            Some(&[version @ (WITHOUT_RAISES | WITH_RAISES), ..]) => {
                Self::read(bytes, version).ok_or(StrategyError::Damaged)
            }
            Some(&[version, ..]) if version > WITH_RAISES => Err(StrategyError::LaterVersion),
            _ => Err(StrategyError::Damaged),
        }
    }

    fn read(bytes: &[u8], version: u8) -> Option<Self> {
        let (lower, rest) = checked(bytes)?.get(MAGIC.len() + 1..)?.split_first_chunk()?;
        let (upper, rest) = rest.split_first_chunk()?;
        let mut numbers = numbers(rest).map(|number| u32::try_from(number?).ok());
        let raise_count = if version == WITH_RAISES { numbers.next()?? } else { 0 };
        let mut raises = Vec::new();
        for _ in 0..raise_count {
            raises.push(numbers.next()??);
        }
        Some(Self {
            bounds: Bounds::new(Score::from_le_bytes(*lower), Score::from_le_bytes(*upper)),
            choices: numbers.collect::<Option<_>>()?,
            raises,
        })
    }
}
