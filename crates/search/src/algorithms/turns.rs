//! Lets several searches take turns at one question, since nothing tells beforehand which will answer it.
//!
//! There are up to six: the tuned search and proof-number search, each in the real game and in its two
//! [`relaxed`](Game::relaxed) forms. Each runs for a number of nodes and is then stopped. The tables keep what it
//! has proved, so its next turn goes on from about where it was. Each round gives twice the nodes of the last.

use super::algorithm::Algorithm::{ProofNumber, Tuned};
use super::searcher::Searcher;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::tree::Listener;

/// The nodes in one share of the first round.
const FIRST_SHARE: u64 = 16;

/// How many shares of a round each algorithm gets in one game.
#[derive(Clone, Copy)]
struct Shares {
    tuned: u64,
    proof_number: u64,
}

/// For the real game, while a relaxed game may still settle the question. It usually does, so the real game gets few nodes.
const BESIDE_RELAXED: Shares = Shares { tuned: 1, proof_number: 2 };
/// The same, in a position that does not suit proof numbers. The tuned search then has to find any win by itself.
const WITHOUT_PROOF_NUMBERS: Shares = Shares { tuned: 64, proof_number: 0 };
/// For a relaxed game. The tuned search is there to settle the question, and proof-number search to find out
/// early that the relaxed game cannot settle it.
const RELAXED: Shares = Shares { tuned: 32, proof_number: 2 };
/// For the real game, once no relaxed game can help. There is then most likely a win to find.
const ALONE: Shares = Shares { tuned: 8, proof_number: 24 };

/// How far the turns at a question have come, so that a search which is interrupted can go on from there.
#[derive(Clone, Copy)]
pub(crate) struct Turns {
    /// The nodes in one share of the current round.
    share: u64,
    /// Whether each relaxed game may still settle the question. The index is `favours_mover`.
    may_help: [bool; 2],
}

impl Turns {
    /// `None` if the tuned search in the real game is the only search that applies.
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
    /// Is the value at least `target`? The result is a bound, as in [`null_window`](Self::null_window).
    #[inline(never)]
    pub fn take_turns(
        &mut self,
        turns: &mut Turns,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        self.approaches.keep_to_the_table();
        loop {
            let shares = match turns.may_help.contains(&true) {
                true if self.game.suits_proof_numbers(position) => BESIDE_RELAXED,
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
                // A move that is good in the relaxed game need not be good in the real one. So this search starts
                // one ply down, where no best move is recorded, and it has no line of play from the real position.
                self.meter.watched_ply = usize::from(ply == 0);
                let line = self.line.take();
                let score = self.round(RELAXED, turns.share, &easier, target, ply + 1);
                self.meter.watched_ply = 0;
                self.line = line;
                match score? {
                    // If the mover fails even when favoured, or succeeds even when not, the real game goes the same way.
                    Some(score) if (score < target) == favours_mover => return Ok(score),
                    Some(_) => *may_help = false,
                    None => {}
                }
            }
            turns.share = turns.share.saturating_mul(2);
        }
    }

    /// Gives each algorithm its turn in one game, and returns the result if one of them finds it.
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
                // The turn is over. That ends the whole search only if the caller's own budget is spent too.
                Err(Halt::Budget) => self.meter.check()?,
                score => return score.map(Some),
            }
        }
        Ok(None)
    }
}
