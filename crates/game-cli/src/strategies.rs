//! Writes and checks proofs for a user's game. The `prove` command writes a proof file, and `verify` checks it.
//!
//! A proof file holds one [`Strategy`] per input position, stored back to back. A strategy lists the moves that a
//! player must make to guarantee a value. `verify` plays those moves against every reply that the rules allow.

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use game_shell::engine::Engine;
use game_shell::erased::Position;
use game_shell::problem::{Case, Problem};
use game_shell::question::Answer;
use game_shell::report::{Searched, Stop};
use game_shell::text::counted;
use game_terminal::args::SearchOptions;
use game_terminal::cases::Cases;
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome, Status};
use game_terminal::folders::shown;
use game_terminal::program::{ProofFile, ProofWriter};
use search::{Algorithm, Bounds, Budget, Endless, Strategy, StrategyError};

use crate::erased::TypedCalls;
use crate::fault::Fault;
use crate::problem::OwnGame;

pub(crate) const MAGIC: &[u8] = b"STRATEGY\n";
const MOST_BYTES: u64 = 1 << 30;

#[derive(clap::Args)]
pub(crate) struct Verify {
    /// The file that `prove` wrote
    #[arg(value_name = "STRATEGY")]
    strategies: PathBuf,
    /// The positions that `prove` was given [default: standard input if it is redirected, or else the start]
    #[arg(value_name = "FILE")]
    pub positions: Option<PathBuf>,
    #[command(flatten)]
    limits: SearchOptions,
}

pub(crate) struct StrategyWriter(pub Problem);

impl ProofWriter for StrategyWriter {
    fn proves(&self, bytes: &[u8], cases: &[Position]) -> bool {
        let holds = |(strategy, case): (&Strategy, &Position)| {
            strategy.verify(&self.0.rules(), &case.without_moves(), Budget::unlimited()).is_ok()
        };
        read_all(bytes)
            .is_ok_and(|all| all.len() == cases.len() && all.iter().zip(cases).all(holds))
    }

    fn start(&self, memory: usize, file: File, _: &Console) -> Box<dyn ProofFile> {
        let typed_calls = self.0.typed::<OwnGame>().erased.typed_calls.clone();
        Box::new(Strategies { file, memory, typed_calls })
    }
}

struct Strategies {
    file: File,
    /// The memory cap, in bytes, for the positions that are remembered while a strategy is built.
    memory: usize,
    typed_calls: Arc<dyn TypedCalls>,
}

impl ProofFile for Strategies {
    fn add(&mut self, engine: &mut dyn Engine, case: &Case, answer: &Answer) -> Searched<()> {
        let budget = engine.budget().clone().memory(self.memory);
        // In a game where endless play is a draw, `Game` requires all wins to have the same value. The winner's
        // strategy alone then proves the exact value, so leave out the loser's strategy. The winner's strategy may be
        // tiny, while the loser's might have to cover the whole game.
        let game = engine.game();
        let root = &case.position;
        let value = answer.value();
        let wins_are_alike =
            game.outcome(root).is_none() && game.endless_play(root) == Some(Endless::Draw);
        let bounds = if wins_are_alike && value > 0 {
            Bounds::at_least(value)
        } else if wins_are_alike && value < 0 {
            Bounds::at_most(value)
        } else {
            answer.range
        };
        let strategy =
            engine.within(budget, |engine| self.typed_calls.strategy(engine, root, bounds))?;
        let written = self.file.write_all(&strategy.ok_or(Stop::Contradiction)?.to_bytes());
        match written.and_then(|()| self.file.metadata()) {
            Ok(file) if file.len() > MOST_BYTES => {
                Err(Stop::TooLarge("takes it over the limit of 1 GiB".into()))
            }
            other => other
                .map(drop)
                .map_err(|error| Stop::Failed(format!("cannot write the strategy: {error}"))),
        }
    }

    fn finish(self: Box<Self>) -> Searched<()> {
        Ok(())
    }
}

/// Splits `bytes` into strategies, each of which starts with `MAGIC`.
///
/// `MAGIC` could also occur by chance inside a strategy. A split at that point gives a piece whose checksum is wrong,
/// so the piece is extended to the next occurrence of `MAGIC`.
fn read_all(bytes: &[u8]) -> Result<Vec<Strategy>, StrategyError> {
    let mut strategies = Vec::new();
    let mut start = 0;
    for end in
        (1..=bytes.len()).filter(|&end| end == bytes.len() || bytes[end..].starts_with(MAGIC))
    {
        match Strategy::from_bytes(&bytes[start..end]) {
            Err(StrategyError::Damaged) if end < bytes.len() => continue,
            strategy => strategies.push(strategy?),
        }
        start = end;
    }
    Ok(strategies)
}

pub(crate) fn verify(cases: Cases, args: &Verify, console: &Console) -> Outcome {
    let refuse =
        |cause: String| Failure::System(format!("{} is refused: {cause}", shown(&args.strategies)));
    let mut bytes = Vec::new();
    let read = File::open(&args.strategies)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| refuse(error.to_string()))? as u64 > MOST_BYTES {
        return Err(refuse("it is over the limit of 1 GiB".into()));
    }
    let strategies = read_all(&bytes).map_err(|error| refuse(error.to_string()))?;
    let problem = cases.problem.clone();
    let cases = cases.all(console)?;
    if strategies.len() != cases.len() || cases.is_empty() {
        let held = counted(strategies.len(), "case");
        let given = counted(cases.len(), "position");
        return Err(refuse(format!(
            "it has {held} for {given}; give `verify` the same FILE of positions as `prove`"
        )));
    }
    console.interrupt.catch();
    let settings = args.limits.settings(&*problem, Algorithm::Tuned, console);
    // Reserve five times the file's size for the file and the decoded strategies. That is enough because each move
    // takes at least one byte in the file, and four more bytes once it is decoded.
    let budget = settings.budget.memory(settings.memory.saturating_sub(5 * bytes.len()));
    // Buffer the output, so that nothing is printed unless every strategy is verified.
    let mut text = String::new();
    for (number, (strategy, at)) in (1..).zip(strategies.iter().zip(&cases)) {
        let now = problem.situation(at);
        match strategy.verify(&problem.rules(), &at.without_moves(), budget.clone()) {
            Ok(bounds) => {
                text += &format!("verified: value {} for {}\n", now.results(bounds), now.who());
            }
            Err(error @ StrategyError::Unfinished) => {
                console.warn(format!("case {number}: {error}"));
                return Ok(Status::Unproven);
            }
            Err(error) => {
                let cause = problem.typed::<OwnGame>().worded(&Fault::Strategy(error));
                return Err(refuse(format!("case {number}: {cause}")));
            }
        }
    }
    console.print(&text)?;
    Ok(Status::Done)
}
