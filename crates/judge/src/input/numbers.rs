//! Parses non-negative integers, and pairs of them such as the move `2 4`.
//!
//! The parsers work on *cleaned* text, in which every line ends in `\n` and the only other whitespace is a space.

use super::clean::{self, after_blanks};
use super::{Input, InputError};

/// The reason that parsing a number or a pair failed. Each field is the offset of the offending text.
enum NumberFault {
    Missing,
    Negative(usize),
    TooLarge(usize),
    Foreign(usize),
}

impl Input {
    /// Reads a number. Strictly, the number should be alone on its line, but only the `validate` command checks that.
    ///
    /// If the next item is not a number, the error message calls the expected item `what`, and suggests `help` as the
    /// fix.
    #[inline]
    pub fn number(&mut self, what: &str, help: &str) -> Result<u64, InputError> {
        let number = self.peek().map(|_| number_at(&self.text, self.at));
        match number {
            Some(Ok((number, end))) if self.text[end] <= b' ' => {
                self.consume(end);
                self.expect_line(|| number.to_string());
                Ok(number)
            }
            Some(Err(bad @ (NumberFault::Negative(_) | NumberFault::TooLarge(_)))) => {
                Err(self.refuse(bad, help))
            }
            _ => Err(self.expected(what, help)),
        }
    }

    /// Reads two numbers on one line, written as `2 4`, `2-4`, `2,4` or `(2, 4)`.
    pub fn pair(&mut self, what: &str, help: &str) -> Result<(u64, u64), InputError> {
        let pair = self.peek().map(|_| pair_at(&self.text, self.at));
        match pair {
            Some(Ok((pair, end))) => {
                self.consume(end);
                Ok(pair)
            }
            Some(Err(NumberFault::Foreign(at)))
                if at == self.at && self.is_at_surrounding_text() =>
            {
                Err(self.expected(what, help))
            }
            Some(Err(bad)) => Err(self.refuse(bad, help)),
            None => Err(self.expected(what, help)),
        }
    }

    /// A fast path for reading many pairs. Reads up to `most` pairs and passes each to `take`. Returns how many pairs
    /// were read.
    ///
    /// Each pair must be alone on its line, and the line must be at most 7 characters long. The fast path stops at any
    /// other line. It also stops if `take` returns `false`, and leaves that pair unread. The caller then continues with
    /// [`pair`](Self::pair).
    #[inline]
    pub fn plain_pairs(&mut self, most: u64, mut take: impl FnMut((u64, u64)) -> bool) -> u64 {
        // The `validate` command must check every line, so it does not use the fast path.
        let most = if self.validator.is_some() { 0 } else { most };
        let mut rest = &self.text[self.at..];
        let mut count = 0;
        let mut last_length = 0;
        while count < most
            && let Some((pair, length)) = self.known_pairs.next_line(rest)
            && take(pair)
        {
            rest = &rest[length + 1..];
            count += 1;
            last_length = length;
        }
        if count > 0 {
            let end = self.text.len() - rest.len();
            self.at = end - last_length;
            self.line += count;
            self.consume(end);
        }
        count
    }

    /// Returns the cleaned text of the last item read.
    pub fn last_item(&self) -> &[u8] {
        &self.text[self.item.start..self.item.end]
    }

    /// Checks whether the last item read was alone on its line.
    pub fn was_alone(&self) -> bool {
        self.starts_line(self.item.start)
            && self.text[after_blanks(&self.text, self.item.end)] == b'\n'
    }

    /// Checks whether the next item is a number with nothing after it on its line.
    pub fn lone_number_follows(&mut self) -> bool {
        self.peek().is_some() && self.rest_of_line().iter().all(u8::is_ascii_digit)
    }

    #[cold]
    fn refuse(&self, bad: NumberFault, help: &str) -> InputError {
        let digits =
            |from: usize| self.text[from..].iter().take_while(|b| b.is_ascii_digit()).count();
        let (span, cause) = match bad {
            NumberFault::Missing => {
                (self.span(self.at, self.at + self.rest_of_line().len()), "is not a whole move")
            }
            NumberFault::Negative(at) => (self.span(at, at + 1 + digits(at + 1)), "is negative"),
            NumberFault::TooLarge(at) => (self.span(at, at + digits(at)), "is too large a number"),
            NumberFault::Foreign(at) => {
                let letters =
                    self.text[at..].iter().take_while(|b| b.is_ascii_alphabetic()).count();
                (self.span(at, at + letters.max(1)), "has no place in a move")
            }
        };
        let help = match self.text[span.start..span.end] {
            [b'o' | b'O'] => "this is the letter o; write the digit 0",
            _ => help,
        };
        self.fault_in_text(span, format!("`{}` {cause}", self.quote(span)), help)
    }
}

