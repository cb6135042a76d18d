//! Writes a `Tabulation` (the values of many positions) to a file, and reads it back. Such a file is called a *table*.
//! The documentation of `Tabulation::write` specifies the format.

use std::collections::VecDeque;
use std::hash::Hash;
use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::census::Census;
use super::codes::{Code, Codes};
use super::entries::{Entries, UNSEEN};
use super::mate::{MATE, NOT_LISTED};
use super::memory::FreeBytes;
use super::numbering::Numbering;
use super::values::Tabulation;
use crate::encoding::{NumberWriter, checked, numbers};
use crate::game::{Game, Score};
use crate::halt::Halt;

const MAGIC: &[u8] = b"TABLE\n";
const VERSION: u8 = 1;

/// The reason why a stored [`Tabulation`] could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The bytes are not a stored tabulation, or are truncated or damaged.
    #[error("it is not a table, or is cut short or damaged")]
    Damaged,
    /// The bytes are in a later version of the format.
    #[error("it was stored by a later version of `search`")]
    LaterVersion,
    /// The stored positions do not match the game and the starting positions that were passed to [`Tabulation::read`].
    #[error("it was made for other rules or starting positions, or with other keys or indices")]
    OtherRules,
    /// The tabulation does not fit in the given memory limit.
    #[error("it does not fit in the memory cap")]
    TooLarge,
}

impl From<Halt> for TableError {
    fn from(halt: Halt) -> Self {
        if halt == Halt::BadIndex { Self::OtherRules } else { Self::TooLarge }
    }
}

/// Returns the label that was passed to [`Tabulation::write`]. Reads only the header, and does not verify the checksum.
///
/// # Errors
///
/// Returns [`Damaged`](TableError::Damaged) if the header is invalid, or [`LaterVersion`](TableError::LaterVersion) if
/// the format is too new.
pub fn table_label(bytes: &[u8]) -> Result<&str, TableError> {
    match bytes.strip_prefix(MAGIC) {
        Some([VERSION, rest @ ..]) => {
            let label =
                rest.split(|&byte| byte == 0).next().filter(|label| label.len() < rest.len());
            label.and_then(|label| str::from_utf8(label).ok()).ok_or(TableError::Damaged)
        }
        Some([version, ..]) if *version > VERSION => Err(TableError::LaterVersion),
        _ => Err(TableError::Damaged),
    }
}

