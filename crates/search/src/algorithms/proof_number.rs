//! Depth-first proof-number search (df-pn). It answers the same question as the tuned search, "is the
//! value at least this?", but always works where the answer seems nearest.
//!
//! One good move answers yes, so a position's *proof number* is the least of its moves'. A no takes every
//! move, so its *disproof number* grows with all of them. The search goes into the move with the least
//! proof number, and comes back once another is clearly less. A line of forcing moves keeps its numbers
//! small however long it is, and a wide one is left early. That is where depth-first search sinks.
//!
//! What it proves goes in the same table as the tuned search's proofs. Each position on the path holds its
//! own moves' numbers, and a visit to a move settles it or raises them. So it ends even with no table at all.

use super::searcher::Searcher;
use crate::game::{Bounds, Game, INFINITY, Score, Step, in_range, non_empty};
use crate::halt::Halt;
use crate::table::{Entry, NumberTable, Numbers, ProofStore, hash_of};
use crate::tree::Listener;

/// No number passes this, and a limit above it is no limit.
const MOST: u32 = u32::MAX / 2;
const NO_LIMITS: Numbers = Numbers { proof: u32::MAX, disproof: u32::MAX };

enum Standing {
    /// A bound that answers the question, as the tuned search would return it.
    Settled(Score),
    Open(Numbers),
}

/// A move that is not settled.
struct Branch<G: Game> {
    mv: G::Move,
    step: Step<G::Position>,
    /// Its place among the candidates. That is added to its proof number, since a later candidate is less likely to be good.
    handicap: u32,
    /// For the question that its maker asks.
    numbers: Numbers,
}

/// A yes for one player is a no for the other.
fn across<P>(step: &Step<P>, numbers: Numbers) -> Numbers {
    if step.again { numbers } else { Numbers { proof: numbers.disproof, disproof: numbers.proof } }
}

/// The numbers belong to a position and a target together.
fn question(hash: u64, target: Score) -> u64 {
    hash_of(&(hash, target))
}

impl<G: Game, T: ProofStore<G::Key>, R: Listener<G>> Searcher<'_, '_, G, T, R> {
    /// Is the value at least `target`? The result is a bound, as in [`null_window`](Self::null_window).
    pub fn proof_number(
        &mut self,
        open: &mut NumberTable,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        let mut standing = self.assess(open, position, target, ply)?;
        loop {
            match standing {
                Standing::Settled(bound) => return Ok(bound),
                Standing::Open(_) => {
                    standing = self.expand(open, position, target, NO_LIMITS, ply)?;
                }
            }
        }
    }

