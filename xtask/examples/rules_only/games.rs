//! Games that implement only their rules. They leave out the optional methods of `Game` that speed up a search, such as
//! move ordering and bounds.
//!
//! A board is a bitboard in which cell (row, col) is bit `8 * row + col`. The *mover* is the player to move.

use search::{Game, Moves, Score, Step};

pub fn members(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(member)
    })
}

/// A wrapper that reverses a game's move order, to show how much a solver depends on that order.
pub struct Reversed<G>(pub G);

impl<G: Game> Game for Reversed<G> {
    type Position = G::Position;
    type Move = G::Move;
    type Key = G::Key;

    fn outcome(&self, position: &G::Position) -> Option<Score> {
        self.0.outcome(position)
    }
    fn moves(&self, position: &G::Position) -> Moves<G::Move> {
        let mut moves = self.0.moves(position);
        moves.reverse();
        moves
    }
    fn play(&self, position: &G::Position, mv: G::Move) -> Step<G::Position> {
        self.0.play(position, mv)
    }
    fn key(&self, position: &G::Position) -> G::Key {
        self.0.key(position)
    }
}

/// Returns the mask of all cells on a board of the given size.
pub fn board(rows: u32, columns: u32) -> u64 {
    (0..rows).fold(0, |cells, row| cells | ((1 << columns) - 1) << (8 * row))
}

/// Hex on a square board. The first player tries to connect the top and bottom rows. A position is two bitboards: the
/// stones of the player to move, and the opponent's stones.
pub struct Hex {
    cells: u64,
    /// For each player, the two edges of the board to connect. The first player has the top and bottom rows, and the
    /// second player has the left and right columns.
    edges: [[u64; 2]; 2],
}

impl Hex {
    pub fn new(side: u32) -> Self {
        let top = board(1, side);
        let left = board(side, 1);
        Self {
            cells: board(side, side),
            edges: [[top, top << (8 * (side - 1))], [left, left << (side - 1)]],
        }
    }
}

impl Game for Hex {
    type Position = (u64, u64);
    type Move = u8;
    type Key = (u64, u64);

    fn outcome(&self, &(mine, theirs): &(u64, u64)) -> Option<Score> {
        let [from, to] = self.edges[usize::from(mine.count_ones() == theirs.count_ones())];
        let mut reached = theirs & from;
        let mut before = 0;
        while reached != before {
            before = reached;
            reached |=
                [1, 7, 8].iter().fold(0, |near, step| near | before << step | before >> step)
                    & theirs;
        }
        (reached & to != 0).then_some(-1)
    }
    fn moves(&self, &(mine, theirs): &(u64, u64)) -> Moves<u8> {
        members(self.cells & !(mine | theirs)).collect()
    }
    fn play(&self, &(mine, theirs): &(u64, u64), cell: u8) -> Step<(u64, u64)> {
        Step::turn((theirs, mine | 1 << cell))
    }
    fn key(&self, position: &(u64, u64)) -> (u64, u64) {
        *position
    }
}

/// Domineering, or Cram if `is_cram` is set. In Domineering one player places vertical dominoes and the other
/// horizontal ones. In Cram both players may place either.
///
/// A position is the set of covered cells. The number of covered cells determines whose turn it is. A move is the bit
/// index of the domino's first cell, plus 64 if the domino is horizontal.
pub struct Dominoes {
    pub cells: u64,
    pub is_cram: bool,
}

impl Dominoes {
    /// Returns two masks: the cells at which the player to move can start a vertical domino, and the cells at which
    /// that player can start a horizontal domino.
    fn places(&self, covered: u64) -> [u64; 2] {
        let free = self.cells & !covered;
        let upright = free & free >> 8;
        let flat = free & free >> 1;
        match covered.count_ones().is_multiple_of(4) {
            _ if self.is_cram => [upright, flat],
            true => [upright, 0],
            false => [0, flat],
        }
    }
}

impl Game for Dominoes {
    type Position = u64;
    type Move = u8;
    type Key = u64;

