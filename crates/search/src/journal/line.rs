//! A proof as one line of text.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::encoding::checksum;
use crate::game::{Bounds, Score, in_range};

const VERSION: &str = "1";

/// One line of a journal: for this question, this position has a value within these bounds.
///
/// `to_string` writes it, with no line end, and `parse` reads it. Every later release reads version 1:
///
/// ```text
/// journal/1 PROVER QUESTION POSITION LOWER..UPPER NODES CHECKSUM
/// ```
///
/// One blank separates the fields. In the three texts, `%`, `/` and each byte of UTF-8 that is not visible ASCII
/// are written as `%` and two hex digits, and an empty text is a lone `%`. An open end of the bounds is left
/// out. The checksum is the 64-bit FNV-1a hash of all before its blank, as 16 hex digits. A line of a later
/// version will begin and end in the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JournalLine {
    /// The program that proved it, with its version, so that a later one can leave out what a faulty one wrote.
    pub prover: String,
    /// All that gives the position its meaning: the game, its options, and where play began.
    pub question: String,
    /// The position, or the moves to it. A key will not do, since keys change as a game is tuned.
    pub position: String,
    /// Proven bounds on the position's value.
    pub bounds: Bounds,
    /// The number of nodes that the proof took.
    pub nodes: u64,
}

/// Why text is not a [`JournalLine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JournalLineError {
    /// The line is cut short or changed, or never was a journal line.
    #[error("the line is torn or damaged")]
    Damaged,
    /// The line is whole, but of a later version.
    #[error("the line is of a later version")]
    Newer,
}

impl JournalLine {
    /// How every line begins. This text appears nowhere else in a line, so lines that have run together can be split.
    pub const START: &str = "journal/";

    fn from_fields(fields: &[&str]) -> Option<Self> {
        let &[prover, question, position, bounds, nodes] = fields else { return None };
        let end = |text: &str, open: Score| match text {
            "" => Some(open),
            _ => in_range(text.parse().ok()?).ok(),
        };
        let (lower, upper) = bounds.split_once("..")?;
        let bounds = Bounds::new(end(lower, Score::MIN)?, end(upper, Score::MAX)?);
        Some(Self {
            prover: unescaped(prover)?,
            question: unescaped(question)?,
            position: unescaped(position)?,
            bounds: bounds.consistent().ok()?,
            nodes: nodes.parse().ok()?,
        })
    }
}

impl fmt::Display for JournalLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = [&self.prover, &self.question, &self.position].map(|text| escaped(text));
        let ends = [self.bounds.lower(), self.bounds.upper()];
        let ends = ends.map(|end| end.map(|end| end.to_string()).unwrap_or_default());
        let body = format!(
            "{}{VERSION} {} {} {}",
            Self::START,
            texts.join(" "),
            ends.join(".."),
            self.nodes
        );
        write!(f, "{body} {:016x}", checksum(body.as_bytes()))
    }
}

impl FromStr for JournalLine {
    type Err = JournalLineError;

    fn from_str(text: &str) -> Result<Self, JournalLineError> {
        let (body, sum) = text.trim().rsplit_once(' ').ok_or(JournalLineError::Damaged)?;
        if !is_written_as(checksum(body.as_bytes()), sum) {
            return Err(JournalLineError::Damaged);
        }
        let body = body.strip_prefix(Self::START).ok_or(JournalLineError::Damaged)?;
        let words: Vec<&str> = body.split(' ').collect();
        match words[..] {
            [VERSION, ref fields @ ..] => {
                Self::from_fields(fields).ok_or(JournalLineError::Damaged)
            }
            _ => Err(JournalLineError::Newer),
        }
    }
}

/// Is `text` this number as 16 lower-case hex digits?
fn is_written_as(number: u64, text: &str) -> bool {
    let digit = |place: u32| char::from_digit((number >> (4 * place)) as u32 & 15, 16);
    text.chars().map(Some).eq((0..16).rev().map(digit))
}

fn escaped(text: &str) -> String {
    if text.is_empty() {
        return "%".into();
    }
    let mut field = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_graphic() && !b"%/".contains(&byte) {
            field.push(byte.into());
        } else {
            let _ = write!(field, "%{byte:02X}");
        }
    }
    field
}

fn unescaped(field: &str) -> Option<String> {
    if field == "%" {
        return Some(String::new());
    }
    let mut parts = field.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
