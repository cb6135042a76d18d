//! Solves every reachable position of a game in which positions cannot repeat. The traversal, called the *walk*, is
//! depth first. It uses an explicit stack instead of recursion.

use std::hash::Hash;

use super::entries::{ENDLESS, Entries, UNSEEN};
use super::memory::FreeBytes;
use super::numbering::Numbering;
use super::values::Tabulation;
use crate::budget::{LONGEST_LINE, Meter, on_a_large_stack};
use crate::game::{Game, Step, position_bytes};
use crate::halt::Halt;

/// A placeholder value, for a position on the current path, whose moves are still being explored.
const ON_THE_PATH: i64 = UNSEEN + 1;

impl<K: Eq + Hash> Tabulation<K> {
    /// Creates an empty tabulation for a game that cannot repeat. The tabulation stores values by `Game::index_of` if
    /// the game provides indices, and by key otherwise.
    pub(crate) fn for_game<G: Game<Key = K>>(game: &G) -> Self {
        Self { numbering: Numbering::by_index_of(game), ..Self::empty() }
    }

    /// Solves and adds every position that is reachable from `starts`. The positions in `starts` must be unfinished.
    ///
    /// `max_bytes` limits the total memory, including the existing entries.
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
            // The other kinds of `Entries` come from solving positions that can repeat. The walk can only extend
            // `Entries::Values`, so discard the existing entries.
            _ => (Numbering::by_index_of(game), Vec::new()),
        };
        let mut walk =
            DepthFirstWalk { game, numbering, values, path: Vec::new(), waiting: Vec::new(), free };
        let listed = walk.list(starts, meter);
        // If the walk stopped early, the values that it completed are still valid. The positions on its current path
        // were not completed, so mark them as unvisited again.
        if listed.is_err() {
            for value in walk.values.iter_mut().filter(|value| **value == ON_THE_PATH) {
                *value = UNSEEN;
            }
        }
        *self = Self { numbering: walk.numbering, entries: Entries::Values(walk.values) };
        listed
    }
}

/// Returns whether play from the unfinished `start` can enter a cycle. Returns false if no cycle is found within
/// `max_bytes` and the budget.
///
/// Positions need not implement `Eq`, so the depth-first walk can only detect a repeated key. A repeated key does not
/// prove a cycle, because a key may omit how far the game has progressed.
///
/// So after the walk finds a repeated key, this function tries to play a very long sequence of moves from `start`. Each
/// move must lead to a key on the walk's current path. If the sequence reaches a fixed maximum length, the function
/// reports a cycle. Only one position of the sequence is in memory at a time.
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
    // Give the game's methods as much stack as they would have in a deep search.
    on_a_large_stack(|| {
        // Treat any error other than `Halt::Cycle` as "no cycle found". The solver's real search will run into the same
        // error, and report it.
        walk.list(&mut [start.clone()].into_iter(), meter) == Err(Halt::Cycle)
            && walk.can_stay_on_path(start.clone(), meter) == Ok(true)
    })
}

/// One level of the explicit stack. It holds one position on the path from the starting position to the current one.
struct Frame<P> {
    /// The step that led to this position. It contains the position itself, the points that the move scored, and
    /// whether the same player moves again.
    step: Step<P>,
    number: u32,
    /// The value of the best move so far.
    best: i64,
    /// The index in `DepthFirstWalk::waiting` where this position's moves begin.
    first_waiting: usize,
}

struct DepthFirstWalk<'a, G: Game> {
    game: &'a G,
    numbering: Numbering<G::Key>,
    /// The value of each position, indexed by position number. An unsolved position has `UNSEEN` or `ON_THE_PATH`.
    values: Vec<i64>,
    path: Vec<Frame<G::Position>>,
    /// A stack of the moves that remain to be explored from the positions on the path. Each move is paired with the
    /// number of the position that it leads to.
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

    /// Solves `step.position` and every position that is reachable from it. `step.position` must be unvisited, and
    /// `number` is its index in `values`.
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

    /// Creates the frame for a newly visited position. A move that leads to a finished or already solved position is
    /// counted in the frame's `best` at once. The other moves are pushed on `self.waiting`.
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

    /// Returns whether play from `position` can go on for so many moves that it is considered endless. Play may only
    /// move to positions whose keys are on the walk's current path.
    fn can_stay_on_path(
        &self,
        mut position: G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Halt> {
        /// The number of moves to play if positions own heap memory. This is lower than the usual number,
        /// `LONGEST_LINE`, because a move on such a position takes about twenty times as long.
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

    /// Returns the number of an unfinished position. If the number is new, also appends an element to `values`.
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
            // Remove the new key. Otherwise the next key would be assigned the same number.
            self.numbering.remove_last();
        }
        pushed
    }
}
