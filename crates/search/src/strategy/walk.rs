//! The walk through a strategy. It asks the game for its rules, and for no key or hint.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::error::StrategyPart;
use crate::game::{Bounds, Endless, Game, Moves, Score, in_range, non_empty};
use crate::halt::Halt;
use crate::heap::heap_bytes;

/// "From here on, the claimant can gain at least `target` more than the other player."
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
            target: self.target - self.for_claimant(step.points),
            position: step.position,
        }
    }

    /// The target from the side of the player to move. If that is the claimant, the claim holds exactly when the value
    /// reaches it. Otherwise the claim holds exactly when the value falls short of it.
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

/// A claim whose walk has begun.
struct OpenClaim<G: Game> {
    claim: Claim<G::Position>,
    /// The moves that are still to be walked, the next one last.
    todo: Vec<G::Move>,
    /// The length of `todo` at first.
    moves: usize,
}

impl<G: Game<Position: Hash>> OpenClaim<G> {
    /// The memory that this takes, counting its slot in a list that may be half empty.
    fn bytes(&self) -> usize {
        2 * size_of::<Self>() + heap_bytes(&self.claim.position) + self.moves * size_of::<G::Move>()
    }
}

/// The state of a walk.
pub(crate) struct Walked<G: Game> {
    /// The highest target of each claim whose walk is finished, under its whole position.
    targets: FxHashMap<(G::Position, bool), i64>,
    /// How often a position was walked again, since its new claim had a higher target.
    revisits: usize,
    max_bytes: usize,
    path: Vec<OpenClaim<G>>,
    /// The number of bounds to prove (the lower, the upper or both), and the number that are proved.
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

    pub fn covers(&self, claim: &Claim<G::Position>) -> bool {
        self.finished_target(claim) >= Some(claim.target)
    }

    /// The target with which the same player has been walked from the position of `claim`, if they have.
    fn finished_target(&self, claim: &Claim<G::Position>) -> Option<i64> {
        self.targets.get(&(claim.position.clone(), claim.claimant_moves)).copied()
    }

    /// Has more of the walk gone to positions that it held already than to new ones?
    pub fn is_mostly_revisits(&self) -> bool {
        self.revisits > self.targets.len()
    }

    fn add(
        &mut self,
        position: G::Position,
        claimant_moves: bool,
        target: i64,
    ) -> Result<(), Halt> {
        // While the map doubles, it holds the old slots and the new, an eighth of them free.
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
        // The share of the current bound's walk that is done, if all moves of a position take equally long.
        let mut share = 0.0;
        for OpenClaim { todo, moves, .. } in self.path.iter().rev() {
            let finished_moves = (moves - todo.len()).saturating_sub(1);
            share = (finished_moves as f64 + share) / *moves as f64;
        }
        let share = (self.finished_ends as f64 + share) / self.ends as f64;
        StrategyPart { positions: self.targets.len() as u64, millionths: (1e6 * share) as u32 }
    }
}

/// Makes a strategy or verifies one. The two take the same walk, so a strategy is just its choices and its raises in order.
pub(crate) trait Walker<G: Game<Position: Eq + Hash>> {
    fn visit(&mut self, ply: usize) -> Result<(), Halt>;

    /// The index of the claimant's move, if there is one.
    fn choose(
        &mut self,
        claim: &Claim<G::Position>,
        moves: &[G::Move],
        walked: &Walked<G>,
        ply: usize,
    ) -> Result<Option<usize>, Halt>;

    /// How much to add to the target of a claim whose position has been walked before, for a lower target.
    ///
    /// Any amount is sound, since a claim with a higher target implies the one that was asked for.
    fn raise(
        &mut self,
        claim: &Claim<G::Position>,
        walked: &Walked<G>,
        ply: usize,
    ) -> Result<u32, Halt>;

    /// Plays the choices against every reply: first for the lower end of `bounds`, where the mover claims,
    /// and then for the upper, where the other player does. Returns whether every game ends as claimed.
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

    /// Visits `claim`, and puts it on the path if it has moves to walk. Returns false if the claim fails here.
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
        // Reaching the same claim again means endless play. Where that satisfies the claimant, the claim can count as
        // walked from now on. Elsewhere the walk follows the cycle until it is too deep.
        if claim.is_met_by_endless_play(game.endless_play(&claim.position)) {
            walked.add(claim.position.clone(), claim.claimant_moves, claim.target)?;
        }
        walked.push(OpenClaim { claim, moves: todo.len(), todo })?;
        Ok(true)
    }
}
