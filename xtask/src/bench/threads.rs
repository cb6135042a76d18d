//! Measures the speed-up from a second thread. For comparison, the benchmark also runs two single-threaded processes at
//! once. The processes share no data, so their speed-up is the best case for two cores on that machine.

use anyhow::{Result, anyhow};

use super::Input::{self, Empty, Random, Text};
use super::measure::run;
use super::{Bench, heading, row};

const THREADED: [(&str, &str, Input); 5] = [
    ("stake-claim", "60,000 boards", Random("--count 60000 --size 8 --moves-left 10")),
    ("stake-claim", "empty 5x5", Empty("5", 5, 5)),
    ("triangle-war --size 5", "4 lines drawn", Text("1\n4\n5 8\n9 13\n12 17\n14 15\n")),
    ("tic4 --size 6x6 --line 4", "empty", Empty("?", 6, 6)),
    ("tic4 --size 6x9 --line 5", "empty", Empty("?", 9, 6)),
];

impl Bench {
    pub(super) fn threads(&self) -> Result<()> {
        heading(
            "Two threads: wall time",
            &format!("{:>10} {:>8} {:>10}", "on one", "ratio", "processes"),
        );
        for (game, what, input) in &THREADED {
            let input = self.write(game, input)?;
            let [one, two] = self.on_one_and_two(game, &input)?;
            let alone = |name: &str| run(&mut self.ours(game, 1), &input, self.scratch.join(name));
            let mut both = f64::INFINITY;
            for _ in 0..2 {
                both = both.min(std::thread::scope(|scope| -> Result<f64> {
                    let other = scope.spawn(|| alone("second.out"));
                    let own = alone("first.out")?;
                    Ok(own.wall.max(other.join().map_err(|_| anyhow!("a thread panicked"))??.wall))
                })?);
            }
            let threads = one.wall / two.wall;
            let processes = 2.0 * one.wall / both;
            row(
                game,
                what,
                &two,
                two.wall,
                &format!("{:>9.3}s {threads:>7.2}x {processes:>9.2}x", one.wall),
            );
        }
        Ok(())
    }
}
