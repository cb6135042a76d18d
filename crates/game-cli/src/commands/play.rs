//! `play`: a game against the solver.

use std::io::{self, BufRead, IsTerminal, Read};
use std::time::Duration;

use search::{Algorithm, Game};

use super::opponent::{Choice, choose};
use super::print;
use crate::args::Play;
use crate::cases::Cases;
use crate::failure::{Failure, Outcome, Status};
use crate::input::{LINE_TOO_LONG, MAX_LINE_BYTES, parse_pair};
use crate::session::Desk;
use crate::style::{BOLD, NOTICE, clipped, paint, paint_player};
use crate::wording::{player, verdict};
use crate::{Allowance, Move, Program, progress};

const THINKING_TIME: Duration = Duration::from_millis(1800);

pub(super) fn run<P: Program>(problem: &P, args: &Play) -> Outcome {
    let case = match &args.file {
        Some(file) if file.as_os_str() == "-" => {
            return Err(Failure::Usage(
                "your moves come from standard input, so name a file".into(),
            ));
        }
        Some(file) => Cases::open(problem, Some(file), true)?.nth(args.case.unwrap_or(1))?,
        None => problem.start(),
    };
    let mut settings = args.limits.settings(Algorithm::Tuned);
    settings.time = settings.time.or(Some(THINKING_TIME));
    let person = P::to_move(&case) ^ usize::from(args.second);
    let desk = Desk::new(problem, settings);
    Table { problem, desk, depth: args.depth, person, case, earlier: Vec::new() }.play()?;
    Ok(Status::Done)
}

struct Table<'a, P: Program> {
    problem: &'a P,
    desk: Desk<'a, P>,
    depth: Option<u32>,
    person: usize,
    case: P::Case,
    /// The position before each of the person's moves.
    earlier: Vec<P::Case>,
}

impl<P: Program> Table<'_, P> {
    fn play(&mut self) -> Result<(), Failure> {
        print(&format!("You are {}. {}\n", player::<P>(self.person), self.instructions()))?;
        loop {
            // The rules alone are wanted here, so the game gets no memory for tables.
            let game = self.problem.game(&self.case, Allowance::of(0));
            let board = self.problem.draw(&self.case, &[]);
            if let Some(end) = game.outcome(&P::position(&game, &self.case)) {
                let result = paint(BOLD, format!("Game over: {}.", verdict::<P>(&self.case, end)));
                return print(&format!("\n{board}\n{result}\n"));
            }
            if P::to_move(&self.case) == self.person {
                print(&format!("\n{board}\n"))?;
                let Some(next) = self.ask()? else { return Ok(()) };
                self.case = next;
            } else {
                let (mv, remark) = self.think(self.depth)?;
                let solver = paint_player(1 - self.person, "The solver");
                print(&format!("{solver} plays {remark}\n"))?;
                self.case = self.problem.after(&self.case, mv);
            }
        }
    }

    /// Asks until there is a next position, or the person leaves.
    fn ask(&mut self) -> Result<Option<P::Case>, Failure> {
        loop {
            print(&format!("{}> ", paint_player(self.person, P::PLAYERS[self.person])))?;
            let Some(line) = read_line()? else { return print("\n").map(|()| None) };
            let refusal = match (line.trim().to_lowercase().as_str(), parse_pair(&line)) {
                ("quit" | "exit" | "q", _) => return Ok(None),
                ("" | "help" | "?", _) => self.instructions(),
                ("hint", _) => format!("Try {}", self.think(None)?.1),
                ("undo", _) => match self.earlier.pop() {
                    Some(case) => return Ok(Some(case)),
                    None => "You have made no move to take back.".into(),
                },
                (_, Some(pair)) => match self.problem.find_move(&self.case, pair) {
                    Ok(mv) => {
                        self.earlier.push(self.case.clone());
                        return Ok(Some(self.problem.after(&self.case, mv)));
                    }
                    Err(reason) => format!("Not a legal move: {reason}."),
                },
                (_, None) => {
                    format!("`{}` is not a move. {}", clipped(line.trim(), 12), self.instructions())
                }
            };
            print(&format!("{}\n", paint(NOTICE, refusal)))?;
        }
    }

    /// The solver's move, and its name with how sure the solver is.
    fn think(&mut self, depth: Option<u32>) -> Result<(Move, String), Failure> {
        progress::restart();
        let Choice { mv, value } = choose(&mut self.desk, &self.case, depth)?;
        let certainty = value.map_or("a guess, not proven".into(), |value| {
            format!("proven: with best play {}", verdict::<P>(&self.case, value))
        });
        Ok((mv, format!("{} ({certainty}).", self.problem.move_name(&self.case, mv))))
    }

    fn instructions(&self) -> String {
        let example = self.problem.move_name(&self.case, 0);
        format!("Type a move such as {example}, or hint, undo or quit.")
    }
}

fn read_line() -> Result<Option<String>, Failure> {
    let mut line = Vec::new();
    let count = (io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line))
        .map_err(|error| Failure::System(format!("cannot read your move: {error}")))?;
    if count > MAX_LINE_BYTES {
        return Err(Failure::System(LINE_TOO_LONG.into()));
    }
    let line = String::from_utf8_lossy(&line).into_owned();
    // A terminal has shown the line already. Without one, the record would lack it.
    if count > 0 && !io::stdin().is_terminal() {
        print(&format!("{}\n", clipped(line.trim(), 70)))?;
    }
    Ok((count > 0).then_some(line))
}
