//! Lists every position that can follow some starts, depth first and without recursion.

use std::hash::Hash;

use super::graph::Graph;
use super::memory::FreeBytes;
use super::values::{ENDLESS, ON_THE_PATH, Tabulation, UNSEEN};
use crate::budget::Meter;
use crate::game::{Game, Length, MAX_SCORE, Step, non_empty};
use crate::halt::Halt;

/// What a position is filed under.
pub(super) enum Filed<K> {
    Index(usize),
    Key(K),
}

/// How positions are filed.
pub(super) trait Filing<G: Game> {
    type Key: Eq + Hash;
    /// Can a finished game be filed too?
    const HAS_ENDS: bool;

    fn index_count(game: &G) -> usize;
    fn file(game: &G, position: &G::Position) -> Filed<Self::Key>;
}

struct ByIndexOrKey;

impl<G: Game> Filing<G> for ByIndexOrKey {
    type Key = G::Key;
    const HAS_ENDS: bool = false;

    #[inline]
    fn index_count(game: &G) -> usize {
        game.index_count()
    }

    #[inline]
    fn file(game: &G, position: &G::Position) -> Filed<G::Key> {
        game.index_of(position).map_or_else(|| Filed::Key(game.key(position)), Filed::Index)
    }
}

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
        let Some(length) = starts.peek().map(|start| game.play_length(start)) else {
            return Ok(());
        };
        walk::<G, ByIndexOrKey>(self, game, starts, length, FreeBytes(max_bytes), meter)
    }
}

pub(super) fn walk<G: Game, F: Filing<G>>(
    found: &mut Tabulation<F::Key>,
    game: &G,
    starts: impl Iterator<Item = G::Position>,
    length: Length,
    cap: FreeBytes,
    meter: &mut Meter<'_>,
) -> Result<(), Halt> {
    let graph = length.repeats().then(|| Graph::new(length));
    // A pass that fails leaves nothing half done. But in a game that cannot repeat, every finished value stands.
    let mut values = std::mem::replace(found, Tabulation::new());
    if graph.is_some() {
        values = Tabulation::new();
    }
    let (free, index_count) =
        (FreeBytes(cap.0.saturating_sub(values.bytes())), F::index_count(game));
    let mut walk = Walk::<G, F> {
        game,
        found: values,
        index_count,
        graph,
        path: Vec::new(),
        waiting: Vec::new(),
        free,
    };
    let listed = walk.list(starts, meter);
    match walk.graph {
        Some(graph) => listed.and_then(|()| graph.solve(&mut walk.found, &mut walk.free, meter))?,
        None if listed.is_err() => walk
            .found
            .values
            .iter_mut()
            .filter(|value| **value == ON_THE_PATH)
            .for_each(|value| *value = UNSEEN),
        None => {}
    }
    *found = walk.found;
    listed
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

struct Walk<'a, G: Game, F: Filing<G>> {
    game: &'a G,
    found: Tabulation<F::Key>,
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

impl<G: Game, F: Filing<G>> Walk<'_, G, F> {
    fn list(
        &mut self,
        starts: impl Iterator<Item = G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        self.free.lengthen(&mut self.found.values, self.index_count, UNSEEN)?;
        for start in starts {
            let number = self.number(&start)?;
            if let Some(outcome) = self.outcome(&start)? {
                self.end_at(number, outcome)?;
            } else if self.found.values[number as usize] == UNSEEN {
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
            if let Some(outcome) = self.outcome(&next.position)? {
                best = best.max(next.wide_worth(outcome));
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
            let outcome = self.outcome(&step.position)?;
            let next = if outcome.is_none() || F::HAS_ENDS {
                self.number(&step.position)?
            } else {
                self.new_number()?
            };
            match outcome {
                Some(outcome) => self.end_at(next, outcome)?,
                None if self.found.values[next as usize] == UNSEEN => {
                    self.free.push(&mut self.waiting, (mv, next))?;
                }
                None => {}
            }
            let sides = || {
                (
                    game.play_length(position),
                    outcome.is_none().then(|| game.play_length(&step.position)),
                )
            };
            if let Some(graph) = &mut self.graph {
                graph.add_move(number, &step, next, sides, &mut self.free)?;
            }
        }
        Ok(())
    }

    fn end_at(&mut self, number: u32, outcome: i64) -> Result<(), Halt> {
        match (std::mem::replace(&mut self.found.values[number as usize], outcome), &mut self.graph)
        {
            (UNSEEN, Some(graph)) => self.free.push(&mut graph.ends, number),
            _ => Ok(()),
        }
    }

    /// The two forms of the outcome have to agree, or a search and this pass would give different answers.
    #[inline]
    fn outcome(&self, position: &G::Position) -> Result<Option<i64>, Halt> {
        let Some(narrow) = self.game.outcome(position) else { return Ok(None) };
        let clipped =
            |outcome: i64| outcome.clamp(-1 - i64::from(MAX_SCORE), 1 + i64::from(MAX_SCORE));
        let wide = self
            .game
            .wide_outcome(position)
            .filter(|&wide| clipped(wide) == clipped(narrow.into()));
        finite(wide.ok_or(Halt::Contradiction)?).map(Some)
    }

    /// A position that is met for the first time gets the next number, unless it has an index.
    #[inline]
    fn number(&mut self, position: &G::Position) -> Result<u32, Halt> {
        match F::file(self.game, position) {
            Filed::Index(index) if index < self.index_count => Ok(index as u32),
            Filed::Index(_) => Err(Halt::BadIndex),
            Filed::Key(key) => {
                if let Some(&number) = self.found.numbers.get(&key) {
                    return Ok(number);
                }
                self.free.reserve(&mut self.found.numbers)?;
                self.new_number().inspect(|&number| _ = self.found.numbers.insert(key, number))
            }
        }
    }

    fn new_number(&mut self) -> Result<u32, Halt> {
        self.free.push(&mut self.found.values, UNSEEN)?;
        Ok(self.found.values.len() as u32 - 1)
    }
}
