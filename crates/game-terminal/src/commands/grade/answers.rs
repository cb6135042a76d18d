//! Stores the moves that the bot has played in each position.
//!
//! The positions come from *walks* (see `walk.rs`). A walk explores every sequence of moves that an opponent could play
//! against the bot. It begins either at the start position or at random endgame positions.

use game_shell::erased::{Handle, Move, Position};
use game_shell::problem::Problem;
use game_shell::situation::repeats;
use rustc_hash::FxHashMap;
use search::Score;

use super::valuer::Verdict;
use super::walk::{Node, Origin};

/// Identifies a position as the bot sees it, regardless of the moves that led to it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct PositionKey {
    board: Handle,
    mover: usize,
    /// The number of points by which the player to move is ahead. This is always 0 in a game whose positions can
    /// repeat. In such a game the lead could grow forever, which would give one board infinitely many keys.
    lead: Score,
}

impl PositionKey {
    pub fn of(problem: &Problem, position: &Position) -> Self {
        let now = problem.situation(position);
        let lead = if repeats(now.game, position) { 0 } else { now.lead };
        Self { board: problem.board(position), mover: now.mover, lead }
    }
}

/// An index into [`Answers::asked`].
pub(super) type AnswerId = usize;

/// A position that the bot was asked about, with the bot's replies.
pub(super) struct Asked {
    /// The position, including the moves by which a walk reached it.
    pub position: Position,
    pub origin: Origin,
    /// The distinct moves that the bot played here. Only a random bot has more than one.
    pub choices: Vec<Choice>,
    /// A random bot is asked about each position `--tries` times, to see which moves it can choose. This flag is true
    /// once that has been done for this position.
    pub is_sampled: bool,
}

pub(super) struct Choice {
    pub mv: Move,
    /// The solver's verdict on the move, or `None` if the move has not been graded yet.
    pub verdict: Option<Verdict>,
}

#[derive(Default)]
pub(super) struct Answers {
    pub asked: Vec<Asked>,
    ids: FxHashMap<PositionKey, AnswerId>,
}

impl Answers {
    pub fn find(&self, problem: &Problem, position: &Position) -> Option<&Asked> {
        self.ids.get(&PositionKey::of(problem, position)).map(|&id| &self.asked[id])
    }

    /// Returns the `AnswerId` for the node's position. A new position is added to `asked`, with no `choices` yet.
    pub fn id_of(
        &mut self,
        problem: &Problem,
        &Node { ref position, origin, .. }: &Node,
    ) -> AnswerId {
        let id = *self.ids.entry(PositionKey::of(problem, position)).or_insert(self.asked.len());
        if id == self.asked.len() {
            self.asked.push(Asked {
                position: position.clone(),
                origin,
                choices: Vec::new(),
                is_sampled: false,
            });
        } else if origin < self.asked[id].origin {
            // The stored moves reach this position through a random endgame, but the bot has now reached it in a game
            // from the start. Store that game's moves instead. A game that the bot really plays makes a better example
            // in the report.
            self.asked[id].position = position.clone();
            self.asked[id].origin = origin;
        }
        id
    }

    /// Returns the positions that have these `ids`. The whole list is repeated `times` times, as in `a, b, a, b`.
    pub fn repeated(&self, ids: &[AnswerId], times: usize) -> Vec<Position> {
        let repeated = ids.iter().cycle().take(ids.len() * times);
        repeated.map(|&id| self.asked[id].position.clone()).collect()
    }

    /// Records the bot's replies. `moves` has one reply for each position in [`repeated(ids, times)`](Self::repeated).
    pub fn record(&mut self, ids: &[AnswerId], moves: &[Move]) {
        for (&id, &mv) in ids.iter().cycle().zip(moves) {
            let choices = &mut self.asked[id].choices;
            if choices.iter().all(|choice| choice.mv != mv) {
                choices.push(Choice { mv, verdict: None });
            }
        }
    }

    /// Returns true if the bot has played different moves in the same position.
    pub fn are_random(&self) -> bool {
        self.asked.iter().any(|asked| asked.choices.len() > 1)
    }

    /// Counts the positions where `is_wanted(verdict)` is true for at least one of the bot's moves.
    pub fn count(&self, is_wanted: impl Fn(Verdict) -> bool) -> usize {
        let has_one = |asked: &&Asked| {
            asked.choices.iter().any(|choice| choice.verdict.is_some_and(&is_wanted))
        };
        self.asked.iter().filter(has_one).count()
    }
}
