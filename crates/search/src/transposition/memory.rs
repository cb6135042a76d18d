//! Gets memory for tables, and tells the system and the processor how it will be used.

use crate::halt::Halt;

/// An empty list with room for `len` items, if the system grants it.
pub(crate) fn room_for<T>(len: usize) -> Result<Vec<T>, Halt> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Halt::OutOfMemory)?;
    ask_for_huge_pages(items.spare_capacity_mut());
    Ok(items)
}

pub(crate) fn filled<T>(len: usize, item: impl FnMut() -> T) -> Result<Vec<T>, Halt> {
    let mut items = room_for(len)?;
    items.resize_with(len, item);
    Ok(items)
}

/// A look-up in a large table otherwise waits twice: for the page's address, and then for the entry.
#[cfg(all(target_os = "linux", not(miri)))]
#[expect(unsafe_code, reason = "searches with a large table take a tenth to a third less time")]
pub(crate) fn ask_for_huge_pages<T>(items: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = items.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(items).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: The range lies within `items`. This advice changes no contents and no access, and may be refused.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
pub(crate) fn ask_for_huge_pages<T>(_items: &mut [T]) {}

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
