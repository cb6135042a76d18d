//! One quick game to the end.

use crate::budget::Meter;
use crate::game::{Game, MAX_SCORE, Score, in_range, non_empty};
use crate::halt::Halt;
use crate::random::Random;

/// A game that lasts longer, as one that repeats may, ends on its estimate.
const MOST_MOVES: usize = 400;

/// Its value for the mover, whose moves are added to the first list.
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
    for _ in 0..MOST_MOVES {
        meter.visit(0)?;
        if let Some(value) = game.outcome(&position).or_else(|| game.bounds(&position).value()) {
            return in_range(lead + for_first(in_range(value)?, player));
        }
        let moves = non_empty(game.candidates(&position))?;
        // In the game's own order, each move is half as likely as the one before.
        let draw = random.word();
        let mv = moves[if moves.is_unranked() { draw } else { draw.trailing_zeros().into() }
            as usize
            % moves.len()];
        let step = game.play(&position, mv);
        played[player].push(mv);
        lead = in_range(lead + for_first(in_range(step.points())?, player))?;
        position = step.position;
        player ^= usize::from(!step.again);
    }
    Ok((lead + for_first(game.estimate(&position).clamp(-MAX_SCORE, MAX_SCORE), player))
        .clamp(-MAX_SCORE, MAX_SCORE))
}
