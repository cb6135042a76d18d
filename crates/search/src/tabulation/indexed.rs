//! Retrograde analysis of a game that gives the position at each index, and the positions that lead to one.
//!
//! It keeps one mate score for each index, and no moves. Each *layer* is the positions that end in so many moves, and the
//! next layer is found among their predecessors. No moves are counted, so it does no harm if a predecessor is listed twice,
//! or shares its index with a mirror image.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicUsize};

use super::mate::{self, MATE, NOT_LISTED, Wins};
use super::memory::FreeBytes;
use super::values::Tabulation;
use crate::budget::Meter;
use crate::game::{Game, Score};
use crate::halt::Halt;
use crate::table::lock;

/// A thread takes so many positions at a time, and so many such runs between two looks at the budget.
const RUN: usize = 1024;
const RUNS_FOR_A_THREAD: usize = 16;
/// In the end, one index in so many is held against its own moves. It is odd, so that no pattern of bits is left out.
const SAMPLED: usize = 251;

/// While the pass runs, an open position has a number from here up in place of its mate score of 0. The number tells the
/// last layer in which its moves were tested, since once for each layer is enough.
const OPEN: Score = MATE + 1;

#[inline]
fn is_open(mate: Score) -> bool {
    mate >= OPEN
}

#[inline]
fn score(mate: Score) -> Score {
    if is_open(mate) { 0 } else { mate }
}

/// So many threads, and a function that runs some work on each of them at once.
pub(crate) type Threads<G> = (usize, fn(&G, usize, &(dyn Fn(&G) + Sync)));

/// Can the mate scores and the layers be expected to fit?
pub(crate) fn has_room_for_index(count: usize, max_bytes: usize) -> bool {
    count <= (max_bytes / 9 * 2).min(MATE as usize)
}

pub(crate) fn solve_by_index<G: Game>(
    game: &G,
    threads: Option<Threads<G>>,
    max_bytes: usize,
    meter: &mut Meter<'_>,
) -> Result<Tabulation<G::Key>, Halt> {
    let mut free = FreeBytes(max_bytes);
    let mates = free.filled(game.index_count(), NOT_LISTED)?;
    let pass =
        IndexPass { mates: mates.into_iter().map(AtomicI32::new).collect(), wins: Wins::default() };
    let mut workers = Workers { game, threads, meter, free };

    let mut layer = Vec::new();
    let mut next = Vec::new();
    let count = pass.mates.len();
    workers.each(count, &mut layer, &|game, mut run, ends| {
        run.try_for_each(|index| pass.start(game, index, ends))
    })?;
    while !layer.is_empty() {
        // In order, neighbours have their predecessors in the same few cache lines.
        sort(&mut layer);
        workers.each(layer.len(), &mut next, &|game, run, next| {
            layer[run].iter().try_for_each(|&index| pass.go_back(game, index, next))
        })?;
        layer.clear();
        std::mem::swap(&mut layer, &mut next);
    }
    workers.each(count.div_ceil(SAMPLED), &mut next, &|game, mut run, _| {
        run.try_for_each(|at| pass.confirm(game, SAMPLED * at))
    })?;

    let win = pass.wins.outcome();
    let mates = pass.mates.into_iter().map(AtomicI32::into_inner);
    Ok(Tabulation { mates: mates.map(score).collect(), win, ..Tabulation::empty() })
}

/// This is a function of its own so that it is compiled once, and not for each game.
#[inline(never)]
fn sort(indices: &mut [u32]) {
    indices.sort_unstable();
}

struct IndexPass {
    mates: Vec<AtomicI32>,
    wins: Wins,
}

impl IndexPass {
    /// Marks an unfinished position as open, and adds one that is won or lost to the first layer.
    #[inline]
    fn start<G: Game>(&self, game: &G, index: usize, ends: &mut Vec<u32>) -> Result<(), Halt> {
        match game.position_at(index).map(|position| game.outcome(&position)) {
            None | Some(Some(0)) => {}
            Some(None) => self.mates[index].store(OPEN, Relaxed),
            Some(Some(outcome)) => {
                self.mates[index].store(self.wins.of_outcome(outcome)?, Relaxed);
                ends.push(index as u32);
            }
        }
        Ok(())
    }

