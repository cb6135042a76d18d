//! The judge's question: which is x's first forced win?

mod certify;
mod format;
mod generate;

use bitboard::{Bits, Grid};
use judge::{Allowance, Problem, Root, Searched, Session};
use search::Score;

use crate::hints::Hints;
use crate::reasons;
use crate::rules::{Move, Position, Rules, WIN};

/// The problem on one board.
pub struct Tic4 {
    pub(crate) hints: Hints,
    /// If nobody has said, it is x's turn, as the judge has it.
    pub(crate) to_move: Option<ToMove>,
}

/// Whose turn it is in a case.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only an option says so"))]
pub(crate) enum ToMove {
    X,
    O,
    /// o if x has more stones.
    Auto,
}

pub(crate) const MARKS: [u8; 2] = *b"xo";

impl Tic4 {
    /// `line` in a row win.
    pub fn new(grid: Grid, line: u8) -> Self {
        Self { hints: Hints::new(Rules::new(grid, line)), to_move: None }
    }

    #[inline]
    fn turn(&self, [x, o]: [Bits; 2]) -> usize {
        match self.to_move {
            None | Some(ToMove::X) => 0,
            Some(ToMove::O) => 1,
            Some(ToMove::Auto) => usize::from(x.count() > o.count()),
        }
    }

    #[inline]
    fn grid(&self) -> Grid {
        self.rules().grid
    }
}

impl Problem for Tic4 {
    type Rules = Rules;
    type Hinted<'a> = &'a Hints;
    type Answer = Option<Move>;

    #[inline]
    fn rules(&self) -> &Rules {
        &self.hints.rules
    }

    fn start(&self) -> Position {
        Position { turn: self.turn([Bits::NONE; 2]), ..Position::default() }
    }

    fn hinted(&self, _: &Position, _: Allowance<'_>) -> &Hints {
        &self.hints
    }

    #[inline]
    fn root<'a>(hints: &Self::Hinted<'a>, position: &Position) -> Root<'a, Self> {
        hints.survey(*position)
    }

    fn moves_left(&self, position: &Position) -> u32 {
        self.rules().empty(position).count()
    }

    #[inline]
    fn answer<'a>(
        &self,
        _: &Position,
        root: &Root<'a, Self>,
        session: &mut Session<'_, '_, Self::Hinted<'a>>,
    ) -> Searched<Self, Option<Move>> {
        session.ask(|solver| solver.first_move_reaching(root, WIN))
    }

    fn answer_from(&self, _: &Position, value: Score, best_move: Option<Move>) -> Option<Move> {
        best_move.filter(|_| value == WIN)
    }

    fn reason(&self, position: &Position) -> Option<String> {
        reasons::pairings(self.rules(), position)
    }

    fn answer_within(&self, _: &Position, _: Score, upper: Score) -> Option<Option<Move>> {
        (upper < WIN).then_some(None)
    }
}
