//! Finds pairings by local search. It keeps some pairs, and repairs them one open line at a time.
//!
//! A step takes a line that nothing stops, and gives it a pair or the defender's stone. If those cells were in use,
//! the lines that they stopped are open again. The step chosen is the one that leaves the least *weight* open, and a
//! line grows heavier each time that it needs a step. So the search does not go round in circles: in the end it
//! takes the cells from some other line.
//!
//! All of that is only a way of guessing. A pairing is accepted just when its parts stop every line.

use bitboard::{Bits, Word};

use super::line_set::LineSet;

/// A line gets its pair from its first five empty cells. With a fixed number, a step has no branch that is hard to predict.
const MAX_GAP: usize = 5;
/// Fills up a shorter gap, and stands for no stone. Arrays have room for every `u8`, which avoids their bounds checks.
const NO_CELL: u8 = u8::MAX;

// The numbers were tuned on openings of 6×9 to 8×8 with line 5.
const FIRST_WEIGHT: i32 = 16;
const WEIGHT_FOR_A_STEP: i32 = 4;
/// Evaluating a move of the stone costs more than all the pairs do, so only one step in this many considers it.
const STEPS_FOR_THE_STONE: u32 = 4;
/// How far the start of the search for an open line moves with each step, for each 64 lines.
const STRIDE: usize = 39;
/// The stone takes one cell where a pair takes two.
const STONE_BONUS: i32 = 8;
/// The cost of a cell that may not be used.
const FORBIDDEN: i32 = 1 << 13;

/// Some lines to stop, and some disjoint *parts*: pairs of cells, and at most one single cell, for the defender's stone.
///
/// The lines are numbered in their order.
pub struct Pairing<const WORDS: usize> {
    all: LineSet<WORDS>,
    /// Each line's empty cells.
    gaps: [[[u8; MAX_GAP]; 64]; WORDS],
    /// For each cell, the lines whose gaps hold it.
    through: [LineSet<WORDS>; 256],
    /// The lines that can share a pair with the line before them.
    joined: LineSet<WORDS>,
    /// For each cell, the other cell of its pair, or else itself.
    partner: [u8; 256],
    /// For each cell, the lines that its part stops, which are none if it is not in use.
    stops: [LineSet<WORDS>; 256],
    stone: u8,
    /// How many parts stop each line, in binary. Five cells have room for three at most.
    ones: LineSet<WORDS>,
    twos: LineSet<WORDS>,
}

/// A [`Pairing`] of any size, for those who only read it.
pub trait Parts<W: Word> {
    /// The pairs, and the stone if there is one.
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

    /// No parts yet. The `lines` have to fit in a set of this size.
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

    /// Takes away the parts that the others make needless, and returns the `empty` cells that are then not in use.
    #[inline]
    pub fn trim<W: Word>(&mut self, empty: Bits<W>) -> Bits<W> {
        let mut unused = Bits::NONE;
        for cell in empty.iter() {
            // A cell is needless if every line that its part stops is stopped twice.
            if self.twos.covers(self.stops[usize::from(cell)]) {
                self.free(cell);
                unused |= Bits::one(cell);
            }
        }
        unused
    }

    /// Takes away the part that uses this cell, if one does.
    #[inline]
    fn free(&mut self, cell: u8) {
        let lines = self.stops[usize::from(cell)];
        self.twos = self.twos ^ (lines - self.ones);
        self.ones = self.ones ^ lines;
        for cell in [self.partner[usize::from(cell)], cell] {
            self.stops[usize::from(cell)] = LineSet::NONE;
            self.partner[usize::from(cell)] = cell;
        }
        self.stone = if self.stone == cell { NO_CELL } else { self.stone };
    }

    /// Adds a pair, or moves the stone if the cells are the same.
    #[inline]
    fn add(&mut self, first: u8, second: u8) {
        self.free(first);
        self.free(if first == second { self.stone } else { second });
        self.stone = if first == second { first } else { self.stone };
        let lines = self.through[usize::from(first)] & self.through[usize::from(second)];
        self.twos = self.twos ^ (lines & self.ones);
        self.ones = self.ones ^ lines;
        for (cell, partner) in [(first, second), (second, first)] {
            self.stops[usize::from(cell)] = lines;
            self.partner[usize::from(cell)] = partner;
        }
    }

    /// Changes the parts, for at most the given number of `steps`, and keeps them off the cell of the `attack`.
    /// Returns whether they then stop every line.
    pub fn repair(&mut self, attack: Option<u8>, steps: u32) -> bool {
        let attack = attack.unwrap_or(NO_CELL);
        self.free(attack);
        let mut penalties = [0_i16; 256];
        penalties[usize::from(attack)] = FORBIDDEN as i16;
        penalties[usize::from(NO_CELL)] = FORBIDDEN as i16;
        // `first` gives `CAPACITY` for an empty set, so there is one more weight than lines, which is zero.
        let mut weights = [[FIRST_WEIGHT; 64 + 1]; WORDS];
        let weights = weights.as_flattened_mut();
        weights[Self::CAPACITY] = 0;
        for step in 0..steps {
            let open = self.all - self.ones - self.twos;
            if !open.any() {
                break;
            }
            // Each step looks for an open line from another place, so that none is passed over for long.
            let start = step as usize * STRIDE * WORDS % Self::CAPACITY;
            let line = open.first_from(start);
            weights[line] += WEIGHT_FOR_A_STEP;

            let cells = self.gaps.as_flattened()[line];
            let through = cells.map(|cell| self.through[usize::from(cell)]);
            let penalty = cells.map(|cell| i32::from(penalties[usize::from(cell)]));
            // The lines that only the cell's present part stops.
            let opens = cells.map(|cell| self.stops[usize::from(cell)] - self.twos);
            // This line, and its open neighbours that a pair of these cells could stop too.
            let tally =
                |(once, twice), &lines: &LineSet<WORDS>| (once | lines, twice | once & lines);
            let run = through.iter().fold((LineSet::NONE, LineSet::NONE), tally).1 & open;

            // A step is its cost and two cells in one number, so that the best is found without a branch.
            let packed = |cost: i32, one: usize, other: usize| {
                cost << 16 | i32::from(cells[one]) << 8 | i32::from(cells[other])
            };
            let mut best = i32::MAX;
            for other in 1..MAX_GAP {
                for one in 0..other {
                    // Neighbouring lines can share a pair, so a run of them weighs as much as its first.
                    let stops = through[one] & through[other];
                    let left_open = |run: LineSet<WORDS>| weights[(run - stops).first()];
                    let cost = left_open(run) + left_open(opens[one]) + left_open(opens[other]);
                    best = best.min(packed(cost + penalty[one] + penalty[other], one, other));
                }
            }
            if step % STEPS_FOR_THE_STONE == 0 || best >> 16 >= FORBIDDEN || self.stone == NO_CELL {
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
