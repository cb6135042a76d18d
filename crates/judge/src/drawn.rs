//! Tells one board as people draw it from the judge's input.

use std::io::{Cursor, Read};

use game_kit::solving::Position;

use crate::format::Format;
use crate::input::{Input, InputError};

/// No drawing of a board is longer.
const MOST_DRAWN_BYTES: usize = 16 << 10;

/// A board as a person drew it.
pub struct Drawn<P: Format> {
    /// The problem of that size.
    pub problem: P,
    /// The board.
    pub position: Position<P>,
    /// What was taken for granted, or skipped.
    pub notes: Vec<String>,
}

/// If `bytes` have none of the judge's symbols and `read` takes them for a board, this puts that in the judge's form.
pub fn redraw<P: Format>(
    name: &str,
    bytes: &mut Box<dyn Read>,
    read: impl FnOnce(&mut Input) -> Result<Option<Drawn<P>>, InputError>,
) -> Result<Option<Drawn<P>>, InputError> {
    let (start, is_whole) = read_to_a_symbol::<P>(bytes);
    if !is_whole {
        let rest = std::mem::replace(bytes, Box::new(std::io::empty()));
        *bytes = Box::new(Cursor::new(start).chain(rest));
        return Ok(None);
    }
    let drawn = read(&mut Input::new(name, Cursor::new(start.clone()), P::STATEMENT.syntax))?;
    let as_judges = |drawn: &Drawn<P>| {
        drawn.problem.file_of(std::slice::from_ref(&drawn.position)).into_bytes()
    };
    *bytes = Box::new(Cursor::new(drawn.as_ref().map_or(start, as_judges)));
    Ok(drawn)
}

/// Reads until the input shows itself to be the judge's, and says whether it ended before that.
fn read_to_a_symbol<P: Format>(bytes: &mut dyn Read) -> (Vec<u8>, bool) {
    let (mut start, mut more) = (Vec::new(), [0; 4096]);
    // A symbol may be full-width, in UTF-8 or in UTF-16.
    let forms = |symbol: u8| {
        [
            vec![symbol],
            vec![0xEF, 0xBC, symbol + 0x60],
            vec![symbol - 0x20, 0xFF],
            vec![0xFF, symbol - 0x20],
        ]
    };
    let symbols: Vec<Vec<u8>> = [P::STATEMENT.syntax.opener, P::STATEMENT.syntax.closer]
        .into_iter()
        .flatten()
        .flat_map(forms)
        .collect();
    while start.len() <= MOST_DRAWN_BYTES
        && !symbols.iter().any(|symbol| start.windows(symbol.len()).any(|window| window == symbol))
    {
        match bytes.read(&mut more) {
            Ok(0) => return (start, true),
            Ok(count) => start.extend(&more[..count]),
            // The reader meets it again, and reports it.
            Err(_) => break,
        }
    }
    (start, false)
}
