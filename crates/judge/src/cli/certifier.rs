//! Connects the `prove` command to the code that writes certificates: proof files that `proof-check` verifies.

use std::fs::File;
use std::sync::Arc;

use bytesize::ByteSize;
use game_shell::engine::Engine;
use game_shell::erased::Position;
use game_shell::problem::Case;
use game_shell::question::Answer;
use game_shell::report::Searched;
use game_terminal::console::Console;
use game_terminal::program::{ProofFile, ProofWriter};

use crate::certificate::{Certificate, Certify, MAGIC};
use crate::problem::typed;

/// Returns the certificate writer for `problem`.
///
/// `P` must be the problem type that is actually searched. The reason is that the writer downcasts a type-erased solver
/// to a solver of `P::Hinted`, the optimized form of `P`'s game.
///
/// Some problems, such as `tic4`, convert themselves to another type in [`Problem::erased`](crate::Problem::erased).
/// For those problems, `P` must be the converted type.
pub fn certifier<P: Certify>(problem: P) -> Box<dyn ProofWriter> {
    Box::new(Certifier(problem))
}

struct Certifier<P>(P);

impl<P: Certify> ProofWriter for Certifier<P> {
    /// Checks whether `file` is a valid certificate for exactly these `cases`. A valid certificate with no cases is
    /// also accepted.
    fn proves(&self, file: &[u8], cases: &[Position]) -> bool {
        let is_stated = |(&start, case): (&usize, &Position)| {
            file[start..].starts_with(&self.0.position_bytes(case.get()))
        };
        // A certificate does not store the length of each proof, so the only way to find where each case starts is to
        // run the checker on the whole file.
        let mut starts = Vec::new();
        file.starts_with(&[MAGIC, &self.0.header()].concat())
            && proof_check::check(file, |_, proved| starts.push(proved.start)).is_ok()
            && (starts.is_empty()
                || starts.len() == cases.len() && starts.iter().zip(cases).all(is_stated))
    }

    fn start(&self, memory: usize, draft: File, console: &Console) -> Box<dyn ProofFile> {
        Box::new(Certificate::new(&self.0, memory, draft, progress(console)))
    }
}

/// Returns a callback that updates the progress line with the number of bytes written so far.
fn progress(console: &Console) -> Box<dyn FnMut(u64)> {
    let line = Arc::clone(&console.progress);
    Box::new(move |bytes| line.show(|| format!("writing the certificate: {}", ByteSize(bytes))))
}

impl<P: Certify> ProofFile for Certificate<P, File> {
    fn add(&mut self, engine: &mut dyn Engine, case: &Case, answer: &Answer) -> Searched<()> {
        Self::add(self, engine.typed(), case, &typed(answer))
    }

    fn finish(self: Box<Self>) -> Searched<()> {
        Self::finish(*self)
    }
}
