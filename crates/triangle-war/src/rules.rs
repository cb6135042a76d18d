//! The rules of Triangle War, with no pruning. The optimised version of the game is in `crate::hints`, and the tests
//! check that version against these rules.
//!
//! A line is *open* until a player draws it. A triangle is *closed* when all three of its sides are drawn.

use bitboard::Bits;
use search::{Game, Moves, Score, Step};

use crate::lattice::{Lattice, MAX_SIZE, Move};

const MAX_LINES: usize = 3 * MAX_SIZE as usize * (MAX_SIZE as usize + 1) / 2;

#[derive(Clone)]
pub struct Rules {
    pub lattice: Lattice,
}

/// A game in progress. Player 0 is A, and player 1 is B.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The lines that have not been drawn yet.
    pub open: Bits,
    /// The triangles that each player has closed.
    pub owned: [Bits; 2],
    pub turn: usize,
    /// The drawn lines, in the order of play. Only the first `drawn` entries are in use.
    history: [Move; MAX_LINES],
    drawn: u8,
}

impl Position {
    pub fn history(&self) -> &[Move] {
        &self.history[..self.drawn.into()]
    }
}

impl Rules {
    #[inline]
    pub fn start(&self) -> Position {
        Position {
            open: self.lattice.lines,
            owned: [Bits::NONE; 2],
            turn: 0,
            history: [0; MAX_LINES],
            drawn: 0,
        }
    }

    /// Draws `line` on a board whose undrawn lines are `open`.
    ///
    /// The player scores one point for each triangle that the line closes, and moves again after scoring. The
    /// returned step contains the remaining open lines and the newly closed triangles.
    #[inline]
    pub fn step(&self, open: Bits, line: Move) -> Step<(Bits, Bits)> {
        let open = open - Bits::one(line);
        let closed = self.lattice.closed_at(line, open);
        let step =
            if closed.any() { Step::again((open, closed)) } else { Step::turn((open, closed)) };
        step.scoring(Score::from(closed.any()) + Score::from(closed.more_than_one()))
    }

    /// Draws `line`, which must be open, and updates `position` in place: its history, triangle owners and turn.
    #[inline]
    pub fn advance(&self, position: &mut Position, line: Move) -> Step<()> {
        let step = self.step(position.open, line);
        let (open, closed) = *step.position();
        position.history[usize::from(position.drawn)] = line;
        position.drawn += 1;
        position.open = open;
        position.owned[position.turn % 2] |= closed;
        position.turn ^= usize::from(!step.moves_again());
        step.map(drop)
    }

    /// Lists the lines in `open`, sorted by the numbers of the dots that they join: `1 2`, `1 3`, `2 3` and so on.
    pub fn lines(&self, open: Bits) -> Moves<Move> {
        self.lattice.numbered.iter().map(|&(line, _)| line).filter(|&line| open.has(line)).collect()
    }

    /// Returns the line between dots `a` and `b`, or `None` if there is no such line or it is already drawn.
    #[inline]
    pub fn open_line(&self, position: &Position, (a, b): (u64, u64)) -> Option<Move> {
        self.lattice.joining(a, b).filter(|&line| position.open.has(line))
    }
}

impl Game for Rules {
    type Position = Position;
    type Move = Move;
    type Key = Bits;

    fn outcome(&self, position: &Position) -> Option<Score> {
        (!position.open.any()).then_some(0)
    }

    fn moves(&self, position: &Position) -> Moves<Move> {
        self.lines(position.open)
    }

    fn play(&self, position: &Position, line: Move) -> Step<Position> {
        let mut next = position.clone();
        self.advance(&mut next, line).map(|()| next)
    }

    /// Returns the set of open lines. The key omits the owners of the closed triangles, because they do not affect the
    /// rest of the game.
    fn key(&self, position: &Position) -> Bits {
        position.open
    }
}
