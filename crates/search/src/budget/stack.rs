//! Lets a search recurse as deep as the memory cap allows, however small its thread's stack is.
//!
//! Each recursive function first checks whether it is running out of stack space. If so, the function calls itself
//! again on a newly allocated *segment* of stack. A shallow search never needs a segment, so its only cost is one
//! comparison of addresses for each position.
//!
//! The *current line* is the line of play from the root to the position being searched. The memory cap counts the
//! segments, and also the heap memory of the positions and move lists on the current line.

use std::cell::Cell;

use crate::halt::Halt;

/// The bytes of the calling thread's own stack that a search uses before it moves to a segment.
const THREAD_STACK_BYTES: usize = 32 << 10;
/// The bytes of a segment that a search uses before it moves to the next segment.
const SEGMENT_BYTES: usize = 14 << 20;
/// The bytes of stack that a segment or a helper thread reserves for the game's own methods. Pages that are never
/// touched use no physical memory.
pub(crate) const GAME_STACK_BYTES: usize = 32 << 20;
/// The depth limit of a search, in moves. On platforms where the stack can grow, the limit is very high, and a search
/// that exceeds it is assumed to be going round a cycle of positions. On other platforms, the limit is low, to prevent
/// a stack overflow.
pub(crate) const LONGEST_LINE: usize = if CAN_GROW { 1 << 21 } else { 1000 };
/// Lets a short game be solved however small the memory cap is. The cap ignores this many bytes of the heap memory that
/// the current line uses.
const UNCOUNTED_HEAP: usize = 1 << 20;
/// The value of `Stack::floor` before the search starts. This value makes the first call to `is_low` return true. The
/// search then calls `deeper`, which sets the real floor.
const NOT_STARTED: usize = usize::MAX;

thread_local! {
    /// The most recently released segment. Caching it avoids repeated allocation when a search crosses a segment
    /// boundary back and forth.
    static SPARE: Cell<Option<Segment>> = const { Cell::new(None) };
}

/// The state of one thread's stack, which grows towards lower addresses.
#[derive(Clone, Copy)]
pub(crate) struct Stack {
    /// The lowest address that the search should use. Once the stack grows below this address, `is_low` returns true.
    floor: usize,
    segments: usize,
    /// The bytes of heap memory that the positions and move lists on the current line of play own.
    heap_bytes: usize,
    /// The memory cap in bytes. It covers the current line of play and the solver's tables, such as the transposition
    /// table, together.
    pub cap: usize,
}

/// Returns the approximate address of the top of the stack.
#[inline(always)]
fn here() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

impl Stack {
    #[inline]
    pub const fn new(cap: usize) -> Self {
        Self { floor: NOT_STARTED, segments: 0, heap_bytes: 0, cap }
    }

    #[inline(always)]
    pub fn is_low(&self) -> bool {
        CAN_GROW && here() < self.floor
    }

    /// Returns the bytes of stack and heap that the current line of play uses, as counted against the memory cap. The
    /// first segment of stack is not counted, because it only takes the place of the thread's own stack.
    fn bytes(self) -> usize {
        let stack_bytes = self.segments.saturating_sub(1).saturating_mul(SEGMENT_BYTES);
        stack_bytes.saturating_add(self.heap_bytes.saturating_sub(UNCOUNTED_HEAP))
    }

    /// Runs `work` on a new segment, and passes it the `Stack` that describes that segment.
    fn on_a_segment(self, work: &mut dyn FnMut(Self)) -> Result<(), Halt> {
        let mut segment = SPARE.take().map_or_else(Segment::new, Ok)?;
        segment.run(|| {
            work(Self { floor: here() - SEGMENT_BYTES, segments: self.segments + 1, ..self });
        });
        SPARE.set(Some(segment));
        Ok(())
    }
}

/// A search that recurses once for each move. The provided methods grow its stack and enforce the memory cap.
pub(crate) trait Recursive: Sized {
    fn stack(&mut self) -> &mut Stack;

    /// Reserves `stack_bytes` of the memory cap for the current line of play, so that the transposition table does not
    /// grow into that memory. Returns the reserved memory plus the memory that the search's tables use.
    fn reserve(&mut self, stack_bytes: usize) -> usize {
        stack_bytes
    }

    /// Counts `bytes` of extra heap memory against the memory cap while `work` runs.
    ///
    /// A search calls this when it recurses. Its position and move list stay alive during the recursion, so it passes
    /// their heap size as `bytes`.
    #[inline(always)]
    fn holding<T>(
        &mut self,
        bytes: usize,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        if bytes > 0 {
            self.hold(bytes)?;
        }
        let result = work(self);
        if bytes > 0 {
            self.release(bytes);
        }
        result
    }

