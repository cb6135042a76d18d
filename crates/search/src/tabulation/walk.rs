//! Values every position that can follow some starts in a game that cannot repeat, depth first and without recursion.

use std::hash::Hash;

use super::memory::FreeBytes;
use super::values::{ENDLESS, ON_THE_PATH, Tabulation, UNSEEN};
use crate::budget::Meter;
use crate::game::{Game, Step};
use crate::halt::Halt;

impl<K: Eq + Hash> Tabulation<K> {
    /// Adds what can follow the unfinished `starts`, within `max_bytes` for all that it holds.
    pub(crate) fn extend<G: Game<Key = K>>(
        &mut self,
        game: &G,
        starts: &mut dyn Iterator<Item = G::Position>,
        max_bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let free = FreeBytes(max_bytes.saturating_sub(self.bytes()));
        let found = std::mem::replace(self, Self::new());
        let indices = if found.uses_index { game.index_count() } else { 0 };
        let mut walk =
            DepthFirstWalk { game, found, indices, path: Vec::new(), waiting: Vec::new(), free };
        let listed = walk.list(starts, meter);
        *self = walk.found;
        // If the walk was stopped, every value that it finished still stands.
        if listed.is_err() {
            self.values
                .iter_mut()
                .filter(|value| **value == ON_THE_PATH)
                .for_each(|value| *value = UNSEEN);
        }
        listed
    }
}

/// A position on the path from a start to where the walk is.
struct Frame<P> {
    /// The position, and the points and the change of player on the way to it.
    step: Step<P>,
    number: u32,
    /// The best worth of its moves so far.
    best: i64,
    /// Where its moves begin among those that are waiting.
    first_waiting: usize,
}

struct DepthFirstWalk<'a, G: Game> {
    game: &'a G,
    found: Tabulation<G::Key>,
    /// The numbers below this are indices.
    indices: usize,
    path: Vec<Frame<G::Position>>,
    /// The moves on the path that led to a position with no value yet, each with that position's number.
    waiting: Vec<(G::Move, u32)>,
    free: FreeBytes,
}

#[inline]
fn finite(value: i64) -> Result<i64, Halt> {
    if -ENDLESS < value && value < ENDLESS { Ok(value) } else { Err(Halt::ScoreOutOfRange) }
}

impl<G: Game> DepthFirstWalk<'_, G> {
    fn list(
        &mut self,
        starts: impl Iterator<Item = G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        self.free.lengthen(&mut self.found.values, self.game.index_count(), UNSEEN)?;
        for start in starts {
            let number = self.number(&start)?;
            if self.found.values[number as usize] == UNSEEN {
                self.descend(Step::turn(start), number, meter)?;
            }
        }
        Ok(())
    }

    /// Enters a new position, and goes on until the path is empty again.
    #[inline]
    fn descend(
        &mut self,
        mut step: Step<G::Position>,
        mut number: u32,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        loop {
            meter.visit(0)?;
            let mut frame = self.enter(step, number)?;
            (step, number) = loop {
                if self.waiting.len() > frame.first_waiting
                    && let Some((mv, next)) = self.waiting.pop()
                {
                    let play = || self.game.play(&frame.step.position, mv);
                    match self.found.values[next as usize] {
                        UNSEEN => break (play(), next),
                        ON_THE_PATH => return Err(Halt::Cycle),
                        value => frame.best = frame.best.max(play().wide_worth(value)),
                    }
                } else {
                    let value = finite(frame.best)?;
                    self.found.values[frame.number as usize] = value;
                    let Some(before) = self.path.pop() else { return Ok(()) };
                    frame = Frame { best: before.best.max(frame.step.wide_worth(value)), ..before };
                }
            };
            self.free.push(&mut self.path, frame)?;
        }
    }

    /// Plays each move once. Those that lead to a position with no value yet have to wait.
    #[inline]
    fn enter(&mut self, step: Step<G::Position>, number: u32) -> Result<Frame<G::Position>, Halt> {
        let (mut best, first_waiting) = (i64::MIN, self.waiting.len());
        self.found.values[number as usize] = ON_THE_PATH;
        let moves = self.game.moves(&step.position);
        if moves.is_empty() {
            return Err(Halt::NoMoves);
        }
        for &mv in &moves {
            let next = self.game.play(&step.position, mv);
            if let Some(outcome) = self.game.outcome(&next.position) {
                best = best.max(next.wide_worth(outcome.into()));
                continue;
            }
            let next_number = self.number(&next.position)?;
            match self.found.values[next_number as usize] {
                UNSEEN | ON_THE_PATH => self.free.push(&mut self.waiting, (mv, next_number))?,
                value => best = best.max(next.wide_worth(value)),
            }
        }
        Ok(Frame { step, number, best, first_waiting })
    }

    #[inline]
    fn number(&mut self, position: &G::Position) -> Result<u32, Halt> {
        match self.game.index_of(position) {
            Some(index) if index < self.indices => Ok(index as u32),
            _ => self.number_by_key(position),
        }
    }

    #[inline]
    fn number_by_key(&mut self, position: &G::Position) -> Result<u32, Halt> {
        let next = self.found.values.len();
        let number = self.found.number(self.game, position, next, &mut self.free)?;
        if number as usize == next {
            // A key without a value would get the same number as the next key.
            let pushed = self.free.push(&mut self.found.values, UNSEEN);
            pushed.inspect_err(|_| _ = self.found.numbers.remove(&self.game.key(position)))?;
        }
        Ok(number)
    }
}
