//! Finds the quickest win against the longest defence, by iterative deepening.
//!
//! The *winner* is the player to move if the position's value is positive, and the opponent if it is negative.
//!
//! `Game::candidates` may omit the quickest of several wins, so this search tries all of `Game::moves`. Positions with
//! equal keys may take different numbers of moves to finish, so this search caches its results by whole position
//! instead of by key. It uses `Game::bounds` and the solver's transposition table only to learn the values of
//! positions, never the number of moves.

use std::hash::Hash;

use super::method::Method;
use super::query::Query;
use crate::algorithms::History;
use crate::budget::{Recursive, Stack};
use crate::game::{Bounds, Game, INFINITY, Score, in_range, non_empty};
use crate::halt::Halt;
use crate::heap::heap_bytes;
use crate::transposition::{Entry, MemoryShares, TranspositionTable, hash_of};

/// A position, and the score that the winner must achieve from it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Goal<P> {
    position: P,
    winner_moves: bool,
    /// The score to achieve, from the winner's viewpoint.
    score: Score,
}

struct LengthSearch<'q, 'a, G: Game> {
    query: &'q mut Query<'a, G, ()>,
    /// Proven bounds on the number of moves needed to achieve each goal.
    lengths: TranspositionTable<Goal<G::Position>>,
    /// The history heuristic's statistics for move ordering: index 0 for the loser, and 1 for the winner.
    history: [History<G::Move>; 2],
}

impl<'a, G: Game<Position: Eq + Hash>> Query<'a, G, ()> {
    pub fn ends_in(&mut self, position: &G::Position) -> Result<Option<usize>, Halt> {
        let Some(goal) = self.goal(position)? else { return Ok(None) };
        if self.method == Method::Tabulate && self.game.outcome(position).is_none() {
            return Ok(
                (goal.score != INFINITY).then_some(self.quickest_tabulated_line(position)?.len())
            );
        }
        self.length_search().length(&goal).map(Some)
    }

    pub fn quickest_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Halt> {
        let Some(mut goal) = self.goal(position)? else { return self.best_line(position) };
        if self.method == Method::Tabulate && self.game.outcome(position).is_none() {
            return self.quickest_tabulated_line(position);
        }
        let mut length_search = self.length_search();
        let mut line = Vec::new();
        for left in (0..length_search.length(&goal)?).rev() {
            let (mv, next) = length_search.first_move(&goal, left, line.len())?;
            line.push(mv);
            goal = next;
        }
        Ok(line)
    }

    /// Solves `position` and returns the winner's goal there, or `None` if the value is 0.
    fn goal(&mut self, position: &G::Position) -> Result<Option<Goal<G::Position>>, Halt> {
        let value = self.value(position, 0)?;
        let goal = Goal { position: position.clone(), winner_moves: value > 0, score: value.abs() };
        Ok((value != 0).then_some(goal))
    }

    fn length_search(&mut self) -> LengthSearch<'_, 'a, G> {
        let lengths = TranspositionTable::new(MemoryShares::for_proofs(self.shares.spare));
        LengthSearch { query: self, lengths, history: [const { History::new() }; 2] }
    }
}

impl<G: Game> Recursive for LengthSearch<'_, '_, G> {
    fn stack(&mut self) -> &mut Stack {
        self.query.stack()
    }

    fn reserve(&mut self, stack_bytes: usize) -> usize {
        self.query.reserve(stack_bytes)
    }
}

impl<G: Game<Position: Eq + Hash>> LengthSearch<'_, '_, G> {
    fn length(&mut self, goal: &Goal<G::Position>) -> Result<usize, Halt> {
        for moves in 0..=self.query.meter.max_depth {
            if self.is_reached(goal, moves, 0)? {
                return Ok(moves);
            }
        }
        Err(Halt::TooDeep)
    }

