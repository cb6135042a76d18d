//! What a game adds to its rules, so that people can read and play it.

use search::{Game, Score};

use crate::picture::Picture;

pub const SHARED_NAME: &str = "two moves have that name; give each a name of its own";

/// How a game is written and drawn. Two methods are enough, and the rest refine them.
///
/// Names and drawings may hold any text. They are escaped wherever they go.
pub trait Notation: Game {
    /// A legal move's name. No two moves of a position have the same.
    ///
    /// The commands refuse a name that could not be typed back, such as one with a `;`, or the word `start`.
    fn move_name(&self, position: &Self::Position, mv: Self::Move) -> String;

    /// The position as lines of text.
    fn draw(&self, position: &Self::Position) -> String;

    /// The move that a person typed, or why it cannot be played; `None` if `text` is no move at all.
    ///
    /// By default a move is typed as its name, and blanks do not count.
    fn read_move(
        &self,
        position: &Self::Position,
        text: &str,
    ) -> Option<Result<Self::Move, String>> {
        let mut exact = Vec::new();
        let mut alike = Vec::new();
        let squeezed = without_blanks(text);
        for &mv in &self.moves(position) {
            let name = self.move_name(position, mv);
            exact.extend((name.trim() == text).then_some(mv));
            alike.extend((without_blanks(&name) == squeezed).then_some(mv));
        }
        // `1 11` and `11 1` are alike without their blanks, so a name that is typed exactly comes first.
        match (&exact[..], &alike[..]) {
            ([first, ..], _) if exact.iter().any(|mv| mv != first) => Some(Err(SHARED_NAME.into())),
            ([mv, ..], _) | ([], [mv]) => Some(Ok(*mv)),
            _ => None,
        }
    }

    /// The position that a person wrote, or what is wrong with the text. By default, `None`: a position can only be reached by moves.
    fn read_position(&self, _text: &str) -> Option<Result<Self::Position, String>> {
        None
    }

    /// The position on one line, as [`read_position`](Self::read_position) takes it.
    fn write_position(&self, _position: &Self::Position) -> Option<String> {
        None
    }

    /// The position with a label, of five columns or more, on each move. By default they are listed below it.
    fn draw_labelled(
        &self,
        _position: &Self::Position,
        _labels: &[(Self::Move, String)],
    ) -> Option<String> {
        None
    }

    /// What a move does, where that is simple and true, to follow its name: `blocks the top row`.
    fn describe(&self, _position: &Self::Position, _mv: Self::Move) -> Option<String> {
        None
    }

    /// The position as shapes, for SVG. By default that shows the text.
    fn picture(&self, _position: &Self::Position) -> Option<Picture> {
        None
    }

    /// The names of player 0 and player 1.
    fn players(&self) -> [&str; 2] {
        ["A", "B"]
    }

    /// The player to move, 0 or 1. Only the position that you start from is asked, so the default,
    /// player 0, suits a position that does not know.
    fn to_move(&self, _position: &Self::Position) -> usize {
        0
    }

    /// The points that the player to move has already scored, less the other's. Again only the position
    /// that you start from is asked.
    fn lead(&self, _position: &Self::Position) -> Score {
        0
    }
}

fn without_blanks(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Lets a solver borrow its game.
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
