//! Benchmarks games that have few positions, but that either last for many moves or have many possible values. For such
//! games, simple memoisation works better than alpha-beta.

use std::fs;

use anyhow::Result;

use super::measure::contest;
use super::peers::{share_heading, share_row};
use super::{Bench, Input};
use crate::workspace::Programs;

/// Hashes `seed` to a pseudo-random number in `0..limit`.
fn scrambled(seed: i64, limit: i64) -> i64 {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 20) as i64 % limit
}

/// Returns an input for each of the example programs `stones`, `deque` and `graph`, as `(program, description, input)`.
/// Each input has the maximum size that its problem allows.
fn largest_inputs() -> [(&'static str, &'static str, String); 3] {
    let amounts: String = (0..100).map(|n| format!(" {}", 1 + 10 * n + scrambled(n, 10))).collect();
    let worths: String =
        (0..5000).map(|n| format!(" {}", scrambled(n, 2_000_000_000) - 1_000_000_000)).collect();
    // The input for `graph` has two arcs from each of the first 100,000 vertices. Most arcs lead to a vertex with a
    // higher number, so that play from vertex 1 reaches far into the graph.
    let arc = |n: i64| {
        let from = n / 2 + 1;
        let step = scrambled(n, 200) - 2;
        format!("{from} {} {}\n", (from + step).max(1), scrambled(n + 200_000, 1_000_000_000))
    };
    [
        ("stones", "100 amounts, 100,000", format!("100 100000\n{amounts}\n")),
        ("deque", "5,000 worths", format!("5000\n{worths}\n")),
        (
            "graph",
            "200,000 arcs",
            format!("200000 200000 1\n{}", (0..200_000).map(arc).collect::<String>()),
        ),
    ]
}

impl Bench {
    pub(super) fn small(&self) -> Result<()> {
        let ours = Programs::build(&[
            "--package=search",
            "--example=stones",
            "--example=deque",
            "--example=graph",
        ])?;
        let peers = Programs::peers(&["by_hand", "rules_only"])?;
        share_heading(
            "Every position: CPU time against a recursive memo over an array, or Dijkstra's algorithm",
        );
        for (example, what, text) in largest_inputs() {
            let input = self.scratch.join("workload.in");
            fs::write(&input, text)?;
            let [ours, peer] = contest(
                [ours.command(example), peers.command(&format!("by_hand {example}"))],
                &input,
                &self.scratch,
            )?;
            share_row(example, what, &ours, &peer);
        }

        share_heading("Many values: CPU time of the default against our own `Memo`");
        for (game, what) in [("coins", "3000 1000"), ("coins", "3000 100000"), ("items", "20")] {
            let commands = ["ours", "memo"]
                .map(|solver| peers.command(&format!("rules_only {solver} {game} {what}")));
            let [ours, memo] =
                contest(commands, &self.write(game, &Input::Text(""))?, &self.scratch)?;
            share_row(game, what, &ours, &memo);
        }
        Ok(())
    }
}
