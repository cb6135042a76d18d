//! Estimates the memory that Python objects take.
//!
//! Measuring an object takes far longer than creating it, so only a sample of the objects is measured.

use std::hash::BuildHasher;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use rustc_hash::FxBuildHasher;

/// On average, one object is sampled each time the objects' estimated sizes add up to this many bytes.
const BYTES_PER_SAMPLE: usize = 16 << 10;
/// Samples are taken as often as possible until there are this many. The estimate needs frequent updates at first,
/// because early positions are often smaller than later ones.
const FIRST_SAMPLES: usize = 32;
/// The allocator's overhead for one object, in bytes.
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
    /// Returns the estimated size of `object` in bytes. If it is time for another sample, this also keeps `object` so
    /// that `update` can measure it.
    pub fn count(&mut self, object: &Bound<'_, PyAny>) -> usize {
        self.bytes_until_sample = self.bytes_until_sample.saturating_sub(self.bytes_each);
        if self.bytes_until_sample == 0 && self.sample.is_none() {
            self.sample = Some(object.clone().unbind());
        }
        self.bytes_each
    }

    /// Measures the pending sample, if there is one, and updates the estimate.
    ///
    /// Call this only after the user's `moves` function has returned, because until then its local variables still
    /// refer to the objects that it created. The measurement divides an object's size among all the references to it,
    /// so those extra references would make the result too small.
    pub fn update(&mut self, py: Python<'_>) -> PyResult<()> {
        static OWNED_BYTES: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

        let Some(sample) = self.sample.take() else { return Ok(()) };
        let owned_bytes = OWNED_BYTES.import(py, "any_game._sizes", "owned_bytes")?;
        let bytes = owned_bytes.call1((sample.into_bound(py),))?.extract::<usize>()? + OVERHEAD;
        // If the estimate is too low, the program could exceed the memory cap. So the estimate rises immediately, but
        // falls slowly.
        self.bytes_each = bytes.max((3 * self.bytes_each + bytes) / 4);
        self.samples += 1;
        if self.samples >= FIRST_SAMPLES {
            // The gaps between samples are pseudorandom, so that a periodic pattern in the moves cannot bias the
            // estimate.
            let random = FxBuildHasher.hash_one(self.samples) as usize;
            self.bytes_until_sample = random % (2 * BYTES_PER_SAMPLE);
        }
        Ok(())
    }
}
