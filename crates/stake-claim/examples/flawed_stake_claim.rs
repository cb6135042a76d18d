//! A simple contest solution with optional bugs, used to test that the `stress` command catches them.
//!
//! The first argument selects a bug:
//!
//! - `last-tie`: if several moves are equally good, the last one is printed instead of the first.
//! - `zero-moves`: player 0 is always assumed to be the player to move.
//! - `wraps`: regions wrap around from the end of one row to the start of the next.
//! - `stale`: the count of 0s minus 1s, which decides whose turn it is, is not reset between boards of the input.
//!
//! With any other argument the solution is correct. It shares no code with the solver, so the tests also use it as
//! an independent check of the solver's answers.

use std::collections::HashMap;

struct Solution {
    bug: String,
    side: usize,
    memo: HashMap<Vec<u8>, (i32, usize)>,
}

impl Solution {
    /// Erases the connected region of `mark` characters that contains `cell`, and returns the number of cells erased.
    fn wipe(&self, board: &mut [u8], cell: usize, mark: u8) -> i32 {
        if board.get(cell) != Some(&mark) {
            return 0;
        }
        board[cell] = b' ';
        let mut next = vec![cell.wrapping_sub(self.side), cell + self.side];
        next.extend(
            (!cell.is_multiple_of(self.side) || self.bug == "wraps").then(|| cell.wrapping_sub(1)),
        );
        next.extend((cell % self.side < self.side - 1 || self.bug == "wraps").then_some(cell + 1));
        1 + next.into_iter().map(|cell| self.wipe(board, cell, mark)).sum::<i32>()
    }

    fn largest(&self, board: &[u8], mark: u8) -> i32 {
        let mut board = board.to_vec();
        (0..board.len()).map(|cell| self.wipe(&mut board, cell, mark)).max().unwrap_or(0)
    }

    /// Returns the best score for the player `mark`, who is to move, and the cell that achieves it.
    fn best(&mut self, board: &mut Vec<u8>, mark: u8) -> (i32, usize) {
        if let Some(&known) = self.memo.get(board) {
            return known;
        }
        let mut best: Option<(i32, usize)> = None;
        for cell in 0..board.len() {
            if board[cell] == b'.' {
                board[cell] = mark;
                let score = -self.best(board, mark ^ 1).0;
                board[cell] = b'.';
                if best
                    .is_none_or(|(most, _)| score > most || score == most && self.bug == "last-tie")
                {
                    best = Some((score, cell));
                }
            }
        }
        let best =
            best.unwrap_or_else(|| (self.largest(board, mark) - self.largest(board, mark ^ 1), 0));
        self.memo.insert(board.clone(), best);
        best
    }
}

fn main() -> std::io::Result<()> {
    let bug = std::env::args().nth(1).unwrap_or_default();
    let input = std::io::read_to_string(std::io::stdin())?;
    let mut words = input.split_whitespace();
    let mut lead = 0;
    while let Some(side @ 1..) = words.next().and_then(|word| word.parse::<usize>().ok()) {
        let mut board: Vec<u8> = words.by_ref().take(side).flat_map(str::bytes).collect();
        lead = if bug == "stale" { lead } else { 0 };
        lead += board
            .iter()
            .map(|&cell| i32::from(cell == b'0') - i32::from(cell == b'1'))
            .sum::<i32>();
        let mark = if lead > 0 && bug != "zero-moves" { b'1' } else { b'0' };
        let (score, cell) =
            Solution { bug: bug.clone(), side, memo: HashMap::new() }.best(&mut board, mark);
        println!("({},{}) {score}", cell / side, cell % side);
    }
    Ok(())
}