    /// Decides the open positions that win by a move to this one, or lose with that as their longest defence.
    #[inline]
    fn go_back<G: Game>(&self, game: &G, index: u32, decided: &mut Vec<u32>) -> Result<(), Halt> {
        let position = game.position_at(index as usize).ok_or(Halt::Contradiction)?;
        let own = self.mates[index as usize].load(Relaxed);
        let tested = OPEN + own.abs();
        let Some(predecessors) = &game.predecessors(&position) else {
            return Err(Halt::Contradiction);
        };
        for before in predecessors {
            let (index, mate) = self.at(game, &before.position)?;
            let seen = mate.load(Relaxed);
            let worth = mate::worth(before.again, own);
            // Another thread may get there first, but only with the same score.
            let is_decided = is_open(seen)
                && match worth > 0 {
                    true => is_open(mate.swap(worth, Relaxed)),
                    false => {
                        seen != tested
                            && mate.compare_exchange(seen, tested, Relaxed, Relaxed).is_ok()
                            && self.best(game, &before.position, worth)? == worth
                    }
                };
            if is_decided {
                mate.store(worth, Relaxed);
                decided.push(index as u32);
            }
        }
        Ok(())
    }

    /// Wrong hints would leave some position at odds with its own moves.
    fn confirm<G: Game>(&self, game: &G, index: usize) -> Result<(), Halt> {
        match game.position_at(index).filter(|position| game.outcome(position).is_none()) {
            Some(position)
                if self.best(game, &position, MATE)? != score(self.mates[index].load(Relaxed)) =>
            {
                Err(Halt::Contradiction)
            }
            _ => Ok(()),
        }
    }

    /// The worth of the best move so far, or of the first that is worth more than `enough`.
    #[inline]
    fn best<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        enough: Score,
    ) -> Result<Score, Halt> {
        let mut best = NOT_LISTED;
        for &mv in &game.moves(position) {
            let step = Wins::no_points(game.play(position, mv))?;
            let next = match game.outcome(&step.position) {
                Some(outcome) => self.wins.of_outcome(outcome)?,
                None => score(self.at(game, &step.position)?.1.load(Relaxed)),
            };
            if next == NOT_LISTED {
                return Err(Halt::Contradiction);
            }
            best = best.max(mate::worth(step.again, next));
            if best > enough {
                break;
            }
        }
        if best == NOT_LISTED { Err(Halt::NoMoves) } else { Ok(best) }
    }

    #[inline]
    fn at<G: Game>(&self, game: &G, position: &G::Position) -> Result<(usize, &AtomicI32), Halt> {
        let index = game.index_of(position).ok_or(Halt::BadIndex)?;
        Ok((index, self.mates.get(index).ok_or(Halt::BadIndex)?))
    }
}

/// Works on a run of numbers, and adds the indices that it finds to a list.
type RunOfWork<'a, G> = dyn Fn(&G, Range<usize>, &mut Vec<u32>) -> Result<(), Halt> + Sync + 'a;

struct Workers<'w, 'a, G> {
    game: &'w G,
    threads: Option<Threads<G>>,
    meter: &'w mut Meter<'a>,
    free: FreeBytes,
}

impl<G> Workers<'_, '_, G> {
    /// Does the `work` for each number below `count`, in any order, and adds what that finds to `found`.
    fn each(
        &mut self,
        count: usize,
        found: &mut Vec<u32>,
        work: &RunOfWork<'_, G>,
    ) -> Result<(), Halt> {
        let batch = RUN * RUNS_FOR_A_THREAD * self.threads.map_or(1, |threads| threads.0);
        for start in (0..count).step_by(batch) {
            let taken = AtomicUsize::new(start);
            let end = count.min(start + batch);
            let results = Mutex::new(Vec::new());
            let run = || Some(taken.fetch_add(RUN, Relaxed)).map(|from| from..end.min(from + RUN));
            let share = |game: &G| {
                let mut own = Vec::new();
                let mut runs = std::iter::from_fn(|| run().filter(|run| !Range::is_empty(run)));
                let result = runs.try_for_each(|run| work(game, run, &mut own));
                lock(&results).push(result.map(|()| own));
            };
            match self.threads.filter(|_| end - start > RUN) {
                Some((threads, on_each)) => on_each(self.game, threads, &share),
                None => share(self.game),
            }
            for own in lock(&results).drain(..) {
                own?.into_iter().try_for_each(|index| self.free.push(found, index))?;
            }
            self.meter.count(end - start);
            self.meter.check()?;
        }
        Ok(())
    }
}
