//! A game with points: players take turns to take a coin from either end of a row.
//!
//! ```text
//! cargo run -p search --example coins -- 8 15 3 7
//! ```

use std::error::Error;
use std::process::ExitCode;

use search::{Game, Moves, Score, Solver, Step};

struct Coins(Vec<Score>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    Left,
    Right,
}

/// The coins from `.0` up to `.1` are left. Who took the others does not change what is to come.
type Row = (usize, usize);

impl Game for Coins {
    type Position = Row;
    type Move = End;
    type Key = Row;

    fn outcome(&self, &(from, to): &Row) -> Option<Score> {
        (from == to).then_some(0)
    }

    fn moves(&self, _: &Row) -> Moves<End> {
        [End::Left, End::Right].into_iter().collect()
    }

    fn play(&self, &(from, to): &Row, end: End) -> Step<Row> {
        match end {
            End::Left => Step::turn((from + 1, to)).scoring(self.0[from]),
            End::Right => Step::turn((from, to - 1)).scoring(self.0[to - 1]),
        }
    }

    fn key(&self, row: &Row) -> Row {
        *row
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let coin = |text: String| text.parse().map_err(|_| format!("{text:?} is not a whole number"));
    let mut coins: Vec<Score> = std::env::args().skip(1).map(coin).collect::<Result<_, _>>()?;
    if coins.is_empty() {
        coins = vec![8, 15, 3, 7];
    }
    println!("coins: {coins:?}");

    let row = (0, coins.len());
    let mut solver = Solver::new(Coins(coins));
    for (end, margin) in solver.analyze(&row)?.moves {
        println!("{end:?} first: a margin of {margin}");
    }
    println!("best play: {:?}", solver.best_line(&row)?);
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| 0.into())
}

#[test]
fn the_larger_coin_is_not_always_right() {
    // 7, then 15 whatever the reply, against 8 and 3. Taking the 8 gives the 15 away.
    let analysis = Solver::new(Coins(vec![8, 15, 3, 7])).analyze(&(0, 4)).unwrap();
    assert_eq!(analysis.moves, [(End::Left, -3), (End::Right, 11)]);
}
