//! Random Stake Your Claim boards for the `generate` and `stress` commands.

use std::ops::RangeInclusive;

use bitboard::Bits;
use judge::{Answer, Generate, Problem, Random, Tricky};

use super::StakeClaim;
use super::format::MAX_EMPTY;
use crate::rules::{MAX_SIDE, Position};

impl Generate for StakeClaim {
    const TRICKY: &[Tricky<Self>] = &[
        |case| case.has_tie(),
        |case| case.result().abs() == 1,
        |case| case.position.side <= 2,
        |case| case.position.side == MAX_SIDE && case.position.empty().count() + 2 >= MAX_EMPTY,
    ];

    fn usual_moves_left(&self) -> RangeInclusive<u32> {
        1..=MAX_EMPTY
    }

    fn can_leave(&self, moves: u32) -> bool {
        (1..=u32::from(self.side.unwrap_or(MAX_SIDE)).pow(2)).contains(&moves)
    }

    fn kind_of(&self, _: &Position, answer: &Answer) -> i32 {
        answer.value().signum()
    }

    fn sample(&self) -> Option<&'static str> {
        self.side.is_none().then_some(include_str!("sample.in"))
    }

    fn random_case(&self, random: &mut Random, moves_left: u32) -> Option<Position> {
        let side = self.side.unwrap_or_else(|| 1 + random.below(MAX_SIDE.into()) as u8);
        let stones = u32::from(side).pow(2).checked_sub(moves_left)?;
        let mut case = Position::new(side, [Bits::NONE; 2]);
        for _ in 0..stones {
            case = self.after(&case, random.member(case.empty())?);
        }
        Some(case)
    }

    /// Returns simpler variants of `case`. Each variant either has one row and one column removed, or has one or two
    /// more stones. The `stress` command uses them to shrink a board on which a solution fails.
    fn simpler(&self, case: &Position) -> Vec<Position> {
        let cuts = (0..case.side).filter(|_| self.side.is_none() && case.side > 1);
        let smaller = cuts.flat_map(|row| {
            (0..case.side).map(move |col| with_legal_counts(without(case, row, col)))
        });
        let next = |case: Position| case.empty().iter().map(move |cell| self.after(&case, cell));
        smaller
            .chain(next(*case))
            .chain(next(*case).flat_map(next))
            .filter(Position::is_legal)
            .collect()
    }
}

/// Returns the board with `row` and `col` removed.
fn without(case: &Position, row: u8, col: u8) -> Position {
    let grid = case.grid();
    let kept =
        (0..grid.size()).filter(|&cell| grid.place(cell).0 != row && grid.place(cell).1 != col);
    let stones = case.stones.map(|side| {
        (0..).zip(kept.clone()).filter(|&(_, old)| side.has(old)).map(|(new, _)| new).collect()
    });
    Position::new(case.side - 1, stones)
}

/// Transfers stones between the players until player 0 has the same number of stones as player 1, or one stone more.
fn with_legal_counts(mut case: Position) -> Position {
    loop {
        let [zeros, ones] = case.stones.map(Bits::count);
        if (ones..=ones + 1).contains(&zeros) {
            return Position::new(case.side, case.stones);
        }
        let giver = usize::from(ones > zeros);
        let stone = case.stones[giver].lowest();
        case.stones[giver] -= stone;
        case.stones[1 - giver] |= stone;
    }
}
