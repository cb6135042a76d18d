//! Writes a certificate file, which proves the solver's answers, one case at a time.

use std::io::Write;
use std::sync::Arc;

use game_shell::problem::Case;
use game_shell::report::Searched;
use search::Solver;

use super::claim::{Certify, Claim};
use super::output::Output;
use super::proved::ProvedClaims;
use super::prover::Prover;
use crate::problem::{Answer, Root};

/// The first bytes of every certificate.
pub const MAGIC: &[u8] = b"GAMEPROOF\n";

/// A certificate that is being written. After any error, the output is incomplete and must be discarded.
pub struct Certificate<P: Certify, W> {
    problem: P,
    proved: ProvedClaims<P::View, P::Word>,
    out: Output<W>,
}

impl<P: Certify, W: Write> Certificate<P, W> {
    /// Starts a certificate.
    ///
    /// Each proved *claim* (a statement about a position) is cached, so that later proofs can cite it. The cache may
    /// use up to `memory` bytes. `progress` is called periodically with the number of bytes written.
    pub fn new(problem: &P, memory: usize, writer: W, progress: Box<dyn FnMut(u64)>) -> Self {
        let mut out = Output::new(writer, progress);
        out.pending = [MAGIC, &problem.header()].concat();
        Self { problem: problem.clone(), proved: ProvedClaims::new(memory), out }
    }

    /// Adds the proof of the `answer` that `solver` has just found for `case`.
    pub fn add(
        &mut self,
        solver: &mut Solver<Arc<P::Hinted>>,
        case: &Case,
        answer: &Answer,
    ) -> Searched<()> {
        let Self { problem, proved, out } = self;
        let position = case.position.get();
        // Each case starts with a marker byte. The marker is 2 if the judge's output has a blank line before this
        // case's answer, and 1 otherwise.
        out.pending.push(if case.follows_gap { 2 } else { 1 });
        out.pending.extend(problem.position_bytes(position));
        out.pending.extend(problem.answer_bytes(position, answer));
        proved.restart(problem.symmetries(position));
        let hinted: Root<P> = P::root(solver.game(), position);
        let root = Claim { hinted, view: problem.view(position), claimant_moves: true, target: 0 };
        let claims = problem.claims(solver.game(), root, position, answer);
        let mut prover = Prover { problem, solver, proved, out, steps: 0 };
        claims.into_iter().try_for_each(|claim| {
            let claim = problem.opening(claim, prover.solver, &mut prover.out.pending)?;
            prover.prove(&claim)
        })
    }

    /// Writes the end marker and the checksum.
    pub fn finish(mut self) -> Searched<()> {
        self.out.pending.push(0);
        self.out.finish()
    }
}
