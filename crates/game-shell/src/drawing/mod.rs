//! The search that an algorithm made, as text, Graphviz DOT or SVG.

mod dot;
mod figure;
mod svg;
mod svg_picture;
mod text;

pub use figure::{DrawnNode, Figure, Heading, Kind, number};

/// The kind of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// An indented outline.
    Text,
    /// For Graphviz.
    Dot,
    /// A stand-alone picture, with small boards and a legend.
    Svg,
}

/// The order in which moves are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Given,
    Best,
    Worst,
}

impl Order {
    /// As users name them.
    pub const NAMED: [(&str, Self); 3] =
        [("given", Self::Given), ("best", Self::Best), ("worst", Self::Worst)];

    /// The order in which to draw moves from left to right, so that they are tried in this one.
    pub fn as_drawn(self, is_right_to_left: bool) -> Self {
        match self {
            Self::Best if is_right_to_left => Self::Worst,
            Self::Worst if is_right_to_left => Self::Best,
            same => same,
        }
    }
}

pub fn draw(figure: &Figure, format: Format) -> String {
    match format {
        Format::Text => text::draw(figure),
        Format::Dot => dot::draw(figure),
        Format::Svg => svg::draw(figure),
    }
}
