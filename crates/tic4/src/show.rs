//! The game as people play it.

use game_cli::{Bits, Label, Move, Show, Sketch};

use crate::problem::{Case, Tic4};

impl Show for Tic4 {
    const PLAYERS: [&str; 2] = ["x", "o"];
    const HAS_MARGIN: bool = false;
    const DRAWS_LABELS: bool = true;

    fn start(&self) -> Case {
        Case::default()
    }

    fn to_move(case: &Case) -> usize {
        case.turn
    }

    fn after(&self, &Case { mut stones, turn }: &Case, cell: Move) -> Case {
        stones[turn] |= Bits::one(cell);
        Case { stones, turn: 1 - turn }
    }

    fn move_name(&self, _: &Case, cell: Move) -> String {
        self.grid().name(cell)
    }

    fn find_move(&self, case: &Case, place: (u64, u64)) -> Result<Move, String> {
        self.grid().find_empty(case.stones, place)
    }

    fn draw(&self, case: &Case, labels: &[Label]) -> String {
        self.grid().draw(case.stones, Self::PLAYERS, labels)
    }

    fn sketch(&self, case: &Case) -> Sketch {
        self.grid().sketch(case.stones)
    }
}
