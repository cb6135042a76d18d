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
use crate::table::{Main, MemoryShares, Table};
use crate::tree::{Listener, Source};

/// The nodes for one ending: enough for about 15 free choices, and a few hundredths of a second.
const NODES_PER_ENDING: u64 = 300_000;
/// A real search is stopped after up to 2 to this power of nodes.
const SEARCH_BITS: u64 = 15;
const SEARCH_BYTES: usize = 1 << 20;
/// Keys are compared across endings, until this many positions are held.
const MOST_REMEMBERED: usize = 200_000;
/// Of a long game, only so many of the last positions are kept.
const LONGEST_ENDING: usize = 4096;
/// In a game that repeats, an ending is so many random positions: indices, or the ends of games of at most so many moves.
const STARTS_FOR_AN_ENDING: u32 = 32;
const RANDOM_MOVES: usize = 50;
/// Does a solver's first call check the key and the hints? This workspace's tests have no debug assertions.
pub(crate) const CHECKS_FIRST: bool = cfg!(any(debug_assertions, test));
/// The nodes for that check.
const NODES_IN_A_DEBUG_BUILD: u64 = 600;

/// As [`check`](crate::check), on so many `endings` of a game of any size.
///
/// It plays a game from `position` to its end, and then checks ever earlier positions of that game, with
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
    for player in [MoveSource::Random, MoveSource::Hinted, MoveSource::Search]
        .into_iter()
        .cycle()
        .take(endings as usize)
    {
        sampler.check_ending(position, player, NODES_PER_ENDING)?;
    }
    if endings == 0 { Err(CheckError::Unfinished) } else { Ok(sampler.checker.checked) }
}

/// The broken promise that a few short endings show, if they show one. It needs nothing of the position's type.
pub(crate) fn broken_promise<G: Game>(
    game: &G,
    position: &G::Position,
    own: &Budget,
) -> Option<Error<G::Move>> {
    let budget = Budget::unlimited();
    let mut sampler = Sampler::<G, ()> {
        checker: Checker::new(game, &budget),
        random: Random(1),
        line_of_a_search: |_, _| Vec::new(),
    };
    sampler.checker.meter.max_depth = 10_000;
    let players = [MoveSource::Random, MoveSource::Hinted]
        .into_iter()
        .filter(|_| !repeats(game, position) && !own.is_cancelled());
    let mut faults =
        players.map(|player| sampler.check_ending(position, player, NODES_IN_A_DEBUG_BUILD / 2));
    faults.find_map(|checked| match checked {
        Err(CheckError::Fault(fault)) if matches!(fault.error, Error::BrokenPromise(_)) => {
            Some(fault.error)
        }
        _ => None,
    })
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
    /// The last positions of one game, whose moves are left as the checker's line.
    fn play_out(
        &mut self,
        start: &G::Position,
        player: MoveSource,
    ) -> Checked<G, VecDeque<G::Position>> {
        let game = self.checker.game;
        // A few random moves come first, so that each search is of another position.
        let search_at = (player == MoveSource::Search).then(|| self.random.below(8) as usize);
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
            let legal = self
                .checker
                .rule(&position, goes_on.and_then(|()| non_empty(game.moves(&position))))?;
            // Brent's way to find a cycle: compare with one earlier position, which moves on at each power of two.
            if (ply + 1).is_power_of_two() {
                earlier = Some(position.clone());
            }
            if search_at == Some(ply) {
                planned = (self.line_of_a_search)(self, &position).into_iter();
            }
            let mut choices = legal.to_vec();
            if player == MoveSource::Hinted && game.bounds(&position).value().is_none() {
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
        let bits = self.random.below(SEARCH_BITS + 1);
        let nodes = (1 << bits) + self.random.below(1 << bits);
        let Checker { game, ref mut meter, .. } = self.checker;
        let target = game.estimate(position).clamp(-MAX_SCORE, MAX_SCORE);
        let mut table = Table::new(MemoryShares::for_proofs(SEARCH_BYTES));
        let mut trail = LineRecorder { line: Vec::new(), depth: 0 };
        // However it ends, its line is a sample. If it met a fault, the line leads there.
        let _: Result<Score, Halt> = meter.ration(nodes, |meter| {
            ThreadState::new(0, None)
                .searcher(game, Main::Own(&mut table), meter, &mut trail)
                .null_window(position, target, 0)
        });
        trail.line
    }

    /// Checks ever earlier positions of one game, with so many `nodes`.
    fn check_ending(
        &mut self,
        start: &G::Position,
        player: MoveSource,
        nodes: u64,
    ) -> Checked<G, ()> {
        let positions = self.play_out(start, player)?;
        let checker = &mut self.checker;
        if checker.remembered() > MOST_REMEMBERED
            || checker.free_bytes < checker.meter.budget.memory.unwrap_or(0) / 2
        {
            checker.forget();
        }
        let limit = checker.meter.lower_limit(nodes);
        let end = checker.line.len();
        let checked = positions.iter().enumerate().try_for_each(|(moves_back, position)| {
            checker.line.truncate(end - moves_back);
            checker.value(position).map(drop)
        });
        checker.meter.restore_limit(limit);
        match checked {
            // Only the caller's own budget leaves the check unfinished.
            Err(CheckError::Unfinished) => checker.meter.check().or(Err(CheckError::Unfinished)),
            checked => checked,
        }
    }
}

/// Follows a search, and holds the moves to the last position that it entered.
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
        let random = &mut self.random;
        let mut starts = vec![position.clone()];
        for _ in 0..STARTS_FOR_AN_ENDING * endings {
            let index =
                (game.index_count() > 0).then(|| random.below(game.index_count() as u64) as usize);
            let indexed = index.and_then(|index| game.position_at(index));
            let mut step = |from: &G::Position| {
                let moves = game.moves(from);
                let &mv = moves.get(random.below(moves.len().max(1) as u64) as usize)?;
                Some(game.play(from, mv).position).filter(|next| repeats(game, next))
            };
            let played = || {
                std::iter::successors(Some(position.clone()), &mut step).take(RANDOM_MOVES).last()
            };
            starts.extend(indexed.filter(|start| repeats(game, start)).or_else(played));
        }
        let meter = &mut self.checker.meter;
        let free_bytes = self.checker.free_bytes;
        let mut count = 0;
        match meter.ration(NODES_PER_ENDING * u64::from(endings), |meter| {
            check_alike(game, starts, (meter, &mut count), free_bytes)
        }) {
            Err(CheckError::Unfinished) if count > 0 && meter.check().is_ok() => Ok(count),
            checked => checked.map(|()| count),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Error, Game, Moves, Score, Solver, Step};

    /// Take one or two matches. The key wrongly gives 2 and 3, which are a win and a loss, the same number.
    struct Matches;

    impl Game for Matches {
        type Position = u32;
        type Move = u32;
        type Key = u32;

        fn outcome(&self, &left: &u32) -> Option<Score> {
            (left == 0).then_some(-1)
        }

        fn moves(&self, &left: &u32) -> Moves<u32> {
            (1..=left.min(2)).collect()
        }

        fn play(&self, &left: &u32, take: u32) -> Step<u32> {
            Step::turn(left - take)
        }

        fn key(&self, &left: &u32) -> u32 {
            left / 2
        }
    }

    #[test]
    fn the_first_call_finds_a_wrong_key_unless_it_is_unchecked() {
        let fault = Err(Error::BrokenPromise("key"));
        assert_eq!(Solver::new(Matches).value(&9), fault);
        assert_ne!(Solver::builder(Matches).unchecked().build().value(&9), fault);
    }
}
