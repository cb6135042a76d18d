//! Lists every position that can follow some starts, depth first and without recursion.

use std::hash::Hash;

use super::graph::Graph;
use super::memory::FreeBytes;
use super::values::{ENDLESS, ON_THE_PATH, Tabulation, UNSEEN};
use crate::budget::Meter;
use crate::game::{Game, Step, non_empty};
use crate::halt::Halt;
use crate::table::heap_bytes;

impl<K: Eq + Hash> Tabulation<K> {
    /// Adds what can follow `starts`, within `max_bytes` for all that it holds. A game that repeats starts afresh.
    pub(crate) fn extend<G: Game<Key = K>>(
        &mut self,
        game: &G,
        starts: impl IntoIterator<Item = G::Position>,
        max_bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let mut starts =
            starts.into_iter().filter(|start| game.outcome(start).is_none()).peekable();
        let Some(first) = starts.peek() else { return Ok(()) };
        let graph = game.endless_play(first).map(Graph::new);
        // A pass that fails leaves nothing half done. But in a game that cannot repeat, every finished value stands.
        let found = Some(std::mem::replace(self, Self::new()))
            .filter(|_| graph.is_none())
            .unwrap_or_else(Self::new);
        let free = FreeBytes(max_bytes.saturating_sub(found.bytes()));
        let index_count = game.index_count();
        let mut walk =
            Walk { game, found, index_count, graph, path: Vec::new(), waiting: Vec::new(), free };
        let listed = walk.list(starts, meter);
        match walk.graph {
            Some(graph) => {
                listed.and_then(|()| graph.solve(&mut walk.found, &mut walk.free, meter))?;
            }
            None if listed.is_err() => {
                walk.found
                    .values
                    .iter_mut()
                    .filter(|value| **value == ON_THE_PATH)
                    .for_each(|value| *value = UNSEEN);
            }
            None => {}
        }
        *self = walk.found;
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

struct Walk<'a, G: Game> {
    game: &'a G,
    found: Tabulation<G::Key>,
    index_count: usize,
    /// The moves, if the game repeats. The values that the walk works out then only mark a position as seen.
    graph: Option<Graph>,
    path: Vec<Frame<G::Position>>,
    /// The moves on the path that led to a position with no value yet, each with that position's number.
    waiting: Vec<(G::Move, u32)>,
    free: FreeBytes,
}

#[inline]
fn finite(value: i64) -> Result<i64, Halt> {
    if -ENDLESS < value && value < ENDLESS { Ok(value) } else { Err(Halt::ScoreOutOfRange) }
}

impl<G: Game> Walk<'_, G> {
    fn list(
        &mut self,
        starts: impl Iterator<Item = G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        self.free.lengthen(&mut self.found.values, self.index_count, UNSEEN)?;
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
                        _ if self.graph.is_some() => {}
                        ON_THE_PATH => return Err(Halt::Cycle),
                        value => frame.best = frame.best.max(play().wide_worth(value)),
                    }
                } else {
                    let value = if self.graph.is_some() { 0 } else { finite(frame.best)? };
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
        if self.graph.is_some() {
            self.record(&step.position, number, &non_empty(moves)?)?;
            return Ok(Frame { step, number, best, first_waiting });
        }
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

    /// The same in a game that repeats, where the moves go into the graph.
    #[inline(never)]
    fn record(
        &mut self,
        position: &G::Position,
        number: u32,
        moves: &[G::Move],
    ) -> Result<(), Halt> {
        let game = self.game;
        for &mv in moves {
            let step = game.play(position, mv);
            let outcome = game.outcome(&step.position);
            // A finished game has no key, so each gets a number of its own.
            let next =
                if outcome.is_none() { self.number(&step.position)? } else { self.new_number()? };
            let Some(graph) = &mut self.graph else { break };
            if let Some(outcome) = outcome {
                self.found.values[next as usize] = outcome.into();
                self.free.push(&mut graph.ends, next)?;
            } else if self.found.values[next as usize] == UNSEEN {
                self.free.push(&mut self.waiting, (mv, next))?;
            }
            let sides = || {
                (
                    game.endless_play(position),
                    outcome.is_none().then(|| game.endless_play(&step.position)),
                )
            };
            graph.add_move(number, &step, next, sides, &mut self.free)?;
        }
        Ok(())
    }

    /// A position that is met for the first time gets the next number, unless it has an index.
    #[inline]
    fn number(&mut self, position: &G::Position) -> Result<u32, Halt> {
        if let Some(index) = self.game.index_of(position) {
            return if index < self.index_count { Ok(index as u32) } else { Err(Halt::BadIndex) };
        }
        let key = self.game.key(position);
        if let Some(&number) = self.found.numbers.get(&key) {
            return Ok(number);
        }
        // A position that is on the path takes about as much of the heap as its key does.
        let key_bytes = heap_bytes(&key);
        self.free.exchange(0, 2 * key_bytes)?;
        self.found.key_bytes += key_bytes;
        self.free.reserve(&mut self.found.numbers)?;
        self.new_number().inspect(|&number| _ = self.found.numbers.insert(key, number))
    }

    fn new_number(&mut self) -> Result<u32, Halt> {
        self.free.push(&mut self.found.values, UNSEEN)?;
        Ok(self.found.values.len() as u32 - 1)
    }
}
