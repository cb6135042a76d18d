//! The three methods of solving a position, and the rules for choosing among them.

use super::query::Query;
use crate::algorithms::Algorithm;
use crate::budget::LONGEST_LINE;
use crate::game::{Game, is_impartial, repeats};
use crate::halt::Halt;
use crate::tabulation::has_cycle;

/// The initial depth limit of a search. If a line of play exceeds it, the game is classed as long. See [`GameLength`].
const LONGEST_USUAL_LINE: usize = 1000;
/// The memory limit for a quick search for a cycle. This is enough for about ten thousand positions.
const BYTES_TO_FIND_A_CYCLE: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// Search the game tree with the chosen [`Algorithm`]. See `by_search`.
    Search,
    /// Combine the Grundy values of an impartial game's independent parts. See `by_parts`.
    AddParts,
    /// Solve every reachable position once, with no pruning. See `by_tabulation`.
    Tabulate,
}

/// The kind of result that a call needs, which restricts the choice of method.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Values or moves, which any method can provide.
    Answer,
    /// A recorded search tree.
    Record,
    GrundyValue,
    Tabulation,
}

/// What a solver has learned about the length of a game that does not implement [`endless_play`](Game::endless_play).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GameLength {
    /// No line of play has been longer than `LONGEST_USUAL_LINE` so far.
    Usual,
    /// A longer line was found, so the game is tabulated. For each move of a line, tabulating needs only a few dozen
    /// bytes, whereas a search needs a stack frame.
    Long,
    /// The game is long, but has too many positions to tabulate, or the chosen algorithm never tabulates. The game is
    /// searched as deep as the memory cap allows.
    LongAndSearched,
    /// The game is long, and is searched because tabulating found the same key twice on one line of play. Either the
    /// key omits something like a move counter, or there is a cycle that could not be confirmed.
    KeyRepeated,
}

impl<G: Game, R> Query<'_, G, R> {
    /// Returns the method that suits this call, given what is known about the game so far.
    #[inline]
    fn best_method(&self) -> Method {
        let game = self.game;
        let length = *self.game_length;
        match self.purpose {
            Purpose::Record => Method::Search,
            Purpose::GrundyValue => Method::AddParts,
            Purpose::Tabulation => Method::Tabulate,
            Purpose::Answer if !self.algorithm.is_hinted() => Method::Search,
            Purpose::Answer if repeats(game, self.root) => Method::Tabulate,
            Purpose::Answer if length == GameLength::Long => Method::Tabulate,
            Purpose::Answer
                if length == GameLength::Usual && self.tabulations.is_given(game, self.root) =>
            {
                Method::Tabulate
            }
            Purpose::Answer if self.can_add_parts() => Method::AddParts,
            Purpose::Answer => Method::Search,
        }
    }

    /// Returns whether the root can be solved by Grundy values. A solver that reports its proofs has to search instead,
    /// because a journal cannot store Grundy values.
    #[inline]
    fn can_add_parts(&self) -> bool {
        self.algorithm == Algorithm::Tuned
            && self.thread_state.reporter.is_none()
            && self.game.win() == Some(1)
            && is_impartial(self.game, self.root)
    }

    /// Chooses the method, sets the depth limit for it, and frees large caches that it does not use.
    #[inline]
    pub(super) fn choose_method(&mut self) {
        self.method = self.best_method();
        self.meter.max_depth = match (self.method, *self.game_length) {
            (Method::Tabulate, _) => usize::MAX,
            (_, GameLength::Usual) => LONGEST_USUAL_LINE,
            _ if repeats(self.game, self.root) => LONGEST_USUAL_LINE,
            _ => LONGEST_LINE,
        };
        match self.method {
            Method::AddParts => self.make_room_for_grundy_values(),
            Method::Search | Method::Tabulate => self.grundy_values.free_if_over(self.shares.spare),
        }
    }

    /// Decides whether to retry the call after `halt`.
    ///
    /// If the halt shows that the game is too long or too large for the current method, this updates `game_length` and
    /// returns `Ok`, and the caller retries. Otherwise this returns the halt that ends the call.
    #[cold]
    pub(super) fn recover_from(&mut self, halt: Halt) -> Result<(), Halt> {
        if self.purpose != Purpose::Tabulation && !repeats(self.game, self.root) {
            if self.finds_cycle(halt) {
                *self.game_length = GameLength::Usual;
                return Err(Halt::Cycle);
            }
            // A recorded tree cannot be restarted here, so `Solver::tree` retries the whole call.
            if let Some(length) =
                self.length_shown_by(halt).filter(|_| self.purpose != Purpose::Record)
            {
                *self.game_length = length;
                self.tabulations.found = None;
                return Ok(());
            }
        }
        Err(match halt {
            Halt::TooDeep | Halt::OutOfStack if *self.game_length == GameLength::KeyRepeated => {
                Halt::Cycle
            }
            // The value itself is proven, so return it as a partial result, as if the budget had run out.
            Halt::TooManyPositions if self.meter.range.value().is_some() => Halt::Budget,
            halt => halt,
        })
    }

    /// Returns the [`GameLength`] that `halt` implies, if that differs from the current one.
    fn length_shown_by(&self, halt: Halt) -> Option<GameLength> {
        let length = match (self.method, *self.game_length, halt) {
            (Method::Tabulate, _, Halt::TooManyPositions) => GameLength::LongAndSearched,
            (Method::Tabulate, _, Halt::Cycle) => GameLength::KeyRepeated,
            (Method::Tabulate, ..) => return None,
            (_, GameLength::Usual, Halt::TooDeep | Halt::OutOfStack)
                if self.algorithm.is_hinted() =>
            {
                GameLength::Long
            }
            (_, GameLength::Usual, Halt::TooDeep) => GameLength::LongAndSearched,
            _ => return None,
        };
        (length != *self.game_length).then_some(length)
    }

    /// Returns whether `halt` was caused by a cycle. Without this check, the retry would follow the cycle until memory
    /// ran out.
    fn finds_cycle(&mut self, halt: Halt) -> bool {
        let tabulates_next = self.purpose == Purpose::Answer && self.algorithm.is_hinted();
        let max_bytes = match (self.method, *self.game_length, halt) {
            (Method::Tabulate, _, Halt::TooManyPositions) => BYTES_TO_FIND_A_CYCLE,
            (Method::Tabulate, _, Halt::Cycle) => self.free_bytes().max(BYTES_TO_FIND_A_CYCLE),
            // If the retry will tabulate, skip the check, because tabulating detects cycles itself.
            (_, GameLength::Usual, Halt::TooDeep | Halt::OutOfStack) if !tabulates_next => {
                BYTES_TO_FIND_A_CYCLE
            }
            _ => return false,
        };
        self.tabulations.found = None;
        has_cycle(self.game, self.root, max_bytes, &mut self.meter)
    }
}
