//! Finds the quickest win or the longest defence with a depth-limited search.
//!
//! One player, the *winner*, wants the game to end soon, and the *loser* wants to delay the end. Normally the
//! position's value says who the winner is. The exception is [`Endless::Loss`](crate::Endless::Loss), where endless
//! play counts as a loss for one player. That player needs the game to end, and so takes the role of the winner.
//!
//! The search asks whether the winner can reach a *goal*: either get a given score within `n` plies, or get a higher
//! score in any number of plies. The smallest `n` for which the winner can reach the goal is the length of the game
//! under best play.
//!
//! The search tries all of `Game::moves`, because `Game::candidates` may omit the quickest win. It uses no
//! transposition table, because positions with equal keys may take different numbers of moves to finish.
//!
//! `solver/quickest.rs` also finds the quickest win. That search has no depth limit, and runs only after the position's
//! value is proven.

use crate::budget::{Meter, Recursive, Stack};
use crate::game::{Bounds, Game, Score, Step, in_range, non_empty, position_bytes};
use crate::halt::Halt;

/// The result of the search: the winner's quickest wins, or the loser's longest defences.
pub(crate) struct BestByLength<M> {
    /// The best moves, in the order of `Game::moves`. Each move is proven to achieve the `value` that was passed to the
    /// search. The list is empty if the search was too shallow to prove this for any move.
    pub moves: Vec<M>,
    /// Whether it is proven that a deeper search would find no better move.
    pub is_proven: bool,
}

/// The result that the winner needs from a position: either `score` within `plies_left` plies, or a higher score in any
/// number of plies.
#[derive(Clone, Copy)]
struct Goal {
    is_winners_turn: bool,
    score: i64,
    /// The number of plies within which the game must end, or `None` if getting `score` is enough however long it
    /// takes.
    plies_left: Option<usize>,
}

impl Goal {
    /// Converts a gain for the player to move into a gain for the winner.
    fn for_winner(self, movers_gain: Score) -> i64 {
        if self.is_winners_turn { movers_gain.into() } else { -i64::from(movers_gain) }
    }

    /// Returns the equivalent goal for an unfinished position.
    ///
    /// At least one more ply will be played. So if `plies_left` is 0, it is too late to get `score`, and the winner
    /// needs a higher score instead.
    fn in_unfinished_game(self) -> Self {
        if self.plies_left == Some(0) {
            Self { score: self.score + 1, plies_left: None, ..self }
        } else {
            self
        }
    }

    /// Returns the goal for the position after `step`.
    fn after<P>(self, step: &Step<P>) -> Result<Self, Halt> {
        let goal = self.in_unfinished_game();
        Ok(Self {
            is_winners_turn: goal.is_winners_turn == step.again,
            score: goal.score - goal.for_winner(in_range(step.points())?),
            plies_left: goal.plies_left.map(|moves| moves - 1),
        })
    }
}

/// The assumption made about a position that is still undecided at the depth limit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Horizon {
    /// Assume that the winner misses the goal. If the search finds that the winner reaches the goal despite this
    /// assumption, the result is proven.
    Pessimistic,
    /// Assume that the winner reaches the goal. If the search finds that the winner misses the goal despite this
    /// assumption, the result is proven.
    Optimistic,
}

pub(crate) struct QuickEndSearch<'s, 'm, G> {
    pub game: &'s G,
    pub meter: &'s mut Meter<'m>,
    pub depth: usize,
    /// The bytes that the solver already uses for its transposition table and its tabulations (tables of solved
    /// positions). These bytes count against the memory cap.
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
    /// Returns the moves that get `value` soonest, when the winner is to move.
    ///
    /// The position must be unfinished, and `self.depth` must be at least 1.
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

    /// Returns the moves that get `value` and delay the end longest, when the loser is to move.
    ///
    /// The search may find no forced end within the depth limit. It then returns every move that is proven to make the
    /// game last beyond that limit.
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

    /// Returns the smallest `n` for which the winner is proven to reach the goal `within(n)`, or `None` if there is
    /// none up to the depth limit.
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

    /// If the winner is to move, returns the moves that reach `goal`. If the loser is to move, returns the moves that
    /// stop the winner from reaching `goal`.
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

    /// Returns whether the winner can force `goal` from `position`. `horizon` says what to assume about a position that
    /// is still undecided at the depth limit.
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
        // `Game::bounds` says nothing about the length of the game. So if the goal has a limit on plies, a lower bound
        // proves the goal only if it is above `goal.score`, because a higher score is allowed to take any number of
        // plies.
        let score_at_any_length = goal.score + i64::from(goal.plies_left.is_some());
        if winners_value.lower().is_some_and(|lower| i64::from(lower) >= score_at_any_length) {
            return Ok(true);
        }
        if ply >= self.depth {
            return Ok(horizon == Horizon::Optimistic);
        }

        let moves = non_empty(self.game.moves(position))?;
        let bytes = position_bytes(self.game, position) + moves.heap_bytes();
        // The winner needs only one move that reaches the goal, and the loser needs only one that prevents it.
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
