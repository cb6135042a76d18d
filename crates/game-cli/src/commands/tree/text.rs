//! The tree as an indented outline.

use std::fmt::Write;

use anstyle::Style;

use super::{Figure, Kind, Stop};
use crate::style::{BAD, BEST, BOLD, FAINT, NOTICE, TABLE, paint};
use crate::wording::filled;

pub(super) fn draw(figure: &Figure) -> String {
    let mut text = paint(BOLD, &figure.title[0]) + "\n" + &figure.title[1..].join("\n");
    text += "\n* marks the best line.\n";
    for root in &figure.roots {
        text.push('\n');
        write_stop(&mut text, root, "");
    }
    text
}

/// Ends the current line with `stop`, and writes what is below it behind `indent`.
fn write_stop(text: &mut String, stop: &Stop, indent: &str) {
    let name = if stop.is_best {
        paint(BEST, format!("{}*", stop.name))
    } else {
        format!("{} ", stop.name)
    };
    let _ = write!(
        text,
        "{name} {} {} {}",
        stop.role(),
        paint(FAINT, &stop.window),
        paint(BOLD, &stop.result)
    );
    let style = match stop.kind {
        Kind::CutOff => BAD,
        Kind::TableHit => TABLE,
        Kind::Hint => NOTICE,
        Kind::Searched | Kind::End => Style::new(),
    };
    let notes = stop.notes().join(", ");
    let _ = writeln!(
        text,
        "{}",
        if notes.is_empty() { notes } else { paint(style, format!("  [{notes}]")) }
    );

    for (index, child) in stop.children.iter().enumerate() {
        let is_last = index + 1 == stop.children.len() && stop.skipped.is_empty();
        let (branch, trunk) = if is_last { ("└ ", "  ") } else { ("├ ", "│ ") };
        *text += &format!("{indent}{branch}");
        write_stop(text, child, &format!("{indent}{trunk}"));
    }
    let room = 70usize.saturating_sub(indent.chars().count());
    let mut skipped: Vec<String> = stop.skipped.iter().map(|name| format!("{name},")).collect();
    skipped.last_mut().and_then(String::pop);
    for (index, moves) in filled(&skipped, " ", room).iter().enumerate() {
        let (branch, label) = if index == 0 { ("└ ", "skipped") } else { ("  ", "") };
        let _ = writeln!(text, "{indent}{branch}{}", paint(FAINT, format!("{label:7} {moves}")));
    }
}
