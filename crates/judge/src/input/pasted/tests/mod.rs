//! Tests for the reader of pasted boards. The tests write random boards in many formats, and then read them back.

mod spellings;
mod tables;

use std::io::Cursor;

use super::PastedBoard;
use crate::input::{Input, InputError, Syntax};

const MARKS: [u8; 2] = *b"xo";
const SYNTAX: Syntax =
    Syntax { opener: Some(b'?'), closer: Some(b'$'), marks: &MARKS, resizing: "" };

/// Reads the first board in `bytes`. Returns `None` if the input does not look like a pasted board.
fn first_board(bytes: Vec<u8>) -> Result<Option<PastedBoard>, InputError> {
    let mut input = Input::new("board", Cursor::new(bytes), SYNTAX);
    if !input.may_be_pasted()? {
        return Ok(None);
    }
    input.pasted(MARKS, None, |_, board| Ok(board)).into_iter().next().transpose()
}
