//! The pasted input as ASCII text, and the way back from a part of that text to the line that the user wrote.

use crate::input::chunks::Chunk;
use crate::input::{Span, clean};

/// Stands for a letter outside ASCII.
pub(super) const LETTER: char = '\x01';
/// Stands for any other character outside ASCII.
pub(super) const SYMBOL: char = '\x02';
/// Stands for a tab that separates the fields of a spreadsheet. Unlike a real tab, it is not trimmed as a blank.
///
/// Such a tab is `⇥` in the lines that messages show, `clean::TAB` in the cleaned bytes, and this in the ASCII text.
pub(super) const FIELD_TAB: char = '\x03';

pub(super) struct PastedText {
    /// The input with one ASCII character in each column where a person sees a character.
    pub ascii: String,
    /// The input before it was reduced to ASCII, line by line.
    written_lines: Vec<String>,
    /// The offset in `ascii` of each line.
    line_starts: Vec<usize>,
}

impl PastedText {
    /// Returns `None` if `written` has control characters, and so is not text.
    pub fn new(written: &str) -> Option<Self> {
        let mut cleaned = Vec::new();
        clean::clean(written.as_bytes(), &mut cleaned);
        let ascii: String = cleaned.into_iter().map(ascii_for).collect::<Option<_>>()?;
        // An escaped line end separates rows as `/` does, and its letter is no part of a word.
        let ascii = ascii.replace(r"\n", r"\\").replace(r"\r", r"\\");

        let mut line_starts = vec![0];
        line_starts.extend(ascii.match_indices('\n').map(|(end, _)| end + 1));
        let written_lines = clean::lines(written).map(|(line, _)| line.to_owned()).collect();
        Some(Self { ascii, written_lines, line_starts })
    }

    /// The line that `part`, a slice of `ascii`, is on, and its place in that line.
    ///
    /// The chunk holds that line alone, so that the cost of an error does not grow with the size of the input.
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

/// Where `part`, which is a slice of `text`, begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
