//! Pairing strategies, which prove that one player, the *attacker*, cannot win.
//!
//! A *pairing* is a set of disjoint pairs of empty cells, such that each line that the attacker could still
//! complete contains both cells of some pair. Whenever the attacker takes one cell of a pair, the defender takes
//! the other. The attacker then never owns a whole pair, and so never completes a line. For example, with three in
//! a row:
//!
//! ```text
//! a b c d e f     the pair b c stops the lines abc and bcd
//!                 the pair d e stops the lines cde and def
//! ```
//!
//! If it is the defender's turn, the pairing may also include one single cell, on which the defender plays immediately.
//! That cell is called the *stone*. The lines through the stone need no pair.
//!
//! In this file, a pair or the stone *stops* the lines that contain it. A line's *gap* is its empty cells, and a *free*
//! cell is an empty cell that the pairing does not use yet.
//!
//! Every list of lines is in the order of `Rules::lines`. In that order, the lines along one row, column or diagonal
//! come one after another, so overlapping lines are adjacent in the list.

use bitboard::{Bits, Word};

use super::line_set::{LineSet, MAX_LINES, MAX_WORDS};
use super::live::Lines;

/// Removes the attacker's lines that the defender can stop without affecting any other line.
///
/// Two empty cells are *twins* if they are on exactly the same lines. If the defender pairs two twins, the pair stops
/// all the lines through them and takes no cell from any other line. So removing those lines does not change whether
/// the attacker can win. Removing lines can create new twins, so the function repeats until no twins are left.
///
/// In this example, four in a row wins, `x` is a stone of the attacker's, and the other letters are empty cells:
///
/// ```text
/// a b x c d      the lines abxc and bxcd,
///         e      and a line down from d, whose gap is d e f
///         f
/// ```
///
/// Here b and c are twins, and so are e and f, so all three lines are removed. If the vertical line started at c
/// instead, b and c would not be twins at first. But e and f would still remove the vertical line, and b and c
/// would become twins in the next round.
pub fn drop_paired<W: Word>(lines: &mut Lines<W>, empty: Bits<W>) {
    loop {
        // Lines that share two cells are on one row, column or diagonal, so the lines through a pair of twins are
        // consecutive in the list. A cell is `crossed` if the lines through it are not consecutive. Such a cell cannot
        // be a twin.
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
            // Each cell in `free` is on one consecutive run of lines. Two such cells are twins if their runs start and
            // end at the same lines. Initially, `cells` holds the cells whose run starts at `line`. The inner loop then
            // goes through the later lines. The cells in `cells - next` all end their run just before `next`, so they
            // are twins if there are at least two of them.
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

/// Splits `lines` into *groups*: runs of adjacent lines that have at least two empty cells in common, so that one
/// pair can stop the whole group. Yields the common empty cells of each group.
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

/// Estimates whether there are enough `free` cells for a pairing. A wrong estimate cannot make an answer wrong, because
/// a result of `false` only makes the caller skip the search for a pairing.
///
/// Each group of lines (see [`groups`]) needs two cells. The stone can stop up to four groups, one in each direction.
/// The estimate assumes that the stone stops only three, because a pairing that relies on all four is seldom found.
/// Three groups would need 6 cells and the stone uses 1, so the stone saves 5 cells.
///
/// The result is also `false` if there are more than 64 lines and at most 64 free cells. The lines then cross each
/// other so often that a search nearly always fails.
#[inline]
pub fn has_room<W: Word>(lines: &[Bits<W>], free: Bits<W>, has_stone: bool) -> bool {
    let max_lines = if free.count() > 64 { MAX_LINES } else { LineSet::<1>::CAPACITY };
    lines.len() <= max_lines
        && 2 * groups(lines, free).count() as u32 <= free.count() + 5 * u32::from(has_stone)
}

/// Searches for a pairing of `lines` by backtracking. On success, calls `found` with each pair, and with the stone if
/// the pairing uses one, and returns true. The search does not try every possibility, so `false` does not prove that no
/// pairing exists.
///
/// `has_stone` is whether the pairing may include the defender's stone. `is_race` is whether the defender can still
/// complete a line too. If `is_race` is true, the search gives up sooner.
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
    // With few lines, greedy pairing usually works and is cheaper than setting up the search. The first call is a
    // dry run, so that `found` never receives the pairs of a failed attempt.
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

/// Pairs the two lowest-numbered free cells of each group (see [`groups`]). Returns false as soon as a group has fewer
/// than two free cells.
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

/// Greedy pairing is tried before backtracking if there are at most this many lines.
const FEW_LINES: usize = 8;
/// The search considers only the first seven free cells of each line, so that their count fits in three bits.
const MAX_GAP: usize = 7;
/// Limits the backtracking. When a line's best pair fails, trying its second-best pair counts as one retry. A whole
/// search gets this many retries. A higher limit finds more pairings, but wastes more time when no pairing exists.
const RETRIES: u32 = 128;
/// The limit that replaces [`RETRIES`] when both players can still complete a line. It is low because most such
/// positions are decided by threats to win, before a pairing could matter.
const RETRIES_IN_A_RACE: u32 = 4;

/// The number of free cells on each line, stored as bit-sliced counters. The set at index `i` contains the lines whose
/// count has a 1 in bit `i`. For example, a line with 5 free cells (binary 101) is in sets 0 and 2. With this layout, a
/// few bitwise operations update the counts of all lines at once.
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
    fn decremented(self, lines: LineSet<WORDS>) -> Self {
        let [ones, twos, fours] = self.0;
        let borrow = lines - ones;
        Self([ones ^ lines, twos ^ borrow, fours ^ (borrow - twos)])
    }

    /// Returns the members of `lines` that have the fewest free cells.
    #[inline]
    fn fewest(self, lines: LineSet<WORDS>) -> LineSet<WORDS> {
        let lower = |lines: LineSet<WORDS>, &digit: &LineSet<WORDS>| {
            if (lines - digit).any() { lines - digit } else { lines }
        };
        self.0.iter().rev().fold(lines, lower)
    }
}

/// The state of the backtracking search behind [`find`], for at most `64 * WORDS` lines.
pub struct Backtracking<W: Word, const WORDS: usize> {
    /// Each line's empty cells, up to [`MAX_GAP`] of them.
    gaps: [[Bits<W>; 64]; WORDS],
    /// The inverse of `gaps`: `through[cell]` contains a line if that line's gap contains `cell`.
    through: W::ForEachBit<LineSet<WORDS>>,
    /// How many more second-best pairs the search may try.
    retries: u32,
}

impl<W: Word, const WORDS: usize> Backtracking<W, WORDS> {
    /// Searches for a pairing of at most `64 * WORDS` lines. The result and `found` work as in [`find`].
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

    /// Tries to stop all of `lines` using only `free` cells, and returns whether it succeeded.
    ///
    /// Picks a line with the fewest free cells. Then tries up to three ways to stop that line, and after each one
    /// recurses on the remaining lines:
    ///
    /// 1. Use the line's best pair.
    /// 2. Use the line's second-best pair.
    /// 3. Put the stone on the line, choosing the cell that is on the most lines.
    ///
    /// Pairs are ranked by a score. A pair gains 2 points for each line that it stops, and loses 1 point for each line
    /// that contains only one of its cells.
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
        // There is one entry `(cell, through, count)` for each cell of the gap. `through` is the subset of `lines` that
        // go through `cell`, and `count` is the size of that subset.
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
                counts.decremented(first).decremented(second),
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
        // `counts` needs no update for the stone, because every line through the stone is removed.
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
