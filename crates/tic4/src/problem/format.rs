//! Reads and writes the input format of the contest's online judge. Also checks each case (one board of the input)
//! against the limits in the problem statement.

use std::time::Duration;

use bitboard::Bits;
use game_shell::problem::Case;
use game_shell::text::counted;
use judge::{CaseOf, CellNames, Format, Input, InputError, Problem, Statement, Syntax, grids};

use super::{MARKS, Tic4, read_size};
use crate::rules::{Position, Wide};

const DOUBT: &str =
    "x has more stones, so it may be o's turn; x is assumed to move unless you give --to-move o";
const RESIZING: &str = "; for another size, give --size";

impl Tic4 {
    /// Builds the position with these `stones`. If a player has already won, returns an error that points at the board
    /// that `input` has just read.
    #[inline]
    pub(crate) fn position(
        &self,
        stones: [Bits<Wide>; 2],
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
        let mut help = String::from("give a position that nobody has won yet");
        if self.rules().length < self.grid().rows.max(self.grid().cols) {
            help += "; if a win needs a longer line, give its length with --line";
        }
        Err(input.fault_in_case(cause, help).illegal())
    }
}

const FORMAT: &str = "\
Input: for each case, a line `?` and four rows of `x`, `o` and `.`; then `$`.
It is x's turn. Output: the first forced win as (row,col), or ##### if none.

  ?         prints  (0,1)
  o...
  .ox.
  .xxx
  xooo
  $";

impl Format for Tic4 {
    type Reader = ();

    const STATEMENT: Statement = Statement {
        syntax: Syntax {
            opener: Some(b'?'),
            closer: Some(b'$'),
            marks: &MARKS,
            resizing: RESIZING,
        },
        format: FORMAT,
        prompt: "Type `?` and the rows of a board, such as `.xo.`; end with `$`.",
        time_limit: Duration::from_secs(3),
        memory_limit: 32,
    };

    fn from_case_word(word: &str) -> Option<(Self, Position)> {
        let [size, line, mover, stones] = word.splitn(4, ':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let problem = Self::checked(read_size(size).ok()?, Some(line.parse().ok()?)).ok()?;
        let position = Position {
            stones: grids::read_stones(problem.grid(), stones)?,
            turn: usize::from(mover == "o"),
        };
        let is_won = position.stones.iter().any(|&side| problem.rules().has_line(side));
        (!is_won).then_some((problem, position))
    }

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
        let doubt =
            (self.to_move.is_none() && stones[0].count() > stones[1].count()).then_some(DOUBT);
        Ok(Some(Case { doubt, ..Case::new(self.position(stones, input)?) }))
    }

    fn rule_options(&self) -> String {
        match (self.grid().rows, self.grid().cols, self.rules().length) {
            (4, 4, 4) => String::new(),
            (rows, cols, line) => format!("--size {rows}x{cols} --line {line}"),
        }
    }

    fn cell_names(&self) -> Option<CellNames> {
        self.cells.clone()
    }

    fn starts_case(line: &str) -> bool {
        line.starts_with(['?', '$'])
    }

    fn beyond_limits(&self, position: &Position) -> Vec<String> {
        let mut faults = Vec::new();
        for (side, mark) in position.stones.iter().zip(MARKS) {
            if !side.more_than_one() {
                let stones = counted(side.count(), "stone");
                faults.push(format!("{} has {stones}; each side has at least 2", char::from(mark)));
            }
        }
        if !self.grid().empty(position.stones).any() {
            faults.push("the board is full".into());
        }
        faults
    }

    fn write_case(&self, position: &Position, _: u64, _: u64, out: &mut String) {
        out.push_str("?\n");
        grids::write(self.grid(), position.stones, MARKS, out);
    }

    fn ending(_: u64) -> &'static str {
        "$\n"
    }
}
