//! Finds pairings by local search. It keeps some pairs, and mends them one open line at a time.
//!
//! A step takes a line that nothing stops, and gives it a pair or the defender's stone. If those cells were in use,
//! the lines that they stopped are open again. The step chosen is the one that leaves the least *weight* open, and a
//! line grows heavier each time that it needs a step. So the search does not go round in circles: in the end it
//! takes the cells from some other line.
//!
//! All of that is only a way of guessing. A pairing is accepted just when its parts stop every line.

use bitboard::{Bits, Word};

use super::pairing::MAX_LINES;

/// A line gets its pair from its first five empty cells. With a fixed number, a step has no branch that is hard to predict.
const MAX_GAP: usize = 5;
/// Fills up a shorter gap, and stands for no stone. Arrays have room for every `u8`, which spares their bounds checks.
const NO_CELL: u8 = u8::MAX;

// The numbers were tuned on openings of 6×9 to 8×8 with line 5.
const FIRST_WEIGHT: i32 = 16;
const WEIGHT_FOR_A_STEP: i32 = 4;
/// Moving the stone costs more to weigh than all the pairs do, so only one step in so many considers it.
const STEPS_FOR_THE_STONE: u32 = 4;
/// The stone takes one cell where a pair takes two.
const STONE_BONUS: i32 = 8;
/// The cost of a cell that may not be used.
const BARRED: i32 = 1 << 13;

/// Some lines to stop, and some disjoint *parts*: pairs of cells, and at most one single cell, for the defender's stone.
///
/// The lines are numbered in their order, and a set of them is a `Bits`.
pub struct Pairing {
    all: Bits,
    /// Each line's empty cells.
    gaps: [[u8; MAX_GAP]; MAX_LINES],
    /// For each cell, the lines whose gaps hold it.
    through: [Bits; 256],
    /// The lines that can share a pair with the line before them.
    joined: Bits,
    /// For each cell, the other cell of its pair, or else itself.
    partner: [u8; 256],
    /// For each cell, the lines that its part stops, which are none if it is not in use.
    stops: [Bits; 256],
    stone: u8,
    /// How many parts stop each line, in binary. Five cells have room for three at most.
    ones: Bits,
    twos: Bits,
}

impl Pairing {
    /// No parts yet, for at most [`MAX_LINES`].
    #[inline]
    pub fn new<W: Word>(lines: &[Bits<W>], empty: Bits<W>) -> Self {
        let mut pairing = Self {
            all: Bits::below(lines.len() as u32),
            gaps: [[NO_CELL; MAX_GAP]; MAX_LINES],
            through: [Bits::NONE; 256],
            joined: Bits::NONE,
            partner: std::array::from_fn(|cell| cell as u8),
            stops: [Bits::NONE; 256],
            stone: NO_CELL,
            ones: Bits::NONE,
            twos: Bits::NONE,
        };
        let mut previous = Bits::NONE;
        for (number, &line) in (0..).zip(lines) {
            for (slot, cell) in
                pairing.gaps[usize::from(number)].iter_mut().zip((line & empty).iter())
            {
                pairing.through[usize::from(cell)] |= Bits::one(number);
                *slot = cell;
            }
            pairing.joined |=
                Bits(u64::from((line & empty & previous).more_than_one())) << number.into();
            previous = line;
        }
        pairing
    }

    pub fn parts<W: Word>(&self) -> Vec<Bits<W>> {
        let cells = (0..W::BITS as u8).map(|cell| [cell, self.partner[usize::from(cell)]]);
        let parts =
            cells.filter(|&[cell, partner]| cell <= partner && self.stops[usize::from(cell)].any());
        parts.map(Bits::from_iter).collect()
    }

    /// Takes away the parts that the others make needless, and returns the `empty` cells that are then not in use.
    #[inline]
    pub fn trim<W: Word>(&mut self, empty: Bits<W>) -> Bits<W> {
        let is_needless = |&cell: &u8| {
            self.twos.covers(self.stops[usize::from(cell)]).then(|| self.free(cell)).is_some()
        };
        empty.iter().filter(is_needless).collect()
    }

