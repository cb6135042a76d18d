//! The judge's question: which is x's first forced win?

mod certify;
mod format;
mod generate;

use bitboard::Grid;
use judge::{Allowance, Problem, Root, Searched, Session};
use search::Score;

use crate::hints::Hints;
use crate::rules::{Move, Position, Rules, WIN};

/// The problem on one board.
pub struct Tic4 {
    pub(crate) hints: Hints,
}

impl Tic4 {
    /// `line` in a row win.
    pub fn new(grid: Grid, line: u8) -> Self {
        Self { hints: Hints::new(Rules::new(grid, line)) }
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
        Position::default()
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

    fn answer_within(&self, _: &Position, _: Score, upper: Score) -> Option<Option<Move>> {
        (upper < WIN).then_some(None)
    }
}
