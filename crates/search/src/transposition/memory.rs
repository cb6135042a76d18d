//! Fallible allocation for large tables, and performance hints to the operating system and the processor.

use crate::halt::Halt;

/// Returns an empty `Vec` with capacity for `len` items, or `Halt::OutOfMemory` if the allocation fails.
pub(crate) fn try_with_capacity<T>(len: usize) -> Result<Vec<T>, Halt> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Halt::OutOfMemory)?;
    ask_for_huge_pages(&items);
    Ok(items)
}

pub(crate) fn filled<T>(len: usize, item: impl FnMut() -> T) -> Result<Vec<T>, Halt> {
    let mut items = try_with_capacity(len)?;
    items.resize_with(len, item);
    Ok(items)
}

/// Asks the kernel to back the whole capacity of `list` with huge pages.
///
/// With normal pages, a look-up in a large table usually waits for memory twice: once to translate the address (a TLB
/// miss), and once to load the entry.
#[inline]
pub(crate) fn ask_for_huge_pages<T>(list: &Vec<T>) {
    advise_huge_pages(list.as_ptr().cast(), list.capacity() * size_of::<T>());
}

#[cfg(all(target_os = "linux", not(miri)))]
#[expect(unsafe_code, reason = "searches with a large table take a tenth to a third less time")]
fn advise_huge_pages(start: *const u8, bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    if bytes < HUGE_PAGE {
        return;
    }
    // SAFETY: `sysconf` only reads a constant of the system.
    let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
    // The range passed to `madvise` covers every page that the list touches, even partly. Leaving out some of those
    // pages would split the allocator's memory mapping. `realloc` would then have to copy a growing list instead of
    // remapping it.
    let offset = start.addr() % page_size;
    let first_page = start.wrapping_sub(offset).cast_mut();
    // SAFETY: `MADV_HUGEPAGE` changes neither the contents nor the access rights of any memory, so it cannot harm other
    // data on the first or last page. The kernel may refuse the advice, which is harmless too.
    unsafe { libc::madvise(first_page.cast(), offset + bytes, libc::MADV_HUGEPAGE) };
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn advise_huge_pages(_start: *const u8, _bytes: usize) {}

/// Starts loading the first few cache lines of `item`, without waiting for them.
#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
#[inline]
#[expect(unsafe_code, reason = "searches that outgrow the cache take about a tenth less time")]
pub(crate) fn prefetch<T>(item: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    const LINE: usize = 64;
    /// The maximum number of bytes to prefetch. It is small because a processor can wait for only a few cache misses at
    /// a time.
    const MAX_BYTES: usize = 4 * LINE;
    for offset in (0..size_of::<T>().min(MAX_BYTES)).step_by(LINE) {
        let address = std::ptr::from_ref(item).cast::<i8>().wrapping_add(offset);
        // SAFETY: The instruction needs SSE, which the `cfg` above ensures. It is only a hint: it
        // reads nothing that the program can see, so it cannot fault or race with a write.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
    }
}

/// Does nothing, because stable Rust offers a prefetch instruction only for x86 processors.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
pub(crate) fn prefetch<T>(_item: &T) {}
