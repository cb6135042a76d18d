//! [`Input`], the tokenizer that every command uses to read contest input.
//!
//! The module `chunks` reads the bytes in chunks of whole lines. The module `clean` then *cleans* each chunk, which
//! means normalising it to ASCII. A game's parser asks for one *item* at a time. An item is a number or a pair of
//! numbers (module `numbers`), or a row of a board (module `rows`). A *case* is one position to solve.
//!
//! The other modules handle the text around the cases (`frame`), boards pasted in free form (`pasted`), and the strict
//! checks of the `validate` command (`validator`).

mod chunks;
mod clean;
mod error;
mod frame;
mod names;
mod numbers;
mod pasted;
mod rows;
mod validator;

use std::cell::Cell;
use std::io::Read;

use chunks::{Chunk, Chunks};
pub use error::InputError;
pub use frame::Syntax;
use game_shell::text::visible;
pub use names::CellNames;
use numbers::KnownPairs;
pub use numbers::parse_pair;
pub use pasted::PastedBoard;
use validator::Validator;
pub use validator::Violation;

/// A range of bytes within one line of cleaned text. `start` and `end` are offsets from the start of the chunk that
/// contains the line, not from the start of the line.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    line: u64,
    start: usize,
    end: usize,
}

/// A tokenizer for contest input. It tracks the line and column of each item, for error messages.
pub struct Input {
    name: String,
    reader: Chunks,
    syntax: Syntax,
    /// The symbols that stand for an empty cell and for each player's stones, if the user chose them with `--cells`.
    pub names: Option<CellNames>,
    /// Whether the input is typed at a terminal. If so, reading stops after the last case instead of waiting for
    /// end-of-file.
    pub is_typed: bool,
    /// Whether reading continues after a case that breaks the game's rules. If so, the parser must consume the rest of
    /// the illegal case, so that the next case can be read.
    pub keeps_going: bool,
    /// The current chunk after cleaning. This text is either empty or ends with `\n`.
    text: Vec<u8>,
    /// The offset in `text` of the next byte to read.
    at: usize,
    line: u64,
    /// A cache for `rest_of_line`: a line number, and the offset in `text` at which that line ends. Searching for the
    /// line's end on every call would take quadratic time when the whole input is on one line.
    line_end: Cell<(u64, usize)>,
    /// Error messages quote from these chunks, which hold the input as the user wrote it. The last entry is the current
    /// chunk. An older chunk is kept only while `self.case` or `self.item` points into it.
    chunks: Vec<Chunk>,
    /// The first item of the current case.
    case: Span,
    /// The last item read.
    item: Span,
    past_headings: bool,
    /// The number of the last line that was skipped as a heading above the cases.
    last_heading: Option<u64>,
    known_pairs: KnownPairs,
    read_fault: Option<InputError>,
    /// A warning for the user about text that was skipped.
    pub warning: Option<String>,
    validator: Option<Validator>,
}

impl Input {
    /// Creates a tokenizer for `bytes`. Error messages call the input `name`.
    pub fn new(name: &str, bytes: impl Read + 'static, syntax: Syntax) -> Self {
        Self {
            name: visible(name),
            reader: Chunks::new(Box::new(bytes)),
            syntax,
            names: None,
            is_typed: false,
            keeps_going: false,
            text: Vec::new(),
            at: 0,
            line: 1,
            line_end: Cell::default(),
            chunks: Vec::new(),
            case: Span::default(),
            item: Span::default(),
            past_headings: false,
            last_heading: None,
            known_pairs: KnownPairs::new(),
            read_fault: None,
            warning: None,
            validator: None,
        }
    }

    /// Returns the name that error messages use for this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Checks whether reading the next item may block. Returns `true` if the current chunk has no items left and no
    /// part of a later line has arrived.
    #[inline]
    pub fn may_block(&mut self) -> bool {
        self.peek_loaded().is_none() && !self.reader.has_part_line()
    }

    #[inline]
    pub(crate) fn take_read_fault(&mut self) -> Option<InputError> {
        self.read_fault.take()
    }

    /// Consumes `symbol` if it is the next non-blank character. Returns whether the symbol was consumed.
    pub fn take(&mut self, symbol: u8) -> bool {
        let found = self.peek() == Some(symbol);
        if found {
            self.consume(self.at + 1);
            self.expect_line(|| char::from(symbol).into());
        }
        found
    }

    /// Records the last item read as the start of the current case. Errors about the whole case point there.
    #[inline]
    pub fn start_case_here(&mut self) {
        self.case = self.item;
    }

    /// Skips whitespace and returns the first byte of the next item, or `None` at the end of the input.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            if let Some(byte) = self.peek_loaded() {
                return Some(byte);
            }
            if !self.load() {
                return None;
            }
        }
    }

    #[inline]
    fn peek_loaded(&mut self) -> Option<u8> {
        while let Some(&byte) = self.text.get(self.at) {
            if byte > b' ' {
                return Some(byte);
            }
            self.line += u64::from(byte == b'\n');
            self.at += 1;
        }
        None
    }

    /// Loads the next chunk. Returns `false` at the end of the input. If reading fails, saves the error in `read_fault`
    /// and also returns `false`.
    #[inline(never)]
    fn load(&mut self) -> bool {
        let mut bytes = match self.reader.next_chunk() {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return false,
            Err(trouble) => {
                self.read_fault = Some(self.read_error(trouble));
                return false;
            }
        };
        if let Some(last) = self.chunks.last_mut() {
            last.lines.end = self.line;
        }
        let needed = [self.case.line, self.item.line];
        self.chunks.retain(|chunk| needed.iter().any(|line| chunk.lines.contains(line)));
        if let Some(names) = &self.names {
            names.replace_in(&mut bytes);
        }
        clean::clean(&bytes, &mut self.text);
        let chunk = Chunk::new(bytes, self.line);
        self.at = 0;
        self.line_end.take();
        if let Some(validator) = &mut self.validator {
            validator.see(&chunk, self.reader.is_utf16());
        }
        self.chunks.push(chunk);
        true
    }

    /// Advances to the offset `end`, and records the consumed text as the last item.
    #[inline]
    fn consume(&mut self, end: usize) {
        self.item = self.span(self.at, end);
        self.at = end;
    }

    #[inline]
    fn span(&self, start: usize, end: usize) -> Span {
        Span { line: self.line, start, end }
    }

    /// Returns the rest of the current line, without trailing blanks.
    fn rest_of_line(&self) -> &[u8] {
        let (mut line, mut end) = self.line_end.get();
        if line != self.line {
            let rest = self.text[self.at..].split(|&byte| byte == b'\n').next().unwrap_or_default();
            line = self.line;
            end = self.at + rest.trim_ascii_end().len();
            self.line_end.set((line, end));
        }
        &self.text[self.at..end.max(self.at)]
    }

    /// Returns the span from the current offset to the next whitespace.
    fn word(&self) -> Span {
        let length = self.text[self.at..].iter().take_while(|&&byte| byte > b' ').count();
        self.span(self.at, self.at + length)
    }

    fn skip_line(&mut self) {
        self.consume(self.at + self.rest_of_line().len());
    }

    /// Checks whether only blanks precede `offset` on its line.
    fn starts_line(&self, offset: usize) -> bool {
        self.text[..offset].iter().rfind(|&&byte| byte != b' ').is_none_or(|&byte| byte == b'\n')
    }
}
