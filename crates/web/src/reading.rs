//! Parses a request's input into cases (the positions to solve), and finds the position that the request selects.

use std::io::{Cursor, Read};

use game_shell::erased;
use game_shell::moves::read_moves;
use game_shell::problem::Case;
use game_shell::solving::{CaseSolver, Settings};
use judge::{CaseOf, Cases, Pasted, Position};

use crate::games::PageGame;
use crate::request::{Refusal, Request, for_the_page};

/// The format of an input text.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The input format of the programming contest that the game comes from.
    Judges,
    /// The contest's format, but with the cases grouped in blocks. Blank lines separate the blocks.
    Blocks,
    /// Boards drawn informally, as a user would paste them.
    Pasted,
}

/// A parsed input. If the input has an error, `fault` describes the error, and `cases` contains only the cases that
/// come before the error.
pub struct Reading<P: PageGame> {
    pub problem: P,
    /// The input text. If the request has no `input` field, the contest's sample input is used. Blank text stands for
    /// an empty board.
    pub input: String,
    pub cases: Vec<CaseOf<P>>,
    pub form: Form,
    pub notes: Vec<String>,
    pub fault: Option<Refusal>,
}

impl<P: PageGame> Reading<P> {
    pub fn new(request: &Request<'_>) -> Result<Self, Refusal> {
        let given = P::from_request(request);
        let sample = given.as_ref().ok().and_then(|problem| problem.sample());
        let input = request.whole_text("input").or(sample).unwrap_or_default().to_owned();

        let mut cases = Vec::new();
        let mut notes = Vec::new();
        let mut fault = None;
        let is_blank = input.trim().is_empty();
        let mut bytes: Box<dyn Read> = Box::new(Cursor::new(input.clone()));
        // Text that is all whitespace can still be a pasted board, if it contains tabs. An empty board that is copied
        // from a spreadsheet consists only of tabs and newlines.
        if (!is_blank || input.contains('\t'))
            && let Some(Pasted { problem, cases, notes }) = P::pasted(request, &mut bytes)?
        {
            let positions = cases
                .into_iter()
                .map_while(|case| case.map_err(|error| fault = Some(error.into())).ok());
            let cases: Vec<_> = positions.map(Case::new).collect();
            return Ok(Self { problem, input, cases, form: Form::Pasted, notes, fault });
        }
        let problem = given?;
        if is_blank {
            cases.push(Case::new(problem.start()));
            return Ok(Self { problem, input, cases, form: Form::Judges, notes, fault });
        }
        let mut reader = Cases::new(&problem, "input", bytes);
        while let Some(case) =
            reader.read().unwrap_or_else(|error| fault.replace(error.into()).and(None))
        {
            cases.push(case);
        }
        notes.extend(reader.input.warning.take().as_deref().map(for_the_page));
        let form = P::form(&reader.reader);
        Ok(Self { problem, input, cases, form, notes, fault })
    }
}

/// The position that a request selects. `case` is one of the input's cases, and `position` is the result of playing the
/// request's `moves` from that case.
pub struct Chosen<P: PageGame> {
    pub problem: P,
    pub case: CaseOf<P>,
    pub moves: Vec<u8>,
    pub position: Position<P>,
}

impl<P: PageGame> Chosen<P> {
    pub fn new(request: &Request<'_>) -> Result<Self, Refusal> {
        let Reading { problem, mut cases, fault, .. } = Reading::<P>::new(request)?;
        if cases.is_empty() {
            return Err(fault.unwrap_or_else(|| "the input has no case".into()));
        }
        let number = request.number("case", 1..=cases.len() as u32)?.unwrap_or(1);
        let case = cases.swap_remove(number as usize - 1);
        let (moves, erased) = read_moves(
            &problem.erased(),
            &problem.erase(&case.position),
            request.text("moves").unwrap_or_default(),
        )?;
        let moves = moves.into_iter().map(|mv| mv as u8).collect();
        let position = erased.get::<Position<P>>().clone();
        Ok(Self { problem, case, moves, position })
    }

    /// Returns a solver for the problem, together with `self.position`. The position is type-erased, because the solver
    /// is not generic over the game.
    pub fn solver(&self, settings: Settings) -> (CaseSolver, erased::Position) {
        (CaseSolver::new(&self.problem.erased(), settings), self.problem.erase(&self.position))
    }
}
