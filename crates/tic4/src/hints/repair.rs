//! Searches for a *pairing*: a way for the defender to block every line that the attacker could still complete (see
//! [`super::pairing`]). This is a local search. It starts from an incomplete pairing, and repairs that pairing one line
//! at a time.
//!
//! This file uses these terms:
//!
//! - A pairing consists of disjoint *parts*. A part is either a pair of empty cells or the *stone*.
//! - If the attacker takes one cell of a pair, the defender takes the other.
//! - The stone is a single cell, on which the defender will play next. A pairing has at most one stone.
//! - A part *stops* the lines that contain it. A line is *open* if no part stops it.
//! - A line's *gap* is its empty cells.
//!
//! Each step picks an open line, and puts a pair or the stone on some of its cells. Any parts that already used those
//! cells are removed, which may reopen other lines. Every line has a *weight*. The *cost* of a choice of cells is
//! roughly the total weight of the lines that would be open afterwards, and the step makes the cheapest choice.
//!
//! A line gets heavier each time that it is picked, which keeps the search from cycling. A line that keeps reopening
//! eventually costs too much to reopen, so the search takes cells from another line instead.
//!
//! The weights and costs are only heuristics, and cannot make a result wrong. The search succeeds only when the
//! parts really stop every line.

use bitboard::{Bits, Word};

use super::line_set::LineSet;

/// The search considers only the first five empty cells of each line. Every gap is stored as an array of this length,
/// so the loops over a gap have no unpredictable branches.
const MAX_GAP: usize = 5;
/// A dummy cell that pads a gap of fewer than [`MAX_GAP`] cells, and also means "no stone". The arrays indexed by
/// cell have 256 entries, so this is a valid index and no bounds check is needed.
const NO_CELL: u8 = u8::MAX;

// The constants below were tuned on openings of five in a row, on boards from 6×9 to 8×8.
/// The weight of each line at the start of a repair.
const FIRST_WEIGHT: i32 = 16;
/// The weight that a line gains each time that a step picks it.
const WEIGHT_PER_PICK: i32 = 4;
/// The search considers moving the stone only once in this many steps, because evaluating the stone's cells takes
/// longer than evaluating all the pairs. As an exception, a step always considers the stone if the stone is not placed
/// yet, or if the line has no usable pair.
const STEPS_PER_STONE_CHECK: u32 = 4;
/// Each step scans the list of lines for an open line, starting at index `step * STRIDE * WORDS % CAPACITY`.
const STRIDE: usize = 39;
/// A discount on the cost of the stone, because the stone uses one cell and a pair uses two.
const STONE_BONUS: i32 = 8;
/// This very high cost keeps parts off two cells: [`NO_CELL`], and the cell that the attacker has just taken. If a
/// step's cheapest choice still uses one of those cells, the repair fails.
const FORBIDDEN: i32 = 1 << 13;

/// The state of the local search: the lines to stop, and the parts chosen so far.
///
/// A line is identified by its index in the list that was passed to [`Pairing::new`].
pub struct Pairing<const WORDS: usize> {
    /// Every line.
    all: LineSet<WORDS>,
    /// The first [`MAX_GAP`] empty cells of each line, padded with [`NO_CELL`].
    gaps: [[[u8; MAX_GAP]; 64]; WORDS],
    /// The inverse of `gaps`: `through[cell]` contains a line if that line's gap contains `cell`.
    through: [LineSet<WORDS>; 256],
    /// The lines that have two empty cells in common with the previous line, so that one pair could stop both.
    joined: LineSet<WORDS>,
    /// For each cell, the other cell of its pair. A cell that is in no pair is its own partner.
    partner: [u8; 256],
    /// If a part uses `cell`, then `stops[cell]` holds the lines that this part stops. Otherwise it is empty.
    stops: [LineSet<WORDS>; 256],
    /// The cell of the defender's stone, or [`NO_CELL`].
    stone: u8,
    /// Together, `ones` and `twos` count the parts that stop each line. A line is in `ones` if the low bit of its count
    /// is 1, and in `twos` if the high bit is 1. Two bits are enough, because the five cells of a gap can hold at most
    /// two pairs and the stone.
    ones: LineSet<WORDS>,
    twos: LineSet<WORDS>,
}

