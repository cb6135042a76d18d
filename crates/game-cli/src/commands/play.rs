//! `play`: a game against the solver.

use std::io::{self, IsTerminal};

use game_kit::playing::{Choice, Front, Match, THINKING_TIME, read_line};
use game_kit::solving::{CaseSolver, Explained, Move, Position, Problem};
use game_kit::text::{Situation, clipped, unpainted};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use search::{Algorithm, Game, Solution};

use crate::args::Play;
use crate::cases;
use crate::console::{Console, note};
use crate::failure::{Failure, Outcome, Status};
use crate::source::Source;

pub(super) fn run<P: Problem>(
    problem: &P,
    source: Option<Source<P>>,
    args: &Play,
    console: &Console,
) -> Outcome {
    let case = match source {
        Some(source) => cases::nth(source.cases(problem, true), args.case.unwrap_or(1), console)?,
        None => problem.start().into(),
    };
    case.doubt.into_iter().for_each(note);
    let position = cases::unfinished_after(problem, &case.position, args.after.as_deref(), true)?;
    let mut settings = args.limits.settings(Algorithm::Tuned, console);
    settings.budget =
        settings.budget.clone().time(settings.budget.time_limit().unwrap_or(THINKING_TIME));
    let editor = (io::stdin().is_terminal() && io::stdout().is_terminal())
        .then(|| DefaultEditor::new().ok())
        .flatten();
    let front =
        Terminal { console, editor, solver: CaseSolver::new(problem, settings), depth: args.depth };
    let (mut game, start) = (
        Match::new(front, problem.situation(&position), args.second),
        problem.situation(&problem.start()),
    );
    if P::HAS_JUDGE {
        game.example =
            problem.rules().moves(&start.position).first().map(|&mv| start.move_name(mv));
    }
    game.play().map(|()| Status::Done)
}

struct Terminal<'a, P: Problem> {
    console: &'a Console,
    /// Edits the line and recalls earlier ones, for a person at a terminal.
    editor: Option<DefaultEditor>,
    solver: CaseSolver<'a, P>,
    depth: Option<u32>,
}

impl<P: Problem> Front<P::Rules> for Terminal<'_, P> {
    type Error = Failure;

    fn write(&mut self, text: &str) -> Result<(), Failure> {
        Ok(self.console.print(text)?)
    }

    fn read(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        let failed = |error: &dyn std::error::Error| {
            Failure::System(format!("cannot read your move: {error}"))
        };
        if let Some(editor) = &mut self.editor {
            return match editor.readline(&unpainted(prompt)) {
                Ok(line) => editor
                    .add_history_entry(&line)
                    .map(|_| Some(line))
                    .map_err(|error| failed(&error)),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(error) => Err(failed(&error)),
            };
        }
        self.write(prompt)?;
        let line = read_line(io::stdin().lock()).map_err(|error| failed(&error))?;
        // A terminal has shown the line already. Without one, the record would lack it.
        if line.is_none() || !io::stdin().is_terminal() {
            self.write(&format!("{}\n", clipped(line.as_deref().unwrap_or_default().trim(), 70)))?;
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

    fn solve(&mut self, position: &Position<P>) -> Result<Option<Solution<Move<P>>>, Failure> {
        Ok(self.solver.solve(position)?)
    }

    fn values(&mut self, now: &Situation<'_, P::Rules>) -> Result<String, Failure> {
        self.console.progress.restart();
        Ok(match self.solver.explain(&now.position)? {
            Explained::Whole(explanation) => explanation.values(now),
            Explained::Part(_, ranges) => now.ranges(&ranges),
        })
    }
}
