//! The [`Format`] trait, which describes how a contest problem's input is read and written.

use std::time::Duration;

use crate::input::{CellNames, Input, InputError, Syntax};
use crate::problem::{CaseOf, Position, Problem};

/// The input format and the resource limits from a problem's statement.
pub struct Statement {
    /// The characters that distinguish the cases from surrounding text, such as headings.
    pub syntax: Syntax,
    /// The input format and an example, for the program's help.
    pub format: &'static str,
    /// One line that tells a person at a terminal what to type.
    pub prompt: &'static str,
    /// The judge's time limit.
    pub time_limit: Duration,
    /// The judge's memory limit, in MiB.
    pub memory_limit: u64,
}

/// The result of reading boards that were pasted in free form, such as a drawing, instead of in the judge's format.
pub struct Pasted<P: Problem> {
    /// The problem, set up for the size of the pasted boards.
    pub problem: P,
    /// The position on each board, or the error in that board.
    pub cases: Vec<Result<Position<P>, InputError>>,
    /// Notes for the user on what the reader assumed or skipped.
    pub notes: Vec<String>,
}

/// How a contest problem's cases are read and written.
pub trait Format: Problem {
    /// The state that [`read`](Self::read) keeps between cases, such as the number of cases still to come.
    type Reader: Default;

    /// The input format and the resource limits of this problem.
    const STATEMENT: Statement;

    /// Parses a case from the one-word form that [`case_word`](Problem::case_word) writes. Returns `None` if `word` is
    /// not in that form.
    fn from_case_word(word: &str) -> Option<(Self, Position<Self>)>;

    /// Reads the next case. Returns `None` after the last one.
    fn read(
        &self,
        reader: &mut Self::Reader,
        input: &mut Input,
    ) -> Result<Option<CaseOf<Self>>, InputError>;

    /// Returns the command-line options that select this problem's rules, such as `--size 4`. The string is empty for
    /// the judge's own rules.
    fn rule_options(&self) -> String {
        String::new()
    }

    /// Returns the marks that the user chose for a board's cells with `--cells`, if any.
    fn cell_names(&self) -> Option<CellNames> {
        None
    }

    /// Describes the moves that led to `position`, for a problem whose input lists them. `stress` prints this text
    /// above the board.
    fn story(&self, _position: &Position<Self>) -> String {
        String::new()
    }

    /// For a problem with two input formats, returns the same problem in the other format. The string tells the user
    /// how to select that format, as in "with --blocks".
    fn other_form(&self) -> Option<(Self, &'static str)> {
        None
    }

    /// Checks whether a case could begin with `line`. After an error, `validate` resumes at such a line.
    fn starts_case(line: &str) -> bool;

    /// Returns a message for each of the judge's limits that the legal `position` exceeds.
    fn beyond_limits(&self, position: &Position<Self>) -> Vec<String>;

    /// Appends case `index` of `count` to `out`, in the judge's format. For case 0, this first writes the file's
    /// header.
    fn write_case(&self, position: &Position<Self>, index: u64, count: u64, out: &mut String);

    /// Returns the text that ends a file of `count` cases.
    fn ending(count: u64) -> &'static str;

    /// Returns a complete input file that has `positions` as its cases.
    fn file_of(&self, positions: &[Position<Self>]) -> String {
        let mut text = String::new();
        let count = positions.len() as u64;
        for (index, position) in (0..).zip(positions) {
            self.write_case(position, index, count, &mut text);
        }
        text + Self::ending(count)
    }
}
