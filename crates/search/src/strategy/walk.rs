//! The depth-first *walk* over a strategy's positions, which is used both to build a strategy and to verify one.
//!
//! The walk proves a [`Claim`] for one player, the *claimant*. When the claimant is to move, the walk follows one
//! chosen move. When the opponent is to move, it follows every move. It uses only the game's rules, never the game's
//! key or the optional methods that speed up a search.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::error::StrategyPart;
use crate::game::{Bounds, Endless, Game, Moves, Score, in_range, non_empty};
use crate::halt::Halt;
use crate::heap::heap_bytes;

/// The statement that from `position` on, the claimant can gain at least `target` more than the opponent.
pub(crate) struct Claim<P> {
    pub position: P,
    pub claimant_moves: bool,
    pub target: i64,
}

impl<P> Claim<P> {
    pub fn after<G: Game<Position = P>>(&self, game: &G, mv: G::Move) -> Self {
        let step = game.play(&self.position, mv);
        Self {
            claimant_moves: self.claimant_moves == step.again,
            target: self.target - self.for_claimant(step.points()),
            position: step.position,
        }
    }

    /// Converts `target` to a threshold `t` for the player to move, so that a null-window search can decide the claim.
    ///
    /// - If the claimant is to move, the claim means that the position's value is `>= t`.
    /// - If the opponent is to move, the claim means that the position's value is `< t`.
    pub fn movers_target(&self) -> Score {
        let target = if self.claimant_moves { self.target } else { 1 - self.target };
        target.clamp(Score::MIN.into(), Score::MAX.into()) as Score
    }

    pub fn is_met_by(&self, outcome: Score) -> bool {
        self.for_claimant(outcome) >= self.target
    }

    fn is_met_by_endless_play(&self, endless: Option<Endless>) -> bool {
        match endless {
            Some(Endless::Draw) => self.target <= 0,
            Some(Endless::Win) => self.claimant_moves,
            Some(Endless::Loss) => !self.claimant_moves,
            None => false,
        }
    }

    pub fn for_claimant(&self, movers_gain: Score) -> i64 {
        if self.claimant_moves { movers_gain.into() } else { -i64::from(movers_gain) }
    }
}

/// A claim on the current path, some of whose moves are still being walked.
struct OpenClaim<G: Game> {
    claim: Claim<G::Position>,
    /// The moves that remain to be walked, in reverse order.
    todo: Vec<G::Move>,
    /// The initial length of `todo`.
    moves: usize,
}

impl<G: Game<Position: Hash>> OpenClaim<G> {
    /// Estimates the memory of this claim. Its inline size counts twice, because the `Vec` that stores it may be half
    /// empty.
    fn bytes(&self) -> usize {
        2 * size_of::<Self>() + heap_bytes(&self.claim.position) + self.moves * size_of::<G::Move>()
    }
}

/// The state of a walk.
pub(crate) struct Walked<G: Game> {
    /// The highest `Claim::target` proved so far. The map's key is the claim's `position` and `claimant_moves`.
    targets: FxHashMap<(G::Position, bool), i64>,
    /// The number of times that a position was walked again because a new claim had a higher target.
    revisits: usize,
    max_bytes: usize,
    path: Vec<OpenClaim<G>>,
    /// The number of bounds to prove, which is 2 if there is both a lower and an upper bound. `finished_ends` counts
    /// those that are already proved.
    ends: usize,
    finished_ends: usize,
}

impl<G: Game<Position: Eq + Hash>> Walked<G> {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            targets: FxHashMap::default(),
            revisits: 0,
            max_bytes,
            path: Vec::new(),
            ends: 0,
            finished_ends: 0,
        }
    }

    /// Returns whether `claim` follows from a claim that the walk has already proved.
    pub fn covers(&self, claim: &Claim<G::Position>) -> bool {
        self.finished_target(claim) >= Some(claim.target)
    }

    /// Returns the highest target proved so far for the same position and claimant as `claim`.
    fn finished_target(&self, claim: &Claim<G::Position>) -> Option<i64> {
        self.targets.get(&(claim.position.clone(), claim.claimant_moves)).copied()
    }

    /// Returns whether revisits outnumber the distinct positions proved so far.
    pub fn is_mostly_revisits(&self) -> bool {
        self.revisits > self.targets.len()
    }

    fn add(
        &mut self,
        position: G::Position,
        claimant_moves: bool,
        target: i64,
    ) -> Result<(), Halt> {
        // A map with `n` slots grows when it has 7/8 × `n` entries. While it grows, it holds both the `n` old slots and
        // `2n` new ones. So the peak is 3 × 8/7, or about 3.5, slots for each entry.
        let peak_bytes =
            self.targets.len().saturating_mul(7 * (size_of::<((G::Position, bool), i64)>() + 1))
                / 2;
        if self.targets.len() == self.targets.capacity() && peak_bytes > self.max_bytes {
            return Err(Halt::OutOfMemory);
        }
        self.max_bytes =
            self.max_bytes.checked_sub(heap_bytes(&position)).ok_or(Halt::OutOfMemory)?;
        self.targets.try_reserve(1).map_err(|_| Halt::OutOfMemory)?;
        self.targets.insert((position, claimant_moves), target);
        Ok(())
    }

    fn push(&mut self, open: OpenClaim<G>) -> Result<(), Halt> {
        self.max_bytes = self.max_bytes.checked_sub(open.bytes()).ok_or(Halt::OutOfMemory)?;
        self.path.push(open);
        Ok(())
    }

    fn pop(&mut self) -> Option<OpenClaim<G>> {
        let open = self.path.pop()?;
        self.max_bytes += open.bytes();
        Some(open)
    }

    pub fn part(&self) -> StrategyPart {
        // Estimate what fraction of the walk for the current bound is done. Assume that every move of a position takes
        // the same amount of work.
        let mut share = 0.0;
        for OpenClaim { todo, moves, .. } in self.path.iter().rev() {
            let finished_moves = (moves - todo.len()).saturating_sub(1);
            share = (finished_moves as f64 + share) / *moves as f64;
        }
        let share = (self.finished_ends as f64 + share) / self.ends as f64;
        StrategyPart { positions: self.targets.len() as u64, millionths: (1e6 * share) as u32 }
    }
}

