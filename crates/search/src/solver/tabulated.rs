//! The questions for a game that is long or repeats, answered from the values of all its positions.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::query::{LongGameMethod, Query};
use super::tabulator::Tabulator;
use crate::game::{Bounds, Endless, Game, INFINITY, Moves, Score, Step, in_range};
use crate::halt::Halt;
use crate::heap::heap_bytes;
use crate::tabulation::{MateSearch, MateTable, Tabulation, Value, has_cycle};
use crate::tree::Listener;

/// The memory for a short walk in search of a cycle. That is enough for some ten thousand positions.
const BYTES_TO_FIND_A_CYCLE: usize = 1 << 20;

impl<'a, G: Game, R: Listener<G>> Query<'a, G, R> {
    /// True if every position is valued once instead of searched. Never for a textbook algorithm or a recorded search.
    #[inline]
    pub fn is_tabulated(&self) -> bool {
        self.depth == LongGameMethod::Tabulated
    }

    /// Is a cycle the cause of `halt`? A deeper search would have to fill the memory to find that out.
    /// A call that `will_tabulate` next meets any cycle there.
    #[cold]
    pub fn finds_cycle(&mut self, halt: Halt, will_tabulate: bool) -> bool {
        let max_bytes = match (self.depth, halt) {
            (LongGameMethod::Usual, Halt::TooDeep | Halt::OutOfStack) if !will_tabulate => {
                BYTES_TO_FIND_A_CYCLE
            }
            (LongGameMethod::Tabulated, Halt::TooManyPositions) => BYTES_TO_FIND_A_CYCLE,
            (LongGameMethod::Tabulated, Halt::Cycle) => {
                self.free_bytes().max(BYTES_TO_FIND_A_CYCLE)
            }
            _ => return false,
        };
        self.values.found = None;
        has_cycle(self.game, self.root, max_bytes, &mut self.meter)
    }

    /// Moves on to the next way to deal with a long game, if `halt` says that this one has failed.
    #[cold]
    pub fn tries_next_method(&mut self, halt: Halt, may_tabulate: bool) -> bool {
        self.depth = match (self.depth, halt) {
            (LongGameMethod::Usual, Halt::TooDeep | Halt::OutOfStack) if may_tabulate => {
                LongGameMethod::Tabulated
            }
            (LongGameMethod::Usual, Halt::TooDeep)
            | (LongGameMethod::Tabulated, Halt::TooManyPositions | Halt::Cycle) => {
                LongGameMethod::Deep { has_cycle: halt == Halt::Cycle }
            }
            _ => return false,
        };
        self.values.found = None;
        self.meter.max_depth = self.depth.longest_line();
        true
    }

    /// What the tables leave of the memory cap.
    pub fn free_bytes(&self) -> usize {
        let given = self.values.given.as_deref().map_or(0, Tabulation::bytes);
        let near = self.values.near.as_ref().map_or(0, |_| self.shares.spare);
        self.shares.all().saturating_sub(self.tables.bytes() + given + near)
    }

    /// Makes the values hold `position`; or if it is a near win or loss in a game that repeats, returns its mate score.
    fn value_or_mate(&mut self, position: &G::Position) -> Result<Option<Score>, Halt> {
        if self.game.outcome(position).is_some()
            || self.values.holding(self.game, position).is_some()
        {
            return Ok(None);
        }
        let endless = self.game.endless_play(position);
        if endless.is_some() {
            self.values.near.get_or_insert_with(|| Box::new(MateTable::new(self.shares.spare)));
        }
        match endless {
            Some(Endless::Draw) => self.pass().near_or_all(position),
            _ => self.pass().all(&mut [position.clone()].into_iter()).map(|()| None),
        }
    }

    pub fn pass(&mut self) -> Tabulator<'_, 'a, G> {
        let max_bytes = self.free_bytes();
        let threads = self.tables.threads();
        let Self { game, root, ref mut values, ref mut meter, .. } = *self;
        Tabulator { game, root, values, threads, max_bytes, meter }
    }

    pub fn tabulated_value(&mut self, position: &G::Position) -> Result<Score, Halt> {
        if let Some(outcome) = self.game.outcome(position) {
            return in_range(outcome);
        }
        if let (Some(mate), Some(near)) = (self.value_or_mate(position)?, &self.values.near) {
            return in_range(mate.signum() * near.wins.outcome());
        }
        let values = self.values.holding(self.game, position);
        match values
            .and_then(|values| values.value(self.game, position))
            .ok_or(Halt::Contradiction)?
        {
            Value::Finite(value) => in_range(value.try_into().or(Err(Halt::ScoreOutOfRange))?),
            Value::Infinity => Ok(INFINITY),
            Value::NegativeInfinity => Ok(-INFINITY),
        }
    }

