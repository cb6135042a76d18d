//! Solves a game that gives only its rules, with `search` or with a plain peer: `rules_only ours|peer GAME`.

mod games;
#[expect(dead_code, reason = "the example has a `main` of its own")]
#[path = "../../../crates/search/examples/kalah.rs"]
mod kalah;
mod peer;

use anyhow::{Result, bail};
use games::{Boxes, Domineering, Hex, Othello, Reversed};
use kalah::Kalah;
use search::{Game, Solver};

fn solve<G: Game<Move = u8>>(solver: &str, game: G, start: &G::Position) -> Result<()> {
    let (value, nodes) = if solver == "peer" {
        peer::value(&game, start)
    } else {
        let mut solver = Solver::new(game);
        (solver.value(start)?, solver.stats().nodes)
    };
    println!("{value}");
    eprintln!("1 case, {nodes} nodes, ");
    Ok(())
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[..] {
        [solver, "kalah", pits, seeds, ref order @ ..] => {
            let game = Kalah { pits: pits.parse()? };
            let start = game.start(seeds.parse()?);
            match order {
                ["reversed"] => solve(solver, Reversed(game), &start),
                _ => solve(solver, game, &start),
            }
        }
        [solver, "hex", "4x4"] => solve(solver, Hex, &Default::default()),
        [solver, "domineering", "6x6"] => solve(solver, Domineering, &Default::default()),
        [solver, "othello", "4x6"] => solve(solver, Othello, &Othello::START),
        [solver, "boxes", "3x3"] => solve(solver, Boxes::new(), &0),
        _ => bail!("no such game: {words:?}"),
    }
}
