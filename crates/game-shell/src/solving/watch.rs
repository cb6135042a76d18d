//! Progress reports for a running search, with the proven bounds formatted for the user.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use search::{Bounds, Progress};

use crate::engine::Hinted;
use crate::erased::Position;
use crate::problem::Problem;

/// A progress callback. Its second argument describes the bounds proved so far, as in `value -1 to 3 for A`.
pub type Watcher = Arc<dyn Fn(&Progress, Option<String>) + Send + Sync>;

/// The bounds proved so far on the position being solved, accumulated over all the searches made for it.
#[derive(Clone, Default)]
pub struct ProvenSoFar(Arc<Mutex<Option<Proven>>>);

struct Proven {
    problem: Problem,
    position: Position,
    range: Bounds,
    /// True while the solver is searching `position` itself (the root). False once it has moved on to later positions.
    is_at_root: bool,
}

impl ProvenSoFar {
    fn proven(&self) -> MutexGuard<'_, Option<Proven>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts tracking a new position. If the game is already over there, both bounds start at the game's outcome.
    /// Otherwise the bounds start as `Game::bounds`.
    pub(super) fn start(&self, problem: &Problem, position: &Position, game: &dyn Hinted) {
        let root = problem.root(game, position);
        let range = game.outcome(&root).map_or_else(|| game.bounds(&root), Bounds::exact);
        let problem = Arc::clone(problem);
        let position = position.clone();
        *self.proven() = Some(Proven { problem, position, range, is_at_root: true });
    }

    /// Stops updating the bounds. Call this before searching any position other than the tracked one. Otherwise the
    /// bounds from that search would be reported as bounds on the tracked position.
    pub fn leave_root(&self) {
        if let Some(proven) = self.proven().as_mut() {
            proven.is_at_root = false;
        }
    }

    /// Merges in the bounds from `progress`, and returns the combined bounds as text.
    pub(super) fn with(&self, progress: &Progress) -> Option<String> {
        let mut proven = self.proven();
        let Proven { problem, position, range, is_at_root } = proven.as_mut()?;
        *range = range.intersect(if *is_at_root { progress.range } else { Bounds::ANY });
        let now = problem.situation(position);
        Some(format!("value {} for {}", now.results(*range), now.who()))
    }
}
