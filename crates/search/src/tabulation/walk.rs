//! Values every position that can follow some starts in a game that cannot repeat, depth first and without recursion.

use std::hash::Hash;

use super::entries::{ENDLESS, Entries, UNSEEN};
use super::memory::FreeBytes;
use super::numbering::Numbering;
use super::values::Tabulation;
use crate::budget::{LONGEST_LINE, Meter, on_a_large_stack};
use crate::game::{Game, Step, position_bytes};
use crate::halt::Halt;

/// In place of the value of a position whose moves are still being followed.
const ON_THE_PATH: i64 = UNSEEN + 1;

impl<K: Eq + Hash> Tabulation<K> {
    /// An empty tabulation for a game that cannot repeat, which uses the game's index if it has one.
    pub(crate) fn for_game<G: Game<Key = K>>(game: &G) -> Self {
        Self { numbering: Numbering::by_index_of(game), ..Self::empty() }
    }

    /// Adds what can follow the unfinished `starts`, within `max_bytes` for all that it holds.
    pub(crate) fn extend<G: Game<Key = K>>(
        &mut self,
        game: &G,
        starts: &mut dyn Iterator<Item = G::Position>,
        max_bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let free = FreeBytes(max_bytes.saturating_sub(self.bytes()));
        let (numbering, values) = match std::mem::replace(self, Self::empty()) {
            Self { numbering, entries: Entries::Values(values) } => (numbering, values),
            // Those entries are of a part of the game that repeats, and cannot be added to.
            _ => (Numbering::by_index_of(game), Vec::new()),
        };
        let mut walk =
            DepthFirstWalk { game, numbering, values, path: Vec::new(), waiting: Vec::new(), free };
        let listed = walk.list(starts, meter);
        // If the walk was stopped, every value that it finished still stands.
        if listed.is_err() {
            for value in walk.values.iter_mut().filter(|value| **value == ON_THE_PATH) {
                *value = UNSEEN;
            }
        }
        *self = Self { numbering: walk.numbering, entries: Entries::Values(walk.values) };
        listed
    }
}

/// Can play from the unfinished `start` go round in circles? False if a walk within `max_bytes` and the budget does not show that.
///
/// Positions cannot be compared, and a key that comes back proves no cycle: it may leave out how far the game has come.
/// So this then plays on among the keys of its path, holding one position at a time, to see whether the game ends.
pub(crate) fn has_cycle<G: Game>(
    game: &G,
    start: &G::Position,
    max_bytes: usize,
    meter: &mut Meter<'_>,
) -> bool {
    let mut walk = DepthFirstWalk {
        game,
        numbering: Numbering::by_key(),
        values: Vec::new(),
        path: Vec::new(),
        waiting: Vec::new(),
        free: FreeBytes(max_bytes),
    };
    // The game's methods get the stack that they have in a deep search.
    on_a_large_stack(|| {
        // Any other halt is left for the search to meet.
        walk.list(&mut [start.clone()].into_iter(), meter) == Err(Halt::Cycle)
            && walk.can_stay_on_path(start.clone(), meter) == Ok(true)
    })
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
    numbering: Numbering<G::Key>,
    /// By a position's number.
    values: Vec<i64>,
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
        starts: &mut dyn Iterator<Item = G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        self.free.lengthen(&mut self.values, self.numbering.index_count(), UNSEEN)?;
        for start in starts {
            let number = self.number(&start)?;
            if self.values[number as usize] == UNSEEN {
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
                    match self.values[next as usize] {
                        UNSEEN => break (play(), next),
                        ON_THE_PATH => return Err(Halt::Cycle),
                        value => frame.best = frame.best.max(play().wide_worth(value)),
                    }
                } else {
                    let value = finite(frame.best)?;
                    self.values[frame.number as usize] = value;
                    self.free.exchange(position_bytes(self.game, &frame.step.position), 0)?;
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
        let mut best = i64::MIN;
        let first_waiting = self.waiting.len();
        self.free.exchange(0, position_bytes(self.game, &step.position))?;
        self.values[number as usize] = ON_THE_PATH;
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
            match self.values[next_number as usize] {
                UNSEEN | ON_THE_PATH => self.free.push(&mut self.waiting, (mv, next_number))?,
                value => best = best.max(next.wide_worth(value)),
            }
        }
        Ok(Frame { step, number, best, first_waiting })
    }

    /// Can play go on for so long among the keys of the path that it counts as endless?
    fn can_stay_on_path(
        &self,
        mut position: G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Halt> {
        /// A position that owns heap memory is some twenty times as slow to play, so it gets fewer moves.
        const MOVES_ON_THE_HEAP: usize = 100_000;

        let game = self.game;
        let is_on_path = |next: &G::Position| {
            game.outcome(next).is_none()
                && self
                    .numbering
                    .find(game, next)
                    .is_some_and(|number| self.values[number] == ON_THE_PATH)
        };
        let moves =
            if std::mem::needs_drop::<G::Position>() { MOVES_ON_THE_HEAP } else { LONGEST_LINE };
        for _ in 0..moves {
            meter.visit(0)?;
            let mut options =
                game.moves(&position).into_iter().map(|mv| game.play(&position, mv).position);
            let Some(next) = options.find(is_on_path) else { return Ok(false) };
            position = next;
        }
        Ok(true)
    }

    /// The number of an unfinished position, which gets a place among the values if it is new.
    #[inline(always)]
    fn number(&mut self, position: &G::Position) -> Result<u32, Halt> {
        let next = self.values.len();
        let number = self.numbering.find_or_add(self.game, position, next, &mut self.free)?;
        if number as usize == next {
            self.add_value()?;
        }
        Ok(number)
    }

    fn add_value(&mut self) -> Result<(), Halt> {
        let pushed = self.free.push(&mut self.values, UNSEEN);
        if pushed.is_err() {
            // A key without a value would get the same number as the next key.
            self.numbering.remove_last();
        }
        pushed
    }
}
