//! Runs a loop over a range of numbers in parallel, on a solver's threads.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::budget::Meter;
use crate::halt::Halt;
use crate::transposition::lock;

const NUMBERS_PER_CHUNK: usize = 1024;
/// The number of chunks that each thread processes, on average, between two budget checks.
const CHUNKS_PER_BUDGET_CHECK: usize = 16;

/// Describes how to run work in parallel, as a pair `(count, on_each)`. The call `on_each(game, count, closure)` runs
/// `closure` on `count` threads at the same time.
pub(crate) type Threads<G> = (usize, fn(&G, usize, &(dyn Fn(&G) + Sync)));

/// A function that processes one chunk (a sub-range) of the numbers, and appends any results to its `Vec` argument.
type Work<'a, G> = dyn Fn(&G, Range<usize>, &mut Vec<u32>) -> Result<(), Halt> + Sync + 'a;

pub(crate) struct Workers<'w, 'a, G> {
    pub game: &'w G,
    pub threads: Option<Threads<G>>,
    pub meter: &'w mut Meter<'a>,
}

impl<G> Workers<'_, '_, G> {
    /// Splits `0..count` into chunks, and calls `work` on each chunk, in any order. Returns all the results that those
    /// calls appended.
    ///
    /// Each number in `0..count` is charged to the node budget as one node.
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

    /// Processes one `batch`, which is the range of numbers that is handled between two budget checks. Returns each
    /// thread's results.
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
