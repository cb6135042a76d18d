//! What a journal holds, and how a solver takes that in and adds to it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use search::{Bounds, Game, JournalLine, Solver};

use super::place::{Names, Place, Unit, question};
use crate::problem::{Move, Position, Problem, Root};

/// Takes each new line, on any thread.
pub type Sink = Arc<dyn Fn(&JournalLine) + Send + Sync>;

/// A whole line about one of the cases.
pub(super) struct Stored {
    /// In the file, from 1.
    pub number: u64,
    pub place: Box<str>,
    pub values: Bounds,
    pub nodes: u64,
}

/// The lines that were read, by question, and where new ones go.
pub struct Journal {
    pub(super) stored: FxHashMap<String, Vec<Stored>>,
    sink: Sink,
}

impl Journal {
    /// It holds nothing yet.
    pub fn new(sink: Sink) -> Self {
        Self { stored: FxHashMap::default(), sink }
    }

    /// How many lines are about the cases.
    pub fn lines(&self) -> usize {
        self.stored.values().map(Vec::len).sum()
    }

    pub(super) fn case<P: Problem>(
        &self,
        problem: &P,
        position: &Position<P>,
    ) -> CaseJournal<Move<P>> {
        CaseJournal {
            question: question(problem, position),
            names: Names::new(problem.rules(), position),
            unit: Unit::of(problem),
            prover: format!("{}-{}", P::NAME, env!("CARGO_PKG_VERSION")),
            sink: Arc::clone(&self.sink),
        }
    }

    pub(super) fn about<M>(&self, case: &CaseJournal<M>) -> &[Stored] {
        self.stored.get(&case.question).map_or(&[], Vec::as_slice)
    }

    /// Gives `solver` what is known about a case, and has it report what it proves.
    pub(crate) fn attach<P: Problem>(
        &self,
        problem: &P,
        position: &Position<P>,
        solver: &mut Solver<P::Hinted<'_>>,
    ) {
        let (case, root) = (self.case(problem, position), P::root(solver.game(), position));
        for line in self.about(&case).iter().filter(|line| line.values != Bounds::ANY) {
            if let Some((_, board, scores)) = case.read::<P>(line, solver.game(), &root) {
                // Contradictions were refused on reading, and the search will meet a lack of memory for itself.
                let _ = solver.accept(&board, scores, line.nodes);
            }
        }
        let start = position.clone();
        solver.on_proof(move |game, board, scores, nodes| {
            Place::of::<P>(game, &start, board).inspect(|place| case.write(place, scores, nodes));
        });
    }
}

/// Reads and writes lines about one case. `M` is the move.
pub(super) struct CaseJournal<M> {
    pub question: String,
    pub names: Names<M>,
    pub unit: Unit,
    prover: String,
    sink: Sink,
}

impl<M: Copy + Eq> CaseJournal<M> {
    /// A line's place, the position there and its bounds in scores, unless the place is none of this case.
    pub fn read<'a, P: Problem<Rules: Game<Move = M>>>(
        &self,
        line: &Stored,
        game: &P::Hinted<'a>,
        root: &Root<'a, P>,
    ) -> Option<(Place<M>, Root<'a, P>, Bounds)> {
        let place = self.names.read(&line.place)?;
        let board = place.board::<P>(game, root)?;
        Some((place, board, self.unit.scores(line.values)))
    }

    pub fn write(&self, place: &Place<M>, scores: Bounds, nodes: u64) {
        (self.sink)(&JournalLine {
            prover: self.prover.clone(),
            question: self.question.clone(),
            position: self.names.write(place),
            bounds: self.unit.values(scores),
            nodes,
        });
    }
}
