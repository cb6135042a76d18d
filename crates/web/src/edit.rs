//! Setting up a board by clicking.
//!
//! On the way, a board need not be one that the reader takes. So the page holds it as a *draft*, the list of its
//! marks, and the input is written from that.

use game_kit::Notation;
use search::Game;
use serde_json::json;

use crate::board::board;
use crate::games::{Mark, Offered};
use crate::reading::Chosen;
use crate::request::{Replied, Request};

/// The request's draft, or else its position, after the `click` if there is one.
pub fn edit<P: Offered>(request: &Request<'_>) -> Replied {
    let (problem, like, mut marks) = match request.text("draft") {
        None => {
            let Chosen { problem, position, .. } = Chosen::<P>::new(request)?;
            let marks = P::marks(&position);
            (problem, position, marks)
        }
        Some(draft) => {
            let problem = P::from_request(request)?;
            let start = problem.start();
            (
                problem,
                start,
                serde_json::from_str::<Vec<Mark>>(draft).map_err(|_| request.unknown("draft"))?,
            )
        }
    };
    let (rules, empty) = (problem.rules(), problem.with_marks(&like, &[]));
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
    let position = problem.with_marks(&like, &marks);
    let mut fields = problem.options(&position);
    // Once a draft is under way, the turn is the person's to choose.
    if let Some(fields) = fields.as_object_mut().filter(|_| request.text("draft").is_some()) {
        fields.remove("turn");
    }
    fields["draft"] = json!(json!(marks).to_string());
    fields["input"] = json!(problem.file_of(std::slice::from_ref(&position)));
    Ok(json!({ "board": board(&problem, &position), "fields": fields }))
}