    /// What is known of a question, with no move tried.
    fn assess(
        &mut self,
        open: &mut NumberTable,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Standing, Halt> {
        self.meter.visit(ply)?;
        if let Some(outcome) = self.game.outcome(position) {
            return in_range(outcome).map(Standing::Settled);
        }
        let key = self.game.key(position);
        let hash = hash_of(&key);
        if let Some(bound) = self.table.get(hash, &key).settles(target) {
            self.meter.stats.table_hits += 1;
            return Ok(Standing::Settled(bound));
        }
        // A question that was open is not settled by hints, so a position is spared those when it is met again.
        if let Some(numbers) = open.get(question(hash, target)) {
            return Ok(Standing::Open(numbers));
        }
        if let Some(bound) = self.game.bounds(position).consistent()?.settles(target) {
            return in_range(bound).map(Standing::Settled);
        }
        let numbers =
            Numbers { proof: 1, disproof: non_empty(self.game.candidates(position))?.len() as u32 };
        open.put(question(hash, target), numbers)?;
        Ok(Standing::Open(numbers))
    }

    /// Searches until the question is settled, or one of its numbers reaches its limit.
    fn expand(
        &mut self,
        open: &mut NumberTable,
        position: &G::Position,
        target: Score,
        limits: Numbers,
        ply: usize,
    ) -> Result<Standing, Halt> {
        // After a collision of hashes, the hints may not have been asked.
        if let Some(bound) = self.game.bounds(position).consistent()?.settles(target) {
            return in_range(bound).map(Standing::Settled);
        }
        let first_node = self.meter.stats.nodes;
        let standing = self.try_branches(open, position, target, limits, ply)?;
        let key = self.game.key(position);
        let hash = hash_of(&key);
        match standing {
            Standing::Open(numbers) => open.put(question(hash, target), numbers)?,
            Standing::Settled(bound) => {
                let proved = Bounds::proved_by(bound, target - 1, target);
                self.table
                    .put(hash, Entry::new(key, proved, self.meter.stats.nodes - first_node))?;
            }
        }
        Ok(standing)
    }

    fn try_branches(
        &mut self,
        open: &mut NumberTable,
        position: &G::Position,
        target: Score,
        limits: Numbers,
        ply: usize,
    ) -> Result<Standing, Halt> {
        let moves = non_empty(self.game.candidates(position))?;
        let mut branches: Vec<Branch<G>> = Vec::with_capacity(moves.len());
        let mut assessed = 0;
        let (mut untried, mut best) = (moves.into_iter(), -INFINITY);
        loop {
            // Each move is assessed once, and after that the likeliest is searched.
            let (index, standing) = if let Some(mv) = untried.next() {
                let step = self.game.play(position, mv);
                let standing = self.assess(open, &step.position, step.target(target)?, ply + 1)?;
                branches.push(Branch { mv, step, handicap: assessed, numbers: Numbers::default() });
                assessed += 1;
                (branches.len() - 1, standing)
            } else if let Some((index, numbers, next_proof)) = likeliest(&branches) {
                if numbers.proof >= limits.proof || numbers.disproof >= limits.disproof {
                    return Ok(Standing::Open(numbers));
                }
                // Going on to twice the next move's number saves switching back and forth.
                let proof =
                    limits.proof.min(next_proof.saturating_mul(2)) - branches[index].handicap;
                let disproof = limits.disproof
                    - (branches.len() as u32 - 1).min(limits.disproof.saturating_sub(1));
                let step = &branches[index].step;
                let limits = across(step, Numbers { proof, disproof });
                (index, self.expand(open, &step.position, step.target(target)?, limits, ply + 1)?)
            } else {
                return Ok(Standing::Settled(best));
            };
            match standing {
                Standing::Open(numbers) => {
                    branches[index].numbers = across(&branches[index].step, numbers);
                }
                Standing::Settled(bound) => {
                    let Branch { mv, step, .. } = branches.remove(index);
                    best = best.max(step.checked_worth(bound)?);
                    if best >= target {
                        self.improve(mv, best, ply);
                        self.meter.stats.cutoffs +=
                            u64::from(!branches.is_empty() || untried.next().is_some());
                        return Ok(Standing::Settled(best));
                    }
                }
            }
        }
    }
}

/// The move with the least proof number, the position's own numbers, and the next least proof number.
///
/// The disproof number is the largest of the moves', and one for each other move. Their sum would count
/// transpositions many times over.
fn likeliest<G: Game>(branches: &[Branch<G>]) -> Option<(usize, Numbers, u32)> {
    let numbers = || {
        branches
            .iter()
            .map(|branch| Numbers {
                proof: branch.numbers.proof + branch.handicap,
                ..branch.numbers
            })
            .enumerate()
    };
    let (index, Numbers { proof, .. }) = numbers().min_by_key(|(_, numbers)| numbers.proof)?;
    let next =
        numbers().filter(|&(other, _)| other != index).map(|(_, numbers)| numbers.proof).min();
    let disproof =
        numbers().map(|(_, numbers)| numbers.disproof).max()? + (branches.len() as u32 - 1);
    Some((
        index,
        Numbers { proof: proof.min(MOST), disproof: disproof.min(MOST) },
        next.unwrap_or(u32::MAX),
    ))
}
