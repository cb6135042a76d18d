//! `play`: a game against the solver.

use std::io::{self, IsTerminal};

use game_kit::internal::{Choice, Front, Match, THINKING_TIME, clipped, read_line};
use judge::{CaseSolver, Format, Move, Position, Problem};
use search::{Algorithm, Game};

use crate::args::Play;
use crate::cases;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};

pub(super) fn run<P: Format>(problem: &P, args: &Play, console: &Console) -> Outcome {
    let position = match &args.file {
        Some(file) if file.as_os_str() == "-" => {
            return Err(Failure::Usage(
                "your moves come from standard input, so name a file".into(),
            ));
        }
        Some(file) => {
            cases::nth(cases::open(problem, Some(file), true)?, args.case.unwrap_or(1), console)?
                .position
        }
        None => problem.start(),
    };
    let mut settings = args.limits.settings(Algorithm::Tuned, console);
    settings.limits.time = settings.limits.time.or(Some(THINKING_TIME));
    let front = Terminal { console, solver: CaseSolver::new(problem, settings), depth: args.depth };
    let (now, start) = (problem.situation(&position), problem.situation(&problem.start()));
    let example = problem.rules().moves(&start.position).first().map(|&mv| start.move_name(mv));
    Match { front, person: now.mover ^ usize::from(args.second), now, example }.play()?;
    Ok(Status::Done)
}

struct Terminal<'a, P: Problem> {
    console: &'a Console,
    solver: CaseSolver<'a, P>,
    depth: Option<u32>,
}

impl<P: Problem> Front<P::Rules> for Terminal<'_, P> {
    type Error = Failure;

    fn write(&mut self, text: &str) -> Result<(), Failure> {
        Ok(self.console.print(text)?)
    }

    fn read(&mut self) -> Result<Option<String>, Failure> {
        let line = read_line(io::stdin().lock())
            .map_err(|error| Failure::System(format!("cannot read your move: {error}")))?;
        // A terminal has shown the line already. Without one, the record would lack it.
        if let Some(line) = line.as_ref().filter(|_| !io::stdin().is_terminal()) {
            self.write(&format!("{}\n", clipped(line.trim(), 70)))?;
        }
        Ok(line)
    }

    fn choose(
        &mut self,
        position: &Position<P>,
        is_hint: bool,
    ) -> Result<Choice<Move<P>>, Failure> {
        self.console.progress.restart();
        Ok(self.solver.choose(position, self.depth.filter(|_| !is_hint))?)
    }
}
