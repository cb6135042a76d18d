//! Draws a search tree as an indented text outline.

use std::fmt::Write;

use super::figure::{DrawnNode, Figure, Kind};
use crate::text::{ACCENT, BAD, BEST, BOLD, FAINT, NOTICE, PLAIN, filled, paint};

pub(super) fn draw(figure: &Figure) -> String {
    let mut text = paint(BOLD, &figure.title[0]) + "\n" + &figure.title[1..].join("\n");
    text += "\n* marks the best line.\n";
    for root in &figure.roots {
        text.push('\n');
        write_node(&mut text, root, "");
    }
    text
}

/// Writes `node` on the current line, and then its children and skipped moves on lines that start with `indent`.
fn write_node(text: &mut String, node: &DrawnNode, indent: &str) {
    let name = if node.is_best {
        paint(BEST, format!("{}*", node.name))
    } else {
        format!("{} ", node.name)
    };
    let _ = write!(
        text,
        "{} {name} {} {} {}",
        paint(FAINT, format!("#{}:", node.visit)),
        node.role(),
        paint(FAINT, node.window_text()),
        paint(BOLD, node.result_text())
    );
    let style = match node.kind {
        Kind::CutOff => BAD,
        Kind::TableHit => ACCENT,
        Kind::Hint => NOTICE,
        Kind::Searched | Kind::End | Kind::Leaf | Kind::Estimate | Kind::Blank => PLAIN,
    };
    let notes = node.notes().join(", ");
    let _ = writeln!(
        text,
        "{}",
        if notes.is_empty() { notes } else { paint(style, format!("  [{notes}]")) }
    );

    for (index, child) in node.children.iter().enumerate() {
        let is_last = index + 1 == node.children.len() && node.skipped.is_empty();
        let (branch, trunk) = if is_last { ("└ ", "  ") } else { ("├ ", "│ ") };
        *text += &format!("{indent}{branch}");
        write_node(text, child, &format!("{indent}{trunk}"));
    }
    let room = 70usize.saturating_sub(indent.chars().count());
    let mut skipped: Vec<String> = node.skipped.iter().map(|name| format!("{name},")).collect();
    skipped.last_mut().and_then(String::pop);
    for (index, moves) in filled(&skipped, " ", room).iter().enumerate() {
        let (branch, label) = if index == 0 { ("└ ", "skipped") } else { ("  ", "") };
        let _ = writeln!(text, "{indent}{branch}{}", paint(FAINT, format!("{label:7} {moves}")));
    }
}
