//! Prints the Grundy value of an empty Cram board. This is an example of a game that splits into independent parts.
//!
//! Players place dominoes horizontally or vertically, and a player who cannot place one loses. As the board fills, the
//! free cells split into disconnected regions. The solver computes the Grundy value of each region separately.
//!
//! ```text
//! cargo run --release -p search --example cram -- 5 6    # rows and columns
//! ```

use std::error::Error;
use std::process::ExitCode;

use search::{Game, Moves, Parts, Score, Solver, Step};

/// The free cells, one bit each, in rows of eight.
type Cells = u64;

const FIRST_COLUMN: Cells = 0x0101_0101_0101_0101;

struct Cram;

/// Returns two sets of cells: the left cell of every horizontal domino that fits in `cells`, and the top cell of every
/// vertical domino that fits.
fn pairs(cells: Cells) -> [Cells; 2] {
    [cells & (cells & !FIRST_COLUMN) >> 1, cells & cells >> 8]
}

fn neighbours(cells: Cells) -> Cells {
    (cells & !FIRST_COLUMN) >> 1 | (cells << 1) & !FIRST_COLUMN | cells >> 8 | cells << 8
}

/// Transposes the 8×8 board, so that rows become columns. This swaps 4×4 blocks across the diagonal, then 2×2 blocks,
/// and then single cells.
fn transposed(cells: Cells) -> Cells {
    let swaps =
        [(0x0F0F_0F0F_0000_0000, 28), (0x3333_0000_3333_0000, 14), (0x5500_5500_5500_5500, 7)];
    swaps.iter().fold(cells, |cells, &(mask, shift)| {
        let differences = (cells ^ cells << shift) & mask;
        cells ^ differences ^ differences >> shift
    })
}

/// Returns the smallest of four bitboards, compared as numbers: the shape `cells` itself, and that shape flipped
/// vertically, horizontally, and both ways.
///
/// The shape must touch the top and left edges. `columns` has one bit for each column that the shape occupies.
fn least_mirror_image(cells: Cells, columns: u8) -> Cells {
    let upside_down = |cells: Cells| cells.swap_bytes() >> (cells.leading_zeros() & 56);
    let mirrored = cells.reverse_bits().swap_bytes() >> columns.leading_zeros();
    cells.min(upside_down(cells)).min(mirrored).min(upside_down(mirrored))
}

impl Game for Cram {
    type Position = Cells;
    /// The index of the domino's top left cell, plus 64 if the domino is vertical.
    type Move = u8;
    type Key = Cells;

    fn outcome(&self, &free: &Cells) -> Option<Score> {
        (pairs(free) == [0; 2]).then_some(-1)
    }

    fn moves(&self, &free: &Cells) -> Moves<u8> {
        let mut moves = Moves::new();
        for (mut cells, offset) in pairs(free).into_iter().zip([0, 64]) {
            moves.extend((0..cells.count_ones()).map(|_| {
                let cell = cells.trailing_zeros() as u8;
                cells &= cells - 1;
                cell + offset
            }));
        }
        moves
    }

    fn play(&self, &free: &Cells, domino: u8) -> Step<Cells> {
        Step::turn(free & !(if domino < 64 { 0b11 } else { 0x101 } << (domino % 64)))
    }

    /// Returns the same key for every translation, rotation and reflection of a shape.
    fn key(&self, &free: &Cells) -> Cells {
        let columns =
            |cells: Cells| cells.to_le_bytes().iter().fold(0, |columns, row| columns | row);
        let shape = free >> (free.trailing_zeros() & 56) >> columns(free).trailing_zeros();
        let [one, other] =
            [shape, transposed(shape)].map(|shape| least_mirror_image(shape, columns(shape)));
        one.min(other)
    }

    /// Returns the connected regions of free cells. Isolated cells have no moves, so they are left out.
    fn parts(&self, &free: &Cells) -> Option<Parts<Cells>> {
        let mut left = free & neighbours(free);
        let mut regions = Parts::new();
        while left != 0 {
            let mut region = left & left.wrapping_neg();
            let mut before = 0;
            while region != before {
                before = region;
                region = region | neighbours(region) & left;
            }
            left ^= region;
            regions.push(region);
        }
        Some(regions)
    }
}

fn board(rows: u32, columns: u32) -> Cells {
    (0..rows).fold(0, |cells, row| cells | ((1 << columns) - 1) << (8 * row))
}

fn run() -> Result<(), Box<dyn Error>> {
    let sides: Vec<_> =
        std::env::args_os().skip(1).map(|side| side.to_string_lossy().parse()).collect();
    let [Ok(rows @ 1..=8), Ok(columns @ 1..=8)] = sides[..] else {
        return Err("give the rows and the columns, each from 1 to 8".into());
    };
    let mut solver = Solver::new(Cram);
    let grundy = solver.grundy(&board(rows, columns))?;
    println!("{grundy} (the {} player wins)", if grundy == 0 { "second" } else { "first" });
    // `cargo xtask bench` reads the node count from this line.
    eprintln!("1 case, {} nodes, ", solver.stats().nodes);
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| 0.into())
}

#[test]
fn grundy_values_match_the_published_ones() {
    for (rows, columns, grundy) in
        [(3, 8, 3), (4, 5, 2), (4, 7, 3), (5, 5, 0), (8, 1, 1), (2, 8, 0)]
    {
        assert_eq!(Solver::new(Cram).grundy(&board(rows, columns)), Ok(grundy));
    }
}

#[test]
fn the_parts_and_the_key_pass_the_check_in_every_corner() {
    for start in [board(4, 4), board(2, 8) << 48, board(8, 2) << 6, board(3, 5) << 43] {
        assert!(search::check(&Cram, &start, search::Budget::unlimited()).unwrap() > 1000);
    }
}
