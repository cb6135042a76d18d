//! A simple contest solution with optional bugs, used to test that the `stress` command catches them.
//!
//! The first argument selects a bug:
//!
//! - `one-triangle`: a line that closes two triangles scores only one.
//! - `no-extra-turn`: the search gives no extra move for closing a triangle.
//! - `greedy`: the search always takes a triangle when it can.
//! - `stale`: the player to move is not reset between games.
//! - `no-gap`: no blank line is printed between the answers for one block and the answers for the next.
//! - `only-blocks`: the input is always read as blocks, even if it has none.
//! - `no-blocks`: the input is never read as blocks.
//!
//! The online judges ZOJ and UVa group the games of one input into *blocks*, and start the input with the number of
//! blocks. The judge POJ has no blocks.
//!
//! With any other argument the solution is correct. It shares no code with this crate's solver, so the tests also use
//! it as an independent check of the solver's answers.

const TRIANGLES: [[u32; 3]; 9] = [
    [1, 2, 3],
    [2, 4, 5],
    [2, 3, 5],
    [3, 5, 6],
    [4, 7, 8],
    [4, 5, 8],
    [5, 8, 9],
    [5, 6, 9],
    [6, 9, 10],
];

struct Solution {
    bug: String,
    lines: Vec<[u32; 2]>,
    triangles: Vec<usize>,
    memo: Vec<Option<i32>>,
}

impl Solution {
    fn new(bug: String) -> Self {
        let sides = |[a, b, c]: [u32; 3]| [[a, b], [a, c], [b, c]];
        let mut lines: Vec<[u32; 2]> = TRIANGLES.into_iter().flat_map(sides).collect();
        lines.sort_unstable();
        lines.dedup();
        let mask = |dots: [u32; 3]| {
            (0..18).filter(|&i| sides(dots).contains(&lines[i])).map(|i| 1 << i).sum()
        };
        Self { bug, triangles: TRIANGLES.map(mask).into(), lines, memo: vec![None; 1 << 18] }
    }

    fn closed(&self, drawn: usize, line: usize) -> i32 {
        let count =
            self.triangles.iter().filter(|&&sides| sides & !drawn == 1 << line).count() as i32;
        if self.bug == "one-triangle" { count.min(1) } else { count }
    }

    fn value(&mut self, drawn: usize) -> i32 {
        if let Some(known) = self.memo[drawn] {
            return known;
        }
        let mut lines: Vec<usize> = (0..18).filter(|line| drawn >> line & 1 == 0).collect();
        if self.bug == "greedy" && lines.iter().any(|&line| self.closed(drawn, line) > 0) {
            lines.retain(|&line| self.closed(drawn, line) > 0);
        }
        let worth = |line: usize| {
            let points = self.closed(drawn, line);
            let rest = self.value(drawn | 1 << line);
            if points > 0 && self.bug != "no-extra-turn" { points + rest } else { points - rest }
        };
        let value = lines.into_iter().map(worth).max().unwrap_or(0);
        *self.memo[drawn].insert(value)
    }
}

fn main() -> std::io::Result<()> {
    let mut solution = Solution::new(std::env::args().nth(1).unwrap_or_default());
    let input = std::io::read_to_string(std::io::stdin())?;
    let mut numbers = input.split_whitespace().flat_map(str::parse::<u32>);
    let mut next = || numbers.next().unwrap_or(0);
    let has_blocks = solution.bug == "only-blocks"
        || input.lines().nth(1) == Some("") && solution.bug != "no-blocks";
    let blocks = if has_blocks { next() } else { 1 };
    // `sign` is 1 on A's turn and -1 on B's. `margin` is A's triangles minus B's.
    let mut sign = 1;
    for block in 0..blocks {
        if block > 0 && solution.bug != "no-gap" {
            println!();
        }
        for game in 1..=next() {
            let mut drawn = 0;
            let mut margin = 0;
            sign = if solution.bug == "stale" { sign } else { 1 };
            for _ in 0..next() {
                let line = solution.lines.binary_search(&[next(), next()]).unwrap_or(0);
                let points = solution.closed(drawn, line);
                drawn |= 1 << line;
                margin += sign * points;
                sign = if points > 0 { sign } else { -sign };
            }
            let winner = if margin + sign * solution.value(drawn) > 0 { 'A' } else { 'B' };
            println!("Game {game}: {winner} wins.");
        }
    }
    Ok(())
}
