//! The board's geometry: its dots, lines and triangles, and their layout in a bitboard.
//!
//! Every line is the left side, the right side or the base of exactly one upward-pointing triangle. A set of lines is
//! therefore stored as three bit ranges, called *planes*: one for left sides, one for right sides and one for bases.
//! Each plane has one bit per upward triangle.
//!
//! Counting from 0, the `p`th upward triangle of row `r` has the index `r * stride + p`. The diagram shows size 3,
//! where `stride` is 2 and a plane has 7 bits. The numbers inside the triangles are their indices, and the other
//! numbers are the dots' numbers in the problem statement.
//!
//! ```text
//!        1                  plane    bits
//!       /0\                 left     0..7
//!      2---3                right    7..14
//!     /2\ /3\               base     14..21
//!    4---5---6
//!   /4\ /5\ /6\
//!  7---8---9--10
//! ```
//!
//! The downward triangle below upward triangle `t` is bounded by the base of `t`, the right side of `t + stride`
//! and the left side of `t + stride + 1`. These offsets are the same for every `t`, so a few shifts align the sides
//! of all triangles at the same time (see [`Lattice::census`]).
//!
//! A set of triangles uses two planes: the first for upward triangles, and the second for downward ones.
//!
//! A line is *open* until a player draws it. The *rim* is the outer edge of the board.

use std::hint::select_unpredictable;

use bitboard::{Bits, Permutation};

/// The largest supported board size, counted in triangles along one side.
pub const MAX_SIZE: u8 = 5;
const MAX_DOTS: usize = 21;

/// A move is a line, identified by its bit index.
pub type Move = u8;

/// A dot as `(row, place)`, where `place` is the dot's index within its row. Rows are counted from the top and places
/// from the left, both starting at 0.
pub type Dot = (u8, u8);

#[derive(Clone)]
pub struct Lattice {
    pub size: u8,
    /// The difference in index between the first triangles of two consecutive rows.
    stride: u32,
    /// The number of bits in one plane.
    plane: u32,
    pub lines: Bits,
    /// The lines on the board's outer edge. Each borders only one triangle.
    pub rim: Bits,
    triangles: Bits,
    /// Every line with the numbers of its two dots, lower number first. The list is sorted by those numbers.
    pub numbered: Vec<(Move, [u8; 2])>,
    /// `joining[a][b]` is the line between the dots numbered `a` and `b`, if there is one.
    joining: [[Option<Move>; MAX_DOTS + 1]; MAX_DOTS + 1],
    /// The three sides of each triangle.
    sides: [Bits; 64],
    /// The triangles that border each line: one for a line on the rim, and otherwise two.
    beside: [Bits; 64],
    /// Combines `beside` and `sides` in one lookup. `around[line]` holds a `(triangle, sides)` pair for each of the two
    /// triangles that border `line`. For a line on the rim, both sets in the second pair are empty.
    around: [[(Bits, Bits); 2]; 64],
}

/// The triangles that nobody has completed yet, grouped by how many of their sides are still undrawn: one, two or
/// three.
#[derive(Clone, Copy)]
pub struct Census {
    pub one: Bits,
    pub two: Bits,
    pub three: Bits,
}

/// Returns the dot's number in the problem statement, which counts row by row from 1.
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
        let all = lattice.triangle_dots();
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

    /// Lists every triangle as its bit index and its three dots.
    pub fn triangle_dots(&self) -> Vec<(u8, [Dot; 3])> {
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

    /// Iterates over all dots, in the order of their numbers.
    pub fn dots(&self) -> impl Iterator<Item = Dot> + use<> {
        (0..=self.size).flat_map(|row| (0..=row).map(move |place| (row, place)))
    }

    /// Returns the line between the dots numbered `a` and `b`, or `None` if they are not neighbouring dots.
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

    /// Returns the triangles that border `line` and are closed, meaning that none of their sides is in `open`.
    #[inline]
    pub fn closed_at(&self, line: Move, open: Bits) -> Bits {
        let [first, second] = self.around[usize::from(line % 64)].map(|(triangle, sides)| {
            select_unpredictable((sides & open).any(), Bits::NONE, triangle)
        });
        first | second
    }

    /// Groups the triangles by how many of their sides are in `open`.
    #[inline]
    pub fn census(&self, open: Bits) -> Census {
        let plane = |index: u32| open >> (index * self.plane) & Bits::below(self.plane);
        let left = plane(0);
        let right = plane(1);
        let base = plane(2);

        // `a`, `b` and `c` are sets of triangles. `a` contains the triangles whose first side is open, `b` those whose
        // second side is open, and `c` those whose third side is open.
        let both = |up: Bits, down: Bits| (up | down << self.plane) & self.triangles;
        let a = both(left, left >> (self.stride + 1));
        let b = both(right, right >> self.stride);
        let c = both(base, base);

        let three = a & b & c;
        let several = a & b | a & c | b & c;
        Census { one: (a | b | c) - several, two: several - three, three }
    }

    /// Returns, for each corner triangle, its two sides that lie on the board's edge. The list is empty at size 1,
    /// where the only triangle has all three sides on the edge.
    pub fn corner_pairs(&self) -> Vec<[Move; 2]> {
        let rim = |triangle: u8| (self.sides(triangle) & self.rim).iter();
        self.triangles
            .iter()
            .filter_map(|triangle| rim(triangle).collect::<Vec<_>>().try_into().ok())
            .collect()
    }

    /// Returns the board's two rotations and three reflections, as permutations of the lines. The identity is omitted.
    ///
    /// A dot is determined by its distances from the board's three sides, and each symmetry permutes those distances.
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
