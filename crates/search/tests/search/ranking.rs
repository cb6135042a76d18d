//! Tests move ordering. If a game orders its moves in `Game::candidates`, the solver keeps that order. Otherwise the
//! solver learns an order during the search.

use search::{Game, Moves, Score, Solver, Step};

use crate::graph::{Graph, RulesOnly, dynamic};

/// A game with nine moves in each position. Every move except move 7 loses a point for the player who makes it.
///
/// A position is `(depth, path, lead)`. `path` encodes the moves so far as a number in base 9, and `lead` is the lead
/// in points of the player to move.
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
        assert_eq!(Solver::new(dynamic(&RulesOnly(&graph))).value(&at), Ok(value));
    }
}

/// A game in which the players take turns to pick a cell. The `Vec` holds each cell's worth. The player who collects
/// the greater total wins.
///
/// Moves earn no points during the game, and all the moves of a position leave the opponent the same number of replies.
/// So the solver cannot order the moves by points or by replies, and has to learn from random playouts.
struct Picking(Vec<i32>);

impl Game for Picking {
    /// The cells of the player to move, and the opponent's cells, as bit sets.
    type Position = (u32, u32);
    type Move = u8;
    type Key = (u32, u32);

    fn outcome(&self, &(mine, theirs): &(u32, u32)) -> Option<Score> {
        let sum = |cells: u32| -> i32 {
            (0..self.0.len()).filter(|cell| cells >> cell & 1 == 1).map(|cell| self.0[cell]).sum()
        };
        ((mine | theirs).count_ones() as usize == self.0.len())
            .then(|| (sum(mine) - sum(theirs)).signum())
    }
    fn moves(&self, &(mine, theirs): &(u32, u32)) -> Moves<u8> {
        (0..self.0.len() as u8).filter(|cell| (mine | theirs) >> cell & 1 == 0).collect()
    }
    fn play(&self, &(mine, theirs): &(u32, u32), cell: u8) -> Step<(u32, u32)> {
        Step::turn((theirs, mine | 1 << cell))
    }
    fn key(&self, position: &(u32, u32)) -> (u32, u32) {
        *position
    }
}

#[test]
fn a_search_long_enough_to_compare_move_orders_keeps_its_answer_and_repeats_exactly() {
    // The cells' worths come in equal pairs, except for one 30 and one 29. Taking the 30 (cell 15) wins by one point,
    // because the first player can then match each pick of the opponent. After any other first move, the opponent takes
    // the 30, and the first player can at best draw.
    let worths: Vec<i32> = [3, 17, 8, 12, 1, 21, 5].repeat(2).into_iter().chain([29, 30]).collect();
    let [first, second] = [(); 2].map(|()| {
        let mut solver = Solver::new(Picking(worths.clone()));
        assert_eq!(solver.first_move_reaching(&(0, 0), 1), Ok(Some(15)));
        solver.stats().nodes
    });
    assert!(first == second && first > 1 << 20, "{first} {second}");
}
