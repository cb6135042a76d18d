//! The walk through a strategy. It asks the game for its rules, and for no key or hint.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::game::{Bounds, Game, Length, Moves, Score, in_range, non_empty};
use crate::halt::Halt;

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

    fn is_met_by_endless_play(&self, length: Length) -> bool {
        match length {
            Length::Short | Length::Long => false,
            Length::EndlessDraw => self.target <= 0,
            Length::EndlessWin => self.claimant_moves,
            Length::EndlessLoss => !self.claimant_moves,
        }
    }

    fn for_claimant(&self, movers_gain: Score) -> i64 {
        if self.claimant_moves { movers_gain.into() } else { -i64::from(movers_gain) }
    }
}

/// A claim, with the moves that are still to be walked, the next one last.
type Begun<G> = (Claim<<G as Game>::Position>, Vec<<G as Game>::Move>);

/// The highest target of each claim whose walk is finished, under its whole position.
pub(crate) struct Walked<P>(FxHashMap<(P, bool), i64>);

impl<P: Clone + Eq + Hash> Walked<P> {
    fn add(&mut self, position: P, claimant_moves: bool, target: i64) -> Result<(), Halt> {
        self.0.try_reserve(1).map_err(|_| Halt::OutOfMemory)?;
        self.0.insert((position, claimant_moves), target);
        Ok(())
    }

    pub fn covers(&self, claim: &Claim<P>) -> bool {
        self.0.get(&(claim.position.clone(), claim.claimant_moves)) >= Some(&claim.target)
    }
}

/// Makes a strategy or verifies one. The two take the same walk, so a strategy is just its choices in order.
pub(crate) trait Walker<G: Game<Position: Eq + Hash>> {
    fn visit(&mut self, ply: usize) -> Result<(), Halt>;

    /// The index of the claimant's move, if there is one.
    fn choose(
        &mut self,
        claim: &Claim<G::Position>,
        moves: &[G::Move],
        walked: &Walked<G::Position>,
        ply: usize,
    ) -> Result<Option<usize>, Halt>;

    /// Plays the choices against every reply: first for the lower end of `bounds`, where the mover claims,
    /// and then for the upper, where the other player does. Returns whether every game ends as claimed.
    fn walk(&mut self, game: &G, position: &G::Position, bounds: Bounds) -> Result<bool, Halt> {
        let ends = [
            (true, bounds.lower().map(i64::from)),
            (false, bounds.upper().map(|upper| -i64::from(upper))),
        ];
        let mut walked = Walked(FxHashMap::default());
        for (claimant_moves, target) in ends {
            let mut next =
                target.map(|target| Claim { position: position.clone(), claimant_moves, target });
            let mut path: Vec<Begun<G>> = Vec::new();
            while next.is_some() || !path.is_empty() {
                if let Some(claim) = next.take() {
                    self.visit(path.len())?;
                    if let Some(outcome) = game.outcome(&claim.position) {
                        if claim.for_claimant(in_range(outcome)?) < claim.target {
                            return Ok(false);
                        }
                    } else if !walked.covers(&claim) {
                        let moves: Moves<G::Move> = non_empty(game.moves(&claim.position))?;
                        let todo = if claim.claimant_moves {
                            let choice = self.choose(&claim, &moves, &walked, path.len())?;
                            let Some(&mv) = choice.and_then(|index| moves.get(index)) else {
                                return Ok(false);
                            };
                            vec![mv]
                        } else {
                            moves.iter().rev().copied().collect()
                        };
                        // Coming back to a claim means endless play. Where that satisfies the claimant, the claim can
                        // count as walked from now on. Elsewhere the walk goes round until it is too deep.
                        if claim.is_met_by_endless_play(game.play_length(&claim.position)) {
                            walked.add(
                                claim.position.clone(),
                                claim.claimant_moves,
                                claim.target,
                            )?;
                        }
                        path.push((claim, todo));
                    }
                }
                let Some((claim, mut todo)) = path.pop() else { break };
                if let Some(mv) = todo.pop() {
                    next = Some(claim.after(game, mv));
                    path.push((claim, todo));
                } else {
                    walked.add(claim.position, claim.claimant_moves, claim.target)?;
                }
            }
        }
        Ok(true)
    }
}
