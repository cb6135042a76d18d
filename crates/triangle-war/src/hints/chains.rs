//! Pruning rules from the theory of dots and boxes, which also applies to triangles.
//!
//! # Terms
//!
//! - The *mover* is the player to move. A position's *value* is the mover's triangles minus the opponent's, with best
//!   play. Only the remaining triangles count.
//! - A triangle with one undrawn side is *takeable*: drawing that side scores it.
//! - Triangles with two undrawn sides are linked through those sides into *chains* (paths) and *loops* (cycles).
//! - A triangle with three undrawn sides is a *junction*.
//! - To *open* a chain or loop is to draw one of its lines, which lets the opponent take all its triangles. (In the
//!   code, a variable named `open` is something else: the set of undrawn lines.)
//! - To *hand back* is to decline the last two triangles of an opened chain, or the last four of a loop, by drawing a
//!   line that scores nothing. The player who opened the chain or loop gets those triangles, but then has to make the
//!   next move elsewhere. In dots and boxes this is called double-dealing.
//!
//! # The theorem behind the rules
//!
//! Suppose that the mover keeps taking triangles until none is takeable. Whatever the order, the mover takes the same
//! `n` triangles and leaves the same position `R`, called the *core*. Every triangle in the core has at least two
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
//! Let `h` be the smallest number of triangles that the mover can hand back:
//!
//! - If some hanging tree has at least two triangles, `h = 2`.
//! - Otherwise, if some loose tree contains a path of four triangles, `h = 4`.
//! - Otherwise, nothing can be handed back.
//!
//! **Theorem.** Let `V(R)` be the value of the core. The position's value is that of the better of the two options
//! below. The second option exists only if something can be handed back.
//!
//! ```text
//! take all n, then move first in R                        n + V(R)
//! take n - h, hand back h, and the opponent moves in R    (n - h) - h - V(R)
//! ```
//!
//! **Both options can be achieved.** The first option needs no proof. For the second, the mover takes all `n` triangles
//! except one of the two shapes drawn above, and hands that shape back. The only takeable triangles are then in loose
//! trees of two, and such a tree cannot be handed back. The new position has fewer undrawn lines, so by induction the
//! theorem holds for it. The opponent can therefore do no better than take those triangles and move first in `R`.
//!
//! **No other turn is better.** A *turn* is all the lines that the mover draws before the opponent gets to move. If a
//! turn finishes the game, the mover has taken all `n` triangles, which is the first option. Any other turn ends with a
//! line that scores nothing. After that last line, the opponent can take whichever of the `n` triangles are left.
//!
//! - If the last line is in the core, the mover has taken at most `n` triangles and made the first move in `R`. Such a
//!   turn is worth at most `n + V(R)`.
//! - If the last line is in a tree, the opponent moves first in `R`. The line scored nothing, so no triangle next to it
//!   was takeable. The mover must therefore have left at least two triangles of a hanging tree, or a path of four.
//!   Either way, the opponent gets at least `h` triangles, so such a turn is worth at most `(n - h) - h - V(R)`.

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
    /// The mover has to decide now whether to hand back the end of a chain or loop. Either `take` or `hand_back` is a
    /// best move.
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

    /// Follows a chain for one step: leaves `from` by crossing `line`.
    ///
    /// The chain continues if the triangle across `line` has exactly two undrawn sides. In that case, returns that
    /// triangle and its other undrawn side. Returns `None` if the chain ends at `line`.
    #[inline]
    fn step(&self, from: Bits, line: Move) -> Option<(Bits, Move)> {
        let next = (self.lattice.beside(line) - from) & self.census.two;
        next.any().then(|| {
            (next, (self.lattice.sides(next.first()) & (self.open - Bits::one(line))).first())
        })
    }

    /// Returns the moves to search if some triangle is takeable, and otherwise `None`.
    ///
    /// This method applies the theorem in the module docs, and uses its terms. Taking a triangle leaves the core
    /// unchanged, and the mover can still take the rest of the `n` triangles. So taking is a best move, unless it makes
    /// handing back impossible or more costly (a higher `h`).
    #[inline]
    pub fn capture(&self) -> Option<Capture> {
        // Two shapes can be handed back: a hanging chain of two triangles, and a loose path of four. Once a shape has
        // been found, its variable holds `(line that takes, line that hands back)`.
        let mut chain = None;
        let mut path_of_four = None;
        // If two shapes of the same kind are found, `free_take` is a line that takes a triangle from one of them.
        // Taking that triangle costs nothing, because the other shape can still be handed back.
        let mut free_take = None;
        // Used to detect two chains that meet. When a chain of two ends at a junction, the junction is added here.
        let mut junctions = Bits::NONE;
        for first in self.census.one.iter() {
            let take = (self.lattice.sides(first) & self.open).first();
            // If `step` returns `None`, the far side of `take` is one of three things. In each case, taking `first`
            // loses nothing:
            //
            // - The board's edge. Then `first` is a tree of one triangle, which cannot be handed back.
            // - Another takeable triangle. Then the two form a loose tree of two, which cannot be handed back.
            // - A junction. If a shape that can be handed back includes `first`, then another branch at the junction
            //   can replace `first` in that shape.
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
                // The tree can still be handed back after `first` is taken. If the tree is hanging, it still has two
                // triangles. If it is loose, it still has a path of four.
                Some(_) => return Some(Capture::Free(take)),
                // The tree is a loose path of three, which cannot be handed back.
                None if (next & self.census.one).any() => return Some(Capture::Free(take)),
                // Two chains of two triangles meet at one junction. Taking both chains would make the junction
                // takeable, so all five triangles are in one tree, which may be loose. The tree can still be handed
                // back after `first` is taken, because it still has a path of four: the other chain, the junction and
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
        // No two chains met at a junction. So taking all the chains draws at most one side of each junction, and every
        // junction stays in the core. Every tree is therefore either a hanging chain of two or a loose path of four.
        // The mover needs to keep only one tree to hand back, and loses nothing by taking from any other tree. If both
        // kinds are present, the mover keeps the chain, because it gives away two triangles instead of four.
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
    /// Whichever line of the chain is drawn, the opponent can take the same triangles, and the same position is left
    /// afterwards. By the theorem in the module docs, the lines can differ only in `h`, the smallest number of
    /// triangles that the opponent can hand back:
    ///
    /// - A loop has at least six triangles, and every line leaves `h` = 4.
    /// - In a chain of three or more, every line leaves `h` = 2. This is true even if both ends of the chain are at the
    ///   same junction. The junction then becomes part of the opened tree, but the junction's third line keeps that
    ///   tree hanging.
    /// - In a chain of one, the opponent has nothing to hand back after either line.
    /// - In a chain of two, the opponent can hand back after either end line, but not after the middle line. So the
    ///   middle line is best.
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
