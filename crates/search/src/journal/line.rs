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
/// One blank parts the fields. In the three texts, `%`, `/` and each byte of UTF-8 that is not visible ASCII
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
    /// They hold the value.
    pub bounds: Bounds,
    /// What the proof took.
    pub nodes: u64,
}

/// Why text is not a [`JournalLine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JournalLineError {
    /// It is torn or changed, or never was one.
    #[error("the line is torn or damaged")]
    Damaged,
    /// It is whole, but of a later version.
    #[error("the line is of a later version")]
    Newer,
}

impl JournalLine {
    /// How every line begins. It is nowhere else in a line, so lines that have run together can be parted.
    pub const START: &str = "journal/";

    fn from_fields(fields: &[&str]) -> Option<Self> {
        let &[prover, question, position, bounds, nodes] = fields else { return None };
        let end = |text: &str, open: Score| match text {
            "" => Some(open),
            _ => in_range(text.parse().ok()?).ok(),
        };
        let (lower, upper) = bounds.split_once("..")?;
        Some(Self {
            prover: unescaped(prover)?,
            question: unescaped(question)?,
            position: unescaped(position)?,
            bounds: Bounds::new(end(lower, Score::MIN)?, end(upper, Score::MAX)?)
                .consistent()
                .ok()?,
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
        let body = (text.trim().rsplit_once(' '))
            .filter(|(body, sum)| is_written_as(checksum(body.as_bytes()), sum))
            .and_then(|(body, _)| body.strip_prefix(Self::START));
        match body.ok_or(JournalLineError::Damaged)?.split(' ').collect::<Vec<_>>()[..] {
            [VERSION, ref fields @ ..] => {
                Self::from_fields(fields).ok_or(JournalLineError::Damaged)
            }
            _ => Err(JournalLineError::Newer),
        }
    }
}

/// Is `text` this number as 16 lower-case hex digits?
fn is_written_as(number: u64, text: &str) -> bool {
    text.chars()
        .map(Some)
        .eq((0..16).rev().map(|place| char::from_digit((number >> (4 * place)) as u32 & 15, 16)))
}

fn escaped(text: &str) -> String {
    let mut field = String::from(if text.is_empty() { "%" } else { "" });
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
    let mut parts = field.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts.filter(|_| field != "%") {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
