//! The theory of dots and boxes, which holds for triangles too.
//!
//! Triangles with two open sides join into *chains* and *loops*, and one with three is a *junction*.
//! Whoever draws a line in a chain or a loop *opens* it. The other player can then take it all and move
//! elsewhere, or *hand back* its last two triangles (four of a loop), so that the opener must.
//!
//! # The theorem behind every rule here
//!
//! Take triangles for as long as any has one open side. In whatever order, that takes the same `n`
//! triangles and leaves the same *core* `R`, where each has two open sides or more. Joined by their open
//! lines, the `n` form trees. A tree either *hangs* by one line from the core or the rim, or is *loose*:
//!
//! ```text
//! a - b - core      hanging, of two: draw the line to the core, and a and b are handed back
//! a - b - c - d     loose, a path of four: draw the middle line, and all four are handed back
//! ```
//!
//! Let `h` be 2 if some hanging tree has two triangles or more, and otherwise 4 if some loose tree holds
//! a path of four. Then the value is `V = n + max(V(R), -2h - V(R))`, or `n + V(R)` if there is no `h`.
//!
//! *No turn is worth more.* A turn ends with the game or with a line that closes nothing, and the other
//! player can then take the rest of the `n`. If the line is in the core, the mover has made a move of `R`
//! and at best had all `n`, which is at most `n + V(R)`. If it is not, the other player moves first in
//! `R`. Such a line has no triangle with one open side beside it, so the mover left two triangles of a
//! hanging tree or a path of four: at least `h`. That is worth at most `(n - h) - h - V(R)`.
//!
//! *Both can be reached.* Take everything; or take all but the `h` in the picture, and hand those back. They
//! are then pairs, with no `h` of their own, so the other player can do no better than take them.

use bitboard::Bits;
use search::Score;

use super::ending::{self, Part};
use crate::lattice::{Census, Lattice, Move};

/// A position, seen as chains.
pub struct Chains<'a> {
    lattice: &'a Lattice,
    open: Bits,
    pub census: Census,
}

/// What to do about the triangles that can be taken now.
pub enum Capture {
    /// Taking with this line gives up nothing.
    Free(Move),
    /// The last point at which a chain or a loop can be handed back.
    Choice { take: Move, hand_back: Move },
}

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

    /// Goes through `line` out of the triangle `from`, into one with two open sides if there is one.
    /// Returns that triangle and its other open side.
    #[inline]
    fn step(&self, from: Bits, line: Move) -> Option<(Bits, Move)> {
        let next = (self.lattice.beside(line) - from) & self.census.two;
        next.any().then(|| {
            (next, (self.lattice.sides(next.first()) & (self.open - Bits::one(line))).first())
        })
    }

    /// What to do if a triangle can be taken. Taking one changes neither the core nor who gets the `n`
    /// triangles, so by the theorem it is best unless it raises `h` or removes it.
    #[inline]
    pub fn capture(&self) -> Option<Capture> {
        // A hanging chain of two and a loose path of four, each as the line that takes and the line that hands back.
        let mut chain = None;
        let mut path_of_four = None;
        // A line that takes from a tree that is not needed, because another tree can be handed back.
        let mut free_take = None;
        // The junctions from which a chain of two hangs.
        let mut junctions = Bits::NONE;
        for first in self.census.one.iter() {
            let take = (self.lattice.sides(first) & self.open).first();
            // Next comes the rim, the other half of a pair, or a junction. If the junction is in a
            // tree, another of its branches can stand in for this triangle.
            let Some((second, hand_back)) = self.step(Bits::one(first), take) else {
                return Some(Capture::Free(take));
            };
            let next = self.lattice.beside(hand_back) - second;
            match self.step(second, hand_back) {
                // A loose path of four. It is met again from its other end.
                Some((third, last))
                    if ((self.lattice.beside(last) - third) & self.census.one).any() =>
                {
                    match path_of_four {
                        Some((_, middle)) if middle != hand_back => free_take = Some(take),
                        _ => path_of_four = path_of_four.or(Some((take, hand_back))),
                    }
                }
                // The tree keeps two triangles if it hangs, and a path of four if it is loose.
                Some(_) => return Some(Capture::Free(take)),
                // A loose path of three has nothing to hand back.
                None if (next & self.census.one).any() => return Some(Capture::Free(take)),
                // Two chains meet, so their junction is in their tree, which may be loose. It keeps a
                // path of four: the other chain, the junction and `second`.
                None if (next & junctions).any() => return Some(Capture::Free(take)),
                None => {
                    junctions |= next;
                    free_take =
                        chain.replace((take, hand_back)).map(|(take, _)| take).or(free_take);
                }
            }
        }
        // Only now is it known that each junction loses one line at most, and so stays in the core. All
        // trees are then as in the picture. One of them is enough to keep `h`, and a chain's is the least.
        match free_take.or(chain.and(path_of_four).map(|(take, _)| take)) {
            Some(take) => Some(Capture::Free(take)),
            None => {
                chain.or(path_of_four).map(|(take, hand_back)| Capture::Choice { take, hand_back })
            }
        }
    }

    /// The chains and loops, when no triangle can be taken.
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

    /// The one line of `chain` that is worth trying.
    ///
    /// Each of its lines leaves the same `n` and the same core, so by the theorem only `h` can differ.
    /// A loop has at least six triangles, and always leaves `h` = 4. A chain of three or more always
    /// leaves 2, also if both its ends are at one junction, since the tree then hangs by that junction's
    /// third line. A chain of one leaves none. A chain of two leaves none only if opened in the middle.
    #[inline]
    pub fn opening(&self, chain: &Chain) -> Move {
        let is_inner = |&line: &Move| (self.lattice.beside(line) & chain.triangles).more_than_one();
        chain.lines.iter().find(is_inner).unwrap_or(chain.lines.first())
    }

    /// The value, when there are only chains and loops and theory gives it.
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
