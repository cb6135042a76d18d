//! The rules of Stake Your Claim, with no pruning or other optimizations. The tests check the optimized game in
//! `crate::hints` against these rules.
//!
//! A *stone* is a cell in which a player has written their digit.

use bitboard::{Bits, Grid};
use search::{Game, Moves, Score, Step};

use crate::regions::Regions;

/// The largest supported board has this many cells along each side.
pub const MAX_SIDE: u8 = 8;

/// A move is the index of a cell, in row-major order.
pub type Move = u8;

#[derive(Clone)]
pub struct Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub side: u8,
    /// The stones of player 0 and of player 1.
    pub stones: [Bits; 2],
    pub turn: usize,
}

impl Position {
    /// Creates a position, and infers the turn: player 0 starts, so player 1 is to move if player 0 has more stones.
    pub fn new(side: u8, stones: [Bits; 2]) -> Self {
        Self { side, stones, turn: usize::from(stones[0].count() > stones[1].count()) }
    }

    pub fn grid(&self) -> Grid {
        Grid { rows: self.side, cols: self.side }
    }

    pub fn empty(&self) -> Bits {
        self.grid().empty(self.stones)
    }

    /// Returns the stones of the player to move, followed by the opponent's.
    pub fn sides(&self) -> [Bits; 2] {
        [self.stones[self.turn], self.stones[1 - self.turn]]
    }

    /// Returns whether the numbers of stones can occur in a game, and at least one cell is empty.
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
