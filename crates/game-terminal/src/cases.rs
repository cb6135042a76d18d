//! The cases of an input, and choosing among them.

use std::collections::VecDeque;

use game_shell::erased::{Move, Position};
use game_shell::moves::read_moves;
use game_shell::problem::{Case, Problem};
use game_shell::text::counted;

use crate::console::Console;
use crate::failure::Failure;

const MOST_HELD_CASES: usize = 1_000_000;

/// Reads one form of input: a judge's, or lists of moves.
pub trait CaseReader {
    /// The next case, or `None` after the last. Unless the search `is_limited`, a hopeless case is refused.
    fn read(&mut self, is_limited: bool) -> Result<Option<Case>, Failure>;

    /// Is nothing buffered, so that reading the next case may block?
    fn may_block(&mut self) -> bool;

    /// Adds the cases that are at hand to a `round`, up to `most` in all. Returns whether more may follow.
    ///
    /// Each reader gets its own copy of this loop, so a case goes straight to its place. That counts when cases are very easy.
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

    /// What was skipped after the last case, if anything.
    fn warning(&mut self) -> Option<String> {
        None
    }
}

pub struct Cases {
    pub problem: Problem,
    /// Cases that have been read already. They come before those of the `reader`.
    pub held: VecDeque<Result<Case, Failure>>,
    pub reader: Option<Box<dyn CaseReader>>,
    /// Moves that are played from each case that the reader gives, before any command sees it.
    pub after: Option<String>,
    /// Will the search stop by itself, however hard a case is?
    pub is_limited: bool,
    /// Will reading go on after a case that is not legal?
    pub keeps_going: bool,
    /// Is a person typing them?
    pub is_typed: bool,
    /// How many cases have been read.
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

    /// The next case, or `None` after the last.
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

    /// Replaces the `round` by the next cases that are at hand, up to `most`. Returns whether more may follow.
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

    /// The positions up to the first fault that ends the run, if there is one. The cases are kept, to be read again.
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
                return Err(Failure::System("with a journal, or a proof to replace, an input may have at most a million cases".into()));
            }
        }
        Ok(self.held.iter().flatten().map(|case| case.position.clone()).collect())
    }

    /// The positions of all the cases.
    pub fn all(mut self, console: &Console) -> Result<Vec<Position>, Failure> {
        let cases =
            std::iter::from_fn(|| self.read().transpose()).map(|case| Ok(case?.position)).collect();
        self.finish(console);
        cases
    }

    /// The case with this number, reading no further.
    pub fn nth(mut self, number: u64, console: &Console) -> Result<Case, Failure> {
        // Only the chosen case is searched.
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

    /// Says what the reader skipped after the last case, if anything.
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

/// The moves of `--after`, and the position that they lead to.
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

/// The same position, for a command that needs a move to be left.
pub fn unfinished_after(
    problem: &Problem,
    position: &Position,
    moves: Option<&str>,
    is_limited: bool,
) -> Result<Position, Failure> {
    let (moves, position) = after(problem, position, moves, is_limited)?;
    match problem.rules().outcome(&position) {
        Some(_) if !moves.is_empty() => {
            Err(Failure::Usage("--after: these moves end the game; leave out the last".into()))
        }
        _ => Ok(position),
    }
}
