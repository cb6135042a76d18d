//! Checks that a certificate is about the cases and the game options that the user expects.
//!
//! The judge's input file is never parsed. Instead, the certificate's cases are written out in the judge's format,
//! and the two texts are compared line by line.

use crate::case::Proved;
use crate::certificate::{Game, open};

/// Checks that the certificate in `file` was written for these values of `--size` and `--line`.
///
/// If an option is `None`, the certificate must use the solver's default value for that option.
pub fn compare_options(file: &[u8], [size, line]: &[Option<String>; 2]) -> Result<(), String> {
    let is = |given: &Option<String>, default: u8, actual: u8| {
        given.as_deref().map_or(Ok(default), str::parse) == Ok(actual)
    };
    let (are_same, options) = match open(file)?.0 {
        Game::Tic4([rows, cols, length]) => {
            let size = size.as_deref().unwrap_or("4");
            let sides = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
            let is_same_size = (sides.0.parse(), sides.1.parse()) == (Ok(rows), Ok(cols));
            let options = format!("tic4 with --size {rows}x{cols} --line {length}");
            (is_same_size && is(line, rows.max(cols).min(4), length), options)
        }
        Game::TriangleWar(side) => {
            (is(size, 3, side) && line.is_none(), format!("triangle-war with --size {side}"))
        }
        Game::StakeClaim => {
            (size.is_none() && line.is_none(), "stake-claim, with no options".into())
        }
    };
    let fix = "if you meant that game, give exactly those options";
    if are_same { Ok(()) } else { Err(format!("it is for {options}; {fix}")) }
}

/// Checks that `file`, the text of an input file in the judge's format, contains exactly `cases`, in the same order.
///
/// Blank lines, whitespace around a line and a missing end-of-input marker are ignored.
pub fn compare(file: &str, cases: &[Proved], game: Game) -> Result<(), String> {
    let inputs = |cases: &[Proved]| cases.iter().map(|case| &*case.input).collect::<String>();
    let lines = (1..).zip(file.trim_start_matches('\u{feff}').lines().map(str::trim));
    let mut lines: Vec<(u64, &str)> = lines.filter(|(_, line)| !line.is_empty()).collect();
    let expected = match game {
        Game::Tic4(_) | Game::StakeClaim => {
            // Drop the end-of-input marker: `0` in stake-claim, and in tic4 a line that starts with `$`.
            lines.pop_if(|(_, last)| {
                if game == Game::StakeClaim { *last == "0" } else { last.starts_with('$') }
            });
            inputs(cases)
        }
        // A Triangle War input normally starts with the number of games. The online judges ZOJ and UVa instead group
        // the games into blocks. Their input starts with the number of blocks, and each block starts with its number of
        // games.
        Game::TriangleWar(_) => {
            let blocks: Vec<_> = cases.chunk_by(|_, next| !next.follows_gap).collect();
            let body: String =
                blocks.iter().map(|block| format!("{}\n{}", block.len(), inputs(block))).collect();
            let is_plain = blocks.len() == 1 && body.lines().count() == lines.len();
            if is_plain { body } else { format!("{}\n{body}", blocks.len()) }
        }
    };
    let mut expected = expected.lines();
    for (number, line) in lines {
        match expected.next() {
            Some(wanted) if wanted == line => {}
            Some(wanted) => return Err(format!("expected `{wanted}` on line {number}")),
            None => return Err(format!("the certificate has no case for line {number}")),
        }
    }
    match expected.next() {
        Some(wanted) => Err(format!("the input ends before the line `{wanted}`")),
        None => Ok(()),
    }
}
