//! Reads and writes the contest's input format. Each *case* is one board to solve, written as a size n and then n rows.

use std::fmt::Write;
use std::time::Duration;

use bitboard::{Bits, Grid};
use game_shell::problem::Case;
use judge::{CaseOf, Format, Input, InputError, Statement, Syntax, grids};

use super::StakeClaim;
use crate::rules::{MAX_SIDE, Position};

pub(super) const MARKS: [u8; 2] = *b"01";
/// The problem statement's limit on the number of empty cells.
pub const MAX_EMPTY: u32 = 10;
const SIZE_HELP: &str =
    "each case is a size n from 1 to 8, and then n rows; a size of 0 ends the input";

const FORMAT: &str = "\
Input: for each case, a size n up to 8 and n rows of `0`, `1` and `.`; then `0`.
Player 0 starts. Output: the first best move as (row,col), and the mover's score.

  4         prints  (1,2) 2
  01.1
  00..
  .01.
  ...1
  0";

impl Format for StakeClaim {
    /// The dimensions of the previous board, used to detect an extra row after it.
    type Reader = Option<Grid>;

    const STATEMENT: Statement = Statement {
        // This game's stones are `0` and `1`. Listing `x` and `o` in `marks` makes the reader report a row of those
        // letters as an error, instead of skipping it as a heading. Such a row is probably a typing mistake, or another
        // game's input.
        syntax: Syntax { opener: None, closer: None, marks: b"xo", resizing: "" },
        format: FORMAT,
        prompt: "Type a size and the rows of a board, such as `01.1`; end with `0`.",
        time_limit: Duration::from_secs(2),
        memory_limit: 64,
    };

    fn from_case_word(word: &str) -> Option<(Self, Position)> {
        let (side, stones) = word.split_once(':')?;
        let side = side.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side))?;
        let position =
            Position::new(side, grids::read_stones(Grid { rows: side, cols: side }, stones)?);
        position.is_legal().then_some((Self { side: Some(side) }, position))
    }

    fn read(
        &self,
        last: &mut Option<Grid>,
        input: &mut Input,
    ) -> Result<Option<CaseOf<Self>>, InputError> {
        if !input.has_more("0")? {
            return Ok(None);
        }
        // Reject an extra row after the previous board. Otherwise `0001` would be read as a size, and `0000` as the
        // end of the input.
        if let Some(grid) = last.filter(|&grid| grid.cols > 1 && input.row_follows(grid, MARKS)) {
            let help =
                format!("the board above has its {} rows already; remove this one", grid.rows);
            return Err(input.expected("a size", &help));
        }
        let side = input.number("a size", SIZE_HELP)?;
        input.start_case_here();
        if side > MAX_SIDE.into() {
            return Err(input.fault_in_item(
                format!("the size {side} is over the limit of {MAX_SIDE}"),
                SIZE_HELP,
            ));
        }
        if input.last_item().len() > 1 {
            return Err(input
                .fault_in_item("this could be a size or a row", "write a size with no leading 0"));
        }
        if side == 0 {
            input.finish_after("0")?;
            return Ok(None);
        }

        let grid = *last.insert(Grid { rows: side as u8, cols: side as u8 });
        let position = Position::new(grid.rows, input.board(grid, MARKS)?);
        let [zeros, ones] = position.stones.map(Bits::count);
        if position.is_legal() {
            Ok(Some(Case::new(position)))
        } else if position.empty().any() {
            let cause = format!(
                "no game reaches this board: player 0 has {zeros} of the cells and player 1 has {ones}"
            );
            Err(input
                .fault_in_case(cause, "player 0 starts, so there are as many 0s as 1s, or one more")
                .illegal())
        } else {
            Err(input
                .fault_in_case(
                    "this board is full, so there is no move",
                    "leave at least one cell as `.`",
                )
                .illegal())
        }
    }

    fn starts_case(line: &str) -> bool {
        matches!(line.as_bytes(), [b'0'..=b'9'])
    }

    fn beyond_limits(&self, position: &Position) -> Vec<String> {
        let empty = position.empty().count();
        if empty <= MAX_EMPTY {
            return Vec::new();
        }
        vec![format!("this board has {empty} empty cells; the judge allows at most {MAX_EMPTY}")]
    }

    fn write_case(&self, position: &Position, _: u64, _: u64, out: &mut String) {
        let _ = writeln!(out, "{}", position.side);
        grids::write(position.grid(), position.stones, MARKS, out);
    }

    fn ending(_: u64) -> &'static str {
        "0\n"
    }
}
