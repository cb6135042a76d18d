//! [`AnyProblem`], the interface between the commands (such as `solve` and `play`) and a game. It is implemented both
//! for programming-contest problems and for users' own games.
//!
//! - A *case* is one input position to solve.
//! - The *plain rules* are the game in its simplest form, used to parse, show and check moves.
//! - The *hinted* game is the form that is searched. It adds hints, such as bounds and move ordering, and may use
//!   another position type.
//! - A *journal* is a file of proofs from which a long solve can resume.

use std::any::Any;
use std::sync::Arc;

use search::{Budget, Score};

use crate::engine::{Engine, Hinted};
use crate::erased::{Handle, Move, Position, Rules};
use crate::place::{MoveWords, Place};
use crate::playing::Aids;
use crate::question::{Answer, Question};
use crate::report::{Searched, Stop};
use crate::situation::Situation;

/// One position from the input, with the details needed to print its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case<T = Position> {
    pub position: T,
    /// The case number to print, if the output format numbers its answers.
    pub number: u64,
    /// True if a blank line is printed before this case's answer.
    pub follows_gap: bool,
    /// A note to show if the input is valid but may not be what the user meant.
    pub doubt: Option<&'static str>,
}

impl<T> Case<T> {
    #[inline]
    pub fn new(position: T) -> Self {
        Self { position, number: 1, follows_gap: false, doubt: None }
    }

    /// Converts the position with `change`, and keeps the other fields.
    #[inline]
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Case<U> {
        let Self { position, number, follows_gap, doubt } = self;
        Case { position: change(position), number, follows_gap, doubt }
    }
}

/// The resources that a game may use to precompute the lookup tables that speed up its search.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    /// The peak memory allowed, in bytes. If the game keeps any tables, it must subtract their size from this field.
    /// The search gets the remaining memory.
    pub memory: usize,
    /// The number of threads allowed, including the calling thread.
    pub threads: usize,
    /// If this budget is cancelled, the game abandons any lookup table that it is still building.
    pub budget: Option<&'a Budget>,
}

impl Allowance<'_> {
    /// Returns an allowance of `memory` bytes and one thread.
    pub const fn of(memory: usize) -> Self {
        Self { memory, threads: 1, budget: None }
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.budget.is_some_and(Budget::is_cancelled)
    }
}

/// The limits that a game's implementation puts on the search. For example, rules that run in another process may
/// need some of the memory, and support only one thread.
#[derive(Clone, Copy)]
pub struct Resources {
    pub most_threads: usize,
    /// The search's share of the memory cap, from 0 to 1.
    pub search_memory_share: f64,
    /// True if visiting a node takes so long that the search must check the time limit at every node.
    pub has_slow_nodes: bool,
}

impl Resources {
    pub const ALL: Self =
        Self { most_threads: usize::MAX, search_memory_share: 1.0, has_slow_nodes: false };
}

/// The state that the solver reuses from one case to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    /// Rebuild everything, because the game from `AnyProblem::hinted` is valid for only one case.
    Nothing,
    /// Keep the game from `AnyProblem::hinted`, but clear the transposition table, because cases rarely share
    /// positions.
    Hints,
    /// Keep both the game and the transposition table, because cases share many positions.
    Proofs,
}

pub const OTHER_BUILD: &str = "another build or another rules program may have written it, with other rules; \
    if the rules are the same, give --same-rules";

/// A shared pointer to any problem.
pub type Problem = Arc<dyn AnyProblem>;

/// A game, together with the question to answer about its positions, such as "who wins?". The default methods suit a
/// user's own game. A programming-contest problem overrides them.
pub trait AnyProblem: Any + Send + Sync {
    /// Returns the game's name, which is also the program's name.
    fn name(&self) -> &str;

    /// Returns the *plain rules*: the game in its simplest form, with its notation. They are used to parse, show and
    /// check moves, while searches use [`hinted`](Self::hinted).
    fn rules(&self) -> &Rules;

    /// Returns the position before the first move.
    fn start(&self) -> Position;

