//! The judge's question: which is the first best move, and what does it score?

mod certify;
mod format;
mod generate;

use std::fmt::Write;

use bitboard::Bits;
use game_kit::journal::Place;
use game_kit::solving::{Allowance, AnswerOf, CaseOf, Problem, Question, Root};
use judge::{Format, grids};

use crate::hints::Hints;
use crate::rules::{Move, Position, Rules};

/// Beyond this many empty cells, a search without a limit is most likely a mistake.
const MOST_WITHOUT_LIMIT: u32 = 25;

/// The problem.
pub struct StakeClaim {
    /// For new boards. One that is read has its own.
    pub side: Option<u8>,
}

impl Problem for StakeClaim {
    type Rules = Rules;
    type Hinted<'a> = Hints;

    fn name(&self) -> &str {
        Self::STATEMENT.name
    }

    fn rules(&self) -> &Rules {
        &Rules
    }

    fn start(&self) -> Position {
        Position::new(self.side.unwrap_or(4), [Bits::NONE; 2])
    }

    fn hinted(&self, position: &Position, allowance: &mut Allowance<'_>) -> Hints {
        let hints = Hints::new(position, *allowance);
        allowance.memory -= hints.bytes();
        hints
    }

    fn root<'a>(hints: &Self::Hinted<'a>, position: &Position) -> Root<'a, Self> {
        hints.subsets(position)
    }

    fn moves_left(&self, position: &Position) -> u32 {
        position.empty().count()
    }

    fn question(&self, _: &Position) -> Question {
        Question::BestMove
    }

    fn write_answer(&self, case: &CaseOf<Self>, answer: &AnswerOf<Self>, out: &mut String) {
        let name = answer.best_move.map(|cell| grids::cell_name(case.position.grid(), cell));
        let _ = write!(out, "{} {}", name.unwrap_or_default(), answer.value());
    }

    fn case_word(&self, position: &Position) -> String {
        format!("{}:{}", position.side, grids::stones_word(position.grid(), position.stones))
    }

    fn place_of<'a>(
        hints: &Self::Hinted<'a>,
        start: &Position,
        board: &Root<'a, Self>,
    ) -> Option<Place<Move>> {
        Some(Place::after(&grids::in_turn(hints.sides(board).map(|side| side & start.empty()))))
    }

    fn needs_limit(position: &Position) -> Option<String> {
        let empty = position.empty().count();
        (empty > MOST_WITHOUT_LIMIT).then(|| {
            format!(
                "this board has {empty} empty cells; more than {MOST_WITHOUT_LIMIT} need a limit"
            )
        })
    }
}
