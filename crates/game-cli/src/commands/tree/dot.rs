//! The tree for Graphviz. Every word in it is the program's own, so nothing needs escaping.

use std::fmt::Write;

use super::{BEST_COLOUR, Figure, Stop};

pub(super) fn draw(figure: &Figure) -> String {
    let title = figure.title.join("\\n");
    let mut dot = format!(
        "digraph search {{\n  label=\"{title}\\nThe best line is green.\";\n  labelloc=t;\n  \
         ordering=out;\n  fontname=Helvetica;\n  node [shape=box, fontname=Helvetica];\n  \
         edge [arrowhead=none];\n"
    );
    for (index, root) in figure.roots.iter().enumerate() {
        write_stop(&mut dot, root, &format!("n{index}"));
    }
    dot + "}\n"
}

fn write_stop(dot: &mut String, stop: &Stop, id: &str) {
    let pen = |stop: &Stop| match stop.is_best {
        true => format!("color=\"{BEST_COLOUR}\", penwidth=3"),
        false => "color=gray40".into(),
    };
    let (label, fill) = (stop.lines().join("\\n"), stop.kind.fill());
    let style = if stop.is_max { "filled" } else { "filled,rounded" };
    let _ = writeln!(
        dot,
        "  {id} [label=\"{label}\", style=\"{style}\", fillcolor=\"{fill}\", {}];",
        pen(stop)
    );
    for (index, child) in stop.children.iter().enumerate() {
        write_stop(dot, child, &format!("{id}_{index}"));
        let _ = writeln!(dot, "  {id} -> {id}_{index} [{}];", pen(child));
    }
    if !stop.skipped.is_empty() {
        let label = stop.skipped_lines().join("\\n");
        let _ =
            writeln!(dot, "  {id}_skipped [label=\"{label}\", style=dashed, fontcolor=gray40];");
        let _ = writeln!(dot, "  {id} -> {id}_skipped [style=dashed];");
    }
}
