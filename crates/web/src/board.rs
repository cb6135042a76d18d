//! Describes a position in JSON, for the page to draw.

use game_shell::notation::Notation;
use game_shell::picture::{Picture, Shape};
use judge::Position;
use search::Game;
use serde_json::{Value, json};

use crate::games::PageGame;
use crate::reading::Chosen;
use crate::request::{Replied, Request, for_the_page};

/// Describes the request's position without searching it.
///
/// The reply contains the board and the moves that led to it. The reply's `start` field holds the settings and input
/// text that describe this position. The page sends them in a later request to start a new game or search from here.
pub fn view<P: PageGame>(request: &Request<'_>) -> Replied {
    let Chosen { problem, case, moves, position } = Chosen::<P>::new(request)?;
    let now = problem.situation(&position);
    let history = problem.situation(&case.position).along(&moves);
    let history =
        history.iter().map(|(now, mv)| json!({ "name": now.move_name(*mv), "by": now.mover }));
    let mut start = problem.options(&position);
    start["input"] = json!(problem.file_of(std::slice::from_ref(&position)));
    Ok(json!({
        "board": board(&problem, &position),
        "mover": now.mover,
        "who": ([0, 1].map(|player| now.player(player))),
        "ending": problem.rules().outcome(&position).map(|end| now.verdict(end)),
        "history": history.collect::<Value>(),
        "doubt": case.doubt.map(for_the_page),
        "start": start,
    }))
}

/// Returns the shapes (squares, lines, triangles and dots) that make up the picture of `position`, as JSON.
///
/// If clicking a shape makes a move, the shape's `name` field is the name of that move. To find out which shape belongs
/// to which move, this function plays each move on an empty board and sees which shape changes.
pub fn board<P: PageGame>(problem: &P, position: &Position<P>) -> Value {
    let rules = problem.rules();
    let picture = |position: &Position<P>| {
        rules.picture(position).map(Picture::into_parts).unwrap_or_default()
    };
    let empty = problem.with_marks(position, &[]);
    let (size, shapes) = picture(position);
    let (_, blank) = picture(&empty);
    let mut names = Vec::new();
    for mv in rules.moves(&empty) {
        let changed =
            picture(&problem.after(&empty, mv)).1.into_iter().find(|shape| !blank.contains(shape));
        names.extend(changed.map(|shape| (points(&shape), rules.move_name(&empty, mv))));
    }
    let shape = |shape: &Shape| {
        let mut object = match shape {
            Shape::Square(_, owner) => {
                json!({ "kind": "square", "owner": owner, "taken": owner.is_some() })
            }
            Shape::Line(_, is_drawn) => json!({ "kind": "line", "taken": is_drawn }),
            Shape::Triangle(_, owner) => json!({ "kind": "triangle", "owner": owner }),
            Shape::Dot(_, name) => json!({ "kind": "dot", "name": name }),
            _ => return None,
        };
        if let Some((_, name)) = names.iter().find(|named| named.0 == points(shape)) {
            object["name"] = json!(name);
        }
        object["points"] = json!(points(shape));
        Some(object)
    };
    json!({ "size": size, "players": rules.players(), "shapes": shapes.iter().filter_map(shape).collect::<Value>() })
}

fn points(shape: &Shape) -> Vec<(f32, f32)> {
    match *shape {
        Shape::Square(point, _) | Shape::Dot(point, _) => vec![point],
        Shape::Line(ends, _) => ends.to_vec(),
        Shape::Triangle(corners, _) => corners.to_vec(),
        _ => Vec::new(),
    }
}
