//! Errors in input: the place, the cause and the fix.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use game_shell::text::{clipped, visible};

use super::chunks::{Chunk, LINE_TOO_LONG, ReadFault};
use super::clean::{self, BINARY};
use super::{Input, Span};

/// Something wrong with the input.
#[derive(Clone, Debug)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    cause: String,
    help: String,
    label: String,
    file: String,
    span: Span,
    /// The lines around `span`. Finding its place in them takes time, so that waits until the error is shown.
    chunk: Option<Chunk>,
    is_fatal: bool,
    is_illegal: bool,
}

/// A line as it was written, and some of its characters.
struct Excerpt {
    text: String,
    chars: Range<usize>,
}

impl Excerpt {
    /// Finds the characters of `chunk` that were cleaned into `span`.
    fn of(span: Span, chunk: Option<&Chunk>) -> Self {
        let Some(chunk) = chunk else { return Self { text: String::new(), chars: 0..1 } };
        let written = String::from_utf8_lossy(&chunk.bytes);
        let line = clean::lines(&written).nth((span.line - chunk.lines.start) as usize);
        // A byte-order mark is no column.
        let text = line.map_or("", |(line, _)| line);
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
    /// Says where in the input's structure the fault is, such as `game 1, move 2`.
    #[must_use]
    pub fn labelled(mut self, label: String) -> Self {
        self.0.label = label;
        self
    }

    pub(super) fn with_more_help(mut self, help: &str) -> Self {
        self.0.help += &format!("; {help}");
        self
    }

    /// Marks a fault after which nothing more can be made of the input.
    #[must_use]
    pub fn fatal(mut self) -> Self {
        self.0.is_fatal = true;
        self
    }

    /// Marks the fault of a case that is well formed, but breaks the rules. The next case can still be read.
    #[must_use]
    pub fn illegal(mut self) -> Self {
        self.0.is_illegal = true;
        self
    }

    /// The line and the cause, if the case is only [`illegal`](Self::illegal).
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

    /// For a front that shows it in its own way: the cause, the fix, the line's number and text, and the characters at fault.
    pub fn parts(&self) -> (String, &str, u64, String, Range<usize>) {
        let Excerpt { text, chars } = Excerpt::of(self.0.span, self.0.chunk.as_ref());
        (self.cause(), &self.0.help, self.line(), text, chars)
    }

    /// The message with its line shown, in colour.
    pub fn render(&self) -> String {
        let Details { cause, help, label, file, span, chunk, .. } = &*self.0;
        let place = Excerpt::of(*span, chunk.as_ref());
        // A blank keeps an empty line on show.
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

/// The cause and the fix, on one line.
impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.0.cause, self.0.help)
    }
}

impl std::error::Error for InputError {}

impl Input {
    /// A fault in the last item read.
    #[cold]
    pub fn fault_in_item(&self, cause: impl Into<String>, help: impl Into<String>) -> InputError {
        self.fault(self.item, cause, help)
    }

    /// A fault in the current case as a whole.
    #[cold]
    pub fn fault_in_case(&self, cause: impl Into<String>, help: impl Into<String>) -> InputError {
        self.fault(self.case, cause, help)
    }

    /// A fault in `span`, which is on the current line. If that is not even text, it says so instead.
    pub(super) fn fault_in_text(
        &self,
        span: Span,
        cause: impl Into<String>,
        help: &str,
    ) -> InputError {
        self.binary_fault(span).unwrap_or_else(|| self.fault(span, cause, help))
    }

    /// The fault of `span`, if it holds something that is not text.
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

    /// The text of `span` as it was written, made fit for a message.
    pub(super) fn quote(&self, span: Span) -> String {
        clipped(&Excerpt::of(span, self.chunk_of(span)).quote(), 20)
    }

    pub(super) fn read_error(&self, trouble: ReadFault) -> InputError {
        let (start, cause, help) = match trouble {
            ReadFault::Unreadable(error) => {
                (Vec::new(), format!("cannot read on: {error}"), "check the file, and try again")
            }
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
