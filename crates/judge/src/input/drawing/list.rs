//! A board as a program prints it: `[['x', ' '], [None, "o"]]`, perhaps after `board =`.

use super::{Flaw, Rows, Span, cell};

pub(super) fn read(text: &[u8], lines: &[Span], marks: [u8; 2]) -> Result<Rows, Flaw> {
    let (mut rows, mut depth) = (Rows::new(), 0);
    for &line in lines {
        let mut at = line.start;
        while at < line.end {
            let rest = &text[at..line.end];
            let is_word = |byte: &&u8| !b"[], '\"".contains(byte);
            let length = match rest[0] {
                quote @ (b'\'' | b'"') => rest[1..]
                    .iter()
                    .position(|&byte| byte == quote)
                    .map_or(rest.len(), |end| end + 2),
                _ => rest.iter().take_while(is_word).count().max(1),
            };
            let (item, span) = (&rest[..length], Span { start: at, end: at + length, ..line });
            at += length;
            match (item, depth) {
                (b"[", 0 | 1) => depth += 1,
                (b"]", 1..) => depth -= 1,
                (b" " | b",", _) => continue,
                (b";" | b")", 0) => {}
                (_, 0) if rows.is_empty() && at <= lines[0].end => {}
                (b"None" | b"null" | b"nil", 2) => {
                    rows.last_mut().into_iter().for_each(|(_, cells)| cells.push(None));
                }
                (_, 2) => {
                    let inner = match item {
                        [open @ (b'\'' | b'"'), inner @ .., close] if open == close => inner,
                        bare => bare,
                    };
                    let owner = cell(inner, marks).map_err(|cause| (span, cause))?;
                    rows.last_mut().into_iter().for_each(|(_, cells)| cells.push(owner));
                }
                _ => {
                    let cause = cell(item, marks).err().filter(|cause| cause == super::NUMBERS);
                    return Err((
                        span,
                        cause.unwrap_or("this is not a list of rows, each a list of cells".into()),
                    ));
                }
            }
            if item == b"[" && depth == 2 {
                rows.push((span, Vec::new()));
            }
        }
    }
    match lines.last() {
        Some(&last) if depth > 0 => Err((last, "this list is not closed".into())),
        _ => Ok(rows),
    }
}
