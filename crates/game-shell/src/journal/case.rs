//! Writes the lines about one case.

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

/// Takes each new line, on any thread.
pub type Sink = Arc<dyn Fn(&JournalLine) + Send + Sync>;

/// A line's `question` field, which says what case the line is about.
pub(crate) fn question_of(problem: &Problem, position: &Position) -> String {
    format!("{}:{}", problem.name(), problem.case_word(position))
}

pub(crate) struct CaseJournal {
    pub problem: Problem,
    pub start: Position,
    pub question: String,
    pub words: MoveWords,
    /// The search's score for a journal's value of 1.
    pub unit: Score,
    prover: String,
    sink: Sink,
    /// A hash of each line that the journal has. A stopped search reports again the proofs that it was given, and those
    /// are not written twice.
    held: Mutex<FxHashSet<u64>>,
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
            held: Mutex::default(),
        })
    }

    /// Notes that the journal has this line, and returns whether it is new.
    pub fn hold(&self, place: &str, scores: Bounds) -> bool {
        let hash = FxBuildHasher.hash_one((
            place,
            self.values(scores).lower(),
            self.values(scores).upper(),
        ));
        self.held.lock().is_ok_and(|mut held| held.insert(hash))
    }

    /// Bounds in the search's scores, as a journal's values. Every value is whole, so the ends are rounded inwards.
    pub fn values(&self, scores: Bounds) -> Bounds {
        let lower = scores.lower().map_or(Score::MIN, |lower| -(-lower).div_euclid(self.unit));
        Bounds::new(lower, scores.upper().map_or(Score::MAX, |upper| upper.div_euclid(self.unit)))
    }

    pub fn scores(&self, values: Bounds) -> Bounds {
        let score = |value: Score| value.saturating_mul(self.unit).clamp(-MAX_SCORE, MAX_SCORE);
        Bounds::new(
            values.lower().map_or(Score::MIN, score),
            values.upper().map_or(Score::MAX, score),
        )
    }

    /// Writes a line on the position at `place`, which has to be legal by the plain rules.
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
        // A line cannot say that endless play is infinite.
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

    /// Has `solver`, which searches the position `after` these moves from the case, write a line for each of its
    /// costly proofs that `is_wanted`. That is given the proof's nodes, and the number of moves to it from there.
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
            // The moves are played through, so that a wrong place can never make a false line.
            if is_wanted(proof.nodes, place.moves.len())
                && game.outcome(&proof.position).is_none()
                && let Some(root) = case.board(game, &here, &place)
                && let Some((words, reached)) = case.words.words(game, &root, &place.moves)
                && reached == proof.position
            {
                let text = place.text(&[&before[..], &words].concat());
                let text = proof.open.map(|open| open_text(open, &text)).unwrap_or(text);
                if case.hold(&text, proof.bounds) {
                    case.send(text, proof.bounds, proof.nodes);
                }
            }
        }));
    }

    /// `position` as `game` has it, under the rules of `place`.
    pub fn board(&self, game: &dyn Hinted, position: &Position, place: &Place) -> Option<Position> {
        let board = self.problem.root(game, position);
        place
            .variant
            .as_ref()
            .map_or(Some(board.clone()), |name| self.problem.in_variant(game, &board, name))
    }

    /// The way from `start` to a proof. It is known if the search began at `start`, or one move after it.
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
