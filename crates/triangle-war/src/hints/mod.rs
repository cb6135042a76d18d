//! Triangle War with its hints. For the search, a position is just its open lines.

pub mod chains;
mod ending;

use bitboard::{Bits, Symmetries};
use chains::{Capture, Chains};
use search::{Bounds, Game, Moves, Score, Step};

use crate::lattice::{Lattice, Move};
use crate::rules::Rules;

pub struct Hints {
    pub rules: Rules,
    /// The two outer lines of each corner triangle.
    corners: Vec<[Move; 2]>,
    symmetries: Symmetries,
}

impl Hints {
    pub fn new(size: u8) -> Self {
        let lattice = Lattice::new(size);
        let corners = lattice.corner_pairs();
        // A key tells a corner's first line from its second, so symmetries must keep them in order.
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

    /// A corner's two outer lines touch nothing else, so it matters only how many of them are open.
    /// A rotation or a reflection of the board maps lines to lines and triangles to triangles, so it keeps the value.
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
        // Nobody gets more than is left, and the mover can have all that can be taken now.
        let least = 2 * census.one.count() as Score - left;
        // At a choice `n` is `h`, so the theorem in `chains` gives the greater of `h + V(R)` and its
        // negation. That is at least 0, and is odd if an odd number of triangles is left.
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
        // Lines that give nothing away come first, and then the sacrifices, the smallest first.
        let mut safe = open;
        let mut sacrifices: Moves<(Score, Move)> = Moves::new();
        for chain in chains.iter() {
            safe -= chain.lines;
            sacrifices.push((chain.length(), chains.opening(&chain)));
        }
        sacrifices.sort_unstable();
        // An inner line uses up more of the safe ones, which leaves a smaller search.
        let safe =
            (safe - self.rules.lattice.rim).iter().chain((safe & self.rules.lattice.rim).iter());
        safe.chain(sacrifices.iter().map(|&(_, line)| line)).collect()
    }

    /// What the mover can take in a row, without thought for what comes after.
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
