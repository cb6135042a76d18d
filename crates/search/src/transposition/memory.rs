//! Fallible allocation for large tables, and performance hints to the operating system and the processor.

use crate::halt::Halt;

/// Returns an empty `Vec` with capacity for `len` items, or `Halt::OutOfMemory` if the allocation fails.
pub(crate) fn try_with_capacity<T>(len: usize) -> Result<Vec<T>, Halt> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Halt::OutOfMemory)?;
    ask_for_huge_pages(items.spare_capacity_mut());
    Ok(items)
}

pub(crate) fn filled<T>(len: usize, item: impl FnMut() -> T) -> Result<Vec<T>, Halt> {
    let mut items = try_with_capacity(len)?;
    items.resize_with(len, item);
    Ok(items)
}

/// Asks the kernel to back `items` with huge pages. With normal pages, a look-up in a large table usually waits for
/// memory twice: once for a TLB miss, and once for the entry.
#[cfg(all(target_os = "linux", not(miri)))]
#[expect(unsafe_code, reason = "searches with a large table take a tenth to a third less time")]
pub(crate) fn ask_for_huge_pages<T>(items: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = items.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(items).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: The range is within `items`. `MADV_HUGEPAGE` changes neither the contents nor the access rights of
        // the memory. The kernel may refuse the advice, which is harmless.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
pub(crate) fn ask_for_huge_pages<T>(_items: &mut [T]) {}

/// Starts loading the first few cache lines of `item`, without waiting for them.
#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
#[inline]
#[expect(unsafe_code, reason = "searches that outgrow the cache take about a tenth less time")]
pub(crate) fn prefetch<T>(item: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    const LINE: usize = 64;
    /// The most bytes to prefetch. A processor can have only a few cache misses in flight.
    const MAX_BYTES: usize = 4 * LINE;
    for offset in (0..size_of::<T>().min(MAX_BYTES)).step_by(LINE) {
        let address = std::ptr::from_ref(item).cast::<i8>().wrapping_add(offset);
        // SAFETY: The instruction needs SSE, which the `cfg` above ensures. It is only a hint: it
        // reads nothing that the program can see, so it cannot fault or race with a write.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
    }
}

/// Does nothing, because stable Rust has no prefetch instruction for other processors.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
pub(crate) fn prefetch<T>(_item: &T) {}
