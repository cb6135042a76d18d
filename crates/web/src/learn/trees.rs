//! Parses the game trees that users type in the page's Learn view, and generates random trees.

use judge::Random;
use serde_json::json;

use super::MOST_SHOWN;
use crate::request::{Refusal, Replied, Request};
use crate::textbook::{Fault, Limits, Textbook};

pub fn read(text: &str) -> Result<Textbook, Refusal> {
    let limits = Limits { nodes: MOST_SHOWN as usize, levels: 12, score: 1e6 };
    Textbook::read(text, limits).map_err(|Fault { cause, bytes }| {
        let (before, after) = text.split_at(bytes.start);
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = &text[start..before.len() + after.find('\n').unwrap_or(after.len())];
        let number = 1 + before.matches('\n').count() as u64;
        let column = before[start..].chars().count();
        Refusal::at(
            &cause,
            Fault::HELP,
            (number, line),
            column..column + text[bytes].chars().count(),
        )
    })
}

/// Generates the text of a random tree. The request's `levels` is the depth, and its `width` is the branching factor.
pub fn random_tree(request: &Request<'_>) -> Replied {
    fn text(random: &mut Random, width: u32, levels: u32) -> String {
        match levels {
            0 => (1 + random.below(20)).to_string(),
            _ => format!(
                "[{}]",
                (0..width).map(|_| text(random, width, levels - 1)).collect::<Vec<_>>().join(",")
            ),
        }
    }
    let random = &mut Random::new(request.number("seed", 0..=u32::MAX)?.unwrap_or(0).into());
    let width = request.number("width", 2..=4)?;
    let levels = request.number("levels", 1..=4)?;
    Ok(json!({ "tree": text(random, width.unwrap_or(2), levels.unwrap_or(3)) }))
}
