//! A running search, in the words of its case.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use search::{Bounds, Progress};

use crate::engine::Hinted;
use crate::erased::Position;
use crate::problem::Problem;

/// Hears how a long search is going, and what is proven of the case: `value -1 to 3 for A`.
pub type Watcher = Arc<dyn Fn(&Progress, Option<String>) + Send + Sync>;

/// What is proven of the case at hand, over all the calls that it takes.
#[derive(Clone, Default)]
pub struct ProvenSoFar(Arc<Mutex<Option<Proven>>>);

struct Proven {
    problem: Problem,
    position: Position,
    range: Bounds,
    /// Are the calls still about the case itself?
    is_at_root: bool,
}

impl ProvenSoFar {
    fn proven(&self) -> MutexGuard<'_, Option<Proven>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts with what the hints of the `game` say of a new case.
    pub(super) fn start(&self, problem: &Problem, position: &Position, game: &dyn Hinted) {
        let root = problem.root(game, position);
        let range = game.outcome(&root).map_or_else(|| game.bounds(&root), Bounds::exact);
        let problem = Arc::clone(problem);
        let position = position.clone();
        *self.proven() = Some(Proven { problem, position, range, is_at_root: true });
    }

    /// Says that later calls are about other positions, so that their ranges are not taken for the case's.
    pub fn leave_root(&self) {
        if let Some(proven) = self.proven().as_mut() {
            proven.is_at_root = false;
        }
    }

    /// Adds what a call has proved, and puts the whole into words.
    pub(super) fn with(&self, progress: &Progress) -> Option<String> {
        let mut proven = self.proven();
        let Proven { problem, position, range, is_at_root } = proven.as_mut()?;
        *range = range.intersect(if *is_at_root { progress.range } else { Bounds::ANY });
        let now = problem.situation(position);
        Some(format!("value {} for {}", now.results(*range), now.who()))
    }
}
