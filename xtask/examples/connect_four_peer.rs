//! Wraps the `connect-four-ai` solver in the input and output format of our `connect_four` example, so that the
//! benchmark can compare the two.
//!
//! The solver runs without its opening book. Its transposition table is large, so the table is kept from one position
//! to the next. Clearing it each time would be slower.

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
