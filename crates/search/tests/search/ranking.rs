//! The order that the solver learns, and the order that it keeps.

use search::{Game, Moves, Score, Solver, Step};

use crate::graph::{Graph, RulesOnly};

/// The path says who has erred: move 7 of 9 is the only good one, for both players, all the way down.
struct OneGoodMove {
    is_given_order: bool,
}

impl Game for OneGoodMove {
    type Position = (u32, u64, Score);
    type Move = u64;
    type Key = (u32, u64, Score);

    fn outcome(&self, &(depth, _, lead): &Self::Position) -> Option<Score> {
        (depth == 6).then_some(lead)
    }
    fn moves(&self, _: &Self::Position) -> Moves<u64> {
        (0..9).collect()
    }
    fn play(&self, &(depth, path, lead): &Self::Position, mv: u64) -> Step<Self::Position> {
        Step::turn((depth + 1, 9 * path + mv, Score::from(mv != 7) - lead))
    }
    fn key(&self, position: &Self::Position) -> Self::Key {
        *position
    }
    fn candidates(&self, position: &Self::Position) -> Moves<u64> {
        let mut moves = RulesOnly(self).candidates(position);
        if self.is_given_order {
            moves.sort();
        }
        moves
    }
}

#[test]
fn an_order_is_learned_only_where_none_is_given() {
    let [learned, given] = [false, true].map(|is_given_order| {
        let mut solver = Solver::new(OneGoodMove { is_given_order });
        let tree = solver.tree(&(0, 0, 0), 3).unwrap();
        assert_eq!(tree.value(), 0);
        let last = tree.roots().last().unwrap().children().last().unwrap();
        (solver.stats().nodes, last.children()[0].last_move())
    });
    assert_eq!((learned.1, given.1), (Some(7), Some(0)));
    assert!(learned.0 * 4 < given.0, "{learned:?} {given:?}");
}

#[test]
fn hundreds_of_different_moves_change_no_value() {
    let mut graph = Graph::layered(0);
    for at in 0..3 {
        let steps =
            (0..[200, 300, 5000][at]).map(|mv| Step::turn(700 + mv % 700).scoring(mv as Score % 3));
        graph.0[at].steps = steps.collect();
    }
    let values = graph.values();
    for (at, &value) in values.iter().enumerate().take(3) {
        assert_eq!(Solver::new(RulesOnly(&graph)).value(&at), Ok(value));
    }
}
