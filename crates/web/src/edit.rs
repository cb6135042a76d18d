//! Setting up a board by clicking.
//!
//! On the way, a board need not be one that the reader takes. So the page holds it as a *draft*, the list of its
//! marks, and the input changes only when the draft is done.

use std::io::Cursor;

use game_shell::notation::Notation;
use judge::Cases;
use search::Game;
use serde_json::json;

use crate::board::board;
use crate::games::{Mark, Offered};
use crate::reading::{Chosen, Reading};
use crate::request::{Replied, Request, for_the_page};

/// The request's draft, or else its position, after the `click` if there is one. The reply has the input with that
/// board in place of the chosen case, and the `fault` that the reader finds in the board, if any.
pub fn edit<P: Offered>(request: &Request<'_>) -> Replied {
    // Where the input cannot be read, the board starts empty and takes the place of it all.
    let (problem, mut positions, is_sized_by_drawing) = match Reading::<P>::new(request) {
        Ok(read) => (
            read.problem,
            read.cases.into_iter().map(|case| case.position).collect(),
            read.is_sized_by_drawing,
        ),
        Err(_) => (P::from_request(request)?, Vec::new(), false),
    };
    if positions.is_empty() {
        positions.push(problem.start());
    }
    let index = request.number("case", 1..=positions.len() as u32)?.unwrap_or(1) as usize - 1;
    let mut marks: Vec<Mark> = match request.text("draft") {
        Some(draft) => serde_json::from_str(draft).map_err(|_| request.unknown("draft"))?,
        None => Chosen::<P>::new(request).map_or(Vec::new(), |chosen| P::marks(&chosen.position)),
    };
    let (rules, empty) = (problem.rules(), problem.with_marks(&positions[index], &[]));
    let mut free = rules.moves(&empty).to_vec();
    for &(place, owner) in &marks {
        let index = free.iter().position(|&free| free == place && owner < P::OWNERS);
        free.swap_remove(index.ok_or_else(|| request.unknown("draft"))?);
    }

    if let Some(name) = request.text("click") {
        let place = rules.read_move(&empty, name).ok_or_else(|| request.unknown("click"))??;
        match marks.iter().position(|mark| mark.0 == place) {
            None => marks.push((place, 0)),
            Some(index) if marks[index].1 + 1 < P::OWNERS => marks[index].1 += 1,
            Some(index) => drop(marks.remove(index)),
        }
    }

    let is_changed = marks != P::marks(&positions[index]);
    positions[index] = problem.with_marks(&positions[index], &marks);
    let (alone, file) = (problem.file_of(&positions[index..=index]), problem.file_of(&positions));
    let fault = Cases::new(&problem, "input", Box::new(Cursor::new(alone)))
        .read()
        .err()
        .map(|error| for_the_page(&error.parts().0));
    // The judge's form would need the size as a setting, so a drawing stays one: its rows, without the lines around them.
    let lines: Vec<&str> = file.split_inclusive('\n').collect();
    let input = if is_sized_by_drawing && request.text("cells").is_none() {
        lines[1..lines.len() - 1].concat()
    } else {
        file
    };
    Ok(json!({
        "board": board(&problem, &positions[index]),
        "draft": json!(marks).to_string(),
        "input": is_changed.then_some(input),
        "fault": fault,
    }))
}
