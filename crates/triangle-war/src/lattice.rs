//! The dots, lines and triangles, and which bit is which.
//!
//! Every line is the left side, the right side or the base of one upward triangle, so a set of lines
//! is three *planes* with one bit for each upward triangle. At size 3, with rows `stride` = 2 apart:
//!
//! ```text
//!        1                  plane    bits
//!       /0\                 left     0..7
//!      2---3                right    7..14
//!     /2\ /3\               base    14..21
//!    4---5---6
//!   /4\ /5\ /6\
//!  7---8---9--10
//! ```
//!
//! The downward triangle under upward triangle `t` has the base of `t`, the right side of
//! `t + stride` and the left side of `t + stride + 1`. So shifts line up the sides of all triangles
//! at once. A set of triangles has the upward ones in the first plane and the others in the second.

use std::hint::select_unpredictable;

use bitboard::{Bits, Permutation};

/// The most triangles along a side.
pub const MAX_SIZE: u8 = 5;
const MAX_DOTS: usize = 21;

/// A move is the bit of a line.
pub type Move = u8;

/// A row, from the top, and a place in it.
pub type Dot = (u8, u8);

#[derive(Clone)]
pub struct Lattice {
    pub size: u8,
    stride: u32,
    plane: u32,
    pub lines: Bits,
    /// The lines that have only one triangle.
    pub rim: Bits,
    triangles: Bits,
    /// Each line with its dots' numbers, the lower first, in the judge's order.
    pub numbered: Vec<(Move, [u8; 2])>,
    joining: [[Option<Move>; MAX_DOTS + 1]; MAX_DOTS + 1],
    /// Each triangle's lines.
    sides: [Bits; 64],
    /// Each line's triangles: one on the rim, and two elsewhere.
    beside: [Bits; 64],
    /// Each line's triangles one by one, each with its sides.
    around: [[(Bits, Bits); 2]; 64],
}

/// The triangles with one, two and three sides still open.
#[derive(Clone, Copy)]
pub struct Census {
    pub one: Bits,
    pub two: Bits,
    pub three: Bits,
}

/// The number by which the judge names a dot.
pub fn number((row, place): Dot) -> u8 {
    row * (row + 1) / 2 + place + 1
}

impl Lattice {
    pub fn new(size: u8) -> Self {
        let stride = u32::from(size - 1).max(1);
        let mut lattice = Self {
            size,
            stride,
            plane: u32::from(size - 1) * (stride + 1) + 1,
            lines: Bits::NONE,
            rim: Bits::NONE,
            triangles: Bits::NONE,
            numbered: Vec::new(),
            joining: [[None; MAX_DOTS + 1]; MAX_DOTS + 1],
            sides: [Bits::NONE; 64],
            beside: [Bits::NONE; 64],
            around: [Default::default(); 64],
        };
        let all = lattice.corners();
        for &(triangle, [top, left, right]) in
            all.iter().filter(|(t, _)| u32::from(*t) < lattice.plane)
        {
            for (plane, ends) in (0..).zip([[top, left], [top, right], [left, right]]) {
                let line = triangle + plane * lattice.plane as u8;
                let [a, b] = ends.map(number);
                lattice.lines |= Bits::one(line);
                lattice.numbered.push((line, [a, b]));
                lattice.joining[usize::from(a)][usize::from(b)] = Some(line);
                lattice.joining[usize::from(b)][usize::from(a)] = Some(line);
            }
        }
        lattice.numbered.sort_by_key(|&(_, dots)| dots);
        for (triangle, [a, b, c]) in all {
            let sides: Bits = [[a, b], [a, c], [b, c]]
                .into_iter()
                .filter_map(|ends| lattice.line(ends))
                .collect();
            lattice.triangles |= Bits::one(triangle);
            lattice.sides[usize::from(triangle)] = sides;
            for line in sides.iter().map(usize::from) {
                lattice.around[line][usize::from(lattice.beside[line].any())] =
                    (Bits::one(triangle), sides);
                lattice.beside[line] |= Bits::one(triangle);
            }
        }
        lattice.rim =
            lattice.lines.iter().filter(|&line| !lattice.beside(line).more_than_one()).collect();
        lattice
    }

