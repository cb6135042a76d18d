//! The [`Format`] trait, which describes how a contest problem's input is read and written.

use std::time::Duration;

use crate::input::{CellNames, Input, InputError, Syntax};
use crate::problem::{CaseOf, Position, Problem};

/// The input format and the resource limits from a problem's statement.
pub struct Statement {
    /// The format's special characters. The input reader uses them to distinguish cases from other text, such as
    /// headings.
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
    /// One entry per board: the board's position, or the error that was found in that board.
    pub cases: Vec<Result<Position<P>, InputError>>,
    /// Notes that tell the user what the parser assumed or skipped.
    pub notes: Vec<String>,
}

/// How a contest problem's cases are read and written. A *case* is one position to solve.
pub trait Format: Problem {
    /// The state that [`read`](Self::read) keeps between cases, such as the number of cases still to come.
    type Reader: Default;

    /// The input format and the resource limits of this problem.
    const STATEMENT: Statement;

    /// The inverse of [`case_word`](Problem::case_word). `word` is a string without spaces that encodes a problem's
    /// options and a position. Returns `None` if `word` is not in that form.
    fn from_case_word(word: &str) -> Option<(Self, Position<Self>)>;

    /// Reads the next case. Returns `None` after the last one.
    fn read(
        &self,
        reader: &mut Self::Reader,
        input: &mut Input,
    ) -> Result<Option<CaseOf<Self>>, InputError>;

    /// Returns the command-line options that select this problem's rules, such as `--size 4`. The string is empty if
    /// the rules are those in the problem statement.
    fn rule_options(&self) -> String {
        String::new()
    }

    /// Returns the symbols that stand for an empty cell and for each player's stones, if the user chose them with
    /// `--cells`.
    fn cell_names(&self) -> Option<CellNames> {
        None
    }

    /// Describes the moves that led to `position`, if this problem's input lists the moves. The `stress` command prints
    /// this text above the board.
    fn story(&self, _position: &Position<Self>) -> String {
        String::new()
    }

    /// For a problem with two input formats, returns a copy of the problem that uses the other format. Also returns a
    /// phrase that tells the user how to select that format, such as "with --blocks".
    fn other_form(&self) -> Option<(Self, &'static str)> {
        None
    }

    /// Checks whether a case could begin with `line`. After an error, `validate` resumes at such a line.
    fn starts_case(line: &str) -> bool;

    /// Returns a message for each limit in the problem statement that `position` exceeds. The position must be legal
    /// under the game's rules.
    fn beyond_limits(&self, position: &Position<Self>) -> Vec<String>;

    /// Appends `position` to `out` in the judge's format, as case number `index` in a file of `count` cases. If `index`
    /// is 0, this first writes the file's header.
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
