//! `grundy`: the Grundy values of an impartial game, and the period that they end in.

use clap::Args;
use game_shell::erased::Position;
use game_shell::names::START;
use game_shell::problem::Problem;
use game_shell::report::reply;
use game_shell::solving::CaseSolver;
use game_shell::text::visible;
use game_terminal::args::SearchOptions;
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome, Status};
use search::Algorithm;
use serde_json::json;

use crate::problem::OwnGame;

/// A period is named once it is seen this many times.
const LEAST_PERIODS: usize = 3;

#[derive(Args)]
pub(crate) struct Grundy {
    /// Value the positions 0 to N, and look for a period [default: only the start]
    #[arg(id = "grundy::upto", long = "upto", value_name = "N", conflicts_with = "own::position")]
    upto: Option<u32>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: SearchOptions,
}

pub(crate) fn run(problem: &Problem, args: &Grundy, console: &Console) -> Outcome {
    let game: &OwnGame = problem.typed();
    console.interrupt.catch();
    let mut solver =
        CaseSolver::new(problem, args.limits.settings(game, Algorithm::Tuned, console));
    let mut values = Vec::new();
    for number in 0..=args.upto.unwrap_or(0) {
        let position: Position = match args.upto {
            Some(_) => game.erased.read_start(&number.to_string(), "--upto")?,
            None => game.start.clone(),
        };
        let rules = problem.rules();
        if rules.outcome(&position).is_none() && rules.parts(&position).is_none() {
            return Err(Failure::Usage(
                "grundy needs rules that say that they are impartial".into(),
            ));
        }
        let text = rules.write_position(&position);
        let text = text.as_deref().or(position.origin()).unwrap_or(START);
        let value =
            solver.with(&position, |engine, root| game.erased.typed_calls.grundy(engine, root));
        let value = reply(value)?.ok();
        console.print(&match (args.json, value) {
            (true, _) => format!("{}\n", json!({ "position": text, "grundy": value })),
            (false, Some(value)) => format!("{} {value}\n", visible(text)),
            (false, None) => format!("unproven: the Grundy value of {}\n", visible(text)),
        })?;
        let Some(value) = value else { return Ok(Status::Unproven) };
        values.push(value);
    }
    let (period, from) = period(&values).unzip();
    console.print(&match period.zip(from) {
        _ if args.upto.is_none() => String::new(),
        _ if args.json => format!("{}\n", json!({ "period": period, "from": from })),
        Some((period, from)) => format!("period {period} from {from}: observed, and not proven\n"),
        None => format!("no period is seen {LEAST_PERIODS} times at the end\n"),
    })?;
    Ok(Status::Done)
}

/// The period that the `values` end in, and where it starts. Of several, that is the shortest of those that start first:
/// `0 1 1 1` over and over has period 4, though it also ends in period 1.
fn period(values: &[u32]) -> Option<(usize, usize)> {
    let mut best: Option<(usize, usize)> = None;
    for period in 1..=values.len() / LEAST_PERIODS {
        // A multiple of a period that is seen so often starts at the same place.
        if best.is_some_and(|(shorter, from)| {
            period % shorter == 0 && values.len() - from >= 2 * period
        }) {
            continue;
        }
        let last_change = values.iter().zip(&values[period..]).rposition(|(one, next)| one != next);
        let from = last_change.map_or(0, |at| at + 1);
        if values.len() - from >= LEAST_PERIODS * period && best.is_none_or(|best| from < best.1) {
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
        assert_eq!(of("000000000"), Some((1, 0)));
        assert_eq!([of(""), of("0"), of("0123456")], [None; 3]);
    }
}
