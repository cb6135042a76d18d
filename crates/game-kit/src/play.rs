//! A game on any reader and writer.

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
/// The solver says whether its move is proven or a guess. After the game it shows where the person's result
/// changed, and offers to go back there.
#[must_use]
pub struct Play<'a, N: Notation> {
    game: &'a N,
    builder: Builder<&'a N>,
    is_second: bool,
    time: Duration,
}

impl<'a, N: Notation> Play<'a, N> {
    /// The person moves first, and the solver thinks for up to 1.8 seconds a move.
    pub fn new(game: &'a N) -> Self {
        Self { game, builder: Solver::builder(game), is_second: false, time: THINKING_TIME }
    }

    /// Lets the solver move first.
    pub fn second(mut self, is_second: bool) -> Self {
        self.is_second = is_second;
        self
    }

    /// The most that the solver thinks about a move or a hint.
    pub fn thinking_time(mut self, time: Duration) -> Self {
        self.time = time;
        self
    }

    /// Caps the solver's table. The default is 1 GiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.builder = self.builder.memory(bytes);
        self
    }

    /// Plays from `position` until the game or the input ends, or the person quits.
    ///
    /// # Errors
    ///
    /// A failed read or write, a line of more than 1 MiB, or rules that the solver finds broken.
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
        choose(self.timed(), position, None).map_err(broken)
    }

    fn solve(&mut self, position: &N::Position) -> io::Result<Option<Answer<N::Move>>> {
        match Question::BestMove.ask(self.timed(), position) {
            Err(Error::Unproven(_)) => Ok(None),
            solved => solved.map(Some).map_err(broken),
        }
    }

    fn values(&mut self, now: &Situation<'_, N>) -> io::Result<String> {
        let solver = self.timed();
        match solver.within(solver.budget().first(0.75), |solver| solver.analyze(&now.position)) {
            Err(Error::Unproven(_)) => {
                Ok(ranges_text(now, &move_ranges(solver, &now.position).map_err(broken)?))
            }
            analysis => Ok(Explanation::new(analysis.map_err(broken)?, Vec::new()).values(now)),
        }
    }
}

impl<'a, N: Notation, R, W> Streams<'a, N, R, W> {
    /// The solver, with the thinking time counted from now for all its calls together.
    fn timed(&mut self) -> &mut Solver<&'a N> {
        self.solver.set_budget(Budget::unlimited().time(self.time).pooled());
        &mut self.solver
    }
}

fn broken<M>(error: Error<M>) -> io::Error {
    io::Error::other(error.to_string())
}
