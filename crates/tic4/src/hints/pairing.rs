//! Pairing strategies. If every line holds one of some disjoint pairs of empty cells, the defender
//! answers each stone on its partner, and no line is ever completed. A defender who is to move may first
//! put a stone on some of the lines, which then need no pair.

use bitboard::{Bits, Word};

use super::line_set::{LineSet, MAX_LINES, MAX_WORDS};
use super::live::Lines;

/// Drops the lines that the defender can stop at no cost elsewhere.
///
/// Two empty cells that lie on just the same lines are *twins*: a pair that stops them all and touches no
/// other. So the attacker can win on all the lines only if they can win on the rest. Dropping
/// lines can make more twins, so it goes on until there are none. With a line of four:
///
/// ```text
/// a b x c d      the lines abxc and bxcd
///         e      and a line down from d, with the gap d e f
///         f
/// ```
///
/// b and c are twins, and so are e and f: three lines go. Had the line down begun at c, only b would lie on
/// just the first two. But e and f would go first, and then b and c are twins in the next round.
pub fn drop_paired<W: Word>(lines: &mut Lines<W>, empty: Bits<W>) {
    loop {
        // Twins lie on neighbouring lines only, and on no line that crosses those.
        let mut seen = Bits::NONE;
        let mut crossed = Bits::NONE;
        let mut previous = Bits::NONE;
        for &line in lines.iter() {
            crossed |= (line & seen) - previous;
            seen |= line;
            previous = line;
        }
        let free = empty - crossed;
        let mut twins = Bits::NONE;
        let mut previous = Bits::NONE;
        for (index, &line) in lines.iter().enumerate() {
            // The cells whose first line this is, split by which line is their last.
            let mut cells = (line & free) - previous;
            let mut later = lines[index + 1..].iter();
            while cells.more_than_one() {
                let next = later.next().copied().unwrap_or_default();
                if (cells - next).more_than_one() {
                    twins |= cells - next;
                }
                cells &= next;
            }
            previous = line;
        }
        if !twins.any() {
            return;
        }
        lines.retain(|line| !(*line & twins).any());
    }
}

/// Neighbouring lines that share two empty cells can share a pair. For each such *group* of lines,
/// the empty cells that they all have.
#[inline]
pub fn groups<W: Word>(lines: &[Bits<W>], empty: Bits<W>) -> impl Iterator<Item = Bits<W>> {
    let mut lines = lines.iter().peekable();
    std::iter::from_fn(move || {
        let mut group = *lines.next()? & empty;
        while let Some(&line) = lines.next_if(|&&line| (group & line).more_than_one()) {
            group &= line;
        }
        Some(group)
    })
}

/// Do these `free` cells have room for a pair in each group? A stone stops a group in each of four directions,
/// but is counted for about three, since a pairing that needs more is seldom found.
///
/// More than 64 lines on at most 64 cells cross so often that a search nearly always fails, so they count as having no room.
#[inline]
pub fn has_room<W: Word>(lines: &[Bits<W>], free: Bits<W>, has_stone: bool) -> bool {
    let max_lines = if free.count() > 64 { MAX_LINES } else { LineSet::<1>::CAPACITY };
    lines.len() <= max_lines
        && 2 * groups(lines, free).count() as u32 <= free.count() + 5 * u32::from(has_stone)
}

/// Searches for a pairing, and gives `found` each pair and the stone, if it uses one. A `false` proves nothing.
#[inline]
pub fn find<W: Word>(
    lines: &[Bits<W>],
    empty: Bits<W>,
    has_stone: bool,
    is_race: bool,
    mut found: impl FnMut(Bits<W>),
) -> bool {
    let free = lines.iter().fold(Bits::NONE, |all, &line| all | line) & empty;
    if !has_room(lines, free, has_stone) {
        return false;
    }
    // A few lines mostly take any pairs, which is quicker than setting up a search.
    if lines.len() <= FEW_LINES && pair_greedily(lines, free, drop) {
        return pair_greedily(lines, free, found);
    }
    let retries = if is_race { RETRIES_IN_A_RACE } else { RETRIES };
    if lines.len() <= LineSet::<1>::CAPACITY {
        Backtracking::<W, 1>::run(lines, free, has_stone, retries, &mut found)
    } else {
        Backtracking::<W, MAX_WORDS>::run(lines, free, has_stone, retries, &mut found)
    }
}

/// Gives each group in turn its first two free cells, for as long as it has two.
#[inline]
fn pair_greedily<W: Word>(
    lines: &[Bits<W>],
    mut free: Bits<W>,
    mut found: impl FnMut(Bits<W>),
) -> bool {
    groups(lines, free).all(|group| {
        let cells = group & free;
        let pair = cells.lowest() | (cells - cells.lowest()).lowest();
        free -= pair;
        found(pair);
        pair.more_than_one()
    })
}

const FEW_LINES: usize = 8;
/// A line gets its pair from its first seven free cells, which three binary digits can count.
const MAX_GAP: usize = 7;
/// How often a search may go back for a second-best pair. More finds more pairings, and takes longer to fail.
const RETRIES: u32 = 128;
/// Where both sides have lines, threats settle most positions sooner than pairs do.
const RETRIES_IN_A_RACE: u32 = 4;

