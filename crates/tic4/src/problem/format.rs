//! The judge's input and output.

use std::time::Duration;

use judge::{CaseOf, Format, Input, InputError, Problem, Syntax, counted, grids};

use super::Tic4;
use crate::rules::{Move, Position};

const MARKS: [u8; 2] = *b"xo";

impl Format for Tic4 {
    type Reader = ();

    const SYNTAX: Syntax = Syntax { opener: Some(b'?'), closer: Some(b'$'), marks: &MARKS };
    const FORMAT: &str = "\
Input: for each case, a line `?` and four rows of `x`, `o` and `.`; then `$`.
It is x's turn. Output: the first forced win as (row,col), or ##### if none.

  ?         prints  (0,1)
  o...
  .ox.
  .xxx
  xooo
  $";
    const PROMPT: &str = "Type `?` and the rows of a board, such as `.xo.`; end with `$`.";
    const TIME_LIMIT: Duration = Duration::from_secs(3);
    const MEMORY_LIMIT: u64 = 32;

    #[inline]
    fn read(&self, (): &mut (), input: &mut Input) -> Result<Option<CaseOf<Self>>, InputError> {
        if !input.has_more("$")? {
            return Ok(None);
        }
        if input.take(b'$') {
            input.skip_comment();
            input.finish_after("$")?;
            return Ok(None);
        }
        if !input.take(b'?') {
            let rows = counted(self.grid().rows, "row");
            return Err(
                input.expected("`?` or `$`", &format!("each case is a line `?` and then {rows}"))
            );
        }
        input.start_case_here();
        let stones = input.board(self.grid(), MARKS)?;
        let Some(winner) = stones.iter().position(|&side| self.rules().has_line(side)) else {
            return Ok(Some(Position { stones, turn: 0 }.into()));
        };
        let cause = format!(
            "this game is over: {} has {} in a row",
            char::from(MARKS[winner]),
            self.rules().length
        );
        Err(input.fault_in_case(cause, "give a position that nobody has won yet"))
    }

    fn starts_case(line: &str) -> bool {
        line.starts_with(['?', '$'])
    }

    fn beyond_limits(&self, position: &Position) -> Vec<String> {
        let few = position.stones.iter().zip(MARKS).filter(|(side, _)| !side.more_than_one());
        let few = few.map(|(side, mark)| {
            format!(
                "{} has {}; each side has at least 2",
                char::from(mark),
                counted(side.count(), "stone")
            )
        });
        few.chain((!self.grid().empty(position.stones).any()).then(|| "the board is full".into()))
            .collect()
    }

    fn write_case(&self, position: &Position, _: u64, _: u64, out: &mut String) {
        out.push_str("?\n");
        grids::write(self.grid(), position.stones, MARKS, out);
    }

    fn ending(_: u64) -> &'static str {
        "$\n"
    }

    fn write_answer(&self, _: &CaseOf<Self>, answer: &Option<Move>, out: &mut String) {
        match *answer {
            Some(cell) => *out += &grids::cell_name(self.grid(), cell),
            None => *out += "#####",
        }
    }
}
