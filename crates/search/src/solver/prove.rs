//! Makes a strategy, by asking the search which move keeps each claim true.

use std::hash::Hash;

use super::query::Query;
use crate::game::{Bounds, Game, Score};
use crate::halt::Halt;
use crate::strategy::{Claim, Strategy, Walked, Walker};

struct Prover<'q, 'a, G: Game> {
    query: &'q mut Query<'a, G, ()>,
    choices: Vec<u32>,
}

impl<G: Game<Position: Eq + Hash>> Query<'_, G, ()> {
    pub fn strategy(
        &mut self,
        position: &G::Position,
        bounds: Bounds,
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
        let mut prover = Prover { query: self, choices: Vec::new() };
        match prover.walk(game, position, bounds)? {
            true => Ok(Some(Strategy { bounds, choices: prover.choices })),
            false => Err(Halt::Contradiction),
        }
    }
}

impl<G: Game<Position: Eq + Hash>> Walker<G> for Prover<'_, '_, G> {
    fn visit(&mut self, ply: usize) -> Result<(), Halt> {
        self.query.meter.visit(ply)
    }

    /// A move to a claim that is walked already keeps the strategy small.
    fn choose(
        &mut self,
        claim: &Claim<G::Position>,
        moves: &[G::Move],
        walked: &Walked<G::Position>,
        ply: usize,
    ) -> Result<Option<usize>, Halt> {
        let game = self.query.game;
        let mut choice = moves.iter().position(|&mv| walked.covers(&claim.after(game, mv)));
        if choice.is_none() && self.query.is_tabulated(&claim.position) {
            let best = self.query.tabulated_move(&claim.position)?;
            choice = moves.iter().position(|&mv| mv == best);
        } else if choice.is_none() {
            let is_exact = game.bounds(&claim.position).value().is_some();
            let likely = if is_exact {
                game.moves(&claim.position)
            } else {
                game.candidates(&claim.position)
            };
            for mv in likely {
                let next = claim.after(game, mv);
                let target = if next.claimant_moves { next.target } else { 1 - next.target };
                let target = target.clamp(Score::MIN.into(), Score::MAX.into()) as Score;
                if self.query.reaches(&next.position, target, ply + 1)? == next.claimant_moves {
                    choice = moves.iter().position(|&legal| legal == mv);
                    break;
                }
            }
        }
        self.choices.extend(choice.map(|index| index as u32));
        Ok(choice)
    }
}