/// Supplies the decisions that a walk needs. The implementation that builds a strategy asks the solver for them. The
/// implementation that verifies a strategy reads them from that strategy.
///
/// Both implementations visit positions in the same order, so a strategy only has to store the results of `choose` and
/// `raise` in sequence.
pub(crate) trait Walker<G: Game<Position: Eq + Hash>> {
    fn visit(&mut self, ply: usize) -> Result<(), Halt>;

    /// Returns the index in `moves` of the move that the claimant plays. Returns `None` if this walker has no move to
    /// play, which makes the claim fail.
    fn choose(
        &mut self,
        claim: &Claim<G::Position>,
        moves: &[G::Move],
        walked: &Walked<G>,
        ply: usize,
    ) -> Result<Option<usize>, Halt>;

    /// Returns an amount to add to the target of `claim`, whose position was walked before with a lower target.
    ///
    /// Proving a higher target now can avoid further walks of the position. Any amount is sound, because a claim with a
    /// higher target implies the original claim.
    fn raise(
        &mut self,
        claim: &Claim<G::Position>,
        walked: &Walked<G>,
        ply: usize,
    ) -> Result<u32, Halt>;

    /// Plays the chosen moves against every reply, and returns whether every game ends as claimed.
    ///
    /// The lower bound is proved first, with the player to move as the claimant. The upper bound is proved second, with
    /// the opponent as the claimant.
    fn walk(
        &mut self,
        game: &G,
        position: &G::Position,
        bounds: Bounds,
        walked: &mut Walked<G>,
    ) -> Result<bool, Halt> {
        let ends = [
            (true, bounds.lower().map(i64::from)),
            (false, bounds.upper().map(|upper| -i64::from(upper))),
        ];
        walked.ends = ends.iter().filter(|end| end.1.is_some()).count();
        for (claimant_moves, target) in ends {
            let Some(target) = target else { continue };
            let claim = Claim { position: position.clone(), claimant_moves, target };
            if !self.enter(game, claim, walked)? {
                return Ok(false);
            }
            while let Some(open) = walked.path.last_mut() {
                if let Some(mv) = open.todo.pop() {
                    let next = open.claim.after(game, mv);
                    if !self.enter(game, next, walked)? {
                        return Ok(false);
                    }
                } else if let Some(OpenClaim { claim, .. }) = walked.pop() {
                    walked.add(claim.position, claim.claimant_moves, claim.target)?;
                }
            }
            walked.finished_ends += 1;
        }
        Ok(true)
    }

    /// Visits `claim`, and pushes it onto `walked.path` if its moves still have to be walked. Returns false if the
    /// claim fails at this position.
    fn enter(
        &mut self,
        game: &G,
        mut claim: Claim<G::Position>,
        walked: &mut Walked<G>,
    ) -> Result<bool, Halt> {
        self.visit(walked.path.len())?;
        if let Some(outcome) = game.outcome(&claim.position) {
            return Ok(claim.is_met_by(in_range(outcome)?));
        }
        if let Some(finished_target) = walked.finished_target(&claim) {
            if finished_target >= claim.target {
                return Ok(true);
            }
            walked.revisits += 1;
            claim.target += i64::from(self.raise(&claim, walked, walked.path.len())?);
        }

        let moves: Moves<G::Move> = non_empty(game.moves(&claim.position))?;
        let todo = if claim.claimant_moves {
            let choice = self.choose(&claim, &moves, walked, walked.path.len())?;
            let Some(&mv) = choice.and_then(|index| moves.get(index)) else { return Ok(false) };
            vec![mv]
        } else {
            moves.iter().rev().copied().collect()
        };
        // The moves from here may lead back to this same claim, and play can then go round that cycle for ever. If
        // endless play satisfies the claim, mark the claim as proved now, so that the walk stops when it comes back
        // here. Otherwise the walk follows the cycle until it hits the depth limit.
        if claim.is_met_by_endless_play(game.endless_play(&claim.position)) {
            walked.add(claim.position.clone(), claim.claimant_moves, claim.target)?;
        }
        walked.push(OpenClaim { claim, moves: todo.len(), todo })?;
        Ok(true)
    }
}