    /// Takes away the part that uses this cell, if one does.
    #[inline]
    fn free(&mut self, cell: u8) {
        let Bits(lines) = self.stops[usize::from(cell)];
        (self.ones.0, self.twos.0) = (self.ones.0 ^ lines, self.twos.0 ^ lines & !self.ones.0);
        for cell in [self.partner[usize::from(cell)], cell] {
            (self.stops[usize::from(cell)], self.partner[usize::from(cell)]) = (Bits::NONE, cell);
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
        (self.ones.0, self.twos.0) = (self.ones.0 ^ lines.0, self.twos.0 ^ lines.0 & self.ones.0);
        for (cell, partner) in [(first, second), (second, first)] {
            (self.stops[usize::from(cell)], self.partner[usize::from(cell)]) = (lines, partner);
        }
    }

    /// Changes the parts in at most so many `steps`, and keeps them off the cell of the `attack`. Do they then stop every line?
    pub fn mend(&mut self, attack: Option<u8>, steps: u32) -> bool {
        let attack = attack.unwrap_or(NO_CELL);
        self.free(attack);
        let mut bars = [0_i16; 256];
        (bars[usize::from(attack)], bars[usize::from(NO_CELL)]) = (BARRED as i16, BARRED as i16);
        // The last weight is that of no line.
        let mut weights = [FIRST_WEIGHT; MAX_LINES + 1];
        weights[MAX_LINES] = 0;
        for step in 0..steps {
            let open = self.all - self.ones - self.twos;
            if !open.any() {
                break;
            }
            // Each step looks for an open line from another place, so that none is passed over for long.
            let from = step * 39 % 64;
            let line = ((open.0.rotate_right(from).trailing_zeros() + from) % 64) as usize;
            weights[line] += WEIGHT_FOR_A_STEP;

            let cells = self.gaps[line];
            let through = cells.map(|cell| self.through[usize::from(cell)]);
            let bar = cells.map(|cell| i32::from(bars[usize::from(cell)]));
            // The lines that only the cell's present part stops.
            let opens = cells.map(|cell| self.stops[usize::from(cell)] - self.twos);
            // This line, and its open neighbours that a pair of these cells could stop too.
            let tally = |(once, twice), &lines: &Bits| (once | lines, twice | once & lines);
            let run = through.iter().fold((Bits::NONE, Bits::NONE), tally).1 & open;

            // A step is its cost and two cells in one number, so that the best is found without a branch.
            let packed = |cost: i32, one: usize, other: usize| {
                cost << 16 | i32::from(cells[one]) << 8 | i32::from(cells[other])
            };
            let mut best = i32::MAX;
            for other in 1..MAX_GAP {
                for one in 0..other {
                    // Neighbouring lines can share a pair, so a run of them weighs as much as its first.
                    let stops = through[one] & through[other];
                    let left_open = |run: Bits| weights[usize::from((run - stops).first())];
                    let cost = left_open(run) + left_open(opens[one]) + left_open(opens[other]);
                    best = best.min(packed(cost + bar[one] + bar[other], one, other));
                }
            }
            if step % STEPS_FOR_THE_STONE == 0 || best >> 16 >= BARRED || self.stone == NO_CELL {
                let weight = |lines: Bits| -> i32 {
                    let firsts = lines - (lines << 1 & self.joined);
                    firsts.iter().map(|line| weights[usize::from(line % 64)]).sum()
                };
                let without_stone = open | (self.stops[usize::from(self.stone)] - self.twos);
                let relief = weight(open - run) + STONE_BONUS;
                for one in 0..MAX_GAP {
                    best = best.min(packed(
                        weight(without_stone - through[one]) - relief + bar[one],
                        one,
                        one,
                    ));
                }
            }
            let [_, _, first, second] = best.to_be_bytes();
            if bars[usize::from(first)] | bars[usize::from(second)] != 0 {
                return false;
            }
            self.add(first, second);
        }
        self.ones | self.twos == self.all
    }
}
