//! The one reader of input.
//!
//! Bytes arrive in chunks of whole lines (`chunks`) and are reduced to plain ASCII (`clean`). A game's
//! grammar then asks for items: numbers and pairs (`numbers`), and boards (`rows`). A board as people
//! draw it is read by `pasted`. What surrounds the cases is `frame`'s business, and what `validate` needs is `validator`'s.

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

/// Some bytes of one cleaned line. The offsets are within the line's chunk.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    line: u64,
    start: usize,
    end: usize,
}

/// A stream of items, which knows where each came from.
pub struct Input {
    name: String,
    reader: Chunks,
    syntax: Syntax,
    /// The marks for the cells of a board, if they are not the judge's.
    pub names: Option<CellNames>,
    /// Is a person typing it? Then nothing is read after the last case.
    pub is_typed: bool,
    /// Will reading go on after a case that is not legal? Then such a case has to be read to its end.
    pub keeps_going: bool,
    /// The current chunk, cleaned. It is empty, or ends with a line end.
    text: Vec<u8>,
    at: usize,
    line: u64,
    /// A line and where its text ends, kept because a whole input may be on one line.
    line_end: Cell<(u64, usize)>,
    /// The current chunk as it was read, after the older ones that `case` and `item` point into.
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
    /// What was skipped that the user should hear of.
    pub warning: Option<String>,
    validator: Option<Validator>,
}

impl Input {
    /// `name` is its name in messages.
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

    /// The name in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Is nothing buffered, so that reading the next item may block?
    #[inline]
    pub fn may_block(&mut self) -> bool {
        self.peek_loaded().is_none() && !self.reader.has_part_line()
    }

    #[inline]
    pub(crate) fn take_read_fault(&mut self) -> Option<InputError> {
        self.read_fault.take()
    }

    /// Takes `symbol` if it comes next.
    pub fn take(&mut self, symbol: u8) -> bool {
        let found = self.peek() == Some(symbol);
        if found {
            self.consume(self.at + 1);
            self.expect_line(|| char::from(symbol).into());
        }
        found
    }

    /// Makes the last item the start of the current case.
    #[inline]
    pub fn start_case_here(&mut self) {
        self.case = self.item;
    }

    /// Moves to the next item, and returns its first byte.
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

    /// Replaces a used-up chunk with the next, if there is one.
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

    /// Makes the text up to `end` the last item.
    #[inline]
    fn consume(&mut self, end: usize) {
        self.item = self.span(self.at, end);
        self.at = end;
    }

    #[inline]
    fn span(&self, start: usize, end: usize) -> Span {
        Span { line: self.line, start, end }
    }

    /// What is left of the line, without trailing blanks.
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

    /// From here up to the next blank.
    fn word(&self) -> Span {
        let length = self.text[self.at..].iter().take_while(|&&byte| byte > b' ').count();
        self.span(self.at, self.at + length)
    }

    fn skip_line(&mut self) {
        self.consume(self.at + self.rest_of_line().len());
    }

    /// Is there nothing but blanks before this offset on its line?
    fn starts_line(&self, offset: usize) -> bool {
        self.text[..offset].iter().rfind(|&&byte| byte != b' ').is_none_or(|&byte| byte == b'\n')
    }
}
