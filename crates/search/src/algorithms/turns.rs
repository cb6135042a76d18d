//! Alternates between several searches that all try to decide whether the value is at least a target. There is no way
//! to know in advance which will finish first.
//!
//! There are up to six searches: two algorithms, each on three versions of the game. The algorithms are the *tuned
//! search* (the default alpha-beta search) and proof-number search. The versions are the real game and its two *relaxed
//! variants* from [`Game::relaxed`]. A relaxed variant is easier to search because one of the players is handicapped.
//! Solving a variant sometimes proves the answer for the real game.
//!
//! In each *round*, every search gets a *turn*, and is interrupted when that turn's node budget runs out. The search's
//! results stay in the transposition table, so its next turn resumes at about the point where it stopped.
//!
//! Node budgets are measured in units called *shares*. The number of nodes in one share doubles after each round.

use super::algorithm::Algorithm::{ProofNumber, Tuned};
use super::searcher::Searcher;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::tree::Listener;

/// The number of nodes in one share during the first round.
const FIRST_SHARE: u64 = 16;

/// The number of shares that each algorithm gets in a round, for the real game or for one relaxed variant.
#[derive(Clone, Copy)]
struct Shares {
    tuned: u64,
    proof_number: u64,
}

/// The shares for the real game while a relaxed variant may still prove the answer. The answer usually comes from a
/// variant, so the real game gets few nodes.
const WITH_RELAXED: Shares = Shares { tuned: 1, proof_number: 2 };
/// The shares that replace `WITH_RELAXED` if `Game::suits_proof_numbers` is false. Proof-number search is then not
/// used. The tuned search gets more nodes, because no other search is looking for a win in the real game.
const WITHOUT_PROOF_NUMBERS: Shares = Shares { tuned: 64, proof_number: 0 };
/// The shares for a relaxed variant. The tuned search gets most of the nodes, because it is expected to find the
/// answer. Proof-number search gets a few, because it may quickly show that the variant cannot prove the answer for the
/// real game. The variant can then be abandoned early.
const RELAXED: Shares = Shares { tuned: 32, proof_number: 2 };
/// The shares for the real game, once no relaxed variant is left that could prove the answer. In that case one player
/// probably has a forced win, and proof-number search is good at finding those.
const ALONE: Shares = Shares { tuned: 8, proof_number: 24 };

/// The state of the alternating searches for one position and one target. The caller keeps this state so that an
/// interrupted call to `take_turns` can resume.
#[derive(Clone, Copy)]
pub(crate) struct Turns {
    /// The number of nodes in one share (the unit of the node budgets) during the current round.
    share: u64,
    /// Tracks which relaxed variants are still worth searching. `may_help[favours_mover]` is true while
    /// `Game::relaxed(position, favours_mover)` may still prove the answer for the real game.
    may_help: [bool; 2],
}

impl Turns {
    /// Returns the initial state for `position`, or `None` if there are no searches to alternate between. That is the
    /// case if the game is over, or if the position has no relaxed variant and does not suit proof-number search.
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

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// Decides whether the value is at least `target`, by alternating between the searches until one of them finds the
    /// answer. A result at or above `target` is a lower bound on the value, and a result below it is an upper bound.
    #[inline(never)]
    pub fn take_turns(
        &mut self,
        turns: &mut Turns,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        self.approaches.disable_plain_search();
        loop {
            let shares = match turns.may_help.contains(&true) {
                true if self.game.suits_proof_numbers(position) => WITH_RELAXED,
                true => WITHOUT_PROOF_NUMBERS,
                false => ALONE,
            };
            if let Some(score) = self.round(shares, turns.share, position, target, ply)? {
                return Ok(score);
            }
            for favours_mover in [true, false] {
                let may_help = &mut turns.may_help[usize::from(favours_mover)];
                let easier = may_help.then(|| self.game.relaxed(position, favours_mover));
                let Some(easier) = easier.flatten() else { continue };
                // Search the relaxed variant at `ply + 1`, because a best move is recorded only at ply 0. The variant's
                // best move must not be recorded, since it may be bad in the real game.
                //
                // Also stop tracking the line of play, because no moves lead from the real position to the variant.
                self.meter.watched_ply = usize::from(ply == 0);
                let line = self.line.take();
                let score = self.round(RELAXED, turns.share, &easier, target, ply + 1);
                self.meter.watched_ply = 0;
                self.line = line;
                match score? {
                    // If the player to move misses the target even with an advantage, or reaches it even with a
                    // handicap, then the real game has the same answer. Any other result says nothing about the real
                    // game, so the variant is abandoned.
                    Some(score) if (score < target) == favours_mover => return Ok(score),
                    Some(_) => *may_help = false,
                    None => {}
                }
            }
            turns.share = turns.share.saturating_mul(2);
        }
    }

    /// Runs each algorithm once on `position`. The node budgets are `share * shares.tuned` and
    /// `share * shares.proof_number`.
    ///
    /// Returns the bound from the first algorithm that finishes, or `None` if every algorithm ran out of nodes.
    fn round(
        &mut self,
        shares: Shares,
        share: u64,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Option<Score>, Halt> {
        let suits =
            self.game.outcome(position).is_none() && self.game.suits_proof_numbers(position);
        let player = self.player;
        let proof_number = suits.then_some((ProofNumber, shares.proof_number));
        for (algorithm, shares) in [(Tuned, shares.tuned)].into_iter().chain(proof_number) {
            let limit = self.meter.lower_limit(share.saturating_mul(shares));
            let score = match algorithm {
                Tuned => self.null_window(position, target, ply),
                _ => self.proof_number(position, target, ply),
            };
            self.meter.restore_limit(limit);
            self.player = player;
            match score {
                // This algorithm's node budget ran out. Stop the whole search only if the caller's budget has run out
                // too.
                Err(Halt::Budget) => self.meter.check()?,
                score => return score.map(Some),
            }
        }
        Ok(None)
    }
}
