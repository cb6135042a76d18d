//! The questions for a game that is long or repeats, answered from the values of all its positions.

use rustc_hash::FxHashSet;

use super::query::Query;
use crate::game::{Bounds, Game, INFINITY, Length, Moves, Score, Step, in_range};
use crate::halt::Halt;
use crate::tabulation::{Tabulation, Value};
use crate::tree::Listener;

impl<G: Game, R: Listener<G>> Query<'_, G, R> {
    /// The textbook algorithms, and any search that is recorded, stay what they are.
    #[inline]
    pub fn is_tabulated(&self, position: &G::Position) -> bool {
        self.is_out_of_stack
            || Length::of(self.game, position) != Length::Short
                && self.algorithm.is_hinted()
                && !R::RECORDS
    }

    /// What the table leaves of the memory cap.
    pub fn free_bytes(&self) -> usize {
        self.room.all().saturating_sub(self.tables.bytes())
    }

    /// The values, which are first worked out if they lack `position`.
    fn values_from(&mut self, position: &G::Position) -> Result<&Tabulation<G::Key>, Halt> {
        let max_bytes = self.free_bytes();
        let values = self.tabulation.get_or_insert_with(|| Box::new(Tabulation::new()));
        if values.value(self.game, position).is_none() {
            values.extend(self.game, [position.clone()], max_bytes, &mut self.meter)?;
        }
        Ok(values)
    }

    pub fn tabulated_value(&mut self, position: &G::Position) -> Result<Score, Halt> {
        let game = self.game;
        match self.values_from(position)?.value(game, position).ok_or(Halt::Contradiction)? {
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

    /// The pass takes a few dozen bytes for each move of a line, so it may fit where a search's stack did not.
    #[cold]
    pub fn tabulate_instead(&mut self, position: &G::Position, ply: usize) -> Result<Score, Halt> {
        let value = self.tabulated_search(position, ply);
        self.is_out_of_stack = value.is_ok();
        if value.is_err() {
            *self.tabulation = None;
        }
        value.map_err(|halt| {
            if matches!(halt, Halt::Cycle | Halt::TooManyPositions) { Halt::TooDeep } else { halt }
        })
    }

    pub fn tabulated_move(&mut self, position: &G::Position) -> Result<G::Move, Halt> {
        let game = self.game;
        self.values_from(position)?.best_move(game, position).ok_or(Halt::Contradiction)
    }

    /// Best play until the game is over, or a position has come back.
    pub fn tabulated_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Halt> {
        let (game, mut position, mut line, mut seen) =
            (self.game, position.clone(), Vec::new(), FxHashSet::default());
        while game.outcome(&position).is_none()
            && (!game.play_length(&position).repeats() || seen.insert(game.key(&position)))
        {
            let mv = self.tabulated_move(&position)?;
            position = game.play(&position, mv).position;
            line.push(mv);
        }
        Ok(line)
    }

    /// The quickest win against the longest defence, in a position whose value is not 0.
    pub fn quickest_tabulated_line(
        &mut self,
        position: &G::Position,
    ) -> Result<Vec<G::Move>, Halt> {
        // In a game that repeats, the best moves are already chosen by their lengths.
        if self.game.play_length(position).repeats() {
            return self.tabulated_line(position);
        }
        let mut at = (position.clone(), self.tabulated_value(position)? > 0);
        let (max_bytes, mut lengths, mut line) = (self.free_bytes(), Tabulation::new(), Vec::new());
        let race = Race {
            game: self.game,
            values: self.tabulation.as_deref().ok_or(Halt::Contradiction)?,
        };
        lengths.extend(
            &race,
            [at.clone()],
            max_bytes.saturating_sub(race.values.bytes()),
            &mut self.meter,
        )?;
        while let Some(mv) = lengths.best_move(&race, &at) {
            at = race.play(&at, mv).position;
            line.push(mv);
        }
        Ok(line)
    }
}

/// The same game with only its best moves, in which the winner pays a point for each move that is made. A position is
/// the game's, and whether it is the winner's turn.
struct Race<'a, G: Game> {
    game: &'a G,
    values: &'a Tabulation<G::Key>,
}

impl<G: Game> Game for Race<'_, G> {
    type Position = (G::Position, bool);
    type Move = G::Move;
    type Key = (G::Key, bool);

    fn outcome(&self, (position, _): &Self::Position) -> Option<Score> {
        self.game.outcome(position).map(|_| 0)
    }

    fn moves(&self, (position, _): &Self::Position) -> Moves<G::Move> {
        let (mut moves, value) =
            (self.game.moves(position), self.values.value(self.game, position));
        moves.retain(|&mv| {
            let step = self.game.play(position, mv);
            matches!(self.values.value(self.game, &step.position), Some(Value::Finite(next)) if value == Some(Value::Finite(step.wide_worth(next))))
        });
        moves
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

    fn key(&self, (position, winner_moves): &Self::Position) -> Self::Key {
        (self.game.key(position), *winner_moves)
    }
}
