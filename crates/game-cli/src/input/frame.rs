//! What surrounds the cases: headings, code fences, the terminator and pasted answers.

use super::clean::{LETTER, after_blanks};
use super::{Fault, Input, Span};

impl Input {
    /// Moves to the first item of the input proper. Later calls do nothing.
    #[inline]
    pub(crate) fn skip_headings(&mut self, starts_case: fn(&str) -> bool) -> Result<(), Fault> {
        if std::mem::replace(&mut self.past_headings, true) {
            Ok(())
        } else {
            self.find_start(starts_case)
        }
    }

    fn find_start(&mut self, starts_case: fn(&str) -> bool) -> Result<(), Fault> {
        while self.peek().is_some() {
            if !self.is_at_end() || starts_case(&String::from_utf8_lossy(self.rest_of_line())) {
                return Ok(());
            }
            let line = self.span(self.at, self.at + self.rest_of_line().len());
            self.binary_fault(line).map_or(Ok(()), |fault| Err(fault.fatal()))?;
            self.skip_line();
        }
        let cause = match self.item.line {
            0 => "the input is empty",
            _ => "the input has no cases, only lines with words in them",
        };
        Err(self.fault_in_item(cause, "--help shows the input format and an example").fatal())
    }

    /// Does a case or the terminator come next? If not, this checks what is left.
    pub fn has_more(&mut self, terminator: &str) -> Result<bool, Fault> {
        if matches!(self.peek(), Some(b'0'..=b'9' | b'?' | b'$')) || !self.is_at_end() {
            return Ok(true);
        }
        self.remark(self.item.line, || format!("the closing `{terminator}` is missing"));
        self.skip_trailer(|input, heading| {
            let help = "remove this line; headings may only come before the first case";
            input.fault(heading.unwrap_or(input.word()), "text between the cases", help)
        })?;
        Ok(false)
    }

    /// Skips any words after the terminator on its line.
    pub fn skip_comment(&mut self) {
        self.at = after_blanks(&self.text, self.at);
        let comment = self.rest_of_line();
        if !comment.is_empty() && !is_data(comment) {
            self.excuse_line();
            self.skip_line();
        }
    }

    /// Checks that no case follows the `terminator` that was just read.
    pub fn finish_after(&mut self, terminator: &str) -> Result<(), Fault> {
        let cause = format!("there is more after the closing `{terminator}`");
        self.finish(&cause, &format!("keep one `{terminator}`, after the last case"))
    }

    /// Checks that no case follows the last. If one does, that is a fault with this `cause`.
    pub fn finish(&mut self, cause: &str, help: &str) -> Result<(), Fault> {
        if self.is_typed {
            self.source.close();
        }
        self.skip_trailer(|input, _| input.fault_in_text(input.word(), cause, help))
    }

    /// Is there nothing left, or only something that closes the cases?
    pub(super) fn is_at_end(&mut self) -> bool {
        self.peek().is_none()
            || self.starts_line(self.at)
                && (is_heading(self.rest_of_line()) || is_ornament(self.rest_of_line()))
    }

    /// Skips fences, and answers under a heading. `refuse` gets that heading, if there is one.
    fn skip_trailer(&mut self, refuse: impl Fn(&Self, Option<Span>) -> Fault) -> Result<(), Fault> {
        let mut heading = None;
        while let Some(first) = self.peek() {
            let is_answer = heading.is_some() && matches!(first, b'(' | b'#');
            if !is_answer && !self.is_at_end() {
                return Err(refuse(self, heading).fatal());
            }
            let is_heading = is_heading(self.rest_of_line());
            self.skip_line();
            if is_heading && heading.is_none() {
                self.start_case_here();
                heading = Some(self.item);
            }
        }
        if let Some(heading) = heading {
            let (name, line, text) = (&self.name, heading.line, self.quote(heading));
            self.warning = Some(format!(
                "{name}:{line}: skipped `{text}` and the text below it, which holds no case"
            ));
        }
        Ok(())
    }
}

/// A heading holds a word: letters that no row or move has.
fn is_heading(line: &[u8]) -> bool {
    let is_word = |run: &[u8]| run.len() > 1 && run.iter().any(|letter| !b"xoXO".contains(letter));
    let has_word = line.contains(&LETTER) || line.split(|b| !b.is_ascii_alphabetic()).any(is_word);
    has_word && !is_ornament(line) && !is_data(line)
}

/// Does the line begin as a case does? Then a word in it is a mistake, and not to be skipped.
fn is_data(line: &[u8]) -> bool {
    let is_item = |word: &[u8]| word.iter().all(|byte| b"0123456789.xoXO(),".contains(byte));
    let mut words = line.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    line.starts_with(b"?")
        || words.next().is_some_and(is_item) && words.filter(|word| is_item(word)).count() >= 2
}

/// A Markdown code fence, or the rule under a heading.
fn is_ornament(line: &[u8]) -> bool {
    let is_fence = line.starts_with(b"```") || line.starts_with(b"~~~");
    is_fence && !is_data(line[3..].trim_ascii_start())
        || line.len() >= 3 && line.iter().all(|byte| b"-=".contains(byte))
}
