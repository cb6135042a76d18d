//! How moves are named and parsed, and how boards are drawn.

use game_shell::notation::Notation;
use game_shell::picture::Picture;
use judge::{grids, parse_pair};

use crate::reasons;
use crate::rules::{Move, Position, Rules};

impl Notation for Rules {
    fn move_name(&self, _: &Position, cell: Move) -> String {
        grids::cell_name(self.grid, cell)
    }

    fn read_move(&self, position: &Position, text: &str) -> Option<Result<Move, String>> {
        Some(grids::find_empty(self.grid, position.stones, parse_pair(text)?))
    }

    fn draw(&self, position: &Position) -> String {
        grids::draw(self.grid, position.stones, self.players(), &[])
    }

    fn draw_labelled(&self, position: &Position, labels: &[(Move, String)]) -> Option<String> {
        Some(grids::draw(self.grid, position.stones, self.players(), labels))
    }

    fn describe(&self, position: &Position, cell: Move) -> Option<String> {
        reasons::of_move(self, position, cell)
    }

    fn picture(&self, position: &Position) -> Option<Picture> {
        Some(grids::picture(self.grid, position.stones))
    }

    fn players(&self) -> [&str; 2] {
        ["x", "o"]
    }

    fn to_move(&self, position: &Position) -> usize {
        position.turn
    }
}
