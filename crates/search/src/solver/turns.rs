//! Lets several searches take turns at one question, since nothing tells beforehand which will answer it.
//!
//! The tables keep what each has done, so a turn goes on from where the last one stopped.

use super::query::Query;
use crate::algorithms::Algorithm::{self, ProofNumber, Tuned};
use crate::game::{Bounds, Game, Score};
use crate::halt::Halt;
use crate::tree::Listener;

/// The nodes in one share of the first round. Each round has twice as many as the last.
const FIRST_SHARE: u64 = 16;

/// The shares in the real game. While a relaxed game may still settle the question, it mostly does.
const BESIDE_RELAXED: [(Algorithm, u64); 2] = [(Tuned, 1), (ProofNumber, 2)];
/// In a relaxed game, the tuned search is for settling the question, and the other for seeing that it cannot.
const RELAXED: [(Algorithm, u64); 2] = [(Tuned, 32), (ProofNumber, 2)];
/// With no relaxed game left, there is most likely a win to find.
const ALONE: [(Algorithm, u64); 2] = [(Tuned, 8), (ProofNumber, 24)];

impl<G: Game, R: Listener<G>> Query<'_, G, R> {
    #[inline]
    pub fn has_other_ways(&self, position: &G::Position) -> bool {
        self.game.outcome(position).is_none()
            && (self.game.suits_proof_numbers(position)
                || [true, false].iter().any(|&side| self.game.relaxed(position, side).is_some()))
    }

    /// Is the value at least `target`? The result is a bound, as that of one search is.
    #[inline(never)]
    pub fn take_turns(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        let relax = |favours_mover: bool| {
            Some((self.game.relaxed(position, favours_mover)?, favours_mover))
        };
        let mut relaxed: Vec<(G::Position, bool)> =
            [true, false].into_iter().filter_map(relax).collect();
        let mut share = FIRST_SHARE;
        loop {
            let shares = if relaxed.is_empty() { ALONE } else { BESIDE_RELAXED };
            if let Some(score) = self.round(shares, share, position, target, ply)? {
                return Ok(score);
            }
            for (easier, favours_mover) in std::mem::take(&mut relaxed) {
                // Its moves and its bounds are not the root's, so it counts as a move away.
                match self.round(RELAXED, share, &easier, target, ply + 1)? {
                    // A no where the mover is favoured, or a yes where they are not, holds in the real game.
                    Some(score) if (score < target) == favours_mover => {
                        self.learn(Bounds::proved_by(score, target - 1, target), ply)?;
                        return Ok(score);
                    }
                    Some(_) => {}
                    None => relaxed.push((easier, favours_mover)),
                }
            }
            share = share.saturating_mul(2);
        }
    }

    /// The result, if one of the algorithms finds it in its turn.
    fn round(
        &mut self,
        shares: [(Algorithm, u64); 2],
        share: u64,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Option<Score>, Halt> {
        let suits =
            self.game.outcome(position).is_none() && self.game.suits_proof_numbers(position);
        for (algorithm, shares) in
            shares.into_iter().filter(|&(algorithm, _)| suits || algorithm == Tuned)
        {
            let limit = self.meter.lower_limit(share.saturating_mul(shares));
            let score = self.search_by(algorithm, position, (target - 1, target), ply);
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
