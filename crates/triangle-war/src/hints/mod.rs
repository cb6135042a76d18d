//! The form of Triangle War that the solver searches: the plain rules plus *hints*.
//!
//! Hints are the optional methods of [`Game`] that speed up a search, such as bounds, move pruning and move ordering.
//! The [`chains`] module proves the pruning rules, and defines the terms *chain*, *loop* and *hand back*.
//!
//! A position here is only the set of *open* (undrawn) lines. Its value is the triangles of the player to move minus
//! the opponent's, with best play. Only the remaining triangles count.

pub mod chains;
mod ending;

use bitboard::{Bits, Symmetries};
use chains::{Capture, Chains};
use search::{Bounds, Game, Moves, Score, Step};

use crate::lattice::{Lattice, Move};
use crate::rules::Rules;

pub struct Hints {
    pub rules: Rules,
    /// For each corner triangle, its two *outer* lines: the sides that lie on the board's edge.
    corners: Vec<[Move; 2]>,
    symmetries: Symmetries,
}

impl Hints {
    pub fn new(size: u8) -> Self {
        let lattice = Lattice::new(size);
        let corners = lattice.corner_pairs();
        // Each corner has two outer lines, `[first, second]`. If only `second` is open, `key` normalizes the position
        // by swapping the two. A symmetry must not undo that, so adjust it to always map a `first` to a `first`.
        let mut permutations = lattice.symmetries();
        for to in &mut permutations {
            for [first, second] in corners.iter().map(|pair| pair.map(usize::from)) {
                if to[first] > to[second] {
                    to.swap(first, second);
                }
            }
        }
        Self { rules: Rules { lattice }, corners, symmetries: Symmetries::new(&permutations) }
    }
}

impl Game for Hints {
    type Position = Bits;
    type Move = Move;
    type Key = Bits;

    #[inline]
    fn outcome(&self, open: &Bits) -> Option<Score> {
        (!open.any()).then_some(0)
    }

    fn moves(&self, open: &Bits) -> Moves<Move> {
        self.rules.lines(*open)
    }

    #[inline]
    fn play(&self, &open: &Bits, line: Move) -> Step<Bits> {
        self.rules.step(open, line).map(|(open, _)| open)
    }

    /// Returns the same key for positions that are equivalent in either of two ways.
    ///
    /// - A corner triangle's two outer lines border no other triangle, so it only matters how many of them are open.
    /// - A rotation or reflection maps lines to lines and triangles to triangles, so it preserves the value.
    #[inline]
    fn key(&self, &open: &Bits) -> Bits {
        let normalised = self.corners.iter().fold(open, |open, &[first, second]| {
            let is_swapped = u64::from(open.has(second) & !open.has(first));
            Bits(open.0 ^ (is_swapped << first | is_swapped << second))
        });
        self.symmetries.least([normalised])[0]
    }

    #[inline]
    fn bounds(&self, &open: &Bits) -> Bounds {
        let chains = Chains::new(&self.rules.lattice, open);
        if let Some(value) = chains.ending() {
            return Bounds::exact(value);
        }
        let census = chains.census;
        let left = (census.one | census.two | census.three).count() as Score;
        // A lower bound: the player to move can take every triangle with one open side, and at worst loses all the
        // others. The upper bound is that this player gets all `left` triangles.
        let least = 2 * census.one.count() as Score - left;
        // If `capture` returns a `Choice`, the player to move has two options for the same few triangles. The player
        // can take them and then move first in the rest of the board. Or the player can hand them back, so that the
        // opponent takes them and moves first in the rest. The two options have exactly opposite margins, so the better
        // one is at least 0. If an odd number of triangles is left, the margin cannot be 0, so it is at least 1.
        let has_choice = matches!(chains.capture(), Some(Capture::Choice { .. }));
        Bounds::new(if has_choice { least.max(left % 2) } else { least }, left)
    }

    #[inline]
    fn candidates(&self, &open: &Bits) -> Moves<Move> {
        let chains = Chains::new(&self.rules.lattice, open);
        match chains.capture() {
            Some(Capture::Free(line)) => return [line].into_iter().collect(),
            Some(Capture::Choice { take, hand_back }) => {
                return [take, hand_back].into_iter().collect();
            }
            None => {}
        }
        // Move ordering: the safe lines come first, which are those that let the opponent take no triangle. They are
        // followed by one line of each chain or loop, starting with the shortest chain or loop.
        let mut safe = open;
        let mut sacrifices: Moves<(Score, Move)> = Moves::new();
        for chain in chains.iter() {
            safe -= chain.lines;
            sacrifices.push((chain.length(), chains.opening(&chain)));
        }
        sacrifices.sort_unstable();
        // Inner lines come before lines on the board's edge. An inner line borders two triangles, so drawing it
        // leaves fewer safe lines and a smaller search.
        let safe =
            (safe - self.rules.lattice.rim).iter().chain((safe & self.rules.lattice.rim).iter());
        safe.chain(sacrifices.iter().map(|&(_, line)| line)).collect()
    }

    /// Estimates the value as the number of triangles that the player to move can take in this turn.
    fn estimate(&self, &(mut open): &Bits) -> Score {
        let mut taken = 0;
        while let Some(Capture::Free(line) | Capture::Choice { take: line, .. }) =
            Chains::new(&self.rules.lattice, open).capture()
        {
            let step = self.play(&open, line);
            taken += step.points();
            open = step.into_position();
        }
        taken
    }
}