    fn outcome(&self, &covered: &u64) -> Option<Score> {
        (self.places(covered) == [0; 2]).then_some(-1)
    }
    fn moves(&self, &covered: &u64) -> Moves<u8> {
        let [upright, flat] = self.places(covered);
        let mut moves = Moves::new();
        moves.extend(members(upright));
        moves.extend(members(flat).map(|cell| cell + 64));
        moves
    }
    fn play(&self, &covered: &u64, mv: u8) -> Step<u64> {
        Step::turn(covered | if mv < 64 { 0x101 << mv } else { 0b11 << (mv - 64) })
    }
    fn key(&self, &covered: &u64) -> u64 {
        covered
    }
}

/// Othello on a 4×6 board. A position is two bitboards: the discs of the player to move, and the opponent's discs.
pub struct Othello;

impl Othello {
    pub const START: (u32, u32) = (1 << 11 | 1 << 18, 1 << 10 | 1 << 19);
    const PASS: u8 = 32;
    /// For each of the eight directions, the left rotation of a `u64` that moves a disc by one cell. The board uses
    /// only the low 32 bits. A disc that moves off the top or bottom of the board lands in the high 32 bits, which are
    /// then discarded.
    const DIRECTIONS: [u32; 8] = [1, 7, 8, 9, 63, 57, 56, 55];

    /// Walks from `from` in the given `direction`, across consecutive discs of the opponent (`theirs`). Returns those
    /// discs, and the cell just beyond them.
    fn run(from: u32, theirs: u32, direction: u32) -> (u32, u32) {
        let step = |cells: u32| u64::from(cells).rotate_left(direction) as u32;
        let run = (0..4).fold(0, |run, _| step(from | run) & theirs);
        (run, step(run) & !run)
    }

    fn places(mine: u32, theirs: u32) -> u32 {
        let ends =
            Self::DIRECTIONS.iter().fold(0, |ends, &to| ends | Self::run(mine, theirs, to).1);
        ends & 0x3F3F_3F3F & !(mine | theirs)
    }
}

impl Game for Othello {
    type Position = (u32, u32);
    type Move = u8;
    type Key = (u32, u32);

    fn outcome(&self, &(mine, theirs): &(u32, u32)) -> Option<Score> {
        let is_over = Self::places(mine, theirs) == 0 && Self::places(theirs, mine) == 0;
        is_over.then(|| mine.count_ones() as Score - theirs.count_ones() as Score)
    }
    fn moves(&self, &(mine, theirs): &(u32, u32)) -> Moves<u8> {
        let places = Self::places(mine, theirs);
        members(if places == 0 { 1 << Self::PASS } else { places.into() }).collect()
    }
    fn play(&self, &(mine, theirs): &(u32, u32), cell: u8) -> Step<(u32, u32)> {
        let disc = (1u64 << cell) as u32;
        let runs = Self::DIRECTIONS.iter().map(|&to| Self::run(disc, theirs, to));
        let flipped = runs.fold(0, |all, (run, end)| if end & mine != 0 { all | run } else { all });
        Step::turn((theirs ^ flipped, mine | flipped | disc))
    }
    fn key(&self, position: &(u32, u32)) -> (u32, u32) {
        *position
    }
}

/// Dots and Boxes, on a board of 3×3 boxes. Entry `i` of the array is the mask of the four lines around box `i`. A
/// position is the mask of the lines drawn so far. The horizontal lines are in the low 12 bits.
pub struct Boxes([u32; 9]);

impl Boxes {
    const ALL: u32 = (1 << 24) - 1;

    pub fn new() -> Self {
        Self(std::array::from_fn(|place| 0b1001 << place | 0b11 << (12 + place + place / 3)))
    }
}

impl Game for Boxes {
    type Position = u32;
    type Move = u8;
    type Key = u32;

    fn outcome(&self, &drawn: &u32) -> Option<Score> {
        (drawn == Self::ALL).then_some(0)
    }
    fn moves(&self, &drawn: &u32) -> Moves<u8> {
        members((Self::ALL & !drawn).into()).collect()
    }
    fn play(&self, &drawn: &u32, line: u8) -> Step<u32> {
        match self.0.iter().filter(|&&sides| sides & !drawn == 1 << line).count() {
            0 => Step::turn(drawn | 1 << line),
            closed => Step::again(drawn | 1 << line).scoring(closed as Score),
        }
    }
    fn key(&self, &drawn: &u32) -> u32 {
        drawn
    }
}

