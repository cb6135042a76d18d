//! Shares a pass over many numbers among a solver's threads.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::budget::Meter;
use crate::halt::Halt;
use crate::transposition::lock;

const NUMBERS_PER_CHUNK: usize = 1024;
/// For each thread.
const CHUNKS_PER_BUDGET_CHECK: usize = 16;

/// A number of threads, and a function that runs some work on each of them at once.
pub(crate) type Threads<G> = (usize, fn(&G, usize, &(dyn Fn(&G) + Sync)));

/// Works on a chunk of numbers, and adds the numbers that it finds to a list.
type Work<'a, G> = dyn Fn(&G, Range<usize>, &mut Vec<u32>) -> Result<(), Halt> + Sync + 'a;

pub(crate) struct Workers<'w, 'a, G> {
    pub game: &'w G,
    pub threads: Option<Threads<G>>,
    pub meter: &'w mut Meter<'a>,
}

impl<G> Workers<'_, '_, G> {
    /// Does the `work` for each number below `count`, in any order, and returns all that it finds. Each number counts as a node.
    #[inline]
    pub(super) fn run(&mut self, count: usize, work: &Work<'_, G>) -> Result<Vec<u32>, Halt> {
        let threads = self.threads.map_or(1, |(threads, _)| threads);
        let batch_size = NUMBERS_PER_CHUNK * CHUNKS_PER_BUDGET_CHECK * threads;
        let mut found = Vec::new();
        for start in (0..count).step_by(batch_size) {
            let batch = start..count.min(start + batch_size);
            for own in self.run_batch(batch.clone(), work) {
                found.extend(own?);
            }
            self.meter.count(batch.len());
            self.meter.check()?;
        }
        Ok(found)
    }

    /// Returns each thread's result.
    #[inline]
    fn run_batch(&self, batch: Range<usize>, work: &Work<'_, G>) -> Vec<Result<Vec<u32>, Halt>> {
        let next_chunk = AtomicUsize::new(batch.start);
        let take_chunks = |game: &G| {
            let mut found = Vec::new();
            loop {
                let start = next_chunk.fetch_add(NUMBERS_PER_CHUNK, Relaxed);
                if start >= batch.end {
                    return Ok(found);
                }
                work(game, start..batch.end.min(start + NUMBERS_PER_CHUNK), &mut found)?;
            }
        };
        match self.threads {
            Some((threads, on_each)) if batch.len() > NUMBERS_PER_CHUNK => {
                let results = Mutex::new(Vec::new());
                on_each(self.game, threads, &|game| {
                    let result = take_chunks(game);
                    lock(&results).push(result);
                });
                std::mem::take(&mut lock(&results))
            }
            _ => vec![take_chunks(self.game)],
        }
    }
}
