//! The judge's question: who wins?

use std::cmp::Ordering;

use game_cli::{Allowance, Bits, Move, Problem, Searched, Session, size_up_to};
use search::Score;

use crate::board::{Board, MAX_SIZE};
use crate::rules::Rules;

#[derive(clap::Args)]
pub struct Options {
    /// Triangles along each side, 1 to 5
    #[arg(long, value_name = "N", default_value = "3", value_parser = size_up_to::<MAX_SIZE>)]
    size: u8,
    /// Write the block form, as ZOJ and UVa do
    #[arg(long)]
    blocks: bool,
}

pub struct TriangleWar {
    /// Made once and never freed, so that solvers can borrow it.
    pub rules: &'static Rules,
    pub writes_blocks: bool,
}

/// A game so far. Player 0 is A.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub open: Bits,
    pub owned: [Bits; 2],
    pub turn: usize,
    /// The lines in the order in which they were drawn.
    history: [Move; 45],
    drawn: u8,
    /// Its number within its block.
    pub number: u64,
    pub starts_later_block: bool,
}

impl Case {
    #[inline]
    pub fn new(board: &Board) -> Self {
        let (open, owned) = (board.lines, [Bits::NONE; 2]);
        Self {
            open,
            owned,
            turn: 0,
            history: [0; 45],
            drawn: 0,
            number: 1,
            starts_later_block: false,
        }
    }

    /// The line between the dots with these numbers, if there is one and it is open.
    #[inline]
    pub fn open_line(&self, board: &Board, (a, b): (u64, u64)) -> Option<Move> {
        board.joining(a, b).filter(|&line| self.open.has(line))
    }

    /// `line` is open.
    #[inline]
    pub fn draw(&mut self, board: &Board, line: Move) {
        self.history[usize::from(self.drawn)] = line;
        self.drawn += 1;
        self.open -= Bits::one(line);
        let closed = board.closed_at(line, self.open);
        self.owned[self.turn % 2] |= closed;
        self.turn ^= usize::from(!closed.any());
    }

    pub fn history(&self) -> &[Move] {
        &self.history[..self.drawn.into()]
    }

    /// The winner, given how the mover's final margin compares with zero.
    fn winner(&self, margin: Ordering) -> Option<usize> {
        margin.is_ne().then_some(self.turn ^ usize::from(margin.is_lt()))
    }
}

impl TriangleWar {
    pub fn on(size: u8, writes_blocks: bool) -> Self {
        Self { rules: Box::leak(Box::new(Rules::new(size))), writes_blocks }
    }

    #[inline]
    pub fn board(&self) -> &'static Board {
        &self.rules.board
    }
}

impl Problem for TriangleWar {
    type Options = Options;
    type Game = &'static Rules;
    type Case = Case;
    /// The winner, unless it is a draw.
    type Answer = Option<usize>;

    const NAME: &str = "triangle-war";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str = "Triangle War (POJ 1085): who wins from here with perfect play";
    const ONLY_FOR: &[(&str, &[&str])] = &[("blocks", &["generate", "stress"])];
    const KEEPS_SOLVER: bool = true;

    fn new(options: &Options) -> Result<Self, String> {
        Ok(Self::on(options.size, options.blocks))
    }

    fn game(&self, _: &Case, _: Allowance) -> &'static Rules {
        self.rules
    }

    fn position(_: &&'static Rules, case: &Case) -> Bits {
        case.open
    }

    fn moves_left(&self, case: &Case) -> u32 {
        case.open.count()
    }

    #[inline]
    fn lead(case: &Case) -> Score {
        case.owned[case.turn].count() as Score - case.owned[1 - case.turn].count() as Score
    }

    #[inline]
    fn answer(
        case: &Case,
        open: &Bits,
        session: &mut Session<Self::Game>,
    ) -> Searched<Option<usize>> {
        let can_tie = session.game().board.size % 2 == 0;
        let mut ends_with =
            |margin: Score| session.ask(|solver| solver.reaches(open, margin - Self::lead(case)));
        Ok(case.winner(if ends_with(1)? {
            Ordering::Greater
        } else if can_tie && ends_with(0)? {
            Ordering::Equal
        } else {
            Ordering::Less
        }))
    }

    fn answer_from(case: &Case, value: Score, _: Option<Move>) -> Option<usize> {
        case.winner((Self::lead(case) + value).cmp(&0))
    }

    fn answer_within(case: &Case, lower: Score, upper: Score) -> Option<Option<usize>> {
        let [least, most] = [lower, upper].map(|value| Self::answer_from(case, value, None));
        (least == most).then_some(least)
    }
}
