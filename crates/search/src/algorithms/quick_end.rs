//! The quickest win and the longest defence, as far as a search to a limited depth shows them.
//!
//! One player, the *winner*, wants the game to end. That is also the player for whom endless play is an
//! [`Endless::Loss`](crate::Endless::Loss). The search asks: can the
//! winner get more than a given score, or just that score within n moves? The least such n is the length of best play.
//! It tries all `moves` and keeps no table, since candidates and keys say nothing of lengths. `solver/quickest.rs` asks
//! the same with no limit on the depth, once the value is proven.

use crate::budget::{Meter, Recursive, Stack};
use crate::game::{Bounds, Game, Score, Step, in_range, non_empty, position_bytes};
use crate::halt::Halt;

/// The best moves that end the game soonest for the winner, or latest for the loser, in the order of `moves`.
pub(crate) struct BestByLength<M> {
    /// Each is proven to get the score. There are none if the depth is too small to show that.
    pub moves: Vec<M>,
    /// Is it proven that no other move does better, however deep one looks?
    pub is_proven: bool,
}

/// What the winner has to get from a position.
#[derive(Clone, Copy)]
struct Goal {
    is_winners_turn: bool,
    score: i64,
    /// If the game takes more moves than this, only a higher score will do. `None` if any length will do.
    plies_left: Option<usize>,
}

impl Goal {
    fn for_winner(self, movers_gain: Score) -> i64 {
        if self.is_winners_turn { movers_gain.into() } else { -i64::from(movers_gain) }
    }

    /// The same goal in a position where the game is not over, and so takes at least one more move. If no ply is left for
    /// that, the winner needs a higher score instead.
    fn in_unfinished_game(self) -> Self {
        if self.plies_left == Some(0) {
            Self { score: self.score + 1, plies_left: None, ..self }
        } else {
            self
        }
    }

    fn after<P>(self, step: &Step<P>) -> Result<Self, Halt> {
        let goal = self.in_unfinished_game();
        Ok(Self {
            is_winners_turn: goal.is_winners_turn == step.again,
            score: goal.score - goal.for_winner(in_range(step.points())?),
            plies_left: goal.plies_left.map(|moves| moves - 1),
        })
    }
}

/// What a position counts as if it is still open at the full depth.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Horizon {
    /// It misses the goal, so a result of `true` is a proof.
    Pessimistic,
    /// It reaches the goal, so a result of `false` is a proof.
    Optimistic,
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
    ) -> Result<BestByLength<G::Move>, Halt> {
        let within =
            |moves| Goal { is_winners_turn: true, score: value.into(), plies_left: Some(moves) };
        let Some(length) = self.fewest_plies(position, within)? else {
            return Ok(BestByLength { moves: Vec::new(), is_proven: false });
        };
        let moves = self.deciding_moves(position, within(length), Horizon::Pessimistic)?;
        let may_be_quicker =
            self.is_reached(position, within(length - 1), Horizon::Optimistic, 0)?;
        Ok(BestByLength { moves, is_proven: !may_be_quicker })
    }

    /// The loser's moves that get `value` latest. If the end is beyond the depth, they are those that outlast the depth.
    pub fn longest_defences(
        &mut self,
        position: &G::Position,
        value: Score,
    ) -> Result<BestByLength<G::Move>, Halt> {
        let score = -i64::from(value);
        let within = |moves| Goal { is_winners_turn: false, score, plies_left: Some(moves) };
        let length = self.fewest_plies(position, within)?;
        let outlasted = length.map_or(self.depth, |length| length - 1);
        let moves = self.deciding_moves(position, within(outlasted), Horizon::Optimistic)?;
        let is_proven = length.is_some() && !moves.is_empty();
        Ok(BestByLength { moves, is_proven })
    }

    /// The fewest moves `within` which the goal is proven to be reached.
    fn fewest_plies(
        &mut self,
        position: &G::Position,
        within: impl Fn(usize) -> Goal,
    ) -> Result<Option<usize>, Halt> {
        for moves in 1..=self.depth {
            if self.is_reached(position, within(moves), Horizon::Pessimistic, 0)? {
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
            if self.is_reached(&step.position, goal.after(&step)?, horizon, 1)?
                == goal.is_winners_turn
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
        let goal = goal.in_unfinished_game();
        let hinted = self.game.bounds(position).intersect(Bounds::of_all_values(self.game.win()));
        let winners_value = hinted.consistent()?.shifted(0, !goal.is_winners_turn);
        if winners_value.upper().is_some_and(|upper| i64::from(upper) < goal.score) {
            return Ok(false);
        }
        // A hint knows no lengths, so it reaches a goal only where the length does not matter.
        let score_at_any_length = goal.score + i64::from(goal.plies_left.is_some());
        if winners_value.lower().is_some_and(|lower| i64::from(lower) >= score_at_any_length) {
            return Ok(true);
        }
        if ply >= self.depth {
            return Ok(horizon == Horizon::Optimistic);
        }

        let moves = non_empty(self.game.moves(position))?;
        let bytes = position_bytes(self.game, position) + moves.heap_bytes();
        // The winner needs one move that reaches the goal, and the loser one that denies it.
        for &mv in &moves {
            let step = self.game.play(position, mv);
            let next = goal.after(&step)?;
            let is_reached = self
                .holding(bytes, |this| this.is_reached(&step.position, next, horizon, ply + 1))?;
            if is_reached == goal.is_winners_turn {
                return Ok(is_reached);
            }
        }
        Ok(!goal.is_winners_turn)
    }
}