/// Hashes `seed` to a pseudo-random number in `0..limit`.
fn scrambled(seed: u64, limit: u64) -> Score {
    let mixed = (seed + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (((mixed ^ mixed >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 20) % limit) as Score
}

/// A game in which the players alternately take a coin from either end of a row, and score the coin's value. In
/// `Coins(limit)`, each value is a pseudo-random number in `0..limit`. A position is the range of coins that remain.
pub struct Coins(pub u64);

impl Game for Coins {
    type Position = (u32, u32);
    type Move = u8;
    type Key = (u32, u32);

    fn outcome(&self, &(from, to): &(u32, u32)) -> Option<Score> {
        (from == to).then_some(0)
    }
    fn moves(&self, _: &(u32, u32)) -> Moves<u8> {
        (0..2).collect()
    }
    fn play(&self, &(from, to): &(u32, u32), end: u8) -> Step<(u32, u32)> {
        let (row, coin) = if end == 0 { ((from + 1, to), from) } else { ((from, to - 1), to - 1) };
        Step::turn(row).scoring(scrambled(coin.into(), self.0))
    }
    fn key(&self, row: &(u32, u32)) -> (u32, u32) {
        *row
    }
}

/// A game in which the players alternately remove an item from a set. A position is the set of items that remain. The
/// points for a move are a pseudo-random function of the position and the chosen item.
pub struct Items;

impl Game for Items {
    type Position = u32;
    type Move = u8;
    type Key = u32;

    fn outcome(&self, &left: &u32) -> Option<Score> {
        (left == 0).then_some(0)
    }
    fn moves(&self, &left: &u32) -> Moves<u8> {
        members(left.into()).collect()
    }
    fn play(&self, &left: &u32, item: u8) -> Step<u32> {
        Step::turn(left ^ 1 << item)
            .scoring(scrambled(u64::from(left) << 8 | u64::from(item), 1_000_000))
    }
    fn key(&self, &left: &u32) -> u32 {
        left
    }
}

/// The game Breakthrough. A pawn moves one square forwards, either straight or diagonally. A straight move needs an
/// empty square, but a diagonal move may also capture an opposing pawn. The first player to reach the far row wins.
///
/// A position is two bitboards: the pawns of the player to move, and the opponent's pawns. The board is flipped after
/// each move, so that the player to move always advances towards higher rows.
pub struct Breakthrough {
    pub rows: u32,
    pub columns: u32,
}

impl Breakthrough {
    pub fn start(&self) -> (u64, u64) {
        let two_rows = board(2, self.columns);
        (two_rows, self.turned(two_rows))
    }

    fn turned(&self, pawns: u64) -> u64 {
        pawns.swap_bytes() >> (8 * (8 - self.rows))
    }
}

impl Game for Breakthrough {
    type Position = (u64, u64);
    /// A move is encoded as `destination + 64 * direction`. The direction is 0 for diagonally left, 1 for straight
    /// ahead and 2 for diagonally right.
    type Move = u8;
    type Key = (u64, u64);

    fn outcome(&self, &(mine, theirs): &(u64, u64)) -> Option<Score> {
        (mine == 0 || theirs & 0xFF != 0).then_some(-1)
    }
    fn moves(&self, &(mine, theirs): &(u64, u64)) -> Moves<u8> {
        let open = board(self.rows, self.columns) & !mine;
        let mut moves = Moves::new();
        moves.extend(members(mine << 7 & open));
        moves.extend(members(mine << 8 & open & !theirs).map(|to| to + 64));
        moves.extend(members(mine << 9 & open).map(|to| to + 128));
        moves
    }
    fn play(&self, &(mine, theirs): &(u64, u64), mv: u8) -> Step<(u64, u64)> {
        let to = 1u64 << (mv % 64);
        let from = to >> (7 + mv / 64);
        Step::turn((self.turned(theirs & !to), self.turned(mine ^ from ^ to)))
    }
    fn key(&self, position: &(u64, u64)) -> (u64, u64) {
        *position
    }
    fn win(&self) -> Option<Score> {
        Some(1)
    }
}