/// Parses the whole of `text` as a pair, in any form that [`Input::pair`] accepts.
pub fn parse_pair(text: &str) -> Option<(u64, u64)> {
    let mut cleaned = Vec::new();
    clean::clean(format!("{text}\n").as_bytes(), &mut cleaned);
    let (pair, end) = pair_at(&cleaned, after_blanks(&cleaned, 0)).ok()?;
    cleaned[end..].trim_ascii().is_empty().then_some(pair)
}

/// A direct-mapped cache from the bytes of a short line to the pair on that line.
///
/// A large file mostly repeats the same few lines, and a cache lookup avoids the branches that parsing digits needs.
pub(super) struct KnownPairs(Box<[(u64, [u32; 2]); 1 << 10]>);

impl KnownPairs {
    pub fn new() -> Self {
        Self(Box::new([(0, [0; 2]); 1 << 10]))
    }

    /// Parses the next line as a pair, and returns the pair and the line's length. Succeeds only if all of these hold:
    ///
    /// - `text` starts with the `\n` of the previous line, and at least 8 more bytes follow.
    /// - The next line is at most 7 characters long.
    /// - That line holds one pair and nothing else.
    #[inline]
    fn next_line(&mut self, text: &[u8]) -> Option<((u64, u64), usize)> {
        const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
        let (b'\n', rest) = text.split_first()? else { return None };
        let bytes = u64::from_le_bytes(*rest.first_chunk()?);
        // Find the first `\n` among the 8 bytes, by subtracting a space (0x20) from every byte. In cleaned text, `\n`
        // is the only byte less than a space, so the first `\n` is the first byte to underflow. The lowest set bit of
        // `ends` is therefore the top bit of that byte.
        let ends = bytes.wrapping_sub(EACH_BYTE * u64::from(b' ')) & !bytes & (EACH_BYTE << 7);
        if ends == 0 {
            return None;
        }
        let line = bytes & (ends ^ (ends - 1));
        let length = ends.trailing_zeros() as usize / 8;
        let known = &mut self.0[(line.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54) as usize];
        if known.0 != line {
            *known = (line, whole_line(&rest[..=length])?);
        }
        Some(((known.1[0].into(), known.1[1].into()), length))
    }
}

/// Parses a short `line`, including its `\n`, as exactly one pair.
#[inline(never)]
fn whole_line(line: &[u8]) -> Option<[u32; 2]> {
    let ((first, second), end) = pair_at(line, 0).ok()?;
    (end + 1 == line.len()).then_some([first as u32, second as u32])
}

/// Parses the number at `start`, and returns it with the offset of its end. `text` must end with `\n`.
#[inline]
fn number_at(text: &[u8], start: usize) -> Result<(u64, usize), NumberFault> {
    let mut number = 0u64;
    let mut at = start;
    while let digit @ b'0'..=b'9' = text[at] {
        let next = number.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
        number = next.ok_or(NumberFault::TooLarge(start))?;
        at += 1;
    }
    match text[start] {
        _ if at > start => Ok((number, at)),
        b'\n' => Err(NumberFault::Missing),
        b'-' if text[start + 1].is_ascii_digit() => Err(NumberFault::Negative(start)),
        _ => Err(NumberFault::Foreign(start)),
    }
}

#[inline]
fn pair_at(text: &[u8], start: usize) -> Result<((u64, u64), usize), NumberFault> {
    let in_brackets = text[start] == b'(';
    let start = if in_brackets { after_blanks(text, start + 1) } else { start };
    let (first, first_end) = number_at(text, start)?;

    let mut at = after_blanks(text, first_end);
    // A hyphen is a separator in `2-4` and `2 - 4`, but a minus sign in `2 -4`.
    if text[at] == b',' || text[at] == b'-' && (at == first_end || text[at + 1] == b' ') {
        at = after_blanks(text, at + 1);
    }
    let (second, mut end) = number_at(text, at)?;

    if in_brackets {
        end = after_blanks(text, end);
        match text[end] {
            b')' => end += 1,
            b'\n' => return Err(NumberFault::Missing),
            _ => return Err(NumberFault::Foreign(end)),
        }
    }
    match text[end] {
        b' ' | b'\n' => Ok(((first, second), end)),
        b'(' if in_brackets => Ok(((first, second), end)),
        // A comma may separate one move from the next.
        b',' if in_brackets || text[end + 1] <= b' ' => Ok(((first, second), end + 1)),
        _ => Err(NumberFault::Foreign(end)),
    }
}
