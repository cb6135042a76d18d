//! The game as people play it.

use game_cli::{Bits, Label, Move, Show, Sketch};

use crate::problem::{Case, StakeClaim};

impl Show for StakeClaim {
    const PLAYERS: [&str; 2] = ["0", "1"];
    const HAS_MARGIN: bool = true;
    const DRAWS_LABELS: bool = true;

    fn start(&self) -> Case {
        Case { side: self.side.unwrap_or(4), stones: [Bits::NONE; 2] }
    }

    fn to_move(case: &Case) -> usize {
        case.turn()
    }

    fn after(&self, case: &Case, cell: Move) -> Case {
        let mut next = *case;
        next.stones[case.turn()] |= Bits::one(cell);
        next
    }

    fn move_name(&self, case: &Case, cell: Move) -> String {
        case.grid().name(cell)
    }

    fn find_move(&self, case: &Case, place: (u64, u64)) -> Result<Move, String> {
        case.grid().find_empty(case.stones, place)
    }

    /// Next to values, a stone's digit is put in brackets so that it is not taken for one.
    fn draw(&self, case: &Case, labels: &[Label]) -> String {
        case.grid().draw(
            case.stones,
            if labels.is_empty() { Self::PLAYERS } else { ["[0]", "[1]"] },
            labels,
        )
    }

    fn sketch(&self, case: &Case) -> Sketch {
        case.grid().sketch(case.stones)
    }
}
