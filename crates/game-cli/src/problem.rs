//! What a game supplies to the commands.

use std::ops::RangeInclusive;
use std::time::Duration;

use search::{Game, Score};

use crate::{Fault, Input, Label, Random, Searched, Session, Sketch, Trial};

/// A move is the index of a bit on the game's bitboard.
pub type Move = u8;

/// A problem's position, as the search sees it.
pub type Position<P> = <<P as Problem>::Game as Game>::Position;

/// What a game may use to build tables of its own.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// In bytes, at the peak. What the game does not keep goes to the search.
    pub memory: usize,
    /// The caller's is one of them.
    pub threads: usize,
    /// Once this is true, a table that is half built is given up.
    pub is_cancelled: fn() -> bool,
}

impl Allowance {
    /// So much memory, on one thread.
    pub const fn of(memory: usize) -> Self {
        Self { memory, threads: 1, is_cancelled: || false }
    }
}

/// A contest problem: its cases, and how the search answers them.
pub trait Problem: Sized + Sync + 'static {
    /// The game's own command-line options.
    type Options: clap::Args;
    /// The rules.
    type Game: Game<Move = Move, Position: Sync, Key: Send> + Send + Sync;
    /// A position as a person sees it, with whatever the answer and the drawing need.
    type Case: Clone + Send + Sync;
    /// What the judge asks for.
    type Answer;

    /// The program's name.
    const NAME: &str;
    /// The program's version.
    const VERSION: &str;
    /// One line for `--help`.
    const ABOUT: &str;
    /// Options that only some commands take, each with those commands.
    const ONLY_FOR: &[(&str, &[&str])] = &[];
    /// Do cases share so many positions that one solver should be kept for all?
    const KEEPS_SOLVER: bool = false;
    /// The search's score for one unit of the result. More than 1 leaves room for estimates.
    const UNIT: Score = 1;

    /// The problem with these options, or what is wrong with them.
    fn new(options: &Self::Options) -> Result<Self, String>;

    /// The rules for `case` and all that can follow it.
    fn game(&self, case: &Self::Case, allowance: Allowance) -> Self::Game;

    /// The bytes that `game` holds on to.
    fn game_bytes(_game: &Self::Game) -> usize {
        0
    }

    /// `case` as a position of `game`.
    fn position(game: &Self::Game, case: &Self::Case) -> Position<Self>;

    /// The most moves that can still be made.
    fn moves_left(&self, case: &Self::Case) -> u32;

    /// The points that the player to move has already scored, less the other's.
    fn lead(_case: &Self::Case) -> Score {
        0
    }

    /// Asks the search no more than the judge asks.
    fn answer(
        case: &Self::Case,
        position: &Position<Self>,
        session: &mut Session<Self::Game>,
    ) -> Searched<Self::Answer>;

    /// The answer, given the position's value and first best move.
    fn answer_from(case: &Self::Case, value: Score, best_move: Option<Move>) -> Self::Answer;

    /// The answer, if it is the same for every value from `lower` to `upper`, whatever the best move.
    fn answer_within(_case: &Self::Case, _lower: Score, _upper: Score) -> Option<Self::Answer> {
        None
    }

    /// Why `case` is not worth starting without a limit, if it is not.
    fn needs_limit(_case: &Self::Case) -> Option<String> {
        None
    }
}

/// The judge's input and output.
pub trait Format: Problem {
    /// What the grammar remembers between cases.
    type Reader: Default;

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
    ) -> Result<Option<Self::Case>, Fault>;

    /// Could a case begin with this line? `validate` picks up there after a fault.
    fn starts_case(line: &str) -> bool;

    /// Each of the judge's limits that a legal case breaks.
    fn beyond_limits(&self, case: &Self::Case) -> Vec<String>;

    /// Writes case `index` of `count` as the judge does, and before the first, what opens the file.
    fn write_case(&self, case: &Self::Case, index: u64, count: u64, out: &mut String);

    /// What follows the last of `count` cases.
    fn ending(count: u64) -> &'static str;

    /// Writes the judge's line, without its line end.
    fn write_answer(&self, case: &Self::Case, answer: &Self::Answer, out: &mut String);

    /// Does a blank line come before this case's answer?
    fn follows_gap(_case: &Self::Case) -> bool {
        false
    }
}

/// The game as people play and draw it. Player 0 starts.
pub trait Show: Problem {
    /// The players' names.
    const PLAYERS: [&str; 2];
    /// Is a result a margin of points, and not just a win, a draw or a loss?
    const HAS_MARGIN: bool;
    /// Can [`draw`](Self::draw) put a label on each move?
    const DRAWS_LABELS: bool;

    /// The position before the first move.
    fn start(&self) -> Self::Case;

    /// The player to move.
    fn to_move(case: &Self::Case) -> usize;

    /// The case after a legal move.
    fn after(&self, case: &Self::Case, mv: Move) -> Self::Case;

    /// The move as the judge writes it.
    fn move_name(&self, case: &Self::Case, mv: Move) -> String;

    /// The legal move that two numbers stand for, or why there is none.
    fn find_move(&self, case: &Self::Case, pair: (u64, u64)) -> Result<Move, String>;

    /// The board as lines of text, at most 80 columns wide.
    fn draw(&self, case: &Self::Case, labels: &[Label]) -> String;

    /// The board as a small picture.
    fn sketch(&self, case: &Self::Case) -> Sketch;
}

/// Recognises a kind of case that brings out bugs.
pub type Telling<P> = fn(&Trial<'_, P>) -> bool;

/// Random cases, and smaller ones.
pub trait Generate: Problem {
    /// The kinds of case that are worth more than their share.
    const TELLING: &[Telling<Self>];

    /// How many moves a case has left, unless the user says otherwise.
    fn usual_moves_left(&self) -> RangeInclusive<u32>;

    /// Whether a generated case can have this many moves left.
    fn can_leave(&self, moves: u32) -> bool;

    /// Why some numbers between the least and the most cannot be left.
    const WHY_GAPS: &str = "";

    /// A random legal case with this many moves left. An attempt may fail.
    fn random_case(&self, random: &mut Random, moves_left: u32) -> Option<Self::Case>;

    /// Cases like this one, each strictly simpler, the boldest change first.
    fn simpler(&self, case: &Self::Case) -> Vec<Self::Case>;
}

/// All that a program needs.
pub trait Program: Format + Show + Generate {}

impl<P: Format + Show + Generate> Program for P {}
