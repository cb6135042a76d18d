//! Holds a certificate's cases against a file of judge input.
//!
//! It needs no reader of input: it writes the cases as the judge would, and compares the lines.

use crate::certificate::Proved;

/// How a game's input begins and ends.
#[derive(Clone, Copy)]
pub enum Frame {
    /// This line follows the last case.
    Terminator(&'static str),
    /// The number of cases comes first. In the block form, the number of blocks comes before that.
    Counts,
}

/// Are `cases` just those of `file`, in its order? Blank lines, blanks around a line and a missing terminator are forgiven.
pub fn compare(file: &str, cases: &[Proved], frame: Frame) -> Result<(), String> {
    let inputs = |cases: &[Proved]| cases.iter().map(|case| &*case.input).collect::<String>();
    let lines = (1..).zip(file.trim_start_matches('\u{feff}').lines().map(str::trim));
    let mut lines: Vec<(u64, &str)> = lines.filter(|(_, line)| !line.is_empty()).collect();
    let expected = match frame {
        Frame::Terminator(terminator) => {
            // The judge of tic4 allows any text after its `$`.
            lines.pop_if(|(_, last)| {
                *last == terminator || terminator == "$" && last.starts_with('$')
            });
            inputs(cases)
        }
        Frame::Counts => {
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
    expected
        .next()
        .map_or(Ok(()), |wanted| Err(format!("the input ends before the line `{wanted}`")))
}
