//! A tabulation as bytes.

use std::collections::VecDeque;
use std::hash::Hash;
use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::mate::{self, MATE, NOT_LISTED};
use super::memory::FreeBytes;
use super::values::{Tabulation, UNSEEN};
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

/// How many positions a stored table covers, finished games included, by their result for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census<P> {
    /// Those whose value is above 0.
    pub wins: u64,
    /// Those whose value is 0.
    pub draws: u64,
    /// Those whose value is below 0.
    pub losses: u64,
    /// In a game that repeats: the first of the wins that take longest, and the moves of both players that it takes.
    pub longest: Option<(P, u32)>,
}

impl<P> Census<P> {
    /// The same, with another form of the position.
    pub fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Census<Q> {
        let Self { wins, draws, losses, longest } = self;
        Census { wins, draws, losses, longest: longest.map(|(at, moves)| (change(at), moves)) }
    }

    #[inline]
    fn count(&mut self, value: i64, length: Option<u32>, position: impl FnOnce() -> Option<P>) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][(value.signum() + 1) as usize] += 1;
        if value > 0 && length > self.longest.as_ref().map(|longest| longest.1) {
            self.longest = position().zip(length);
        }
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
        out.push(self.win as u64)?;
        for flag in [!self.mates.is_empty(), !self.values.is_empty(), self.uses_index] {
            out.push(flag.into())?;
        }
        let mut census = Census { wins: 0, draws: 0, losses: 0, longest: None };
        for index in 0..if starts.is_empty() { game.index_count() } else { 0 } {
            self.write_entry(index, &mut out)?;
            let position = || game.position_at(index);
            if let Some(found) = self.at(index) {
                census.count(found.value, found.length, position);
            } else if let Some(outcome) = position().and_then(|end| game.outcome(&end)) {
                census.count(outcome.into(), None, position);
            }
        }

        let count = if starts.is_empty() { 0 } else { self.mates.len().max(self.values.len()) };
        let mut is_met = vec![false; count];
        let mut ends = FxHashSet::default();
        let mut waiting = VecDeque::new();
        // Counts a position. If it is new and unfinished, it gets an entry.
        let mut meet = |position: G::Position, waiting: &mut VecDeque<_>| {
            if let Some(outcome) = game.outcome(&position) {
                ends.insert(position).then(|| census.count(outcome.into(), None, || None));
                return None;
            }
            let number = self.number_of(game, &position)?;
            let found = self.at(number).filter(|_| !is_met[number])?;
            census.count(found.value, found.length, || Some(position.clone()));
            is_met[number] = true;
            waiting.push_back((position, number));
            Some(())
        };
        starts.iter().for_each(|start| _ = meet(start.clone(), &mut waiting));
        while let Some((position, number)) = waiting.pop_front() {
            self.write_entry(number, &mut out)?;
            for (place, &mv) in (1..).zip(&game.moves(&position)) {
                meet(game.play(&position, mv).position, &mut waiting)
                    .map_or(Ok(()), |()| out.push(place))?;
            }
            out.push(0)?;
        }
        out.finish().map(|()| census)
    }

    #[inline(always)]
    fn write_entry(&self, number: usize, out: &mut NumberWriter<'_>) -> io::Result<()> {
        if let Some(&mate) = self.mates.get(number) {
            let decided = |moves: u32| 2 + 2 * u64::from(moves) + u64::from(mate < 0);
            out.push(if mate == NOT_LISTED { 0 } else { mate::length(mate).map_or(1, decided) })?;
        }
        self.values.get(number).map_or(Ok(()), |&value| out.push((value << 1 ^ value >> 63) as u64))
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
        let mut found = Self { win: next()? as Score, ..Self::empty() };
        let mut free = FreeBytes(max_bytes);
        let has_lengths = next()? == 1;
        let has_values = next()? == 1;
        found.uses_index = next()? == 1;
        let mut count = if found.uses_index { game.index_count() } else { 0 };
        let lengthen = |found: &mut Self, count: usize, free: &mut FreeBytes| {
            free.lengthen(&mut found.mates, if has_lengths { count } else { 0 }, NOT_LISTED)?;
            free.lengthen(&mut found.values, if has_values { count } else { 0 }, UNSEEN)
        };
        lengthen(&mut found, count, &mut free)?;
        for index in 0..if starts.is_empty() { count } else { 0 } {
            found.read_entry(index, &mut next)?;
        }

        let mut waiting: VecDeque<_> =
            starts.iter().filter(|start| game.outcome(start).is_none()).cloned().collect();
        let mut starts_left = waiting.len() as i64;
        while let Some(position) = waiting.pop_front() {
            let number = found.number(game, &position, count, &mut free)? as usize;
            count = count.max(number + 1);
            lengthen(&mut found, count, &mut free)?;
            // A start that repeats an earlier one has no entry. Any other repeat shows that the keys have changed.
            starts_left -= 1;
            match found.at(number) {
                Some(_) if starts_left >= 0 => continue,
                Some(_) => return Err(TableError::OtherRules),
                None => {}
            }
            found.read_entry(number, &mut next)?;
            let mut moves = None;
            while let place @ 1.. = next()? as usize {
                let mv = moves.get_or_insert_with(|| game.moves(&position)).get(place - 1).copied();
                let next = mv.map(|mv| game.play(&position, mv).position);
                waiting.push_back(
                    next.filter(|next| game.outcome(next).is_none())
                        .ok_or(TableError::OtherRules)?,
                );
            }
        }
        if next().is_err() { Ok(found) } else { Err(TableError::OtherRules) }
    }

    #[inline(always)]
    fn read_entry(
        &mut self,
        number: usize,
        next: &mut impl FnMut() -> Result<u64, TableError>,
    ) -> Result<(), TableError> {
        if let Some(mate) = self.mates.get_mut(number) {
            *mate = match next()? {
                0 => NOT_LISTED,
                1 => 0,
                code => {
                    (MATE - (code / 2 - 1).min(MATE as u64) as Score)
                        * if code % 2 == 0 { 1 } else { -1 }
                }
            };
        }
        if let Some(value) = self.values.get_mut(number) {
            *value = next().map(|code| (code >> 1) as i64 ^ -((code & 1) as i64))?;
        }
        Ok(())
    }
}
