//! What the commands need to know of a game. A contest problem and a user's own game both come this way.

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

/// A position, and its place in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case<T = Position> {
    pub position: T,
    /// The number that its answer has, in a format whose answers have one.
    pub number: u64,
    /// Does a blank line come before its answer?
    pub follows_gap: bool,
    /// What a person should be told, if the case may not be what they meant.
    pub doubt: Option<&'static str>,
}

impl<T> Case<T> {
    #[inline]
    pub fn new(position: T) -> Self {
        Self { position, number: 1, follows_gap: false, doubt: None }
    }

    /// The same case, with another form of the position.
    #[inline]
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Case<U> {
        let Self { position, number, follows_gap, doubt } = self;
        Case { position: change(position), number, follows_gap, doubt }
    }
}

/// What a game may use to build tables of its own.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    /// In bytes, at the peak. The game subtracts what it keeps, and the rest goes to the search.
    pub memory: usize,
    /// The calling thread counts as one.
    pub threads: usize,
    /// Once this is cancelled, a table that is half built is given up.
    pub budget: Option<&'a Budget>,
}

impl Allowance<'_> {
    /// So much memory, on one thread.
    pub const fn of(memory: usize) -> Self {
        Self { memory, threads: 1, budget: None }
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.budget.is_some_and(Budget::is_cancelled)
    }
}

/// How much of the machine a search may use, beside the game's rules.
#[derive(Clone, Copy)]
pub struct Resources {
    pub most_threads: usize,
    /// The search's share of the memory cap, from 0 to 1.
    pub search_memory_share: f64,
    /// Is a node so slow that the clock has to be read at each?
    pub has_slow_nodes: bool,
}

impl Resources {
    pub const ALL: Self =
        Self { most_threads: usize::MAX, search_memory_share: 1.0, has_slow_nodes: false };
}

/// What is kept from one case for the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    /// The hints are made for one position.
    Nothing,
    /// The hints serve all positions, but cases seldom meet in one.
    Hints,
    /// Cases share many positions.
    Proofs,
}

pub const OTHER_BUILD: &str = "another build or another rules program may have written it, with other rules; \
    if they are the same, give --same-rules";

/// Any problem, as the commands share it.
pub type Problem = Arc<dyn AnyProblem>;

/// A game, and what is asked about its positions. The defaults suit a user's game.
pub trait AnyProblem: Any + Send + Sync {
    /// The game's name, which is also its program's.
    fn name(&self) -> &str;

    /// The plain rules, with their notation.
    fn rules(&self) -> &Rules;

    /// The position before the first move.
    fn start(&self) -> Position;