    /// Returns the form of the game that is fastest to search, with hints such as bounds and move ordering. The
    /// returned game need only be valid for `position` and the positions reachable from there.
    fn hinted(&self, position: &Position, allowance: &mut Allowance<'_>) -> Arc<dyn Hinted>;

    /// Converts a position of [`rules`](Self::rules) to a position of `game`. `game` must have come from
    /// [`hinted`](Self::hinted).
    fn root(&self, game: &dyn Hinted, position: &Position) -> Position;

    /// Appends the answer line for `case` to `out`, without a newline.
    fn write_answer(&self, case: &Case, answer: &Answer, out: &mut String);

    /// Encodes the game's options and `position` as one shell word that contains no `/`. Journals (files of proofs
    /// from earlier runs) identify an input position by this word, so its format must not change.
    fn case_word(&self, position: &Position) -> String;

    /// Returns the line of text that describes `position` to a bot being tested by the `grade` command. With `None`,
    /// `grade` uses its generic format.
    fn line_for_bot(&self, _position: &Position) -> Option<String> {
        None
    }

    /// Returns the `position` field of an answer in JSON, or `None` to omit the field.
    fn position_name(&self, _position: &Position) -> Option<String> {
        None
    }

    /// Returns an identifier for the position that does not depend on the moves that led to it. A position and its
    /// mirror image have different identifiers, although they may have the same search key.
    fn board(&self, position: &Position) -> Handle {
        position.handle()
    }

    /// Returns the [`case_word`](Self::case_word) that earlier releases wrote for this position, if they used a
    /// different format. This method keeps old journals readable.
    fn former_case_word(&self, _position: &Position) -> Option<String> {
        None
    }

    /// Returns an identifier for this build of the program, in the form `+HASH`. Returns an empty string if the
    /// game's rules cannot differ from one build to another.
    fn build(&self) -> &str {
        ""
    }

    /// Returns true if this program may reuse results from another run, such as a journal. `prover` identifies the
    /// program that saved the results, and ends in that program's [`build`](Self::build).
    fn trusts(&self, _prover: &str) -> bool {
        true
    }

    /// Returns the position from which all cases (input positions) are reached, or `None` if the cases are unrelated.
    /// The journal's proofs about the returned position are loaded for every case.
    fn common_origin(&self) -> Option<Position> {
        Some(self.start())
    }

    /// Describes the format that all move names share, if any, for error messages. An example is `two numbers`.
    fn form_of_moves(&self) -> Option<&str> {
        None
    }

    /// Returns the move that the `play` command shows as an example of what to type. With `None`, `play` shows the
    /// first legal move.
    fn example_move(&self) -> Option<String> {
        None
    }

    /// Returns the extra information that the `play` command should print. Override this method if the game neither
    /// draws the score nor explains why a move is illegal.
    fn play_aids(&self) -> Aids {
        Aids::None
    }

    /// Returns a name for the [`question`](Self::question), such as `the judge's question`.
    ///
    /// The `compare` command answers only that question, while `tree` finds the exact value. Their node counts can
    /// therefore differ. Both commands print a note about this, and the note uses the name.
    fn question_name(&self) -> Option<&str> {
        None
    }

    /// Returns the label that the `explain` command prints before the line from [`write_answer`](Self::write_answer).
    /// With `None`, `explain` omits that line. Return `None` if the line would only repeat the value and the best
    /// move.
    fn answer_label(&self) -> Option<&str> {
        None
    }

    /// Returns the `value` field of a proven answer in JSON, or `None` to omit both `value` and `move`.
    fn reported_value(&self, answer: &Answer) -> Option<Score> {
        Some(answer.value())
    }

    /// Returns the limits that the game puts on the search's threads and memory.
    fn resources(&self) -> Resources {
        Resources::ALL
    }

    fn kept(&self) -> Kept {
        Kept::Proofs
    }

    /// Returns an upper bound on the number of moves left in the game, if one is known.
    fn moves_left(&self, _position: &Position) -> Option<u32> {
        None
    }

    fn question(&self, _position: &Position) -> Question {
        Question::BestMove
    }

    /// Answers the [`question`](Self::question) for `position`. `engine` must be a solver for the
    /// [`hinted`](Self::hinted) game.
    fn ask(&self, engine: &mut dyn Engine, position: &Position) -> Searched<Answer> {
        engine.ask(&self.root(engine.game(), position), self.question(position))
    }

    /// Lets an implementation warn the user if `memory` bytes are too few to solve `position`. This method is called
    /// while a solver is being built, but only if that solver uses the game's hints.
    fn note_memory(&self, _position: &Position, _memory: usize) {}

    /// Called after a search in which the game's [positions did not fit in memory](Engine::has_too_many_positions).
    /// This method is not called if the search ended in a `Stop::Search` error.
    fn note_too_many_positions(&self) {}

    /// Called when the search of `position` has stopped without a result, for the reason given in `stop`. An
    /// implementation may use `engine` to investigate, and return a more helpful error.
    fn diagnose(&self, stop: Stop, _engine: &mut dyn Engine, _position: &Position) -> Stop {
        stop
    }

    /// Returns the format in which a journal records the moves played from `position`.
    fn move_words(&self, _position: &Position) -> MoveWords {
        MoveWords::Numbered
    }

    /// Returns a sequence of moves that leads from `start` to `board`. A journal identifies `board` by these moves.
    /// With `None`, the journal uses the moves that the search played to reach `board`.
    fn place_of(&self, _game: &dyn Hinted, _start: &Position, _board: &Position) -> Option<Place> {
        None
    }

    /// Converts `board` to the variant of the rules called `name`, in which one player is handicapped (see
    /// [`Place::variant`]). Returns `None` if the game has no such variant.
    fn in_variant(&self, _game: &dyn Hinted, _board: &Position, _name: &str) -> Option<Position> {
        None
    }

    /// Returns a sentence that explains the position's value, if there is a simple reason for it.
    fn reason(&self, _position: &Position) -> Option<String> {
        None
    }

    /// Returns a message if `position` is too hard to search without a time or node limit.
    fn needs_limit(&self, _position: &Position) -> Option<String> {
        None
    }
}

impl dyn AnyProblem {
    /// Returns a [`Situation`] for showing `position` to the user.
    pub fn situation(&self, position: &Position) -> Situation<'_, Rules> {
        Situation::new(self.rules(), position)
    }

    /// Plays the legal `moves` from `position`, and returns the final position.
    pub fn after(&self, position: &Position, moves: &[Move]) -> Position {
        moves.iter().fold(position.clone(), |position, &mv| {
            self.rules().play(&position, mv).into_position()
        })
    }

    /// Returns the output of [`write_answer`](AnyProblem::write_answer) as a new string.
    pub fn answer_line(&self, case: &Case, answer: &Answer) -> String {
        let mut line = String::new();
        self.write_answer(case, answer, &mut line);
        line
    }

    /// Downcasts to the concrete problem. Panics if its type is not `P`.
    pub fn typed<P: AnyProblem>(&self) -> &P {
        (self as &dyn Any).downcast_ref().expect("a program has one kind of problem")
    }
}
