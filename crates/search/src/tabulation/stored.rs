//! A tabulation as bytes.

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

/// Why a stored [`Tabulation`] was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The bytes are not a table, or are cut short or damaged.
    #[error("it is not a table, or is cut short or damaged")]
    Damaged,
    /// The bytes are in a later version of the format.
    #[error("it was stored by a later version of `search`")]
    LaterVersion,
    /// Its positions are not those of this game and these starts.
    #[error("it was made for other rules, or with another key or index")]
    OtherRules,
    /// It does not fit in the memory that it was given.
    #[error("it does not fit in the memory cap")]
    TooLarge,
}

impl From<Halt> for TableError {
    fn from(halt: Halt) -> Self {
        if halt == Halt::BadIndex { Self::OtherRules } else { Self::TooLarge }
    }
}

/// The label that a stored table was [written](Tabulation::write) with. The rest of it is not checked yet.
///
/// # Errors
///
/// [`Damaged`](TableError::Damaged), or [`LaterVersion`](TableError::LaterVersion).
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
    /// Stores the values of all that can follow the `starts`; or with no starts, of every [index](Game::position_at).
    ///
    /// Every later version of this crate reads the form:
    ///
    /// | Bytes | |
    /// | --- | --- |
    /// | 6 and 1 | `TABLE` and a line feed, and the version, 1 |
    /// | any and 1 | The `label` in UTF-8, which should say what game it is and has no NUL in it; and then a NUL |
    /// | any | Numbers in unsigned LEB128 |
    /// | 8 | The 64-bit FNV-1a hash of all the bytes before, little-endian |
    ///
    /// The first number is the outcome of a win. The next three are 1 or 0: whether an entry has a length, whether it has a value, and whether the index is used.
    /// A length is 0 for no position, 1 if play need not end, and otherwise 2 + twice the moves to the end, and 1 more for
    /// a loss. A value `v` is stored as `2v`, or as `-2v - 1` if it is negative; -2⁶³ is no position, and ±(2⁶³ - 2) is infinite.
    ///
    /// With no starts, there is an entry for each index. Otherwise no key is stored, and a position is known by a move
    /// that leads to it. The entries are then those of the unfinished starts and all that follow, breadth first, and once for
    /// each key or index. After each come the moves that lead to a new one, as places in `moves` from 1, and then a 0.
    ///
    /// # Errors
    ///
    /// Those of `out`; or `InvalidInput` for a start that has no value, or a NUL in the label.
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
                // The index was too large for the memory, so the numbers are not the indices.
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
        // Counts a position if it is new. If it is also unfinished, this returns it with its number.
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

    /// Reads what [`write`](Self::write) stored for the same game and the same `starts`, within `max_bytes`.
    ///
    /// The values are taken on trust: the checksum catches damage, but not a change to the rules.
    ///
    /// # Errors
    ///
    /// Any [`TableError`].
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
        // A table in which every game is over has no entries at all.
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
            // A start that is the same as an earlier one has no entry. Any other such position shows that the keys have changed.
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
    /// Adds numbers that have no position, until there are at least `len`.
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

    /// Writes the entry with this `number`. One beyond the end is written as no position.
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

/// A file has 2 for the first decided code, and so on.
const FIRST_DECIDED_IN_A_FILE: u32 = 2;

#[inline]
fn stored_length(code: Code) -> u64 {
    match code.0.checked_sub(Code::FIRST_DECIDED.0) {
        Some(decided) => (FIRST_DECIDED_IN_A_FILE + decided).into(),
        None => code.min(Code::DRAW).0.into(),
    }
}

#[inline]
fn code_of(stored_length: u64) -> Code {
    let stored = stored_length.min(2 * MATE as u64) as u32;
    match stored.checked_sub(FIRST_DECIDED_IN_A_FILE) {
        Some(decided) => Code(Code::FIRST_DECIDED.0 + decided),
        None => Code(stored),
    }
}
