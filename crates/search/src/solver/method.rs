//! The three methods of solving a position, and the rules for choosing among them.

use super::query::Query;
use crate::algorithms::Algorithm;
use crate::budget::LONGEST_LINE;
use crate::game::{Game, is_impartial, repeats};
use crate::halt::Halt;
use crate::tabulation::has_cycle;

/// The initial depth limit of a search. If a line of play exceeds this limit, the solver treats the game as long and
/// retries. See [`GameLength`].
const LONGEST_USUAL_LINE: usize = 1000;
/// The memory limit for a quick check of whether the game has a cycle. This is enough for about ten thousand positions.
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
    /// The call needs only values or moves, which any method can provide.
    Answer,
    /// The call records its search tree, so it must use `Method::Search`.
    Record,
    GrundyValue,
    Tabulation,
}

/// What a solver has learned about how long a line of play can be. This applies only if the game does not implement
/// [`endless_play`](Game::endless_play). Positions should not repeat in such a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GameLength {
    /// No line of play has been longer than `LONGEST_USUAL_LINE` so far.
    Usual,
    /// A line of play was longer than `LONGEST_USUAL_LINE`, so the solver switches to `Method::Tabulate`. That method
    /// needs only a few dozen bytes per ply of depth, whereas a search needs a whole stack frame.
    Long,
    /// The game is long, but the solver searches it anyway, as deep as the memory cap allows. Either the game has too
    /// many positions to tabulate, or the chosen algorithm never tabulates.
    LongAndSearched,
    /// The game is long, but the solver searches it anyway, because an attempt to tabulate it found the same key twice
    /// on one line of play. Either the key omits something like a move counter, or the game has a cycle that the solver
    /// could not confirm.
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

    /// Returns whether the root can be solved by combining the Grundy values of its independent parts.
    ///
    /// A solver with an `on_proof` callback has to search instead. That callback saves bounds on values, typically in a
    /// journal file, and has no way to save Grundy values.
    #[inline]
    fn can_add_parts(&self) -> bool {
        self.algorithm == Algorithm::Tuned
            && self.thread_state.reporter.is_none()
            && self.game.win() == Some(1)
            && is_impartial(self.game, self.root)
    }

    /// Chooses the solving method and sets its depth limit. Also frees any large cache that the chosen method does not
    /// use.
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
    /// If `halt` shows that the game is too long or too large for the current method, this updates `game_length` and
    /// returns `Ok`, which tells the caller to retry. Otherwise this returns the error that ends the call.
    #[cold]
    pub(super) fn recover_from(&mut self, halt: Halt) -> Result<(), Halt> {
        if self.purpose != Purpose::Tabulation && !repeats(self.game, self.root) {
            if self.finds_cycle(halt) {
                *self.game_length = GameLength::Usual;
                return Err(Halt::Cycle);
            }
            // Do not retry if a tree is being recorded, because the recording cannot be restarted from here.
            // `Solver::tree` retries the whole call instead.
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
            // Memory ran out after the root's value was already proven. Report this as running out of budget, because
            // that error gives the value to the caller as a partial result.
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

    /// Returns whether `halt` was caused by a cycle of positions. Without this check, retrying the call with a higher
    /// depth limit would follow the cycle until memory ran out.
    fn finds_cycle(&mut self, halt: Halt) -> bool {
        let tabulates_next = self.purpose == Purpose::Answer && self.algorithm.is_hinted();
        let max_bytes = match (self.method, *self.game_length, halt) {
            (Method::Tabulate, _, Halt::TooManyPositions) => BYTES_TO_FIND_A_CYCLE,
            (Method::Tabulate, _, Halt::Cycle) => self.free_bytes().max(BYTES_TO_FIND_A_CYCLE),
            // If the retry will use `Method::Tabulate`, skip this check, because that method detects cycles itself.
            (_, GameLength::Usual, Halt::TooDeep | Halt::OutOfStack) if !tabulates_next => {
                BYTES_TO_FIND_A_CYCLE
            }
            _ => return false,
        };
        self.tabulations.found = None;
        has_cycle(self.game, self.root, max_bytes, &mut self.meter)
    }
}
