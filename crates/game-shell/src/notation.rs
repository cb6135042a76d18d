//! The [`Notation`] trait, which names a game's moves and draws its positions.

use search::{Game, Score};

use crate::picture::Picture;

pub const SHARED_NAME: &str = "two moves have that name; give each a name of its own";

/// Names a game's moves and draws its positions. Only `move_name` and `draw` are required.
///
/// Names and drawings may contain any text. They are escaped as needed for a terminal, JSON, DOT or SVG.
pub trait Notation: Game {
    /// Returns the name of a legal move. Different moves of one position must have different names.
    ///
    /// Commands such as `solve` and `play` reject a name that would not select the same move if a user typed it.
    /// Examples are `start` and any name that contains `;`.
    fn move_name(&self, position: &Self::Position, mv: Self::Move) -> String;

    /// Draws the position as lines of text.
    fn draw(&self, position: &Self::Position) -> String;

    /// Parses a move that the user typed. Returns `Some(Err(reason))` for an illegal move, and `None` if `text` is
    /// not a move at all.
    ///
    /// The default compares `text` with the names of the legal moves, ignoring whitespace.
    fn read_move(
        &self,
        position: &Self::Position,
        text: &str,
    ) -> Option<Result<Self::Move, String>> {
        let moves = self.moves(position);
        let name = |index: usize| self.move_name(position, moves[index]);
        let are_same = |one: usize, other: usize| moves[one] == moves[other];
        Some(find_name(text, moves.len(), &name, &are_same)?.map(|index| moves[index]))
    }

    /// Parses a position from text. Returns `Some(Err(reason))` if the text is not valid.
    ///
    /// The default returns `None`, which means that the game has no text format. Users then specify a position by the
    /// moves that lead to it.
    fn read_position(&self, _text: &str) -> Option<Result<Self::Position, String>> {
        None
    }

    /// Formats the position as one line that [`read_position`](Self::read_position) can parse. The default returns
    /// `None`.
    fn write_position(&self, _position: &Self::Position) -> Option<String> {
        None
    }

    /// Draws the position with a label for each legal move, such as the move's value. Each label is at least five
    /// characters wide.
    ///
    /// The default returns `None`, and the labels are then listed below the board.
    fn draw_labelled(
        &self,
        _position: &Self::Position,
        _labels: &[(Self::Move, String)],
    ) -> Option<String> {
        None
    }

    /// Returns a short phrase that says what the move does, such as `blocks the top row`. The `explain` command
    /// prints the phrase after the move's name. Return `None` if there is no simple, accurate description.
    fn describe(&self, _position: &Self::Position, _mv: Self::Move) -> Option<String> {
        None
    }

    /// Draws the position as shapes, for SVG output. The default returns `None`, and the SVG then shows the text from
    /// [`draw`](Self::draw).
    fn picture(&self, _position: &Self::Position) -> Option<Picture> {
        None
    }

    /// Returns the names of player 0 and player 1.
    fn players(&self) -> [&str; 2] {
        ["A", "B"]
    }

    /// Returns the player to move, 0 or 1.
    ///
    /// This method is called only for the position where play starts. After that, the caller keeps track of whose
    /// turn it is. So if your positions do not record whose turn it is, keep the default, which returns 0.
    fn to_move(&self, _position: &Self::Position) -> usize {
        0
    }

    /// Returns the points that the player to move has scored so far, minus the opponent's points.
    ///
    /// Like [`to_move`](Self::to_move), this method is called only for the position where play starts.
    fn lead(&self, _position: &Self::Position) -> Score {
        0
    }
}

/// Returns the index of the move whose name is `text`.
///
/// - `count` is the number of moves.
/// - `name(i)` returns the name of move `i`.
/// - `are_same(i, j)` returns true if `i` and `j` are the same move. A game may list one move twice.
fn find_name(
    text: &str,
    count: usize,
    name: &dyn Fn(usize) -> String,
    are_same: &dyn Fn(usize, usize) -> bool,
) -> Option<Result<usize, String>> {
    let mut exact = Vec::new();
    let mut alike = Vec::new();
    let squeezed = without_blanks(text);
    for index in 0..count {
        let name = name(index);
        if name.trim() == text {
            exact.push(index);
        }
        if without_blanks(&name) == squeezed {
            alike.push(index);
        }
    }
    // Prefer an exact match, since names such as `1 11` and `11 1` are equal once whitespace is removed.
    match (&exact[..], &alike[..]) {
        (&[first, ..], _) if exact.iter().any(|&other| !are_same(first, other)) => {
            Some(Err(SHARED_NAME.into()))
        }
        (&[index, ..], _) | (&[], &[index]) => Some(Ok(index)),
        _ => None,
    }
}

fn without_blanks(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Forwards to the referenced game, so that a solver can borrow its game instead of owning it.
impl<N: Notation + ?Sized> Notation for &N {
    fn move_name(&self, position: &N::Position, mv: N::Move) -> String {
        (**self).move_name(position, mv)
    }
    fn draw(&self, position: &N::Position) -> String {
        (**self).draw(position)
    }
    fn read_move(&self, position: &N::Position, text: &str) -> Option<Result<N::Move, String>> {
        (**self).read_move(position, text)
    }
    fn read_position(&self, text: &str) -> Option<Result<N::Position, String>> {
        (**self).read_position(text)
    }

    fn write_position(&self, position: &N::Position) -> Option<String> {
        (**self).write_position(position)
    }

    fn draw_labelled(
        &self,
        position: &N::Position,
        labels: &[(N::Move, String)],
    ) -> Option<String> {
        (**self).draw_labelled(position, labels)
    }
    fn describe(&self, position: &N::Position, mv: N::Move) -> Option<String> {
        (**self).describe(position, mv)
    }
    fn picture(&self, position: &N::Position) -> Option<Picture> {
        (**self).picture(position)
    }
    fn players(&self) -> [&str; 2] {
        (**self).players()
    }
    fn to_move(&self, position: &N::Position) -> usize {
        (**self).to_move(position)
    }
    fn lead(&self, position: &N::Position) -> Score {
        (**self).lead(position)
    }
}
