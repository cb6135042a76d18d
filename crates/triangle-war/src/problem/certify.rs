//! Lets the solver write a *certificate* for a Triangle War answer. A certificate is a proof that the separate
//! `proof-check` program can verify. That program's README specifies the format.
//!
//! The answer is first translated into *claims*. A claim says that, from a given position on, one player can score at
//! least a given number of triangles more than the opponent.
//!
//! `proof-check` knows only the rules of the game. A certificate therefore cannot rely on the theorems about chains of
//! triangles that the solver uses for pruning (see `crate::hints::chains`).

use bitboard::{Bits, Permutation};
use game_shell::notation::Notation;
use judge::certificate::{Certify, Claim, ClaimOf, FLOOR, Lemma};
use judge::{Answer, Problem};
use search::Score;

use super::TriangleWar;
use crate::lattice::Move;
use crate::rules::Position;

impl Certify for TriangleWar {
    type Word = u64;
    /// A position as `proof-check` represents it: the set of undrawn lines.
    type View = [Bits; 1];

    fn header(&self) -> Vec<u8> {
        vec![1, 2, self.lattice().size]
    }

    fn position_bytes(&self, position: &Position) -> Vec<u8> {
        let lines = position.history().iter().map(|&line| self.number(line));
        [lines.len() as u8].into_iter().chain(lines).collect()
    }

    fn answer_bytes(&self, position: &Position, answer: &Answer) -> Vec<u8> {
        vec![self.winner(position, answer).unwrap_or(2) as u8]
    }

    fn claims(
        &self,
        _: &Self::Hinted,
        root: ClaimOf<Self>,
        position: &Position,
        answer: &Answer,
    ) -> Vec<ClaimOf<Self>> {
        let lead = self.rules().lead(position);
        let claim = |player: usize, margin: Score| {
            let claimant_moves = player == position.turn;
            Claim {
                claimant_moves,
                target: margin - if claimant_moves { lead } else { -lead },
                ..root
            }
        };
        match self.winner(position, answer) {
            Some(winner) => vec![claim(winner, 1)],
            None => vec![claim(0, 0), claim(1, 0)],
        }
    }

    fn symmetries(&self, _: &Position) -> Vec<Permutation> {
        self.lattice().symmetries()
    }

    fn view(&self, position: &Position) -> [Bits; 1] {
        [position.open]
    }

    fn view_after(&self, &[open]: &[Bits; 1], line: Move) -> [Bits; 1] {
        [open - Bits::one(line)]
    }

    fn number(&self, line: Move) -> u8 {
        self.lattice().numbered.iter().take_while(|(other, _)| *other != line).count() as u8
    }

    fn lemma(
        &self,
        _: &Self::Hinted,
        claim: &ClaimOf<Self>,
        out: &mut Vec<u8>,
    ) -> Lemma<ClaimOf<Self>> {
        let census = self.lattice().census(claim.hinted);
        if claim.target > -((census.one | census.two | census.three).count() as Score) {
            return Lemma::None;
        }
        out.push(FLOOR);
        Lemma::Proves
    }
}
