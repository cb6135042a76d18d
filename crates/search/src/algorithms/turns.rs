//! Lets several searches take turns at one question, since nothing tells beforehand which will answer it.
//!
//! The tables keep what each has done, so a turn goes on from where the last one stopped.

use super::choice::Algorithm::{self, ProofNumber, Tuned};
use super::searcher::Searcher;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::table::ProofStore;
use crate::tree::Listener;

/// The nodes in one share of the first round. Each round has twice as many as the last.
const FIRST_SHARE: u64 = 16;

/// The shares in the real game. While a relaxed game may still settle the question, it mostly does.
const BESIDE_RELAXED: [(Algorithm, u64); 2] = [(Tuned, 1), (ProofNumber, 2)];
/// Without proof numbers to find a win, that is left to the tuned search, which then needs far more.
const WITHOUT_PROOF_NUMBERS: [(Algorithm, u64); 2] = [(Tuned, 64), (ProofNumber, 0)];
/// In a relaxed game, the tuned search is for settling the question, and the other for seeing that it cannot.
const RELAXED: [(Algorithm, u64); 2] = [(Tuned, 32), (ProofNumber, 2)];
/// With no relaxed game left, there is most likely a win to find.
const ALONE: [(Algorithm, u64); 2] = [(Tuned, 8), (ProofNumber, 24)];

/// How far the turns at a question have come, so that a search which is interrupted can go on from there.
#[derive(Clone, Copy)]
pub(crate) struct Turns {
    share: u64,
    /// May the relaxed game that favours the other player, and that which favours the mover, still help?
    may_help: [bool; 2],
}

impl Turns {
    /// `None` if the tuned search in the real game is the only way.
    #[inline]
    pub fn at<G: Game>(game: &G, position: &G::Position) -> Option<Self> {
        if game.outcome(position).is_some() {
            return None;
        }
        let may_help =
            [false, true].map(|favours_mover| game.relaxed(position, favours_mover).is_some());
        (may_help.contains(&true) || game.suits_proof_numbers(position))
            .then_some(Self { share: FIRST_SHARE, may_help })
    }
}

impl<G: Game, T: ProofStore<G::Key>, R: Listener<G>> Searcher<'_, '_, G, T, R> {
    /// Is the value at least `target`? The result is a bound, as that of one search is.
    #[inline(never)]
    pub fn take_turns(
        &mut self,
        turns: &mut Turns,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        let player = self.player;
        loop {
            let shares = match turns.may_help.contains(&true) {
                true if self.game.suits_proof_numbers(position) => BESIDE_RELAXED,
                true => WITHOUT_PROOF_NUMBERS,
                false => ALONE,
            };
            if let Some(score) = self.round(shares, turns.share, position, target, (ply, player))? {
                return Ok(score);
            }
            for favours_mover in [true, false] {
                let may_help = &mut turns.may_help[usize::from(favours_mover)];
                let easier = may_help.then(|| self.game.relaxed(position, favours_mover));
                let Some(easier) = easier.flatten() else { continue };
                // Its moves are not the root's, so it counts as a move away.
                self.meter.watched_ply = usize::from(ply == 0);
                let score = self.round(RELAXED, turns.share, &easier, target, (ply + 1, player));
                self.meter.watched_ply = 0;
                match score? {
                    // A no where the mover is favoured, or a yes where they are not, holds in the real game.
                    Some(score) if (score < target) == favours_mover => return Ok(score),
                    Some(_) => *may_help = false,
                    None => {}
                }
            }
            turns.share = turns.share.saturating_mul(2);
        }
    }

    /// The result, if one of the algorithms finds it in its turn.
    fn round(
        &mut self,
        shares: [(Algorithm, u64); 2],
        share: u64,
        position: &G::Position,
        target: Score,
        (ply, player): (usize, usize),
    ) -> Result<Option<Score>, Halt> {
        let suits =
            self.game.outcome(position).is_none() && self.game.suits_proof_numbers(position);
        for (algorithm, shares) in
            shares.into_iter().filter(|&(algorithm, _)| suits || algorithm == Tuned)
        {
            let limit = self.meter.lower_limit(share.saturating_mul(shares));
            self.player = player;
            let score = match algorithm {
                Tuned => self.null_window(position, target, ply),
                _ => self.proof_number(position, target, ply),
            };
            self.meter.restore_limit(limit);
            match score {
                // Only the caller's own budget ends the search.
                Err(Halt::Budget) => self.meter.check()?,
                score => return score.map(Some),
            }
        }
        Ok(None)
    }
}
