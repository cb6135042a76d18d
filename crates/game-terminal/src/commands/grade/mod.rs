//! `grade`: plays every line against a user's bot, and shows how it can be beaten.

mod bot;
mod report;
mod walk;

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use clap::ArgMatches;
use game_shell::erased::{Move, Position};
use game_shell::problem::Problem;
use game_shell::situation::legal_moves;
use game_shell::solving::CaseSolver;
use game_shell::text::{clipped, listed};
use rustc_hash::FxBuildHasher;
use search::Algorithm;

use self::bot::Bot;
use self::walk::Walk;
use super::play::start_of;
use crate::args::{Grade, limited};
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::program::Program;

/// The limit for valuing one position, if the user sets none.
const USUAL_NODES: u64 = 2_000_000;
const ENDINGS: u64 = 200;
const USUAL_MOVES_LEFT: RangeInclusive<u32> = 4..=9;
/// A random game that is longer, as one that repeats may be, gives no ending.
const LONGEST_GAME: usize = 10_000;

pub(super) fn run(
    program: &dyn Program,
    options: &ArgMatches,
    args: &Grade,
    console: &Console,
) -> Outcome {
    let (problem, start) = start_of(program, options, &args.start, console)?;
    // The way to each position begins where that of the start does, or else here.
    let (problem, start) =
        (&problem, &if problem.has_judge() { start.into_start(None) } else { start });
    let names = problem.rules().players();
    let is_chosen = |&side: &usize| {
        args.side.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(names[side]))
    };
    let sides: Vec<usize> = (0..2).filter(is_chosen).collect();
    if let ([], Some(name)) = (&sides[..], &args.side) {
        return Err(Failure::Usage(format!(
            "--side: there is no `{}`; the players are {}",
            clipped(name, 20),
            listed(names)
        )));
    }
    console.interrupt.catch_all();
    let mut settings = args.limits.settings(Algorithm::Tuned, console);
    settings.budget = limited(settings.budget, USUAL_NODES);
    let bot = Bot { problem, args, console };
    let moves_left = args.moves_left.clone().unwrap_or(USUAL_MOVES_LEFT);
    // All the positions follow from the start, so one solver and its table serve them all.
    let (memory, mut solver) = (settings.memory, CaseSolver::new(problem, settings));
    let walked = solver.with(start, |engine, _| {
        let mut walk = Walk::new(problem, engine, start, sides);
        let is_whole =
            args.moves_left.is_none() && walk.covers(&bot, vec![Vec::new()], true, memory)?;
        if !is_whole {
            let endings = (0..ENDINGS)
                .filter_map(|number| ending(problem, start, (args.seed, number), &moves_left));
            walk.covers(&bot, endings.collect(), false, memory)?;
        }
        report::text(&mut walk, &bot, (!is_whole).then_some(&moves_left))
    });
    if console.interrupt.requested() {
        return Ok(Status::Interrupted);
    }
    let (text, status) = walked?;
    console.print(&text)?;
    Ok(status)
}

/// The moves of a random game, up to a position with so many `moves_left`. The `seed` picks the game and the number.
fn ending(
    problem: &Problem,
    start: &Position,
    seed: (u64, u64),
    moves_left: &RangeInclusive<u32>,
) -> Option<Vec<Move>> {
    let below = |count: usize, step: usize| {
        FxBuildHasher.hash_one(FxBuildHasher.hash_one((seed, step))) as usize % count
    };
    let left = moves_left.start()
        + below((moves_left.end() - moves_left.start()) as usize + 1, LONGEST_GAME) as u32;
    let (rules, mut position, mut line) = (problem.rules(), start.without_moves(), Vec::new());
    while problem.moves_left(&position) > left {
        // A game that is won early would leave too much of the board open.
        let mut moves = legal_moves(rules, &position);
        moves.retain(|&mv| rules.outcome(rules.play(&position, mv).position()).is_none());
        if moves.is_empty() || line.len() == LONGEST_GAME {
            // A user's game does not say how many moves are left, so they are counted back from this game's end.
            line.truncate((line.len() + 1).saturating_sub(left as usize));
            return (!problem.has_judge()).then_some(line);
        }
        line.push(moves[below(moves.len(), line.len())]);
        position = problem.after(&position, &line[line.len() - 1..]);
    }
    Some(line)
}
