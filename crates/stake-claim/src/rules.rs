//! Stake Your Claim by its plain rules. There is no hint here, and the tests take this as their reference.

use bitboard::{Bits, Grid};
use search::{Game, Moves, Score, Step};

use crate::regions::Regions;

/// The longest side of a board.
pub const MAX_SIDE: u8 = 8;

/// A move is a cell.
pub type Move = u8;

#[derive(Clone)]
pub struct Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub side: u8,
    /// Player 0's stones and player 1's.
    pub stones: [Bits; 2],
    pub turn: usize,
}

impl Position {
    /// Player 0 starts, so the counts say whose turn it is.
    pub fn new(side: u8, stones: [Bits; 2]) -> Self {
        Self { side, stones, turn: usize::from(stones[0].count() > stones[1].count()) }
    }

    pub fn grid(&self) -> Grid {
        Grid { rows: self.side, cols: self.side }
    }

    pub fn empty(&self) -> Bits {
        self.grid().empty(self.stones)
    }

    /// The mover's stones, and the other player's.
    pub fn sides(&self) -> [Bits; 2] {
        [self.stones[self.turn], self.stones[1 - self.turn]]
    }

    /// Can a game reach these counts of stones, and is there a move left?
    pub fn is_legal(&self) -> bool {
        let [zeros, ones] = self.stones.map(Bits::count);
        (ones..=ones + 1).contains(&zeros) && self.empty().any()
    }
}

impl Game for Rules {
    type Position = Position;
    type Move = Move;
    type Key = Position;

    fn outcome(&self, position: &Position) -> Option<Score> {
        (!position.empty().any()).then(|| {
            let regions = Regions::new(position.grid());
            let [mine, theirs] = position.sides();
            regions.largest(mine) - regions.largest(theirs)
        })
    }

    fn moves(&self, position: &Position) -> Moves<Move> {
        position.empty().iter().collect()
    }

    fn play(&self, &Position { side, mut stones, turn }: &Position, cell: Move) -> Step<Position> {
        stones[turn] |= Bits::one(cell);
        Step::turn(Position { side, stones, turn: 1 - turn })
    }

    fn key(&self, position: &Position) -> Position {
        *position
    }
}
