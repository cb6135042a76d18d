//! `play`: a game against the solver.

use std::io::{self, IsTerminal};

use clap::ArgMatches;
use game_shell::choosing::Choice;
use game_shell::erased::{Move, Position, Rules};
use game_shell::explaining::ranges_text;
use game_shell::playing::{Front, Match, THINKING_TIME, read_line};
use game_shell::problem::{Case, Problem};
use game_shell::question::Answer;
use game_shell::situation::Situation;
use game_shell::solving::CaseSolver;
use game_shell::text::{clipped, unpainted};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use search::Algorithm;

use crate::args::{Play, Start};
use crate::cases;
use crate::console::{Console, note};
use crate::failure::{Failure, Outcome, Status};
use crate::program::Program;

/// Returns the `Problem` and the start position for the `play` and `grade` commands. The user chooses the position with
/// FILE, `--case` and `--after`.
pub(super) fn start_of(
    program: &dyn Program,
    options: &ArgMatches,
    args: &Start,
    console: &Console,
) -> Result<(Problem, Position), Failure> {
    let (problem, case) = match args.file.as_deref() {
        None => {
            program.problem(options).map(|problem| (problem.clone(), Case::new(problem.start())))?
        }
        file => {
            let cases = program.open(options, file)?;
            (cases.problem.clone(), cases.nth(args.case.unwrap_or(1), console)?)
        }
    };
    if let Some(doubt) = case.doubt {
        note(doubt);
    }
    let position = cases::unfinished_after(&problem, &case.position, args.after.as_deref(), true)?;
    Ok((problem, position))
}

pub(super) fn run(
    program: &dyn Program,
    options: &ArgMatches,
    args: &Play,
    console: &Console,
) -> Outcome {
    if args.start.file.as_ref().is_some_and(|file| file.as_os_str() == "-") {
        return Err(Failure::Usage("your moves come from standard input, so name a file".into()));
    }
    let (problem, position) = &start_of(program, options, &args.start, console)?;
    let mut settings = args.limits.settings(&**problem, Algorithm::Tuned, console);
    settings.budget =
        settings.budget.clone().time(settings.budget.time_left().unwrap_or(THINKING_TIME));
    let editor = (io::stdin().is_terminal() && io::stdout().is_terminal())
        .then(|| DefaultEditor::new().ok())
        .flatten();
    let front =
        Terminal { console, editor, solver: CaseSolver::new(problem, settings), depth: args.depth };
    let mut game = Match::new(front, problem.situation(position), args.second);
    game.example = problem.example_move();
    game.aids = problem.play_aids();
    game.play().map(|()| Status::Done)
}

/// Connects a game in progress to the terminal and to the solver.
struct Terminal<'a> {
    console: &'a Console,
    /// The line editor, with history. `None` unless both standard input and standard output are terminals.
    editor: Option<DefaultEditor>,
    solver: CaseSolver,
    depth: Option<u32>,
}

impl Front<Rules> for Terminal<'_> {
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
        // If the input is piped, echo it so that the output is a full transcript of the game. Typed input has already
        // been echoed by the terminal. But at end-of-file the user has not pressed Enter, so print a newline to end the
        // prompt's line.
        if line.is_none() || !io::stdin().is_terminal() {
            self.write(&format!("{}\n", clipped(line.as_deref().unwrap_or_default().trim(), 70)))?;
        }
        Ok(line)
    }

    fn choose(&mut self, position: &Position, is_hint: bool) -> Result<Choice<Move>, Failure> {
        self.console.progress.restart();
        Ok(self.solver.choose(position, self.depth.filter(|_| !is_hint))?)
    }

    fn solve(&mut self, position: &Position) -> Result<Option<Answer>, Failure> {
        Ok(self.solver.solve(position)?)
    }

    fn values(&mut self, now: &Situation<'_, Rules>) -> Result<String, Failure> {
        self.console.progress.restart();
        Ok(match self.solver.explain(&now.position)? {
            Ok(explanation) => explanation.values(now),
            Err(report) => ranges_text(now, &report.moves),
        })
    }
}
