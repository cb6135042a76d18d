//! Draws a recorded search tree as text, Graphviz DOT or SVG.

mod dot;
mod figure;
mod svg;
mod svg_picture;
mod text;

pub use figure::{DrawnNode, Figure, Heading, Kind, number};

/// The output format of a drawn search tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// An indented outline.
    Text,
    /// A graph in Graphviz's DOT language.
    Dot,
    /// A stand-alone SVG image, with small boards and a legend.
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
    /// Each order, paired with the name that a user types to select it.
    pub const NAMED: [(&str, Self); 3] =
        [("given", Self::Given), ("best", Self::Best), ("worst", Self::Worst)];

    /// Converts the order in which the search tries the moves to the order in which they are drawn, from left to right.
    /// The two differ only if the search runs from right to left. For example, `Best` then becomes `Worst`, which puts
    /// the best move on the right, where the search starts.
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
