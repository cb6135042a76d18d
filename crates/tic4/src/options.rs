//! The options that choose the board size, the length of a winning line and the player to move.
//!
//! This module also reads *pasted* boards: boards that are drawn freely or copied from code, instead of written in the
//! input format of the contest's online judge.

use std::io::{self, Read};

use bitboard::Grid;
use judge::{CellNames, Format, Input, InputError, Pasted, PastedBoard, grids};

use crate::problem::{MARKS, MAX_CELLS, Tic4, ToMove, read_size};
use crate::rules::Position;

const JUDGES_SIZE: Grid = Grid { rows: 4, cols: 4 };
const OTHER_LABELS: &str = "moves are given as (row,col), counted from (0,0) at the top left, and not by the board's labels";

/// The options that choose the game. Each is optional and has a default.
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Options {
    /// The board's size, at most 128 cells; 3 means 3x3 [default: 4x4]
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROWSxCOLS", value_parser = read_size))]
    pub(crate) size: Option<Grid>,
    /// The number of stones in a row that wins [default: 4, or the board's longer side if that is less]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub(crate) line: Option<u32>,
    /// Whose turn it is; auto means o if x has more stones, and otherwise x [default: x; for a pasted board, the player
    /// that its text names, or else auto]
    #[cfg_attr(feature = "cli", arg(long, value_name = "x|o|auto", value_parser = to_move))]
    to_move: Option<ToMove>,
    /// The symbols that your input uses for an empty cell, for x and for o, such as 0,1,2
    #[cfg_attr(feature = "cli", arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true))]
    pub cells: Option<CellNames>,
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
    /// Parses options that are given as text. `board` is the value of `--size`, `line` is the value of `--line`, and
    /// `turn` is the value of `--to-move`. An argument of `None` selects that option's default.
    pub fn read(
        board: Option<&str>,
        line: Option<&str>,
        turn: Option<&str>,
    ) -> Result<Self, String> {
        Ok(Self {
            size: board.map(read_size).transpose()?,
            line: line
                .map(str::parse)
                .transpose()
                .map_err(|_| "give the line length as a number")?,
            to_move: turn.map(to_move).transpose()?,
            cells: None,
        })
    }

    /// Returns the problem to use for input in the judge's format. Fails if the winning line does not fit on the
    /// board.
    pub fn problem(&self) -> Result<Tic4, String> {
        self.problem_on(self.size.unwrap_or(JUDGES_SIZE))
    }

    fn problem_on(&self, size: Grid) -> Result<Tic4, String> {
        Ok(Tic4 {
            to_move: self.to_move,
            cells: self.cells.clone(),
            ..Tic4::checked(size, self.line)?
        })
    }

    /// Returns whether these options could be valid for a pasted board. Without `--size`, a pasted board sets its
    /// own size, so a `--line` that is too long for the default 4×4 board may still fit.
    pub fn may_suit_a_drawing(&self) -> bool {
        self.problem().is_ok()
            || self.size.is_none() && self.line.is_some_and(|line| (5..=MAX_CELLS).contains(&line))
    }

    /// Reads the input as pasted boards. `name` is the input's name in error messages.
    ///
    /// Returns `Ok(None)` if the input is not a pasted board. `bytes` is then restored, so that the caller can read the
    /// input again from the start.
    pub fn pasted(
        &self,
        name: &str,
        bytes: &mut Box<dyn Read>,
    ) -> Result<Option<Pasted<Tic4>>, InputError> {
        let taken = std::mem::replace(bytes, Box::new(io::empty()));
        let mut input = Input::new(name, taken, Tic4::STATEMENT.syntax);
        input.names = self.cells.clone();
        let mut problem = None;
        let mut labels_differ_from_coordinates = false;
        let mut cases = Vec::new();
        if input.may_be_pasted()? {
            cases = input.pasted(MARKS, self.size, |input, board| {
                labels_differ_from_coordinates |= board.labels_differ_from_coordinates;
                self.position(board, input, &mut problem)
            });
        }
        let Some(problem) = problem else {
            *bytes = input.into_bytes();
            return match cases.into_iter().find_map(Result::err) {
                Some(fault) => Err(fault),
                None => Ok(None),
            };
        };
        let taken = cases.iter().flatten().next().map(|first| {
            let grid = problem.rules.grid;
            let line = problem.rules.length;
            let which = match cases.len() {
                1 => "read the board".into(),
                count => format!("read {count} boards, the first"),
            };
            let rows = grids::on_one_line(grid, first.stones, MARKS);
            let mover = char::from(MARKS[first.turn]);
            format!("{which} as {rows}, with {line} in a row to win and {mover} to move")
        });
        let labels = labels_differ_from_coordinates.then(|| OTHER_LABELS.to_owned());
        let notes = [taken, labels, input.warning].into_iter().flatten().collect();
        Ok(Some(Pasted { problem, cases, notes }))
    }

    /// Converts a pasted board to a position. Errors give the location of the board that `input` has just read.
    ///
    /// The first board decides the size: if `problem` is still `None`, this method fills it in from the board's size.
    fn position(
        &self,
        PastedBoard { grid, stones, mover, .. }: PastedBoard,
        input: &Input,
        problem: &mut Option<Tic4>,
    ) -> Result<Position, InputError> {
        let problem = match problem {
            Some(problem) => problem,
            None => problem.insert(
                self.problem_on(grid)
                    .map_err(|cause| input.fault_in_case(cause, "leave out --line"))?,
            ),
        };
        let turn = match (self.to_move, mover) {
            (Some(ToMove::X), Some(1)) | (Some(ToMove::O), Some(0)) => {
                let cause = "the text and --to-move name different players to move";
                return Err(input.fault_in_case(cause, "leave out one of them"));
            }
            (given, said) => said.unwrap_or(given.unwrap_or(ToMove::Auto).player(stones)),
        };
        Ok(Position { turn, ..problem.position(stones, input)? })
    }
}