    /// Returns the next move of the quickest line, and the goal after that move. The move must keep the position's
    /// value, and best play after it must last exactly `left` moves. If several moves qualify, this returns the first.
    fn first_move(
        &mut self,
        goal: &Goal<G::Position>,
        left: usize,
        ply: usize,
    ) -> Result<(G::Move, Goal<G::Position>), Halt> {
        for mv in self.query.game.moves(&goal.position) {
            let next = self.after(goal, mv)?;
            let fits = if goal.winner_moves {
                self.is_reached(&next, left, ply + 1)?
            } else {
                (left == 0 || !self.is_reached(&next, left - 1, ply + 1)?)
                    && !self.is_exceeded(&next, ply + 1)?
            };
            if fits {
                return Ok((mv, next));
            }
        }
        Err(Halt::Contradiction)
    }

    /// Returns whether the winner can achieve the goal's score and end the game within `moves` moves.
    ///
    /// The loser may only play best moves. So a move that delays the end does not count as a defence if it lets the
    /// winner gain more than the goal's score.
    fn is_reached(
        &mut self,
        goal: &Goal<G::Position>,
        moves: usize,
        ply: usize,
    ) -> Result<bool, Halt> {
        if self.query.meter.stack.is_low() {
            return self.deeper(|this| this.is_reached(goal, moves, ply))?;
        }
        let Goal { position, winner_moves, score } = goal;
        let game = self.query.game;
        self.query.meter.visit(ply)?;
        if let Some(outcome) = game.outcome(position) {
            return Ok(in_range(outcome)? * if *winner_moves { 1 } else { -1 } >= *score);
        }
        if moves == 0 {
            return Ok(false);
        }
        let hash = hash_of(goal);
        let limit = moves as Score;
        if let Some(bound) = self.lengths.get(hash, goal).settles(limit + 1) {
            return Ok(bound <= limit);
        }
        // With only a move or two left, trying the moves is faster than calling `bounds` and probing the transposition
        // table.
        if moves > 2 {
            let known = game.bounds(position).intersect(self.query.table.get(&game.key(position)));
            if known.shifted(0, !winner_moves).upper < *score {
                return Ok(false);
            }
        }

        let mut options = non_empty(game.moves(position))?;
        let first_node = self.query.meter.stats.nodes;
        self.history[usize::from(*winner_moves)].rank(&mut options);
        // Look for one move that succeeds for the player to move:
        // - The winner's move succeeds if the goal is then reached in time.
        // - The loser's move succeeds if it prevents that, and also holds the winner to at most the goal's score.
        let mut found = None;
        let bytes = heap_bytes(position) + options.heap_bytes();
        for mv in options {
            let next = self.after(goal, mv)?;
            let is_reached =
                self.holding(bytes, |this| this.is_reached(&next, moves - 1, ply + 1))?;
            if is_reached == *winner_moves && (is_reached || !self.is_exceeded(&next, ply + 1)?) {
                found = Some(mv);
                break;
            }
        }
        let is_reached = found.is_some() == *winner_moves;
        let nodes = self.query.meter.stats.nodes - first_node;
        found.inspect(|&mv| self.history[usize::from(*winner_moves)].credit(mv, nodes));
        let length = if is_reached { Bounds::at_most(limit) } else { Bounds::at_least(limit + 1) };
        self.lengths.put(hash, Entry::new(goal.clone(), length, nodes))?;
        Ok(is_reached)
    }

    /// Returns whether the goal's position is worth more to the winner than the goal's score.
    fn is_exceeded(&mut self, goal: &Goal<G::Position>, ply: usize) -> Result<bool, Halt> {
        let target = if goal.winner_moves { goal.score + 1 } else { -goal.score };
        Ok(self.query.reaches(&goal.position, target, ply)? == goal.winner_moves)
    }

    fn after(&self, goal: &Goal<G::Position>, mv: G::Move) -> Result<Goal<G::Position>, Halt> {
        let step = self.query.game.play(&goal.position, mv);
        let gain = in_range(step.points())? * if goal.winner_moves { 1 } else { -1 };
        let score =
            goal.score.checked_sub(gain).filter(|score| score.unsigned_abs() < Score::MAX as u32);
        Ok(Goal {
            position: step.position,
            winner_moves: goal.winner_moves == step.again,
            score: score.ok_or(Halt::ScoreOutOfRange)?,
        })
    }
}
