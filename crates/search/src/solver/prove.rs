//! Builds a [`Strategy`], using the solver to choose each move.
//!
//! A *claim* states that one player, the *claimant*, can gain at least some target score from a position. The *walk*
//! (see `strategy/walk.rs`) is a depth-first traversal that visits each claim that the strategy has to prove. Whenever
//! the claimant is to move, the walk asks this module for a move that keeps the claim true.

use std::hash::Hash;

use super::query::Query;
use crate::error::StrategyPart;
use crate::game::{Bounds, Game, INFINITY, repeats};
use crate::halt::Halt;
use crate::strategy::{Claim, Strategy, Walked, Walker};

struct StrategyMaker<'q, 'a, G: Game> {
    query: &'q mut Query<'a, G, ()>,
    choices: Vec<u32>,
    raises: Vec<u32>,
}

impl<G: Game<Position: Eq + Hash>> Query<'_, G, ()> {
    pub fn strategy(
        &mut self,
        position: &G::Position,
        bounds: Bounds,
        part: &mut Option<StrategyPart>,
    ) -> Result<Option<Strategy>, Halt> {
        if let Some(lower) = bounds.lower()
            && !self.reaches(position, lower, 0)?
        {
            return Ok(None);
        }
        if let Some(upper) = bounds.upper()
            && self.reaches(position, upper.saturating_add(1), 0)?
        {
            return Ok(None);
        }
        let game = self.game;
        let mut prover = StrategyMaker { query: self, choices: Vec::new(), raises: Vec::new() };
        let mut walked = Walked::new(prover.query.meter.budget.memory.unwrap_or(usize::MAX));
        let holds = prover
            .walk(game, position, bounds, &mut walked)
            .inspect_err(|_| *part = Some(walked.part()))?;
        if !holds {
            return Err(Halt::Contradiction);
        }
        let StrategyMaker { choices, mut raises, .. } = prover;
        while raises.last() == Some(&0) {
            raises.pop();
        }
        Ok(Some(Strategy { bounds, choices, raises }))
    }
}

impl<G: Game<Position: Eq + Hash>> Walker<G> for StrategyMaker<'_, '_, G> {
    fn visit(&mut self, ply: usize) -> Result<(), Halt> {
        self.query.meter.visit(ply)
    }

    fn choose(
        &mut self,
        claim: &Claim<G::Position>,
        moves: &[G::Move],
        walked: &Walked<G>,
        ply: usize,
    ) -> Result<Option<usize>, Halt> {
        let choice = self
            .good_move(claim, moves, walked, ply)?
            .and_then(|good| moves.iter().position(|&mv| mv == good));
        self.choices.extend(choice.map(|index| index as u32));
        Ok(choice)
    }

    /// Returns how much to add to `claim.target`. The walk calls this when it returns to a position that it has already
    /// walked with a lower target.
    ///
    /// If the walk is repeating too much work, this returns `value - claim.target`, where `value` is the position's
    /// exact value for the claimant. Otherwise this returns 0.
    ///
    /// In a game with points, each path to a position may arrive with a slightly higher target than the previous path
    /// did. Each higher target means walking the position's whole subtree again. But an achievable target is at most
    /// the position's value. So once a position has been walked with its value as the target, it is never walked again.
    ///
    /// Computing an exact value costs more than testing a bound, so targets are raised only while repeated visits
    /// outnumber the distinct positions. With this rule, the number of positions walked, counting repeats, is at most
    /// three times the number of distinct positions.
    fn raise(
        &mut self,
        claim: &Claim<G::Position>,
        walked: &Walked<G>,
        ply: usize,
    ) -> Result<u32, Halt> {
        let mut raise = 0;
        if walked.is_mostly_revisits() {
            let value = self.query.value(&claim.position, ply)?;
            if value.abs() < INFINITY {
                let slack = claim.for_claimant(value) - claim.target;
                raise = slack.clamp(0, u32::MAX.into()) as u32;
            }
        }
        self.raises.push(raise);
        Ok(raise)
    }
}

impl<G: Game<Position: Eq + Hash>> StrategyMaker<'_, '_, G> {
    /// Returns a move after which the claimant can still gain `claim.target`.
    ///
    /// The strategy has to answer every reply to the move. To keep the strategy small, this prefers moves with few new
    /// replies. A reply is new if the walk has not yet proved the claim that follows it.
    fn good_move(
        &mut self,
        claim: &Claim<G::Position>,
        moves: &[G::Move],
        walked: &Walked<G>,
        ply: usize,
    ) -> Result<Option<G::Move>, Halt> {
        let game = self.query.game;
        let mut open = Vec::new();
        for &mv in moves {
            let next = claim.after(game, mv);
            match game.outcome(&next.position) {
                Some(outcome) if next.is_met_by(outcome) => return Ok(Some(mv)),
                Some(_) => {}
                None if walked.covers(&next) => return Ok(Some(mv)),
                None => open.push((mv, next)),
            }
        }
        if repeats(game, &claim.position) {
            return self.query.tabulated_move(&claim.position).map(Some);
        }

        // Prefer a move that is already known to reach the target, from `Game::bounds` or the transposition table. Such
        // a move needs no search, and the positions after most of the replies to it are already proven too.
        let is_proven = |next: &Claim<G::Position>| {
            let known = game
                .bounds(&next.position)
                .intersect(self.query.table.get(&game.key(&next.position)));
            known.reaches(next.movers_target()) == Some(next.claimant_moves)
        };
        let new_replies = |next: &Claim<G::Position>| {
            let replies = game.moves(&next.position);
            (
                replies.iter().filter(|&&reply| !walked.covers(&next.after(game, reply))).count(),
                replies.len(),
            )
        };
        let proven = open.iter().filter(|(_, next)| is_proven(next));
        if let Some(&(mv, _)) = proven.min_by_key(|(_, next)| new_replies(next)) {
            return Ok(Some(mv));
        }
        let is_exact = game.bounds(&claim.position).value().is_some();
        for mv in
            if is_exact { game.moves(&claim.position) } else { game.candidates(&claim.position) }
        {
            if self.holds(&claim.after(game, mv), ply)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn holds(&mut self, claim: &Claim<G::Position>, ply: usize) -> Result<bool, Halt> {
        Ok(self.query.reaches(&claim.position, claim.movers_target(), ply + 1)?
            == claim.claimant_moves)
    }
}
