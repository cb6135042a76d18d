//! The `check` command, which looks for mistakes in the implementation of a user's game, and reports what was checked.

use game_shell::engine::Hinted;
use game_shell::problem::AnyProblem;
use game_shell::situation::repeats;
use game_shell::text::counted;
use game_terminal::args::{SearchOptions, limited};
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome, Status};
use search::{Algorithm, Budget, CheckError, check, check_sampled};

use crate::checking::{FULL_CHECK_NODES, POSITIONS_FOR_MOVES};
use crate::example_game;
use crate::needs::Checks;
use crate::problem::OwnGame;

/// How many random games to play when checking move lists. Each position that is reached must list its moves in a fixed
/// order, and give them valid names.
const GAMES_FOR_MOVES: usize = 100;
/// The number of endings that one call of `check_sampled` checks. An *ending* is a position near the end of a sample
/// game, together with all positions reachable from that position.
const ENDINGS_PER_SAMPLE: u32 = 3;

/// How many unfinished positions were checked without finding a mistake.
enum Coverage {
    All(u64),
    /// Only some endings were checked. Endings can overlap, so a position may be counted more than once.
    Sample(u64),
    /// A node, time or memory limit was reached before the first call of `check_sampled` finished.
    Nothing,
}

pub(crate) fn run(game: &OwnGame, limits: &SearchOptions, console: &Console) -> Outcome {
    for seed in 0..GAMES_FOR_MOVES {
        game.along_a_game(seed, |position, mv| {
            game.check_moves(position)?;
            game.check_reading(position, mv)
        })?;
    }
    console.interrupt.catch();
    let settings = limits.settings(game, Algorithm::Tuned, console);
    let budget =
        limited(settings.budget.clone(), FULL_CHECK_NODES).memory(settings.memory).pooled();
    let scope = match check_positions(game, &budget)? {
        Coverage::All(count) if game.erased.typed_calls.has_position_at() => format!(
            "all {} where the game is not over (those of every index, and all that can be reached from them or from the start)",
            counted(count, "position")
        ),
        Coverage::All(count) => {
            format!("all {} that can arise before the game ends", counted(count, "position"))
        }
        _ if console.interrupt.requested() => {
            console.print("unproven: no fault so far, but the check was interrupted\n")?;
            return Ok(Status::Unproven);
        }
        Coverage::Sample(count) => format!(
            "a sample of {} (some may be counted more than once), because the limits are too small to check every position{}",
            counted(count, "position"),
            if game.rules().index_count() > 0 { "; some indices may be unchecked" } else { "" }
        ),
        Coverage::Nothing => {
            console.print(
                "unproven: no fault so far, but the limits are too small to finish a sample\n",
            )?;
            return Ok(Status::Unproven);
        }
    };
    console.print(&report(game, &scope))?;
    console.print(&example_game::text(game, &settings.budget)?)?;
    Ok(Status::Done)
}

/// Tries to check every position, using at most half of `budget`. If half is not enough, spends the rest of `budget` on
/// checking the positions near the ends of sample games.
fn check_positions(game: &OwnGame, budget: &Budget) -> Result<Coverage, Failure> {
    let hinted: &dyn Hinted = &*game.erased.hinted;
    let start = game.start.without_moves();
    let finished = |checked| match checked {
        Err(CheckError::Fault(found)) => Err(game.failure(*found)),
        checked => Ok(checked.ok()),
    };
    if let Some(count) = finished(check(&hinted, &start, budget.first(0.5)))? {
        return Ok(Coverage::All(count));
    }
    let mut count = 0;
    for seed in (0..).step_by(ENDINGS_PER_SAMPLE as usize) {
        let sample = check_sampled(&hinted, &start, ENDINGS_PER_SAMPLE, seed, budget.clone());
        let Some(more) = finished(sample)? else { break };
        count += more;
    }
    Ok(if count == 0 { Coverage::Nothing } else { Coverage::Sample(count) })
}

/// Returns the report that lists what was checked. `scope` is a phrase that says which positions were checked, such as
/// "a sample of 500 positions".
fn report(game: &OwnGame, scope: &str) -> String {
    let (of_rules, of_hints) = if repeats(game.rules(), &game.start) {
        (
            "each has a move",
            "positions with the same key or index have matching moves; if the game lists predecessors, none is missing, and those that were sampled are correct",
        )
    } else {
        (
            "each has a move, none can repeat, and the scores are within range",
            "the key, and any index, parts and hints, agree with plain minimax",
        )
    };
    let mut text = format!("No fault was found in {scope}:\n  - {of_rules}\n");
    if game.erased.needs.checks == Checks::RulesAndHints {
        text += &format!("  - {of_hints}\n");
    }
    text + &format!(
        "No fault was found in the first {POSITIONS_FOR_MOVES} moves of {GAMES_FOR_MOVES} random games:\n  \
         - the moves are always listed in the same order, and each has a unique name that a user can type\n\n\
         No check can tell whether these are the rules that you meant.\n"
    )
}
