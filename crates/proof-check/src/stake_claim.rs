//! The checker's rules for Stake Your Claim.
//!
//! A position is two bitboards: the stones of the player to move, then the other player's stones.
//!
//! This game has one *lemma*, which is a proof step that replaces a search. The lemma, `FLOOR`, gives a lower bound on
//! a player's final score. The worst that can happen to the player is that the opponent gets every empty cell.

use crate::bytes::{Bytes, Flaw, Set, members, require};
use crate::case::{Case, Proved};
use crate::claim::{Claim, FLOOR, NO_SUCH_STEP, Rules};
use crate::grid::Grid;

pub struct StakeClaim {
    grid: Grid,
    first_column: u64,
}

/// Reads a position and the answer that the certificate gives for it. Returns the claims (lower bounds on a player's
/// score) that must be proved for that answer to be correct.
pub fn case(bytes: &mut Bytes<'_>) -> Result<Case<StakeClaim>, Flaw> {
    let side = bytes.byte()?;
    require(side <= 8, "a board has 1 to 64 cells")?;
    let grid = Grid::new(side, side)?;
    let rules = StakeClaim { grid, first_column: (0..side).map(|row| 1 << (row * side)).sum() };
    let (stones, empty) = grid.read(bytes)?;
    let mover = stones[0].count_ones().wrapping_sub(stones[1].count_ones()) as usize;
    require(mover <= 1, "these counts of stones cannot occur in a game")?;
    let best = bytes.member(empty, "the answer is not an empty cell")?;
    let score = i32::from(bytes.take().map(i8::from_le_bytes)?);

    // The answer is correct if all of these hold:
    // - The move `best` achieves at least `score`.
    // - No move achieves more than `score`.
    // - Every move with `cell < best` achieves less than `score`.
    let position = [stones[mover] as u64, stones[1 - mover] as u64];
    let at_least = Claim { position, claimant_moves: true, target: score }.after(&rules, best);
    let at_most = |cell: u8| {
        Claim { position, claimant_moves: false, target: i32::from(cell < best) - score }
            .after(&rules, cell)
    };
    let claims = [at_least].into_iter().chain(members(empty).map(at_most)).collect();
    let description = Proved {
        position: format!("stake-claim, player {mover} to move{}", grid.draw(stones, ['0', '1'])),
        statement: format!(
            "best play scores {score} for player {mover}, and {} is the first cell that does.",
            grid.name(best)
        ),
        answer: format!("{} {score}", grid.name(best)),
        input: format!("{side}\n{}", grid.write(stones, ['0', '1'])),
        ..Proved::default()
    };
    Ok(Case { rules, claims, description })
}

impl StakeClaim {
    /// Returns the size of the largest connected region of `stones`, by flood fill.
    fn largest(&self, mut stones: u64) -> i32 {
        let side = self.grid.cols;
        let first = self.first_column;
        let mut largest = 0;
        while stones.count_ones() > largest {
            let mut region = 0;
            let mut grown = 1 << stones.trailing_zeros();
            while grown != region {
                region = grown;
                grown |= (region << 1 & !first
                    | (region & !first) >> 1
                    | region << side
                    | region >> side)
                    & stones;
            }
            largest = largest.max(region.count_ones());
            stones &= !region;
        }
        largest as i32
    }

    /// Returns the final score of the player who has `stones`, if the opponent has every other cell.
    fn score(&self, stones: u64) -> i32 {
        self.largest(stones) - self.largest(self.grid.cells() as u64 & !stones)
    }
}

impl Rules for StakeClaim {
    type Position = [u64; 2];

    fn outcome(&self, position: [u64; 2]) -> Option<i32> {
        (self.moves(position) == 0).then(|| self.score(position[0]))
    }

    fn moves(&self, [mine, theirs]: [u64; 2]) -> Set {
        self.grid.cells() & !Set::from(mine | theirs)
    }

    fn play(&self, [mine, theirs]: [u64; 2], cell: u8) -> ([u64; 2], i32) {
        ([theirs, mine | 1 << cell], 0)
    }

    fn image(&self, [mine, theirs]: [u64; 2], symmetry: u8) -> Option<[u64; 2]> {
        Some([
            self.grid.image(mine.into(), symmetry)? as u64,
            self.grid.image(theirs.into(), symmetry)? as u64,
        ])
    }

    fn lemma(
        &self,
        step: u8,
        claim: Claim<[u64; 2]>,
        _: &mut Bytes<'_>,
    ) -> Result<Option<Claim<[u64; 2]>>, Flaw> {
        require(step == FLOOR, NO_SUCH_STEP)?;
        let stones = claim.position[usize::from(!claim.claimant_moves)];
        require(self.score(stones) >= claim.target, "the floor is lower than is claimed")?;
        Ok(None)
    }
}
