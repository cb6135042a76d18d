//! Plays the random game that the `check` command prints at the end of its report.
//!
//! If `Game::outcome` has the wrong sign, the rules are still consistent, so no automatic check can detect the mistake.
//! But a person who reads the printed game will see that the wrong player wins.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use game_shell::erased::{Move, Rules};
use game_shell::problem::AnyProblem;
use game_shell::situation::{Situation, repeats};
use game_shell::text::{BOLD, counted, filled, paint};
use game_terminal::failure::Failure;
use search::{Budget, Error, Score};

use crate::fault::Fault;
use crate::problem::OwnGame;

/// The maximum number of random games to play while looking for a game that has a winner. A drawn game would not reveal
/// a wrong sign in `Game::outcome`.
const MOST_GAMES: u32 = 200;
const MOST_TIME: Duration = Duration::from_secs(2);
/// If the rules let positions repeat, a random game might never end, so it is abandoned after this many moves.
const MOST_MOVES_IF_IT_REPEATS: u64 = 10_000;
const MOST_SHOWN_MOVES: usize = 40;
const LINE_WIDTH: usize = 80;

struct FinishedGame<'a> {
    length: u64,
    /// The last `MOST_SHOWN_MOVES` moves, each paired with the `Situation` in which it was played.
    last_moves: VecDeque<(Situation<'a, Rules>, Move)>,
    end: Situation<'a, Rules>,
    outcome: Score,
}

impl FinishedGame<'_> {
    fn has_winner(&self) -> bool {
        self.end.lead.saturating_add(self.outcome) != 0
    }
}

/// Returns the transcript of a random game. Plays games until one has a winner, and falls back to a drawn game if none
/// does. Stops playing after `MOST_TIME`, or earlier if `budget` runs out of time.
pub(crate) fn text(game: &OwnGame, budget: &Budget) -> Result<String, Failure> {
    let deadline = Instant::now() + budget.time_left().unwrap_or(MOST_TIME).min(MOST_TIME);
    let must_stop = || budget.is_cancelled() || Instant::now() > deadline;
    let start = Situation::new(game.rules(), &game.start.without_moves());
    let mut drawn = None;
    for seed in 0..MOST_GAMES {
        match play(game, &start, seed, &must_stop)? {
            Some(finished) if finished.has_winner() => return Ok(shown(&start, &finished)),
            finished => drawn = drawn.or(finished),
        }
    }
    Ok(match drawn {
        Some(finished) => shown(&start, &finished),
        None => "No game of random moves came to an end in time, so none is shown. \
                 Use `explain` on a position near the end.\n"
            .into(),
    })
}

/// Plays one random game chosen by `seed`. Returns `None` if the game does not end within the time or move limit.
fn play<'a>(
    game: &OwnGame,
    start: &Situation<'a, Rules>,
    seed: u32,
    must_stop: &dyn Fn() -> bool,
) -> Result<Option<FinishedGame<'a>>, Failure> {
    let rules = start.game;
    let most_moves =
        if repeats(rules, &start.position) { MOST_MOVES_IF_IT_REPEATS } else { u64::MAX };
    let mut now = start.clone();
    let mut last_moves = VecDeque::new();
    for length in 0..most_moves {
        if let Some(outcome) = rules.outcome(&now.position) {
            return Ok(Some(FinishedGame { length, last_moves, end: now, outcome }));
        }
        if must_stop() {
            break;
        }
        let moves = rules.moves(&now.position);
        if moves.is_empty() {
            return Err(game.failure_in(&now.position, &Fault::Search(Error::NoMoves)));
        }
        let random = BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, length));
        let mv = moves[(random % moves.len() as u64) as usize];
        if last_moves.len() == MOST_SHOWN_MOVES {
            last_moves.pop_front();
        }
        let next = now.after(mv);
        last_moves.push_back((now, mv));
        now = next;
    }
    Ok(None)
}

fn shown(start: &Situation<'_, Rules>, finished: &FinishedGame<'_>) -> String {
    let FinishedGame { length, last_moves, end, outcome } = finished;
    let mut text = format!("To find out, read this game of random moves:\n\n{}\n", start.draw());
    if let Some((before, _)) = last_moves.back() {
        let left_out = length - last_moves.len() as u64;
        let mut items = Vec::new();
        if left_out > 0 {
            items.push(format!("… {} …", counted(left_out, "move")));
        }
        items.extend(last_moves.iter().map(|(now, mv)| now.signed_move(*mv)));
        text += &format!("{}\n\n{}\n", filled(&items, "  ", LINE_WIDTH).join("\n"), end.draw());
        text += &format!("The last move was by {}. ", before.who());
    }
    text += &format!("The outcome is {outcome} for {}, who would move next.\n", end.who());
    text + &paint(BOLD, format!("Game over: {}.", end.verdict(*outcome))) + "\n"
}