    /// The value, in place of a search's result.
    pub fn tabulated_search(&mut self, position: &G::Position, ply: usize) -> Result<Score, Halt> {
        let value = self.tabulated_value(position)?;
        self.learn(Bounds::exact(value), ply).map(|()| value)
    }

    /// The best move in a game that repeats.
    pub fn tabulated_move(&mut self, position: &G::Position) -> Result<G::Move, Halt> {
        let game = self.game;
        let mate = self.value_or_mate(position)?;
        let best = match mate.zip(self.values.near.as_deref_mut()) {
            Some((mate, near)) => MateSearch { game, near, meter: &mut self.meter }
                .first_move_worth(position, mate)?,
            None => self
                .values
                .holding(game, position)
                .and_then(|values| values.best_move(game, position)),
        };
        best.ok_or(Halt::Contradiction)
    }

    /// Best play until the game is over, or a position has come back.
    pub fn tabulated_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Halt> {
        let game = self.game;
        let mut position = position.clone();
        let mut line = Vec::new();
        let mut seen = FxHashSet::default();
        let mut seen_bytes = 0;
        while game.outcome(&position).is_none() && seen.insert(game.key(&position)) {
            let mv = self.tabulated_move(&position)?;
            seen_bytes += heap_bytes(&game.key(&position));
            let found_bytes = self.values.found.as_deref().map_or(0, Tabulation::bytes);
            if seen_bytes > self.free_bytes().saturating_sub(found_bytes) {
                return Err(Halt::OutOfStack);
            }
            position = game.play(&position, mv).position;
            line.push(mv);
        }
        Ok(line)
    }

    /// The quickest win against the longest defence, in a position whose value is not 0.
    pub fn quickest_tabulated_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Halt>
    where
        G::Position: Eq + Hash,
    {
        // In a game that repeats, the best moves are already chosen by their lengths.
        if self.game.endless_play(position).is_some() {
            return self.tabulated_line(position);
        }
        let mut at = (position.clone(), self.tabulated_value(position)? > 0);
        let max_bytes = self.free_bytes();
        let mut lengths = Tabulation::new();
        let mut line = Vec::new();
        let race = BestMovesOnly {
            game: self.game,
            values: self.values.holding(self.game, position).ok_or(Halt::Contradiction)?,
        };
        lengths
            .extend(
                &race,
                &mut [at.clone()].into_iter(),
                max_bytes.saturating_sub(race.values.bytes()),
                &mut self.meter,
            )
            .map_err(|halt| if halt == Halt::NoMoves { Halt::TooDeep } else { halt })?;
        while let Some(mv) = lengths.best_move(&race, &at) {
            at = race.play(&at, mv).position;
            line.push(mv);
        }
        Ok(line)
    }
}

/// The same game with only its best moves, in which the winner pays a point for each move that is made. A position is
/// the game's, and whether it is the winner's turn.
struct BestMovesOnly<'a, G: Game> {
    game: &'a G,
    values: &'a Tabulation<G::Key>,
}

impl<G: Game<Position: Eq + Hash>> Game for BestMovesOnly<'_, G> {
    type Position = (G::Position, bool);
    type Move = G::Move;
    // Equal keys of the game promise equal values, but not equal lengths.
    type Key = Self::Position;

    fn outcome(&self, (position, _): &Self::Position) -> Option<Score> {
        self.game.outcome(position).map(|_| 0)
    }

    fn moves(&self, (position, _): &Self::Position) -> Moves<G::Move> {
        let value = |position: &G::Position| match self.values.value(self.game, position) {
            Some(Value::Finite(value)) => Some(value),
            _ => None,
        };
        let best = value(position);
        let mut best_moves = Moves::new();
        for &mv in &self.game.moves(position) {
            let step = self.game.play(position, mv);
            // If a position that shares a key with another has moves that were never valued, the lengths are not known.
            let Some(next) = value(&step.position) else { return Moves::new() };
            if Some(step.wide_worth(next)) == best {
                best_moves.push(mv);
            }
        }
        best_moves
    }

    fn play(
        &self,
        &(ref position, winner_moves): &Self::Position,
        mv: G::Move,
    ) -> Step<Self::Position> {
        let step = self.game.play(position, mv).scoring(if winner_moves { -1 } else { 1 });
        let winner_moves = winner_moves == step.again;
        step.map(|next| (next, winner_moves))
    }

    fn key(&self, position: &Self::Position) -> Self::Key {
        position.clone()
    }
}
