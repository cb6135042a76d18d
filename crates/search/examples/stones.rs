//! A game that can last for very many moves: Stones (AtCoder DP K).
//!
//! Each move takes some stones from a pile. The number taken must be one of a given list of *amounts*, and a player who
//! cannot move loses. The input is the number of amounts, the size of the pile, and then the amounts. The output names
//! the winner.
//!
//! ```text
//! echo '2 4  2 3' | cargo run --release -p search --example stones
//! ```

mod contest;

use contest::{Answer, Numbers};
use search::{Game, Moves, Score, Solver, Step, Value};

struct Stones {
    /// The numbers of stones that a move may take, in ascending order.
    amounts: Vec<i32>,
    pile: i32,
}

impl Game for Stones {
    /// The number of stones that are left.
    type Position = i32;
    type Move = i32;
    type Key = i32;

    fn outcome(&self, &left: &i32) -> Option<Score> {
        (left < self.amounts[0]).then_some(-1)
    }
    fn moves(&self, &left: &i32) -> Moves<i32> {
        self.amounts[..self.amounts.partition_point(|&amount| amount <= left)]
            .iter()
            .copied()
            .collect()
    }
    fn play(&self, &left: &i32, amount: i32) -> Step<i32> {
        Step::turn(left - amount)
    }
    fn key(&self, &left: &i32) -> i32 {
        left
    }
    fn index_count(&self) -> usize {
        self.pile as usize + 1
    }
    fn index_of(&self, &left: &i32) -> Option<usize> {
        Some(left as usize)
    }
}

fn answer(input: &str) -> Answer {
    let mut numbers = Numbers::new(input);
    let count = numbers.next("N", 1..=100)?;
    let pile = numbers.next("K", 1..=100_000)?;
    let mut amounts = (0..count)
        .map(|_| numbers.next("an amount", 1..=100_000))
        .collect::<Result<Vec<_>, _>>()?;
    numbers.end()?;
    amounts.sort_unstable();

    // `tabulate` solves every position that is reachable from the given ones, so `tabulate([pile])` would work too. But
    // listing all the piles in ascending order means that every move leads to a pile that is already solved.
    let game = Stones { amounts, pile };
    let values = Solver::new(&game).tabulate(0..=pile)?;
    Ok(if values.value(&game, &pile) == Some(Value::Finite(1)) { "First" } else { "Second" }.into())
}

fn main() -> std::process::ExitCode {
    contest::run(answer)
}

#[test]
fn answers_match_dynamic_programming() {
    use rand::prelude::*;
    let rng = &mut rand::rngs::ChaCha8Rng::seed_from_u64(1);
    for (count, pile, most) in (0..3000)
        .map(|n| (1 + n % 5, 1 + n / 20, 1 + n % 30))
        .chain([(100, 100_000, 300), (1, 100_000, 1)])
    {
        let amounts: Vec<usize> = (0..count).map(|_| rng.random_range(1..=most)).collect();
        let mut wins = vec![false; pile + 1];
        for left in 1..=pile {
            wins[left] = amounts.iter().any(|&amount| amount <= left && !wins[left - amount]);
        }
        let input = amounts
            .iter()
            .fold(format!("{count} {pile}\n"), |input, amount| format!("{input} {amount}"));
        assert_eq!(answer(&input).unwrap(), if wins[pile] { "First" } else { "Second" }, "{input}");
    }
    assert!(
        ["", "1 5", "1 5 0", "1 5 x", "1 5 2 3", "1 100001 1"]
            .iter()
            .all(|bad| answer(bad).is_err())
    );
}
