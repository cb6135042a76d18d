//! A game whose values need 64 bits: Deque (AtCoder DP L, CSES 1097).
//!
//! Players take turns to remove a coin from either end of a row. Each coin has a worth, which its taker scores in
//! points. The input is the number of coins, followed by the worth of each coin. The output is the first player's total
//! minus the second player's total.
//!
//! ```text
//! echo '4  10 80 90 30' | cargo run --release -p search --example deque
//! ```

mod contest;

use contest::{Answer, Numbers};
use search::{Game, Moves, Score, Solver, Step};

struct Coins(Vec<Score>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    Left,
    Right,
}

/// The coins that are left, as the range of indices `from..to`. The points scored so far do not affect the best play
/// from here on, so the position does not store them.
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
    /// Returns the number of unfinished positions, which are the pairs with `from < to`.
    fn index_count(&self) -> usize {
        self.0.len() * (self.0.len() + 1) / 2
    }
    fn index_of(&self, &(from, to): &Row) -> Option<usize> {
        Some(to * (to - 1) / 2 + from)
    }
}

fn answer(input: &str) -> Answer {
    let mut numbers = Numbers::new(input);
    let worths = (0..numbers.next("N", 1..=5000)?)
        .map(|_| numbers.next("a worth", -1_000_000_000..=1_000_000_000));
    let game = Coins(worths.collect::<Result<_, _>>()?);
    numbers.end()?;

    // A total of many coins can overflow a `Score`. So use `tabulate`, which solves every reachable position and
    // computes 64-bit values.
    let row = (0, game.0.len());
    let values = Solver::new(&game).tabulate([row])?;
    Ok(values.value(&game, &row).ok_or("the start has no value")?.to_string())
}

fn main() -> std::process::ExitCode {
    contest::run(answer)
}

#[test]
fn answers_match_dynamic_programming() {
    use rand::prelude::*;
    let rng = &mut rand::rngs::ChaCha8Rng::seed_from_u64(1);
    for (count, most) in
        (0..3000).map(|n| (1 + n % 25, [3, 1_000_000_000][n % 2])).chain([(5000, 1_000_000_000)])
    {
        let worths: Vec<i64> = (0..count).map(|_| rng.random_range(-most..=most)).collect();
        let mut values = vec![0; count + 1];
        for length in 1..=count {
            for from in 0..=count - length {
                values[from] =
                    (worths[from] - values[from + 1]).max(worths[from + length - 1] - values[from]);
            }
        }
        let input =
            worths.iter().fold(format!("{count}\n"), |input, worth| format!("{input} {worth}"));
        assert_eq!(answer(&input).unwrap(), values[0].to_string());
    }
    assert!(
        ["", "0", "2 1", "1 1.5", "1 2 3", "1 1000000001"].iter().all(|bad| answer(bad).is_err())
    );
}
