//! Finds the faults of a user's game, and shows where they are: briefly before every command, and after a search has failed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use game_shell::erased::{Move, Position};
use game_shell::problem::AnyProblem;
use game_shell::situation::legal_moves;
use game_terminal::failure::Failure;
use search::{Budget, CheckError, Error, FaultKind, check_sampled};

use crate::fault::Fault;
use crate::needs::Checks;
use crate::problem::OwnGame;

/// The budget before every command. The time matters only if the game is very long, or its moves are very slow.
const FIRST_NODES: u64 = 20_000;
const FIRST_TIME: Duration = Duration::from_millis(500);
/// The nodes for `check` if it has no limit, and for finding out why a command has failed.
pub(crate) const USUAL_NODES: u64 = 10_000_000;
/// The moves are checked in at most this many positions of one game.
pub(crate) const POSITIONS_FOR_MOVES: usize = 100;

type Found = search::Fault<Position, Move>;

impl OwnGame {
    /// The `fault` in the terms of whoever wrote the rules.
    pub fn worded(&self, fault: &Fault) -> String {
        (self.erased.needs.wording)(fault)
    }

    pub fn failure_in(&self, position: &Position, fault: &Fault) -> Failure {
        Failure::System(format!(
            "{}\n\nThe position, {}",
            self.worded(fault),
            self.erased.drawn(position)
        ))
    }

    fn check_order(&self, position: &Position) -> Result<(), Failure> {
        if self.erased.typed_calls.keeps_order(position) {
            return Ok(());
        }
        Err(self.failure_in(position, &Fault::OrderChanges))
    }

    /// Checks the order and the names of the moves of one position.
    pub fn check_moves(&self, position: &Position) -> Result<(), Failure> {
        self.check_order(position)?;
        match self.erased.typed_calls.fault_in_names(position) {
            Some(fault) => Err(self.failure_in(position, &fault)),
            None => Ok(()),
        }
    }

    /// Checks that the game does not read the name of `mv` as another move.
    pub fn check_reading(&self, position: &Position, mv: Move) -> Result<(), Failure> {
        let name = self.rules().move_name(position, mv);
        let read = self.rules().read_move(position, &name).and_then(Result::ok);
        // A move that is not legal has no number. A move that is listed twice has two, but one name.
        let read = read.filter(|&read| read != Move::MAX);
        match read.map(|read| self.rules().move_name(position, read)) {
            Some(taken_for) if taken_for != name => {
                Err(self.failure_in(position, &Fault::MisreadName { name, taken_for }))
            }
            _ => Ok(()),
        }
    }

    /// Calls `check` with each of the first moves of one game, which the `seed` picks, before that move is made.
    pub fn along_a_game(
        &self,
        seed: usize,
        check: impl Fn(&Position, Move) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut position = self.start.without_moves();
        for ply in 0..POSITIONS_FOR_MOVES {
            let moves = legal_moves(self.rules(), &position);
            let random = BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, ply)) as usize;
            let Some(&mv) = moves.get(random % moves.len().max(1)) else { break };
            check(&position, mv)?;
            position = self.rules().play(&position, mv).into_position();
        }
        Ok(())
    }

    /// The fault that the start or one short ending shows. A fault of the rules is left to the search, whose hints may steer clear of it.
    pub fn check_briefly(&self) -> Result<(), Failure> {
        self.check_moves(&self.start)?;
        if self.erased.needs.checks == Checks::Rules {
            return Ok(());
        }
        self.along_a_game(1, |position, _| self.check_order(position))?;
        match self.find_fault(1, Budget::unlimited().nodes(FIRST_NODES).time(FIRST_TIME)) {
            Some(found) if found.kind != FaultKind::Rules => Err(self.failure(*found)),
            _ => Ok(()),
        }
    }

    /// The `error` that a search ended in. For a cycle or a contradiction, the cause is shown if it can be found.
    pub fn diagnosis(&self, error: Error<()>) -> Failure {
        let budget = Budget::unlimited().nodes(USUAL_NODES).time(10 * FIRST_TIME);
        if matches!(error, Error::Cycle | Error::Contradiction)
            && let Some(found) = self.find_fault(30, budget)
        {
            return self.failure(*found);
        }
        Failure::System(self.worded(&Fault::Search(error)))
    }

    fn find_fault(&self, endings: u32, budget: Budget) -> Option<Box<Found>> {
        match check_sampled(&&*self.erased.hinted, &self.start.without_moves(), endings, 1, budget)
        {
            Err(CheckError::Fault(found)) => Some(found),
            _ => None,
        }
    }

    /// What a check has found, with the positions drawn.
    pub fn failure(&self, found: Found) -> Failure {
        Failure::System(self.erased.describe(&found.into(), &self.start))
    }
}
