//! The judge's question: which is x's first forced win?

mod certify;
mod format;
mod generate;

use bitboard::{Bits, Grid};
use judge::{Allowance, Problem, Root, Searched, Session, grids};
use search::Score;

use crate::hints::Hints;
use crate::options::Options;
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
pub(crate) enum ToMove {
    X,
    O,
    /// o if x has more stones.
    Auto,
}

pub(crate) const MARKS: [u8; 2] = *b"xo";

/// A journal's names for the games in which only one player's lines count.
const ONE_SIDED: [&str; 2] = ["only-x", "only-o"];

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

    const NAME: &str = "tic4";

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

    fn question(&self, position: &Position) -> String {
        let (Grid { rows, cols }, mover) = (self.grid(), char::from(MARKS[position.turn]));
        format!(
            "{rows}x{cols}:{}:{mover}:{}",
            self.rules().length,
            grids::stones_word(self.grid(), position.stones)
        )
    }

    fn from_question(question: &str) -> Option<(Self, Position)> {
        let [size, line, mover, stones] = question.splitn(4, ':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let problem = Options::read(Some(size), Some(line), None).ok()?.problem().ok()?;
        let position = Position {
            stones: grids::read_stones(problem.grid(), stones)?,
            turn: usize::from(mover == "o"),
        };
        let is_won = position.stones.iter().any(|&side| problem.rules().has_line(side));
        (!is_won).then_some((problem, position))
    }

    fn moves_to<'a>(_: &Self::Hinted<'a>, start: &Position, board: &Root<'a, Self>) -> Vec<Move> {
        grids::in_turn(
            [start.turn, 1 - start.turn]
                .map(|side| board.position.stones[side] - start.stones[side]),
        )
    }

    fn variant(board: &Root<'_, Self>) -> Option<&'static str> {
        board.sole_attacker().map(|player| ONE_SIDED[player])
    }

    fn in_variant<'a>(
        hints: &Self::Hinted<'a>,
        board: &Root<'a, Self>,
        name: &str,
    ) -> Option<Root<'a, Self>> {
        let attacker = ONE_SIDED.iter().position(|&known| known == name)?;
        Some(hints.one_sided(board, attacker == board.position.turn))
    }

    fn reason(&self, position: &Position) -> Option<String> {
        reasons::pairings(self.rules(), position)
    }

    fn answer_within(&self, _: &Position, _: Score, upper: Score) -> Option<Option<Move>> {
        (upper < WIN).then_some(None)
    }
}
