//! Converts pasted input to ASCII, and maps a slice of the result back to the line that the user wrote.

use crate::input::chunks::Chunk;
use crate::input::{Span, clean};

/// The placeholder for a non-ASCII letter.
pub(super) const LETTER: char = '\x01';
/// The placeholder for a non-ASCII character that is not a letter.
pub(super) const SYMBOL: char = '\x02';
/// The placeholder for a tab that separates the fields of a spreadsheet. Unlike a real tab, it survives `trim`.
///
/// Such a tab is written in three ways:
///
/// - as `⇥` in the lines that error messages quote;
/// - as `clean::TAB` in the output of `clean::clean`;
/// - as this character in [`PastedText::ascii`].
pub(super) const FIELD_TAB: char = '\x03';

pub(super) struct PastedText {
    /// The ASCII copy of the input. Each visible character becomes exactly one byte, so columns stay aligned.
    pub ascii: String,
    /// The input before it was reduced to ASCII, line by line.
    written_lines: Vec<String>,
    /// The offset in `ascii` of each line.
    line_starts: Vec<usize>,
}

impl PastedText {
    /// Converts `written` to ASCII. Returns `None` if it has control characters, and so is not text.
    pub fn new(written: &str) -> Option<Self> {
        let mut cleaned = Vec::new();
        clean::clean(written.as_bytes(), &mut cleaned);
        let ascii: String = cleaned.into_iter().map(ascii_for).collect::<Option<_>>()?;
        // A pasted string literal may separate its rows with the two-character escapes `\n` and `\r`. Replace each
        // escape with two backslashes, which separate rows just as `/` does. Otherwise the `n` or `r` could be mistaken
        // for part of a word.
        let ascii = ascii.replace(r"\n", r"\\").replace(r"\r", r"\\");

        let mut line_starts = vec![0];
        line_starts.extend(ascii.match_indices('\n').map(|(end, _)| end + 1));
        let written_lines = clean::lines(written).map(|(line, _)| line.to_owned()).collect();
        Some(Self { ascii, written_lines, line_starts })
    }

    /// Returns the original line that contains `part`, and the span of `part` in that line. `part` must be a slice of
    /// `ascii`.
    ///
    /// The returned `Chunk` contains only that line, so that reporting an error takes no longer for a large input.
    pub fn locate(&self, part: &str) -> (Chunk, Span) {
        let start = offset(&self.ascii, part);
        let line = self.line_starts.partition_point(|&line_start| line_start <= start);
        let column = start - self.line_starts[line - 1];
        let chunk = Chunk::new(self.written_lines[line - 1].clone().into_bytes(), line as u64);
        (chunk, Span { line: line as u64, start: column, end: column + part.len() })
    }
}

fn ascii_for(cleaned: u8) -> Option<char> {
    match cleaned {
        clean::BINARY => None,
        clean::LETTER => Some(LETTER),
        clean::TAB => Some(FIELD_TAB),
        _ if cleaned.is_ascii() => Some(cleaned.into()),
        _ => Some(SYMBOL),
    }
}

/// Returns the byte offset of `part` in `text`. `part` must be a slice of `text`.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
