//! The judge's question: which is x's first forced win?

mod certify;
mod format;
mod generate;

use bitboard::Grid;
use judge::{Allowance, Problem, Root, Searched, Session};
use search::{Error, Score};

use crate::hints::{Hints, Surveyed};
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

    #[inline]
    fn shortcut<'a>(
        root: &Root<'a, Self>,
        session: &mut Session<'_, '_, Self::Hinted<'a>>,
    ) -> Searched<Self, Option<Option<Move>>> {
        Ok((session.game().is_roomy(root) && held_in(root, session)?.is_some()).then_some(None))
    }

    fn answer_from(&self, _: &Position, value: Score, best_move: Option<Move>) -> Option<Move> {
        best_move.filter(|_| value == WIN)
    }

    fn answer_within(&self, _: &Position, _: Score, upper: Score) -> Option<Option<Move>> {
        (upper < WIN).then_some(None)
    }
}

/// Tries to prove that the mover cannot win, mostly in the one-sided game, and returns the game in which it did.
///
/// That is mostly the far smaller search, but it is blind to the other side's threats, and may prove
/// nothing. So the two games take turns, with ever more nodes, and the table keeps what each has done.
fn held_in(
    board: &Surveyed,
    session: &mut Session<'_, '_, &Hints>,
) -> Searched<Tic4, Option<Surveyed>> {
    const FIRST_NODES: u64 = 1 << 12;
    const REAL_SHARE: u64 = 32;
    let one_sided = session.game().one_sided(board);
    let mut nodes = FIRST_NODES;
    while !session.is_nearly_spent() {
        for (board, nodes) in [(board, nodes / REAL_SHARE), (&one_sided, nodes)] {
            match session.ask_briefly(nodes, |solver| solver.reaches(board, WIN)) {
                Err(Error::Unproven(_)) => {}
                wins => return Ok((!wins?).then_some(*board)),
            }
        }
        nodes = nodes.saturating_mul(4);
    }
    Ok(None)
}
