//! Skips the text that people paste along with their cases (the positions to solve): headings, Markdown code fences,
//! and the sample output from the problem statement.
//!
//! This module also handles the *terminator*, which is the line that ends the input, such as `$` or `0`.

use super::clean::{LETTER, after_blanks};
use super::pasted::may_name_second_player;
use super::{Input, InputError, Span};

const STRAY_TEXT_HELP: &str =
    "correct or remove this line; other text may only come before the first case or after the last";

/// The special characters of a game's input format, which the reader uses to distinguish cases from surrounding text.
#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    /// The symbol that begins a case, if there is one.
    pub opener: Option<u8>,
    /// The symbol that ends the input, if there is one.
    pub closer: Option<u8>,
    /// The letters that stand for stones on a board, in lower case. A run of these letters, such as `xoo`, is treated
    /// as a row of a board and not as a word.
    pub marks: &'static [u8],
    /// A hint that tells the user how to select another board size. It is appended to the help message when a board has
    /// the wrong size.
    pub resizing: &'static str,
}

impl Syntax {
    #[inline]
    pub(super) fn is_symbol(self, byte: u8) -> bool {
        [self.opener, self.closer].contains(&Some(byte))
    }

    fn is_mark(self, byte: u8) -> bool {
        self.marks.contains(&byte.to_ascii_lowercase())
    }

    /// Checks whether `byte` could start a line of sample output such as `(0,1)` or `#####`. These lines have no words,
    /// so they are recognised by their first byte: it is punctuation, and no case starts with it.
    fn starts_answer(self, byte: u8) -> bool {
        byte.is_ascii_punctuation() && byte != b'.' && !self.is_symbol(byte)
    }

    /// Checks whether `line` is a heading: a line that contains a word, and is neither case data nor a code fence.
    ///
    /// Any non-ASCII letter counts as a word. So does a run of two or more ASCII letters, unless all of them are in
    /// `marks`, as in `xoo`.
    pub(super) fn is_heading(self, line: &[u8]) -> bool {
        let is_word = |run: &[u8]| run.len() > 1 && run.iter().any(|letter| !self.is_mark(*letter));
        let has_word =
            line.contains(&LETTER) || line.split(|b| !b.is_ascii_alphabetic()).any(is_word);
        has_word && !self.is_ornament(line) && !self.is_data(line)
    }

    /// Checks whether `line` looks like part of a case. It does if it starts with the `opener` symbol. It also does if
    /// its first token and at least two others look like numbers, moves or board rows.
    ///
    /// Such a line is never skipped as a heading, even if it contains a word. The parser must report that word as an
    /// error.
    fn is_data(self, line: &[u8]) -> bool {
        let is_item = |word: &[u8]| {
            word.iter().all(|byte| b"0123456789.(),".contains(byte) || self.is_mark(*byte))
        };
        let mut words = line.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
        self.opener.is_some_and(|opener| line.starts_with(&[opener]))
            || words.next().is_some_and(is_item) && words.filter(|word| is_item(word)).count() >= 2
    }

    /// Checks whether `line` is a Markdown code fence, or a heading's underline such as `---` or `===`.
    fn is_ornament(self, line: &[u8]) -> bool {
        self.is_fence(line) || line.len() >= 3 && line.iter().all(|byte| b"-=".contains(byte))
    }

    fn is_fence(self, line: &[u8]) -> bool {
        let is_marked = line.starts_with(b"```") || line.starts_with(b"~~~");
        is_marked && !self.is_data(line[3..].trim_ascii_start())
    }
}

impl Input {
    /// Skips any headings and code fences before the first case. Only the first call has an effect.
    #[inline]
    pub(crate) fn skip_headings(
        &mut self,
        starts_case: fn(&str) -> bool,
    ) -> Result<(), InputError> {
        if std::mem::replace(&mut self.past_headings, true) {
            Ok(())
        } else {
            self.find_start(starts_case)
        }
    }

    fn find_start(&mut self, starts_case: fn(&str) -> bool) -> Result<(), InputError> {
        while self.peek().is_some() {
            if !self.is_at_surrounding_text()
                || starts_case(&String::from_utf8_lossy(self.rest_of_line()))
            {
                return Ok(());
            }
            let line = self.span(self.at, self.at + self.rest_of_line().len());
            self.binary_fault(line).map_or(Ok(()), |fault| Err(fault.fatal()))?;
            if self.syntax.is_heading(self.rest_of_line()) {
                self.last_heading = Some(self.line);
            }
            self.skip_surrounding_line()?;
        }
        let cause = match self.item.line {
            0 => "the input is empty",
            _ => "the input has no cases, only lines with words in them",
        };
        Err(self.fault_in_item(cause, "--help shows the input format and an example").fatal())
    }

    /// Skips a line of text that is not part of a case. Fails if the line says that the second player is to move, as in
    /// `O to move`. Ignoring such a line would give answers for the wrong player.
    fn skip_surrounding_line(&mut self) -> Result<(), InputError> {
        let line = String::from_utf8_lossy(self.rest_of_line()).into_owned();
        self.skip_line();
        let names_second_player = self.syntax.opener.is_some()
            && line.is_ascii()
            && <[u8; 2]>::try_from(self.syntax.marks)
                .is_ok_and(|marks| may_name_second_player(&line, marks));
        if names_second_player {
            let cause = "in the judge's form, the input cannot say who moves";
            return Err(self.fault_in_item(cause, "remove this line, and give --to-move").fatal());
        }
        Ok(())
    }

