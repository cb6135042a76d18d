//! Checks a game that is too large to finish, by its endings.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::alike::check_alike;
use super::checker::Checker;
use super::fault::{CheckError, Checked};
use super::memo::Memo;
use crate::algorithms::ThreadState;
use crate::budget::Budget;
use crate::error::Error;
use crate::game::{Game, MAX_SCORE, Score, Step, non_empty, repeats};
use crate::halt::Halt;
use crate::random::Random;
use crate::transposition::{Main, MemoryShares, TranspositionTable};
use crate::tree::{Listener, Source};

/// The nodes for one ending: enough for about 15 free choices, and a few hundredths of a second.
const NODES_PER_ENDING: u64 = 300_000;
/// A real search is stopped after a random number of nodes, whose base-2 logarithm, rounded down, is at most this.
const MAX_LOG_SEARCH_NODES: u64 = 15;
const SEARCH_BYTES: usize = 1 << 20;
/// Keys are compared across endings, until this many positions are held.
const MAX_REMEMBERED: usize = 200_000;
/// The number of positions that are kept from the end of a long game.
const LONGEST_ENDING: usize = 4096;
/// A game that repeats need not end. There an ending is this many random positions, which come from random
/// indices, or from random games of at most `RANDOM_MOVES` moves.
const STARTS_FOR_AN_ENDING: u32 = 32;
const RANDOM_MOVES: usize = 50;
/// Does a solver's first call check the key and the hints? This workspace's own builds have no debug assertions, so
/// `tests/debug_build.rs` makes a build that has them.
pub(crate) const CHECKS_FIRST: bool = cfg!(debug_assertions);
/// The node budget of the first call's check.
const NODES_IN_A_DEBUG_BUILD: u64 = 600;

/// As [`check`](crate::check), but only on a number of `endings` of a game of any size.
///
/// The check plays a game from `position` to its end, and then checks ever earlier positions of that game, with
/// all that can follow them, until one is too large. The games come in turn from random moves, from random
/// `candidates`, and from where a real search happens to be. The same `seed` gives the same endings.
/// Returns how many positions it checked. Its memory does not grow with `endings`. A game that repeats need not
/// end, so there it checks what is nearest to `position`, to random indices, and to the ends of some random games.
///
/// A pass is evidence and not proof: a hint that fires only far from the end is never reached.
///
/// # Errors
///
/// As [`check`](crate::check). With no `endings`, the check is unfinished.
pub fn check_sampled<G: Game<Position: Eq + Hash>>(
    game: &G,
    position: &G::Position,
    endings: u32,
    seed: u64,
    budget: Budget,
) -> Checked<G, u64> {
    let mut sampler = Sampler::<G, FxHashMap<_, _>> {
        checker: Checker::new(game, &budget),
        random: Random(seed),
        line_of_a_search: Sampler::line_of_a_search,
    };
    if repeats(game, position) {
        return sampler.check_repeating(position, endings);
    }
    let sources = [MoveSource::Random, MoveSource::Hinted, MoveSource::Search];
    for source in sources.into_iter().cycle().take(endings as usize) {
        sampler.check_ending(position, source, NODES_PER_ENDING)?;
    }
    if endings == 0 { Err(CheckError::Unfinished) } else { Ok(sampler.checker.checked) }
}

/// Checks two short endings, and returns the first broken promise. Positions need not be `Eq` or `Hash`.
pub(crate) fn broken_promise<G: Game>(
    game: &G,
    position: &G::Position,
    callers_budget: &Budget,
) -> Option<Error<G::Move>> {
    let budget = Budget::unlimited();
    let mut sampler = Sampler::<G, ()> {
        checker: Checker::new(game, &budget),
        random: Random(1),
        line_of_a_search: |_, _| Vec::new(),
    };
    sampler.checker.meter.max_depth = 10_000;
    for source in [MoveSource::Random, MoveSource::Hinted] {
        if repeats(game, position) || callers_budget.is_cancelled() {
            return None;
        }
        let checked = sampler.check_ending(position, source, NODES_IN_A_DEBUG_BUILD / 2);
        if let Err(CheckError::Fault(fault)) = checked
            && matches!(fault.error, Error::BrokenPromise(_))
        {
            return Some(fault.error);
        }
    }
    None
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveSource {
    Random,
    Hinted,
    Search,
}

struct Sampler<'a, G: Game, M> {
    checker: Checker<'a, G, M>,
    random: Random,
    /// The moves of [`MoveSource::Search`]. A check that never asks for them need not compile a search.
    line_of_a_search: fn(&mut Self, &G::Position) -> Vec<G::Move>,
}

