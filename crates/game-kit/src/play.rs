//! Lets a person play against the solver, through any reader and writer.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use game_shell::choosing::{Choice, choose};
use game_shell::explaining::{Explanation, move_ranges, ranges_text};
use game_shell::notation::Notation;
use game_shell::playing::{Front, Match, THINKING_TIME, read_line};
use game_shell::question::{Answer, Question};
use game_shell::situation::Situation;
use game_shell::text::unpainted;
use search::{Budget, Builder, Error, Solver};

/// A game against the solver. The person types a move, `hint`, `values`, `undo` or `quit` on each line.
///
/// The solver says whether each of its moves is proven to be best, or is a guess. After the game, a review lists the
/// person's mistakes, and offers to go back and try again.
#[must_use]
pub struct Play<'a, N: Notation> {
    game: &'a N,
    builder: Builder<&'a N>,
    is_second: bool,
    time: Duration,
}

impl<'a, N: Notation> Play<'a, N> {
    /// Sets up a game in which the person moves first, and the solver thinks for up to 1.8 seconds a move.
    pub fn new(game: &'a N) -> Self {
        Self { game, builder: Solver::builder(game), is_second: false, time: THINKING_TIME }
    }

    /// If `is_second` is true, the person moves second and the solver moves first.
    pub fn second(mut self, is_second: bool) -> Self {
        self.is_second = is_second;
        self
    }

    /// Sets the solver's time limit for each move or hint.
    pub fn thinking_time(mut self, time: Duration) -> Self {
        self.time = time;
        self
    }

    /// Sets the solver's [memory cap](Builder::memory). The default is 1 GiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.builder = self.builder.memory(bytes);
        self
    }

    /// Plays from `position` until the game is over, the input ends, or the person quits.
    ///
    /// # Errors
    ///
    /// Fails if a read or a write fails, an input line is longer than 1 MiB, or the solver finds an error in the rules.
    pub fn run(
        self,
        position: &N::Position,
        input: impl BufRead,
        output: impl Write,
    ) -> io::Result<()> {
        let now = Situation::new(self.game, position);
        let front = Streams { solver: self.builder.build(), time: self.time, input, output };
        Match::new(front, now, self.is_second).play()
    }
}

/// Connects a `Match` to the solver, and to the caller's input and output. The `Match` conducts the dialogue with the
/// person.
struct Streams<'a, N: Notation, R, W> {
    solver: Solver<&'a N>,
    time: Duration,
    input: R,
    output: W,
}

impl<N: Notation, R: BufRead, W: Write> Front<N> for Streams<'_, N, R, W> {
    type Error = io::Error;

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(unpainted(text).as_bytes())?;
        self.output.flush()
    }

    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.write(prompt)?;
        let line = read_line(&mut self.input)?;
        if line.is_none() {
            self.write("\n")?;
        }
        Ok(line)
    }

    fn choose(&mut self, position: &N::Position, _: bool) -> io::Result<Choice<N::Move>> {
        choose(self.timed(), position, None).map_err(to_io_error)
    }

    fn solve(&mut self, position: &N::Position) -> io::Result<Option<Answer<N::Move>>> {
        match Question::BestMove.ask(self.timed(), position) {
            Err(Error::Unproven(_)) => Ok(None),
            solved => solved.map(Some).map_err(to_io_error),
        }
    }

    fn values(&mut self, now: &Situation<'_, N>) -> io::Result<String> {
        let solver = self.timed();
        match solver.within(solver.budget().first(0.75), |solver| solver.analyze(&now.position)) {
            Err(Error::Unproven(_)) => {
                Ok(ranges_text(now, &move_ranges(solver, &now.position).map_err(to_io_error)?))
            }
            analysis => {
                Ok(Explanation::new(analysis.map_err(to_io_error)?, Vec::new()).values(now))
            }
        }
    }
}

impl<'a, N: Notation, R, W> Streams<'a, N, R, W> {
    /// Restarts the clock for the thinking time, and returns the solver. All searches until the next call of `timed`
    /// share one time limit.
    fn timed(&mut self) -> &mut Solver<&'a N> {
        self.solver.set_budget(Budget::unlimited().time(self.time).pooled());
        &mut self.solver
    }
}

fn to_io_error<M>(error: Error<M>) -> io::Error {
    io::Error::other(error.to_string())
}
