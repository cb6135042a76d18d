//! The mate search, for games in which positions can repeat. It proves a win or a loss that is only a few moves away,
//! without enumerating all positions.
//!
//! Whether the player to move can win within `n` moves does not depend on the path to the position. So a depth-first
//! search can test this for `n` = 1, 2, 3 and so on, and can safely cache its answers in a transposition table. This
//! search can never prove a draw.
//!
//! Results are [mate scores](super::mate): `MATE - n` is a win in `n` moves, and `-(MATE - n)` is a loss in `n` moves.

use std::hash::Hash;

use super::mate::{MATE, Wins};
use crate::budget::{Meter, Recursive, Stack};
use crate::game::{Bounds, Game, Score, Step, non_empty, position_and_key_bytes};
use crate::halt::Halt;
use crate::transposition::{Entry, MemoryShares, TranspositionTable, hash_of};

/// The state that a solver keeps between mate searches.
pub(crate) struct MateTable<K> {
    /// Proven bounds on the mate scores of positions.
    pub table: TranspositionTable<K>,
    pub wins: Wins,
    /// Whether the solver has already tried to enumerate all of this game's positions, and ran out of memory.
    pub is_too_large: bool,
}

impl<K: Clone + Eq + Hash> MateTable<K> {
    pub fn new(bytes: usize) -> Self {
        let table = TranspositionTable::new(MemoryShares::for_proofs(bytes));
        Self { table, wins: Wins::default(), is_too_large: false }
    }

    /// Returns whether an earlier search proved that the position with this key is won or lost.
    pub fn is_decided(&self, key: &K) -> bool {
        !self.table.get(hash_of(key), key).contains(0)
    }
}

pub(crate) struct MateSearch<'s, 'a, G: Game> {
    pub game: &'s G,
    pub mate_table: &'s mut MateTable<G::Key>,
    pub meter: &'s mut Meter<'a>,
}

impl<G: Game> Recursive for MateSearch<'_, '_, G> {
    fn stack(&mut self) -> &mut Stack {
        &mut self.meter.stack
    }

    fn reserve(&mut self, stack_bytes: usize) -> usize {
        self.mate_table.table.bytes().saturating_add(stack_bytes)
    }
}

impl<G: Game> MateSearch<'_, '_, G> {
    /// Finds the mate score of an unfinished position by iterative deepening. Returns `None` if the search uses up its
    /// budget of `nodes`, or runs out of stack.
    ///
    /// `moves` is the first depth to try. The caller must already have ruled out any shorter win or loss. This method
    /// increments `moves` after each completed depth, so that a later call can resume there.
    pub fn deepen(
        &mut self,
        position: &G::Position,
        moves: &mut Score,
        nodes: u64,
    ) -> Result<Option<Score>, Halt> {
        let limit = self.meter.lower_limit(nodes);
        let mut search = || loop {
            let win = MATE - *moves;
            if self.reaches(position, win)? {
                return Ok(win);
            } else if !self.reaches(position, 1 - win)? {
                return Ok(-win);
            }
            *moves += 1;
        };
        let found = search();
        self.meter.restore_limit(limit);
        match found {
            Err(Halt::Budget | Halt::OutOfStack) => self.meter.check().map(|()| None),
            found => found.map(Some),
        }
    }

    /// Returns the first move whose mate score is at least `target`, if there is one.
    pub fn first_move_worth(
        &mut self,
        position: &G::Position,
        target: Score,
    ) -> Result<Option<G::Move>, Halt> {
        // After the move, a win or a loss is one move closer, so the target for the next position is one step further
        // from 0.
        let next = target + target.signum();
        let moves = non_empty(self.game.moves(position))?;
        for &mv in &moves {
            let Step { position, again, .. } = Wins::no_points(self.game.play(position, mv))?;
            let target = if again { next } else { 1 - next };
            if self.holding(moves.heap_bytes(), |this| this.reaches(&position, target))? == again {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Returns whether the mate score of `position` is at least `target`.
    ///
    /// The target also limits the depth: the closer it is to ±`MATE`, the fewer moves ahead the search has to look.
    fn reaches(&mut self, position: &G::Position, target: Score) -> Result<bool, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.reaches(position, target))?;
        }
        self.meter.visit(0)?;
        if let Some(outcome) = self.game.outcome(position) {
            return Ok(self.mate_table.wins.of_outcome(outcome)? >= target);
        }
        // The game is not over, so a win or a loss takes at least one more move. The score is therefore strictly
        // between `-MATE` and `MATE`, which may already show whether it reaches the target.
        if let Some(reaches) = Bounds::new(1 - MATE, MATE - 1).reaches(target) {
            return Ok(reaches);
        }
        let key = self.game.key(position);
        let first_node = self.meter.stats.nodes;
        let hash = hash_of(&key);
        if let Some(reaches) = self.mate_table.table.get(hash, &key).reaches(target) {
            return Ok(reaches);
        }
        let bytes = position_and_key_bytes(self.game, position, &key);
        let reaches =
            self.holding(bytes, |this| this.first_move_worth(position, target))?.is_some();
        let bounds = if reaches { Bounds::at_least(target) } else { Bounds::at_most(target - 1) };
        self.mate_table
            .table
            .put(hash, Entry::new(key, bounds, self.meter.stats.nodes - first_node))?;
        Ok(reaches)
    }
}
