//! Solves a stream of cases on several threads, and prints the answers in order.
//!
//! Cases are read a round at a time, which bounds the memory, and a round is worked in `shifts`.
//! Workers take runs of cases from the shift, and whichever finishes the run that is next in order
//! prints it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::shifts::Shift;
use crate::cases::Cases;
use crate::failure::Failure;
use crate::session::{Desk, Settings, Work};
use crate::{Fault, Problem, Program, counted, interrupt, progress};

const ROUND: usize = 8192;
const LONGEST_RUN: usize = 1024;
/// A run should take about this long: time enough to hide a lock and a write, and too little to notice.
const RUN_TIME: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(super) struct Total {
    pub cases: u64,
    pub work: Work,
    pub unproven: bool,
}

/// The output for a run of cases. If the run was cut short, nothing after it is printed.
#[derive(Default)]
pub(super) struct Piece {
    pub text: String,
    pub total: Total,
    is_cut_short: bool,
    failure: Option<Failure>,
}

/// Writes the output for the case with this number.
type Answer<'a, P> = dyn Fn(&mut Desk<'_, P>, u64, &<P as Problem>::Case, &mut Piece) -> Result<(), Failure>
    + Sync
    + 'a;

/// `teams` says whether `answer` can put several threads on one case.
pub(super) fn run<P: Program>(
    problem: &P,
    settings: Settings,
    teams: bool,
    cases: &mut Cases<'_, P>,
    answer: &Answer<'_, P>,
) -> Result<Total, Failure> {
    let mut workers: Vec<Worker<'_, P>> = Vec::new();
    let mut round = Round { cases: Vec::new(), first: 0, ledger: Mutex::default() };
    loop {
        round.first = cases.count;
        let more = interrupt::while_idle(|| read_round(cases, &mut round.cases));
        if cases.input.is_typed() {
            progress::restart();
        }
        let shifts = match teams && settings.threads > 1 {
            true => Shift::plan(&round.cases, settings.threads, |case| problem.moves_left(case)),
            false => Shift::without_teams(round.cases.len(), settings.threads),
        };
        for shift in shifts {
            if workers.len() != shift.workers {
                let (threads, memory) =
                    (settings.threads / shift.workers, settings.memory / shift.workers);
                let desk = || Desk::new(problem, Settings { threads, memory, ..settings });
                workers = (0..shift.workers).map(|_| Worker { desk: desk(), run: 1 }).collect();
            }
            round.work(&shift, &mut workers, answer);
        }

        let mut ledger = round.ledger();
        ledger.failure.take().map_or(Ok(()), Err)?;
        if ledger.is_closed || !more? {
            return Ok(std::mem::take(&mut ledger.total));
        }
        progress::hidden(|| ());
    }
}

/// Reads the cases that are at hand, and returns whether more may follow.
fn read_round<P: Program>(
    cases: &mut Cases<'_, P>,
    round: &mut Vec<P::Case>,
) -> Result<bool, Fault> {
    round.clear();
    while let Some(case) = cases.next()? {
        round.push(case);
        if round.len() == ROUND || cases.input.is_dry() {
            return Ok(true);
        }
    }
    Ok(false)
}

struct Round<P: Program> {
    cases: Vec<P::Case>,
    /// How many cases came before.
    first: u64,
    ledger: Mutex<Ledger>,
}

impl<P: Program> Round<P> {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, shift: &Shift, workers: &mut [Worker<'_, P>], answer: &Answer<'_, P>) {
        let Some((own, others)) = workers.split_first_mut() else { return };
        self.ledger().taken = shift.cases.start;
        thread::scope(|scope| {
            for worker in others {
                // If the system refuses a thread, the others take its share.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, || worker.work(self, shift, answer));
            }
            own.work(self, shift, answer);
        });
    }

    /// Runs get shorter towards the end of a shift, so that the workers finish together.
    fn take(&self, shift: &Shift, wanted: usize) -> Option<Range<usize>> {
        let mut ledger = self.ledger();
        let (start, left) = (ledger.taken, shift.cases.end - ledger.taken);
        ledger.taken += wanted.min(left.div_ceil(2 * shift.workers - 1));
        (left > 0 && !ledger.is_closed).then_some(start..ledger.taken)
    }
}

/// What the threads share.
#[derive(Default)]
struct Ledger {
    /// How many of the round's cases have been handed out.
    taken: usize,
    /// Finished runs that wait for an earlier one, by the number of cases before them.
    waiting: BTreeMap<u64, Piece>,
    /// For all that has been printed.
    total: Total,
    is_closed: bool,
    failure: Option<Failure>,
}

impl Ledger {
    fn hand_in(&mut self, first: u64, piece: Piece) {
        self.waiting.insert(first, piece);
        while !self.is_closed
            && let Some(piece) = self.waiting.remove(&self.total.cases)
        {
            let written = progress::hidden(|| io::stdout().write_all(piece.text.as_bytes()));
            self.total.cases += piece.total.cases;
            self.total.work.add(piece.total.work);
            self.total.unproven |= piece.total.unproven;
            self.failure = written.err().map(Failure::from).or(piece.failure);
            self.is_closed = piece.is_cut_short || self.failure.is_some();
        }
        if self.failure.is_some() {
            // Nothing more will be printed, so the other threads need not finish.
            interrupt::request();
        }
        progress::show(|| format!("{} answered", counted(self.total.cases, "case")));
    }
}

struct Worker<'a, P: Program> {
    desk: Desk<'a, P>,
    /// How many cases to take next.
    run: usize,
}

impl<P: Program> Worker<'_, P> {
    fn work(&mut self, round: &Round<P>, shift: &Shift, answer: &Answer<'_, P>) {
        while let Some(mut run) = round.take(shift, self.run) {
            let started = Instant::now();
            let first = round.first + run.start as u64;
            let mut piece = Piece::default();
            while !piece.is_cut_short
                && let Some(index) = run.next()
            {
                let number = round.first + index as u64 + 1;
                piece.failure =
                    answer(&mut self.desk, number, &round.cases[index], &mut piece).err();
                piece.is_cut_short = piece.failure.is_some() || interrupt::requested();
            }
            let is_quick = started.elapsed() < RUN_TIME;
            self.run = if is_quick { LONGEST_RUN.min(2 * self.run) } else { self.run.div_ceil(2) };
            round.ledger().hand_in(first, piece);
        }
    }
}
