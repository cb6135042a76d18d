//! Four games by their rules alone. A board is a bit a cell, in rows of eight.

use search::{Game, Moves, Score, Step};

fn members(mut set: u64) -> impl Iterator<Item = u8> {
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

/// On 4×4. The first player joins top and bottom. A position is the mover's stones and the other's.
pub struct Hex;

impl Game for Hex {
    type Position = (u32, u32);
    type Move = u8;
    type Key = (u32, u32);

    fn outcome(&self, &(mine, theirs): &(u32, u32)) -> Option<Score> {
        let first_has_moved = mine.count_ones() < theirs.count_ones();
        let (from, to) =
            if first_has_moved { (0xF, 0xF << 24) } else { (0x0101_0101, 0x0808_0808) };
        let (mut reached, mut before) = (theirs & from, 0);
        while reached != before {
            before = reached;
            reached |=
                [1, 7, 8].iter().fold(0, |near, step| near | before << step | before >> step)
                    & theirs;
        }
        (reached & to != 0).then_some(-1)
    }
    fn moves(&self, &(mine, theirs): &(u32, u32)) -> Moves<u8> {
        members((0x0F0F_0F0F & !(mine | theirs)).into()).collect()
    }
    fn play(&self, &(mine, theirs): &(u32, u32), cell: u8) -> Step<(u32, u32)> {
        Step::turn((theirs, mine | 1 << cell))
    }
    fn key(&self, position: &(u32, u32)) -> (u32, u32) {
        *position
    }
}

/// On 6×6. A position is the covered cells, whose count says whose turn it is.
pub struct Domineering;

impl Domineering {
    /// How far the mover's second cell is from their first.
    fn reach(covered: u64) -> u8 {
        if covered.count_ones().is_multiple_of(4) { 8 } else { 1 }
    }

    fn places(covered: u64) -> u64 {
        let free = 0x3F3F_3F3F_3F3F & !covered;
        free & free >> Self::reach(covered)
    }
}

impl Game for Domineering {
    type Position = u64;
    type Move = u8;
    type Key = u64;

    fn outcome(&self, &covered: &u64) -> Option<Score> {
        (Self::places(covered) == 0).then_some(-1)
    }
    fn moves(&self, &covered: &u64) -> Moves<u8> {
        members(Self::places(covered)).collect()
    }
    fn play(&self, &covered: &u64, cell: u8) -> Step<u64> {
        Step::turn(covered | 1 << cell | 1 << (cell + Self::reach(covered)))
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
