//! The theory of dots and boxes, which holds for triangles too.
//!
//! Triangles with two open sides join into *chains* and *loops*. Whoever draws a line in one *opens* it.
//! The other player can then take it all and move elsewhere, or *hand back* its last two triangles
//! (four of a loop), so that the opener must move elsewhere instead.

use game_cli::{Bits, Move};
use search::Score;
use smallvec::SmallVec;

use crate::board::{Board, Census};

/// A position, seen as chains.
pub struct Chains<'a> {
    board: &'a Board,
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
    pub fn new(board: &'a Board, open: Bits) -> Self {
        Self { board, open, census: board.census(open) }
    }

    /// Goes through `line` out of the triangle `from`, into one with two open sides if there is one.
    /// Returns that triangle and its other open side.
    #[inline]
    fn step(&self, from: Bits, line: Move) -> Option<(Bits, Move)> {
        let next = (self.board.beside(line) - from) & self.census.two;
        next.any().then(|| {
            (next, (self.board.sides(next.first()) & (self.open - Bits::one(line))).first())
        })
    }

    /// A triangle is always worth taking, unless that loses the last chance to hand something back.
    #[inline]
    pub fn capture(&self) -> Option<Capture> {
        let mut choice: Option<(Move, Move)> = None;
        for triangle in self.census.one.iter() {
            let take = (self.board.sides(triangle) & self.open).first();
            let Some((second, hand_back)) = self.step(Bits::one(triangle), take) else {
                return Some(Capture::Free(take));
            };
            let ends_open =
                |from: Bits, line: Move| ((self.board.beside(line) - from) & self.census.one).any();
            let is_loop = match self.step(second, hand_back) {
                None if !ends_open(second, hand_back) => false,
                Some((third, last)) if ends_open(third, last) => true,
                _ => return Some(Capture::Free(take)),
            };
            match choice {
                // The other end of the same loop.
                Some((_, line)) if line == hand_back => {}
                // One chance is enough, and a chain's is the cheaper.
                Some((earlier, _)) => {
                    return Some(Capture::Free(if is_loop { take } else { earlier }));
                }
                None => choice = Some((take, hand_back)),
            }
        }
        choice.map(|(take, hand_back)| Capture::Choice { take, hand_back })
    }

    /// The chains and loops, when no triangle can be taken.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Chain> {
        let mut left = self.census.two;
        std::iter::from_fn(move || {
            let start = left.any().then(|| left.lowest())?;
            let mut chain =
                Chain { lines: self.board.sides(start.first()) & self.open, triangles: start };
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

    /// The one line of `chain` that is worth trying. All give the other player the same choices, except
    /// that the middle of a chain of two takes away the choice to hand it back.
    #[inline]
    pub fn opening(&self, chain: &Chain) -> Move {
        let is_inner = |&line: &Move| (self.board.beside(line) & chain.triangles).many();
        chain.lines.iter().find(is_inner).unwrap_or(chain.lines.first())
    }

    /// The value, when there are only chains and loops and theory gives it.
    ///
    /// Chains of one and two are opened first, the shortest first, and each passes the move. Of the
    /// rest, the player who does not open can keep control by handing back all but the last. When that
    /// wins by two or more, it is best (Berlekamp and Scott's *controlled value*).
    pub fn ending(&self) -> Option<Score> {
        if (self.census.one | self.census.three).any() {
            return None;
        }
        let mut short: SmallVec<[Score; 16]> = SmallVec::new();
        let (mut controlled, mut longest_chain, mut has_loop) = (0, 0, false);
        for chain in self.iter() {
            if chain.is_loop() {
                (controlled, has_loop) = (controlled + chain.length() - 8, true);
            } else if chain.length() > 2 {
                controlled += chain.length() - 4;
                longest_chain = longest_chain.max(chain.length());
            } else {
                short.push(chain.length());
            }
        }
        // The last one is taken whole. How much that adds depends on what the opener can leave for last.
        controlled += match (has_loop, longest_chain) {
            (false, 0) => 0,
            (true, 0) => 8,
            (true, 3) => 6,
            _ => 4,
        };
        if controlled < 2 && (has_loop || longest_chain > 0) {
            return None;
        }
        short.sort_unstable();
        Some(short.iter().rev().fold(-controlled, |rest, length| -length - rest))
    }
}
