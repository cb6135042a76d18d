//! Games by their rules alone. A board is a bit a cell, in rows of eight.

use search::{Game, Moves, Score, Step};

pub fn members(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(member)
    })
}

/// The same game, with its moves listed backwards.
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

/// The cells of a board of so many rows and columns.
pub fn board(rows: u32, columns: u32) -> u64 {
    (0..rows).fold(0, |cells, row| cells | ((1 << columns) - 1) << (8 * row))
}

/// On a board of this side. The first player joins top and bottom. A position is the mover's stones and the other's.
pub struct Hex {
    cells: u64,
    /// The top and the bottom row, and the left and the right column.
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

/// Domineering on these cells, or Cram, in which both players may lay a domino either way. A position is the covered
/// cells, whose count says whose turn it is. A move is a domino's first cell, and 64 more if it lies flat.
pub struct Dominoes {
    pub cells: u64,
    pub is_cram: bool,
}

impl Dominoes {
    /// Where the mover can lay a domino upright, and where flat.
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

/// On 4×6. A position is the mover's discs and the other's.
pub struct Othello;

impl Othello {
    pub const START: (u32, u32) = (1 << 11 | 1 << 18, 1 << 10 | 1 << 19);
    const PASS: u8 = 32;
    /// Each direction is a rotation of 64 bits, so nothing comes back onto the board.
    const DIRECTIONS: [u32; 8] = [1, 7, 8, 9, 63, 57, 56, 55];

    /// The run of `theirs` that starts beside `from`, and the cell after it.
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

/// Dots and boxes with 3×3 boxes, each given by its lines. A position is the lines drawn, level ones first.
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

/// A number below `limit` that looks random.
fn scrambled(seed: u64, limit: u64) -> Score {
    let mixed = (seed + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (((mixed ^ mixed >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 20) % limit) as Score
}

/// Players take a coin from either end of a row, and its worth is below this. A position is the ends of the row.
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

/// Players pick items in turn, and a pick's score depends on all that is left. A position is the items left.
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

/// Breakthrough. A pawn steps forward onto an empty square, or diagonally forward onto one that is not its side's, and
/// wins on the far row. A position is the mover's pawns and the other's, with the board turned so that the mover goes up.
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
    /// The square that the pawn goes to, and 64 times its direction: left, straight on or right.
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
