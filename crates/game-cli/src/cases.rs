//! Choosing among the cases of an input.

use game_kit::internal::counted;
use judge::{CaseOf, Cases, Format, Move, Position, read_moves};
use search::Game;

use crate::console::Console;
use crate::failure::Failure;

/// The moves of `--after`, and the position that they lead to.
pub(crate) fn after<P: Format>(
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
pub(crate) fn unfinished_after<P: Format>(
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

/// Says what the reader skipped after the last case, if anything.
pub(crate) fn warn<P: Format>(cases: &mut Cases<'_, P>, console: &Console) {
    cases.input.warning.take().into_iter().for_each(|warning| console.warn(warning));
}

/// The case with this number, reading no further.
pub(crate) fn nth<P: Format>(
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