    /// Each triangle with its three dots.
    pub fn corners(&self) -> Vec<(u8, [Dot; 3])> {
        let mut all = Vec::new();
        for (row, place) in self.dots().filter(|&(row, _)| row < self.size) {
            let index = row * self.stride as u8 + place;
            let left = (row + 1, place);
            let right = (row + 1, place + 1);
            all.push((index, [(row, place), left, right]));
            if row + 1 < self.size {
                all.push((index + self.plane as u8, [left, right, (row + 2, place + 1)]));
            }
        }
        all
    }

    /// All dots, in the order of their numbers.
    pub fn dots(&self) -> impl Iterator<Item = Dot> + use<> {
        (0..=self.size).flat_map(|row| (0..=row).map(move |place| (row, place)))
    }

    /// The line between the dots with these numbers.
    #[inline]
    pub fn joining(&self, a: u64, b: u64) -> Option<Move> {
        *self.joining.get(usize::try_from(a).ok()?)?.get(usize::try_from(b).ok()?)?
    }

    pub fn line(&self, ends: [Dot; 2]) -> Option<Move> {
        self.joining(number(ends[0]).into(), number(ends[1]).into())
    }

    #[inline]
    pub fn sides(&self, triangle: u8) -> Bits {
        self.sides[usize::from(triangle % 64)]
    }

    #[inline]
    pub fn beside(&self, line: Move) -> Bits {
        self.beside[usize::from(line % 64)]
    }

    /// The triangles at `line` that have no side among `open`.
    #[inline]
    pub fn closed_at(&self, line: Move, open: Bits) -> Bits {
        let [first, second] = self.around[usize::from(line % 64)].map(|(triangle, sides)| {
            select_unpredictable((sides & open).any(), Bits::NONE, triangle)
        });
        first | second
    }

    #[inline]
    pub fn census(&self, open: Bits) -> Census {
        let plane = |index: u32| open >> (index * self.plane) & Bits::below(self.plane);
        let left = plane(0);
        let right = plane(1);
        let base = plane(2);

        // For each of the three sides, the triangles in which that side is open.
        let both = |up: Bits, down: Bits| (up | down << self.plane) & self.triangles;
        let a = both(left, left >> (self.stride + 1));
        let b = both(right, right >> self.stride);
        let c = both(base, base);

        let three = a & b & c;
        let several = a & b | a & c | b & c;
        Census { one: (a | b | c) - several, two: several - three, three }
    }

    /// The two outer lines of each corner triangle. A board of one triangle has no such pair.
    pub fn corner_pairs(&self) -> Vec<[Move; 2]> {
        let rim = |triangle: u8| (self.sides(triangle) & self.rim).iter();
        self.triangles
            .iter()
            .filter_map(|triangle| rim(triangle).collect::<Vec<_>>().try_into().ok())
            .collect()
    }

    /// The board's five rotations and reflections. Each permutes a dot's distances from the three sides.
    pub fn symmetries(&self) -> Vec<Permutation> {
        let dots: Vec<Dot> = self.dots().collect();
        let permutation = |[first, second]: [usize; 2]| {
            let moved = |dot: u8| {
                let (row, place) = dots[usize::from(dot) - 1];
                let distances = [self.size - row, place, row - place];
                (self.size - distances[first], distances[second])
            };
            let mut to: Permutation = (0..3 * self.plane as u8).collect();
            for &(line, ends) in &self.numbered {
                to[usize::from(line)] = self.line(ends.map(moved)).unwrap_or(line);
            }
            to
        };
        [[0, 2], [1, 0], [1, 2], [2, 0], [2, 1]].map(permutation).into()
    }
}