    /// Adds a note to `fault`, an error in the first case, if an earlier line was skipped as a heading. The user may
    /// have meant the case to start on the skipped line.
    #[cold]
    pub(crate) fn mention_heading(&self, fault: InputError) -> InputError {
        match self.last_heading.filter(|&heading| heading < fault.line()) {
            Some(line) => fault
                .with_more_help(&format!("line {line} has a word, so it was skipped as a heading")),
            None => fault,
        }
    }

    /// Returns `true` if a case or the `terminator` comes next. Otherwise, skips the rest of the input and returns
    /// `false`. Fails if there is another case in the text being skipped.
    pub fn has_more(&mut self, terminator: &str) -> Result<bool, InputError> {
        if let Some(first) = self.peek()
            && (first.is_ascii_digit()
                || self.syntax.is_symbol(first)
                || !self.is_at_surrounding_text())
        {
            return Ok(true);
        }
        let last_line = self.item.line;
        self.skip_trailer(|input, heading| {
            let help = "remove this line; headings may only come before the first case";
            input.fault(heading.unwrap_or(input.word()), "text between the cases", help)
        })?;
        self.remark(last_line, || format!("the closing `{terminator}` is missing"));
        Ok(false)
    }

    /// Skips a comment that follows the terminator on the same line.
    pub fn skip_comment(&mut self) {
        self.at = after_blanks(&self.text, self.at);
        let comment = self.rest_of_line();
        if !comment.is_empty() && !self.syntax.is_data(comment) {
            self.excuse_line();
            self.skip_line();
        }
    }

    /// Checks that no case follows the `terminator` that was just read.
    pub fn finish_after(&mut self, terminator: &str) -> Result<(), InputError> {
        let cause = format!("there is more after the closing `{terminator}`");
        self.finish(&cause, &format!("keep one `{terminator}`, after the last case"))
    }

    /// Checks that the last case is followed only by text that can be skipped, such as headings and code fences.
    /// Otherwise, returns an error with the given `cause` and `help`.
    pub fn finish(&mut self, cause: &str, help: &str) -> Result<(), InputError> {
        if self.is_typed {
            self.reader.close();
        }
        self.skip_trailer(|input, _| input.fault_in_text(input.word(), cause, help))
    }

    /// Checks whether the next line is skippable text: a heading, a heading's underline or a code fence.
    pub(super) fn is_at_surrounding_text(&mut self) -> bool {
        self.peek().is_some()
            && self.starts_line(self.at)
            && (self.syntax.is_heading(self.rest_of_line())
                || self.syntax.is_ornament(self.rest_of_line()))
    }

    /// Creates the error for input that lacks the `wanted` item. The message is either "expected `wanted`, found …" or
    /// "the input ends before `wanted`".
    #[cold]
    pub fn expected(&mut self, wanted: &str, help: &str) -> InputError {
        let early_end =
            self.fault(self.item, format!("the input ends before {wanted}"), help).fatal();
        if self.peek().is_none() {
            return early_end;
        }
        let found = |input: &Self, span: Span, help: &str| {
            let cause = format!("expected {wanted}, found `{}`", input.quote(span));
            input.fault_in_text(span, cause, help)
        };
        let line = self.span(self.at, self.at + self.rest_of_line().len());
        if self.syntax.is_fence(self.rest_of_line()) && self.starts_line(self.at) {
            // A code fence on the last line means that the input ended too early. A fence anywhere else is stray text.
            let stray_fence = found(self, line, STRAY_TEXT_HELP).fatal();
            self.skip_line();
            if self.peek().is_none() { early_end } else { stray_fence }
        } else if self.syntax.is_heading(self.rest_of_line()) && self.starts_line(self.at) {
            found(self, line, STRAY_TEXT_HELP).fatal()
        } else {
            found(self, self.word(), help)
        }
    }

    /// Skips the text after the last case: code fences, headings, and any sample output that was pasted below a
    /// heading.
    ///
    /// Any other text fails with the error `refuse(self, heading)`. Here `heading` is the first heading skipped, if
    /// any.
    fn skip_trailer(
        &mut self,
        refuse: impl Fn(&Self, Option<Span>) -> InputError,
    ) -> Result<(), InputError> {
        let mut heading = None;
        while let Some(first) = self.peek() {
            let is_answer = heading.is_some() && self.syntax.starts_answer(first);
            if !is_answer && !self.is_at_surrounding_text() {
                return Err(refuse(self, heading).fatal());
            }
            let is_heading = self.syntax.is_heading(self.rest_of_line());
            self.skip_surrounding_line()?;
            if is_heading && heading.is_none() {
                self.start_case_here();
                heading = Some(self.item);
            }
        }
        if let Some(heading) = heading {
            let name = &self.name;
            let line = heading.line;
            let text = self.quote(heading);
            self.warning = Some(format!(
                "{name}:{line}: skipped `{text}` and the text below it, which holds no case"
            ));
        }
        Ok(())
    }
}