    /// The same game in whatever form is fastest to search, for `position` and all that can follow it.
    fn hinted(&self, position: &Position, allowance: &mut Allowance<'_>) -> Arc<dyn Hinted>;

    /// Any of those positions, in the form that `game` has.
    fn root(&self, game: &dyn Hinted, position: &Position) -> Position;

    /// Writes the line that answers a case, without its line end.
    fn write_answer(&self, case: &Case, answer: &Answer, out: &mut String);

    /// The options and `position` as one shell word without `/`. Stored journals hold it.
    fn case_word(&self, position: &Position) -> String;

    /// The position as `grade` gives it to a bot, if the problem has a form of its own for that.
    fn line_for_bot(&self, _position: &Position) -> Option<String> {
        None
    }

    /// The position as JSON repeats it beside its answer, if it does.
    fn position_name(&self, _position: &Position) -> Option<String> {
        None
    }

    /// The position without any record of the moves that led to it. Unlike a key, it tells mirror images apart.
    fn board(&self, position: &Position) -> Handle {
        position.handle()
    }

    /// The word that earlier releases wrote for the same case, if that differs.
    fn former_case_word(&self, _position: &Position) -> Option<String> {
        None
    }

    /// What tells this build of the program from others, as `+HASH`, if its rules may differ from theirs.
    fn build(&self) -> &str {
        ""
    }

    /// May work be taken over from a program whose name and version end in its [`build`](Self::build)?
    fn trusts(&self, _prover: &str) -> bool {
        true
    }

    /// The position that every case follows from, if the cases are lines of play from one position. What a journal holds
    /// about that position serves all of them.
    fn common_origin(&self) -> Option<Position> {
        Some(self.start())
    }

    /// The form that the names of all moves have, if they have one, as in "this is not *two numbers*".
    fn form_of_moves(&self) -> Option<&str> {
        None
    }

    /// A move's name that shows a player how moves are written, if one name does that in every position.
    fn example_move(&self) -> Option<String> {
        None
    }

    /// What `play` has to add to the game's own drawings and refusals.
    fn play_aids(&self) -> Aids {
        Aids::None
    }

    /// What to call the [`question`](Self::question) where a report has to tell it from asking for the value.
    fn question_name(&self) -> Option<&str> {
        None
    }

    /// The label of a case's answer line in an explanation. With none, the line is left out, since it would only repeat
    /// the value and the best move.
    fn answer_label(&self) -> Option<&str> {
        None
    }

    /// The value that JSON gives beside the line of this `answer`. With none, JSON has only the line.
    fn reported_value(&self, answer: &Answer) -> Option<Score> {
        Some(answer.value())
    }

    /// What the rules leave for a search.
    fn resources(&self) -> Resources {
        Resources::ALL
    }

    fn kept(&self) -> Kept {
        Kept::Proofs
    }

    /// The most moves that can still be made, if that is known.
    fn moves_left(&self, _position: &Position) -> Option<u32> {
        None
    }

    fn question(&self, _position: &Position) -> Question {
        Question::BestMove
    }

    /// Puts that question to an `engine` of the [`hinted`](Self::hinted) game.
    fn ask(&self, engine: &mut dyn Engine, position: &Position) -> Searched<Answer> {
        engine.ask(&self.root(engine.game(), position), self.question(position))
    }

    /// Hears that a search with the game's hints is about to begin at `position`, with this `memory` in bytes.
    fn note_memory(&self, _position: &Position, _memory: usize) {}

    /// Hears that a search [had too many positions](Engine::has_too_many_positions), and did not end in an error for that.
    fn note_too_many_positions(&self) {}

    /// Adds what the `engine` can find out about the cause, when its work on `position` has ended in a `stop`.
    fn diagnose(&self, stop: Stop, _engine: &mut dyn Engine, _position: &Position) -> Stop {
        stop
    }

    /// How a journal writes the moves that follow `position`.
    fn move_words(&self, _position: &Position) -> MoveWords {
        MoveWords::Numbered
    }

    /// How a journal says where `board` is, if not by the moves that the search made from `start` to get there.
    fn place_of(&self, _game: &dyn Hinted, _start: &Position, _board: &Position) -> Option<Place> {
        None
    }

    /// The same position under the relaxed rules that a [`Place`] names, if there are such.
    fn in_variant(&self, _game: &dyn Hinted, _board: &Position, _name: &str) -> Option<Position> {
        None
    }

    /// A sentence on why the value is what it is, if the position as a whole has a simple reason.
    fn reason(&self, _position: &Position) -> Option<String> {
        None
    }

    /// Why `position` is not worth starting without a limit, if it is not.
    fn needs_limit(&self, _position: &Position) -> Option<String> {
        None
    }
}

impl dyn AnyProblem {
    /// `position`, ready to be put into words.
    pub fn situation(&self, position: &Position) -> Situation<'_, Rules> {
        Situation::new(self.rules(), position)
    }

    /// The position after some legal moves.
    pub fn after(&self, position: &Position, moves: &[Move]) -> Position {
        moves.iter().fold(position.clone(), |position, &mv| {
            self.rules().play(&position, mv).into_position()
        })
    }

    /// The line that [`write_answer`](AnyProblem::write_answer) writes.
    pub fn answer_line(&self, case: &Case, answer: &Answer) -> String {
        let mut line = String::new();
        self.write_answer(case, answer, &mut line);
        line
    }

    /// The problem that this is known to be.
    pub fn typed<P: AnyProblem>(&self) -> &P {
        (self as &dyn Any).downcast_ref().expect("a program has one kind of problem")
    }
}
