//! The search that an algorithm made, as text, Graphviz DOT or SVG.

mod dot;
mod figure;
mod lecture;
mod svg;
mod svg_picture;
mod text;

use search::{Error, Solver};

use crate::notation::Notation;
pub use crate::picture::parts;
use crate::text::{Situation, unpainted};
pub use figure::{DrawnNode, Figure, Heading, Kind, number};
pub use lecture::{Lecture, Order};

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

/// Draws the top `levels` of the search that the solver's algorithm makes for the value of `position`.
///
/// Give it a new solver, since one that has met the position before answers from its table.
///
/// # Errors
///
/// Those of the solver. It is called twice, and each call has the solver's budget.
pub fn tree<N: Notation>(
    solver: &mut Solver<N>,
    position: &N::Position,
    levels: usize,
    format: Format,
) -> Result<String, Error<N::Move>> {
    let (tree, stats) = (solver.tree(position, levels)?, solver.stats());
    let line = solver.best_line(position)?;
    let root = Situation::new(solver.game(), position);
    let heading = Heading {
        title: "With best play ",
        stats,
        depth: None,
        has_pictures: format == Format::Svg,
    };
    // A drawing recurses once for each of its levels.
    let draw = || Figure::new(&root, (solver.game(), &tree), &line, heading).draw(format);
    Ok(unpainted(&search::on_a_large_stack(draw)))
}

impl Figure {
    pub fn draw(&self, format: Format) -> String {
        match format {
            Format::Text => text::draw(self),
            Format::Dot => dot::draw(self),
            Format::Svg => svg::draw(self),
        }
    }
}
