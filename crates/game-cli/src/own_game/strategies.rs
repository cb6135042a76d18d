//! What `prove` writes for a user's game, and `verify`, which checks it: a [`Strategy`] for each case, end to end.

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;

use game_kit::solving::{AnswerOf, CaseOf, Position, Problem};
use game_kit::text::counted;
use judge::certificate::NotCertified;
use search::{Algorithm, Budget, Error, Solver, Strategy, StrategyError};

use super::problem::{OwnGame, Playable};
use crate::args::SearchOptions;
use crate::commands::ProofFile;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::folders::shown;
use crate::source::Source;

const MAGIC: &[u8] = b"STRATEGY\n";
const MOST_BYTES: u64 = 1 << 30;

#[derive(clap::Args)]
pub(super) struct Verify {
    /// What `prove` wrote
    #[arg(value_name = "STRATEGY")]
    strategies: PathBuf,
    /// The positions that `prove` was given [default: the start]
    #[arg(value_name = "FILE")]
    pub positions: Option<PathBuf>,
    #[command(flatten)]
    limits: SearchOptions,
}

pub(super) struct Strategies {
    pub file: File,
    /// The bytes for the positions of a strategy that is being made.
    pub memory: usize,
}

impl<G: Playable> ProofFile<OwnGame<G>> for Strategies {
    const NOUN: &str = "strategy";
    const MAGIC: &[u8] = MAGIC;

    fn is_about(bytes: &[u8], problem: &OwnGame<G>, cases: &[Position<OwnGame<G>>]) -> bool {
        let holds = |(strategy, at): (&Strategy, &Position<OwnGame<G>>)| {
            strategy.verify(&problem.game, &at.position, Budget::unlimited()).is_ok()
        };
        read_all(bytes)
            .is_ok_and(|all| all.len() == cases.len() && all.iter().zip(cases).all(holds))
    }

    fn add(
        &mut self,
        _: &OwnGame<G>,
        solver: &mut Solver<&G>,
        case: &CaseOf<OwnGame<G>>,
        answer: &AnswerOf<OwnGame<G>>,
    ) -> Result<(), NotCertified<G::Move>> {
        let strategy = solver
            .strategy_within(&case.position.position, answer.range, self.memory)?
            .ok_or(Error::Contradiction)?;
        self.file.write_all(&strategy.to_bytes()).map_err(NotCertified::Write)
    }

    fn finish(self) -> Result<File, NotCertified<G::Move>> {
        let bytes = self.file.metadata().map_err(NotCertified::Write)?.len();
        if bytes > MOST_BYTES { Err(NotCertified::TooLarge) } else { Ok(self.file) }
    }
}

/// Each strategy ends where the next begins. Its own bytes could look like a beginning, but then fail the checksum.
fn read_all(bytes: &[u8]) -> Result<Vec<Strategy>, StrategyError> {
    let (mut strategies, mut start) = (Vec::new(), 0);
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

pub(super) fn verify<G: Playable>(
    problem: &OwnGame<G>,
    source: Source<OwnGame<G>>,
    args: &Verify,
    console: &Console,
) -> Outcome {
    let refuse =
        |cause: String| Failure::System(format!("{} is refused: {cause}", shown(&args.strategies)));
    let mut bytes = Vec::new();
    let read = File::open(&args.strategies)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| refuse(error.to_string()))? as u64 > MOST_BYTES {
        return Err(refuse("it is over the limit of 1 GiB".into()));
    }
    let strategies = read_all(&bytes).map_err(|error| refuse(error.to_string()))?;
    let cases = source.cases(problem, true).all(console)?;
    if strategies.len() != cases.len() || cases.is_empty() {
        let (held, given) = (counted(strategies.len(), "case"), counted(cases.len(), "position"));
        return Err(refuse(format!(
            "it has {held} for {given}; name the FILE that `prove` was given after it"
        )));
    }
    console.interrupt.catch();
    let settings = args.limits.settings(Algorithm::Tuned, console);
    // A choice takes a byte or more in the file, and four once it is read.
    let budget = settings.budget.memory(settings.memory.saturating_sub(5 * bytes.len()));
    // Nothing is printed unless all of it holds.
    let mut text = String::new();
    for (number, (strategy, at)) in (1..).zip(strategies.iter().zip(&cases)) {
        let now = problem.situation(at);
        match strategy.verify(&problem.game, &at.position, budget.clone()) {
            Ok(bounds) => {
                text += &format!("verified: value {} for {}\n", now.results(bounds), now.who());
            }
            Err(error @ StrategyError::Unfinished) => {
                console.warn(format!("case {number}: {error}"));
                return Ok(Status::Unproven);
            }
            Err(error) => return Err(refuse(format!("case {number}: {error}"))),
        }
    }
    console.print(&text)?;
    Ok(Status::Done)
}
