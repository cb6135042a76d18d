//! A running search, in the words of its case.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use game_kit::Notation;
use game_kit::internal::Situation;
use search::{Bounds, Progress, Score};

/// Hears how a long search is going, and what is proven of the case: `value -1 to 3 for A`.
pub type Watcher = Arc<dyn Fn(&Progress, Option<String>) + Send + Sync>;

/// What is proven of the case at hand, over all the calls that it takes.
#[derive(Clone, Default)]
pub(crate) struct Standing(Arc<Mutex<Option<Proven>>>);

struct Proven {
    range: Bounds,
    /// A score, plus the first and divided by the second, is a result.
    scale: (Score, Score),
    who: String,
    /// Are the calls still about the case itself?
    is_at_root: bool,
}

impl Standing {
    fn proven(&self) -> MutexGuard<'_, Option<Proven>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start<N: Notation>(&self, now: &Situation<'_, N>, range: Bounds) {
        let scale = (now.game.lead(&now.position), now.game.win().unwrap_or(1));
        *self.proven() = Some(Proven { range, scale, who: now.who(), is_at_root: true });
    }

    /// Says that later calls are about other positions, so that their ranges are not taken for the case's.
    pub fn leave_root(&self) {
        self.proven().iter_mut().for_each(|proven| proven.is_at_root = false);
    }

    /// Adds what a call has proved, and puts the whole into words.
    pub fn with(&self, now: &Progress) -> Option<String> {
        let mut proven = self.proven();
        let Proven { range, scale: (lead, unit), who, is_at_root } = proven.as_mut()?;
        *range = range.intersect(if *is_at_root { now.range } else { Bounds::ANY });
        let [lower, upper] =
            [range.lower()?, range.upper()?].map(|end| (*lead + end).div_euclid(*unit));
        Some(format!("value {} for {who}", Bounds::new(lower, upper)))
    }
}
