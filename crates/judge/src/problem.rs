//! What a game supplies to be a contest problem.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use game_kit::Notation;
use game_kit::internal::{Session, Situation};
use search::{Game, Score};

use crate::input::{Input, InputError, Syntax};

/// A problem's move, in its plain rules and with its hints alike.
pub type Move<P> = <<P as Problem>::Rules as Game>::Move;
/// A problem's position, as people see it.
pub type Position<P> = <<P as Problem>::Rules as Game>::Position;
/// The same, as the search sees it.
pub type Root<'a, P> = <<P as Problem>::Hinted<'a> as Game>::Position;
/// The result of a search.
pub type Searched<P, T> = Result<T, search::Error<Move<P>>>;
/// A problem's case.
pub type CaseOf<P> = Case<Position<P>>;

/// A position, and its place in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case<T> {
    /// The position.
    pub position: T,
    /// The number that its answer has, in a format whose answers have one.
    pub number: u64,
    /// Does a blank line come before its answer?
    pub follows_gap: bool,
}

impl<T> From<T> for Case<T> {
    #[inline]
    fn from(position: T) -> Self {
        Self { position, number: 1, follows_gap: false }
    }
}

/// What a game may use to build tables of its own.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    /// In bytes, at the peak. What the game does not keep goes to the search.
    pub memory: usize,
    /// The caller's is one of them.
    pub threads: usize,
    /// Once this is set, a table that is half built is given up.
    pub cancel: Option<&'a AtomicBool>,
}

impl Allowance<'_> {
    /// So much memory, on one thread.
    pub const fn of(memory: usize) -> Self {
        Self { memory, threads: 1, cancel: None }
    }

    /// Is the flag set?
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

/// A contest problem: its game, and how the search answers the judge's question.
pub trait Problem: Sized + Sync + 'static {
    /// The plain rules, with their notation.
    type Rules: Notation<Position: Debug + Send + Sync, Move: Debug + Send + Sync>;
    /// The same game with its hints, in whatever form is fastest to search.
    type Hinted<'a>: Game<Move = Move<Self>, Position: Debug + Eq + Hash + Sync, Key: Send>
        + Send
        + Sync;
    /// What the judge asks for.
    type Answer: PartialEq;

    /// The game's name, which is also its program's.
    const NAME: &str;
    /// Do cases share so many positions that one solver should be kept for all?
    const KEEPS_SOLVER: bool = false;

    /// The plain rules.
    fn rules(&self) -> &Self::Rules;

    /// The position before the first move.
    fn start(&self) -> Position<Self>;

    /// The game with its hints, for `position` and all that can follow it.
    fn hinted(&self, position: &Position<Self>, allowance: Allowance<'_>) -> Self::Hinted<'_>;

    /// The bytes that `game` holds on to.
    fn hinted_bytes(_game: &Self::Hinted<'_>) -> usize {
        0
    }

    /// `position` as one of `game`.
    fn root<'a>(game: &Self::Hinted<'a>, position: &Position<Self>) -> Root<'a, Self>;

    /// The most moves that can still be made.
    fn moves_left(&self, position: &Position<Self>) -> u32;

    /// Asks the search no more than the judge asks.
    fn answer<'a>(
        &self,
        position: &Position<Self>,
        root: &Root<'a, Self>,
        session: &mut Session<'_, '_, Self::Hinted<'a>>,
    ) -> Searched<Self, Self::Answer>;

    /// The answer, given the position's value and first best move.
    fn answer_from(
        &self,
        position: &Position<Self>,
        value: Score,
        best_move: Option<Move<Self>>,
    ) -> Self::Answer;

    /// The answer, if it is the same for every value from `lower` to `upper`, whatever the best move.
    fn answer_within(
        &self,
        _position: &Position<Self>,
        _lower: Score,
        _upper: Score,
    ) -> Option<Self::Answer> {
        None
    }

    /// The options and `position` as one shell word without `/`. Stored journals hold it, so it never changes.
    fn question(&self, position: &Position<Self>) -> String;

    /// The problem and the position of such a word, if it is one.
    fn from_question(question: &str) -> Option<(Self, Position<Self>)>;

    /// Moves that lead from `start`, which `game` was made for, to `board`.
    fn moves_to<'a>(
        game: &Self::Hinted<'a>,
        start: &Position<Self>,
        board: &Root<'a, Self>,
    ) -> Vec<Move<Self>>;

    /// If `board` is played by relaxed rules, their name in a journal.
    fn variant(_board: &Root<'_, Self>) -> Option<&'static str> {
        None
    }

    /// The same stones under the rules of that `name`, if there are such.
    fn in_variant<'a>(
        _game: &Self::Hinted<'a>,
        _board: &Root<'a, Self>,
        _name: &str,
    ) -> Option<Root<'a, Self>> {
        None
    }

    /// A sentence on why the value is what it is, if the position as a whole has a simple reason.
    fn reason(&self, _position: &Position<Self>) -> Option<String> {
        None
    }

    /// Why `position` is not worth starting without a limit, if it is not.
    fn needs_limit(_position: &Position<Self>) -> Option<String> {
        None
    }

    /// `position`, ready to be put into words.
    fn situation(&self, position: &Position<Self>) -> Situation<'_, Self::Rules> {
        Situation::new(self.rules(), position)
    }

    /// The position after a legal move.
    fn after(&self, position: &Position<Self>, mv: Move<Self>) -> Position<Self> {
        self.rules().play(position, mv).into_position()
    }
}

