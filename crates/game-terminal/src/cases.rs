//! Reads the cases of an input, or picks one of them. A *case* is one position to solve.
//!
//! Some cases, such as a large empty board, are so hard that a search with no time or node limit might never finish.
//! The arguments and fields named `is_limited` say whether the search has such a limit. If `is_limited` is false, these
//! hard cases are refused with an error.

use std::collections::VecDeque;

use game_shell::erased::{Move, Position};
use game_shell::moves::read_moves;
use game_shell::problem::{Case, Problem};
use game_shell::text::counted;

use crate::console::Console;
use crate::failure::Failure;

/// The maximum number of cases that [`Cases::preview`] keeps in memory.
const MOST_HELD_CASES: usize = 1_000_000;

/// A parser for one input format. For example, one parser reads a contest problem's input, and another reads each case
/// as a list of moves.
pub trait CaseReader {
    /// Returns the next case, or `None` after the last one. If `is_limited` is false, returns an error for a case that
    /// is too hard to search without a time or node limit.
    fn read(&mut self, is_limited: bool) -> Result<Option<Case>, Failure>;

    /// Returns true if no input is buffered, so that reading the next case may block.
    fn may_block(&mut self) -> bool;

    /// Reads several cases, and appends them to `round`. Stops when `round` has `most` cases, or when the next read may
    /// block. Returns false at the end of the input.
    ///
    /// This loop is a trait method so that it is compiled separately for each reader. That avoids one dynamic call per
    /// case, which is a noticeable cost when the cases are very easy.
    fn read_round(
        &mut self,
        is_limited: bool,
        round: &mut Vec<Case>,
        most: usize,
    ) -> Result<bool, Failure> {
        while let Some(case) = self.read(is_limited)? {
            round.push(case);
            if round.len() >= most || self.may_block() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns a warning if the reader ignored some input after the last case.
    fn warning(&mut self) -> Option<String> {
        None
    }
}

/// The stream of cases that a command works on.
pub struct Cases {
    pub problem: Problem,
    /// Cases that were read ahead. These are returned before any more are taken from `reader`.
    pub held: VecDeque<Result<Case, Failure>>,
    pub reader: Option<Box<dyn CaseReader>>,
    /// The moves given with `--after`. They are played in each case that comes from `reader`, before the command sees
    /// the case.
    pub after: Option<String>,
    /// Whether very hard cases are accepted. True if the search has a time or node limit. It may also be true for other
    /// reasons, for example because the run has a journal.
    pub is_limited: bool,
    /// Whether reading continues after an illegal case, as with `--keep-going`.
    pub keeps_going: bool,
    /// Whether a person is typing the cases at a terminal.
    pub is_typed: bool,
    /// The number of cases returned so far.
    pub count: u64,
}

impl Cases {
    pub fn new(problem: Problem, reader: Option<Box<dyn CaseReader>>) -> Self {
        Self {
            problem,
            held: VecDeque::new(),
            reader,
            after: None,
            is_limited: true,
            keeps_going: false,
            is_typed: false,
            count: 0,
        }
    }

    /// Returns the next case, or `None` after the last.
    #[inline]
    pub fn read(&mut self) -> Result<Option<Case>, Failure> {
        let case = self.held.pop_front().map_or_else(|| self.read_new(), |case| case.map(Some))?;
        self.count += u64::from(case.is_some());
        Ok(case)
    }

    #[inline]
    fn read_new(&mut self) -> Result<Option<Case>, Failure> {
        let Some(reader) = &mut self.reader else { return Ok(None) };
        let mut case = reader.read(self.is_limited)?;
        if let (Some(moves), Some(case)) = (&self.after, &mut case) {
            case.position = after(&self.problem, &case.position, Some(moves), true)?.1;
        }
        Ok(case)
    }

    /// Clears `round`, and fills it with up to `most` cases. Stops early if the next read may block. Returns false at
    /// the end of the input.
    pub fn read_round(&mut self, round: &mut Vec<Case>, most: usize) -> Result<bool, Failure> {
        round.clear();
        let is_limited = self.is_limited;
        let count = self.count;
        let more = match &mut self.reader {
            Some(reader) if self.held.is_empty() && self.after.is_none() => {
                reader.read_round(is_limited, round, most)
            }
            _ => CaseReader::read_round(self, is_limited, round, most),
        };
        self.count = count + round.len() as u64;
        more
    }

    /// Reads ahead to the end of the input, and returns the positions of the cases. Stops at the first error, except
    /// that it reads past illegal cases if `keeps_going` is set.
    ///
    /// Nothing is consumed: later calls to [`read`](Self::read) return the same cases and errors.
    pub fn preview(&mut self) -> Result<Vec<Position>, Failure> {
        let keeps_going = self.keeps_going;
        let is_last = |case: &Result<Case, Failure>| {
            case.as_ref().is_err_and(|fault| !keeps_going || fault.illegality().is_none())
        };
        while !self.held.back().is_some_and(is_last)
            && let Some(case) = self.read_new().transpose()
        {
            self.held.push_back(case);
            if self.held.len() > MOST_HELD_CASES {
                return Err(Failure::System("the input may have at most a million cases when a journal is used or a proof file is replaced".into()));
            }
        }
        Ok(self.held.iter().flatten().map(|case| case.position.clone()).collect())
    }

    /// Reads the whole input, and returns the position of each case.
    pub fn all(mut self, console: &Console) -> Result<Vec<Position>, Failure> {
        let cases =
            std::iter::from_fn(|| self.read().transpose()).map(|case| Ok(case?.position)).collect();
        self.finish(console);
        cases
    }

    /// Returns case `number`, counting from 1. The rest of the input is not read.
    pub fn nth(mut self, number: u64, console: &Console) -> Result<Case, Failure> {
        // The cases before the chosen one are never searched. Set `is_limited` while reading them, so that they are not
        // refused as too hard.
        let is_limited = self.is_limited;
        loop {
            self.is_limited = is_limited || self.count + 1 < number;
            match console.interrupt.while_idle(|| self.read())? {
                Some(case) if self.count == number => return Ok(case),
                Some(_) => {}
                None => {
                    return Err(Failure::Usage(format!(
                        "there is no case {number}: the input has {}",
                        counted(self.count, "case")
                    )));
                }
            }
        }
    }

    /// Prints a warning if the reader ignored some input after the last case.
    pub fn finish(&mut self, console: &Console) {
        if let Some(reader) = &mut self.reader
            && let Some(warning) = reader.warning()
        {
            console.warn(warning);
        }
    }
}

impl CaseReader for Cases {
    fn read(&mut self, _: bool) -> Result<Option<Case>, Failure> {
        Self::read(self)
    }

    fn may_block(&mut self) -> bool {
        self.held.is_empty() && self.reader.as_mut().is_none_or(|reader| reader.may_block())
    }
}

/// Parses `moves`, which is the value of the `--after` option, and plays those moves from `position`. Returns the
/// parsed moves and the resulting position.
pub fn after(
    problem: &Problem,
    position: &Position,
    moves: Option<&str>,
    is_limited: bool,
) -> Result<(Vec<Move>, Position), Failure> {
    let refuse = |cause: String| Failure::Usage(format!("--after: {cause}"));
    let (moves, position) =
        read_moves(problem, position, moves.unwrap_or_default()).map_err(refuse)?;
    match problem.needs_limit(&position).filter(|_| !is_limited) {
        Some(reason) => Err(refuse(format!("{reason}; set --time-limit or --node-limit"))),
        None => Ok((moves, position)),
    }
}

/// Like [`after`], but returns only the position, and fails with a usage error if the moves end the game. This is for
/// commands that need a position in which a move can still be played.
pub fn unfinished_after(
    problem: &Problem,
    position: &Position,
    moves: Option<&str>,
    is_limited: bool,
) -> Result<Position, Failure> {
    let (moves, position) = after(problem, position, moves, is_limited)?;
    match problem.rules().outcome(&position) {
        Some(_) if !moves.is_empty() => {
            Err(Failure::Usage("--after: these moves end the game; leave out the last move".into()))
        }
        _ => Ok(position),
    }
}
