//! The program's name and its own options.

use bitboard::Grid;
use game_cli::Program;

use crate::problem::Tic4;

const MAX_CELLS: u32 = 64;

#[derive(clap::Args)]
pub struct Options {
    /// The board, of at most 64 cells
    #[arg(long, value_name = "ROWSxCOLS", default_value = "4x4", value_parser = size)]
    size: Grid,
    /// How many in a row win
    #[arg(long, value_name = "K", default_value = "4")]
    line: u32,
}

fn size(text: &str) -> Result<Grid, String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .map(|(rows, cols)| (rows.parse::<u32>(), cols.parse::<u32>()));
    match sides {
        Some((Ok(rows), Ok(cols))) if (1..=MAX_CELLS).contains(&rows.saturating_mul(cols)) => {
            Ok(Grid { rows: rows as u8, cols: cols as u8 })
        }
        _ => Err(format!("give rows and columns, such as 6x5, that make 1 to {MAX_CELLS} cells")),
    }
}

impl Program for Tic4 {
    type Options = Options;

    const NAME: &str = "tic4";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str = "Find the Winning Move (POJ 1568): x's first forced win at 4x4 tic-tac-toe";

    fn from_options(&Options { size, line }: &Options) -> Result<Self, String> {
        let longest = size.rows.max(size.cols);
        if !(1..=longest.into()).contains(&line) {
            let Grid { rows, cols } = size;
            return Err(format!(
                "a {rows}x{cols} board has no line of {line}; --line can be 1 to {longest}"
            ));
        }
        Ok(Self::new(size, line as u8))
    }
}
