//! Lets the user set up a board by clicking on it.
//!
//! A half-finished board may be illegal, so it cannot be stored as input text. Instead, the page stores a *draft*,
//! which is a list of the board's *marks*. A mark is an occupied cell or a drawn line.
//!
//! The input text changes only when the user presses Done. All *cases* (the positions in the input) are then written
//! out again, including the edited one. As a check, the new text is parsed back. The text is accepted only if the same
//! cases come out, each with the same player to move.

use std::io::Cursor;

use game_shell::notation::Notation;
use game_shell::problem::Case;
use judge::{CaseOf, Cases, Position};
use search::Game;
use serde_json::{Map, Value, json};

use crate::board::board;
use crate::games::{Mark, PageGame};
use crate::reading::{Chosen, Form, Reading};
use crate::request::{Refusal, Replied, Request, for_the_page};

/// All the cases (positions) of an input, while the user is editing one of them.
struct Draft<P: PageGame> {
    problem: P,
    cases: Vec<CaseOf<P>>,
    form: Form,
    /// The index in `cases` of the case being set up.
    index: usize,
    /// The position that the page showed before any click, or `None` if the input has no readable case.
    shown: Option<Position<P>>,
    /// True if `cases` is incomplete, because parsing stopped at a case that could not be read.
    is_cut_short: bool,
}

/// Applies the request's `clicks` to its `draft`, and returns the resulting board and the new draft.
pub fn edit<P: PageGame>(request: &Request<'_>) -> Replied {
    let draft = Draft::<P>::new(request)?;
    let position = draft.position();
    let replaces = match draft.shown {
        Some(_) => "this case",
        None => "the whole input, which has no readable case",
    };
    Ok(json!({
        "board": board(&draft.problem, position),
        "draft": json!(P::marks(position)).to_string(),
        "mover": draft.problem.situation(position).who(),
        "replaces": replaces,
    }))
}

/// Finishes the setup, by replacing the selected case with the edited board.
///
/// The reply's `changes` field gives the new input text, and any settings that must change with it. The field is `null`
/// if the user left the board unchanged.
pub fn finish<P: PageGame>(request: &Request<'_>) -> Replied {
    let draft = Draft::<P>::new(request)?;
    if draft.shown.as_ref().map(P::marks) == Some(P::marks(draft.position())) {
        return Ok(json!({ "changes": null }));
    }
    draft.check()?;
    let rewrites = draft.problem.rewrites(request, &draft.cases, draft.form);
    let faithful = rewrites.into_iter().find(|changes| draft.is_input_of(&request.with(changes)));
    let changes = faithful.ok_or(
        "cannot save this board's player to move alongside the other cases; set To move, or remove the other cases",
    )?;
    let changes: Map<String, Value> =
        changes.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    Ok(json!({ "changes": changes }))
}

impl<P: PageGame> Draft<P> {
    fn new(request: &Request<'_>) -> Result<Self, Refusal> {
        let mut draft = Self::before_clicks(request)?;
        let like = draft.shown.as_ref().unwrap_or(draft.position());
        let marks = marks(&draft.problem, like, request)?;
        let mut position = draft.problem.with_marks(like, &marks);
        if P::marks(&position) != P::marks(like) {
            P::choose_mover(request, &mut position);
        }
        draft.cases[draft.index].position = position;
        Ok(draft)
    }

    /// Parses the request's input, ignoring `draft` and `clicks`.
    ///
    /// If no case can be read, the result has one empty board, which will replace the whole input.
    fn before_clicks(request: &Request<'_>) -> Result<Self, Refusal> {
        let Some(read) = Reading::<P>::new(request).ok().filter(|read| !read.cases.is_empty())
        else {
            let problem = P::from_request(request)?;
            let cases = vec![Case::new(problem.start())];
            let form = Form::Judges;
            return Ok(Self { problem, cases, form, index: 0, shown: None, is_cut_short: false });
        };
        let Reading { problem, cases, form, fault, .. } = read;
        let index = request.number("case", 1..=cases.len() as u32)?.unwrap_or(1) as usize - 1;
        let shown = Some(Chosen::<P>::new(request)?.position);
        Ok(Self { problem, cases, form, index, shown, is_cut_short: fault.is_some() })
    }

    fn position(&self) -> &Position<P> {
        &self.cases[self.index].position
    }

    /// Returns an error if rewriting the input would lose cases, or if the input parser rejects the edited board.
    fn check(&self) -> Result<(), Refusal> {
        if self.is_cut_short {
            let unread = self.cases.len() + 1;
            return Err(format!(
                "case {unread} cannot be read, so it and all after it would be lost; fix the input first"
            )
            .into());
        }
        let alone = self.problem.file_of(std::slice::from_ref(self.position()));
        let mut reader = Cases::new(&self.problem, "input", Box::new(Cursor::new(alone)));
        // `file_of` has written the board with the contest's standard cell symbols. The reader must therefore ignore
        // any custom symbols that the user has entered in the page's Cells setting.
        reader.input.names = None;
        reader.read().map(drop).map_err(|error| {
            format!("this board cannot be solved: {}", for_the_page(&error.parts().0)).into()
        })
    }

    /// Parses the input text of `request`, and returns whether the result matches this draft. Both the cases and the
    /// game options must be the same.
    fn is_input_of(&self, request: &Request<'_>) -> bool {
        let facts = |problem: &P, cases: &[CaseOf<P>]| {
            let of_case = |case: &CaseOf<P>| {
                let position = &case.position;
                (problem.case_word(position), P::marks(position), case.number, case.follows_gap)
            };
            cases.iter().map(of_case).collect::<Vec<_>>()
        };
        Reading::<P>::new(request).is_ok_and(|read| {
            read.fault.is_none()
                && facts(&read.problem, &read.cases) == facts(&self.problem, &self.cases)
        })
    }
}

/// Returns the board's marks after applying the request's `clicks`.
///
/// The clicks are applied to the marks in the request's `draft`. If the request has no draft, they are applied to the
/// marks of the position `like`.
///
/// Repeated clicks on a cell give the cell to each player in turn, and then empty it. A line has no owner, so one click
/// draws the line and the next click removes it.
fn marks<P: PageGame>(
    problem: &P,
    like: &Position<P>,
    request: &Request<'_>,
) -> Result<Vec<Mark>, Refusal> {
    let mut marks: Vec<Mark> = match request.text("draft") {
        Some(draft) => serde_json::from_str(draft).map_err(|_| request.unknown("draft"))?,
        None => P::marks(like),
    };
    let rules = problem.rules();
    let empty = problem.with_marks(like, &[]);
    let mut free = rules.moves(&empty).to_vec();
    for &(place, owner) in &marks {
        let index = free.iter().position(|&free| free == place && owner < P::OWNERS);
        free.swap_remove(index.ok_or_else(|| request.unknown("draft"))?);
    }

    for name in request.text("clicks").unwrap_or_default().split_terminator(';') {
        let place = rules.read_move(&empty, name).ok_or_else(|| request.unknown("clicks"))??;
        match marks.iter().position(|mark| mark.0 == place) {
            None => marks.push((place, 0)),
            Some(index) if marks[index].1 + 1 < P::OWNERS => marks[index].1 += 1,
            Some(index) => drop(marks.remove(index)),
        }
    }
    Ok(marks)
}
