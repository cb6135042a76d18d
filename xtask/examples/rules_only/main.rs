//! Solves a game that gives only its rules: `rules_only SOLVER GAME`. The solver is `ours`, `memo` or a plain `peer`
//! for the value, or `winner` for our answer to whether the value is at least 1.

mod games;
#[expect(dead_code, reason = "the example has a `main` of its own")]
#[path = "../../../crates/search/examples/kalah.rs"]
mod kalah;
mod peer;

use anyhow::{Result, bail};
use games::{Boxes, Coins, Dominoes, Hex, Items, Othello, Reversed, board};
use kalah::Kalah;
use search::{Algorithm, Game, Solver};

fn solve<G: Game<Move = u8>>(solver: &str, game: G, start: &G::Position) -> Result<()> {
    let (value, nodes) = if solver == "peer" {
        peer::value(&game, start)
    } else {
        let algorithm = if solver == "memo" { Algorithm::Memo } else { Algorithm::Tuned };
        let mut ours = Solver::builder(game).algorithm(algorithm).build();
        (
            if solver == "winner" { ours.reaches(start, 1)?.into() } else { ours.value(start)? },
            ours.stats().nodes,
        )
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
        [solver, "hex", side] => solve(solver, Hex::new(side.parse()?), &(0, 0)),
        [solver, name @ ("domineering" | "cram"), rows, columns] => solve(
            solver,
            Dominoes { cells: board(rows.parse()?, columns.parse()?), is_cram: name == "cram" },
            &0,
        ),
        [solver, "coins", count, limit] => {
            solve(solver, Coins(limit.parse()?), &(0, count.parse()?))
        }

        [solver, "items", count] => solve(solver, Items, &((1 << count.parse::<u32>()?) - 1)),
        [solver, "othello", "4x6"] => solve(solver, Othello, &Othello::START),
        [solver, "boxes", "3x3"] => solve(solver, Boxes::new(), &0),
        _ => bail!("no such game: {words:?}"),
    }
}
