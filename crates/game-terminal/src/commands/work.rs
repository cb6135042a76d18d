//! `work`: runs one *job*, a piece of a long solve. The `split` command prints the jobs.
//!
//! `work` prints each result that it proves as one line of text. The user appends those lines to the *journal*, the
//! file that logs the proven results of the whole solve.

use std::sync::{Arc, mpsc};
use std::thread;

use clap::ArgMatches;
use game_shell::jobs::Job;
use game_shell::solving::Settings;
use search::JournalLine;

use crate::args::Work;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::program::Program;

pub(super) fn run(
    program: &dyn Program,
    options: &ArgMatches,
    args: &Work,
    console: &Console,
) -> Outcome {
    let name = program.name();
    let mut failure = None;
    let read_case = |word: &str| {
        program.read_case(options, word).map_err(|cause| failure = Some(cause)).ok()?
    };
    let job = Job::read(&args.job.to_string_lossy(), name, read_case).map_err(|cause| {
        failure
            .unwrap_or(Failure::System(format!("this is not a job from `{name} split`: {cause}")))
    })?;
    console.interrupt.catch();
    let settings = args.limits.settings(&*job.problem, args.search.algorithm, console);
    // A job uses one thread by default, because a scheduler such as GNU parallel or Slurm already starts one job on
    // each core.
    let settings =
        Settings { threads: args.limits.threads.map_or(1, |_| settings.threads), ..settings };

    // The search runs on another thread, so that this thread can print each journal line as soon as it arrives.
    let (sender, lines) = mpsc::channel();
    let sink = Arc::new(move |line: &JournalLine| drop(sender.send(format!("{line}\n"))));
    thread::scope(|scope| {
        let search = thread::Builder::new()
            .stack_size(8 << 20)
            .spawn_scoped(scope, || job.work(settings, sink));
        let search =
            search.map_err(|error| Failure::System(format!("cannot start a thread: {error}")))?;
        lines
            .iter()
            .try_for_each(|line| console.print(&line))
            .inspect_err(|_| console.interrupt.request())?;
        let is_finished = search.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))?;
        Ok(if is_finished { Status::Done } else { Status::Unproven })
    })
}
