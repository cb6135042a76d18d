//! A position as shapes, for SVG.

use crate::text::columns;

/// A small picture of a position, in any unit. The origin is at the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub(crate) size: (f32, f32),
    pub(crate) shapes: Vec<Shape>,
    /// The places of the shapes that the last move brought.
    pub(crate) changed: Vec<usize>,
}

/// One part of a [`Picture`]. Each is about one unit across. A player is 0 or 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A cell with its top left corner here, and the player who holds it, whose initial it shows.
    Square((f32, f32), Option<usize>),
    /// A triangle that this player owns.
    Triangle([(f32, f32); 3], usize),
    /// A line, which is drawn or still open.
    Line([(f32, f32); 2], bool),
    /// A line of text, one unit high, with its top left corner here.
    Text((f32, f32), String),
    /// A small dot with its centre here, and a name of one or two characters in it.
    Dot((f32, f32), String),
}

impl Picture {
    /// A picture of this width and height, with the lowest layer of `shapes` first.
    pub fn new(size: (f32, f32), shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self { size, shapes: shapes.into_iter().collect(), changed: Vec::new() }
    }

    /// Its width and height, and its shapes.
    pub fn into_parts(self) -> ((f32, f32), Vec<Shape>) {
        (self.size, self.shapes)
    }

    /// Marks the shapes that `before` does not have.
    #[doc(hidden)]
    #[must_use]
    pub fn changed_from(mut self, before: Option<&Self>) -> Self {
        let is_new = |&place: &usize| {
            before.is_some_and(|before| !before.shapes.contains(&self.shapes[place]))
        };
        self.changed = (0..self.shapes.len()).filter(is_new).collect();
        self
    }
}

/// Stands in for the picture of a game that has none.
pub fn picture_of_text(text: &str) -> Picture {
    const CHAR: f32 = 0.61;
    const LINE: f32 = 1.15;
    /// Shorter text is centred, and not enlarged.
    const LEAST_WIDTH: f32 = 4.5;
    let width = CHAR * text.lines().map(columns).max().unwrap_or(0) as f32;
    let left = (LEAST_WIDTH - width).max(0.0) / 2.0;
    let line = |(row, line): (usize, &str)| Shape::Text((left, LINE * row as f32), line.into());
    Picture::new(
        (width + 2.0 * left, LINE * text.lines().count() as f32),
        text.lines().enumerate().map(line),
    )
}
