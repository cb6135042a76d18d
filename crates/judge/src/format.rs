//! The judge's input and output.

use std::time::Duration;

use crate::input::{CellNames, Input, InputError, Syntax};
use crate::problem::{CaseOf, Position, Problem};

/// The facts of a problem's statement.
pub struct Statement {
    /// What tells the cases from the text around them.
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

/// Boards that were pasted, and not written in the judge's form.
pub struct Pasted<P: Problem> {
    /// The problem for their size.
    pub problem: P,
    /// Each board, or what is wrong with it.
    pub cases: Vec<Result<Position<P>, InputError>>,
    /// What was taken for granted, or skipped.
    pub notes: Vec<String>,
}

/// How a contest problem's cases are read and written.
pub trait Format: Problem {
    /// What the grammar remembers between cases.
    type Reader: Default;

    /// The facts of its statement.
    const STATEMENT: Statement;

    /// The problem and the position of a [`case_word`](Problem::case_word), if `word` is one.
    fn from_case_word(word: &str) -> Option<(Self, Position<Self>)>;

    /// The next case, or `None` after the last.
    fn read(
        &self,
        reader: &mut Self::Reader,
        input: &mut Input,
    ) -> Result<Option<CaseOf<Self>>, InputError>;

    /// The options that give these rules, as words of a command line. The judge's own rules need none.
    fn rule_options(&self) -> String {
        String::new()
    }

    /// The marks for the cells of a board, if they are not the judge's.
    fn cell_names(&self) -> Option<CellNames> {
        None
    }

    /// Lines on how a case came about, if its input says more than its board shows.
    fn story(&self, _position: &Position<Self>) -> String {
        String::new()
    }

    /// If the judges have two forms of input: this problem in the other, and how to ask for that.
    fn other_form(&self) -> Option<(Self, &'static str)> {
        None
    }

    /// Could a case begin with this line? `validate` picks up there after a fault.
    fn starts_case(line: &str) -> bool;

    /// Each of the judge's limits that a legal case breaks.
    fn beyond_limits(&self, position: &Position<Self>) -> Vec<String>;

    /// Writes case `index` of `count` as the judge does, and before the first, what opens the file.
    fn write_case(&self, position: &Position<Self>, index: u64, count: u64, out: &mut String);

    /// What follows the last of `count` cases.
    fn ending(count: u64) -> &'static str;

    /// The judge's input for `positions`.
    fn file_of(&self, positions: &[Position<Self>]) -> String {
        let mut text = String::new();
        let count = positions.len() as u64;
        for (index, position) in (0..).zip(positions) {
            self.write_case(position, index, count, &mut text);
        }
        text + Self::ending(count)
    }
}