/// Read-only access to a [`Pairing`], so that callers need not be generic over its `WORDS`.
pub trait Parts<W: Word> {
    /// Returns the cells of each pair, and the stone's cell if there is a stone.
    fn parts(&self) -> Vec<Bits<W>>;
}

impl<W: Word, const WORDS: usize> Parts<W> for Pairing<WORDS> {
    fn parts(&self) -> Vec<Bits<W>> {
        let cells = (0..W::BITS as u8).map(|cell| [cell, self.partner[usize::from(cell)]]);
        let parts =
            cells.filter(|&[cell, partner]| cell <= partner && self.stops[usize::from(cell)].any());
        parts.map(Bits::from_iter).collect()
    }
}

impl<const WORDS: usize> Pairing<WORDS> {
    const CAPACITY: usize = LineSet::<WORDS>::CAPACITY;

    /// Creates a pairing with no parts, for at most `64 * WORDS` lines.
    #[inline]
    pub fn new<W: Word>(lines: &[Bits<W>], empty: Bits<W>) -> Self {
        let mut pairing = Self {
            all: LineSet::below(lines.len()),
            gaps: [[[NO_CELL; MAX_GAP]; 64]; WORDS],
            through: [LineSet::NONE; 256],
            joined: LineSet::NONE,
            partner: std::array::from_fn(|cell| cell as u8),
            stops: [LineSet::NONE; 256],
            stone: NO_CELL,
            ones: LineSet::NONE,
            twos: LineSet::NONE,
        };
        let mut previous = Bits::NONE;
        for (number, &line) in lines.iter().enumerate() {
            let gap = &mut pairing.gaps.as_flattened_mut()[number];
            for (slot, cell) in gap.iter_mut().zip((line & empty).iter()) {
                pairing.through[usize::from(cell)].insert(number);
                *slot = cell;
            }
            pairing.joined.insert_if((line & empty & previous).more_than_one(), number);
            previous = line;
        }
        pairing
    }

    /// Removes the redundant parts, and returns the `empty` cells that the pairing then leaves unused.
    #[inline]
    pub fn trim<W: Word>(&mut self, empty: Bits<W>) -> Bits<W> {
        let mut unused = Bits::NONE;
        for cell in empty.iter() {
            // A part is redundant if each line that it stops is also stopped by another part. The condition is also
            // true for a cell that is in no part, because that cell's entry in `stops` is empty.
            if self.twos.covers(self.stops[usize::from(cell)]) {
                self.remove_part_at(cell);
                unused |= Bits::one(cell);
            }
        }
        unused
    }

    /// Removes the part that uses `cell`, if there is one.
    #[inline]
    fn remove_part_at(&mut self, cell: u8) {
        let lines = self.stops[usize::from(cell)];
        self.twos = self.twos ^ (lines - self.ones);
        self.ones = self.ones ^ lines;
        for cell in [self.partner[usize::from(cell)], cell] {
            self.stops[usize::from(cell)] = LineSet::NONE;
            self.partner[usize::from(cell)] = cell;
        }
        self.stone = if self.stone == cell { NO_CELL } else { self.stone };
    }

    /// Adds the pair of `first` and `second`. If `first == second`, moves the stone to that cell instead. Any parts
    /// that already used these cells are removed.
    #[inline]
    fn add(&mut self, first: u8, second: u8) {
        self.remove_part_at(first);
        self.remove_part_at(if first == second { self.stone } else { second });
        self.stone = if first == second { first } else { self.stone };
        let lines = self.through[usize::from(first)] & self.through[usize::from(second)];
        self.twos = self.twos ^ (lines & self.ones);
        self.ones = self.ones ^ lines;
        for (cell, partner) in [(first, second), (second, first)] {
            self.stops[usize::from(cell)] = lines;
            self.partner[usize::from(cell)] = partner;
        }
    }

