//! Checks the transposition key, the bounds and the move pruning in [`Hints`]. The reference is minimax on [`Rules`],
//! which implements the game with no optimizations.
//!
//! `cargo xtask audit` runs these random tests for longer.

use bitboard::{Bits, Grid};
use game_shell::problem::Allowance;
use game_testing::{Paired, audit, check_all, check_endings};
use judge::Random;

use crate::hints::{Hints, Subsets};
use crate::rules::{Position, Rules};

type Check = fn(&Paired<'_, Rules, Hints>, &(Position, Subsets), &mut Random) -> u64;

/// Runs `check` on one board, and returns the number of positions checked.
///
/// Before that, fills the board in many random ways and scores each full board twice: by the precomputed table of final
/// scores, and by flood fill. The two scores must agree.
fn check(grid: Grid, stones: [Bits; 2], random: &mut Random, check: Check) -> u64 {
    let position = Position { side: grid.rows, stones, turn: 0 };
    let table = Hints::new(&position, Allowance::of(1 << 20));
    let flood = Hints::new(&position, Allowance::of(0));
    for _ in 0..2000 {
        let subset = Bits(random.below(1 << grid.empty(stones).count().min(30)) as u64);
        assert_eq!(table.first_score(subset), flood.first_score(subset), "{stones:?} {subset:?}");
    }
    let table = if random.below(4) == 0 { table } else { table.with_every_hint() };
    check(&Paired { plain: &Rules, hinted: &table }, &(position, table.start()), random)
}

/// Returns both players' stones on a random board. `empty` is the number of cells to leave empty, and those cells are
/// chosen at random. Each remaining cell goes to the first player if `owner` returns true for the cell, and otherwise
/// to the second player.
fn board(
    grid: Grid,
    empty: u32,
    random: &mut Random,
    owner: impl Fn(u8, &mut Random) -> bool,
) -> [Bits; 2] {
    let mut full = grid.cells();
    for _ in 0..empty {
        if let Some(cell) = random.member(full) {
            full -= Bits::one(cell);
        }
    }
    let first: Bits = full.iter().filter(|&cell| owner(cell, random)).collect();
    [first, full - first]
}

#[test]
fn endings() {
    audit("stake-claim: endings at every size", 8, |number, random| {
        let grid = Grid { rows: 1 + number as u8, cols: 1 + number as u8 };
        let empty = random.pick(&[10, 14, 18, 64]);
        let stones = board(grid, empty, random, |_, random| random.below(2) == 0);
        check(grid, stones, random, |game, start, random| check_endings(game, start, random))
    });
}

/// Tests boards whose stones form patterns. The patterns produce the two kinds of empty cell that the search prunes:
///
/// - A cell is *dominated* if another empty cell joins all the same regions, and perhaps more. Stripes produce such
///   cells.
/// - A *useless* cell cannot change the score. One large region beside small fragments produces such cells.
#[test]
fn dominated_and_useless_cells() {
    audit("stake-claim: dominated and useless cells", 30, |number, random| {
        let side = 4 + number as u8 % 5;
        let grid = Grid { rows: side, cols: side };
        let empty = 7 + random.below(4) as u32;
        let stones = board(grid, empty, random, |cell, random| {
            let (row, col) = grid.place(cell);
            let shapes =
                [row % 2 == 0, row == 0 || row + 1 < side && (row + col) % 2 == 0, col < side / 2];
            shapes[number as usize % 3] != (random.below(12) == 0)
        });
        check(grid, stones, random, |game, start, _| check_all(game, start))
    });
}

/// Tests boards that are symmetric or nearly so. Each board has at least 12 empty cells, because the transposition key
/// ignores symmetry on a board with fewer.
///
/// There are three kinds of board:
///
/// - Both players' stones are symmetric.
/// - Only one player's stones are symmetric.
/// - The empty cells are symmetric, but neither player's stones are.
#[test]
fn symmetric_boards() {
    audit("stake-claim: symmetric boards", 4, |number, random| {
        let side = 4 + random.below(3) as u8;
        let grid = Grid { rows: side, cols: side };
        let to = grid.symmetries().swap_remove(random.pick(&[0, 1, 2, 3, 6]));
        let mut stones = [Bits::NONE; 2];
        let mut empty = grid.cells();
        let mut last = [Bits::NONE; 2];
        let max_empty = if number % 4 < 2 { 14 } else { 13 };
        while empty.count() > max_empty {
            let cell = random.member(empty).unwrap();
            last = [cell, to[usize::from(cell)]].map(Bits::one);
            stones[random.below(2)] |= last[0] | last[1];
            empty = grid.empty(stones);
        }
        let stray = Bits::one(random.member(empty).unwrap());
        match number % 4 {
            side @ (0 | 1) => stones[side as usize] |= stray,
            2 => {
                stones =
                    [(stones[0] - last[1]) | last[0], (stones[1] - last[0]) | (last[1] - last[0])];
            }
            _ => {}
        }
        check(grid, stones, random, |game, start, _| check_all(game, start))
    });
}
