//! The answer as claims for `proof-check`, with a witness for each of its lemmas.

use bitboard::{Bits, Permutation};
use judge::certificate::{Certify, Claim, ClaimOf, Lemma};
use judge::{Problem, Searched, Session};
use search::Moves;

use super::{Tic4, held_in};
use crate::hints::live::{Companions, Lines};
use crate::hints::pairing;
use crate::rules::{Move, Position, WIN};

const POTENTIAL: u8 = 80;
const PAIRS: u8 = 81;
const ONE_SIDED: u8 = 82;
const TWINS: u8 = 83;
const THREAT: u8 = 84;
const NO_WIN: u8 = 255;

/// The empty cells, the area of the mover's lines, and that of the other player's.
type View = [Bits; 3];

impl Tic4 {
    /// The lines within `area` whose gaps hold no smaller gap. The checker compares all, not just neighbours.
    fn least_lines(&self, area: Bits, empty: Bits) -> Lines {
        let all: Lines =
            self.rules().lines.iter().copied().filter(|&line| area.covers(line)).collect();
        let holds_less =
            |gap: Bits| all.iter().any(|&other| other & empty != gap && gap.covers(other & empty));
        all.iter().copied().filter(|&line| !holds_less(line & empty)).collect()
    }

    /// Their gaps, once each.
    fn gaps(&self, area: Bits, empty: Bits) -> Lines {
        let mut gaps: Lines =
            self.least_lines(area, empty).iter().map(|&line| line & empty).collect();
        gaps.dedup();
        gaps
    }

    fn tidy(&self, [empty, mine, theirs]: View) -> View {
        let [mine, theirs] = [mine, theirs].map(|area| {
            self.least_lines(area, empty).iter().fold(Bits::NONE, |all, &line| all | line)
        });
        [empty & (mine | theirs), mine, theirs]
    }
}

/// Two cells that lie in just the same gaps.
fn twins(gaps: &[Bits], empty: Bits) -> Option<[Move; 2]> {
    let companions = Companions::new(gaps, empty);
    empty.iter().find_map(|cell| {
        Some([cell, companions.of(cell).iter().find(|&other| companions.of(other).has(cell))?])
    })
}

impl Certify for Tic4 {
    type View = View;

    fn header(&self) -> Vec<u8> {
        vec![1, self.grid().rows, self.grid().cols, self.rules().length]
    }

    fn write_statement(&self, position: &Position, answer: &Option<Move>, out: &mut Vec<u8>) {
        out.extend(position.stones.iter().flat_map(|side| side.0.to_le_bytes()));
        out.extend([position.turn as u8, answer.unwrap_or(NO_WIN)]);
    }

    fn claims<'a>(
        &self,
        game: &Self::Hinted<'a>,
        root: ClaimOf<'a, Self>,
        position: &Position,
        answer: &Self::Answer,
    ) -> Vec<ClaimOf<'a, Self>> {
        let no_win = Claim { claimant_moves: false, ..root };
        let Some(first) = *answer else {
            return vec![Claim { view: self.tidy(root.view), ..no_win }];
        };
        let earlier = self.rules().empty(position) & Bits::below(first.into());
        let win = self.claim_after(game, &Claim { target: WIN, ..root }, first);
        earlier.iter().map(|cell| self.claim_after(game, &no_win, cell)).chain([win]).collect()
    }

    fn symmetries(&self, _: &Position) -> Vec<Permutation> {
        self.grid().symmetries()
    }

    fn view(&self, position: &Position) -> View {
        let (empty, [mine, theirs]) = (self.rules().empty(position), position.sides());
        [empty, mine | empty, theirs | empty]
    }

    fn view_after(&self, &[empty, mine, theirs]: &View, cell: Move) -> View {
        self.tidy([empty - Bits::one(cell), theirs - Bits::one(cell), mine])
    }

    fn moves<'a>(&self, _: &Self::Hinted<'a>, claim: &ClaimOf<'a, Self>) -> Moves<Move> {
        claim.view[0].iter().collect()
    }

    fn number(&self, cell: Move) -> u8 {
        cell
    }

    fn lemma<'a>(
        &self,
        game: &Self::Hinted<'a>,
        claim: &ClaimOf<'a, Self>,
        out: &mut Vec<u8>,
    ) -> Lemma<ClaimOf<'a, Self>> {
        let [empty, mine, theirs] = claim.view;
        let [own, other] = if claim.claimant_moves { [mine, theirs] } else { [theirs, mine] };
        let gaps = self.gaps(other, empty);
        if claim.target <= 0 {
            let potential: u128 = gaps.iter().map(|gap| 1 << (64 - gap.count())).sum();
            if potential < if claim.claimant_moves { 1 << 64 } else { 1 << 63 } {
                out.push(POTENTIAL);
                return Lemma::Proves;
            }
            if let Some(pairs) = pairing::find(&gaps, empty) {
                out.extend(
                    [PAIRS, pairs.len() as u8]
                        .into_iter()
                        .chain(pairs.iter().flat_map(|pair| pair.iter())),
                );
                return Lemma::Proves;
            }
        }
        // The solver's position keeps the twins. That is the same game only while there is no race.
        if !own.any()
            && let Some(cells) = twins(&gaps, empty)
        {
            out.extend([TWINS, cells[0], cells[1]]);
            let twins: Bits = cells.into_iter().collect();
            return Lemma::Leaves(Claim {
                view: self.tidy(claim.view.map(|set| set - twins)),
                ..*claim
            });
        }
        if !claim.claimant_moves
            && gaps.iter().all(|gap| gap.more_than_one())
            && let Some(win) = self.gaps(own, empty).iter().find(|gap| !gap.more_than_one())
        {
            out.extend([THREAT, win.first()]);
            return Lemma::Leaves(self.claim_after(game, claim, win.first()));
        }
        Lemma::None
    }

    fn opening<'a>(
        &self,
        claim: ClaimOf<'a, Self>,
        session: &mut Session<'_, '_, Self::Hinted<'a>>,
        out: &mut Vec<u8>,
    ) -> Searched<Self, ClaimOf<'a, Self>> {
        let [empty, attacker, claimant] = claim.view;
        let may_help = !claim.claimant_moves
            && claim.target == 0
            && claimant.any()
            && session.game().is_roomy(&claim.hinted);
        if may_help
            && let Some(hinted) = held_in(&claim.hinted, session)?
            && hinted != claim.hinted
        {
            out.push(ONE_SIDED);
            return Ok(Claim { hinted, view: self.tidy([empty, attacker, Bits::NONE]), ..claim });
        }
        Ok(claim)
    }

    fn dominated(&self, &[empty, mine, theirs]: &View) -> Vec<[Move; 2]> {
        let companions = Companions::new(
            [self.gaps(mine, empty), self.gaps(theirs, empty)].iter().flatten(),
            empty,
        );
        let kept = companions.undominated(empty);
        (empty - kept).iter().map(|cell| [cell, (companions.of(cell) & kept).first()]).collect()
    }
}
