//! Writes the journal lines for one *case* (an input position). A journal is a file of proofs from which a long solve
//! can resume.
//!
//! Each line records proven bounds on the value of one position. The line identifies that position by its *place*:
//! the sequence of moves that leads there from the case.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

use rustc_hash::{FxBuildHasher, FxHashSet};
use search::{Bounds, JournalLine, MAX_SCORE, Score};

use crate::engine::{Engine, Hinted, Proof};
use crate::erased::{Move, Position};
use crate::place::{MoveWords, Place, open_text};
use crate::problem::Problem;
use crate::situation::legal_moves;
use crate::text::is_infinite;

/// A callback that receives each new journal line. It may be called from any thread.
pub type Sink = Arc<dyn Fn(&JournalLine) + Send + Sync>;

/// Returns the `question` field of a journal line, which identifies the game and the case.
pub(crate) fn question_of(problem: &Problem, position: &Position) -> String {
    format!("{}:{}", problem.name(), problem.case_word(position))
}

pub(crate) struct CaseJournal {
    pub problem: Problem,
    pub start: Position,
    pub question: String,
    pub words: MoveWords,
    /// The number by which search scores are divided before they are written to the journal. For example, if the
    /// search scores a win as 100 and `unit` is 100, the journal records a win as 1.
    pub unit: Score,
    prover: String,
    sink: Sink,
    /// Prevents duplicate lines, by holding a hash of each line that is known to be in the journal. Without this set,
    /// a stopped search could write proofs that it had only loaded from the journal.
    seen: Mutex<FxHashSet<u64>>,
}

impl CaseJournal {
    pub fn new(problem: &Problem, position: &Position, sink: Sink) -> Arc<Self> {
        Arc::new(Self {
            problem: Arc::clone(problem),
            start: position.clone(),
            question: question_of(problem, position),
            words: problem.move_words(position),
            unit: problem.question(position).unit(),
            prover: format!("{}-{}{}", problem.name(), env!("CARGO_PKG_VERSION"), problem.build()),
            sink,
            seen: Mutex::default(),
        })
    }

    /// Records that the journal contains a line with these bounds for `place`. Returns true if that line had not been
    /// seen before.
    pub fn mark_seen(&self, place: &str, scores: Bounds) -> bool {
        let hash = FxBuildHasher.hash_one((
            place,
            self.values(scores).lower(),
            self.values(scores).upper(),
        ));
        self.seen.lock().is_ok_and(|mut seen| seen.insert(hash))
    }

    /// Converts bounds from search scores to journal values, by dividing them by `unit`. Every exact score is a
    /// multiple of `unit`, so it is safe to round the lower bound up and the upper bound down.
    pub fn values(&self, scores: Bounds) -> Bounds {
        let lower = scores.lower().map_or(Score::MIN, |lower| -(-lower).div_euclid(self.unit));
        Bounds::new(lower, scores.upper().map_or(Score::MAX, |upper| upper.div_euclid(self.unit)))
    }

    /// Converts bounds from journal values to search scores, by multiplying them by `unit`.
    pub fn scores(&self, values: Bounds) -> Bounds {
        let score = |value: Score| value.saturating_mul(self.unit).clamp(-MAX_SCORE, MAX_SCORE);
        Bounds::new(
            values.lower().map_or(Score::MIN, score),
            values.upper().map_or(Score::MAX, score),
        )
    }

    /// Writes a journal line with bounds on the position that the moves in `place` lead to. Panics if those moves are
    /// illegal under `AnyProblem::rules`.
    pub fn write(&self, place: &Place, scores: Bounds, nodes: u64) {
        self.send(self.text(place), scores, nodes);
    }

    pub fn text(&self, place: &Place) -> String {
        place.text(
            &self
                .words
                .words(self.problem.rules(), &self.start, &place.moves)
                .expect("the moves are legal")
                .0,
        )
    }

    fn send(&self, position: String, scores: Bounds, nodes: u64) {
        // Some games give an infinite value to play that never ends. The journal format cannot represent that value.
        if [scores.lower(), scores.upper()].into_iter().flatten().any(is_infinite) {
            return;
        }
        let prover = self.prover.clone();
        let question = self.question.clone();
        (self.sink)(&JournalLine {
            prover,
            question,
            position,
            bounds: self.values(scores),
            nodes,
        });
    }

    /// Makes `solver` write a journal line for each expensive proof that it finds. `after` must be the moves that
    /// lead from the case to the position that the solver is searching.
    ///
    /// A proof is written only if `is_wanted(nodes, distance)` returns true. `nodes` is the proof's node count, and
    /// `distance` is the number of moves from the searched position to the proved position.
    pub fn listen(
        self: &Arc<Self>,
        solver: &mut dyn Engine,
        after: &[Move],
        is_wanted: fn(u64, usize) -> bool,
    ) {
        let Some((before, here)) = self.words.words(self.problem.rules(), &self.start, after)
        else {
            return;
        };
        let case = Arc::clone(self);
        solver.on_proof(Box::new(move |game, proof| {
            let Some(place) = case.place_of(game, &here, &proof) else { return };
            // Replay the moves in `place`, and check that they reach the proved position. Otherwise a wrong list of
            // moves could make the journal record these bounds for another position.
            if is_wanted(proof.nodes, place.moves.len())
                && game.outcome(&proof.position).is_none()
                && let Some(root) = case.board(game, &here, &place)
                && let Some((words, reached)) = case.words.words(game, &root, &place.moves)
                && reached == proof.position
            {
                let text = place.text(&[&before[..], &words].concat());
                let text = proof.open.map(|open| open_text(open, &text)).unwrap_or(text);
                if case.mark_seen(&text, proof.bounds) {
                    case.send(text, proof.bounds, proof.nodes);
                }
            }
        }));
    }

    /// Converts `position` from the plain rules (`AnyProblem::rules`) to the form that the solver searches (`game`).
    /// If `place.variant` is set, also converts the result to that variant of the rules (see `Game::relaxed`).
    pub fn board(&self, game: &dyn Hinted, position: &Position, place: &Place) -> Option<Position> {
        let board = self.problem.root(game, position);
        place
            .variant
            .as_ref()
            .map_or(Some(board.clone()), |name| self.problem.in_variant(game, &board, name))
    }

    /// Returns the moves from `start` to the proof's position, or `None` if they are unknown.
    ///
    /// Asks `AnyProblem::place_of` first. If that returns `None`, uses the moves that the search played. Those moves
    /// can be used only if the search began at `start` or at a child of `start`.
    fn place_of(&self, game: &dyn Hinted, start: &Position, proof: &Proof) -> Option<Place> {
        self.problem.place_of(game, start, &proof.position).or_else(|| {
            let root = self.problem.root(game, start);
            let (origin, moves) = proof.way.as_ref()?;
            if *origin == root {
                return Some(Place::after(moves));
            }
            let first = legal_moves(game, &root)
                .into_iter()
                .find(|&mv| game.play(&root, mv).position() == origin)?;
            Some(Place::after(&[&[first], &moves[..]].concat()))
        })
    }
}
