//! Formats the error for a mistake found in a user's game, with drawings of the positions involved.

use game_shell::erased::{Move, Position};
use game_shell::situation::{Situation, legal_moves};
use game_shell::text::clipped;
use search::{Error, FaultKind};

use crate::erased::{ErasedGame, Finding};
use crate::fault::Fault;

const MOST_DRAWINGS: usize = 6;

impl ErasedGame {
    pub fn drawn(&self, position: &Position) -> String {
        let now = Situation::new(&*self.rules, position);
        format!("with {} to move:\n{}", now.who(), now.draw().trim_end())
    }

    /// Returns the complete error message for `finding`, a mistake that was found by checking the game or by verifying
    /// a table of its values. `start` is the position where that check began.
    pub fn describe(&self, finding: &Finding, start: &Position) -> String {
        let Finding { position, other, mv, line, kind, error } = finding;
        let fault = match *kind {
            FaultKind::Rules => Fault::Search(error.clone()),
            kind => {
                // An illegal move is encoded as `Move::MAX`, and has no name.
                let legal = mv.filter(|&mv| mv != Move::MAX);
                let move_name = legal.map(|mv| self.rules.move_name(position, mv));
                Fault::BrokenPromise { kind, move_name }
            }
        };
        let mut drawings = vec![format!("The position, {}", self.drawn_with_own_mover(position))];
        if let Some(other) = other {
            drawings.push(format!("The other, {}", self.drawn_with_own_mover(other)));
        }
        if *error == Error::Cycle {
            drawings.extend(self.drawn_cycle(start, line, position));
            if drawings.len() > MOST_DRAWINGS {
                drawings.splice(MOST_DRAWINGS - 2..drawings.len() - 1, ["…".into()]);
            }
        }
        format!("{}\n\n{}", (self.needs.wording)(&fault), drawings.join("\n\n"))
    }

    /// Draws `position`, and says whose turn it is.
    ///
    /// Normally a position tracks whose turn it is as moves are played. That does not work for a position from
    /// `Game::position_at`, because no moves led to it. If `position` may be one of those, this function asks
    /// `Notation::to_move` instead.
    fn drawn_with_own_mover(&self, position: &Position) -> String {
        // Avoid calling `index_of` on a finished position unless the game implements `position_at`. Only such a game
        // has to support that call.
        let has_positions =
            || (0..self.rules.index_count()).any(|index| self.rules.position_at(index).is_some());
        if self.rules.outcome(position).is_some() && !has_positions() {
            return self.drawn(position);
        }
        let index = self.rules.index_of(position).filter(|&index| index < self.rules.index_count());
        match index.and_then(|index| self.rules.position_at(index)) {
            Some(_) => self.drawn(&self.typed_calls.as_fresh_start(position)),
            None => self.drawn(position),
        }
    }

    /// Draws the position after each move of a cycle. The moves in `line` first lead from `start` to `position`. The
    /// remaining moves are the cycle, which returns to `position`.
    ///
    /// Returns an empty list if `line` does not lead from `start` to `position`. That happens when `line` begins at a
    /// position from `Game::position_at` instead of at `start`.
    fn drawn_cycle(&self, start: &Position, line: &[Move], position: &Position) -> Vec<String> {
        let mut drawings = Vec::new();
        let mut now = Situation::new(&*self.rules, start);
        for &mv in line {
            if !legal_moves(&*self.rules, &now.position).contains(&mv) {
                return Vec::new();
            }
            let next = now.after(mv);
            if now.position == *position || !drawings.is_empty() {
                let name = clipped(&now.move_name(mv), 20);
                drawings.push(format!("After {name}, {}", self.drawn(&next.position)));
            }
            now = next;
        }
        if now.position == *position { drawings } else { Vec::new() }
    }
}
