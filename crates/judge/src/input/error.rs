//! Input errors, each with a location, a cause and a suggested fix.
//!
//! The parser works on *cleaned* text, which is normalised to ASCII. This module maps a location in that text back to
//! the characters that the user wrote.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use game_shell::text::{clipped, visible};

use super::chunks::{Chunk, LINE_TOO_LONG, ReadFault};
use super::clean::{self, BINARY};
use super::{Input, Span};

/// An error in the input, with its location and a suggested fix.
#[derive(Clone, Debug)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    cause: String,
    help: String,
    label: String,
    file: String,
    span: Span,
    /// The lines of input around `span`, as the user wrote them. Mapping `span` to a column in this text is slow, so
    /// that is done only when the error is displayed.
    chunk: Option<Chunk>,
    is_fatal: bool,
    is_illegal: bool,
}

/// A line as the user wrote it, and the range of its characters to highlight.
struct Excerpt {
    text: String,
    chars: Range<usize>,
}

impl Excerpt {
    /// Finds the original characters in `chunk` that correspond to `span` in the cleaned text.
    fn of(span: Span, chunk: Option<&Chunk>) -> Self {
        let Some(chunk) = chunk else { return Self { text: String::new(), chars: 0..1 } };
        let written = String::from_utf8_lossy(&chunk.bytes);
        let line = clean::lines(&written).nth((span.line - chunk.lines.start) as usize);
        let text = line.map_or("", |(line, _)| line);
        // A byte-order mark does not count as a column.
        let marks = usize::from(text.starts_with('\u{feff}'));

        let mut cleaned = Vec::new();
        clean::clean(&chunk.bytes, &mut cleaned);
        let mut offset =
            cleaned[..span.start].iter().rposition(|&b| b == b'\n').map_or(0, |at| at + 1);
        let mut chars = 0..0;
        for c in text.chars() {
            chars.end += usize::from(offset < span.end);
            offset += clean::width(c);
            chars.start += usize::from(offset <= span.start);
        }
        Self {
            text: text.chars().skip(marks).collect(),
            chars: chars.start.saturating_sub(marks)..chars.end.saturating_sub(marks),
        }
    }

    fn quote(&self) -> String {
        self.text.chars().skip(self.chars.start).take(self.chars.len()).collect()
    }
}

impl InputError {
    /// Adds a label that locates the error in the input's structure, such as `game 1, move 2`.
    #[must_use]
    pub fn labelled(mut self, label: String) -> Self {
        self.0.label = label;
        self
    }

    pub(super) fn with_more_help(mut self, help: &str) -> Self {
        self.0.help += &format!("; {help}");
        self
    }

    /// Marks the error as fatal: the rest of the input cannot be parsed.
    #[must_use]
    pub fn fatal(mut self) -> Self {
        self.0.is_fatal = true;
        self
    }

    /// Marks the error as a violation of the game's rules. The case (one position in the input) is correctly formatted,
    /// so the next case can still be read.
    #[must_use]
    pub fn illegal(mut self) -> Self {
        self.0.is_illegal = true;
        self
    }

    /// Returns the line number and the cause if the error is marked [`illegal`](Self::illegal), and `None` otherwise.
    pub fn illegality(&self) -> Option<String> {
        self.0.is_illegal.then(|| format!("line {}: {}", self.line(), self.cause()))
    }

    pub(crate) fn is_fatal(&self) -> bool {
        self.0.is_fatal
    }

    pub(crate) fn line(&self) -> u64 {
        self.0.span.line.max(1)
    }

    fn cause(&self) -> String {
        let Details { cause, label, .. } = &*self.0;
        if label.is_empty() { cause.clone() } else { format!("{label}: {cause}") }
    }

    /// Returns the parts of the error, for a front end that does its own formatting, such as the web page.
    ///
    /// In order, they are the cause, the suggested fix, the line number, the line's text, and the range of characters
    /// to highlight.
    pub fn parts(&self) -> (String, &str, u64, String, Range<usize>) {
        let Excerpt { text, chars } = Excerpt::of(self.0.span, self.0.chunk.as_ref());
        (self.cause(), &self.0.help, self.line(), text, chars)
    }

