//! Pruning rules from the theory of dots and boxes, which also applies to triangles.
//!
//! # Terms
//!
//! - The *mover* is the player to move. A position's *value* is the mover's margin on the triangles that are left.
//! - A triangle with one undrawn side is *takeable*: drawing that side scores it.
//! - Triangles with two undrawn sides are linked through those sides into *chains* (paths) and *loops* (cycles).
//! - A triangle with three undrawn sides is a *junction*.
//! - To *open* a chain or loop is to draw one of its lines, which lets the opponent take all its triangles. (In the
//!   code, a variable named `open` is something else: the set of undrawn lines.)
//! - To *hand back* is to decline the last two triangles of an opened chain, or the last four of a loop, by drawing
//!   a line that scores nothing. The opener gets those triangles, but then has to make the next move elsewhere. In
//!   dots and boxes this is called double-dealing.
//!
//! # The theorem behind the rules
//!
//! Suppose that the mover keeps taking until no triangle is takeable. In any order, this takes the same `n`
//! triangles and leaves the same position `R`, called the *core*. Every triangle in the core has at least two
//! undrawn sides.
//!
//! The `n` triangles are linked by their undrawn sides into trees. A tree is *hanging* if one undrawn line attaches
//! it to the core or to the board's edge, and otherwise it is *loose*. These are the smallest trees that can be
//! handed back:
//!
//! ```text
//! a - b - core      a hanging tree of two: drawing the line from b to the core hands back a and b
//! a - b - c - d     a loose path of four: drawing the line from b to c hands back all four
//! ```
//!
//! Let `h` be the fewest triangles that the mover can hand back. It is 2 if some hanging tree has at least two
//! triangles. Failing that, it is 4 if some loose tree contains a path of four. Otherwise nothing can be handed back.
//!
//! **Theorem.** With `V(R)` for the value of the core, the position's value is the better of these two options. The
//! second option exists only if something can be handed back.
//!
//! ```text
//! take all n, then move first in R                        n + V(R)
//! take n - h, hand back h, and the opponent moves in R    (n - h) - h - V(R)
//! ```
//!
//! **Both options can be achieved.** The first is immediate. For the second, the mover takes everything except one
//! of the shapes drawn above, and hands that shape back. Only loose pairs of triangles are then takeable, and a
//! pair cannot be handed back. By induction, the opponent can do no better than take the pairs and move first in `R`.
//!
//! **No other turn is better.** A turn that finishes the game has taken all `n` triangles, which is the first
//! option. Any other turn ends with a line that scores nothing, after which the opponent can take what is left of
//! the `n`.
//!
//! - If that line is in the core, the mover has taken at most `n` triangles and made the first move in `R`. This is
//!   worth at most `n + V(R)`.
//! - If that line is in a tree, the opponent moves first in `R`. The line scored nothing, so no triangle next to it
//!   was takeable. The mover must therefore have left two triangles of a hanging tree, or a path of four: at least
//!   `h` triangles. This is worth at most `(n - h) - h - V(R)`.

use bitboard::Bits;
use search::Score;

use super::ending::{self, Part};
use crate::lattice::{Census, Lattice, Move};

/// A position, with methods that find its chains and loops.
pub struct Chains<'a> {
    lattice: &'a Lattice,
    open: Bits,
    pub census: Census,
}

/// The moves that need to be searched when some triangle is takeable.
pub enum Capture {
    /// This line takes a triangle and is a best move, so no other move needs to be searched.
    Free(Move),
    /// This is the last chance to hand back a chain or loop. One of the two lines is a best move.
    Choice { take: Move, hand_back: Move },
}

/// A chain or a loop: its undrawn lines and its triangles.
pub struct Chain {
    pub lines: Bits,
    triangles: Bits,
}

impl Chain {
    pub fn length(&self) -> Score {
        self.triangles.count() as Score
    }

    fn is_loop(&self) -> bool {
        self.lines.count() == self.triangles.count()
    }
}

impl<'a> Chains<'a> {
    #[inline]
    pub fn new(lattice: &'a Lattice, open: Bits) -> Self {
        Self { lattice, open, census: lattice.census(open) }
    }

    /// Follows a chain for one step, by crossing `line` away from the triangles in `from`.
    ///
    /// If the triangle on the far side has exactly two undrawn sides, returns that triangle and its other undrawn side.
    #[inline]
    fn step(&self, from: Bits, line: Move) -> Option<(Bits, Move)> {
        let next = (self.lattice.beside(line) - from) & self.census.two;
        next.any().then(|| {
            (next, (self.lattice.sides(next.first()) & (self.open - Bits::one(line))).first())
        })
    }

