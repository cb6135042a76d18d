//! Estimates the memory that Python objects take.
//!
//! To measure an object takes far longer than to make it, so only a sample is measured.

use std::hash::BuildHasher;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use rustc_hash::FxBuildHasher;

/// On average, one object is measured each time that this much has been counted.
const BYTES_PER_SAMPLE: usize = 16 << 10;
/// The first objects are all measured, since a start is often smaller than what follows it.
const FIRST_SAMPLES: usize = 32;
/// What the allocator adds to an object.
const OVERHEAD: usize = 16;

/// The usual size of the latest objects of one kind.
#[derive(Default)]
pub struct SizeEstimate {
    bytes_each: usize,
    samples: usize,
    bytes_until_sample: usize,
    /// The object to measure next.
    sample: Option<Py<PyAny>>,
}

impl SizeEstimate {
    /// About how many bytes `object` takes.
    pub fn count(&mut self, object: &Bound<'_, PyAny>) -> usize {
        self.bytes_until_sample = self.bytes_until_sample.saturating_sub(self.bytes_each);
        if self.bytes_until_sample == 0 && self.sample.is_none() {
            self.sample = Some(object.clone().unbind());
        }
        self.bytes_each
    }

    /// Measures the sample, if one is due.
    ///
    /// Call this when `moves` has returned. Until then its variables refer to what it has made, which so looks shared.
    pub fn update(&mut self, py: Python<'_>) -> PyResult<()> {
        static OWNED_BYTES: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

        let Some(sample) = self.sample.take() else { return Ok(()) };
        let owned_bytes = OWNED_BYTES.import(py, "any_game._sizes", "owned_bytes")?;
        let bytes = owned_bytes.call1((sample.into_bound(py),))?.extract::<usize>()? + OVERHEAD;
        // To count too little would break the cap, so the estimate rises at once and falls slowly.
        self.bytes_each = bytes.max((3 * self.bytes_each + bytes) / 4);
        self.samples += 1;
        if self.samples >= FIRST_SAMPLES {
            // The gaps vary, so that they do not keep step with a pattern in the moves.
            let random = FxBuildHasher.hash_one(self.samples) as usize;
            self.bytes_until_sample = random % (2 * BYTES_PER_SAMPLE);
        }
        Ok(())
    }
}
