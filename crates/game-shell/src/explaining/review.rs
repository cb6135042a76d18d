//! Reviews the moves of a game, to find the mistakes and how much each one cost.

use search::Score;

use crate::notation::Notation;
use crate::question::Answer;
use crate::situation::Situation;
use crate::text::{is_infinite, signed};

/// A move that was played, and how it compares with the best move. Values are from the point of view of the player who
/// made the move. They are the search's own scores, which leave out any points scored earlier.
pub struct Reviewed<'a, N: Notation + ?Sized> {
    pub before: Situation<'a, N>,
    pub mv: N::Move,
    /// The value of `mv`, if it is proven.
    pub worth: Option<Score>,
    /// The value of the position before the move, and the first of the best moves in that position.
    pub best: Option<Answer<N::Move>>,
}

/// Reviews each of `moves`, played from `start`.
///
/// The review works backwards from the last move, because earlier positions are harder to solve. It stops when `solve`
/// returns `None`, which means that a position could not be solved. The earlier moves are then left without values.
pub fn review<'a, N: Notation + ?Sized, E>(
    start: &Situation<'a, N>,
    moves: &[N::Move],
    mut solve: impl FnMut(&N::Position) -> Result<Option<Answer<N::Move>>, E>,
) -> Result<Vec<Reviewed<'a, N>>, E> {
    let unreviewed = |(before, mv)| Reviewed { before, mv, worth: None, best: None };
    let mut all: Vec<_> = start.along(moves).into_iter().map(unreviewed).collect();
    let mut next_value = None;
    for one in all.iter_mut().rev() {
        let step = start.game.play(&one.before.position, one.mv);
        if next_value.is_none() {
            next_value = solve(step.position())?.map(|solution| solution.value());
        }
        let Some(next) = next_value else { break };
        one.worth = Some(step.worth(next));
        one.best = solve(&one.before.position)?;
        let Some(best) = one.best else { break };
        next_value = Some(best.value());
    }
    Ok(all)
}

impl<N: Notation + ?Sized> Reviewed<'_, N> {
    /// Returns the best result that the player could force before the move, and the best result that the player can
    /// force after the move. Both include the points scored so far. A result is `None` if it is unproven.
    pub fn results(&self) -> [Option<Score>; 2] {
        [self.best.map(|best| best.value()), self.worth]
            .map(|value| value.map(|value| self.before.result(value)))
    }

    pub fn is_mistake(&self) -> bool {
        matches!(self.results(), [Some(before), Some(after)] if after < before)
    }

    /// Returns a comment to print after the move's name, such as `turns a win into a draw; (1,2) was best`.
    pub fn judgement(&self) -> String {
        let Self { before: now, best, .. } = self;
        let is_margin = now.game.win().is_none();
        let name = |result: Score| match result {
            _ if is_margin => signed(result),
            1.. => "a win".into(),
            0 => "a draw".into(),
            _ => "a loss".into(),
        };
        let better =
            best.and_then(|best| best.best_move).map(|mv| now.move_name(mv)).unwrap_or_default();
        match self.results() {
            [Some(before), Some(after)]
                if after < before && is_margin && !is_infinite(before) && !is_infinite(after) =>
            {
                format!(
                    "throws away {}: {} becomes {}; {better} was best",
                    before - after,
                    name(before),
                    name(after)
                )
            }
            [Some(before), Some(after)] if after < before => {
                format!("turns {} into {}; {better} was best", name(before), name(after))
            }
            [Some(before), _] if before < 0 && !is_margin => "is in a lost position".into(),
            [Some(before), _] => format!("keeps {}", name(before)),
            [None, Some(after)] => {
                format!("leaves {}; a better move is not ruled out", name(after))
            }
            [None, None] => "is not proven good or bad".into(),
        }
    }
}