impl<K: Eq + Hash> Tabulation<K> {
    /// Writes the values of all positions that are reachable from `starts`, and returns statistics about those
    /// positions. If `starts` is empty, writes the value of every position that [`Game::position_at`] returns instead.
    ///
    /// # Format
    ///
    /// Every later version of this crate can read this format.
    ///
    /// | Bytes | Contents |
    /// | --- | --- |
    /// | 6 | `TABLE` and a line feed |
    /// | 1 | The version, 1 |
    /// | any | The `label` in UTF-8. It should identify the game, and must not contain a NUL |
    /// | 1 | A NUL |
    /// | any | A sequence of numbers in unsigned LEB128 |
    /// | 8 | The 64-bit FNV-1a hash of all the preceding bytes, little-endian |
    ///
    /// The sequence starts with four numbers, of which the last three are 1 for yes or 0 for no:
    ///
    /// 1. The outcome of a win, for a game in which endless play is a draw. For other games, this number is 0.
    /// 2. Whether each entry (the record for one position) has a length.
    /// 3. Whether each entry has a value.
    /// 4. Whether positions are identified by index, instead of by key.
    ///
    /// The entries follow. If an entry has both a length and a value, the length comes first.
    ///
    /// - A *length* is stored as `2 + 2n`, where `n` is the number of moves until best play ends the game. If entries
    ///   have no value, the length also says who wins: it is `2 + 2n + 1` if the player to move loses. Two lengths are
    ///   special: 0 means that the entry belongs to no position, and 1 means that best play need not end.
    /// - A *value* `v` is stored as `2v`, or as `-2v - 1` if `v` is negative. A `v` of -2⁶³ means that the entry
    ///   belongs to no position, and ±(2⁶³ - 2) means an infinite value.
    ///
    /// If `starts` is empty, there is one entry for each index, in order.
    ///
    /// Otherwise, there are entries for the unfinished positions in `starts`, and for all unfinished positions that are
    /// reachable from them. The entries are in breadth-first order, with one entry for each distinct key or index.
    ///
    /// No keys are stored, so if `starts` is not empty, a reader finds each position by replaying a move that leads to
    /// it. For this purpose, each entry is followed by some of its position's moves, and then by a 0. A move is listed
    /// if it leads to a new, unfinished position. A move is stored as its place in [`Game::moves`], counting from 1.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`. Returns `InvalidInput` if this tabulation has no value for one of the `starts`, or
    /// if the label contains a NUL.
    pub fn write<G: Game<Key = K, Position: Eq + Hash>>(
        &self,
        game: &G,
        starts: &[G::Position],
        label: &str,
        out: &mut dyn Write,
    ) -> io::Result<Census<G::Position>> {
        if label.contains('\0') || starts.iter().any(|start| self.value(game, start).is_none()) {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let mut out = NumberWriter::new(out, &[MAGIC, &[VERSION], label.as_bytes(), &[0]].concat());
        let (win, has_lengths, has_values) = match self.entries {
            Entries::Values(_) => (0, false, true),
            Entries::Mates { win, .. } => (win, true, false),
            Entries::Costs { .. } => (0, true, true),
        };
        out.push(win as u64)?;
        out.push(has_lengths.into())?;
        out.push(has_values.into())?;
        out.push((starts.is_empty() || self.is_by_index()).into())?;
        let census = if starts.is_empty() {
            self.write_every_index(game, &mut out)?
        } else {
            self.write_from_starts(game, starts, &mut out)?
        };
        out.finish()?;
        Ok(census)
    }

    fn write_every_index<G: Game<Key = K>>(
        &self,
        game: &G,
        out: &mut NumberWriter<'_>,
    ) -> io::Result<Census<G::Position>> {
        let mut census = Census::EMPTY;
        for index in 0..game.index_count() {
            let position = || game.position_at(index);
            let number = match self.numbering {
                Numbering::ByIndex(_) => Some(index),
                // Arrays for every index did not fit in memory, so the positions were numbered by key.
                Numbering::ByKey(_) => position()
                    .filter(|position| game.outcome(position).is_none())
                    .and_then(|position| self.numbering.find(game, &position)),
            };
            let number = number.unwrap_or(usize::MAX);
            self.entries.write(number, out)?;
            if let Some(entry) = self.entries.get(number) {
                census.count(entry, position);
            } else if let Some(outcome) = position().and_then(|end| game.outcome(&end)) {
                census.count_end(outcome);
            }
        }
        Ok(census)
    }

    fn write_from_starts<G: Game<Key = K, Position: Eq + Hash>>(
        &self,
        game: &G,
        starts: &[G::Position],
        out: &mut NumberWriter<'_>,
    ) -> io::Result<Census<G::Position>> {
        let mut census = Census::EMPTY;
        let mut is_met = vec![false; self.entries.len()];
        let mut ends = FxHashSet::default();
        // Adds a position to the census if it is new. Returns the position and its number if it is new and unfinished.
        let mut meet = |position: G::Position| {
            if let Some(outcome) = game.outcome(&position) {
                if ends.insert(position) {
                    census.count_end(outcome);
                }
                return None;
            }
            let number = self.numbering.find(game, &position)?;
            let entry = self.entries.get(number).filter(|_| !is_met[number])?;
            census.count(entry, || Some(position.clone()));
            is_met[number] = true;
            Some((position, number))
        };
        let mut waiting: VecDeque<_> = starts.iter().cloned().filter_map(&mut meet).collect();
        while let Some((position, number)) = waiting.pop_front() {
            self.entries.write(number, out)?;
            for (place, &mv) in (1..).zip(&game.moves(&position)) {
                if let Some(next) = meet(game.play(&position, mv).position) {
                    waiting.push_back(next);
                    out.push(place)?;
                }
            }
            out.push(0)?;
        }
        Ok(census)
    }

    /// Reads a tabulation that [`write`](Self::write) stored for the same game and the same `starts`. The tabulation
    /// may use up to `max_bytes` of memory.
    ///
    /// The values are not verified. The checksum detects damage, but not a change to the rules.
    ///
    /// # Errors
    ///
    /// Can return any [`TableError`].
    pub fn read<G: Game<Key = K>>(
        game: &G,
        starts: &[G::Position],
        bytes: &[u8],
        max_bytes: usize,
    ) -> Result<Self, TableError> {
        let head = MAGIC.len() + table_label(bytes)?.len() + 2;
        let mut numbers =
            numbers(checked(bytes).and_then(|body| body.get(head..)).ok_or(TableError::Damaged)?);
        let mut next = || numbers.next().flatten().ok_or(TableError::OtherRules);
        let win = next()? as Score;
        let has_lengths = next()? == 1;
        let has_values = next()? == 1;
        let numbering =
            if next()? == 1 { Numbering::by_index_of(game) } else { Numbering::by_key() };
        let entries = match (has_lengths, has_values) {
            (false, _) => Entries::Values(Vec::new()),
            (true, false) => Entries::Mates { codes: Codes::EMPTY, win },
            (true, true) => Entries::Costs { values: Vec::new(), mates: Vec::new() },
        };
        let mut found = Self { numbering, entries };
        let mut free = FreeBytes(max_bytes);
        // If the file has neither lengths nor values, all of its positions are finished, so it has no entries to read.
        let indices = if has_lengths || has_values { found.numbering.index_count() } else { 0 };
        found.entries.lengthen(indices, &mut free)?;
        if starts.is_empty() {
            for index in 0..indices {
                found.entries.read(index, &mut next, &mut free)?;
            }
        } else {
            found.read_from_starts(game, starts, &mut next, &mut free)?;
        }
        if next().is_err() { Ok(found) } else { Err(TableError::OtherRules) }
    }

    fn read_from_starts<G: Game<Key = K>>(
        &mut self,
        game: &G,
        starts: &[G::Position],
        next: &mut impl FnMut() -> Result<u64, TableError>,
        free: &mut FreeBytes,
    ) -> Result<(), TableError> {
        let mut waiting: VecDeque<_> =
            starts.iter().filter(|start| game.outcome(start).is_none()).cloned().collect();
        let mut starts_left = waiting.len();
        while let Some(position) = waiting.pop_front() {
            let is_start = starts_left > 0;
            starts_left = starts_left.saturating_sub(1);
            let number =
                self.numbering.find_or_add(game, &position, self.entries.len(), free)? as usize;
            self.entries.lengthen(number + 1, free)?;
            // If the position already has an entry, it is a duplicate. That is allowed within `starts`, and the file
            // has no second entry for it. Any other duplicate means that the game's keys or indices have changed since
            // the file was written.
            match self.entries.get(number) {
                Some(_) if is_start => continue,
                Some(_) => return Err(TableError::OtherRules),
                None => self.entries.read(number, next, free)?,
            }
            let mut moves = None;
            while let place @ 1.. = next()? as usize {
                let moves = moves.get_or_insert_with(|| game.moves(&position));
                let mv = *moves.get(place - 1).ok_or(TableError::OtherRules)?;
                let after = game.play(&position, mv).position;
                if game.outcome(&after).is_some() {
                    return Err(TableError::OtherRules);
                }
                waiting.push_back(after);
            }
        }
        Ok(())
    }
}

impl Entries {
    /// Appends empty entries, which belong to no position, until there are at least `len` entries.
    fn lengthen(&mut self, len: usize, free: &mut FreeBytes) -> Result<(), Halt> {
        match self {
            Self::Values(values) => free.lengthen(values, len, UNSEEN),
            Self::Mates { codes, .. } => codes.lengthen(len, free),
            Self::Costs { values, mates } => {
                free.lengthen(values, len, UNSEEN)?;
                free.lengthen(mates, len, NOT_LISTED)
            }
        }
    }

