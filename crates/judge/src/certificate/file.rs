//! A certificate, one case at a time.

use std::io::Write;

use super::claim::{Certify, Claim};
use super::known::Known;
use super::output::{NotCertified, Output};
use super::prover::Prover;
use crate::problem::{CaseOf, Move, Searched};
use crate::solving::{CaseSolver, Reply, Settings};

/// How every certificate begins.
pub const MAGIC: &[u8] = b"GAMEPROOF\n";
const VERSION: u8 = 1;

/// Answers cases, and writes their proofs for as long as every one succeeds.
pub struct Certificate<'a, P: Certify, W> {
    solver: CaseSolver<'a, P>,
    known: Known<P::View>,
    out: Result<Output<W>, NotCertified<Move<P>>>,
}

impl<'a, P: Certify, W: Write> Certificate<'a, P, W> {
    /// Half of the memory goes to the solver, and half to the claims. `progress` hears the size so far.
    pub fn new(
        problem: &'a P,
        settings: Settings<'a>,
        writer: W,
        progress: impl FnMut(u64) + 'static,
    ) -> Self {
        let memory = settings.memory / 2;
        let mut out = Output::new(writer, Box::new(progress));
        out.pending = [MAGIC, &[VERSION], &problem.header()].concat();
        let settings = Settings { memory, ..settings };
        Self { solver: CaseSolver::new(problem, settings), known: Known::new(memory), out: Ok(out) }
    }

    /// Answers `case`, and adds its proof. The two share the limits for one case.
    pub fn add(&mut self, case: &CaseOf<P>) -> Searched<P, Reply<P::Answer, Move<P>>> {
        let (problem, position, known) = (self.solver.problem, &case.position, &mut self.known);
        let Ok(out) = &mut self.out else { return self.solver.reply(position, None) };
        let standing = self.solver.standing.clone();
        let (reply, written) = self.solver.with(position, |session, root| {
            let answer = match problem.answer(position, root, session) {
                Ok(answer) => answer,
                Err(error) => return (Reply::from_search(Err(error)), Err(NotCertified::Limit)),
            };
            standing.leave_root();
            out.pending.push(if case.follows_gap { 2 } else { 1 });
            problem.write_statement(position, &answer, &mut out.pending);
            known.restart(problem.symmetries(position));
            let root = Claim {
                hinted: root.clone(),
                view: problem.view(position),
                claimant_moves: true,
                target: 0,
            };
            let claims = problem.claims(session.game(), root, position, &answer);
            let mut prover = Prover { problem, session, known, out, steps: 0 };
            let written = claims.into_iter().try_for_each(|claim| {
                let claim = problem.opening(claim, prover.session, &mut prover.out.pending)?;
                prover.prove(&claim)
            });
            (Ok(Reply::Proven(answer)), written)
        });
        if let Err(cause) = written {
            self.out = Err(cause);
        }
        reply
    }

    /// Why there will be no certificate, once that is known.
    pub fn failure(&self) -> Option<&NotCertified<Move<P>>> {
        self.out.as_ref().err()
    }

    /// Ends the certificate, and gives the writer back. After an error, what was written is of no use.
    pub fn finish(self) -> Result<W, NotCertified<Move<P>>> {
        let mut out = self.out?;
        out.pending.push(0);
        out.finish()
    }
}
