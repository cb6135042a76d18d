//! Playouts: fast, random games that estimate how good a position is.

use crate::budget::Meter;
use crate::game::{Game, MAX_SCORE, Score, in_range, non_empty};
use crate::halt::Halt;
use crate::random::Random;

/// The maximum number of moves in a playout. A limit is needed because a game whose positions repeat might never end. A
/// playout that reaches the limit uses `Game::estimate` in place of the game's outcome.
const MAX_MOVES: usize = 400;

/// Plays one random game from `start`, and returns its result for the player to move there.
///
/// Appends that player's moves to `played[0]`, and the opponent's to `played[1]`. Uses `Game::playout` if the game
/// implements it.
pub(crate) fn play_out<G: Game>(
    game: &G,
    start: &G::Position,
    random: &mut Random,
    played: &mut [Vec<G::Move>; 2],
    meter: &mut Meter<'_>,
) -> Result<Score, Halt> {
    if let Some(value) = game.playout(start, random.word(), played) {
        meter.count(played[0].len() + played[1].len());
        return Ok(value.clamp(-MAX_SCORE, MAX_SCORE));
    }
    let mut position = start.clone();
    let mut player = 0;
    let mut lead = 0;
    let for_first = |score: Score, player: usize| if player == 0 { score } else { -score };
    for _ in 0..MAX_MOVES {
        meter.visit(0)?;
        if let Some(value) = game.outcome(&position).or_else(|| game.bounds(&position).value()) {
            return in_range(lead + for_first(in_range(value)?, player));
        }
        let moves = non_empty(game.candidates(&position))?;
        // If the game implements `Game::candidates`, the most promising moves come first, so make each move half as
        // likely as the previous move in the list. Otherwise choose uniformly.
        let draw = random.word();
        let index = if moves.is_unranked() { draw } else { draw.trailing_zeros().into() };
        let mv = moves[index as usize % moves.len()];
        let step = game.play(&position, mv);
        played[player].push(mv);
        lead = in_range(lead + for_first(in_range(step.points())?, player))?;
        position = step.position;
        player ^= usize::from(!step.again);
    }
    Ok((lead + for_first(game.estimate(&position).clamp(-MAX_SCORE, MAX_SCORE), player))
        .clamp(-MAX_SCORE, MAX_SCORE))
}
