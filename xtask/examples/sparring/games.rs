//! The Monte Carlo opponent's own implementations of the three games. They are designed for fast *playouts*. A playout
//! makes mostly random moves from a position until the game is over.

use std::sync::LazyLock;

use crate::partner::{Random, members};

/// A position in one of the games. A move is a bit index, and a set of moves is a `u64` mask.
pub trait Board: Clone {
    fn open(&self) -> u64;
    fn made_by(&self, player: usize) -> u64;
    fn mover(&self) -> usize;
    fn play(&mut self, mv: u32);
    /// Returns the first player's final score minus the second player's, or `None` if the game is not over.
    fn result(&self) -> Option<i32>;
    fn play_out(&mut self, random: &mut Random);
    fn name(&self, mv: u32) -> String {
        format!("({},{})", mv / 8, mv % 8)
    }
}

const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;

/// Stake Your Claim. A playout divides the empty cells between the players at random.
#[derive(Clone)]
pub struct StakeClaim {
    open: u64,
    stones: [u64; 2],
    mover: usize,
}

impl StakeClaim {
    pub fn new(side: u32) -> Self {
        Self {
            open: (0..side).map(|row| ((1 << side) - 1) << (8 * row)).sum(),
            stones: [0; 2],
            mover: 0,
        }
    }
}

fn largest_region(mut stones: u64) -> i32 {
    let mut largest = 0;
    while stones.count_ones() > largest {
        let mut region = 1 << stones.trailing_zeros();
        let mut before = 0;
        while region != before {
            before = region;
            region |=
                (region << 1 & !LEFT_EDGE | (region & !LEFT_EDGE) >> 1 | region << 8 | region >> 8)
                    & stones;
        }
        largest = largest.max(region.count_ones());
        stones ^= region;
    }
    largest as i32
}

impl Board for StakeClaim {
    fn open(&self) -> u64 {
        self.open
    }
    fn made_by(&self, player: usize) -> u64 {
        self.stones[player]
    }
    fn mover(&self) -> usize {
        self.mover
    }
    fn play(&mut self, mv: u32) {
        self.stones[self.mover] |= 1 << mv;
        self.open ^= 1 << mv;
        self.mover = 1 - self.mover;
    }
    fn result(&self) -> Option<i32> {
        (self.open == 0).then(|| largest_region(self.stones[0]) - largest_region(self.stones[1]))
    }
    fn play_out(&mut self, random: &mut Random) {
        let mut left = self.open.count_ones();
        let mut wanted = left.div_ceil(2);
        for cell in members(std::mem::take(&mut self.open)) {
            let is_mine = random.below(left) < wanted;
            self.stones[self.mover ^ usize::from(!is_mine)] |= 1 << cell;
            left -= 1;
            wanted -= u32::from(is_mine);
        }
    }
}

/// Triangle War, on the board of size 5. In a playout, a player completes a triangle if possible. Otherwise the player
/// prefers a line that does not let the opponent complete one.
#[derive(Clone, Default)]
pub struct TriangleWar {
    lines: [u64; 2],
    mover: usize,
    margin: i32,
}

/// The board's geometry. The first list gives the two dots at the ends of each line. The second list gives, for each
/// triangle, the mask of its three lines.
type Lattice = (Vec<(u32, u32)>, Vec<u64>);

static LATTICE: LazyLock<Lattice> = LazyLock::new(|| {
    let mut lines = Vec::new();
    let mut triangles = Vec::new();
    for (row, place) in (0..5).flat_map(|row| (0..=row).map(move |place| (row, place))) {
        let top = row * (row + 1) / 2 + place + 1;
        let first = lines.len();
        lines.extend([(top, top + row + 1), (top, top + row + 2), (top + row + 1, top + row + 2)]);
        triangles.push(0b111 << first);
        if let Some(above) = lines.iter().position(|&line| place > 0 && line == (top - 1, top)) {
            triangles.push(1 << above | 1 << (first - 2) | 1 << first);
        }
    }
    (lines, triangles)
});

impl Board for TriangleWar {
    fn open(&self) -> u64 {
        ((1 << 45) - 1) ^ self.lines[0] ^ self.lines[1]
    }
    fn made_by(&self, player: usize) -> u64 {
        self.lines[player]
    }
    fn mover(&self) -> usize {
        self.mover
    }
    fn play(&mut self, mv: u32) {
        let open = self.open();
        let closed = LATTICE.1.iter().filter(|&&sides| sides & open == 1 << mv).count() as i32;
        self.lines[self.mover] |= 1 << mv;
        self.margin += if self.mover == 0 { closed } else { -closed };
        self.mover ^= usize::from(closed == 0);
    }
    fn result(&self) -> Option<i32> {
        (self.open() == 0).then_some(self.margin)
    }
    fn play_out(&mut self, random: &mut Random) {
        while let open @ 1.. = self.open() {
            let mut taking = 0;
            let mut giving = 0;
            for sides in LATTICE.1.iter().map(|sides| sides & open) {
                let rest = sides & sides.wrapping_sub(1);
                taking |= if rest == 0 { sides } else { 0 };
                giving |= if rest & rest.wrapping_sub(1) == 0 { sides } else { 0 };
            }
            let choices = [taking, open & !giving].into_iter().find(|&lines| lines != 0);
            self.play(random.member(choices.unwrap_or(open)));
        }
    }
    fn name(&self, mv: u32) -> String {
        let (one, other) = LATTICE.0[mv as usize];
        format!("{one} {other}")
    }
}

/// Five-in-a-row on an 8×8 board. In a playout, a player makes a winning move if there is one. Otherwise, if the
/// opponent threatens to win on the next move, the player blocks that threat.
#[derive(Clone, Default)]
pub struct FiveInARow {
    stones: [u64; 2],
    /// For each player, the cells that would complete a line.
    wins: [u64; 2],
    mover: usize,
    margin: i32,
}

/// For each direction: the shift from one cell to the next, and the cells at which a line of five can start.
const DIRECTIONS: [(u32, u64); 4] =
    [(1, LEFT_EDGE * 0x0F), (8, 0xFFFF_FFFF), (9, 0x0F0F_0F0F), (7, 0xF0F0_F0F0)];

fn winning_cells(stones: u64) -> u64 {
    let mut cells = 0;
    for (step, starts) in DIRECTIONS {
        for gap in 0..5 {
            let others = (0..5).filter(|&place| place != gap);
            cells |= others.fold(starts, |starts, place| starts & stones >> (place * step))
                << (gap * step);
        }
    }
    cells
}

impl Board for FiveInARow {
    fn open(&self) -> u64 {
        !(self.stones[0] | self.stones[1])
    }
    fn made_by(&self, player: usize) -> u64 {
        self.stones[player]
    }
    fn mover(&self) -> usize {
        self.mover
    }
    fn play(&mut self, mv: u32) {
        let mover = self.mover;
        if self.wins[mover] >> mv & 1 == 1 {
            self.margin = if mover == 0 { 9 } else { -9 };
        }
        self.stones[mover] |= 1 << mv;
        self.wins[mover] = winning_cells(self.stones[mover]);
        self.mover = 1 - mover;
    }
    fn result(&self) -> Option<i32> {
        (self.margin != 0 || self.open() == 0).then_some(self.margin)
    }
    fn play_out(&mut self, random: &mut Random) {
        while self.result().is_none() {
            let urgent = [self.mover, 1 - self.mover].map(|player| self.wins[player] & self.open());
            self.play(
                random.member(urgent.into_iter().find(|&cells| cells != 0).unwrap_or(self.open())),
            );
        }
    }
}
