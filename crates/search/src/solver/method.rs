//! The three ways to value a position, and the choice among them.

use super::query::Query;
use crate::algorithms::Algorithm;
use crate::budget::LONGEST_LINE;
use crate::game::{Game, is_impartial, repeats};
use crate::halt::Halt;
use crate::tabulation::has_cycle;

/// A search that meets a longer line than this learns that the game is long.
const LONGEST_USUAL_LINE: usize = 1000;
/// The memory for a short walk in search of a cycle. That is enough for some ten thousand positions.
const BYTES_TO_FIND_A_CYCLE: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// Search the game tree with the chosen [`Algorithm`]. See `by_search`.
    Search,
    /// Add up the Grundy values of an impartial game's parts. See `by_parts`.
    AddParts,
    /// Value every position once, with no pruning. See `by_tabulation`.
    Tabulate,
}

/// What a call is for, as far as that decides its method.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Values or moves, by whichever method suits the game.
    Answer,
    /// A record of the search tree.
    Record,
    GrundyValue,
    Tabulation,
}

/// What a solver has learned of the length of a game that has no [`endless_play`](Game::endless_play).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GameLength {
    /// No line has been longer than `LONGEST_USUAL_LINE`.
    Usual,
    /// A line was longer. Tabulating then takes only a few dozen bytes for each move of a line, where a search takes a
    /// stack frame.
    Long,
    /// It is long, but is not tabulated: its positions are too many, or the algorithm does not allow it. A search goes as
    /// deep as the memory allows.
    LongAndSearched,
    /// It is long and is searched, because tabulating met the same key twice on one line of play. Either the key leaves out
    /// how far the game has come, or there is a cycle that could not be confirmed.
    KeyCameBack,
}

impl<G: Game, R> Query<'_, G, R> {
    /// The method for this call.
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

    /// A journal has no way to hold Grundy values, so a call that reports its proofs has to search.
    #[inline]
    fn can_add_parts(&self) -> bool {
        self.algorithm == Algorithm::Tuned
            && self.thread_state.reporter.is_none()
            && self.game.win() == Some(1)
            && is_impartial(self.game, self.root)
    }

    /// Chooses the method, and makes ready for it.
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

    /// Learns from a `halt` that the game is longer or larger than the method can take, so that the call can be tried
    /// again. If there is nothing left to try, this returns the halt that ends the call.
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
            Halt::TooDeep | Halt::OutOfStack if *self.game_length == GameLength::KeyCameBack => {
                Halt::Cycle
            }
            // The value is proven, and only the rest of the answer is out of reach.
            Halt::TooManyPositions if self.meter.range.value().is_some() => Halt::Budget,
            halt => halt,
        })
    }

    /// What `halt` shows of the game's length, if that is new.
    fn length_shown_by(&self, halt: Halt) -> Option<GameLength> {
        let length = match (self.method, *self.game_length, halt) {
            (Method::Tabulate, _, Halt::TooManyPositions) => GameLength::LongAndSearched,
            (Method::Tabulate, _, Halt::Cycle) => GameLength::KeyCameBack,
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

    /// Looks for a cycle that explains `halt`. Without this check, a deeper search would follow it until memory ran out.
    fn finds_cycle(&mut self, halt: Halt) -> bool {
        let tabulates_next = self.purpose == Purpose::Answer && self.algorithm.is_hinted();
        let max_bytes = match (self.method, *self.game_length, halt) {
            (Method::Tabulate, _, Halt::TooManyPositions) => BYTES_TO_FIND_A_CYCLE,
            (Method::Tabulate, _, Halt::Cycle) => self.free_bytes().max(BYTES_TO_FIND_A_CYCLE),
            // Tabulating meets any cycle by itself.
            (_, GameLength::Usual, Halt::TooDeep | Halt::OutOfStack) if !tabulates_next => {
                BYTES_TO_FIND_A_CYCLE
            }
            _ => return false,
        };
        self.tabulations.found = None;
        has_cycle(self.game, self.root, max_bytes, &mut self.meter)
    }
}
