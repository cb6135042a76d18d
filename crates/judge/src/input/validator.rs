//! The checks behind the `validate` command, which reports where the input departs from the contest judge's exact
//! format.
//!
//! The command uses the game's ordinary, lenient parser, and needs no strict one:
//!
//! 1. The parser reads an *item*, such as a number or a row of a board.
//! 2. The parser writes the item back in the exact format, and passes that text to [`Input::expect_line`].
//! 3. This module compares that text with the actual input line, and reports any difference.

use std::collections::VecDeque;

use game_shell::text::clipped;

use super::chunks::Chunk;
use super::{Input, InputError, clean};

/// A violation of the judge's format or limits, as `(line number, message)`.
pub type Violation = (u64, String);

#[derive(Default)]
pub(super) struct Validator {
    /// The lines that have been loaded but not yet checked.
    lines: VecDeque<Line>,
    /// The number of lines already checked and removed from `lines`.
    judged: u64,
    is_crlf: Option<bool>,
    violations: Vec<Violation>,
}

struct Line {
    text: String,
    ending: String,
    /// What this line should contain. Each item read from the line adds one string, in the judge's exact format. A
    /// valid line has exactly one item.
    expected: Vec<String>,
    /// Whether to skip comparing `text` with `expected`. This is set if an error has already been reported for this
    /// part of the input, or if the judge allows any text on the rest of the line.
    excused: bool,
}

impl Validator {
    pub fn see(&mut self, chunk: &Chunk, is_utf16: bool) {
        let text = String::from_utf8_lossy(&chunk.bytes);
        let mut text = &*text;
        if chunk.lines.start == 1 && (is_utf16 || text.starts_with('\u{feff}')) {
            let form = if is_utf16 { "is UTF-16" } else { "starts with a byte-order mark" };
            self.violations.push((1, format!("the file {form}; the judge's is plain ASCII")));
            text = text.strip_prefix('\u{feff}').unwrap_or(text);
        }
        self.lines.extend(clean::lines(text).map(|(text, ending)| Line {
            text: text.into(),
            ending: ending.into(),
            expected: Vec::new(),
            excused: false,
        }));
    }

    fn line(&mut self, number: u64) -> Option<&mut Line> {
        self.lines.get_mut(number.checked_sub(self.judged + 1)? as usize)
    }

    fn judge_before(&mut self, end: u64) {
        while self.judged + 1 < end
            && let Some(line) = self.lines.pop_front()
        {
            self.judged += 1;
            let faults = [line.text_fault(), self.ending_fault(&line.ending).map(String::from)];
            self.violations.extend(faults.into_iter().flatten().map(|fault| (self.judged, fault)));
        }
    }

    fn ending_fault(&mut self, ending: &str) -> Option<&'static str> {
        match ending {
            "" => Some("the last line has no line end"),
            "\n" | "\r\n" => (self.is_crlf.replace(ending == "\r\n"))
                .filter(|&was_crlf| was_crlf != (ending == "\r\n"))
                .map(|_| "the line ends change between LF and CRLF here"),
            _ => Some("the line end is neither LF nor CRLF"),
        }
    }
}

impl Line {
    fn text_fault(&self) -> Option<String> {
        let found = || clipped(&self.text.replace(|c| c != ' ' && clean::is_blank(c), "␣"), 30);
        Some(match &self.expected[..] {
            _ if self.excused => return None,
            [expected] if *expected == self.text => return None,
            [] if self.text.chars().all(clean::is_blank) => "a blank line".into(),
            [] => format!("`{}` is not part of the format", found()),
            [expected] if expected == self.text.trim_matches(clean::is_blank) => {
                format!("blanks before or after `{expected}`")
            }
            [expected] => format!("`{}` should be `{expected}`", found()),
            several => format!("these {} items should each have a line", several.len()),
        })
    }
}

impl Input {
    /// Records the expected line for the item that was just read. The closure `text` must return the item in the
    /// judge's exact format. The closure is called only during the `validate` command.
    #[inline]
    pub fn expect_line(&mut self, text: impl FnOnce() -> String) {
        if let Some(line) =
            self.validator.as_mut().and_then(|validator| validator.line(self.item.line))
        {
            line.expected.push(text());
        }
    }

    /// Records that the judge's format requires a blank line before the current case.
    pub fn expect_gap(&mut self) {
        if !self.allow_blank(self.case.line - 1) {
            self.remark(self.case.line, || "a blank line should come before this".into());
        }
    }

    /// Records that the judge's format allows a blank line after the last item read.
    pub fn allow_gap(&mut self) {
        if self.validator.is_some() {
            self.peek();
            self.allow_blank(self.item.line + 1);
        }
    }

    fn allow_blank(&mut self, number: u64) -> bool {
        let line = self.validator.as_mut().and_then(|validator| validator.line(number));
        let blank = line.filter(|line| line.text.chars().all(clean::is_blank));
        blank.map(|line| line.expected.push(String::new())).is_some()
    }

    /// Records that the judge's format allows any text on the rest of the current line.
    pub(super) fn excuse_line(&mut self) {
        if let Some(line) = self.validator.as_mut().and_then(|validator| validator.line(self.line))
        {
            line.excused = line.expected.len() == 1 && line.text.starts_with(&line.expected[0]);
        }
    }

    pub(super) fn remark(&mut self, line: u64, text: impl FnOnce() -> String) {
        if let Some(validator) = &mut self.validator {
            validator.violations.push((line, text()));
        }
    }

    pub(crate) fn remark_on_case(&mut self, text: String) {
        self.remark(self.case.line, || text);
    }

    pub(crate) fn start_validating(&mut self) {
        self.validator = Some(Validator::default());
    }

    /// Records `fault` as a violation, and skips to the next line that could start a case. Returns whether there is
    /// such a line.
    pub(crate) fn recover(&mut self, fault: &InputError, starts_case: fn(&str) -> bool) -> bool {
        self.remark(fault.line(), || fault.to_string());
        let mut found = false;
        while !found && !fault.is_fatal() && self.peek().is_some() {
            found = self.line > self.case.line
                && self.starts_line(self.at)
                && starts_case(&String::from_utf8_lossy(self.rest_of_line()));
            if !found {
                self.skip_line();
            }
        }
        if let Some(validator) = &mut self.validator {
            let unread = if found { self.line } else { u64::MAX };
            for (number, line) in (validator.judged + 1..).zip(&mut validator.lines) {
                line.excused |= (fault.line()..unread).contains(&number);
            }
        }
        if found {
            // Record this line as the start of the current case. If the line causes another error, the next call to
            // `recover` then skips past it, instead of stopping here again for ever.
            self.case = self.word();
        }
        found
    }

    /// Removes and returns the violations on the lines that have been fully read, in line order. If `at_end` is true,
    /// returns all remaining violations.
    pub(crate) fn violations(&mut self, at_end: bool) -> Vec<Violation> {
        let Some(validator) = &mut self.validator else { return Vec::new() };
        validator.judge_before(if at_end { u64::MAX } else { self.item.line });
        validator.violations.sort_by_key(|(line, _)| *line);
        let done =
            validator.violations.partition_point(|(line, _)| at_end || *line <= validator.judged);
        validator.violations.drain(..done).collect()
    }
}
