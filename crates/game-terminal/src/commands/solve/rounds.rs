//! Solves a stream of cases on several threads, and prints the answers in input order.
//!
//! The cases are grouped at three levels:
//!
//! - A *round* is a group of cases that are read into memory together. Its size is capped, to limit memory use.
//! - A *batch* is a part of a round in which every case gets the same number of threads (see `batches.rs`).
//! - A *chunk* is a few consecutive cases of a batch. A worker thread takes one chunk at a time, and solves it.
//!
//! A finished chunk waits in a queue until all the earlier chunks have been printed.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use game_shell::problem::Case;
use game_shell::solving::{CaseSolver, Settings};
use game_shell::text::counted;
use search::Stats;

use super::batches::Batch;
use crate::cases::Cases;
use crate::console::Console;
use crate::failure::Failure;

/// The maximum number of cases in a round when there are several threads. The threads have to wait for each other at
/// the end of every round, so large rounds waste less time.
const ROUND: usize = 8192;
/// The maximum number of cases in a round when there is one thread. This is smaller than `ROUND`, because a round is
/// solved faster if its cases fit in the CPU cache.
const ROUND_FOR_ONE_THREAD: usize = 512;
const LARGEST_CHUNK: usize = 1024;
/// The target time for solving one chunk. This is long enough to make the cost of locking and printing negligible, and
/// short enough that the answers are not noticeably delayed.
const CHUNK_TIME: Duration = Duration::from_millis(2);

/// Statistics summed over some cases. Each flag is true if it applies to at least one case.
#[derive(Default)]
pub(super) struct Total {
    pub cases: u64,
    pub work: Stats,
    pub unproven: bool,
    pub invalid: bool,
}

/// The output for one chunk. If an error or an interrupt cut the chunk short, no later chunk is printed.
#[derive(Default)]
pub(super) struct ChunkOutput {
    pub text: String,
    pub total: Total,
    is_cut_short: bool,
    failure: Option<Failure>,
}

/// A function that solves one case, and appends the answer to a chunk's output. The `u64` argument is the case's number
/// in the input, counting from 1.
type WriteAnswer<'a> =
    dyn Fn(&mut CaseSolver, u64, &Case, &mut ChunkOutput) -> Result<(), Failure> + Sync + 'a;

/// Solves all the `cases` with `answer`, prints the results, and returns the totals.
///
/// `is_parallel` says whether `answer` can use several threads on one case.
///
/// The callback `invalid` is called when a case cannot be read. It returns a line to print in place of that case's
/// answer, or `None` to stop with the error.
pub(super) fn run(
    settings: Settings,
    is_parallel: bool,
    cases: &mut Cases,
    console: &Console,
    answer: &WriteAnswer<'_>,
    invalid: &dyn Fn(u64, &Failure) -> Option<String>,
) -> Result<Total, Failure> {
    let problem = &cases.problem.clone();
    let mut workers = Vec::new();
    let mut round = Round { cases: Vec::new(), first: 0, console, queue: Mutex::default() };
    let most = if settings.threads > 1 { ROUND } else { ROUND_FOR_ONE_THREAD };
    loop {
        round.first = cases.count;
        let mut more = console.interrupt.while_idle(|| cases.read_round(&mut round.cases, most));
        if cases.is_typed {
            console.progress.restart();
        }
        let batches = if is_parallel && settings.threads > 1 {
            Batch::plan(&round.cases, settings.threads, |case| {
                problem.moves_left(&case.position).unwrap_or(u32::MAX)
            })
        } else {
            Batch::one_thread_each(round.cases.len(), settings.threads)
        };
        for batch in batches {
            if workers.len() != batch.workers {
                let threads = settings.threads / batch.workers;
                let memory = settings.memory / batch.workers;
                let solver =
                    || CaseSolver::new(problem, Settings { threads, memory, ..settings.clone() });
                workers = (0..batch.workers)
                    .map(|_| Worker { solver: solver(), chunk_size: 1 })
                    .collect();
            }
            round.work(&batch, &mut workers, answer);
        }

        let mut queue = round.queue();
        if let Some(text) =
            more.as_ref().err().and_then(|failure| invalid(cases.count + 1, failure))
        {
            let total = Total { cases: 1, invalid: true, ..Total::default() };
            queue.submit(
                cases.count,
                ChunkOutput { text, total, ..ChunkOutput::default() },
                console,
            );
            cases.count += 1;
            more = Ok(true);
        }
        queue.failure.take().map_or(Ok(()), Err)?;
        if queue.is_closed || !more? || console.interrupt.requested() {
            return Ok(std::mem::take(&mut queue.total));
        }
        console.progress.clear();
    }
}

