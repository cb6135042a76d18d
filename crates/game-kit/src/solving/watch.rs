//! A running search, in the words of its case.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use search::{Bounds, Progress, Score};

use crate::notation::Notation;
use crate::text::Situation;

/// Hears how a long search is going, and what is proven of the case: `value -1 to 3 for A`.
pub type Watcher = Arc<dyn Fn(&Progress, Option<String>) + Send + Sync>;

/// What is proven of the case at hand, over all the calls that it takes.
#[derive(Clone, Default)]
pub struct ProvenSoFar(Arc<Mutex<Option<Proven>>>);

struct Proven {
    range: Bounds,
    /// The result shown is (score + lead) / unit.
    lead: Score,
    unit: Score,
    who: String,
    /// Are the calls still about the case itself?
    is_at_root: bool,
}

impl ProvenSoFar {
    fn proven(&self) -> MutexGuard<'_, Option<Proven>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start<N: Notation>(&self, now: &Situation<'_, N>, range: Bounds) {
        let (lead, unit) = (now.game.lead(&now.position), now.game.win().unwrap_or(1).max(1));
        *self.proven() = Some(Proven { range, lead, unit, who: now.who(), is_at_root: true });
    }

    /// Says that later calls are about other positions, so that their ranges are not taken for the case's.
    pub fn leave_root(&self) {
        self.proven().iter_mut().for_each(|proven| proven.is_at_root = false);
    }

    /// Adds what a call has proved, and puts the whole into words.
    pub fn with(&self, now: &Progress) -> Option<String> {
        let mut proven = self.proven();
        let Proven { range, lead, unit, who, is_at_root } = proven.as_mut()?;
        *range = range.intersect(if *is_at_root { now.range } else { Bounds::ANY });
        let result = |end: Score| lead.saturating_add(end).div_euclid(*unit);
        let (lower, upper) =
            (range.lower().map_or(Score::MIN, result), range.upper().map_or(Score::MAX, result));
        Some(format!("value {} for {who}", Bounds::new(lower, upper)))
    }
}
