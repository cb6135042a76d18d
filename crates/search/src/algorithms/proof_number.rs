//! Depth-first proof-number search (df-pn).
//!
//! Like the default alpha-beta search in `tuned`, this search answers a yes-or-no *question*: is the position's value
//! at least a target? Alpha-beta finishes one move before it starts the next. Proof-number search instead keeps
//! switching to the move that seems closest to giving an answer. It uses two estimates of the number of positions that
//! still have to be solved:
//!
//! - The *proof number* estimates the work to answer yes. One good move is enough, so a position's proof number is the
//!   smallest of its moves' proof numbers.
//! - The *disproof number* estimates the work to answer no. Every move must fail, so a position's disproof number grows
//!   with the number of moves and with their disproof numbers.
//!
//! The search enters the move with the smallest proof number, and leaves it once another move's number is clearly
//! smaller. For example, a move that leaves the opponent 1 reply starts with a proof number of 1, and a move that
//! leaves 20 replies starts with 20. So the search follows a line of forcing moves however long it is, and soon leaves
//! a line with many branches.
//!
//! Proven bounds go in the same transposition table as those of the alpha-beta search. Proof and disproof numbers go in
//! a separate cache.
//!
//! The search terminates even if nothing can be cached. This is because each position on the current line of play keeps
//! its own copy of its moves' numbers, and every search of a move either decides that move or raises its numbers.

use super::searcher::Searcher;
use crate::budget::Recursive;
use crate::game::{Bounds, Game, INFINITY, Score, Step, in_range, non_empty, position_bytes};
use crate::halt::Halt;
use crate::heap::heap_bytes;
use crate::journal::OpenQuestion;
use crate::transposition::{Entry, Mark, Numbers, hash_of};
use crate::tree::Listener;

/// The cap on proof and disproof numbers. `NO_LIMITS` is above this cap, so `expand` can never reach those limits.
const MAX_NUMBER: u32 = u32::MAX / 2;
const NO_LIMITS: Numbers = Numbers { proof: u32::MAX, disproof: u32::MAX };
/// If another thread is already searching the most promising move, a thread may search a different move instead. That
/// move's proof number must be at most `MAX_PROOF_RATIO` times the proof number of the most promising move.
const MAX_PROOF_RATIO: u32 = 4;

/// The current state of a *question*: is a position's value at least a target?
enum Assessment {
    /// The question is answered by this bound: a lower bound at or above the target, or an upper bound below it.
    Settled(Score),
    /// The question is not answered yet. The fields are the question's hash, and its proof and disproof numbers.
    Open(u64, Numbers),
}

/// An undecided move: the search does not yet know whether it reaches the target.
struct Branch<G: Game> {
    mv: G::Move,
    step: Step<G::Position>,
    /// The move's index in the list from `Game::candidates`. The index is added to the move's proof number as a
    /// penalty, because later candidates are less likely to be good.
    handicap: u32,
    /// The `question_hash` for the position after the move.
    question: u64,
    /// The proof and disproof numbers, for the player who makes this move.
    numbers: Numbers,
}

/// The positions on the current line of play, as a linked list from the deepest position back to the root. Each
/// position is identified by its `question_hash`.
struct Path<'a> {
    question: u64,
    ply: usize,
    above: Option<&'a Path<'a>>,
}

/// Converts proof and disproof numbers from the point of view before `step` to the point of view after it, or the other
/// way round. If the opponent moves next, the two numbers swap, because a yes for one player is a no for the other.
fn for_other_side<P>(step: &Step<P>, numbers: Numbers) -> Numbers {
    if step.again { numbers } else { Numbers { proof: numbers.disproof, disproof: numbers.proof } }
}

/// Returns the hash of the question "is this position's value at least `target`?". `hash` is the hash of the position.
///
/// Proof and disproof numbers are cached under the returned hash. It includes the target because the numbers depend on
/// the target.
pub(super) fn question_hash(hash: u64, target: Score) -> u64 {
    hash_of(&(hash, target))
}

