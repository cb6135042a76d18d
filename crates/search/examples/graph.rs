//! A game in which moves have costs and positions can repeat (AtCoder ABC 261 Ex).
//!
//! Players take turns to move one shared counter along the arcs of a directed graph. The game ends at a vertex with no
//! outgoing arc. Each arc has a cost, and the first player tries to minimise the total cost of all moves. The second
//! player tries to maximise it, and prefers an endless game to any finite total.
//!
//! The input starts with the number of vertices, the number of arcs and the starting vertex. Then it has the three
//! numbers `from to cost` for each arc.
//!
//! ```text
//! echo '3 3 1  1 2 5  2 3 7  1 3 20' | cargo run --release -p search --example graph
//! ```

mod contest;

use contest::{Answer, Numbers};
use search::{Endless, Game, Moves, Score, Solver, Step, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Arc {
    to: u32,
    cost: Score,
}

/// The arcs from each vertex.
struct Graph(Vec<Vec<Arc>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Counter {
    vertex: u32,
    is_firsts_turn: bool,
}

impl Game for Graph {
    type Position = Counter;
    type Move = Arc;
    type Key = Counter;

    fn outcome(&self, at: &Counter) -> Option<Score> {
        self.0[at.vertex as usize].is_empty().then_some(0)
    }
    fn moves(&self, at: &Counter) -> Moves<Arc> {
        self.0[at.vertex as usize].iter().copied().collect()
    }
    /// The first player pays the cost of every move to the second player, no matter who moved.
    fn play(&self, at: &Counter, arc: Arc) -> Step<Counter> {
        let step = Step::turn(Counter { vertex: arc.to, is_firsts_turn: !at.is_firsts_turn });
        step.scoring(if at.is_firsts_turn { -arc.cost } else { arc.cost })
    }
    fn key(&self, at: &Counter) -> Counter {
        *at
    }
    fn endless_play(&self, at: &Counter) -> Option<Endless> {
        Some(if at.is_firsts_turn { Endless::Loss } else { Endless::Win })
    }
    fn index_count(&self) -> usize {
        2 * self.0.len()
    }
    fn index_of(&self, at: &Counter) -> Option<usize> {
        Some(2 * at.vertex as usize + usize::from(at.is_firsts_turn))
    }
}

fn answer(input: &str) -> Answer {
    let mut numbers = Numbers::new(input);
    let vertices = numbers.next("N", 1..=200_000)?;
    let arcs = numbers.next("M", 0..=200_000)?;
    let start =
        Counter { vertex: numbers.next("the start", 1..=vertices)? as u32, is_firsts_turn: true };
    let mut game = Graph(vec![Vec::new(); vertices as usize + 1]);
    for _ in 0..arcs {
        let from = numbers.next("a vertex", 1..=vertices)?;
        let to = numbers.next("a vertex", 1..=vertices)?;
        game.0[from as usize]
            .push(Arc { to: to as u32, cost: numbers.next("a cost", 0..=1_000_000_000)? });
    }
    numbers.end()?;

    Ok(match Solver::new(&game).tabulate([start])?.value(&game, &start) {
        Some(Value::Finite(value)) => (-value).to_string(),
        _ => "INFINITY".into(),
    })
}

fn main() -> std::process::ExitCode {
    contest::run(answer)
}

#[test]
fn answers_match_value_iteration() {
    use rand::prelude::*;
    let rng = &mut rand::rngs::ChaCha8Rng::seed_from_u64(1);
    let mut endless = 0;
    for (size, most) in (0..3000).map(|n| (1 + n % 9, [2, 1_000_000_000][n % 2])) {
        let arc =
            |_| (rng.random_range(0..size), rng.random_range(0..size), rng.random_range(0..=most));
        let arcs: Vec<(usize, usize, i64)> = (0..size * 3 / 2).map(arc).collect();
        // `totals[vertex][player]` is the total cost from `vertex` with `player` to move. After n passes of the loop,
        // it is exact under one extra rule: a game that lasts n moves or more costs `i64::MAX`.
        let mut totals = vec![[i64::MAX; 2]; size];
        for _ in 0..=2 * size {
            let arcs = &arcs;
            let before = &totals;
            let ways = |at: usize, next: usize| {
                arcs.iter()
                    .filter(move |arc| arc.0 == at)
                    .map(move |arc| before[arc.1][next].saturating_add(arc.2))
            };
            totals = (0..size)
                .map(|at| [ways(at, 1).min().unwrap_or(0), ways(at, 0).max().unwrap_or(0)])
                .collect();
        }
        let lines: String = arcs
            .iter()
            .map(|(from, to, cost)| format!("{} {} {cost}\n", from + 1, to + 1))
            .collect();
        endless += u32::from(totals[0][0] == i64::MAX);
        let expected =
            if totals[0][0] == i64::MAX { "INFINITY".into() } else { totals[0][0].to_string() };
        assert_eq!(
            answer(&format!("{size} {} 1\n{lines}", arcs.len())).unwrap(),
            expected,
            "{lines}"
        );
    }
    assert!((500..2500).contains(&endless));
    let chain: String =
        (1..200_000).map(|from| format!("{from} {} 1000000000\n", from + 1)).collect();
    assert_eq!(answer(&format!("200000 199999 1\n{chain}")).unwrap(), "199999000000000");
    assert!(
        ["", "2 0 3", "2 1 1 1 3 0", "2 1 1 1 2 -1", "1 0 1 1"]
            .iter()
            .all(|bad| answer(bad).is_err())
    );
}