    /// Runs at most `steps` steps of the local search, and returns whether the parts then stop every line. `attack` is
    /// the cell that the attacker has just taken, if any. No part is allowed to use that cell.
    pub fn repair(&mut self, attack: Option<u8>, steps: u32) -> bool {
        let attack = attack.unwrap_or(NO_CELL);
        self.remove_part_at(attack);
        let mut penalties = [0_i16; 256];
        penalties[usize::from(attack)] = FORBIDDEN as i16;
        penalties[usize::from(NO_CELL)] = FORBIDDEN as i16;
        // `LineSet::first` returns `CAPACITY` for an empty set, so `weights` has an extra entry of zero at that index.
        // Then `weights[set.first()]` needs no branch for the empty set.
        let mut weights = [[FIRST_WEIGHT; 64 + 1]; WORDS];
        let weights = weights.as_flattened_mut();
        weights[Self::CAPACITY] = 0;
        for step in 0..steps {
            let open = self.all - self.ones - self.twos;
            if !open.any() {
                break;
            }
            // Start the scan for an open line somewhere else on each step, so that no line is ignored for long.
            let start = step as usize * STRIDE * WORDS % Self::CAPACITY;
            let line = open.first_from(start);
            weights[line] += WEIGHT_PER_PICK;

            let cells = self.gaps.as_flattened()[line];
            let through = cells.map(|cell| self.through[usize::from(cell)]);
            let penalty = cells.map(|cell| i32::from(penalties[usize::from(cell)]));
            // For each cell, the lines that would reopen if the cell were taken from its current part.
            let opens = cells.map(|cell| self.stops[usize::from(cell)] - self.twos);
            // `run` is the set of open lines that contain at least two of `cells`. It consists of the picked line, and
            // of the adjacent lines that a pair on the picked line might also stop.
            let tally =
                |(once, twice), &lines: &LineSet<WORDS>| (once | lines, twice | once & lines);
            let run = through.iter().fold((LineSet::NONE, LineSet::NONE), tally).1 & open;

            // Pack each choice into one integer, with its cost in the high bits and its two cells below. `min` then
            // finds the cheapest choice without branching.
            let packed = |cost: i32, one: usize, other: usize| {
                cost << 16 | i32::from(cells[one]) << 8 | i32::from(cells[other])
            };
            let mut best = i32::MAX;
            for other in 1..MAX_GAP {
                for one in 0..other {
                    // The cost of a pair is the weight of the lines that it leaves open or reopens. Those lines form up
                    // to three runs of adjacent lines. Only the first line of each run is counted, because one later
                    // pair can stop the whole run.
                    let stops = through[one] & through[other];
                    let left_open = |run: LineSet<WORDS>| weights[(run - stops).first()];
                    let cost = left_open(run) + left_open(opens[one]) + left_open(opens[other]);
                    best = best.min(packed(cost + penalty[one] + penalty[other], one, other));
                }
            }
            if step % STEPS_PER_STONE_CHECK == 0 || best >> 16 >= FORBIDDEN || self.stone == NO_CELL
            {
                let weight = |lines: LineSet<WORDS>| {
                    let firsts = lines - (lines.successors() & self.joined);
                    firsts.weight(weights)
                };
                let without_stone = open | (self.stops[usize::from(self.stone)] - self.twos);
                let relief = weight(open - run) + STONE_BONUS;
                for one in 0..MAX_GAP {
                    let cost = weight(without_stone - through[one]) - relief + penalty[one];
                    best = best.min(packed(cost, one, one));
                }
            }
            let [_, _, first, second] = best.to_be_bytes();
            if penalties[usize::from(first)] | penalties[usize::from(second)] != 0 {
                return false;
            }
            self.add(first, second);
        }
        self.ones | self.twos == self.all
    }
}
