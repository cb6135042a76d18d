//! Proves a win or a loss that is a few moves away, in a game that repeats, without listing the game.
//!
//! "The mover wins within n moves" is true or false of a position whatever the way to it. So a depth-first search may
//! ask that for n = 1, 2, 3 and so on, and keep its answers in a table. It can never prove a draw.

use std::hash::Hash;

use super::mate::{MATE, Wins};
use crate::budget::{Meter, Recursive, Stack};
use crate::game::{Bounds, Game, Score, Step, non_empty, position_and_key_bytes};
use crate::halt::Halt;
use crate::transposition::{Entry, MemoryShares, TranspositionTable, hash_of};

/// What a solver keeps from one such search to the next.
pub(crate) struct MateTable<K> {
    /// Bounds on mate scores.
    pub table: TranspositionTable<K>,
    pub wins: Wins,
    /// Has a listing of this game run out of memory?
    pub is_too_large: bool,
}

impl<K: Clone + Eq + Hash> MateTable<K> {
    pub fn new(bytes: usize) -> Self {
        let table = TranspositionTable::new(MemoryShares::for_proofs(bytes));
        Self { table, wins: Wins::default(), is_too_large: false }
    }

    /// Has an earlier search shown that the position with this key is won or lost?
    pub fn is_decided(&self, key: &K) -> bool {
        !self.table.get(hash_of(key), key).contains(0)
    }
}

pub(crate) struct MateSearch<'s, 'a, G: Game> {
    pub game: &'s G,
    pub near: &'s mut MateTable<G::Key>,
    pub meter: &'s mut Meter<'a>,
}

impl<G: Game> Recursive for MateSearch<'_, '_, G> {
    fn stack(&mut self) -> &mut Stack {
        &mut self.meter.stack
    }

    fn reserve(&mut self, stack_bytes: usize) -> usize {
        self.near.table.bytes().saturating_add(stack_bytes)
    }
}

impl<G: Game> MateSearch<'_, '_, G> {
    /// The mate score of an unfinished position, if so many `nodes` find it. No win or loss is shorter than `moves`, which
    /// grows as the search goes deeper.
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

    /// The first move that is worth at least this mate score.
    pub fn first_move_worth(
        &mut self,
        position: &G::Position,
        target: Score,
    ) -> Result<Option<G::Move>, Halt> {
        // After the move, the same end is one move nearer.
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

    /// Is the mate score at least `target`? A target near ±`MATE` leaves few moves to look at.
    fn reaches(&mut self, position: &G::Position, target: Score) -> Result<bool, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.reaches(position, target))?;
        }
        self.meter.visit(0)?;
        if let Some(outcome) = self.game.outcome(position) {
            return Ok(self.near.wins.of_outcome(outcome)? >= target);
        }
        // The game is not over, so it takes at least one more move to win or to lose.
        if let Some(reaches) = Bounds::new(1 - MATE, MATE - 1).reaches(target) {
            return Ok(reaches);
        }
        let key = self.game.key(position);
        let first_node = self.meter.stats.nodes;
        let hash = hash_of(&key);
        if let Some(reaches) = self.near.table.get(hash, &key).reaches(target) {
            return Ok(reaches);
        }
        let bytes = position_and_key_bytes(self.game, position, &key);
        let reaches =
            self.holding(bytes, |this| this.first_move_worth(position, target))?.is_some();
        let bounds = if reaches { Bounds::at_least(target) } else { Bounds::at_most(target - 1) };
        self.near.table.put(hash, Entry::new(key, bounds, self.meter.stats.nodes - first_node))?;
        Ok(reaches)
    }
}
