//! Writes the proof of one *claim*: a statement that one player, the claimant, can reach a target score from a
//! position.
//!
//! A proof is a tree of *steps*, written depth first. On the claimant's turn, the proof gives one move that keeps the
//! claim true. On the opponent's turn, the proof covers every move. A branch ends when the game is over or nearly over,
//! when an earlier proof can be cited, or when a *lemma* (a game-specific shortcut) applies. The README of the checker,
//! `proof-check`, lists the steps.

use std::io::Write;
use std::sync::Arc;

use game_shell::choosing::within_nodes;
use game_shell::report::{Report, Searched, Stop};
use search::{Bounds, Game, Moves, Solver};

use super::claim::{Certify, ClaimOf, Lemma, OVER};
use super::output::Output;
use super::proved::ProvedClaims;
use crate::problem::Move;

/// The byte of the step that cites an earlier proof. The byte actually written is `EARLIER + s`, where symmetry number
/// `s` maps the current position to the position of the earlier proof.
const EARLIER: u8 = 64;
/// The byte of the step that tells the checker to verify the claim by its own minimax search.
const ENDING: u8 = 74;
/// The [`ENDING`] step is allowed only in a position with at most this many legal moves.
const ENDING_MOVES: usize = 6;
/// `choose` stops giving each move a small node budget once this fraction of the overall time or node limit is spent.
/// By then, too little is left to divide among the moves. So each later search runs until it shows whether its move is
/// good.
const BUDGETED_SHARE: f64 = 0.75;
const STEPS_BETWEEN_CHECKS: u64 = 256;

pub(super) struct Prover<'p, P: Certify, W> {
    pub problem: &'p P,
    pub solver: &'p mut Solver<Arc<P::Hinted>>,
    pub proved: &'p mut ProvedClaims<P::View, P::Word>,
    pub out: &'p mut Output<W>,
    pub steps: u64,
}

