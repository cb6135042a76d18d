//! Draws a search tree in Graphviz's DOT language.

use std::fmt::Write;

use super::figure::{BEST_COLOUR, DrawnNode, Figure};

pub(super) fn draw(figure: &Figure) -> String {
    let title = quoted(&figure.title);
    let mut dot = format!(
        "digraph search {{\n  label=\"{title}\\nThe best line is green.\";\n  labelloc=t;\n  \
         ordering=out;\n  fontname=Helvetica;\n  node [shape=box, fontname=Helvetica];\n  \
         edge [arrowhead=none];\n"
    );
    for (index, root) in figure.roots.iter().enumerate() {
        write_node(&mut dot, root, &format!("n{index}"));
    }
    dot + "}\n"
}

fn write_node(dot: &mut String, node: &DrawnNode, id: &str) {
    let pen = |node: &DrawnNode| {
        if node.is_best {
            format!("color=\"{BEST_COLOUR}\", penwidth=3")
        } else {
            "color=gray40".into()
        }
    };
    let label = quoted(&node.lines());
    let fill = node.kind.fill();
    let style = if node.is_max { "filled" } else { "filled,rounded" };
    let _ = writeln!(
        dot,
        "  {id} [label=\"{label}\", style=\"{style}\", fillcolor=\"{fill}\", {}];",
        pen(node)
    );
    for (index, child) in node.children.iter().enumerate() {
        write_node(dot, child, &format!("{id}_{index}"));
        let _ = writeln!(dot, "  {id} -> {id}_{index} [{}];", pen(child));
    }
    if !node.skipped.is_empty() {
        let label = quoted(&node.skipped_lines());
        let _ =
            writeln!(dot, "  {id}_skipped [label=\"{label}\", style=dashed, fontcolor=gray40];");
        let _ = writeln!(dot, "  {id} -> {id}_skipped [style=dashed];");
    }
}

/// Joins and escapes `lines` for use in a quoted label. Graphviz interprets both backslashes and HTML entities in
/// labels.
fn quoted(lines: &[String]) -> String {
    let escaped =
        |line: &String| line.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    lines.iter().map(escaped).collect::<Vec<_>>().join("\\n")
}
