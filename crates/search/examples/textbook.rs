//! Solves noughts and crosses with three algorithms, each in its simplest form: minimax, alpha-beta, and alpha-beta
//! with a *memo* (a transposition table).
//!
//! ```text
//! cargo run --release -p search --example textbook
//! ```
//!
//! A value is always for the player to move. One player's gain is the other player's loss, so the value of a move is
//! the negated value of the next position. Both players can therefore maximise. This way of writing minimax is called
//! negamax.

use std::collections::HashMap;

const INFINITY: i32 = i32::MAX;

/// Returns the value of `board`, which is the value of its best move.
fn minimax(board: Board, visits: &mut u64) -> i32 {
    *visits += 1;
    if let Some(outcome) = board.outcome() {
        return outcome;
    }
    let mut best = -INFINITY;
    for cell in board.moves() {
        best = best.max(-minimax(board.play(cell), visits));
    }
    best
}

/// Searches within the window `(alpha, beta)`. The player to move can already get `alpha` elsewhere in the tree, and
/// the opponent can already limit that player to `beta`.
///
/// A result inside the window is the value. A result at or below `alpha` is an upper bound on the value, and a result
/// at or above `beta` is a lower bound.
fn alpha_beta(board: Board, alpha: i32, beta: i32, visits: &mut u64) -> i32 {
    *visits += 1;
    if let Some(outcome) = board.outcome() {
        return outcome;
    }
    let mut best = -INFINITY;
    for cell in board.moves() {
        // The opponent's values are negated, so the window is negated and its ends swap.
        best = best.max(-alpha_beta(board.play(cell), -beta, -alpha.max(best), visits));
        if best >= beta {
            break; // Cut-off: the opponent will avoid this position, so the other moves do not matter.
        }
    }
    best
}

/// A lower and an upper bound on the value of each position searched so far.
type Memo = HashMap<Board, (i32, i32)>;

/// Searches like `alpha_beta`, and stores each result in `memo` as a lower bound, an upper bound or an exact value.
fn alpha_beta_memo(board: Board, alpha: i32, beta: i32, memo: &mut Memo, visits: &mut u64) -> i32 {
    *visits += 1;
    if let Some(outcome) = board.outcome() {
        return outcome;
    }
    let (lower, upper) = memo.get(&board).copied().unwrap_or((-INFINITY, INFINITY));
    if lower == upper || lower >= beta {
        return lower;
    }
    if upper <= alpha {
        return upper;
    }

    let mut best = -INFINITY;
    for cell in board.moves() {
        best = best.max(-alpha_beta_memo(board.play(cell), -beta, -alpha.max(best), memo, visits));
        if best >= beta {
            break;
        }
    }

    let lower = if best > alpha { lower.max(best) } else { lower };
    let upper = if best < beta { upper.min(best) } else { upper };
    memo.insert(board, (lower, upper));
    best
}

/// Each player's marks, with one bit for each of the nine cells. `mine` belongs to the player to move.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Board {
    mine: u16,
    theirs: u16,
}

impl Board {
    /// The eight winning lines. Each octal digit is one row of the board.
    const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];

    fn outcome(self) -> Option<i32> {
        let is_lost = Self::LINES.iter().any(|line| line & !self.theirs == 0);
        if is_lost { Some(-1) } else { self.moves().next().is_none().then_some(0) }
    }

    fn moves(self) -> impl Iterator<Item = u8> {
        (0..9).filter(move |cell| (self.mine | self.theirs) >> cell & 1 == 0)
    }

    fn play(self, cell: u8) -> Self {
        Self { mine: self.theirs, theirs: self.mine | 1 << cell }
    }
}

/// Returns each algorithm's value for `board`, and the number of positions that the algorithm visited.
fn results(board: Board) -> [(i32, u64); 3] {
    let mut visits = [0; 3];
    let values = [
        minimax(board, &mut visits[0]),
        alpha_beta(board, -INFINITY, INFINITY, &mut visits[1]),
        alpha_beta_memo(board, -INFINITY, INFINITY, &mut Memo::new(), &mut visits[2]),
    ];
    [0, 1, 2].map(|index| (values[index], visits[index]))
}

fn main() {
    let names = ["minimax", "alpha-beta", "alpha-beta-memo"];
    for (name, (value, visits)) in names.iter().zip(results(Board::default())) {
        println!("{name:16} value {value}, {visits:>6} positions");
    }
}

#[cfg(test)]
mod tests {
    use search::{Algorithm, Game, Moves, Score, Solver, Step};

    use super::{Board, results};

    struct Noughts;

    impl Game for Noughts {
        type Position = Board;
        type Move = u8;
        type Key = Board;

        fn outcome(&self, board: &Board) -> Option<Score> {
            board.outcome()
        }
        fn moves(&self, board: &Board) -> Moves<u8> {
            board.moves().collect()
        }
        fn play(&self, board: &Board, cell: u8) -> Step<Board> {
            Step::turn(board.play(cell))
        }
        fn key(&self, board: &Board) -> Board {
            *board
        }
    }

    #[test]
    fn the_librarys_algorithms_match_these_in_values_and_nodes() {
        assert_eq!(results(Board::default())[0], (0, 549_946));
        let next = |board: Board| board.moves().map(move |cell| board.play(cell));
        for board in next(Board::default()).flat_map(next).flat_map(next) {
            let library = [Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::AlphaBetaMemo].map(
                |algorithm| {
                    let mut solver = Solver::builder(Noughts).algorithm(algorithm).build();
                    (solver.value(&board).unwrap(), solver.stats().nodes)
                },
            );
            let plain = results(board);
            assert_eq!(library[..2], plain[..2]);
            // The library's transposition table drops an entry when a hash bucket is full, and this file's `HashMap`
            // never does. So the library may visit a few more nodes.
            assert_eq!(library[2].0, plain[2].0);
            assert!(
                (plain[2].1..=plain[2].1 * 21 / 20).contains(&library[2].1),
                "{library:?} {plain:?}"
            );
        }
    }
}
