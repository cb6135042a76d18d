//! Translates a Stake Your Claim answer into the claims of a *certificate*: a proof of the answer, which the separate
//! program `proof-check` can verify. That program's README specifies the format.
//!
//! A *claim* says that one player can reach at least some score from a position.

use bitboard::{Bits, Permutation};
use judge::certificate::{Certify, Claim, ClaimOf, FLOOR, Lemma};
use judge::{Answer, Root};
use search::{Moves, Score};

use super::StakeClaim;
use crate::rules::{Move, Position};

impl Certify for StakeClaim {
    type Word = u64;
    /// A position as `proof-check` represents it: the stones of the player to move, then the opponent's stones.
    type View = [Bits; 2];

    fn header(&self) -> Vec<u8> {
        vec![1, 3]
    }

    fn position_bytes(&self, position: &Position) -> Vec<u8> {
        let [zeros, ones] = position.stones.map(|side| side.0.to_le_bytes());
        [&[position.side][..], &zeros, &ones].concat()
    }

    fn answer_bytes(&self, _: &Position, answer: &Answer) -> Vec<u8> {
        vec![answer.best_move.unwrap_or_default(), answer.value() as u8]
    }

    fn claims(
        &self,
        game: &Self::Hinted,
        root: ClaimOf<Self>,
        position: &Position,
        answer: &Answer,
    ) -> Vec<ClaimOf<Self>> {
        let best = answer.best_move.unwrap_or_default();
        let score = answer.value();
        let at_least = self.claim_after(game, &Claim { target: score, ..root }, best);
        let at_most = |cell: Move| {
            let target = Score::from(cell < best) - score;
            self.claim_after(game, &Claim { claimant_moves: false, target, ..root }, cell)
        };
        [at_least].into_iter().chain(position.empty().iter().map(at_most)).collect()
    }

    fn symmetries(&self, position: &Position) -> Vec<Permutation> {
        position.grid().symmetries()
    }

    fn view(&self, position: &Position) -> [Bits; 2] {
        position.sides()
    }

    fn view_after(&self, &[mine, theirs]: &[Bits; 2], cell: Move) -> [Bits; 2] {
        [theirs, mine | Bits::one(cell)]
    }

    fn likely_moves(game: &Self::Hinted, subsets: &Root<Self>) -> Moves<Move> {
        game.in_fixed_order(subsets)
    }

    fn number(&self, cell: Move) -> u8 {
        cell
    }

    fn lemma(
        &self,
        game: &Self::Hinted,
        claim: &ClaimOf<Self>,
        out: &mut Vec<u8>,
    ) -> Lemma<ClaimOf<Self>> {
        let [least, most] = game.extremes(&claim.hinted);
        let floor = if claim.claimant_moves { least } else { -most };
        if claim.target > floor {
            return Lemma::None;
        }
        out.push(FLOOR);
        Lemma::Proves
    }
}
