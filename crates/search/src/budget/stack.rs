//! Lets a search recurse as deep as its memory allows, on a thread of any size.
//!
//! Each recursive function first asks whether the stack is low. If it is, the function calls itself again on a new
//! *segment* of stack. So a shallow search pays one comparison for each position, and allocates nothing.
//!
//! The memory cap counts the segments, and also what the positions and move lists of the current line own on the heap.

use std::cell::Cell;

use crate::halt::Halt;

/// How much of the calling thread's own stack a search uses.
const OF_THE_THREAD: usize = 32 << 10;
/// How much of a segment it uses.
const OF_A_SEGMENT: usize = 14 << 20;
/// The stack for the game's own methods, on a segment or a helper thread. Pages that are never touched take no memory.
pub(crate) const FOR_THE_GAME: usize = 32 << 20;
/// A search that goes deeper than this is taken to go round in circles, or would overflow a stack that cannot grow.
pub(crate) const LONGEST_LINE: usize = if CAN_GROW { 1 << 21 } else { 1000 };
/// The cap does not count this much of what a line owns on the heap, so a short game is solved under any cap.
const UNCOUNTED_HEAP: usize = 1 << 20;
const NOT_STARTED: usize = usize::MAX;

thread_local! {
    /// The segment that was left last. A search that goes back and forth at a boundary takes it up again.
    static SPARE: Cell<Option<Segment>> = const { Cell::new(None) };
}

/// One thread's stack. It grows towards lower addresses.
#[derive(Clone, Copy)]
pub(crate) struct Stack {
    /// Below this address the stack is low.
    floor: usize,
    segments: usize,
    /// What the current line owns on the heap.
    heap_bytes: usize,
    /// For the current line and the tables together.
    pub cap: usize,
}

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

    /// What the cap counts of the current line. The first segment stands in for the thread's own stack, and is left out.
    fn bytes(self) -> usize {
        let stack_bytes = self.segments.saturating_sub(1).saturating_mul(OF_A_SEGMENT);
        stack_bytes.saturating_add(self.heap_bytes.saturating_sub(UNCOUNTED_HEAP))
    }

    /// Does `work` on a new segment, and tells it how the stack stands there.
    fn on_a_segment(self, work: &mut dyn FnMut(Self)) -> Result<(), Halt> {
        let mut segment = SPARE.take().map_or_else(Segment::new, Ok)?;
        segment.run(|| {
            work(Self { floor: here() - OF_A_SEGMENT, segments: self.segments + 1, ..self });
        });
        SPARE.set(Some(segment));
        Ok(())
    }
}

/// A search that recurses once for each move.
pub(crate) trait Recursive: Sized {
    fn stack(&mut self) -> &mut Stack;

    /// Keeps the tables from growing into so many bytes of stack, and returns what both hold together.
    fn reserve(&mut self, stack_bytes: usize) -> usize {
        stack_bytes
    }

    /// Does `work` while the current line owns `bytes` more of the heap.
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

    /// Counts `bytes` more for the current line, if they fit in the cap.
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

    /// Gives the tables back all the room that the current line does not take.
    #[cold]
    fn reserve_for_line(&mut self) {
        let bytes = self.stack().bytes();
        self.reserve(bytes);
    }

    /// Does `work` with more stack.
    #[cold]
    #[inline(never)]
    fn deeper<T>(&mut self, mut work: impl FnMut(&mut Self) -> T) -> Result<T, Halt> {
        let before @ Stack { floor, segments, cap, .. } = *self.stack();
        // The floor is set only now, because a helper's meter is made on another thread than its own.
        if floor == NOT_STARTED {
            self.stack().floor = here().saturating_sub(OF_THE_THREAD);
            return Ok(work(self));
        }
        let mut result = Err(Halt::OutOfStack);
        let mut started = Ok(());
        if segments == 0 || self.reserve(Stack { segments: segments + 1, ..before }.bytes()) <= cap
        {
            started = before.on_a_segment(&mut |stack| {
                *self.stack() = stack;
                result = Ok(work(self));
            });
        }
        *self.stack() = before;
        self.reserve_for_line();
        started.and(result)
    }
}

/// Does `work` on a large stack, or if none can be had, on this thread's. Use it to recurse over a deep [`Tree`](crate::Tree).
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
    use super::{FOR_THE_GAME, Halt, OF_A_SEGMENT};

    pub const CAN_GROW: bool = !cfg!(miri);

    pub struct Segment(corosensei::stack::DefaultStack);

    impl Segment {
        pub fn new() -> Result<Self, Halt> {
            corosensei::stack::DefaultStack::new(OF_A_SEGMENT + FOR_THE_GAME)
                .map(Self)
                .or(Err(Halt::OutOfMemory))
        }

        pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
            corosensei::on_stack(&mut self.0, work)
        }
    }
}

/// Elsewhere, as in a browser, a search stays on its thread's stack.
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
