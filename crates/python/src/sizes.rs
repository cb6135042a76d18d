//! Estimates the memory that Python objects take.
//!
//! Measuring an object takes far longer than creating it, so only a sample of the objects is measured.

use std::hash::BuildHasher;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use rustc_hash::FxBuildHasher;

/// The average number of bytes counted between two measurements.
const BYTES_PER_SAMPLE: usize = 16 << 10;
/// The number of initial samples that are taken with no gap, since a starting position is often smaller than later ones.
const FIRST_SAMPLES: usize = 32;
/// What the allocator adds to an object.
const OVERHEAD: usize = 16;

/// A running estimate of the size of recent objects of one kind, such as positions or move names.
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
    /// Call this after `moves` has returned. Until then, its local variables refer to the new objects and make them look shared.
    pub fn update(&mut self, py: Python<'_>) -> PyResult<()> {
        static OWNED_BYTES: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

        let Some(sample) = self.sample.take() else { return Ok(()) };
        let owned_bytes = OWNED_BYTES.import(py, "any_game._sizes", "owned_bytes")?;
        let bytes = owned_bytes.call1((sample.into_bound(py),))?.extract::<usize>()? + OVERHEAD;
        // An underestimate would exceed the memory cap, so the estimate rises at once and falls slowly.
        self.bytes_each = bytes.max((3 * self.bytes_each + bytes) / 4);
        self.samples += 1;
        if self.samples >= FIRST_SAMPLES {
            // The gaps between samples are pseudorandom, so that a periodic pattern in the moves cannot bias the sample.
            let random = FxBuildHasher.hash_one(self.samples) as usize;
            self.bytes_until_sample = random % (2 * BYTES_PER_SAMPLE);
        }
        Ok(())
    }
}
