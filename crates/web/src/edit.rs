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
use crate::games::{Mark, PageGame};
use crate::reading::{Chosen, Reading};
use crate::request::{Replied, Request, for_the_page};

/// The request's draft, or else its position, after the `click` if there is one. The reply has the input with that
/// board in place of the chosen case, and the `fault` that the reader finds in the board, if any.
pub fn edit<P: PageGame>(request: &Request<'_>) -> Replied {
    // Where no case can be read, the board starts empty and takes the place of all the input.
    let read = Reading::<P>::new(request).ok().filter(|read| !read.cases.is_empty());
    let (problem, mut positions, is_drawing, is_cut_short) = match read {
        Some(Reading { problem, cases, is_drawing, fault, .. }) => (
            problem,
            cases.into_iter().map(|case| case.position).collect(),
            is_drawing,
            fault.is_some(),
        ),
        None => (P::from_request(request)?, Vec::new(), false, false),
    };
    let replaces_all = positions.is_empty();
    positions.extend(replaces_all.then(|| problem.start()));
    let shown = Chosen::<P>::new(request).ok().map(|chosen| P::marks(&chosen.position));
    let index = request.number("case", 1..=positions.len() as u32)?.unwrap_or(1) as usize - 1;
    let mut marks: Vec<Mark> = match request.text("draft") {
        Some(draft) => serde_json::from_str(draft).map_err(|_| request.unknown("draft"))?,
        None => shown.clone().unwrap_or_default(),
    };
    let rules = problem.rules();
    let empty = problem.with_marks(&positions[index], &[]);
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

    positions[index] = problem.with_marks(&positions[index], &marks);
    let is_changed = shown != Some(P::marks(&positions[index]));
    let alone = problem.file_of(&positions[index..=index]);
    let file = problem.file_of(&positions);
    let fault = Cases::new(&problem, "input", Box::new(Cursor::new(alone)))
        .read()
        .err()
        .map(|error| format!("this board cannot be solved: {}", for_the_page(&error.parts().0)));
    let unread = format!(
        "case {} cannot be read, so it and all after it would be lost; mend the input first",
        positions.len() + 1
    );
    let fault = is_cut_short.then_some(unread).or(fault).filter(|_| is_changed);
    // The judge's form would need the size and the mover as settings, so a drawing stays one: its rows, without the lines around them.
    let lines: Vec<&str> = file.split_inclusive('\n').collect();
    let input = if is_drawing && request.text("cells").is_none() {
        lines[1..lines.len() - 1].concat()
    } else {
        file
    };
    Ok(json!({
        "board": board(&problem, &positions[index]),
        "draft": json!(marks).to_string(),
        "input": is_changed.then_some(input),
        "fault": fault,
    "replaces": if replaces_all { "the whole input, of which no case can be read" } else { "this case" },
    }))
}
