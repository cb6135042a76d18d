//! Solutions to three contest problems, written without the `search` crate, as a contestant would write them. The
//! `search` crate's examples `stones`, `deque` and `graph` solve the same problems, and the benchmark compares the two
//! versions of each.
//!
//! Run a solution as `by_hand NAME`, where `NAME` is the name of the example.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use anyhow::{Result, bail};

const UNKNOWN: i64 = i64::MIN;

fn wins(left: usize, amounts: &[i64], memo: &mut [Option<bool>]) -> bool {
    if memo[left].is_none() {
        let leads_to_a_loss =
            |&amount: &i64| amount as usize <= left && !wins(left - amount as usize, amounts, memo);
        memo[left] = Some(amounts.iter().any(leads_to_a_loss));
    }
    memo[left] == Some(true)
}

fn margin(from: usize, to: usize, worths: &[i64], memo: &mut [i64]) -> i64 {
    if from == to {
        return 0;
    }
    let index = to * (to - 1) / 2 + from;
    if memo[index] == UNKNOWN {
        let left = worths[from] - margin(from + 1, to, worths, memo);
        memo[index] = left.max(worths[to - 1] - margin(from, to - 1, worths, memo));
    }
    memo[index]
}

/// Solves the `graph` game, in which two players take turns to move a counter along arcs that have costs. Side 0 is the
/// player who minimises the total cost, and side 1 is the player who maximises it. Returns the total cost with best
/// play, or `None` if side 1 can make the game last for ever.
///
/// The method is Dijkstra's algorithm, working backwards from the vertices that have no outgoing arcs.
fn total(vertices: usize, start: usize, arcs: &[i64]) -> Option<i64> {
    let mut into = vec![Vec::new(); vertices + 1];
    let mut open = vec![0u32; vertices + 1];
    for arc in arcs.chunks(3) {
        into[arc[1] as usize].push((arc[0] as usize, arc[2]));
        open[arc[0] as usize] += 1;
    }
    let mut totals = vec![[None; 2]; vertices + 1];
    let mut dearest = vec![0; vertices + 1];
    let ends = (1..=vertices).filter(|&at| open[at] == 0);
    let mut queue: BinaryHeap<_> =
        ends.flat_map(|at| [0, 1].map(|side| Reverse((0, at, side)))).collect();
    while let Some(Reverse((total, at, side))) = queue.pop() {
        if totals[at][side].is_some() {
            continue;
        }
        totals[at][side] = Some(total);
        for &(from, cost) in &into[at] {
            if side == 1 {
                queue.push(Reverse((total + cost, from, 0)));
            } else {
                open[from] -= 1;
                dearest[from] = dearest[from].max(total + cost);
                queue.extend((open[from] == 0).then_some(Reverse((dearest[from], from, 1))));
            }
        }
    }
    totals[start][0]
}

fn main() -> Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let numbers: Vec<i64> =
        input.split_ascii_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let answer = match (std::env::args().nth(1).as_deref(), &numbers[..]) {
        (Some("stones"), &[_, pile, ref amounts @ ..]) => {
            if wins(pile as usize, amounts, &mut vec![None; pile as usize + 1]) {
                "First"
            } else {
                "Second"
            }
            .into()
        }
        (Some("deque"), &[_, ref worths @ ..]) => margin(
            0,
            worths.len(),
            worths,
            &mut vec![UNKNOWN; worths.len() * (worths.len() + 1) / 2],
        )
        .to_string(),
        (Some("graph"), &[vertices, _, start, ref arcs @ ..]) => {
            total(vertices as usize, start as usize, arcs)
                .map_or("INFINITY".into(), |total| total.to_string())
        }
        _ => bail!("run `by_hand stones|deque|graph`, with the problem on standard input"),
    };
    println!("{answer}");
    Ok(())
}
