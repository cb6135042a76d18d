//! The `grundy` command, which prints the Grundy values of an impartial game and looks for a period in them. The Grundy
//! value of a position is the size of the Nim heap that the position is equivalent to.

use std::path::PathBuf;

use clap::Args;
use game_shell::engine::Engine;
use game_shell::erased::Position;
use game_shell::problem::Problem;
use game_shell::report::{Searched, reply};
use game_shell::solving::CaseSolver;
use game_shell::text::visible;
use game_terminal::args::SearchOptions;
use game_terminal::cases::Cases;
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome, Status};
use search::Algorithm;
use serde_json::json;

use crate::problem::OwnGame;

/// A period is reported only if the repeating block of values occurs at least this many times. The repetitions must
/// also cover at least the last half of the values.
const LEAST_PERIODS: usize = 3;

#[derive(Args)]
pub(crate) struct Grundy {
    /// Positions, one a line; `-` means standard input [default: standard input if it is redirected, or else the start]
    #[arg(value_name = "FILE")]
    pub positions: Option<PathBuf>,
    /// Print the Grundy values of the positions 0 to N, and look for a period; standard input is not read
    #[arg(id = "grundy::upto", long = "upto", value_name = "N")]
    #[arg(conflicts_with_all = ["own::position", "own::after", "positions"])]
    pub upto: Option<u32>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: SearchOptions,
}

/// Prints the Grundy value of each input position.
pub(crate) fn of_cases(mut cases: Cases, args: &Grundy, console: &Console) -> Outcome {
    let problem = &cases.problem.clone();
    let typed_calls = &problem.typed::<OwnGame>().erased.typed_calls;
    let mut printer = Printer::new(problem, args, console);
    let mut status = Status::Done;
    while let Some(case) = console.interrupt.while_idle(|| cases.read())? {
        let value =
            printer.print(&case.position, &|engine, root| typed_calls.grundy(engine, root))?;
        if console.interrupt.requested() {
            return Ok(Status::Unproven);
        }
        if value.is_none() {
            status = Status::Unproven;
        }
    }
    Ok(status)
}

/// Parses each number from 0 to `last` as a position, and prints its Grundy value. Then prints the period of those
/// values, if they have one.
pub(crate) fn of_series(problem: &Problem, last: u32, args: &Grundy, console: &Console) -> Outcome {
    let game = &problem.typed::<OwnGame>().erased;
    let mut printer = Printer::new(problem, args, console);
    let mut values = Vec::new();
    for number in 0..=last {
        let position = game.read_start(&number.to_string(), "--upto")?;
        let value = printer
            .print(&position, &|engine, root| game.typed_calls.tabulate_grundy(engine, root))?;
        let Some(value) = value else { return Ok(Status::Unproven) };
        values.push(value);
    }
    let (period, from) = period(&values).unzip();
    console.print(&match period.zip(from) {
        _ if args.json => format!("{}\n", json!({ "period": period, "from": from })),
        Some((period, from)) => format!("period {period} from {from}: observed, and not proven\n"),
        None => format!(
            "no period occurs {LEAST_PERIODS} times and covers the last half of the values\n"
        ),
    })?;
    Ok(Status::Done)
}

/// Computes and prints Grundy values. One solver is reused for all positions, so its cached values carry over.
struct Printer<'a> {
    game: &'a OwnGame,
    solver: CaseSolver,
    args: &'a Grundy,
    console: &'a Console,
}

impl<'a> Printer<'a> {
    fn new(problem: &'a Problem, args: &'a Grundy, console: &'a Console) -> Self {
        let game: &OwnGame = problem.typed();
        console.interrupt.catch();
        let solver =
            CaseSolver::new(problem, args.limits.settings(game, Algorithm::Tuned, console));
        Self { game, solver, args, console }
    }

    /// Computes the Grundy value of `position` with `method`, and prints it. Returns the value, or `None` if the
    /// search reached a limit.
    fn print(
        &mut self,
        position: &Position,
        method: &dyn Fn(&mut dyn Engine, &Position) -> Searched<u32>,
    ) -> Result<Option<u32>, Failure> {
        let rules = &self.game.erased.rules;
        if rules.outcome(position).is_none() && rules.parts(position).is_none() {
            return Err(Failure::Usage(
                "grundy needs rules that say that they are impartial".into(),
            ));
        }
        let name = self.game.erased.name_of(position);
        let value = reply(self.solver.with(position, method))?.ok();
        self.console.print(&match value {
            _ if self.args.json => format!("{}\n", json!({ "position": name, "grundy": value })),
            Some(value) => format!("{} {value}\n", visible(&name)),
            None => format!("unproven: the Grundy value of {}\n", visible(&name)),
        })?;
        Ok(value)
    }
}

/// Looks for a block that repeats until the end of `values`. Returns the period (the length of the block), and the
/// index where the repetitions start.
///
/// If several periods fit, returns the one whose repetitions start earliest, and breaks a tie in favour of the
/// shortest. For example, `0 1 1 1 0 1 1 1 0 1 1 1` has period 4, although its last three values also have period 1.
///
/// The block must occur at least `LEAST_PERIODS` times. The repetitions must also cover at least the last half of the
/// values, because a short run at the end is often a coincidence.
fn period(values: &[u32]) -> Option<(usize, usize)> {
    let mut best: Option<(usize, usize)> = None;
    for period in 1..=values.len() / LEAST_PERIODS {
        // The best period so far is `shorter`, so `values[from..]` repeats every `shorter` values. Suppose that
        // `period` is a multiple of `shorter`, and fits at least twice in `values[from..]`. Then the repetitions of
        // `period` also start at `from`, so `period` cannot be better.
        if best.is_some_and(|(shorter, from)| {
            period % shorter == 0 && values.len() - from >= 2 * period
        }) {
            continue;
        }
        let last_change = values.iter().zip(&values[period..]).rposition(|(one, next)| one != next);
        let from = last_change.map_or(0, |at| at + 1);
        let covered = values.len() - from;
        let is_convincing = covered >= LEAST_PERIODS * period && 2 * covered >= values.len();
        if is_convincing && best.is_none_or(|best| from < best.1) {
            best = Some((period, from));
        }
    }
    best
}

#[cfg(test)]
mod tests {
    #[test]
    fn periods() {
        let of = |digits: &str| super::period(&digits.bytes().map(u32::from).collect::<Vec<_>>());
        assert_eq!(of("011101110111"), Some((4, 0)));
        assert_eq!(of("77010101"), Some((2, 2)));
        assert_eq!(of("7701010"), None);
        assert_eq!(of("123000"), Some((1, 3)));
        assert_eq!(of("1234000"), None);
        assert_eq!(of("000000000"), Some((1, 0)));
        assert_eq!([of(""), of("0"), of("0123456")], [None; 3]);
    }
}
