//! Pictures of positions, made of simple shapes, for SVG output.

use crate::text::columns;

/// A small picture of a position. The origin is at the top left, and the picture is scaled to fit when it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub(crate) size: (f32, f32),
    pub(crate) shapes: Vec<Shape>,
    /// The indices in `shapes` of the shapes that the last move added or changed.
    pub(crate) changed: Vec<usize>,
}

/// One element of a [`Picture`]. A shape is about one unit across. Players are numbered 0 and 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A board cell: its top left corner, and the player who occupies it, if any. An occupied cell shows the first
    /// letter of that player's name.
    Square((f32, f32), Option<usize>),
    /// A filled triangle: its corners, and the player who owns it.
    Triangle([(f32, f32); 3], usize),
    /// A line segment that a player can claim, as in Dots and Boxes: its two ends, and whether it has been claimed.
    /// An unclaimed segment appears faint.
    Line([(f32, f32); 2], bool),
    /// A line of text, one unit high: its top left corner, and the text.
    Text((f32, f32), String),
    /// A small labelled dot: its centre, and a label of one or two characters.
    Dot((f32, f32), String),
}

impl Picture {
    /// Creates a picture whose `size` is its width and height. Later shapes are drawn on top of earlier ones.
    pub fn new(size: (f32, f32), shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self { size, shapes: shapes.into_iter().collect(), changed: Vec::new() }
    }

    /// Returns the picture's width and height, and its shapes.
    pub fn into_parts(self) -> ((f32, f32), Vec<Shape>) {
        (self.size, self.shapes)
    }

    /// Highlights the shapes that are not in `before`, which is the picture of the previous position.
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

/// Makes a picture from a text drawing, for a game that does not implement `Notation::picture`.
pub fn picture_of_text(text: &str) -> Picture {
    const CHAR: f32 = 0.61;
    const LINE: f32 = 1.15;
    /// The minimum width of the picture. Narrower text is padded on both sides, because it would otherwise look huge
    /// when the picture is scaled to fit.
    const LEAST_WIDTH: f32 = 4.5;
    let width = CHAR * text.lines().map(columns).max().unwrap_or(0) as f32;
    let left = (LEAST_WIDTH - width).max(0.0) / 2.0;
    let line = |(row, line): (usize, &str)| Shape::Text((left, LINE * row as f32), line.into());
    Picture::new(
        (width + 2.0 * left, LINE * text.lines().count() as f32),
        text.lines().enumerate().map(line),
    )
}
