//! Depth-first proof-number search (df-pn). It answers the same question as the tuned search, "is the
//! value at least this?", but always works where the answer seems nearest.
//!
//! One good move answers yes, so a position's *proof number* is the least of its moves'. A no takes every
//! move, so its *disproof number* grows with all of them. The search goes into the move with the least
//! proof number, and comes back once another is clearly less. A line of forcing moves keeps its numbers
//! small however long it is, and a wide one is left early. Plain depth-first search would finish the wide line first.
//!
//! What it proves goes in the same table as the tuned search's proofs. Each position on the path holds its
//! own moves' numbers, and a visit to a move settles it or raises them. So it ends even with no table at all.

use super::searcher::Searcher;
use crate::budget::Recursive;
use crate::game::{Bounds, Game, INFINITY, Score, Step, in_range, non_empty, position_bytes};
use crate::halt::Halt;
use crate::heap::heap_bytes;
use crate::journal::OpenQuestion;
use crate::table::{Entry, Mark, Numbers, hash_of};
use crate::tree::Listener;

/// No number passes this, and a limit above it is no limit.
const MOST: u32 = u32::MAX / 2;
const NO_LIMITS: Numbers = Numbers { proof: u32::MAX, disproof: u32::MAX };
/// A thread takes a move with up to this many times the least proof number, to keep out of another's way.
const MOST_PROOF_RATIO: u32 = 4;

enum Assessment {
    /// A bound that answers the question, as the tuned search would return it.
    Settled(Score),
    /// A question as the table files it, and its numbers.
    Open(u64, Numbers),
}

/// A move that is not settled.
struct Branch<G: Game> {
    mv: G::Move,
    step: Step<G::Position>,
    /// Its place among the candidates. That is added to its proof number, since a later candidate is less likely to be good.
    handicap: u32,
    /// Its position and target, as the table files them.
    question: u64,
    /// They are for the player who makes this move.
    numbers: Numbers,
}

/// The questions from one that is being searched back to the first.
struct Path<'a> {
    question: u64,
    ply: usize,
    above: Option<&'a Path<'a>>,
}

/// The numbers as the player before or after this step sees them. A yes for one player is a no for the other.
fn for_other_side<P>(step: &Step<P>, numbers: Numbers) -> Numbers {
    if step.again { numbers } else { Numbers { proof: numbers.disproof, disproof: numbers.proof } }
}

/// The numbers belong to a position and a target together.
pub(super) fn question(hash: u64, target: Score) -> u64 {
    hash_of(&(hash, target))
}