struct Round<'a> {
    console: &'a Console,
    cases: Vec<Case>,
    /// The number of cases in earlier rounds.
    first: u64,
    queue: Mutex<OutputQueue>,
}

impl Round<'_> {
    fn queue(&self) -> MutexGuard<'_, OutputQueue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, batch: &Batch, workers: &mut [Worker], answer: &WriteAnswer<'_>) {
        let Some((own, others)) = workers.split_first_mut() else { return };
        self.queue().taken = batch.cases.start;
        thread::scope(|scope| {
            for worker in others {
                // If a thread cannot be started, the other workers solve its share of the cases.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, || worker.work(self, batch, answer));
            }
            own.work(self, batch, answer);
        });
    }

    /// Takes the next chunk of at most `wanted` cases, or returns `None` if there is no more work. Chunks get shorter
    /// towards the end of a batch, so that the workers finish at about the same time.
    fn take(&self, batch: &Batch, wanted: usize) -> Option<Range<usize>> {
        let mut queue = self.queue();
        let start = queue.taken;
        let left = batch.cases.end - queue.taken;
        queue.taken += wanted.min(left.div_ceil(2 * batch.workers - 1));
        (left > 0 && !queue.is_closed).then_some(start..queue.taken)
    }
}

/// The state that the workers share: which cases are taken, and which output is waiting to be printed.
#[derive(Default)]
struct OutputQueue {
    /// The number of this round's cases that workers have taken.
    taken: usize,
    /// Finished chunks that are waiting for an earlier chunk to be printed. A chunk's key is the number of cases that
    /// come before the chunk in the input.
    waiting: BTreeMap<u64, ChunkOutput>,
    /// The totals of the chunks printed so far.
    total: Total,
    is_closed: bool,
    failure: Option<Failure>,
}

impl OutputQueue {
    /// Queues the output of a chunk, and then prints every queued chunk that is not waiting for an earlier one. `first`
    /// is the number of cases that come before this chunk in the input.
    fn submit(&mut self, first: u64, output: ChunkOutput, console: &Console) {
        self.waiting.insert(first, output);
        while !self.is_closed
            && let Some(output) = self.waiting.remove(&self.total.cases)
        {
            let written =
                console.progress.hidden(|| io::stdout().write_all(output.text.as_bytes()));
            self.total.cases += output.total.cases;
            self.total.work += output.total.work;
            self.total.unproven |= output.total.unproven;
            self.total.invalid |= output.total.invalid;
            self.failure = written.err().map(Failure::from).or(output.failure);
            self.is_closed = output.is_cut_short || self.failure.is_some();
        }
        if self.failure.is_some() {
            // Nothing more will be printed, so the other threads need not finish.
            console.interrupt.request();
        }
        console.progress.show(|| format!("{} answered", counted(self.total.cases, "case")));
    }
}

struct Worker {
    solver: CaseSolver,
    /// The number of cases in this worker's next chunk. The number doubles after a chunk that took less than
    /// `CHUNK_TIME`, and otherwise halves.
    chunk_size: usize,
}

impl Worker {
    fn work(&mut self, round: &Round<'_>, batch: &Batch, answer: &WriteAnswer<'_>) {
        while let Some(mut chunk) = round.take(batch, self.chunk_size) {
            let started = Instant::now();
            let first = round.first + chunk.start as u64;
            let mut output = ChunkOutput::default();
            while !output.is_cut_short
                && let Some(index) = chunk.next()
            {
                let number = round.first + index as u64 + 1;
                output.failure =
                    answer(&mut self.solver, number, &round.cases[index], &mut output).err();
                output.is_cut_short =
                    output.failure.is_some() || round.console.interrupt.requested();
            }
            let is_quick = started.elapsed() < CHUNK_TIME;
            self.chunk_size = if is_quick {
                LARGEST_CHUNK.min(2 * self.chunk_size)
            } else {
                self.chunk_size.div_ceil(2)
            };
            round.queue().submit(first, output, round.console);
        }
    }
}
