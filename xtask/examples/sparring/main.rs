//! Plays a match between one of our programs and a Monte Carlo opponent (see the module `partner`). The program runs
//! its `play` command. The output is the program's numbers of wins, draws and losses, and then its total margin. The
//! *margin* of one game is the program's score minus the opponent's score.
//!
//! Usage: `sparring PROGRAM GAME SIZE GAMES MILLISECONDS`. `GAME` names the rules, and `GAMES` says how many times to
//! play. The two sides alternate as the first player, except in `tic4`, where the program always plays x and moves
//! first.

mod games;
mod partner;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use games::{Board, FiveInARow, StakeClaim, TriangleWar};
use partner::Random;

/// Plays one game. The program moves first if `side` is 0, and second if it is 1. Returns the program's score minus the
/// opponent's score.
fn play(
    mut board: impl Board,
    program: &mut Command,
    side: usize,
    time: Duration,
    random: &mut Random,
) -> Result<i32> {
    let mut child = program
        .args((side == 0).then_some("--second"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut typed = child.stdin.take().context("no pipe")?;
    let mut lines = BufReader::new(child.stdout.take().context("no pipe")?).lines();
    while board.result().is_none() {
        let mv = if board.mover() == side {
            let said =
                |line: String| Some(line.split_once("The solver plays ")?.1.to_owned() + " ");
            let said =
                lines.find_map(|line| said(line.ok()?)).context("the program did not move")?;
            let is_said = |&mv: &u32| said.starts_with(&(board.name(mv) + " "));
            partner::members(board.open())
                .find(is_said)
                .context("the program's move is not legal")?
        } else {
            let mv = partner::choose(&board, time, random);
            writeln!(typed, "{}", board.name(mv))?;
            mv
        };
        board.play(mv);
    }
    child.kill().and_then(|()| child.wait())?;
    Ok(board.result().unwrap_or(0) * if side == 0 { 1 } else { -1 })
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [program, game, size, games, time] = &words[..] else {
        bail!("give PROGRAM GAME SIZE GAMES MILLISECONDS")
    };
    let limit = format!("--time-limit={time}ms");
    let time = Duration::from_millis(time.parse()?);
    let mut counts = [0; 3];
    let mut total = 0;
    for number in 0..games.parse()? {
        let mut program = Command::new(program);
        let random = &mut Random(number as u64);
        program.args(["play", "--threads=1", &limit, "--size", size]);
        let margin = match (game.as_str(), size.as_str()) {
            ("stake-claim", _) => {
                play(StakeClaim::new(size.parse()?), &mut program, number % 2, time, random)
            }
            ("triangle-war", "5") => {
                play(TriangleWar::default(), &mut program, number % 2, time, random)
            }
            ("tic4", "8x8") => {
                play(FiveInARow::default(), program.arg("--line=5"), 0, time, random)
            }
            _ => bail!("no such game"),
        };
        let margin = margin?;
        counts[(1 - margin.signum()) as usize] += 1;
        total += margin;
    }
    println!("{} {} {} {total}", counts[0], counts[1], counts[2]);
    Ok(())
}
