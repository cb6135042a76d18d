//! Stake Your Claim as a contest problem: find the first best move in row-major order, and its score.

mod certify;
mod format;
mod generate;

use std::fmt::Write;
use std::sync::Arc;

use bitboard::Bits;
use game_shell::place::Place;
use game_shell::problem::{Allowance, Kept};
use game_shell::question::Question;
use judge::{Answer, Problem, Root, grids};

use crate::hints::Hints;
use crate::rules::{Position, Rules};

/// A board with more empty cells than this is refused, unless the user passes an option such as `--time-limit`. An
/// unlimited search of such a board is most likely a mistake.
const MAX_EMPTY_WITHOUT_LIMIT: u32 = 25;

/// The contest problem Stake Your Claim.
#[derive(Clone)]
pub struct StakeClaim {
    /// The side length that the user chose, if any. It applies to random boards and to the empty starting board. A
    /// board in the input states its own size.
    pub side: Option<u8>,
}

impl Problem for StakeClaim {
    type Rules = Rules;
    type Hinted = Hints;

    const NAME: &str = "stake-claim";
    const KEPT: Kept = Kept::Nothing;

    fn rules(&self) -> &Rules {
        &Rules
    }

    fn start(&self) -> Position {
        Position::new(self.side.unwrap_or(4), [Bits::NONE; 2])
    }

    fn hinted(&self, position: &Position, allowance: &mut Allowance<'_>) -> Arc<Hints> {
        let hints = Hints::new(position, *allowance);
        allowance.memory -= hints.bytes();
        Arc::new(hints)
    }

    fn root(hints: &Hints, position: &Position) -> Root<Self> {
        hints.subsets(position)
    }

    fn moves_left(&self, position: &Position) -> u32 {
        position.empty().count()
    }

    fn question(&self, _: &Position) -> Question {
        Question::BestMove
    }

    fn write_answer(&self, position: &Position, _: u64, answer: &Answer, out: &mut String) {
        let name = answer.best_move.map(|cell| grids::cell_name(position.grid(), cell));
        let _ = write!(out, "{} {}", name.unwrap_or_default(), answer.value());
    }

    fn line_for_bot(&self, position: &Position) -> String {
        format!(
            "{} {}",
            grids::on_one_line(position.grid(), position.stones, format::MARKS),
            self.situation(position).mover
        )
    }

    fn case_word(&self, position: &Position) -> String {
        format!("{}:{}", position.side, grids::stones_word(position.grid(), position.stones))
    }

    fn place_of(hints: &Hints, start: &Position, board: &Root<Self>) -> Place {
        Place::after(&grids::in_turn(hints.sides(board).map(|side| side & start.empty())))
    }

    fn needs_limit(position: &Position) -> Option<String> {
        let empty = position.empty().count();
        (empty > MAX_EMPTY_WITHOUT_LIMIT).then(|| {
            format!(
                "this board has {empty} empty cells; with more than {MAX_EMPTY_WITHOUT_LIMIT}, the search needs a limit"
            )
        })
    }
}
