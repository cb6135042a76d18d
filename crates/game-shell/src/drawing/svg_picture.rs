//! Draws the picture of one position as SVG elements.

use std::fmt::Write;

use crate::picture::{Picture, Shape};
use crate::text::visible;

/// The fill colour for each player. Both are pale, so that the player's initial is readable on top.
const PLAYER_COLOURS: [&str; 2] = ["#bfdbfe", "#fde68a"];
pub(super) const LAST_COLOUR: &str = "#c026d3";

/// Draws `picture` with its middle at `centre`. The picture is scaled so that `max(width, height) == wide`.
pub(super) fn draw(picture: &Picture, players: &[String], centre: (f32, f32), wide: f32) -> String {
    let Picture { size, shapes, changed } = picture;
    let scale = wide / size.0.max(size.1).max(0.01);
    let x = centre.0 - size.0 * scale / 2.0;
    let y = centre.1 - size.1 * scale / 2.0;
    let mut svg =
        format!(r#"<g transform="translate({x:.1} {y:.1}) scale({scale:.2})" stroke-width=".04">"#);
    let initial = |player: usize| {
        players.get(player % 2).map_or(String::new(), |name| name.chars().take(1).collect())
    };
    let mut outlines = String::new();
    for (place, shape) in shapes.iter().enumerate() {
        let is_last = changed.contains(&place);
        let _ = match *shape {
            Shape::Square((x, y), owner) => {
                let fill = owner.map_or("#fff", |player| PLAYER_COLOURS[player % 2]);
                let mark = owner.map(|player| centred((x + 0.5, y + 0.5), 0.8, &initial(player)));
                if is_last {
                    let _ = write!(
                        outlines,
                        r#"<path d="M{x} {y}h1v1h-1z" fill="none" stroke="{LAST_COLOUR}" stroke-width=".12"/>"#
                    );
                }
                write!(
                    svg,
                    r##"<path d="M{x} {y}h1v1h-1z" fill="{fill}" stroke="#999"/>{}"##,
                    mark.unwrap_or_default()
                )
            }
            Shape::Triangle(corners, owner) => {
                let middle = corners
                    .iter()
                    .fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x / 3.0, sum.1 + y / 3.0));
                let fill = PLAYER_COLOURS[owner % 2];
                let mark = centred(middle, 0.36, &initial(owner));
                write!(svg, r#"<path d="M{}z" fill="{fill}"/>{mark}"#, points(&corners))
            }
            Shape::Text((x, y), ref text) => {
                let place = format!("translate({x:.2} {:.2}) scale(.083)", y + 0.9);
                let text = escaped(text);
                write!(svg, r#"<text transform="{place}" xml:space="preserve">{text}</text>"#)
            }
            Shape::Line(ends, is_drawn) => {
                let (colour, width) = match (is_last, is_drawn) {
                    (true, _) => (LAST_COLOUR, 0.16),
                    (false, true) => ("#111", 0.07),
                    (false, false) => ("#bbb", 0.03),
                };
                write!(
                    svg,
                    r#"<path d="M{}" stroke="{colour}" stroke-width="{width}"/>"#,
                    points(&ends)
                )
            }
            Shape::Dot((x, y), ref name) => {
                let name = centred((x, y), 0.32, name);
                write!(
                    svg,
                    r##"<circle cx="{x:.2}" cy="{y:.2}" r=".23" fill="#fff" stroke="#666" stroke-width=".02"/>{name}"##
                )
            }
        };
    }
    svg + &outlines + "</g>\n"
}

fn points(points: &[(f32, f32)]) -> String {
    points.iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect::<Vec<_>>().join(" ")
}

/// Returns a centred text element of the given `height`. The element uses the normal font size and is shrunk with a
/// transform. Setting a small font size would not work, because browsers enforce a minimum.
fn centred((x, y): (f32, f32), height: f32, text: &str) -> String {
    let place = format!("translate({x:.2} {:.2}) scale({:.3})", y + 0.34 * height, height / 12.0);
    format!(r#"<text transform="{place}" class="mid">{}</text>"#, escaped(text))
}

/// Escapes `text` for XML. Control characters, U+FFFE and U+FFFF are replaced, because XML cannot represent them.
pub(super) fn escaped(text: &str) -> String {
    let text = visible(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
