//! A typical contest solution with optional bugs, for `tic4 stress` to catch. The first argument selects a bug:
//!
//! - `quickest` prefers a move that wins immediately. The correct answer is the first cell that forces a win, however
//!   long the win takes.
//! - `anti-diagonal` misses the line from the top right to the bottom left.
//! - `draw-wins` counts a draw as a win for x.
//! - `stale` prints the previous board's answer when x has no forced win. The correct output is then `#####`.
//!
//! With any other argument the solution is correct. It shares no code with the solver, so the tests also use it as
//! an independent check of the solver's answers.

use std::collections::HashMap;

type Board = [u8; 16];

struct Solution {
    bug: String,
    memo: HashMap<Board, bool>,
}

impl Solution {
    fn has_won(&self, board: &Board, mark: u8) -> bool {
        let is_line = |start: usize, step: usize| (0..4).all(|i| board[start + i * step] == mark);
        (0..4).any(|i| is_line(4 * i, 1) || is_line(i, 4))
            || is_line(0, 5)
            || is_line(3, 3) && self.bug != "anti-diagonal"
    }

    /// Returns whether x wins with best play after `mark` is placed on `cell`.
    fn x_wins(&mut self, mut board: Board, cell: usize, mark: u8) -> bool {
        board[cell] = mark;
        if self.has_won(&board, mark) {
            return mark == b'x';
        }
        if !board.contains(&b'.') {
            return self.bug == "draw-wins";
        }
        if let Some(&known) = self.memo.get(&board) {
            return known;
        }
        let mut empty = (0..16).filter(|&cell| board[cell] == b'.');
        let wins = match mark {
            b'x' => empty.all(|cell| self.x_wins(board, cell, b'o')),
            _ => empty.any(|cell| self.x_wins(board, cell, b'x')),
        };
        self.memo.insert(board, wins);
        wins
    }

    fn first_win(&mut self, board: Board) -> Option<usize> {
        self.memo.clear();
        let mut empty = (0..16).filter(|&cell| board[cell] == b'.');
        let at_once = empty.clone().find(|&cell| {
            self.has_won(&std::array::from_fn(|i| if i == cell { b'x' } else { board[i] }), b'x')
        });
        at_once
            .filter(|_| self.bug == "quickest")
            .or_else(|| empty.find(|&cell| self.x_wins(board, cell, b'x')))
    }
}

fn main() -> std::io::Result<()> {
    let mut solution =
        Solution { bug: std::env::args().nth(1).unwrap_or_default(), memo: HashMap::new() };
    let mut answer = None;
    for case in std::io::read_to_string(std::io::stdin())?.split('?').skip(1) {
        let cells: Vec<u8> = case.bytes().filter(|cell| b"xo.".contains(cell)).collect();
        let stale = answer.filter(|_| solution.bug == "stale");
        answer = solution.first_win(std::array::from_fn(|cell| cells[cell])).or(stale);
        match answer {
            Some(cell) => println!("({},{})", cell / 4, cell % 4),
            None => println!("#####"),
        }
    }
    Ok(())
}
