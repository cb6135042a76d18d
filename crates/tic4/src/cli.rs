//! The program's name and its own options.

use bitboard::Grid;
use game_cli::{Drawn, Program};
use judge::{Input, InputError};

use crate::problem::{MARKS, Tic4, ToMove};

const MAX_CELLS: u32 = 64;
const JUDGES_SIZE: Grid = Grid { rows: 4, cols: 4 };

#[derive(clap::Args)]
pub struct Options {
    /// The board, of at most 64 cells; 3 means 3x3 [default: 4x4]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    size: Option<Grid>,
    /// How many in a row win [default: 4, or the longest side if that is less]
    #[arg(long, value_name = "K")]
    line: Option<u32>,
    /// Whose turn it is; auto is o when x has more stones [default: x]
    #[arg(long, value_name = "x|o|auto", value_parser = to_move)]
    to_move: Option<ToMove>,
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
    /// The line on a board of this size, if it has one of that length.
    fn line(&self, Grid { rows, cols }: Grid) -> Result<u8, String> {
        let longest = rows.max(cols);
        match self.line.unwrap_or(longest.min(4).into()) {
            line if (1..=longest.into()).contains(&line) => Ok(line as u8),
            line => Err(format!(
                "a {rows}x{cols} board has no line of {line}; --line can be 1 to {longest}"
            )),
        }
    }

    fn problem(&self, size: Grid) -> Result<Tic4, String> {
        Ok(Tic4 { to_move: self.to_move, ..Tic4::new(size, self.line(size)?) })
    }
}

impl Program for Tic4 {
    type Options = Options;

    const NAME: &str = "tic4";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str = "Find the Winning Move (POJ 1568): x's first forced win at 4x4 tic-tac-toe";
    const ONLY_FOR: &[(&str, &[&str])] =
        &[("to_move", &["solve", "prove", "explain", "tree", "compare", "play"])];
    const HAS_MARGINS: bool = false;
    const READS_DRAWINGS: bool = true;

    fn from_options(options: &Options) -> Result<Self, String> {
        options.problem(options.size.unwrap_or(JUDGES_SIZE))
    }

    fn may_suit_a_drawing(options: &Options) -> bool {
        options.size.is_none() && options.line.is_some_and(|line| (5..=8).contains(&line))
    }

    fn from_drawing(
        options: &Options,
        input: &mut Input,
    ) -> Result<Option<Drawn<Self>>, InputError> {
        let Some((size, stones)) = input.drawing(MARKS, options.size)? else { return Ok(None) };
        let problem = options
            .problem(size)
            .map_err(|cause| input.fault_in_case(cause, "leave out --line"))?;
        let taken = format!(
            "read as one {}x{} board, with {} in a row to win",
            size.rows, size.cols, problem.hints.rules.length
        );
        let position = problem.position(stones, input)?;
        Ok(Some(Drawn { problem, position, note: options.size.is_none().then_some(taken) }))
    }
}
