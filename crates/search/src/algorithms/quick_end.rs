//! The quickest win and the longest defence, as far as a search to a limited depth shows them.
//!
//! One player, the *winner*, wants the game to end. In a game with costs that is the payer. The search asks: can the
//! winner get more than a given score, or just that score within n moves? The least such n is the length of best play.
//! It tries all `moves` and keeps no table, since candidates and keys say nothing of lengths.

use crate::budget::{Meter, Recursive, Stack};
use crate::game::{Bounds, Game, Score, Step, in_range, non_empty, position_bytes};
use crate::halt::Halt;

/// The best moves that end the game soonest for the winner, or latest for the loser, in the order of `moves`.
pub(crate) struct QuickestMoves<M> {
    /// Each is proven to get the score. There are none if the depth is too small to show that.
    pub moves: Vec<M>,
    /// Is it proven that no other move does better, however deep one looks?
    pub is_proven: bool,
}

/// What the winner has to get from a position.
#[derive(Clone, Copy)]
struct Goal {
    winner_moves: bool,
    score: i64,
    /// If the game takes more moves than this, only a higher score will do. `None` if any length will do.
    moves: Option<usize>,
}

impl Goal {
    fn for_winner(self, movers_gain: Score) -> i64 {
        if self.winner_moves { movers_gain.into() } else { -i64::from(movers_gain) }
    }

    /// The same goal in a position where the game is not over, and so takes at least one more move.
    fn unfinished(self) -> Self {
        if self.moves == Some(0) {
            Self { score: self.score + 1, moves: None, ..self }
        } else {
            self
        }
    }

    fn after<P>(self, step: &Step<P>) -> Result<Self, Halt> {
        let goal = self.unfinished();
        Ok(Self {
            winner_moves: goal.winner_moves == step.again,
            score: goal.score - goal.for_winner(in_range(step.points)?),
            moves: goal.moves.map(|moves| moves - 1),
        })
    }
}

/// What a position counts as if it is still open at the full depth.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Horizon {
    /// A goal that is reached in spite of this is proven to be reached.
    Missed,
    /// A goal that is missed in spite of this is proven to be missed.
    Reached,
}

pub(crate) struct QuickEndSearch<'s, 'm, G> {
    pub game: &'s G,
    pub meter: &'s mut Meter<'m>,
    pub depth: usize,
    /// What the solver's tables hold of the memory cap.
    pub table_bytes: usize,
}

impl<G> Recursive for QuickEndSearch<'_, '_, G> {
    fn stack(&mut self) -> &mut Stack {
        &mut self.meter.stack
    }

    fn reserve(&mut self, stack_bytes: usize) -> usize {
        self.table_bytes.saturating_add(stack_bytes)
    }
}

impl<G: Game> QuickEndSearch<'_, '_, G> {
    /// The winner's moves that get `value` soonest. The position is not finished, and the depth is not 0.
    pub fn quickest_wins(
        &mut self,
        position: &G::Position,
        value: Score,
    ) -> Result<QuickestMoves<G::Move>, Halt> {
        let within = |moves| Goal { winner_moves: true, score: value.into(), moves: Some(moves) };
        let Some(length) = self.length(position, within)? else {
            return Ok(QuickestMoves { moves: Vec::new(), is_proven: false });
        };
        let moves = self.deciding_moves(position, within(length), Horizon::Missed)?;
        let may_be_quicker = self.is_reached(position, within(length - 1), Horizon::Reached, 0)?;
        Ok(QuickestMoves { moves, is_proven: !may_be_quicker })
    }

    /// The loser's moves that get `value` latest. If the end is beyond the depth, they are those that outlast the depth.
    pub fn longest_defences(
        &mut self,
        position: &G::Position,
        value: Score,
    ) -> Result<QuickestMoves<G::Move>, Halt> {
        let score = -i64::from(value);
        let within = |moves| Goal { winner_moves: false, score, moves: Some(moves) };
        let length = self.length(position, within)?;
        let outlasted = length.map_or(self.depth, |length| length - 1);
        let moves = self.deciding_moves(position, within(outlasted), Horizon::Reached)?;
        let is_proven = length.is_some() && !moves.is_empty();
        Ok(QuickestMoves { moves, is_proven })
    }

    /// The fewest moves `within` which the goal is proven to be reached.
    fn length(
        &mut self,
        position: &G::Position,
        within: impl Fn(usize) -> Goal,
    ) -> Result<Option<usize>, Halt> {
        for moves in 1..=self.depth {
            if self.is_reached(position, within(moves), Horizon::Missed, 0)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The moves by which the winner reaches the goal, or by which the loser denies it.
    fn deciding_moves(
        &mut self,
        position: &G::Position,
        goal: Goal,
        horizon: Horizon,
    ) -> Result<Vec<G::Move>, Halt> {
        let mut deciding = Vec::new();
        for mv in self.game.moves(position) {
            let step = self.game.play(position, mv);
            if self.is_reached(&step.position, goal.after(&step)?, horizon, 1)? == goal.winner_moves
            {
                deciding.push(mv);
            }
        }
        Ok(deciding)
    }

    fn is_reached(
        &mut self,
        position: &G::Position,
        goal: Goal,
        horizon: Horizon,
        ply: usize,
    ) -> Result<bool, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.is_reached(position, goal, horizon, ply))?;
        }
        self.meter.visit(ply)?;
        if let Some(outcome) = self.game.outcome(position) {
            return Ok(goal.for_winner(in_range(outcome)?) >= goal.score);
        }
        let goal = goal.unfinished();
        let hinted = self.game.bounds(position).intersect(Bounds::of_all_values(self.game.win()));
        let winners_value = hinted.consistent()?.shifted(0, !goal.winner_moves);
        if winners_value.upper().is_some_and(|upper| i64::from(upper) < goal.score) {
            return Ok(false);
        }
        // A hint knows no lengths, so it reaches a goal only where the length does not matter.
        let score_at_any_length = goal.score + i64::from(goal.moves.is_some());
        if winners_value.lower().is_some_and(|lower| i64::from(lower) >= score_at_any_length) {
            return Ok(true);
        }
        if ply >= self.depth {
            return Ok(horizon == Horizon::Reached);
        }

        let moves = non_empty(self.game.moves(position))?;
        let bytes = position_bytes(self.game, position) + moves.heap_bytes();
        // The winner needs one move that reaches the goal, and the loser one that denies it.
        for &mv in &moves {
            let step = self.game.play(position, mv);
            let next = goal.after(&step)?;
            let is_reached = self
                .holding(bytes, |this| this.is_reached(&step.position, next, horizon, ply + 1))?;
            if is_reached == goal.winner_moves {
                return Ok(is_reached);
            }
        }
        Ok(!goal.winner_moves)
    }
}
