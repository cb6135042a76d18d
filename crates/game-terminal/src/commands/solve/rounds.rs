//! Solves a stream of cases on several threads, and prints the answers in order.
//!
//! Cases are read a round at a time, which bounds the memory, and a round is worked in `batches`.
//! Workers take runs of cases from the batch, and whichever finishes the run that is next in order
//! prints it.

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

/// The cases in a round. Threads wait for each other at its end, but one thread is quicker while a round fits in its cache.
const ROUND: usize = 8192;
const ROUND_FOR_ONE_THREAD: usize = 512;
const LONGEST_RUN: usize = 1024;
/// A run should take about this long: time enough to hide a lock and a write, and too little to notice.
const RUN_TIME: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(super) struct Total {
    pub cases: u64,
    pub work: Stats,
    pub unproven: bool,
    pub invalid: bool,
}

/// The output for a run of cases. If the run was cut short, nothing after it is printed.
#[derive(Default)]
pub(super) struct RunOutput {
    pub text: String,
    pub total: Total,
    is_cut_short: bool,
    failure: Option<Failure>,
}

/// Writes the output for the case with this number.
type WriteAnswer<'a> =
    dyn Fn(&mut CaseSolver, u64, &Case, &mut RunOutput) -> Result<(), Failure> + Sync + 'a;

/// `teams` says whether `answer` can put several threads on one case. `invalid` gives the line for a case that cannot
/// be read, if the run is to go on after it.
pub(super) fn run(
    settings: Settings,
    teams: bool,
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
        let batches = if teams && settings.threads > 1 {
            Batch::plan(&round.cases, settings.threads, |case| {
                problem.moves_left(&case.position).unwrap_or(u32::MAX)
            })
        } else {
            Batch::without_teams(round.cases.len(), settings.threads)
        };
        for batch in batches {
            if workers.len() != batch.workers {
                let threads = settings.threads / batch.workers;
                let memory = settings.memory / batch.workers;
                let solver =
                    || CaseSolver::new(problem, Settings { threads, memory, ..settings.clone() });
                workers = (0..batch.workers).map(|_| Worker { solver: solver(), run: 1 }).collect();
            }
            round.work(&batch, &mut workers, answer);
        }

        let mut queue = round.queue();
        if let Some(text) =
            more.as_ref().err().and_then(|failure| invalid(cases.count + 1, failure))
        {
            let total = Total { cases: 1, invalid: true, ..Total::default() };
            queue.hand_in(cases.count, RunOutput { text, total, ..RunOutput::default() }, console);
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
    /// How many cases came before.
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
                // If the system refuses a thread, the others take its share.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, || worker.work(self, batch, answer));
            }
            own.work(self, batch, answer);
        });
    }

    /// Runs get shorter towards the end of a batch, so that the workers finish together.
    fn take(&self, batch: &Batch, wanted: usize) -> Option<Range<usize>> {
        let mut queue = self.queue();
        let start = queue.taken;
        let left = batch.cases.end - queue.taken;
        queue.taken += wanted.min(left.div_ceil(2 * batch.workers - 1));
        (left > 0 && !queue.is_closed).then_some(start..queue.taken)
    }
}

/// What the threads share.
#[derive(Default)]
struct OutputQueue {
    /// How many of the round's cases have been handed out.
    taken: usize,
    /// Finished runs that wait for an earlier one, by the number of cases before them.
    waiting: BTreeMap<u64, RunOutput>,
    /// For all that has been printed.
    total: Total,
    is_closed: bool,
    failure: Option<Failure>,
}

impl OutputQueue {
    fn hand_in(&mut self, first: u64, output: RunOutput, console: &Console) {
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
    /// How many cases to take next.
    run: usize,
}

impl Worker {
    fn work(&mut self, round: &Round<'_>, batch: &Batch, answer: &WriteAnswer<'_>) {
        while let Some(mut run) = round.take(batch, self.run) {
            let started = Instant::now();
            let first = round.first + run.start as u64;
            let mut output = RunOutput::default();
            while !output.is_cut_short
                && let Some(index) = run.next()
            {
                let number = round.first + index as u64 + 1;
                output.failure =
                    answer(&mut self.solver, number, &round.cases[index], &mut output).err();
                output.is_cut_short =
                    output.failure.is_some() || round.console.interrupt.requested();
            }
            let is_quick = started.elapsed() < RUN_TIME;
            self.run = if is_quick { LONGEST_RUN.min(2 * self.run) } else { self.run.div_ceil(2) };
            round.queue().hand_in(first, output, round.console);
        }
    }
}
