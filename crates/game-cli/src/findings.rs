//! Puts a fault of a user's game into words, with its positions drawn.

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

    /// The whole error for what a check from `start`, or the verification of a table, has found.
    pub fn describe(&self, finding: &Finding, start: &Position) -> String {
        let Finding { position, other, mv, line, kind, error } = finding;
        let fault = match *kind {
            FaultKind::Rules => Fault::Search(error.clone()),
            kind => {
                // A move that is not legal has no number, and so no name.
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

    /// A position that came from an index was reached by no moves, so only the game can say whose turn it is.
    fn drawn_with_own_mover(&self, position: &Position) -> String {
        // Only a game that gives `position_at` may be asked for the index of a finished position.
        let has_positions =
            || (0..self.rules.index_count()).any(|index| self.rules.position_at(index).is_some());
        if self.rules.outcome(position).is_some() && !has_positions() {
            return self.drawn(position);
        }
        let index = self.rules.index_of(position).filter(|&index| index < self.rules.index_count());
        match index.and_then(|index| self.rules.position_at(index)) {
            Some(_) => self.drawn(&self.typed_calls.on_its_own(position)),
            None => self.drawn(position),
        }
    }

    /// The moves of `line` after its first visit to `position`. There are none if the line began at the position of some
    /// index, and so does not lead there from `start`.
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
