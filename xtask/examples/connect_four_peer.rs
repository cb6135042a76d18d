//! The `connect-four-ai` crate behind the input and output of the `connect_four` example.
//!
//! It has no opening book, and keeps its large table from one position to the next, which is its
//! quicker way.

use connect_four_ai::{Position, Solver};

fn main() -> anyhow::Result<()> {
    let mut solver = Solver::empty();
    for line in std::io::stdin().lines() {
        if let Some(sequence) = line?.split_whitespace().next() {
            println!("{sequence} {}", solver.solve(&Position::from_moves(sequence)?));
        }
    }
    Ok(())
}
