//! The text format of a journal. A journal saves the bounds that a solver has proved, so that a later run can resume
//! from them. Each line of text records the bounds for one position.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::encoding::checksum;
use crate::game::{Bounds, Score, in_range};

const VERSION: &str = "1";

/// One line of a journal, which records proven bounds on the value of one position.
///
/// Use `to_string` to write the line, without a line ending, and `parse` to read it. This is version 1 of the format,
/// which every later release of this crate will be able to read:
///
/// ```text
/// journal/1 PROVER QUESTION POSITION LOWER..UPPER NODES CHECKSUM
/// ```
///
/// - The fields are separated by single spaces.
/// - `PROVER`, `QUESTION` and `POSITION` are percent-encoded UTF-8. `%`, `/` and every byte that is not visible ASCII
///   are written as `%` and two hex digits. An empty string is written as a lone `%`.
/// - `LOWER` or `UPPER` is omitted if no bound is known on that side.
/// - `CHECKSUM` is the 64-bit FNV-1a hash of everything before the last space, as 16 hex digits.
///
/// In later versions of the format, a line will still begin with `journal/` and a version number, and will still end
/// with this checksum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JournalLine {
    /// The name and version of the program that found the proof. If one release of the program turns out to have a bug,
    /// later releases can use this field to ignore the lines that the buggy release wrote.
    pub prover: String,
    /// The context needed to interpret `position`: the game, its options, and the starting position.
    pub question: String,
    /// The position as text, or the moves that lead to it. Do not store the result of `Game::key` here, because keys
    /// may change when a game's code is optimised.
    pub position: String,
    /// Proven bounds on the position's value.
    pub bounds: Bounds,
    /// The number of nodes that the proof took.
    pub nodes: u64,
}

/// The reason why a string could not be parsed as a [`JournalLine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JournalLineError {
    /// The line is truncated or corrupted, or is not a journal line at all.
    #[error("the line is incomplete or damaged")]
    Damaged,
    /// The line is intact, but uses a later version of the format.
    #[error("the line uses a later version of the journal format")]
    Newer,
}

impl JournalLine {
    /// The prefix of every line. The prefix appears nowhere else in a line, so a reader can use it to separate two
    /// lines if the line ending between them was lost.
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

/// Returns whether `text` is `number` written as 16 lower-case hex digits.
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
