//! How Stake Your Claim is shown to people: move names, move descriptions, text drawings and pictures.

use bitboard::Bits;
use game_shell::notation::Notation;
use game_shell::picture::Picture;
use game_shell::text::listed;
use judge::{grids, parse_pair};

use crate::regions::Regions;
use crate::rules::{Move, Position, Rules};

impl Notation for Rules {
    fn move_name(&self, position: &Position, cell: Move) -> String {
        grids::cell_name(position.grid(), cell)
    }

    fn read_move(&self, position: &Position, text: &str) -> Option<Result<Move, String>> {
        Some(grids::find_empty(position.grid(), position.stones, parse_pair(text)?))
    }

    fn draw(&self, position: &Position) -> String {
        grids::draw(position.grid(), position.stones, self.players(), &[])
    }

    /// Draws the board, and writes each label (such as a move's value) in its empty cell. Stones appear as `[0]` and
    /// `[1]`, so that they are not mistaken for values.
    fn draw_labelled(&self, position: &Position, labels: &[(Move, String)]) -> Option<String> {
        Some(grids::draw(position.grid(), position.stones, ["[0]", "[1]"], labels))
    }

    fn describe(&self, position: &Position, cell: Move) -> Option<String> {
        let regions = Regions::new(position.grid());
        let beside = regions.widened(Bits::one(cell));
        let [mine, theirs] = position.sides().map(|side| {
            let sizes: Vec<u32> = regions
                .of(side)
                .filter(|&region| (region & beside).any())
                .map(Bits::count)
                .collect();
            (sizes.len() > 1).then(|| listed(sizes))
        });
        let joins = mine.map(|sizes| format!("joins regions of {sizes}"));
        let denies = theirs.map(|sizes| {
            format!("stops player {} joining regions of {sizes} there", 1 - position.turn)
        });
        match (joins, denies) {
            (Some(joins), Some(denies)) => Some(format!("{joins}, and {denies}")),
            (joins, denies) => joins.or(denies),
        }
    }

    fn picture(&self, position: &Position) -> Option<Picture> {
        Some(grids::picture(position.grid(), position.stones))
    }

    fn players(&self) -> [&str; 2] {
        ["0", "1"]
    }

    fn to_move(&self, position: &Position) -> usize {
        position.turn
    }
}
