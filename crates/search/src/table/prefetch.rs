//! Asks the processor for memory before it is needed.

/// Starts to bring the front of `item` into the cache, and does not wait for it.
#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
#[inline]
#[expect(unsafe_code, reason = "searches that outgrow the cache take about a tenth less time")]
pub(crate) fn prefetch<T>(item: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    const LINE: usize = 64;
    /// A processor can wait for only a few lines at once.
    const MOST: usize = 4 * LINE;
    for offset in (0..size_of::<T>().min(MOST)).step_by(LINE) {
        let address = std::ptr::from_ref(item).cast::<i8>().wrapping_add(offset);
        // SAFETY: The instruction needs SSE, which the `cfg` above ensures. It is only a hint: it
        // reads nothing that the program can see, so it cannot fault or race with a write.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
    }
}

/// Stable Rust has no such hint for other processors.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
pub(crate) fn prefetch<T>(_item: &T) {}