    /// Formats the error in colour, with the offending line quoted and underlined.
    pub fn render(&self) -> String {
        let Details { cause, help, label, file, span, chunk, .. } = &*self.0;
        let place = Excerpt::of(*span, chunk.as_ref());
        // Pad an empty line to one space, so that the renderer still displays it.
        let text = format!("{:1}", visible(&place.text.replace('\t', " ")));
        let offset = |chars: usize| text.char_indices().nth(chars).map_or(text.len(), |(at, _)| at);
        let marked = AnnotationKind::Primary
            .span(offset(place.chars.start)..offset(place.chars.end))
            .label((!label.is_empty()).then_some(label.as_str()));
        let snippet = Snippet::source(&text).line_start(self.line() as usize).path(file.as_str());
        let report = (Level::ERROR.primary_title(cause))
            .element(snippet.annotation(marked))
            .element(Level::HELP.message(help));
        Renderer::styled().term_width(80).render(&[report])
    }
}

/// Formats the cause and the suggested fix on one line.
impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.0.cause, self.0.help)
    }
}

impl std::error::Error for InputError {}

impl Input {
    /// Creates an error that points at the last item read, such as a number or a row of a board.
    #[cold]
    pub fn fault_in_item(&self, cause: impl Into<String>, help: impl Into<String>) -> InputError {
        self.fault(self.item, cause, help)
    }

    /// Creates an error about the current case as a whole. The error points at the first item in the case, such as its
    /// first number.
    #[cold]
    pub fn fault_in_case(&self, cause: impl Into<String>, help: impl Into<String>) -> InputError {
        self.fault(self.case, cause, help)
    }

    /// Creates an error that points at `span`, which must be on the current line. If `span` contains binary data, the
    /// error reports that instead of `cause`.
    pub(super) fn fault_in_text(
        &self,
        span: Span,
        cause: impl Into<String>,
        help: &str,
    ) -> InputError {
        self.binary_fault(span).unwrap_or_else(|| self.fault(span, cause, help))
    }

    /// Returns an error if `span` contains a control character or invalid UTF-8.
    pub(super) fn binary_fault(&self, span: Span) -> Option<InputError> {
        let at = span.start + self.text[span.start..span.end].iter().position(|&b| b == BINARY)?;
        let span = self.span(at, at + 1);
        let cause = match Excerpt::of(span, self.chunk_of(span)).quote().chars().next() {
            Some(c) if c.is_control() => format!("control character U+{:04X}", u32::from(c)),
            _ => "bytes that are not UTF-8".into(),
        };
        let help = "save the input as plain text: UTF-8, or UTF-16 with a byte-order mark";
        Some(self.fault(span, format!("this is not text: {cause}"), help))
    }

    /// Returns the original text of `span`, shortened for use in a message.
    pub(super) fn quote(&self, span: Span) -> String {
        clipped(&Excerpt::of(span, self.chunk_of(span)).quote(), 20)
    }

    pub(super) fn read_error(&self, trouble: ReadFault) -> InputError {
        let (start, cause, help) = match trouble {
            ReadFault::Unreadable(error) => (
                Vec::new(),
                format!("cannot read the rest of the input: {error}"),
                "check the file, and try again",
            ),
            ReadFault::LongLine(start) => (
                start,
                LINE_TOO_LONG.into(),
                "break it into lines, or check that this is the right file",
            ),
        };
        let text = clipped(&String::from_utf8_lossy(&start), 60);
        let mut fault = self.fault(self.span(0, text.len().min(1)), cause, help).fatal();
        fault.0.chunk = Some(Chunk::new(text.into_bytes(), self.line));
        fault
    }

    pub(super) fn fault(
        &self,
        span: Span,
        cause: impl Into<String>,
        help: impl Into<String>,
    ) -> InputError {
        InputError(Box::new(Details {
            cause: cause.into(),
            help: help.into(),
            label: String::new(),
            file: self.name.clone(),
            span,
            chunk: self.chunk_of(span).cloned(),
            is_fatal: false,
            is_illegal: false,
        }))
    }

    fn chunk_of(&self, span: Span) -> Option<&Chunk> {
        self.chunks.iter().find(|chunk| chunk.lines.contains(&span.line))
    }
}