impl<P: Certify, W: Write> Prover<'_, P, W> {
    /// Writes the proof of `claim`, which the solver has found to be true.
    pub fn prove(&mut self, claim: &ClaimOf<P>) -> Searched<()> {
        self.count_step()?;
        let problem = self.problem;
        let game = self.solver.game();
        let moves = self.moves(claim);
        if moves.is_empty() {
            self.out.pending.push(OVER);
            return if self.hinted(claim) == Some(false) {
                Err(Stop::Contradiction)
            } else {
                Ok(())
            };
        }
        if moves.len() <= ENDING_MOVES {
            self.out.pending.push(ENDING);
            return self.holds(claim, None)?.then_some(()).ok_or(Stop::Contradiction);
        }
        let key = self.proved.key_of(&claim.view, claim.claimant_moves);
        let start = self.out.len();
        if let Some(symmetry) = self.proved.earlier(&key, claim.target) {
            self.out.pending.push(EARLIER + symmetry);
            return Ok(());
        }
        match problem.lemma(game, claim, &mut self.out.pending) {
            Lemma::Proves => return Ok(()),
            Lemma::Leaves(rest) => return self.prove(&rest),
            Lemma::None if claim.claimant_moves => {
                let (mv, next) = self.choose(claim, &moves)?;
                self.out.pending.push(problem.number(mv));
                self.prove(&next)?;
            }
            Lemma::None => {
                let spared = problem.begin_replies(game, claim, &mut self.out.pending);
                for &mv in &moves {
                    match spared.iter().find(|spared| spared.reply == mv) {
                        Some(spared) => self.out.pending.extend(spared.step.iter().flatten()),
                        None => self.prove(&self.after(claim, mv))?,
                    }
                }
            }
        }
        self.proved.add(key, claim.target, self.out.len() - start);
        Ok(())
    }

    /// Charges one node to the budget for a proof step, and fails if the budget has run out. Also writes out the buffer
    /// if it is full.
    fn count_step(&mut self) -> Searched<()> {
        self.out.drain_if_long()?;
        let budget = self.solver.budget();
        if (self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) && budget.is_late())
            || budget.nodes_left() == Some(0)
        {
            return Err(Stop::Unproven(Box::new(Report::NOTHING)));
        }
        self.steps += 1;
        budget.charge_nodes(1);
        Ok(())
    }

    /// Chooses a move for the claimant that keeps the claim true, and returns it with the claim that follows.
    ///
    /// Normally, the first choice is a move that leads to an already proved claim, because such a move adds almost
    /// nothing to the file. But if the position has very many moves, this function first runs a very short search on
    /// each likely move, and takes the first move that is proved good. Such a search usually succeeds by finding the
    /// solver's result in the transposition table.
    fn choose(&mut self, claim: &ClaimOf<P>, moves: &[Move]) -> Searched<(Move, ClaimOf<P>)> {
        let game = self.solver.game();
        let is_exact = game.bounds(&claim.hinted).value().is_some();
        let mut order =
            if is_exact { Moves::new() } else { P::likely_moves(game, &claim.hinted) }.to_vec();
        order.retain(|mv| moves.contains(mv));
        let others: Moves<Move> = moves.iter().copied().filter(|mv| !order.contains(mv)).collect();

        let nodes_to_recall = P::nodes_to_recall(game, &claim.hinted);
        let is_wide = nodes_to_recall.is_some();
        for &mv in order.iter().filter(|_| is_wide) {
            if matches!(
                self.holds(&claim.with_old_view_after(self.solver.game(), mv), nodes_to_recall),
                Ok(true)
            ) {
                return Ok((mv, self.after(claim, mv)));
            }
        }

        // Fill `open` with the moves to try. If `Game::bounds` already shows that a move is good, put that move before
        // those that need a search. Such a move tends to have a short proof, because `Game::bounds` mostly decides
        // positions near the end of the game, such as one with two winning threats.
        let mut open = Vec::new();
        let mut need_a_search = Vec::new();
        for mv in order.into_iter().chain(others) {
            let next = self.after(claim, mv);
            match self.hinted(&next) {
                Some(false) => {}
                _ if self.is_proved(&next) => return Ok((mv, next)),
                Some(true) => open.push((mv, next)),
                None => need_a_search.push((mv, next)),
            }
        }
        open.append(&mut need_a_search);
        // If the solver used proof-number search, it may have proved a move that is late in this list, and skipped
        // earlier moves that are hard to decide. To avoid getting stuck on those hard moves, give each move a small
        // node budget, and multiply the budget by 8 after each pass over the list.
        let mut nodes = is_wide.then_some(1);
        while !open.is_empty() {
            for (mv, next) in std::mem::take(&mut open) {
                match self.holds(&next, nodes) {
                    Ok(true) => return Ok((mv, next)),
                    Ok(false) => {}
                    Err(Stop::Unproven(_)) if nodes.is_some() => open.push((mv, next)),
                    Err(other) => return Err(other),
                }
            }
            let budget = self.solver.budget().first(BUDGETED_SHARE);
            nodes = nodes
                .filter(|_| !budget.is_late() && budget.nodes_left() != Some(0))
                .map(|nodes: u64| nodes.saturating_mul(8));
        }
        Err(Stop::Contradiction)
    }

    /// Searches to decide whether `claim` is true. `nodes` is an optional node budget for the search.
    fn holds(&mut self, claim: &ClaimOf<P>, nodes: Option<u64>) -> Searched<bool> {
        let target = claim.movers_target();
        let reaches = |solver: &mut Solver<Arc<P::Hinted>>| solver.reaches(&claim.hinted, target);
        let reaches = match nodes {
            Some(nodes) => within_nodes(self.solver, nodes, reaches)?,
            None => reaches(self.solver)?,
        };
        Ok(reaches == claim.claimant_moves)
    }

    /// Returns whether `claim` can be proved without playing another move: by the outcome of a finished game, by citing
    /// an earlier proof, or by lemmas (the game's shortcuts for proofs).
    fn is_proved(&self, claim: &ClaimOf<P>) -> bool {
        let game = self.solver.game();
        if game.outcome(&claim.hinted).is_some() {
            return self.hinted(claim) == Some(true);
        }
        self.proved
            .earlier(&self.proved.key_of(&claim.view, claim.claimant_moves), claim.target)
            .is_some()
            || match self.problem.lemma(game, claim, &mut Vec::new()) {
                Lemma::None => false,
                Lemma::Proves => true,
                Lemma::Leaves(rest) => self.is_proved(&rest),
            }
    }

    /// Returns whether `claim` is true, judging only by `Game::outcome` and `Game::bounds`, with no search. Returns
    /// `None` if those two methods are not enough to tell.
    fn hinted(&self, claim: &ClaimOf<P>) -> Option<bool> {
        let game = self.solver.game();
        let bounds =
            game.outcome(&claim.hinted).map_or_else(|| game.bounds(&claim.hinted), Bounds::exact);
        bounds.reaches(claim.movers_target()).map(|reaches| reaches == claim.claimant_moves)
    }

    fn moves(&self, claim: &ClaimOf<P>) -> Moves<Move> {
        let game = self.solver.game();
        game.outcome(&claim.hinted)
            .map_or_else(|| self.problem.moves(game, claim), |_| Moves::new())
    }

    fn after(&self, claim: &ClaimOf<P>, mv: Move) -> ClaimOf<P> {
        self.problem.claim_after(self.solver.game(), claim, mv)
    }
}
