//! Minimax, alpha-beta and alpha-beta with a memo, on noughts and crosses, with nothing else in them.
//!
//! ```text
//! cargo run --release -p search --example textbook
//! ```
//!
//! A value is always for the player to move. What one player gains the other loses, so a move is worth
//! the negated value of the next position, and both players maximise. That form is called negamax.

use std::collections::HashMap;

const INFINITY: i32 = i32::MAX;

/// The value: the best that any move is worth.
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

/// The mover can already get `alpha` elsewhere, and the other player can hold them to `beta`.
///
/// A result between the two is the value. One at or below `alpha` is an upper bound on it, and one at or
/// above `beta` a lower bound.
fn alpha_beta(board: Board, alpha: i32, beta: i32, visits: &mut u64) -> i32 {
    *visits += 1;
    if let Some(outcome) = board.outcome() {
        return outcome;
    }
    let mut best = -INFINITY;
    for cell in board.moves() {
        // The other player sees the same window from the other side.
        best = best.max(-alpha_beta(board.play(cell), -beta, -alpha.max(best), visits));
        if best >= beta {
            break; // They will not let play come here, so the other moves do not matter.
        }
    }
    best
}

/// The least and the most that each position's value can be.
type Memo = HashMap<Board, (i32, i32)>;

/// The same, remembering each result as the bound that it is.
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

/// One bit for each of the nine cells. "Mine" is the player to move.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Board {
    mine: u16,
    theirs: u16,
}

impl Board {
    /// Each octal digit is a row.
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

/// Each algorithm's value for `board`, and how many positions it visits.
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
    fn the_librarys_algorithms_are_these() {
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
            // The library's table drops an entry now and then, when a bucket is full.
            assert_eq!(library[2].0, plain[2].0);
            assert!(
                (plain[2].1..=plain[2].1 * 21 / 20).contains(&library[2].1),
                "{library:?} {plain:?}"
            );
        }
    }
}
