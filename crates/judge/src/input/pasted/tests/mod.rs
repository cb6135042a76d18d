//! The reader of pasted boards, on boards that are written out in many ways.

mod spellings;
mod tables;

use std::io::Cursor;

use super::PastedBoard;
use crate::input::{Input, InputError, Syntax};

const MARKS: [u8; 2] = *b"xo";
const SYNTAX: Syntax =
    Syntax { opener: Some(b'?'), closer: Some(b'$'), marks: &MARKS, resizing: "" };

/// The first board in `bytes`, or `None` if they are not meant as a pasted board.
fn first_board(bytes: Vec<u8>) -> Result<Option<PastedBoard>, InputError> {
    let mut input = Input::new("board", Cursor::new(bytes), SYNTAX);
    if !input.may_be_pasted()? {
        return Ok(None);
    }
    input.pasted(MARKS, None, |_, board| Ok(board)).into_iter().next().transpose()
}
