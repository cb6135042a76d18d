//! Checks a game that is too large for an exhaustive check, by sampling its endings.
//!
//! An *ending* is the last few positions of one sample game, together with every position reachable from them.
//!
//! A *hint* is an optional method of `Game` that speeds up solving. A method's *promise* is its documented contract.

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

/// The node budget for checking one ending. It is enough for a full check from a position with about 15 available
/// moves. Checking this many nodes takes a few hundredths of a second.
const NODES_PER_ENDING: u64 = 300_000;
/// With `MoveSource::Search`, a sample game takes some of its moves from a short search. That search gets a random node
/// budget, which is below `2^(MAX_LOG_SEARCH_NODES + 1)`.
const MAX_LOG_SEARCH_NODES: u64 = 15;
const SEARCH_BYTES: usize = 1 << 20;
/// Once the checker has stored more than this number of positions, it discards them all. Until then it keeps the
/// positions of earlier endings, so it also notices if positions from two different endings wrongly share a key.
const MAX_REMEMBERED: usize = 200_000;
/// Limits the memory that a long sample game uses. Only about this many of its last positions are kept.
const LONGEST_ENDING: usize = 4096;
/// If positions can repeat, a sample game might never end, so the check starts from random positions instead. It picks
/// `endings * STARTS_FOR_AN_ENDING` of them.
const STARTS_FOR_AN_ENDING: u32 = 32;
/// A random starting position may come from a short random game. This is the length limit of that game.
const RANDOM_MOVES: usize = 50;
/// Whether the first call to a solver begins with a quick check of the game's key and hints. The check runs only if
/// debug assertions are enabled. This workspace's own builds disable them, so `tests/debug_build.rs` makes a separate
/// build to test the check.
pub(crate) const CHECKS_FIRST: bool = cfg!(debug_assertions);
/// The node budget of the quick check that `CHECKS_FIRST` enables.
const NODES_IN_A_DEBUG_BUILD: u64 = 600;

/// Runs the tests of [`check`](crate::check) on a sample of endgames, so that a game of any size can be checked.
/// `endings` is the number of endgames.
///
/// For each endgame, this function plays one sample game from `position` to the end. It then works backwards through
/// that game, checking each position and everything reachable from there. It stops when too many positions are
/// reachable to check.
///
/// The sample games cycle through three ways of choosing moves:
///
/// - Play random legal moves.
/// - Play random `candidates`.
/// - Interrupt a real search, and follow the line of play that it was examining.
///
/// The same `seed` produces the same endgames. Memory use does not grow with `endings`.
///
/// If positions can repeat, a sample game might never end. This function then checks positions breadth-first from
/// several starting positions, and memory use does grow with `endings`. One starting position is `position` itself. The
/// others come from `position_at` with a random index, or from a short random game.
///
/// Returns the number of positions checked. Passing this check is evidence, not proof: if a hint is wrong only far from
/// the end of the game, the check will miss the mistake.
///
/// # Errors
///
/// Returns the same errors as [`check`](crate::check). If `endings` is 0, the error is [`CheckError::Unfinished`].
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

/// Runs the quick check that a debug build makes during the first call to a solver. Checks two short endings, and
/// returns an error for the first method of `Game` that is found to break its promise. Positions need not be `Eq` or
/// `Hash`.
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

/// The way in which a sample game chooses its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveSource {
    /// Random legal moves.
    Random,
    /// Random moves from `Game::candidates`.
    Hinted,
    /// Plays a few random moves, then starts a search and interrupts it. Follows the line of play that the search was
    /// examining, and finishes the game with random moves.
    Search,
}

struct Sampler<'a, G: Game, M> {
    checker: Checker<'a, G, M>,
    random: Random,
    /// Produces the moves for [`MoveSource::Search`]. This is a function pointer so that `broken_promise`, which never
    /// needs those moves, can supply a stub. The search is then not compiled for `broken_promise`.
    line_of_a_search: fn(&mut Self, &G::Position) -> Vec<G::Move>,
}

impl<G: Game, M: Memo<G::Position>> Sampler<'_, G, M> {
    /// Plays one game, and returns its last positions in reverse order. The game's moves are left in `checker.line`.
    fn play_out(
        &mut self,
        start: &G::Position,
        source: MoveSource,
    ) -> Checked<G, VecDeque<G::Position>> {
        let game = self.checker.game;
        // Play a few random moves first, so that each sample game starts its search from a different position.
        let search_at = (source == MoveSource::Search).then(|| self.random.below(8) as usize);
        let mut planned = Vec::new().into_iter();
        let mut positions = VecDeque::new();
        let mut position = start.clone();
        let mut earlier = None;
        self.checker.line.clear();
        while game.outcome(&position).is_none() {
            // The moves of the sample game do not count as nodes. Otherwise a long game would use up the node budget
            // before reaching its ending.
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
            // Brent's cycle detection: each position is compared with one saved position, `earlier`. Save a new one
            // whenever `ply + 1` is a power of two.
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
            // If no candidate is legal, play on with the legal moves. The checker reports the broken hint later.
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

    /// Runs the default search (`Algorithm::Tuned`) with a random node budget. Returns the moves that lead from
    /// `position` to the last position that the search visited.
    fn line_of_a_search(&mut self, position: &G::Position) -> Vec<G::Move> {
        let bits = self.random.below(MAX_LOG_SEARCH_NODES + 1);
        let nodes = (1 << bits) + self.random.below(1 << bits);
        let Checker { game, ref mut meter, .. } = self.checker;
        let target = game.estimate(position).clamp(-MAX_SCORE, MAX_SCORE);
        let mut table = TranspositionTable::new(MemoryShares::for_proofs(SEARCH_BYTES));
        let mut recorder = LineRecorder { line: Vec::new(), depth: 0 };
        // Ignore the result, because only the recorded moves matter. If the search failed on a mistake in the game's
        // rules, those moves lead to the mistake, so the checker will find it too.
        let _: Result<Score, Halt> = meter.with_node_budget(nodes, |meter| {
            ThreadState::new(0, None)
                .searcher(game, Main::Own(&mut table), None, meter, &mut recorder)
                .null_window(position, target, 0)
        });
        recorder.line
    }

    /// Plays one game, and checks its positions from the last one backwards until `nodes` nodes have been used.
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
            // Using up the ending's node budget is normal. The check is unfinished only if the caller's budget has run
            // out.
            Err(CheckError::Unfinished) => checker.meter.check().or(Err(CheckError::Unfinished)),
            checked => checked,
        }
    }
}

/// Returns a random starting position for a game in which positions can repeat. First tries `Game::position_at` with a
/// random index. If that gives no suitable position, plays a short random game from `start` and returns its last
/// position.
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

/// Records the line of play from the root of a search to the last position that the search entered.
struct LineRecorder<M> {
    line: Vec<M>,
    /// The number of positions that the search has entered but not yet left.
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
        for _ in 0..STARTS_FOR_AN_ENDING.saturating_mul(endings) {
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
