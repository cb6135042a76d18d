//! Depth-first proof-number search (df-pn). It answers the same question as the tuned search, "is the
//! value at least the target?", but always expands the position that seems closest to answering it.
//!
//! One good move answers yes, so a position's *proof number* is the least of its moves' proof numbers. Answering no
//! takes every move, so its *disproof number* grows with all of theirs. The search goes into the move with the least
//! proof number, and returns once another move's is clearly less. A line of forcing moves keeps its numbers
//! small however long it is, and a wide one is left early. Plain depth-first search would finish the wide line first.
//!
//! Proofs go in the same transposition table as the tuned search's. Each position on the path keeps its own moves'
//! numbers, and a visit to a move settles it or raises them. So the search terminates even with no table at all.

use super::searcher::Searcher;
use crate::budget::Recursive;
use crate::game::{Bounds, Game, INFINITY, Score, Step, in_range, non_empty, position_bytes};
use crate::halt::Halt;
use crate::heap::heap_bytes;
use crate::journal::OpenQuestion;
use crate::transposition::{Entry, Mark, Numbers, hash_of};
use crate::tree::Listener;

/// The largest proof or disproof number. A limit above it is never reached.
const MAX_NUMBER: u32 = u32::MAX / 2;
const NO_LIMITS: Numbers = Numbers { proof: u32::MAX, disproof: u32::MAX };
/// To avoid a move that another thread is searching, a thread accepts up to this many times the least proof number.
const MAX_PROOF_RATIO: u32 = 4;

/// What is known of a question, which is a position together with a target.
enum Assessment {
    /// A bound that answers the question, as the tuned search would return it.
    Settled(Score),
    /// The hash of a question that is still open, and its proof and disproof numbers.
    Open(u64, Numbers),
}

/// A move that is not settled.
struct Branch<G: Game> {
    mv: G::Move,
    step: Step<G::Position>,
    /// The move's index among the candidates, which is added to its proof number: later ones are less often good.
    handicap: u32,
    /// The hash of the next position and its target.
    question: u64,
    /// The proof and disproof numbers, for the player who makes this move.
    numbers: Numbers,
}

/// The questions on the current line of play, as a linked list from the deepest back to the root.
struct Path<'a> {
    question: u64,
    ply: usize,
    above: Option<&'a Path<'a>>,
}

/// The numbers as the player before or after this step sees them. A yes for one player is a no for the other.
fn for_other_side<P>(step: &Step<P>, numbers: Numbers) -> Numbers {
    if step.again { numbers } else { Numbers { proof: numbers.disproof, disproof: numbers.proof } }
}

/// The hash under which a question's numbers are stored. They depend on both the position and the target.
pub(super) fn question(hash: u64, target: Score) -> u64 {
    hash_of(&(hash, target))
}

/// The table's entry for an open question about the position with this `hash`. The numbers are clamped, since
/// they may come from a file.
pub(crate) fn filed(
    hash: u64,
    OpenQuestion { target, proof, disproof }: OpenQuestion,
) -> (u64, Numbers) {
    let numbers =
        Numbers { proof: proof.clamp(1, MAX_NUMBER), disproof: disproof.clamp(1, MAX_NUMBER) };
    (question(hash, target), numbers)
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
                    assessment = self.expand(position, target, NO_LIMITS, ply, None)?;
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
        if let Some(value) = self.given_value(position)? {
            return Ok(Assessment::Settled(value));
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
        ply: usize,
        above: Option<&Path<'_>>,
    ) -> Result<Assessment, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.expand(position, target, limits, ply, above))?;
        }

        let key = self.game.key(position);
        let hash = hash_of(&key);
        // A transposition may have settled the question meanwhile. If another question has the same hash, `assess`
        // has not asked the hints.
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
                let open = OpenQuestion { target, proof, disproof };
                self.report(position, Bounds::ANY, Some(open), nodes, ply);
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
            // Each move is assessed once, and after that the one with the least proof number is searched.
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
            } else if let Some((index, numbers, next_proof)) = most_promising(&branches) {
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
                        this.expand(&step.position, next_target, limits, ply + 1, Some(path))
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

    /// If another thread is searching the most promising move, picks the best move that is free and not far behind.
    /// Returns its index, and a limit for its proof number.
    fn other_branch_if_busy(
        &self,
        branches: &[Branch<G>],
        most_promising: usize,
        own: Numbers,
    ) -> Option<(usize, u32)> {
        let is_taken = |branch: &Branch<G>| self.table.has_mark(branch.question, Mark::Busy);
        if !is_taken(&branches[most_promising]) {
            return None;
        }
        let proof = |branch: &Branch<G>| branch.numbers.proof + branch.handicap;
        let free = branches.iter().enumerate().filter(|(_, branch)| !is_taken(branch));
        let (index, branch) = free.min_by_key(|(_, branch)| proof(branch))?;
        (proof(branch) <= own.proof.saturating_mul(MAX_PROOF_RATIO))
            .then(|| (index, branch.numbers.proof.saturating_mul(2)))
    }
}

/// The move with the least proof number, the position's own numbers, and the next least proof number.
///
/// The disproof number is the largest of the moves', plus one for each other move. Their sum would count
/// transpositions many times over.
fn most_promising<G: Game>(branches: &[Branch<G>]) -> Option<(usize, Numbers, u32)> {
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
    let own = Numbers { proof: proof.min(MAX_NUMBER), disproof: disproof.min(MAX_NUMBER) };
    Some((index, own, next.unwrap_or(u32::MAX)))
}
