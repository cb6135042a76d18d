//! Draws a search tree as a stand-alone SVG image.
//!
//! Each node is drawn as a box. Each subtree gets its own column, which is at least as wide as its children's columns
//! together. The boxes therefore never overlap.

use std::fmt::Write;

use super::figure::{BEST_COLOUR, DrawnNode, Figure, Kind};
use super::svg_picture::{self, LAST_COLOUR, escaped};
use crate::text::columns;

/// The width in pixels of a monospace character at the style sheet's font size, plus a small margin.
const CHAR: f32 = 7.4;
const LINE: f32 = 15.0;
const BOARD: f32 = 100.0;
const PAD: f32 = 7.0;
const GAP: f32 = 10.0;
const MARGIN: f32 = 16.0;
const BOX_HEIGHT: f32 = BOARD + 5.0 * LINE + 2.0 * PAD;
const LEVEL: f32 = BOX_HEIGHT + 44.0;
const LEAST_WIDTH: f32 = 560.0;

pub(super) fn draw(figure: &Figure) -> String {
    let mut canvas = Canvas {
        body: String::new(),
        bottom: 0.0,
        players: &figure.players,
        is_mirrored: figure.is_mirrored,
    };
    let mut y = MARGIN;
    for line in &figure.title {
        y += LINE + 2.0;
        canvas.text((MARGIN, y - 4.0), "", line);
    }
    y = canvas.legend(y + GAP, figure) + 2.0 * GAP;

    let trees: f32 = figure.roots.iter().map(column_width).sum();
    let title = figure.title.iter().map(|line| columns(line)).max().unwrap_or(0);
    let width = trees.max(LEAST_WIDTH).max((title as f32 * CHAR).ceil()) + 2.0 * MARGIN;
    figure.roots.iter().fold((width - trees) / 2.0, |left, root| {
        canvas.subtree(root, left, y);
        left + column_width(root)
    });
    let width = width.ceil();
    let height = (canvas.bottom + MARGIN).ceil();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{}</title>
<style>
text {{ font: 12px "DejaVu Sans Mono", Menlo, Consolas, monospace; fill: #111 }}
.mid {{ text-anchor: middle }} .bold {{ font-weight: bold }}
.box, .edge {{ stroke: #666 }} .edge {{ fill: none }} .skipped {{ stroke-dasharray: 4 3 }}
.best {{ stroke: {BEST_COLOUR}; stroke-width: 3 }} .last {{ stroke: {LAST_COLOUR}; stroke-width: 3 }}
</style>
<rect width="100%" height="100%" fill="#fff"/>
{}</svg>
"##,
        escaped(&figure.title[0]),
        canvas.body
    )
}

fn box_width(lines: &[String]) -> f32 {
    let longest = lines.iter().map(|line| columns(line)).max().unwrap_or(0);
    (longest as f32 * CHAR).max(BOARD).ceil() + 2.0 * PAD
}

fn children_width(node: &DrawnNode) -> f32 {
    let skipped =
        if node.skipped.is_empty() { 0.0 } else { box_width(&node.skipped_lines()) + GAP };
    node.children.iter().map(column_width).sum::<f32>() + skipped
}

fn column_width(node: &DrawnNode) -> f32 {
    children_width(node).max(box_width(&node.lines()) + GAP)
}

struct Canvas<'a> {
    players: &'a [String],
    is_mirrored: bool,
    body: String,
    bottom: f32,
}

impl Canvas<'_> {
    fn subtree(&mut self, node: &DrawnNode, left: f32, top: f32) {
        let centre = left + column_width(node) / 2.0;
        let lines = node.lines();
        let foot = (centre, top + BOX_HEIGHT);
        let class = |node: &DrawnNode| if node.is_best { "best" } else { "" };

        // Each call of `next_column` returns the centre of the next child's column. The columns go from left to right,
        // or from right to left if the figure is mirrored.
        let mut offset = -children_width(node) / 2.0;
        let direction = if self.is_mirrored { -1.0 } else { 1.0 };
        let mut next_column = |width: f32| {
            offset += width;
            centre + direction * (offset - width / 2.0)
        };
        for child in &node.children {
            let middle = next_column(column_width(child));
            self.edge(foot, (middle, top + LEVEL), class(child));
            self.subtree(child, middle - column_width(child) / 2.0, top + LEVEL);
        }
        if !node.skipped.is_empty() {
            let lines = node.skipped_lines();
            let width = box_width(&lines);
            let height = lines.len() as f32 * LINE + 2.0 * PAD;
            let middle = next_column(width + GAP);
            self.edge(foot, (middle, top + LEVEL), "skipped");
            self.rect((middle - width / 2.0, top + LEVEL), (width, height), 0.0, "#fff", "skipped");
            self.lines((middle, top + LEVEL + PAD), &lines);
        }

        let width = box_width(&lines);
        let radius = if node.is_max { 0.0 } else { 14.0 };
        self.rect(
            (centre - width / 2.0, top),
            (width, BOX_HEIGHT),
            radius,
            node.kind.fill(),
            class(node),
        );
        self.lines((centre, top + PAD), &lines[..1]);
        if let Some(picture) = &node.picture {
            self.body += &svg_picture::draw(
                picture,
                self.players,
                (centre, top + PAD + LINE + BOARD / 2.0),
                BOARD - 6.0,
            );
        }
        self.lines((centre, top + PAD + LINE + BOARD), &lines[1..]);
    }

    /// Draws a legend that explains the fill colours and outline styles that appear in `figure`. Returns the y
    /// coordinate below the legend.
    fn legend(&mut self, mut top: f32, figure: &Figure) -> f32 {
        let has = |is_it: &dyn Fn(&DrawnNode) -> bool| figure.nodes().any(is_it);
        let kinds = Kind::ALL.into_iter().filter(|&kind| has(&|node| node.kind == kind));
        let has_changes =
            has(&|node| node.picture.as_ref().is_some_and(|picture| !picture.changed.is_empty()));
        let marks = [
            Some(("max", 0.0, "#fff", "")),
            has(&|node| !node.is_max).then_some(("min", 7.0, "#fff", "")),
            has(&|node| node.is_best).then_some(("best line", 0.0, "#fff", "best")),
            has(&|node| !node.skipped.is_empty()).then_some(("skipped", 0.0, "#fff", "skipped")),
            has_changes.then_some(("last move", 0.0, "#fff", "last")),
        ];
        let kinds = kinds.map(|kind| (kind.name(), 0.0, kind.fill(), ""));
        for row in [kinds.collect::<Vec<_>>(), marks.into_iter().flatten().collect()] {
            let mut x = MARGIN;
            for (name, radius, fill, class) in row {
                self.rect((x, top), (20.0, 14.0), radius, fill, class);
                self.text((x + 26.0, top + 11.0), "", name);
                x += (44.0 + columns(name) as f32 * CHAR).ceil();
            }
            top += LINE + 6.0;
        }
        top
    }

    fn rect(
        &mut self,
        (x, y): (f32, f32),
        (w, h): (f32, f32),
        radius: f32,
        fill: &str,
        class: &str,
    ) {
        self.bottom = self.bottom.max(y + h);
        let _ = writeln!(
            self.body,
            r#"<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{radius}" fill="{fill}" class="box {class}"/>"#
        );
    }

    fn edge(&mut self, (x, y): (f32, f32), (to_x, to_y): (f32, f32), class: &str) {
        let _ = writeln!(self.body, r#"<path d="M{x} {y} {to_x} {to_y}" class="edge {class}"/>"#);
    }

    fn lines(&mut self, (centre, top): (f32, f32), lines: &[String]) {
        for (row, line) in (1u8..).zip(lines) {
            let class = if line.starts_with(['=', '≥', '≤']) { "mid bold" } else { "mid" };
            self.text((centre, top + f32::from(row) * LINE - 4.0), class, line);
        }
    }

    fn text(&mut self, (x, y): (f32, f32), class: &str, text: &str) {
        let text = escaped(text);
        let _ = writeln!(self.body, r#"<text x="{x}" y="{y}" class="{class}">{text}</text>"#);
    }
}
