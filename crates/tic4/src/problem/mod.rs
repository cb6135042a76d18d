//! The contest problem: given a board, find x's first move in row-major order that forces a win.

mod certify;
mod format;
mod generate;

use std::sync::{Arc, OnceLock};

use bitboard::{Bits, Grid, Word};
use game_shell::place::Place;
use game_shell::problem::{Allowance, AnyProblem, Kept};
use game_shell::question::Question;
use judge::{Answer, CellNames, Problem, Root, grids};

use crate::hints::Hints;
use crate::reasons;
use crate::rules::{Position, Rules, WIN, Wide};

/// The problem for one board size and line length. The search uses bitboards of the integer type `W`.
#[derive(Clone)]
pub struct Tic4<W: Word = Wide> {
    pub(crate) rules: Arc<Rules>,
    /// The game with its pruning rules and their tables. It is built only on first use, to avoid wasted work: input is
    /// always read as `Tic4<u128>`, but a small board is then searched as `Tic4<u64>` and never needs the `u128`
    /// tables.
    pub(crate) hints: OnceLock<Arc<Hints<W>>>,
    /// The `--to-move` option. Without it, x is to move, as in the judge's problem.
    pub(crate) to_move: Option<ToMove>,
    /// The `--cells` option: the user's own marks for an empty cell, x and o.
    pub(crate) cells: Option<CellNames>,
}

/// The problem, converted for searching. It uses `u64` bitboards if the board fits in one, because they are faster.
pub(crate) enum SearchForm {
    Narrow(Tic4<u64>),
    Wide(Tic4<Wide>),
}

/// The values of `--to-move`, which decides whose turn it is in each case.
#[derive(Clone, Copy)]
pub(crate) enum ToMove {
    X,
    O,
    /// o moves if x has more stones, and otherwise x moves.
    Auto,
}

impl ToMove {
    #[inline]
    pub fn player(self, [x, o]: [Bits<Wide>; 2]) -> usize {
        match self {
            Self::X => 0,
            Self::O => 1,
            Self::Auto => usize::from(x.count() > o.count()),
        }
    }
}

pub(crate) const MARKS: [u8; 2] = *b"xo";

/// Labels for the results of the two *one-sided* games, in which only one player can win by completing a line. The
/// labels appear in a journal, the file in which a long solve saves its results.
const ONE_SIDED: [&str; 2] = ["only-x", "only-o"];

pub(crate) const MAX_CELLS: u32 = 128;

/// Parses a board size: `6x5` is 6 rows of 5 columns, and `3` is 3×3.
pub(crate) fn read_size(text: &str) -> Result<Grid, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.parse::<u32>(), cols.parse::<u32>()) {
        (Ok(rows), Ok(cols)) if (1..=MAX_CELLS).contains(&rows.saturating_mul(cols)) => {
            Ok(Grid { rows: rows as u8, cols: cols as u8 })
        }
        _ => Err(format!("give rows and columns, such as 6x5, that make 1 to {MAX_CELLS} cells")),
    }
}

impl Tic4 {
    /// Creates the problem for a board of this `size`, where `line` is the user's `--line` option. The default for
    /// `line` is 4, or the length of the board's longer side if that is less. Fails if a line of that length does not
    /// fit on the board.
    pub(crate) fn checked(
        size @ Grid { rows, cols }: Grid,
        line: Option<u32>,
    ) -> Result<Self, String> {
        let longest = rows.max(cols);
        match line.unwrap_or(longest.min(4).into()) {
            line if (1..=longest.into()).contains(&line) => Ok(Self::new(size, line as u8)),
            line => Err(format!(
                "a {rows}x{cols} board has no line of {line}; --line can be 1 to {longest}"
            )),
        }
    }

    /// Creates the problem in which `line` stones in a row win on `grid`.
    pub fn new(grid: Grid, line: u8) -> Self {
        Self {
            rules: Arc::new(Rules::new(grid, line)),
            hints: OnceLock::new(),
            to_move: None,
            cells: None,
        }
    }
}