/// An open question about the position with this `hash`, as the table files it. Its numbers may come from a file.
pub(crate) fn filed(
    hash: u64,
    OpenQuestion { target, proof, disproof }: OpenQuestion,
) -> (u64, Numbers) {
    (
        question(hash, target),
        Numbers { proof: proof.clamp(1, MOST), disproof: disproof.clamp(1, MOST) },
    )
}

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// Is the value at least `target`? The result is a bound, as in [`null_window`](Self::null_window).
    pub fn proof_number(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        let mut assessment = self.assess(position, target, ply)?;
        loop {
            match assessment {
                Assessment::Settled(bound) => return Ok(bound),
                Assessment::Open(..) => {
                    assessment = self.expand(position, target, NO_LIMITS, (ply, None))?;
                }
            }
        }
    }

    /// What is known of a question, with no move tried.
    fn assess(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Assessment, Halt> {
        self.meter.visit(ply)?;
        if let Some(outcome) = self.game.outcome(position) {
            return in_range(outcome).map(Assessment::Settled);
        }
        let key = self.game.key(position);
        let hash = hash_of(&key);
        if let Some(bound) = self.table.get(hash, &key).settles(target) {
            self.meter.stats.table_hits += 1;
            return Ok(Assessment::Settled(bound));
        }
        // If the table has numbers for this question, the hints have failed on it before, and are not asked again.
        let question = question(hash, target);
        if let Some(numbers) = self.table.numbers(question) {
            return Ok(Assessment::Open(question, numbers));
        }
        let hinted = self.game.bounds(position).consistent()?.settles(target);
        if let Some(bound) =
            hinted.or_else(|| self.game.bounds_for(position, target).settles(target))
        {
            return in_range(bound).map(Assessment::Settled);
        }
        let numbers =
            Numbers { proof: 1, disproof: non_empty(self.game.candidates(position))?.len() as u32 };
        self.table.put_numbers(question, numbers)?;
        Ok(Assessment::Open(question, numbers))
    }

    /// Searches until the question is settled, or one of its numbers reaches its limit.
    fn expand(
        &mut self,
        position: &G::Position,
        target: Score,
        limits: Numbers,
        (ply, above): (usize, Option<&Path<'_>>),
    ) -> Result<Assessment, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.expand(position, target, limits, (ply, above)))?;
        }

        let key = self.game.key(position);
        let hash = hash_of(&key);
        // It may have been proved by another way meanwhile. After a collision, the hints may not have been asked.
        let known = self.table.get(hash, &key).settles(target);
        if let Some(bound) = known.or_else(|| self.game.bounds(position).settles(target)) {
            return in_range(bound).map(Assessment::Settled);
        }
        let first_node = self.meter.stats.nodes;
        let question = question(hash, target);
        self.table.set_mark(question, Mark::Busy);
        let path = Path { question, ply, above };
        let assessment = self
            .holding(heap_bytes(&key), |this| this.try_branches(position, target, limits, &path));
        let nodes = self.meter.stats.nodes - first_node;
        match assessment {
            Ok(Assessment::Open(_, numbers @ Numbers { proof, disproof })) => {
                self.report(
                    position,
                    Bounds::ANY,
                    Some(OpenQuestion { target, proof, disproof }),
                    nodes,
                    ply,
                );
                self.table.put_numbers(question, numbers)?;
            }
            Ok(Assessment::Settled(bound)) => {
                let proved = Bounds::proved_by(bound, target - 1, target);
                self.report(position, proved, None, nodes, ply);
                self.table.keep(hash, Entry::new(key, proved, nodes))?;
            }
            Err(Halt::Budget) => self.report_moves(position, target, nodes, ply),
            Err(_) => {}
        }
        let is_settled = matches!(assessment, Ok(Assessment::Settled(_)));
        self.table.set_mark(question, if is_settled { Mark::Settled } else { Mark::Left });
        assessment
    }

    fn try_branches(
        &mut self,
        position: &G::Position,
        target: Score,
        limits: Numbers,
        path: &Path<'_>,
    ) -> Result<Assessment, Halt> {
        let moves = non_empty(self.game.candidates(position))?;
        let ply = path.ply;
        let mut branches: Vec<Branch<G>> = Vec::with_capacity(moves.len());
        let list_bytes = moves.heap_bytes() + branches.capacity() * size_of::<Branch<G>>();
        // Each branch holds a position, which is taken to be as large as this one.
        let bytes_each = position_bytes(self.game, position);
        let mut assessed = 0;
        let mut untried = moves.into_iter();
        let mut best = -INFINITY;
        loop {
            // Each move is assessed once, and after that the likeliest is searched.
            let (index, assessment) = if let Some(mv) = untried.next() {
                let step = self.game.play(position, mv);
                let assessment = self.assess(&step.position, step.target(target)?, ply + 1)?;
                branches.push(Branch {
                    mv,
                    step,
                    handicap: assessed,
                    question: 0,
                    numbers: Numbers::default(),
                });
                assessed += 1;
                (branches.len() - 1, assessment)
            } else if let Some((index, numbers, next_proof)) = likeliest(&branches) {
                if numbers.proof >= limits.proof
                    || numbers.disproof >= limits.disproof
                    || self.table.is_shared() && self.is_settled_by_others(path)
                {
                    return Ok(Assessment::Open(path.question, numbers));
                }
                self.meter.note_moves(ply, assessed as usize - branches.len(), assessed as usize);
                // The move is searched until its number is twice that of the next best, so that the search seldom switches between them.
                let proof =
                    limits.proof.min(next_proof.saturating_mul(2)) - branches[index].handicap;
                let (index, proof) =
                    self.other_branch_if_busy(&branches, index, numbers).unwrap_or((index, proof));
                let disproof = limits.disproof
                    - (branches.len() as u32 - 1).min(limits.disproof.saturating_sub(1));
                self.extend_line(branches[index].mv, ply);
                let step = &branches[index].step;
                let limits = for_other_side(step, Numbers { proof, disproof });
                let next_target = step.target(target)?;
                let assessment = self
                    .holding(list_bytes + branches.len() * bytes_each, |this| {
                        this.expand(&step.position, next_target, limits, (ply + 1, Some(path)))
                    })?;
                (index, assessment)
            } else {
                return Ok(Assessment::Settled(best));
            };
            match assessment {
                Assessment::Open(question, numbers) => {
                    branches[index].question = question;
                    branches[index].numbers = for_other_side(&branches[index].step, numbers);
                }
                Assessment::Settled(bound) => {
                    let Branch { mv, step, .. } = branches.remove(index);
                    best = best.max(step.checked_worth(bound)?);
                    if best >= target {
                        self.improve(mv, best, ply);
                        self.meter.stats.cutoffs +=
                            u64::from(!branches.is_empty() || untried.next().is_some());
                        return Ok(Assessment::Settled(best));
                    }
                }
            }
        }
    }

    /// Has another thread settled a question on the way here?
    fn is_settled_by_others(&self, path: &Path<'_>) -> bool {
        let mut path = std::iter::successors(Some(path), |path| path.above);
        path.any(|path| self.table.has_mark(path.question, Mark::Settled))
    }

    /// If another thread is on the likeliest move: the next that is free and not far behind, and a limit for it.
    fn other_branch_if_busy(
        &self,
        branches: &[Branch<G>],
        likeliest: usize,
        own: Numbers,
    ) -> Option<(usize, u32)> {
        let is_taken = |branch: &Branch<G>| self.table.has_mark(branch.question, Mark::Busy);
        if !is_taken(&branches[likeliest]) {
            return None;
        }
        let proof = |branch: &Branch<G>| branch.numbers.proof + branch.handicap;
        let free = branches.iter().enumerate().filter(|(_, branch)| !is_taken(branch));
        let (index, branch) = free.min_by_key(|(_, branch)| proof(branch))?;
        (proof(branch) <= own.proof.saturating_mul(MOST_PROOF_RATIO))
            .then(|| (index, branch.numbers.proof.saturating_mul(2)))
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
