//! Finds pairings by local search. It keeps some pairs, and mends them one open line at a time.
//!
//! A step takes a line that nothing stops, and gives it a pair or the defender's stone. If those cells were in use,
//! the lines that they stopped are open again. The step chosen is the one that leaves the least *weight* open, and a
//! line grows heavier each time that it needs a step. So the search does not go round in circles: in the end it
//! takes the cells from some other line.
//!
//! All of that is only a way of guessing. A pairing is accepted just when its parts stop every line.

use bitboard::Bits;

use super::pairing::MAX_LINES;

/// A line gets its pair from its first cells, and no more than these are looked at.
const MAX_GAP: usize = 8;
const FIRST_WEIGHT: i32 = 4;

/// Some disjoint *parts*: pairs of cells, and at most one single cell, which is for the defender's stone.
#[derive(Clone, Copy)]
pub struct Pairing {
    /// For each cell in use, the other cell of its pair. The stone is its own partner.
    partner: [u8; 64],
    /// For each cell, the lines that its part stops, which are none if it is not in use.
    stops: [Bits; 64],
    /// One cell of each part.
    leaders: Bits,
    stone: Bits,
}

impl Pairing {
    pub const NONE: Self =
        Self { partner: [0; 64], stops: [Bits::NONE; 64], leaders: Bits::NONE, stone: Bits::NONE };

    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = Bits> {
        self.leaders.iter().map(|cell| self.part_of(cell))
    }

    /// The cells in use.
    #[inline]
    pub fn cells(&self) -> Bits {
        self.parts().fold(Bits::NONE, |cells, part| cells | part)
    }

    /// Takes away the part that uses this cell, if one does.
    #[inline]
    pub fn free(&mut self, cell: u8) {
        if self.stops[index(cell)].any() {
            let part = self.part_of(cell);
            self.stops[index(self.partner[index(cell)])] = Bits::NONE;
            self.stops[index(cell)] = Bits::NONE;
            self.leaders -= part;
            self.stone -= part;
        }
    }

    /// Takes away the parts that the others make needless.
    #[inline]
    pub fn trim(&mut self) {
        let mut stopped = self.stopped();
        for cell in self.leaders.iter() {
            if stopped.twice.covers(self.stops[index(cell)]) {
                self.free(cell);
                stopped = self.stopped();
            }
        }
    }

    #[inline]
    fn part_of(&self, cell: u8) -> Bits {
        Bits::one(cell) | Bits::one(self.partner[index(cell)])
    }

    /// Adds a pair, or moves the stone if the cells are the same.
    #[inline]
    fn add(&mut self, [first, second]: [u8; 2], stops: Bits) {
        self.free(first);
        self.free(second);
        if first == second {
            self.stone.iter().for_each(|cell| self.free(cell));
            self.stone = Bits::one(first);
        }
        (self.partner[index(first)], self.partner[index(second)]) = (second, first);
        (self.stops[index(first)], self.stops[index(second)]) = (stops, stops);
        self.leaders |= Bits::one(first);
    }

    #[inline]
    fn stopped(&self) -> Tally {
        Tally::of(self.leaders.iter().map(|cell| self.stops[index(cell)]))
    }
}

/// The members of at least one of some sets, and of at least two.
#[derive(Default)]
struct Tally {
    once: Bits,
    twice: Bits,
}

impl Tally {
    #[inline]
    fn of(sets: impl Iterator<Item = Bits>) -> Self {
        sets.fold(Self::default(), |Self { once, twice }, set| Self {
            once: once | set,
            twice: twice | once & set,
        })
    }
}

/// The remainder changes nothing, and spares a bounds check.
#[inline]
fn index(cell_or_line: u8) -> usize {
    usize::from(cell_or_line % 64)
}