/// How many free cells each line has, with one set of lines for each binary digit of all the counts.
#[derive(Clone, Copy)]
struct Counts<const WORDS: usize>([LineSet<WORDS>; 3]);

impl<const WORDS: usize> Counts<WORDS> {
    #[inline]
    fn set(&mut self, line: usize, count: u32) {
        for (digit, lines) in self.0.iter_mut().enumerate() {
            lines.insert_if(count >> digit & 1 == 1, line);
        }
    }

    /// Subtracts one from the count of each of `lines`.
    #[inline]
    fn less(self, lines: LineSet<WORDS>) -> Self {
        let [ones, twos, fours] = self.0;
        let borrow = lines - ones;
        Self([ones ^ lines, twos ^ borrow, fours ^ (borrow - twos)])
    }

    /// Those of `lines` that have the fewest free cells.
    #[inline]
    fn fewest(self, lines: LineSet<WORDS>) -> LineSet<WORDS> {
        let lower = |lines: LineSet<WORDS>, &digit: &LineSet<WORDS>| {
            if (lines - digit).any() { lines - digit } else { lines }
        };
        self.0.iter().rev().fold(lines, lower)
    }
}

/// The search of [`find`], with `WORDS` words in a set of lines.
pub struct Backtracking<W: Word, const WORDS: usize> {
    /// Each line's empty cells, up to [`MAX_GAP`] of them.
    gaps: [[Bits<W>; 64]; WORDS],
    /// For each cell, the lines whose gaps hold it.
    through: W::ForEachBit<LineSet<WORDS>>,
    retries: u32,
}

impl<W: Word, const WORDS: usize> Backtracking<W, WORDS> {
    /// Searches for a pairing of `lines`, which have to fit in a set of this size.
    #[inline(never)]
    pub fn run(
        lines: &[Bits<W>],
        free: Bits<W>,
        has_stone: bool,
        retries: u32,
        found: &mut impl FnMut(Bits<W>),
    ) -> bool {
        let mut search = Self {
            gaps: [[Bits::NONE; 64]; WORDS],
            through: W::for_each_bit(LineSet::NONE),
            retries,
        };
        let mut counts = Counts([LineSet::NONE; 3]);
        for (index, &line) in lines.iter().enumerate() {
            let gap = &mut search.gaps.as_flattened_mut()[index];
            let mut count = 0;
            for cell in (line & free).iter().take(MAX_GAP) {
                search.through[usize::from(cell)].insert(index);
                *gap |= Bits::one(cell);
                count += 1;
            }
            counts.set(index, count);
        }
        search.stop(LineSet::below(lines.len()), free, counts, has_stone, found)
    }

    /// Stops all these `lines`, beginning with one that has the fewest `free` cells.
    ///
    /// The search tries that line's two best pairs, and then the stone on its busiest cell. A pair scores two for each
    /// line that it stops, and loses one for each line from which it only takes a cell.
    fn stop(
        &mut self,
        lines: LineSet<WORDS>,
        free: Bits<W>,
        counts: Counts<WORDS>,
        has_stone: bool,
        found: &mut impl FnMut(Bits<W>),
    ) -> bool {
        if !lines.any() {
            return true;
        }
        let line = counts.fewest(lines).first() % LineSet::<WORDS>::CAPACITY;
        let gap = self.gaps.as_flattened()[line] & free;
        // Each cell of the gap, with the lines through it and their number.
        let mut cells = [(0, LineSet::NONE, 0); MAX_GAP];
        // The two best pairs, each with its score.
        let mut best = [(i32::MIN, [0; 2]); 2];
        for (index, cell) in gap.iter().enumerate() {
            let through = self.through[usize::from(cell) % W::BITS as usize] & lines;
            let count = through.count() as i32;
            for &(other, its_lines, its_count) in &cells[..index] {
                let pair =
                    (4 * (through & its_lines).count() as i32 - count - its_count, [other, cell]);
                if pair.0 > best[1].0 {
                    best = if pair.0 > best[0].0 { [pair, best[0]] } else { [best[0], pair] };
                }
            }
            cells[index] = (cell, through, count);
        }

        for (rank, (_, pair)) in (0..).zip(best).filter(|(_, (score, _))| *score > i32::MIN) {
            let Some(retries) = self.retries.checked_sub(rank) else { break };
            self.retries = retries;
            let [first, second] =
                pair.map(|cell| self.through[usize::from(cell) % W::BITS as usize]);
            let pair: Bits<W> = pair.into_iter().collect();
            if self.stop(
                lines - (first & second),
                free - pair,
                counts.less(first).less(second),
                has_stone,
                found,
            ) {
                found(pair);
                return true;
            }
        }
        if !has_stone || !gap.any() {
            return false;
        }
        // The counts need no change, since no line through the stone is left.
        let Some((stone, stopped, _)) = cells.into_iter().max_by_key(|&(.., count)| count) else {
            return false;
        };
        let is_found = self.stop(lines - stopped, free - Bits::one(stone), counts, false, found);
        if is_found {
            found(Bits::one(stone));
        }
        is_found
    }
}