/// The judge's input and output.
pub trait Format: Problem {
    /// What the grammar remembers between cases.
    type Reader: Default;

    /// What tells the cases from the text around them.
    const SYNTAX: Syntax;
    /// The input format and an example, for `--help`.
    const FORMAT: &str;
    /// One line that tells a person at a terminal what to type.
    const PROMPT: &str;
    /// The judge's time limit.
    const TIME_LIMIT: Duration;
    /// The judge's memory limit, in MiB.
    const MEMORY_LIMIT: u64;

    /// The next case, or `None` after the last.
    fn read(
        &self,
        reader: &mut Self::Reader,
        input: &mut Input,
    ) -> Result<Option<CaseOf<Self>>, InputError>;

    /// What a person should be told of a case, if it may not be what they meant.
    fn doubt(&self, _position: &Position<Self>) -> Option<String> {
        None
    }

    /// Lines on how a case came about, if its input says more than its board shows.
    fn story(&self, _position: &Position<Self>) -> String {
        String::new()
    }

    /// If the judges have two forms of input: this problem in the other, and how to ask for that.
    fn other_form(&self) -> Option<(Self, &'static str)> {
        None
    }

    /// Could a case begin with this line? `validate` picks up there after a fault.
    fn starts_case(line: &str) -> bool;

    /// Each of the judge's limits that a legal case breaks.
    fn beyond_limits(&self, position: &Position<Self>) -> Vec<String>;

    /// Writes case `index` of `count` as the judge does, and before the first, what opens the file.
    fn write_case(&self, position: &Position<Self>, index: u64, count: u64, out: &mut String);

    /// What follows the last of `count` cases.
    fn ending(count: u64) -> &'static str;

    /// Writes the judge's line, without its line end.
    fn write_answer(&self, case: &CaseOf<Self>, answer: &Self::Answer, out: &mut String);

    /// The judge's line.
    fn answer_line(&self, case: &CaseOf<Self>, answer: &Self::Answer) -> String {
        let mut line = String::new();
        self.write_answer(case, answer, &mut line);
        line
    }

    /// The judge's input for `positions`.
    fn file_of(&self, positions: &[Position<Self>]) -> String {
        let (mut text, count) = (String::new(), positions.len() as u64);
        (0..)
            .zip(positions)
            .for_each(|(index, position)| self.write_case(position, index, count, &mut text));
        text + Self::ending(count)
    }
}
