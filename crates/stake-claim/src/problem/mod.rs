//! The judge's question: which is the first best move, and what does it score?

mod certify;
mod format;
mod generate;

use bitboard::{Bits, Grid};
use judge::{Allowance, Problem, Root, Searched, Session, grids};
use search::Score;

use crate::hints::Hints;
use crate::rules::{MAX_SIDE, Move, Position, Rules};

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
    type Answer = (Option<Move>, Score);

    const NAME: &str = "stake-claim";

    fn rules(&self) -> &Rules {
        &Rules
    }

    fn start(&self) -> Position {
        Position::new(self.side.unwrap_or(4), [Bits::NONE; 2])
    }

    fn hinted(&self, position: &Position, allowance: Allowance<'_>) -> Hints {
        Hints::new(position, allowance)
    }

    fn hinted_bytes(hints: &Hints) -> usize {
        hints.bytes()
    }

    fn root<'a>(hints: &Self::Hinted<'a>, _: &Position) -> Root<'a, Self> {
        hints.start()
    }

    fn moves_left(&self, position: &Position) -> u32 {
        position.empty().count()
    }

    fn answer<'a>(
        &self,
        _: &Position,
        root: &Root<'a, Self>,
        session: &mut Session<'_, '_, Self::Hinted<'a>>,
    ) -> Searched<Self, Self::Answer> {
        let solution = session.ask(|solver| solver.solve(root))?;
        Ok((solution.best_move, solution.value))
    }

    fn answer_from(&self, _: &Position, value: Score, best_move: Option<Move>) -> Self::Answer {
        (best_move, value)
    }

    fn question(&self, position: &Position) -> String {
        format!("{}:{}", position.side, grids::stones_word(position.grid(), position.stones))
    }

    fn from_question(question: &str) -> Option<(Self, Position)> {
        let (side, stones) = question.split_once(':')?;
        let side = side.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side))?;
        let position =
            Position::new(side, grids::read_stones(Grid { rows: side, cols: side }, stones)?);
        position.is_legal().then_some((Self { side: Some(side) }, position))
    }

    fn moves_to<'a>(
        hints: &Self::Hinted<'a>,
        start: &Position,
        board: &Root<'a, Self>,
    ) -> Vec<Move> {
        grids::in_turn(hints.sides(board).map(|side| side & start.empty()))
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
