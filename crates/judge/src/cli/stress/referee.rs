//! Runs the user's solution on one input file, and judges the result.

use std::time::Duration;

use bytesize::ByteSize;
use game_shell::report::Searched;
use game_shell::solving::{CaseSolver, Settings};
use game_shell::text::duration;
use game_terminal::console::Console;
use game_terminal::failure::Failure;
use game_terminal::process::{Run, Runner, TimeLimits};

use super::verdict::Verdict;
use crate::cli::args::Stress;
use crate::problem::Position;
use crate::{Contest, Test};

/// One run of the solution on one test, with its verdict.
pub struct Attempt<P: Contest> {
    pub test: Test<P>,
    pub run: Run,
    /// `None` if the solution passed.
    pub verdict: Option<Verdict>,
}

/// A function that runs the solution. Its first argument is the input. Its second is the length of the expected output,
/// which determines how much the solution is allowed to print.
pub type RunSolution<'a> = dyn Fn(&[u8], usize) -> Result<Run, Failure> + 'a;

pub struct Referee<'a, P: Contest> {
    pub problem: &'a P,
    pub args: &'a Stress,
    pub solver: CaseSolver,
    pub limits: TimeLimits,
    pub solution: Box<RunSolution<'a>>,
    pub console: &'a Console,
    /// The highest CPU time, wall time and memory use (in bytes) so far. A run that was killed for exceeding a limit is
    /// not counted.
    most: (Duration, Duration, u64),
}

impl<'a, P: Contest> Referee<'a, P> {
    pub fn new(problem: &'a P, args: &'a Stress, console: &'a Console) -> Self {
        let budget = search::Budget::unlimited().cancel_flag(console.interrupt.flag.clone());
        let solver = CaseSolver::new(&problem.erased(), Settings::within(budget));
        let limits = TimeLimits::new(P::STATEMENT.time_limit, args.timeout);
        let runner = Runner::new(&args.command, limits, console).measuring_memory();
        let solution = Box::new(move |input: &[u8], bytes: usize| runner.run(input, bytes));
        Self { problem, args, solver, limits, solution, console, most: Default::default() }
    }

    /// Runs the solution on a file that has `positions` as its cases. Returns `None` if the user interrupted the run.
    pub fn attempt(&mut self, positions: &[Position<P>]) -> Result<Option<Attempt<P>>, Failure> {
        let test = Test::of(self.problem, &mut self.solver, positions);
        self.attempt_test(test)
    }

    pub fn attempt_test(&mut self, test: Searched<Test<P>>) -> Result<Option<Attempt<P>>, Failure> {
        if self.console.interrupt.requested() {
            return Ok(None);
        }
        let test = test?;
        let run = (self.solution)(&test.input, test.expected.len())?;
        let verdict = Verdict::of(&run, &test.expected, self.args.ignore_spaces);
        if run.stop.is_none() {
            self.most = (
                self.most.0.max(run.cpu),
                self.most.1.max(run.wall),
                self.most.2.max(run.peak_memory),
            );
        }
        Ok((!self.console.interrupt.requested()).then_some(Attempt { test, run, verdict }))
    }

    /// Describes the maximum time and memory used so far. `unit` is the word for one run: "file" or "round".
    pub fn most_used(&self, unit: &str) -> String {
        let (cpu, wall, memory) = self.most;
        format!(
            "slowest {unit} {} of CPU time and {} of wall time, peak memory {}",
            duration(cpu),
            duration(wall),
            ByteSize(memory)
        )
    }

    pub fn warn_of_memory(&self) {
        if self.most.2 > P::STATEMENT.memory_limit << 20 {
            let limit = P::STATEMENT.memory_limit;
            self.console.warn(format!(
                "peak memory is over the judge's {limit} MB, but the judge may count it differently"
            ));
        }
    }
}
