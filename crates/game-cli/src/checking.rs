//! Holds a user's game to its promises: briefly before every command, and thoroughly in `check`.

use std::time::Duration;

use game_shell::engine::Hinted;
use game_shell::erased::{Move, Position};
use game_shell::problem::AnyProblem;
use game_shell::situation::{Situation, legal_moves};
use game_shell::text::{clipped, counted};
use game_terminal::args::{SearchOptions, limited};
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome, Status};
use search::{Algorithm, Budget, CheckError, Error, check, check_sampled};

use crate::problem::OwnGame;

/// The ration before every command. The time matters only if the game is very long, or its moves are very slow.
const FIRST_NODES: u64 = 20_000;
const FIRST_TIME: Duration = Duration::from_millis(500);
/// The nodes for `check` if it has no limit, and for finding out why a command has failed.
const USUAL_NODES: u64 = 10_000_000;
/// The moves are looked at in so many positions of one game.
const POSITIONS_FOR_MOVES: usize = 100;
const MOST_DRAWINGS: usize = 6;

type Fault = search::Fault<Position, Move>;

impl OwnGame {
    fn drawn(&self, position: &Position) -> String {
        let now = Situation::new(self.rules(), position);
        format!("with {} to move:\n{}", now.who(), now.draw().trim_end())
    }

    pub fn check_moves(&self, position: &Position, with_names: bool) -> Result<(), Failure> {
        self.erased.typed_calls.fault_in_moves(position, with_names).map_or(Ok(()), |cause| {
            Err(Failure::System(format!("{cause}\n\nThe position, {}", self.drawn(position))))
        })
    }

    /// The same along one game, which the `seed` picks.
    fn check_moves_of_a_game(&self, seed: usize, with_names: bool) -> Result<(), Failure> {
        let mut position = self.start.without_moves();
        for ply in 0..POSITIONS_FOR_MOVES {
            self.check_moves(&position, with_names || ply == 0)?;
            let moves = legal_moves(self.rules(), &position);
            let Some(&mv) = moves.get(seed * (ply + 1) % 1009 % moves.len().max(1)) else { break };
            position = self.rules().play(&position, mv).into_position();
        }
        Ok(())
    }

    /// The fault that one short ending shows. A fault of the rules is left to the search, whose hints may steer clear of it.
    pub fn check_briefly(&self) -> Result<(), Failure> {
        // For external rules that would take thousands of requests.
        if self.erased.is_external {
            return Ok(());
        }
        self.check_moves_of_a_game(1, false)?;
        match self.find_fault(1, Budget::unlimited().nodes(FIRST_NODES).time(FIRST_TIME)) {
            Some(fault) if matches!(fault.error, Error::BrokenPromise(_)) => {
                Err(self.failure(&fault))
            }
            _ => Ok(()),
        }
    }

    /// The cause of a cycle or a contradiction that a search has met, if it can be found.
    pub fn diagnosis(&self) -> Option<Failure> {
        let budget = Budget::unlimited().nodes(USUAL_NODES).time(10 * FIRST_TIME);
        self.find_fault(30, budget).map(|fault| self.failure(&fault))
    }

    fn find_fault(&self, endings: u32, budget: Budget) -> Option<Box<Fault>> {
        match check_sampled(&&*self.erased.hinted, &self.start.without_moves(), endings, 1, budget)
        {
            Err(CheckError::Fault(fault)) => Some(fault),
            _ => None,
        }
    }

    fn failure(&self, Fault { position, line, error, cause, other, mv, .. }: &Fault) -> Failure {
        let mut drawings = vec![format!("The position, {}", self.drawn(position))];
        drawings.extend(other.iter().map(|other| format!("The other, {}", self.drawn(other))));
        // A move that is not legal has no number, and so no name.
        let mut cause = match mv.filter(|&mv| mv != Move::MAX) {
            Some(mv) => {
                cause.replace("a move", &clipped(&self.rules().move_name(position, mv), 20))
            }
            None => cause.clone(),
        };
        if let Error::BrokenPromise(method) = error {
            cause =
                format!("`Game::{method}` breaks its promise, so answers could be wrong: {cause}");
        } else if *error == Error::Cycle {
            if self.erased.is_external {
                cause = "a position comes back, but the rules do not say `repeats`".into();
            }
            let way = Situation::new(self.rules(), &self.start).along(line);
            let cycle = way.iter().skip_while(|(now, _)| now.position != *position);
            drawings.extend(cycle.map(|(now, mv)| {
                format!(
                    "After {}, {}",
                    clipped(&now.move_name(*mv), 20),
                    self.drawn(&now.after(*mv).position)
                )
            }));
            if drawings.len() > MOST_DRAWINGS {
                drawings.splice(MOST_DRAWINGS - 2..drawings.len() - 1, ["…".into()]);
            }
        }
        Failure::System(format!("{cause}\n\n{}", drawings.join("\n\n")))
    }

    /// `check`: every position if half of the limits are enough for that, and otherwise as many endings as the rest allows.
    pub fn check(&self, limits: &SearchOptions, console: &Console) -> Outcome {
        (0..100).try_for_each(|seed| self.check_moves_of_a_game(seed, true))?;
        console.interrupt.catch();
        let settings = limits.settings(Algorithm::Tuned, console);
        let budget = limited(settings.budget, USUAL_NODES).memory(settings.memory).pooled();
        let (game, start): (&dyn Hinted, _) = (&*self.erased.hinted, self.start.without_moves());
        let passed = |checked| match checked {
            Err(CheckError::Fault(fault)) => Err(self.failure(&fault)),
            checked => Ok(checked.ok()),
        };
        const PROMISES: &str = "the key, and any index, parts and hints, keep their promises";
        if let Some(count) = passed(check(&game, &start, budget.first(0.5)))? {
            console.print(&format!(
                "passed: {PROMISES} in all {} that can arise\n",
                counted(count, "position")
            ))?;
            return Ok(Status::Done);
        }
        let (mut count, mut endings) = (0, 0);
        while let Some(more) = passed(check_sampled(&game, &start, 3, endings, budget.clone()))? {
            (count, endings) = (count + more, endings + 3);
        }
        console.print(&match endings {
            0 => "unproven: no fault so far, but the limits are too small to finish a sample\n".into(),
            _ => format!(
                "passed a sample: {PROMISES} in {} of {endings} endings. There are too many to check all within the limits\n",
                counted(count, "position")
            ),
        })?;
        Ok(if endings == 0 { Status::Unproven } else { Status::Done })
    }
}
