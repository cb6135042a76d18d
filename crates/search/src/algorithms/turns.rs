//! Alternates between several searches that all try to decide whether the value is at least a target. There is no way
//! to know in advance which will finish first.
//!
//! There are up to six searches. The two algorithms are the tuned search and proof-number search. Each can run on the
//! real game and on its two [`relaxed`](Game::relaxed) variants, in which one player is handicapped.
//!
//! In each *round*, every search gets a *turn*, and is interrupted when that turn's node budget runs out. Its results
//! stay in the transposition table, so its next turn resumes from about the same place. A turn's budget is a number of
//! *shares*, and the size of a share doubles after each round.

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

/// The shares for the real game while a relaxed variant may still give the answer. A variant usually does, so the real
/// game gets few nodes.
const WITH_RELAXED: Shares = Shares { tuned: 1, proof_number: 2 };
/// The shares that replace `WITH_RELAXED` if `Game::suits_proof_numbers` is false. The tuned search then gets more,
/// because it has to find any win by itself.
const WITHOUT_PROOF_NUMBERS: Shares = Shares { tuned: 64, proof_number: 0 };
/// The shares for a relaxed variant. The tuned search is expected to find the answer. Proof-number search gets a few
/// nodes to detect early that the variant cannot give the answer.
const RELAXED: Shares = Shares { tuned: 32, proof_number: 2 };
/// The shares for the real game once no relaxed variant can give the answer. There is then probably a win to find,
/// which suits proof-number search.
const ALONE: Shares = Shares { tuned: 8, proof_number: 24 };

/// The progress of the rounds for one position and target, kept so that an interrupted search can resume.
#[derive(Clone, Copy)]
pub(crate) struct Turns {
    /// The number of nodes in one share during the current round.
    share: u64,
    /// Whether each relaxed variant may still give the answer, indexed by the `favours_mover` argument of
    /// `Game::relaxed`.
    may_help: [bool; 2],
}

impl Turns {
    /// Returns the initial state for `position`, or `None` if the only applicable search is the tuned search of the
    /// real game.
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
    /// Decides whether the value is at least `target`, by running rounds until one search finds the answer. A result at
    /// or above `target` is a lower bound on the value, and a result below it is an upper bound.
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
                // A good move in the variant may be bad in the real game. So start this search one ply deeper, where no
                // best move is recorded. Also stop tracking the line of play, because no moves lead from the real
                // position to the variant.
                self.meter.watched_ply = usize::from(ply == 0);
                let line = self.line.take();
                let score = self.round(RELAXED, turns.share, &easier, target, ply + 1);
                self.meter.watched_ply = 0;
                self.line = line;
                match score? {
                    // If the player to move misses the target even with an advantage, or reaches it even with a
                    // handicap, then the real game has the same answer. The opposite results prove nothing.
                    Some(score) if (score < target) == favours_mover => return Ok(score),
                    Some(_) => *may_help = false,
                    None => {}
                }
            }
            turns.share = turns.share.saturating_mul(2);
        }
    }

    /// Gives each algorithm one turn on `position`. Returns the resulting bound, or `None` if every turn ran out of
    /// nodes.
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
                // The turn ran out of nodes. Stop the whole search only if the caller's budget has run out too.
                Err(Halt::Budget) => self.meter.check()?,
                score => return score.map(Some),
            }
        }
        Ok(None)
    }
}
