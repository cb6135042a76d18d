//! Finds mistakes (*faults*) in the implementation of a user's game, and shows the positions where they occur.
//!
//! A brief check runs before each command, and a longer one runs after a search has failed. Both test the game's key
//! and hints against minimax without pruning. *Hints* are the optional methods of `Game` that speed up the search.
//!
//! Minimax is slow, so the checks cover only *endings*. An ending is the set of positions near the end of one sample
//! playthrough.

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

/// The node budget for the brief check before each command.
const BRIEF_CHECK_NODES: u64 = 20_000;
/// The time limit for the brief check. The node budget normally runs out first, unless the game is very long or its
/// methods are very slow.
const BRIEF_CHECK_TIME: Duration = Duration::from_millis(500);
/// The node budget for the `check` command when the user sets no limit. `diagnosis` uses the same budget.
pub(crate) const FULL_CHECK_NODES: u64 = 10_000_000;
/// The maximum number of positions that `along_a_game` visits in one random game.
pub(crate) const POSITIONS_FOR_MOVES: usize = 100;

type Found = search::Fault<Position, Move>;

impl OwnGame {
    /// Returns the error message for `fault`, phrased for the programming language that the rules are written in.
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
        // The number of times to regenerate the move list and compare it with the first list. Once is not enough,
        // because a shuffled list of two moves keeps its order half of the time.
        const CALLS: usize = 8;
        if self.erased.typed_calls.keeps_order(position, CALLS) {
            return Ok(());
        }
        Err(self.failure_in(position, &Fault::OrderChanges))
    }

    /// Checks that `position` always lists its moves in the same order, and that their names are valid and distinct.
    pub fn check_moves(&self, position: &Position) -> Result<(), Failure> {
        self.check_order(position)?;
        match self.erased.typed_calls.fault_in_names(position) {
            Some(fault) => Err(self.failure_in(position, &fault)),
            None => Ok(()),
        }
    }

    /// Checks that `Notation::read_move` does not parse the name of `mv` as a different move.
    pub fn check_reading(&self, position: &Position, mv: Move) -> Result<(), Failure> {
        let name = self.rules().move_name(position, mv);
        let read = self.rules().read_move(position, &name).and_then(Result::ok);
        // A `Move` is an index into the list of legal moves, or `Move::MAX` for an illegal move. A game may list the
        // same move twice, at two indices, so the code below compares names instead of indices.
        let read = read.filter(|&read| read != Move::MAX);
        match read.map(|read| self.rules().move_name(position, read)) {
            Some(taken_for) if taken_for != name => {
                Err(self.failure_in(position, &Fault::MisreadName { name, taken_for }))
            }
            _ => Ok(()),
        }
    }

    /// Plays up to `POSITIONS_FOR_MOVES` moves of a random game chosen by `seed`. Calls `check` with each position
    /// and the move about to be played.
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

    /// Runs the brief check that precedes a command. There are three steps, but `Checks::Rules` runs only the first:
    ///
    /// 1. Check the order and the names of the moves in the starting position.
    /// 2. Check that each position of one random playthrough always lists its moves in the same order.
    /// 3. Check the game's key and hints against minimax, near the end of one sample playthrough.
    ///
    /// The third step may also find a fault in the rules themselves. For example, a position may repeat in a game that
    /// has no `Game::endless_play`. Such a fault is ignored here, because the game's hints may keep the search away
    /// from the faulty position. If the search does reach that position, the search reports the fault.
    pub fn check_briefly(&self) -> Result<(), Failure> {
        self.check_moves(&self.start)?;
        if self.erased.needs.checks == Checks::Rules {
            return Ok(());
        }
        self.along_a_game(1, |position, _| self.check_order(position))?;
        let budget = Budget::unlimited().nodes(BRIEF_CHECK_NODES).time(BRIEF_CHECK_TIME);
        match self.find_fault(1, budget) {
            Some(found) if found.kind != FaultKind::Rules => Err(self.failure(*found)),
            _ => Ok(()),
        }
    }

    /// Converts a search error to a message for the user. If the error is a cycle or a contradiction, first runs a
    /// longer check of the game, to find a position that shows the cause.
    pub fn diagnosis(&self, error: Error<()>) -> Failure {
        let budget = Budget::unlimited().nodes(FULL_CHECK_NODES).time(10 * BRIEF_CHECK_TIME);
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

    /// Converts `found`, a fault that a check has found, to an error message that includes drawings of the positions
    /// involved.
    pub fn failure(&self, found: Found) -> Failure {
        Failure::System(self.erased.describe(&found.into(), &self.start))
    }
}