    /// Adds `bytes` to the heap memory counted for the current line of play. Fails if that would exceed the memory cap.
    #[inline]
    fn hold(&mut self, bytes: usize) -> Result<(), Halt> {
        let heap_bytes = self.stack().heap_bytes.saturating_add(bytes);
        if heap_bytes > UNCOUNTED_HEAP {
            let longer = Stack { heap_bytes, ..*self.stack() };
            if self.reserve(longer.bytes()) > longer.cap {
                self.reserve_for_line();
                return Err(Halt::OutOfStack);
            }
        }
        self.stack().heap_bytes = heap_bytes;
        Ok(())
    }

    /// Undoes [`hold`](Self::hold).
    #[inline]
    fn release(&mut self, bytes: usize) {
        let was_counted = self.stack().heap_bytes > UNCOUNTED_HEAP;
        self.stack().heap_bytes -= bytes;
        if was_counted {
            self.reserve_for_line();
        }
    }

    /// Reserves exactly the memory that the current line of play uses now. Any larger earlier reservation is released,
    /// so the transposition table may grow into the rest of the memory cap.
    #[cold]
    fn reserve_for_line(&mut self) {
        let bytes = self.stack().bytes();
        self.reserve(bytes);
    }

    /// Runs `work` with more stack. Call this when [`Stack::is_low`] is true.
    #[cold]
    #[inline(never)]
    fn deeper<T>(&mut self, mut work: impl FnMut(&mut Self) -> T) -> Result<T, Halt> {
        let mut result = None;
        self.run_with_more_stack(&mut |this| result = Some(work(this)))?;
        result.ok_or(Halt::OutOfStack)
    }

    /// Does the work of [`deeper`](Self::deeper). This function takes a `dyn` closure, so that it is not compiled again
    /// for each closure type.
    #[inline(never)]
    fn run_with_more_stack(&mut self, work: &mut dyn FnMut(&mut Self)) -> Result<(), Halt> {
        let before = *self.stack();
        // The floor is an address in the stack of the thread that searches, so it is set here on first use.
        // `Stack::new` cannot set it, because the `Stack` for a helper thread is created by a different thread.
        if before.floor == NOT_STARTED {
            self.stack().floor = here().saturating_sub(THREAD_STACK_BYTES);
            work(self);
            return Ok(());
        }
        let larger = Stack { segments: before.segments + 1, ..before };
        let fits = before.segments == 0 || self.reserve(larger.bytes()) <= before.cap;
        let result = if fits {
            before.on_a_segment(&mut |stack| {
                *self.stack() = stack;
                work(self);
            })
        } else {
            Err(Halt::OutOfStack)
        };
        *self.stack() = before;
        self.reserve_for_line();
        result
    }
}

/// Runs `work` on a large, newly allocated stack, or on the current stack if that is not possible.
///
/// Use this to recurse over a deep [`Tree`](crate::Tree).
pub fn on_a_large_stack<T>(work: impl FnOnce() -> T) -> T {
    match Segment::new() {
        Ok(mut segment) => segment.run(work),
        Err(_) => work(),
    }
}

use segment::{CAN_GROW, Segment};

#[cfg(any(
    all(unix, any(target_arch = "x86_64", target_arch = "aarch64")),
    all(windows, target_arch = "x86_64")
))]
mod segment {
    use super::{GAME_STACK_BYTES, Halt, SEGMENT_BYTES};

    pub const CAN_GROW: bool = !cfg!(miri);

    pub struct Segment(corosensei::stack::DefaultStack);

    impl Segment {
        pub fn new() -> Result<Self, Halt> {
            corosensei::stack::DefaultStack::new(SEGMENT_BYTES + GAME_STACK_BYTES)
                .map(Self)
                .or(Err(Halt::OutOfMemory))
        }

        pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
            corosensei::on_stack(&mut self.0, work)
        }
    }
}

/// The fallback for targets that cannot switch stacks, such as a browser. The search stays on its thread's stack.
#[cfg(not(any(
    all(unix, any(target_arch = "x86_64", target_arch = "aarch64")),
    all(windows, target_arch = "x86_64")
)))]
mod segment {
    pub const CAN_GROW: bool = false;

    pub struct Segment;

    impl Segment {
        pub fn new() -> Result<Self, super::Halt> {
            Ok(Self)
        }

        pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
            work()
        }
    }
}
