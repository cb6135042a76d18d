//! Triangle War by its plain rules. There is no hint here, and the tests take this as their reference.

use bitboard::Bits;
use search::{Game, Moves, Score, Step};

use crate::lattice::{Lattice, MAX_SIZE, Move};

const MAX_LINES: usize = 3 * MAX_SIZE as usize * (MAX_SIZE as usize + 1) / 2;

#[derive(Clone)]
pub struct Rules {
    pub lattice: Lattice,
}

/// A game so far. Player 0 is A.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub open: Bits,
    pub owned: [Bits; 2],
    pub turn: usize,
    /// The lines in the order in which they were drawn.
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

    /// The rule of the game: a line scores the triangles that it closes, and then its maker moves again.
    /// The step leads to the lines that are still open, and those triangles.
    #[inline]
    pub fn step(&self, open: Bits, line: Move) -> Step<(Bits, Bits)> {
        let open = open - Bits::one(line);
        let closed = self.lattice.closed_at(line, open);
        let step =
            if closed.any() { Step::again((open, closed)) } else { Step::turn((open, closed)) };
        step.scoring(Score::from(closed.any()) + Score::from(closed.more_than_one()))
    }

    /// Draws the open `line` in `position`, and records the move and the owner of what it closes.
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

    /// The `open` lines, in the judge's order.
    pub fn lines(&self, open: Bits) -> Moves<Move> {
        self.lattice.numbered.iter().map(|&(line, _)| line).filter(|&line| open.has(line)).collect()
    }

    /// The line between the dots with these numbers, if there is one and it is open.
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

    /// Who owns the closed triangles does not affect the rest of the game.
    fn key(&self, position: &Position) -> Bits {
        position.open
    }
}