/// Converts the saved progress of an earlier search (an `OpenQuestion`) into an entry for the cache of proof and
/// disproof numbers. Returns the `question_hash` and the numbers.
///
/// `hash` is the hash of the position. The numbers are clamped to the valid range, because they may come from a file.
pub(crate) fn numbers_entry(
    hash: u64,
    OpenQuestion { target, proof, disproof }: OpenQuestion,
) -> (u64, Numbers) {
    let numbers =
        Numbers { proof: proof.clamp(1, MAX_NUMBER), disproof: disproof.clamp(1, MAX_NUMBER) };
    (question_hash(hash, target), numbers)
}

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// Decides whether the value is at least `target`. A result at or above `target` is a lower bound on the value, and
    /// a result below it is an upper bound.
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

    /// Returns what is known, without searching any moves, about the question "is the value of `position` at least
    /// `target`?".
    ///
    /// An unanswered question that is not yet in the cache starts with a proof number of 1. Its disproof number starts
    /// as the number of candidate moves.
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
        // If proof and disproof numbers are cached for this question, then `Game::bounds` and `Game::bounds_for` have
        // already failed to answer it, so do not call them again.
        let question = question_hash(hash, target);
        if let Some(numbers) = self.table.numbers(question) {
            return Ok(Assessment::Open(question, numbers));
        }
        let mut hinted = self.game.bounds(position).consistent()?.settles(target);
        if hinted.is_none() {
            hinted = self.game.bounds_for(position, target).consistent()?.settles(target);
        }
        if let Some(bound) = hinted {
            return in_range(bound).map(Assessment::Settled);
        }
        let numbers =
            Numbers { proof: 1, disproof: non_empty(self.game.candidates(position))?.len() as u32 };
        self.table.put_numbers(question, numbers)?;
        Ok(Assessment::Open(question, numbers))
    }

    /// Searches until it is known whether the value of `position` is at least `target`. Stops early if the position's
    /// proof number reaches `limits.proof`, or its disproof number reaches `limits.disproof`.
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
        // Repeat the table look-up that `assess` made. In the meantime, the search may have solved this position by
        // another order of moves.
        //
        // Also check `Game::bounds`. `assess` skips that check when it finds cached numbers, but after a hash collision
        // those numbers belong to a different question.
        let known = self.table.get(hash, &key).settles(target);
        if let Some(bound) = known.or_else(|| self.game.bounds(position).settles(target)) {
            return in_range(bound).map(Assessment::Settled);
        }
        let first_node = self.meter.stats.nodes;
        let question = question_hash(hash, target);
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

    /// Runs the main loop of `expand`, which repeatedly searches the most promising move. Returns when a move reaches
    /// `target`, when all moves have failed, or when one of the `limits` is reached.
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
        // Each branch contains a position. Assume that those positions are the same size as this one.
        let bytes_each = position_bytes(self.game, position);

        let mut assessed = 0;
        let mut untried = moves.into_iter();
        let mut best = -INFINITY;
        loop {
            // First assess every move once. After that, always search the move with the smallest proof number.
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
                // Search the move until its proof number is twice that of the second-best move. If the search stopped
                // as soon as the move was no longer the best, it would switch between the two moves too often.
                let proof =
                    limits.proof.min(next_proof.saturating_mul(2)) - branches[index].handicap;
                let (index, proof) =
                    self.other_branch_if_busy(&branches, index, numbers).unwrap_or((index, proof));
                // This position's disproof number includes 1 for each of the other moves. So the limit for the chosen
                // move is this position's limit minus the number of other moves.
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

    /// Returns whether another thread has already answered any question on `path`. If so, the current search is
    /// unnecessary.
    fn is_settled_by_others(&self, path: &Path<'_>) -> bool {
        let mut path = std::iter::successors(Some(path), |path| path.above);
        path.any(|path| self.table.has_mark(path.question, Mark::Settled))
    }

    /// Chooses a different move if another thread is searching the most promising one. `own` holds the proof and
    /// disproof numbers of the current position.
    ///
    /// A move is *free* if no thread is searching it. Returns the index of the best free move, and a proof-number limit
    /// for searching that move. Returns `None` in these cases:
    ///
    /// - The most promising move is free.
    /// - No move is free.
    /// - The best free move's proof number is above `MAX_PROOF_RATIO * own.proof`.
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

/// Picks the move to search next, or returns `None` if no moves are left. The three results are:
///
/// 1. the index of the move with the smallest proof number;
/// 2. the proof and disproof numbers of the position that has these moves;
/// 3. the second smallest proof number of any move.
///
/// The position's disproof number is the largest disproof number of any move, plus 1 for each other move. Textbook
/// proof-number search adds up the moves' disproof numbers instead. But that sum counts a later position many times if
/// several lines of play transpose to it.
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
