//! The plain rules of the m,n,k game: two players take turns to place a stone on an m×n board, and k in a row wins.
//!
//! Nothing here prunes or speeds up the search. The `hints` module has a faster implementation of the same game, and
//! the tests check that implementation against these rules.

use bitboard::{Bits, Grid, Word};
use search::{Game, Moves, Score, Step};

/// The score of a win. A loss is `-WIN`, and heuristic estimates are strictly between the two.
pub const WIN: Score = 1000;

/// The cell on which a stone is placed, numbered in row-major order.
pub type Move = u8;

/// The bitboard integer that is wide enough for every supported board. The search uses `u64` instead for boards of
/// up to 64 cells.
pub type Wide = u128;

#[derive(Clone)]
pub struct Rules<W: Word = Wide> {
    pub grid: Grid,
    /// The number of stones in a row that wins.
    pub length: u8,
    /// Every winning line, as a set of cells.
    pub lines: Vec<Bits<W>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position<W: Word = Wide> {
    /// The cells with x's stones, and the cells with o's.
    pub stones: [Bits<W>; 2],
    /// The player to move: 0 for x, 1 for o. The turn cannot be derived from the numbers of stones, because a board in
    /// the input may have any number of stones for each player.
    pub turn: usize,
}

impl<W: Word> Position<W> {
    /// Returns the stones of the player to move, and then the opponent's.
    #[inline]
    pub fn sides(&self) -> [Bits<W>; 2] {
        let [x, o] = self.stones;
        if self.turn == 0 { [x, o] } else { [o, x] }
    }

    #[inline]
    pub fn after(self, cell: Move) -> Self {
        let [x, o] = self.stones;
        let stone = Bits::one(cell);
        let stones = if self.turn == 0 { [x | stone, o] } else { [x, o | stone] };
        Self { stones, turn: 1 - self.turn }
    }
}

impl<W: Word> Rules<W> {
    pub fn new(grid: Grid, length: u8) -> Self {
        Self { grid, length, lines: lines(grid, length) }
    }

    #[inline]
    pub fn has_line(&self, stones: Bits<W>) -> bool {
        self.lines.iter().fold(false, |found, &line| found | stones.covers(line))
    }

    #[inline]
    pub fn empty(&self, position: &Position<W>) -> Bits<W> {
        self.grid.empty(position.stones)
    }
}

impl<W: Word> Game for Rules<W> {
    type Position = Position<W>;
    type Move = Move;
    type Key = Position<W>;

    fn outcome(&self, position: &Position<W>) -> Option<Score> {
        let [_, last_mover] = position.sides();
        if self.has_line(last_mover) {
            Some(-WIN)
        } else {
            (!self.empty(position).any()).then_some(0)
        }
    }

    fn moves(&self, position: &Position<W>) -> Moves<Move> {
        self.empty(position).iter().collect()
    }

    fn play(&self, position: &Position<W>, cell: Move) -> Step<Position<W>> {
        Step::turn(position.after(cell))
    }

    fn key(&self, position: &Position<W>) -> Position<W> {
        *position
    }

    fn win(&self) -> Option<Score> {
        Some(WIN)
    }
}

/// Returns every run of `length` cells along a row, column or diagonal.
///
/// The runs along one row, column or diagonal are consecutive in the list, and are sorted from one end to the other.
/// The `hints` module relies on this order.
fn lines<W: Word>(grid: Grid, length: u8) -> Vec<Bits<W>> {
    let rows = i32::from(grid.rows);
    let cols = i32::from(grid.cols);
    let is_inside = |(row, col): (i32, i32)| (0..rows).contains(&row) && (0..cols).contains(&col);
    let mut lines = Vec::new();
    // A line of one cell is the same in every direction, so list it only once.
    let directions: &[(i32, i32)] =
        if length > 1 { &[(0, 1), (1, 0), (1, 1), (1, -1)] } else { &[(0, 1)] };
    for &(down, right) in directions {
        let places = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        for (row, col) in places.filter(|&(row, col)| !is_inside((row - down, col - right))) {
            let track: Vec<u8> = (0..)
                .map(|step| (row + step * down, col + step * right))
                .take_while(|&place| is_inside(place))
                .map(|(row, col)| grid.cell(row as u8, col as u8))
                .collect();
            lines.extend(
                track.windows(length.into()).map(|run| run.iter().copied().collect::<Bits<W>>()),
            );
        }
    }
    lines
}