impl<G: Game, M: Memo<G::Position>> Sampler<'_, G, M> {
    /// Plays one game, and returns its last positions, the final one first. Its moves are left in the checker's line.
    fn play_out(
        &mut self,
        start: &G::Position,
        source: MoveSource,
    ) -> Checked<G, VecDeque<G::Position>> {
        let game = self.checker.game;
        // A few random moves come first, so that each search is of another position.
        let search_at = (source == MoveSource::Search).then(|| self.random.below(8) as usize);
        let mut planned = Vec::new().into_iter();
        let mut positions = VecDeque::new();
        let mut position = start.clone();
        let mut earlier = None;
        self.checker.line.clear();
        while game.outcome(&position).is_none() {
            // These moves count as no nodes, or a long game would use them all up before its ending.
            let ply = self.checker.line.len();
            let meter = &mut self.checker.meter;
            let goes_on = match &earlier {
                Some(earlier) if M::are_same(earlier, &position) => Err(Halt::Cycle),
                _ if ply > meter.max_depth => Err(Halt::TooDeep),
                _ if ply.is_multiple_of(256) => meter.check(),
                _ => Ok(()),
            };
            self.checker.or_check_error(&position, goes_on)?;
            let legal = self.checker.or_check_error(&position, non_empty(game.moves(&position)))?;
            // Brent's cycle detection: compare with one earlier position, which moves on at each power of two.
            if (ply + 1).is_power_of_two() {
                earlier = Some(position.clone());
            }
            if search_at == Some(ply) {
                planned = (self.line_of_a_search)(self, &position).into_iter();
            }
            let mut choices = legal.to_vec();
            if source == MoveSource::Hinted && game.bounds(&position).value().is_none() {
                let candidates = game.candidates(&position);
                choices.retain(|mv| candidates.contains(mv));
            }
            // Broken candidates are for the checker to report, so they must not stop the game.
            let choices = if choices.is_empty() { &legal[..] } else { &choices };
            let random = choices[self.random.below(choices.len() as u64) as usize];
            let mv = planned.next().filter(|mv| legal.contains(mv)).unwrap_or(random);
            let next = game.play(&position, mv).position;
            positions.truncate(LONGEST_ENDING);
            positions.push_front(std::mem::replace(&mut position, next));
            self.checker.line.push(mv);
        }
        positions.push_front(position);
        Ok(positions)
    }

    /// The moves to the last position that the tuned search visits in a random number of nodes.
    fn line_of_a_search(&mut self, position: &G::Position) -> Vec<G::Move> {
        let bits = self.random.below(MAX_LOG_SEARCH_NODES + 1);
        let nodes = (1 << bits) + self.random.below(1 << bits);
        let Checker { game, ref mut meter, .. } = self.checker;
        let target = game.estimate(position).clamp(-MAX_SCORE, MAX_SCORE);
        let mut table = TranspositionTable::new(MemoryShares::for_proofs(SEARCH_BYTES));
        let mut recorder = LineRecorder { line: Vec::new(), depth: 0 };
        // However it ends, its line is a sample. If it met a fault, the line leads there.
        let _: Result<Score, Halt> = meter.with_node_budget(nodes, |meter| {
            ThreadState::new(0, None)
                .searcher(game, Main::Own(&mut table), None, meter, &mut recorder)
                .null_window(position, target, 0)
        });
        recorder.line
    }

    /// Checks ever earlier positions of one game, until it has used this number of `nodes`.
    fn check_ending(
        &mut self,
        start: &G::Position,
        source: MoveSource,
        nodes: u64,
    ) -> Checked<G, ()> {
        let positions = self.play_out(start, source)?;
        let checker = &mut self.checker;
        if checker.remembered() > MAX_REMEMBERED
            || checker.free_bytes < checker.meter.budget.memory.unwrap_or(0) / 2
        {
            checker.forget();
        }
        let limit = checker.meter.lower_limit(nodes);
        let end = checker.line.len();
        let mut checked = Ok(());
        for (moves_back, position) in positions.iter().enumerate() {
            checker.line.truncate(end - moves_back);
            if let Err(error) = checker.value(position) {
                checked = Err(error);
                break;
            }
        }
        checker.meter.restore_limit(limit);
        match checked {
            // Only the caller's own budget leaves the check unfinished.
            Err(CheckError::Unfinished) => checker.meter.check().or(Err(CheckError::Unfinished)),
            checked => checked,
        }
    }
}

/// A random position of a game that repeats: the one at a random index if there is one, or else the end of a random
/// game from `start`.
fn random_start<G: Game>(game: &G, start: &G::Position, random: &mut Random) -> G::Position {
    if game.index_count() > 0 {
        let index = random.below(game.index_count() as u64) as usize;
        if let Some(position) = game.position_at(index)
            && repeats(game, &position)
        {
            return position;
        }
    }
    let step = |from: &G::Position| {
        let moves = game.moves(from);
        let &mv = moves.get(random.below(moves.len().max(1) as u64) as usize)?;
        let next = game.play(from, mv).position;
        repeats(game, &next).then_some(next)
    };
    let line = std::iter::successors(Some(start.clone()), step);
    line.take(RANDOM_MOVES).last().expect("the line begins with `start`")
}

/// Follows a search, and keeps the moves to the last position that it entered.
struct LineRecorder<M> {
    line: Vec<M>,
    /// How many positions have been entered and not left.
    depth: usize,
}

impl<G: Game> Listener<G> for LineRecorder<G::Move> {
    fn play(&mut self, mv: G::Move, _: &Step<G::Position>) {
        self.line.truncate(self.depth - 1);
        self.line.push(mv);
    }

    fn enter(&mut self, _: &G::Position, _: Score, _: Score) -> Result<(), Halt> {
        self.depth += 1;
        Ok(())
    }

    fn leave(&mut self, _: &G, _: Score, _: Source) {
        self.depth -= 1;
    }
}

impl<G: Game<Position: Eq + Hash>, M> Sampler<'_, G, M> {
    fn check_repeating(&mut self, position: &G::Position, endings: u32) -> Checked<G, u64> {
        let game = self.checker.game;
        let mut starts = vec![position.clone()];
        for _ in 0..STARTS_FOR_AN_ENDING * endings {
            starts.push(random_start(game, position, &mut self.random));
        }
        let meter = &mut self.checker.meter;
        let free_bytes = self.checker.free_bytes;
        let mut count = 0;
        let nodes = NODES_PER_ENDING * u64::from(endings);
        let checked = meter.with_node_budget(nodes, |meter| {
            check_alike(game, starts, meter, &mut count, free_bytes)
        });
        match checked {
            Err(CheckError::Unfinished) if count > 0 && meter.check().is_ok() => Ok(count),
            checked => checked.map(|()| count),
        }
    }
}
