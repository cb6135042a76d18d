//! Compares a certificate's cases with a file of judge input.
//!
//! The input is never parsed: the cases are written as the judge would write them, and the lines are compared.

use crate::case::Proved;
use crate::certificate::{Game, open};

/// Is the certificate in `file` for this `size` and `line`? Where they are not given, they are the solvers' defaults.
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
    let fix = "give just those options, if that is the game that you mean";
    if are_same { Ok(()) } else { Err(format!("it is for {options}; {fix}")) }
}

/// Are `cases` just those of `file`, in its order? Blank lines, blanks around a line and a missing terminator are forgiven.
pub fn compare(file: &str, cases: &[Proved], game: Game) -> Result<(), String> {
    let inputs = |cases: &[Proved]| cases.iter().map(|case| &*case.input).collect::<String>();
    let lines = (1..).zip(file.trim_start_matches('\u{feff}').lines().map(str::trim));
    let mut lines: Vec<(u64, &str)> = lines.filter(|(_, line)| !line.is_empty()).collect();
    let expected = match game {
        Game::Tic4(_) | Game::StakeClaim => {
            // The judge of tic4 allows any text after its `$`.
            lines.pop_if(|(_, last)| {
                if game == Game::StakeClaim { *last == "0" } else { last.starts_with('$') }
            });
            inputs(cases)
        }
        // The number of cases comes first. In the block form, the number of blocks comes before that.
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
            Some(wanted) => return Err(format!("line {number} would have to be `{wanted}`")),
            None => return Err(format!("the certificate has no case for line {number}")),
        }
    }
    match expected.next() {
        Some(wanted) => Err(format!("the input ends before the line `{wanted}`")),
        None => Ok(()),
    }
}