impl<W: Word> Tic4<W> {
    #[inline]
    pub(crate) fn hints(&self) -> &Arc<Hints<W>> {
        self.hints.get_or_init(|| Arc::new(Hints::new(Rules::new(self.grid(), self.rules.length))))
    }

    /// Chooses the bitboard type for this board. Searching and writing certificates both use this choice.
    pub(crate) fn search_form(&self) -> SearchForm {
        match self.grid().size() {
            ..=64 => SearchForm::Narrow(self.resized()),
            _ => SearchForm::Wide(self.resized()),
        }
    }

    /// Converts the problem to bitboards of the integer type `V`, which must have a bit for every cell.
    fn resized<V: Word>(&self) -> Tic4<V> {
        let Self { rules, hints, to_move, cells } = self.clone();
        let hints = hints.get().map_or(OnceLock::new(), |hints| Arc::new(hints.resized()).into());
        Tic4 { rules, hints, to_move, cells }
    }

    #[inline]
    fn turn(&self, stones: [Bits<Wide>; 2]) -> usize {
        self.to_move.unwrap_or(ToMove::X).player(stones)
    }

    #[inline]
    fn grid(&self) -> Grid {
        self.rules().grid
    }
}

impl<W: Word> Problem for Tic4<W> {
    type Rules = Rules;
    type Hinted = Hints<W>;

    const NAME: &str = "tic4";
    const KEPT: Kept = Kept::Hints;

    #[inline]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn start(&self) -> Position {
        Position { turn: self.turn([Bits::NONE; 2]), ..Position::default() }
    }

    fn hinted(&self, _: &Position, _: &mut Allowance<'_>) -> Arc<Hints<W>> {
        Arc::clone(self.hints())
    }

    #[inline]
    fn root(hints: &Hints<W>, position: &Position) -> Root<Self> {
        hints.survey(Position { stones: position.stones.map(Bits::resized), turn: position.turn })
    }

    fn moves_left(&self, position: &Position) -> u32 {
        self.rules().empty(position).count()
    }

    fn question(&self, _: &Position) -> Question {
        Question::FirstWin { win: WIN }
    }

    fn write_answer(&self, _: &Position, _: u64, answer: &Answer, out: &mut String) {
        match answer.best_move {
            Some(cell) => *out += &grids::cell_name(self.grid(), cell),
            None => *out += "#####",
        }
    }

    fn line_for_bot(&self, position: &Position) -> String {
        format!(
            "{} {}",
            grids::on_one_line(self.grid(), position.stones, MARKS),
            char::from(MARKS[position.turn])
        )
    }

    fn case_word(&self, position: &Position) -> String {
        let Grid { rows, cols } = self.grid();
        let mover = char::from(MARKS[position.turn]);
        format!(
            "{rows}x{cols}:{}:{mover}:{}",
            self.rules().length,
            grids::stones_word(self.grid(), position.stones)
        )
    }

    fn place_of(_: &Hints<W>, start: &Position, board: &Root<Self>) -> Place {
        let added = [start.turn, 1 - start.turn]
            .map(|side| board.position.stones[side].resized() - start.stones[side]);
        let variant = board.sole_attacker().map(|player| ONE_SIDED[player].into());
        Place { variant, ..Place::after(&grids::in_turn(added)) }
    }

    fn in_variant(hints: &Hints<W>, board: &Root<Self>, name: &str) -> Option<Root<Self>> {
        let attacker = ONE_SIDED.iter().position(|&known| known == name)?;
        Some(hints.one_sided(board, attacker == board.position.turn))
    }

    fn erased(&self) -> Arc<dyn AnyProblem> {
        match self.search_form() {
            SearchForm::Narrow(problem) => judge::erased(problem),
            SearchForm::Wide(problem) => judge::erased(problem),
        }
    }

    fn reason(&self, position: &Position) -> Option<String> {
        reasons::pairings(self.rules(), position)
    }
}
