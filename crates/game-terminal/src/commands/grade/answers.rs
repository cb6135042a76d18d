//! All the moves that a bot has given, by position.

use game_shell::erased::{Handle, Move, Position};
use game_shell::problem::Problem;
use game_shell::situation::repeats;
use rustc_hash::FxHashMap;
use search::Score;

use super::valuer::Verdict;
use super::walk::{Node, Origin};

/// What makes two positions the same for a bot, whatever moves led to them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct PositionKey {
    board: Handle,
    mover: usize,
    /// The mover's lead in points. It is left at 0 in a game that repeats, where it could grow without end.
    lead: Score,
}

impl PositionKey {
    pub fn of(problem: &Problem, position: &Position) -> Self {
        let now = problem.situation(position);
        let lead = if repeats(now.game, position) { 0 } else { now.lead };
        Self { board: problem.board(position), mover: now.mover, lead }
    }
}

/// A position's place in [`Answers::asked`].
pub(super) type AnswerId = usize;

/// A position that was put to the bot.
pub(super) struct Asked {
    /// This knows the moves by which a walk came to it.
    pub position: Position,
    pub origin: Origin,
    /// The different moves that the bot gave there. Only a random bot has more than one.
    pub choices: Vec<Choice>,
    /// Has it been asked about `--tries` times since the bot was found to be random?
    pub is_sampled: bool,
}

pub(super) struct Choice {
    pub mv: Move,
    /// This is `None` until a walk has the move judged.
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

    /// The id of a node's position, which is added with no choices if it is new.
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
            // It was met in an ending, and now turns out to arise in the bot's own games too.
            self.asked[id].position = position.clone();
            self.asked[id].origin = origin;
        }
        id
    }

    /// The positions with these `ids`, and then the same again, `times` in all.
    pub fn repeated(&self, ids: &[AnswerId], times: usize) -> Vec<Position> {
        let repeated = ids.iter().cycle().take(ids.len() * times);
        repeated.map(|&id| self.asked[id].position.clone()).collect()
    }

    /// Notes the bot's `moves` in the positions that [`repeated`](Self::repeated) gave for these `ids`.
    pub fn record(&mut self, ids: &[AnswerId], moves: &[Move]) {
        for (&id, &mv) in ids.iter().cycle().zip(moves) {
            let choices = &mut self.asked[id].choices;
            if choices.iter().all(|choice| choice.mv != mv) {
                choices.push(Choice { mv, verdict: None });
            }
        }
    }

    /// Has the bot given different moves for one position?
    pub fn are_random(&self) -> bool {
        self.asked.iter().any(|asked| asked.choices.len() > 1)
    }

    /// The number of positions in which some move has a verdict of this kind.
    pub fn count(&self, is_wanted: impl Fn(Verdict) -> bool) -> usize {
        let has_one = |asked: &&Asked| {
            asked.choices.iter().any(|choice| choice.verdict.is_some_and(&is_wanted))
        };
        self.asked.iter().filter(has_one).count()
    }
}