/// The lines to stop. They are numbered in their order, and a set of them is a `Bits`.
pub struct Mender {
    all: Bits,
    /// Each line's empty cells.
    gaps: [Bits; MAX_LINES],
    /// For each cell, the lines whose gaps hold it.
    through: [Bits; 64],
    /// The lines that can share a pair with the line before them.
    joined: Bits,
}

/// What one cell of the open line would bring to a step, and cost.
#[derive(Clone, Copy, Default)]
struct Offer {
    cell: u8,
    through: Bits,
    /// The lines that only the cell's present part stops.
    opens: Bits,
}

impl Mender {
    /// There are at most [`MAX_LINES`].
    #[inline]
    pub fn new(lines: &[Bits], empty: Bits) -> Self {
        let mut mender = Self {
            all: Bits::below(lines.len() as u32),
            gaps: [Bits::NONE; MAX_LINES],
            through: [Bits::NONE; 64],
            joined: Bits::NONE,
        };
        let mut previous = Bits::NONE;
        for (number, &line) in (0..).zip(lines) {
            for cell in (line & empty).iter().take(MAX_GAP) {
                mender.through[index(cell)] |= Bits::one(number);
                mender.gaps[index(number)] |= Bits::one(cell);
            }
            mender.joined |=
                Bits(u64::from((line & empty & previous).more_than_one())) << number.into();
            previous = line;
        }
        mender
    }

    /// Changes `pairing` in at most so many `steps`, with `free` cells only. Does it then stop every line?
    pub fn mend(&self, pairing: &mut Pairing, free: Bits, steps: u32) -> bool {
        // The last weight is that of no line.
        let mut weights = [FIRST_WEIGHT; MAX_LINES + 1];
        weights[MAX_LINES] = 0;
        for step in 0..steps {
            let stopped = pairing.stopped();
            let open = self.all - stopped.once;
            if !open.any() {
                return true;
            }
            // Each step looks for an open line from another place, so that none is passed over for long.
            let from = step * 39 % 64;
            let line = index((open.0.rotate_right(from).trailing_zeros() + from) as u8);
            weights[line] += 1;

            let gap = self.gaps[line] & free;
            // This line, and its open neighbours that a pair of these cells could stop too.
            let run = Tally::of(gap.iter().map(|cell| self.through[index(cell)])).twice & open;
            // Neighbouring lines can share a pair, so a run of them weighs as much as its first.
            let run_weight = |run: Bits| weights[usize::from(run.first())];
            let weight = |lines: Bits| -> i32 {
                let firsts = lines - (lines << 1 & self.joined);
                firsts.iter().map(|line| weights[index(line)]).sum()
            };
            let opens = |cell: u8| pairing.stops[index(cell)] - stopped.twice;
            let without_stone = pairing.stone.iter().fold(open, |open, cell| open | opens(cell));
            let weight_elsewhere = weight(open - run);

            // A step is its cost and two cells in one number, so that the best is found without a branch.
            let packed = |cost: i32, first: u8, second: u8| {
                cost << 16 | i32::from(first) << 8 | i32::from(second)
            };
            let (mut offers, mut best) = ([Offer::default(); MAX_GAP], i32::MAX);
            for (count, cell) in (0..MAX_GAP).zip(gap.iter()) {
                let offer = Offer { cell, through: self.through[index(cell)], opens: opens(cell) };
                for other in &offers[..count] {
                    let stops = offer.through & other.through;
                    let cost = run_weight(run - stops)
                        + run_weight(offer.opens - stops)
                        + run_weight(other.opens - stops);
                    best = best.min(packed(cost, other.cell, cell));
                }
                let stone_cost =
                    weight((without_stone | offer.opens) - offer.through) - weight_elsewhere;
                best = best.min(packed(stone_cost, cell, cell));
                offers[count] = offer;
            }
            if !gap.any() {
                return false;
            }
            let [_, _, first, second] = best.to_be_bytes();
            pairing.add([first, second], self.through[index(first)] & self.through[index(second)]);
        }
        pairing.stopped().once == self.all
    }
}
