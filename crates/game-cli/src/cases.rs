//! The cases of an input, and choosing among them.

use game_kit::solving::{CaseOf, Move, Position, Problem, read_moves};
use game_kit::text::counted;
use search::Game;

use crate::console::Console;
use crate::failure::Failure;

/// Reads one form of input: a judge's, or lists of moves.
pub(crate) trait CaseReader<P: Problem> {
    /// The next case, or `None` after the last. Unless the search `is_limited`, a hopeless case is refused.
    fn read(&mut self, is_limited: bool) -> Result<Option<CaseOf<P>>, Failure>;

    /// Might the next case have to be waited for?
    fn is_dry(&mut self) -> bool;

    /// What was skipped after the last case, if anything.
    fn warning(&mut self) -> Option<String> {
        None
    }
}

pub(crate) struct Cases<'a, P: Problem> {
    pub problem: &'a P,
    pub reader: Box<dyn CaseReader<P> + 'a>,
    pub after: Option<String>,
    pub is_limited: bool,
    pub is_typed: bool,
    /// How many cases have been read.
    pub count: u64,
}

impl<P: Problem> Cases<'_, P> {
    #[inline]
    pub fn read(&mut self) -> Result<Option<CaseOf<P>>, Failure> {
        let mut case = self.reader.read(self.is_limited)?;
        self.count += u64::from(case.is_some());
        if let (Some(moves), Some(case)) = (&self.after, &mut case) {
            case.position = after(self.problem, &case.position, Some(moves), true)?.1;
        }
        Ok(case)
    }

    /// The positions of all the cases.
    pub fn all(mut self, console: &Console) -> Result<Vec<Position<P>>, Failure> {
        let cases =
            std::iter::from_fn(|| self.read().transpose()).map(|case| Ok(case?.position)).collect();
        self.finish(console);
        cases
    }

    /// Says what the reader skipped after the last case, if anything.
    pub fn finish(&mut self, console: &Console) {
        self.reader.warning().into_iter().for_each(|warning| console.warn(warning));
    }
}

/// The moves of `--after`, and the position that they lead to.
pub(crate) fn after<P: Problem>(
    problem: &P,
    position: &Position<P>,
    moves: Option<&str>,
    is_limited: bool,
) -> Result<(Vec<Move<P>>, Position<P>), Failure> {
    let refuse = |cause: String| Failure::Usage(format!("--after: {cause}"));
    let (moves, position) =
        read_moves(problem, position, moves.unwrap_or_default()).map_err(refuse)?;
    match P::needs_limit(&position).filter(|_| !is_limited) {
        Some(reason) => Err(refuse(format!("{reason}; set --time-limit or --node-limit"))),
        None => Ok((moves, position)),
    }
}

/// The same position, for a command that needs a move to be left.
pub(crate) fn unfinished_after<P: Problem>(
    problem: &P,
    position: &Position<P>,
    moves: Option<&str>,
    is_limited: bool,
) -> Result<Position<P>, Failure> {
    let (moves, position) = after(problem, position, moves, is_limited)?;
    match problem.rules().outcome(&position) {
        Some(_) if !moves.is_empty() => {
            Err(Failure::Usage("--after: these moves end the game; leave out the last".into()))
        }
        _ => Ok(position),
    }
}

/// The case with this number, reading no further.
pub(crate) fn nth<P: Problem>(
    mut cases: Cases<'_, P>,
    number: u64,
    console: &Console,
) -> Result<CaseOf<P>, Failure> {
    // Only the chosen case is searched.
    let is_limited = cases.is_limited;
    loop {
        cases.is_limited = is_limited || cases.count + 1 < number;
        match console.interrupt.while_idle(|| cases.read())? {
            Some(case) if cases.count == number => return Ok(case),
            Some(_) => {}
            None => {
                let has = counted(cases.count, "case");
                return Err(Failure::Usage(format!(
                    "there is no case {number}: the input has {has}"
                )));
            }
        }
    }
}
