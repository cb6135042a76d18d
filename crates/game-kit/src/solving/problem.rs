//! What the commands need to know of a game. A contest problem and a user's own game both come this way.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering};

use search::Game;

use super::question::{AnswerOf, Question};
use crate::journal::{MoveWords, Place};
use crate::notation::Notation;
use crate::text::Situation;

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
    /// What a person should be told, if the case may not be what they meant.
    pub doubt: Option<&'static str>,
}

impl<T> From<T> for Case<T> {
    #[inline]
    fn from(position: T) -> Self {
        Self { position, number: 1, follows_gap: false, doubt: None }
    }
}

/// What a game may use to build tables of its own.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    /// In bytes, at the peak. The game subtracts what it keeps, and the rest goes to the search.
    pub memory: usize,
    /// The calling thread counts as one.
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

/// A game, and what is asked about its positions.
pub trait Problem: Sized + Sync + 'static {
    /// The plain rules, with their notation.
    type Rules: Notation<Position: Send + Sync, Move: Send + Sync>;
    /// The same game with its hints, in whatever form is fastest to search.
    type Hinted<'a>: Game<Move = Move<Self>, Position: Eq + Hash + Sync, Key: Send> + Send + Sync;

    /// Does a contest's judge set the question and the form of the answers?
    const HAS_JUDGE: bool = true;
    /// Do cases share so many positions that one solver should be kept for all?
    const KEEPS_SOLVER: bool = false;

    /// The game's name, which is also its program's.
    fn name(&self) -> &str;

    fn rules(&self) -> &Self::Rules;

    /// The position before the first move.
    fn start(&self) -> Position<Self>;

    /// The game with its hints, for `position` and all that can follow it.
    fn hinted(&self, position: &Position<Self>, allowance: &mut Allowance<'_>) -> Self::Hinted<'_>;

    /// Any of those positions, in the form that `game` has.
    fn root<'a>(game: &Self::Hinted<'a>, position: &Position<Self>) -> Root<'a, Self>;

    /// The most moves that can still be made, or `u32::MAX` if that is not known.
    fn moves_left(&self, position: &Position<Self>) -> u32;

    fn question(&self, position: &Position<Self>) -> Question;

    /// Writes the line that answers a case, without its line end.
    fn write_answer(&self, case: &CaseOf<Self>, answer: &AnswerOf<Self>, out: &mut String);

    /// The options and `position` as one shell word without `/`. Stored journals hold it, so it never changes.
    fn case_word(&self, position: &Position<Self>) -> String;

    /// How a journal writes the moves that follow `position`.
    fn move_words(&self, position: &Position<Self>) -> MoveWords<Move<Self>> {
        MoveWords::named(self.rules(), position)
    }

    /// How a journal says where `board` is, if not by the moves that the search made from `start` to get there.
    fn place_of<'a>(
        _game: &Self::Hinted<'a>,
        _start: &Position<Self>,
        _board: &Root<'a, Self>,
    ) -> Option<Place<Move<Self>>> {
        None
    }

    /// The same position under the relaxed rules that a [`Place`] names, if there are such.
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

    /// The line that [`write_answer`](Self::write_answer) writes.
    fn answer_line(&self, case: &CaseOf<Self>, answer: &AnswerOf<Self>) -> String {
        let mut line = String::new();
        self.write_answer(case, answer, &mut line);
        line
    }
}