    /// Writes the entry for the position with this `number`. If `number` is out of range, writes an empty entry, which
    /// belongs to no position.
    #[inline(always)]
    fn write(&self, number: usize, out: &mut NumberWriter<'_>) -> io::Result<()> {
        let stored_value = |values: &[i64]| {
            let value = values.get(number).copied().unwrap_or(UNSEEN);
            (value << 1 ^ value >> 63) as u64
        };
        match self {
            Self::Values(values) => out.push(stored_value(values)),
            Self::Mates { codes, .. } => out.push(stored_length(codes.get(number))),
            Self::Costs { values, mates } => {
                let mate = mates.get(number).copied().unwrap_or(NOT_LISTED);
                out.push(stored_length(Code::of_mate(mate)))?;
                out.push(stored_value(values))
            }
        }
    }

    #[inline(always)]
    fn read(
        &mut self,
        number: usize,
        next: &mut impl FnMut() -> Result<u64, TableError>,
        free: &mut FreeBytes,
    ) -> Result<(), TableError> {
        let value_of = |stored: u64| (stored >> 1) as i64 ^ -((stored & 1) as i64);
        match self {
            Self::Values(values) => values[number] = value_of(next()?),
            Self::Mates { codes, .. } => {
                let code = code_of(next()?);
                codes.widen_for(code, free)?;
                codes.set(number, code);
            }
            Self::Costs { values, mates } => {
                mates[number] = code_of(next()?).mate();
                values[number] = value_of(next()?);
            }
        }
        Ok(())
    }
}

/// The number that a file stores for a win in 0 moves. In memory, the same result is `Code::FIRST_DECIDED`. For every
/// win or loss, `stored_length - FIRST_DECIDED_IN_A_FILE == code - Code::FIRST_DECIDED`.
const FIRST_DECIDED_IN_A_FILE: u32 = 2;

/// Converts a [`Code`], which is the in-memory form of a win, loss or draw, to the *length* field of the file format.
#[inline]
fn stored_length(code: Code) -> u64 {
    match code.0.checked_sub(Code::FIRST_DECIDED.0) {
        Some(decided) => (FIRST_DECIDED_IN_A_FILE + decided).into(),
        None => code.min(Code::DRAW).0.into(),
    }
}

/// Converts the *length* field of the file format to a [`Code`], which is the in-memory form of a win, loss or draw.
#[inline]
fn code_of(stored_length: u64) -> Code {
    let stored = stored_length.min(2 * MATE as u64) as u32;
    match stored.checked_sub(FIRST_DECIDED_IN_A_FILE) {
        Some(decided) => Code(Code::FIRST_DECIDED.0 + decided),
        None => Code(stored),
    }
}
