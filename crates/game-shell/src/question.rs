//! The questions that can be asked about a position. A question that does not need the exact value, such as who wins,
//! can be much cheaper to answer.

use std::ops::RangeInclusive;

use search::{Bounds, Error, Game, MAX_SCORE, Score, Solver};

use crate::erased::Move;

#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// Asks for the value, and for the first move in `Game::moves` order that achieves it.
    BestMove,
    /// Asks for the first winning move, if there is one. The game's values must all be `win`, 0 or `-win`.
    FirstWin { win: Score },
    /// Asks who finishes with more points, given that the player to move is now `lead` points ahead.
    Winner { lead: Score, can_tie: bool },
}

/// The answer to a [`Question`].
///
/// An answer leaves out anything extra that the search happened to prove. As a result, every algorithm returns the
/// same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer<M = Move> {
    /// The bounds that this answer puts on the position's value. For example, "no winning move" means a draw or a
    /// loss.
    pub range: Bounds,
    /// The first move that is worth at least `range.lower()`, or `None` if the answer does not include a move.
    pub best_move: Option<M>,
}

impl<M> Answer<M> {
    /// Returns the exact value if the question asked for it. Otherwise returns some value within `range`.
    #[inline]
    pub fn value(&self) -> Score {
        self.range.lower().or(self.range.upper()).unwrap_or(0)
    }
}

impl Question {
    /// Answers the question for `root`, searching only as much as the question requires.
    #[inline(always)]
    pub fn ask<G: Game>(
        self,
        solver: &mut Solver<G>,
        root: &G::Position,
    ) -> Result<Answer<G::Move>, Error<G::Move>> {
        Ok(match self {
            Self::BestMove => {
                solver.solve(root).map(|found| self.answer(found.value, found.best_move))?
            }
            Self::FirstWin { win } => self.answer(win, solver.first_move_reaching(root, win)?),
            Self::Winner { lead, .. } if solver.reaches(root, 1 - lead)? => {
                self.answer(1 - lead, None)
            }
            Self::Winner { lead, can_tie: true } if solver.reaches(root, -lead)? => {
                self.answer(-lead, None)
            }
            Self::Winner { lead, .. } => self.answer(-1 - lead, None),
        })
    }

    /// Builds the answer from the position's value and its first best move.
    #[inline]
    pub fn answer<M>(self, value: Score, best_move: Option<M>) -> Answer<M> {
        let (range, best_move) = match self {
            Self::BestMove => (Bounds::exact(value), best_move),
            Self::FirstWin { win } if value >= win && best_move.is_some() => {
                (Bounds::at_least(win), best_move)
            }
            Self::FirstWin { win } => (Bounds::at_most(win - 1), None),
            Self::Winner { lead, .. } if value > -lead => (Bounds::at_least(1 - lead), None),
            Self::Winner { lead, .. } if value < -lead => (Bounds::at_most(-1 - lead), None),
            Self::Winner { lead, .. } => (Bounds::exact(-lead), None),
        };
        Answer { range, best_move }
    }

    /// Returns the targets `t` for which the search must still test `value >= t`. The position's value is known to lie
    /// in `range`.
    ///
    /// A test is needed if it affects the answer and `range` does not already decide it. No test is needed if every
    /// value in `range` gives the same answer.
    pub fn open_targets(self, range: Bounds) -> RangeInclusive<Score> {
        let (least, most) = match self {
            Self::BestMove => (-MAX_SCORE + 1, MAX_SCORE),
            Self::FirstWin { win } => (win, win),
            Self::Winner { lead, .. } => (-lead, 1 - lead),
        };
        range.lower().map_or(least, |lower| least.max(lower + 1))
            ..=range.upper().map_or(most, |upper| most.min(upper))
    }

    /// Returns true if the answer includes a move when the position has this `value`.
    pub fn names_a_move(self, value: Score) -> bool {
        self.answer(value, Some(())).best_move.is_some()
    }

    /// Returns the answer if the known bounds are enough to determine it.
    ///
    /// - `range` holds the bounds on the position's value.
    /// - `moves` pairs each legal move with the bounds on that move's value, in `Game::moves` order.
    pub fn settled_by<M: Copy>(self, range: Bounds, moves: &[(M, Bounds)]) -> Option<Answer<M>> {
        let value =
            range.lower().or(range.upper()).filter(|_| self.open_targets(range).is_empty())?;
        if !self.names_a_move(value) {
            return Some(self.answer(value, None));
        }
        let &(first, worth) =
            moves.iter().find(|(_, worth)| worth.upper().is_none_or(|upper| upper >= value))?;
        (worth.lower() >= Some(value)).then(|| self.answer(value, Some(first)))
    }

    /// Returns a number that divides every possible value of a position. A journal (a file of proofs) stores each
    /// value divided by this number.
    pub fn unit(self) -> Score {
        if let Self::FirstWin { win } = self { win } else { 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_leaves_a_target_open_only_if_its_values_have_different_answers() {
        let winner = |lead| Question::Winner { lead, can_tie: true };
        for question in
            [Question::BestMove, Question::FirstWin { win: 3 }, winner(0), winner(-2), winner(1)]
        {
            let answer = |value| question.answer(value, Some(()));
            for lower in -3..=3 {
                for upper in lower..=3 {
                    let is_settled = (lower..=upper).all(|value| answer(value) == answer(lower));
                    let open = question.open_targets(Bounds::new(lower, upper));
                    assert_eq!(open.is_empty(), is_settled, "{question:?}, {lower} to {upper}");
                }
            }
        }
    }

    #[test]
    fn a_best_move_is_settled_only_once_the_moves_before_it_are_known_to_be_worse() {
        let best_move = |first: Bounds| {
            let moves = [('a', first), ('b', Bounds::exact(2))];
            Question::BestMove.settled_by(Bounds::exact(2), &moves)?.best_move
        };
        assert_eq!(best_move(Bounds::at_most(1)), Some('b'));
        assert_eq!(best_move(Bounds::at_most(2)), None);
        assert_eq!(best_move(Bounds::exact(2)), Some('a'));
    }
}
