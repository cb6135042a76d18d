//! Solves a game from its rules alone, for the benchmark. Run it as `rules_only SOLVER GAME`, where `SOLVER` is one of:
//!
//! - `ours`: finds the value with our default algorithm.
//! - `memo`: finds the value with our `Memo` algorithm.
//! - `peer`: finds the value with a conventional MTD(f) search that is independent of our solver.
//! - `winner`: uses our default algorithm to decide only whether the value is at least 1.
//! - `hinted`, for 8×8 Othello only: uses our default algorithm, helped by move ordering and bounds on the value.
//! - `hand`, for 8×8 Othello only: uses a solver that was written just for Othello.
//! - `endings`, for Kalah only: first solves every position that has up to 12 stones in the pits, and then searches
//!   with those results as an endgame database.

mod games;
#[expect(dead_code, reason = "the example has a `main` of its own")]
#[path = "../../../crates/search/examples/kalah.rs"]
mod kalah;
mod othello;
mod peer;

use std::sync::Arc;

use anyhow::{Result, bail};
use games::{Boxes, Breakthrough, Coins, Dominoes, Hex, Items, Othello, Reversed, board};
use kalah::Kalah;
use search::{Algorithm, Game, Score, Solver};

/// A position's value, and the number of nodes searched to find it.
type Solved = (Score, u64);

fn solve<G: Game<Move = u8>>(solver: &str, game: G, start: &G::Position) -> Result<Solved> {
    if solver == "peer" {
        return Ok(peer::value(&game, start));
    }
    let algorithm = if solver == "memo" { Algorithm::Memo } else { Algorithm::Tuned };
    let mut ours = Solver::builder(game).algorithm(algorithm).build();
    let value =
        if solver == "winner" { ours.reaches(start, 1)?.into() } else { ours.value(start)? };
    Ok((value, ours.stats().nodes))
}

/// Builds an endgame database for Kalah, and then uses it to solve the game. The returned node count does not include
/// the work of building the database.
fn solve_with_endings(pits: usize, seeds: u8) -> Result<Solved> {
    const MOST_STONES: u8 = 12;
    let stones = |board: &kalah::Board| board.as_flattened().iter().sum::<u8>();
    let mut boards = vec![kalah::Board::default()];
    for side in 0..2 {
        for pit in 0..pits {
            let with_each_count = |board: kalah::Board| {
                (0..=MOST_STONES - stones(&board)).map(move |count| {
                    let mut board = board;
                    board[side][pit] = count;
                    board
                })
            };
            boards = boards.into_iter().flat_map(with_each_count).collect();
        }
    }
    let endings = Solver::new(Kalah { pits }).tabulate(boards)?;
    let mut ours = Solver::builder(Kalah { pits }).tabulation(Arc::new(endings)).build();
    let value = ours.value(&Kalah { pits }.start(seeds))?;
    Ok((value, ours.stats().nodes))
}

fn solve_named(words: &[&str]) -> Result<Solved> {
    match *words {
        ["endings", "kalah", pits, seeds] => solve_with_endings(pits.parse()?, seeds.parse()?),
        [solver, "kalah", pits, seeds, ref order @ ..] => {
            let game = Kalah { pits: pits.parse()? };
            let start = game.start(seeds.parse()?);
            match order {
                ["reversed"] => solve(solver, Reversed(game), &start),
                _ => solve(solver, game, &start),
            }
        }
        [solver, "hex", side] => solve(solver, Hex::new(side.parse()?), &(0, 0)),
        [solver, name @ ("domineering" | "cram"), rows, columns] => {
            let cells = board(rows.parse()?, columns.parse()?);
            solve(solver, Dominoes { cells, is_cram: name == "cram" }, &0)
        }
        [solver, "breakthrough", rows, columns] => {
            let game = Breakthrough { rows: rows.parse()?, columns: columns.parse()? };
            let start = game.start();
            solve(solver, game, &start)
        }
        [solver, "coins", count, limit] => {
            solve(solver, Coins(limit.parse()?), &(0, count.parse()?))
        }
        [solver, "items", count] => solve(solver, Items, &((1 << count.parse::<u32>()?) - 1)),
        [solver, "othello", "4x6"] => solve(solver, Othello, &Othello::START),
        [solver, "othello", squares, mover] => {
            let board = othello::Board::parse(squares, mover)?;
            match solver {
                "hand" => Ok(othello::by_hand(board)),
                "hinted" => solve(solver, othello::Hinted, &board),
                _ => solve(solver, othello::Rules, &board),
            }
        }
        [solver, "boxes", "3x3"] => solve(solver, Boxes::new(), &0),
        _ => bail!("no such game: {words:?}"),
    }
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (value, nodes) = solve_named(&words)?;
    println!("{value}");
    eprintln!("1 case, {nodes} nodes, ");
    Ok(())
}
