//! The board, the line and the turn, as a user chooses them.

use bitboard::Grid;
use judge::{CellNames, Drawn, Input, InputError};

use crate::problem::{MARKS, Tic4, ToMove};

const MAX_CELLS: u32 = 64;
const JUDGES_SIZE: Grid = Grid { rows: 4, cols: 4 };

/// What is left out takes its default.
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Options {
    /// The board, of at most 64 cells; 3 means 3x3 [default: 4x4]
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROWSxCOLS", value_parser = size))]
    pub(crate) size: Option<Grid>,
    /// How many in a row win [default: 4, or the longest side if that is less]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub(crate) line: Option<u32>,
    /// Whose turn it is; auto is o when x has more stones [default: x]
    #[cfg_attr(feature = "cli", arg(long, value_name = "x|o|auto", value_parser = to_move))]
    to_move: Option<ToMove>,
    /// The marks for empty, x and o in a drawn board, such as 0,1,2
    #[cfg_attr(feature = "cli", arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true))]
    pub cells: Option<CellNames>,
}

fn size(text: &str) -> Result<Grid, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.parse::<u32>(), cols.parse::<u32>()) {
        (Ok(rows), Ok(cols)) if (1..=MAX_CELLS).contains(&rows.saturating_mul(cols)) => {
            Ok(Grid { rows: rows as u8, cols: cols as u8 })
        }
        _ => Err(format!("give rows and columns, such as 6x5, that make 1 to {MAX_CELLS} cells")),
    }
}

fn to_move(text: &str) -> Result<ToMove, &'static str> {
    match text {
        "x" | "X" => Ok(ToMove::X),
        "o" | "O" => Ok(ToMove::O),
        "auto" => Ok(ToMove::Auto),
        _ => Err("give x, o or auto"),
    }
}

impl Options {
    /// The options with these texts.
    pub fn read(
        board: Option<&str>,
        line: Option<&str>,
        turn: Option<&str>,
    ) -> Result<Self, String> {
        Ok(Self {
            size: board.map(size).transpose()?,
            line: line.map(str::parse).transpose().map_err(|_| "give the line as a number")?,
            to_move: turn.map(to_move).transpose()?,
            cells: None,
        })
    }

    /// The problem for judge input.
    pub fn problem(&self) -> Result<Tic4, String> {
        self.problem_on(self.size.unwrap_or(JUDGES_SIZE))
    }

    fn problem_on(&self, size @ Grid { rows, cols }: Grid) -> Result<Tic4, String> {
        let longest = rows.max(cols);
        match self.line.unwrap_or(longest.min(4).into()) {
            line if (1..=longest.into()).contains(&line) => {
                Ok(Tic4 { to_move: self.to_move, ..Tic4::new(size, line as u8) })
            }
            line => Err(format!(
                "a {rows}x{cols} board has no line of {line}; ⟦line⟧ can be 1 to {longest}"
            )),
        }
    }

    /// A drawing brings its own size, so a line that is too long for the judge's board may be right for it.
    pub fn may_suit_a_drawing(&self) -> bool {
        self.problem().is_ok()
            || self.size.is_none() && self.line.is_some_and(|line| (5..=8).contains(&line))
    }

    /// The board that `input` draws, if it is a drawing.
    pub fn drawn(&self, input: &mut Input) -> Result<Option<Drawn<Tic4>>, InputError> {
        let Some((size, stones)) = input.drawing(MARKS, self.cells.clone(), self.size)? else {
            return Ok(None);
        };
        let problem = self
            .problem_on(size)
            .map_err(|cause| input.fault_in_case(cause, "leave out ⟦line⟧"))?;
        let taken = format!(
            "read as one {}x{} board, with {} in a row to win",
            size.rows, size.cols, problem.hints.rules.length
        );
        let position = problem.position(stones, input)?;
        let notes =
            self.size.is_none().then_some(taken).into_iter().chain(input.warning.take()).collect();
        Ok(Some(Drawn { problem, position, notes }))
    }
}
