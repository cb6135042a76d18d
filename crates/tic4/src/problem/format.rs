//! The judge's input and output.

use std::time::Duration;

use bitboard::Bits;
use judge::{CaseOf, Format, Input, InputError, Problem, Syntax, counted, grids};

use super::{MARKS, Tic4};
use crate::rules::{Move, Position};

const RESIZING: &str = "; for another size, give --size";

impl Tic4 {
    /// The position with these `stones`, which are the current case of `input`.
    #[inline]
    pub(crate) fn position(
        &self,
        stones: [Bits; 2],
        input: &Input,
    ) -> Result<Position, InputError> {
        let Some(winner) = stones.iter().position(|&side| self.rules().has_line(side)) else {
            return Ok(Position { stones, turn: self.turn(stones) });
        };
        let cause = format!(
            "this game is over: {} has {} in a row",
            char::from(MARKS[winner]),
            self.rules().length
        );
        Err(input.fault_in_case(cause, "give a position that nobody has won yet"))
    }
}

impl Format for Tic4 {
    type Reader = ();

    const SYNTAX: Syntax =
        Syntax { opener: Some(b'?'), closer: Some(b'$'), marks: &MARKS, resizing: RESIZING };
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
            return Err(input.expected(
                "`?` or `$`",
                &format!("each case is a line `?` and then {rows}{RESIZING}"),
            ));
        }
        input.start_case_here();
        let stones = input.board(self.grid(), MARKS)?;
        Ok(Some(self.position(stones, input)?.into()))
    }

    fn doubt(&self, position: &Position) -> Option<String> {
        let [x, o] = position.stones.map(Bits::count);
        let doubt = "x has more stones, so it may be o's turn; x is taken to move, unless you give --to-move o";
        (self.to_move.is_none() && x > o).then(|| doubt.into())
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