    /// Returns the moves to search if some triangle is takeable, and otherwise `None`.
    ///
    /// Taking a triangle leaves the core unchanged, and the mover can still take the rest of the `n` triangles. By
    /// the theorem, taking is therefore a best move unless it raises `h` or leaves nothing to hand back.
    #[inline]
    pub fn capture(&self) -> Option<Capture> {
        // The two shapes that can be handed back: a hanging chain of two, and a loose path of four. Each is stored
        // as `(line that takes, line that hands back)`.
        let mut chain = None;
        let mut path_of_four = None;
        // A line that takes from a second copy of one of those shapes. This costs nothing, since the other copy can
        // still be handed back.
        let mut free_take = None;
        // The junctions at which the chains of two seen so far end.
        let mut junctions = Bits::NONE;
        for first in self.census.one.iter() {
            let take = (self.lattice.sides(first) & self.open).first();
            // If the step fails, `take` leads to the board's edge, another takeable triangle or a junction. Then
            // `first` is a tree of one, half of a pair, or a one-triangle branch of a tree. The first two cannot be
            // handed back. In the third case, another branch at the junction can replace `first` in any shape that
            // is handed back. So taking is free.
            let Some((second, hand_back)) = self.step(Bits::one(first), take) else {
                return Some(Capture::Free(take));
            };
            let next = self.lattice.beside(hand_back) - second;
            match self.step(second, hand_back) {
                // The tree is a loose path of four. Such a path is found twice, once from each end, with the same
                // middle line both times.
                Some((third, last))
                    if ((self.lattice.beside(last) - third) & self.census.one).any() =>
                {
                    match path_of_four {
                        Some((_, middle)) if middle != hand_back => free_take = Some(take),
                        _ => path_of_four = path_of_four.or(Some((take, hand_back))),
                    }
                }
                // The tree is long enough to lose `first`: it still has two triangles if it is hanging, and a path
                // of four if it is loose.
                Some(_) => return Some(Capture::Free(take)),
                // The tree is a loose path of three, which cannot be handed back.
                None if (next & self.census.one).any() => return Some(Capture::Free(take)),
                // Two chains of two meet at one junction, so the junction belongs to their tree, which may be
                // loose. Without `first`, the tree still has a path of four: the other chain, the junction and
                // `second`.
                None if (next & junctions).any() => return Some(Capture::Free(take)),
                // A chain of two that ends at the board's edge or at a junction.
                None => {
                    junctions |= next;
                    free_take =
                        chain.replace((take, hand_back)).map(|(take, _)| take).or(free_take);
                }
            }
        }
        // No two chains met, so each junction loses at most one line and stays in the core. Every tree is therefore
        // one of the two shapes drawn in the module docs. Keeping one tree is enough to preserve `h`, so taking
        // from any other is free. If both shapes are present, the chain is kept, since its `h` is lower.
        match free_take.or(chain.and(path_of_four).map(|(take, _)| take)) {
            Some(take) => Some(Capture::Free(take)),
            None => {
                chain.or(path_of_four).map(|(take, hand_back)| Capture::Choice { take, hand_back })
            }
        }
    }

    /// Iterates over the chains and loops. The result is only meaningful when no triangle is takeable.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Chain> {
        let mut left = self.census.two;
        std::iter::from_fn(move || {
            let start = left.any().then(|| left.lowest())?;
            let mut chain =
                Chain { lines: self.lattice.sides(start.first()) & self.open, triangles: start };
            for mut line in chain.lines.iter() {
                while let Some((triangle, next)) = self.step(chain.triangles, line) {
                    chain.triangles |= triangle;
                    chain.lines |= Bits::one(next);
                    line = next;
                }
            }
            left -= chain.triangles;
            Some(chain)
        })
    }

    /// Returns a best line with which to open `chain`, so that its other lines need not be searched.
    ///
    /// Every line of the chain leaves the opponent the same `n` triangles and the same core. By the theorem, the
    /// lines can differ only in `h`, the number of triangles that the opponent can hand back:
    ///
    /// - A loop has at least six triangles, and every line leaves `h` = 4.
    /// - In a chain of three or more, every line leaves `h` = 2. This is true even if both ends of the chain are at
    ///   the same junction, because the tree then hangs by that junction's third line.
    /// - In a chain of one, neither line leaves anything to hand back.
    /// - In a chain of two, only the middle line leaves nothing to hand back, so the middle line is best.
    #[inline]
    pub fn opening(&self, chain: &Chain) -> Move {
        let is_inner = |&line: &Move| (self.lattice.beside(line) & chain.triangles).more_than_one();
        chain.lines.iter().find(is_inner).unwrap_or(chain.lines.first())
    }

    /// Returns the exact value if only unopened chains and loops are left, and [`ending::value`] has a formula for
    /// them.
    #[inline]
    pub fn ending(&self) -> Option<Score> {
        if (self.census.one | self.census.three).any() {
            return None;
        }
        ending::value(
            self.iter().map(|chain| Part { length: chain.length(), is_loop: chain.is_loop() }),
        )
    }
}
