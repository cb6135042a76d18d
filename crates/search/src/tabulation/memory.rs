//! Memory accounting for tabulation (solving every reachable position). It keeps the arrays within the solver's memory
//! cap.

use std::collections::BinaryHeap;

use super::mate::MATE;
use crate::halt::Halt;
use crate::transposition::ask_for_huge_pages;

/// The maximum length of any list, and therefore the maximum number of positions.
///
/// This limit ensures that a position's number fits in 30 bits. It also ensures that every win takes few enough moves
/// to be encoded as a [mate score](super::mate).
const MAX_LEN: usize = MATE as usize;

/// The number of bytes that are still available under the memory cap.
///
/// Most methods grow a list, and subtract the newly allocated bytes from this number. They fail with
/// `Halt::TooManyPositions` if too few bytes are left.
pub(super) struct FreeBytes(pub usize);

/// Estimates the memory of a standard hash table with this `capacity`. Such a table has one control byte for each slot,
/// and keeps an eighth of its slots empty.
pub(super) fn hash_table_bytes<T>(capacity: usize) -> usize {
    capacity.div_ceil(7).saturating_mul(8 * (size_of::<T>() + 1))
}

impl FreeBytes {
    /// Accounts for replacing an allocation of `old` bytes with one of `new` bytes.
    ///
    /// Both allocations may exist at the same time while a list grows. So the `new` bytes must fit without counting the
    /// `old` bytes as free.
    #[inline]
    pub fn exchange(&mut self, old: usize, new: usize) -> Result<(), Halt> {
        self.0 = self.0.checked_sub(new).ok_or(Halt::TooManyPositions)? + old;
        Ok(())
    }

    /// Increases the capacity of `list` to at least `len`.
    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, len: usize) -> Result<(), Halt> {
        let capacity = self.take_capacity(list.capacity(), len, size_of::<T>())?;
        list.try_reserve_exact(capacity - list.len()).map_err(|_| Halt::OutOfMemory)?;
        ask_for_huge_pages(list);
        Ok(())
    }

    /// Chooses a new capacity for a list that needs room for `len` items. `old` is the current capacity. Subtracts the
    /// extra memory from the free bytes.
    fn take_capacity(&mut self, old: usize, len: usize, item_bytes: usize) -> Result<usize, Halt> {
        if len > MAX_LEN {
            return Err(Halt::TooManyPositions);
        }
        // The capacity normally doubles. Close to the memory cap it grows by less, so that most of the cap can be used.
        let doubled = (2 * old).clamp(16, MAX_LEN).min(self.0 / item_bytes.max(1));
        let capacity = len.max(doubled);
        self.exchange(old * item_bytes, capacity.saturating_mul(item_bytes))?;
        Ok(capacity)
    }

    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Halt> {
        if list.len() == list.capacity() {
            self.grow(list, list.len() + 1)?;
        }
        list.push(item);
        Ok(())
    }

    #[inline]
    pub fn push_on_heap<T: Ord>(&mut self, heap: &mut BinaryHeap<T>, item: T) -> Result<(), Halt> {
        if heap.len() == heap.capacity() {
            let mut list = std::mem::take(heap).into_vec();
            let len = list.len();
            self.grow(&mut list, len + 1)?;
            *heap = list.into();
        }
        heap.push(item);
        Ok(())
    }

    /// Appends copies of `item` until the list has at least `len` items.
    #[inline]
    pub fn lengthen<T: Clone>(
        &mut self,
        list: &mut Vec<T>,
        len: usize,
        item: T,
    ) -> Result<(), Halt> {
        self.lengthen_with(list, len, || item.clone())
    }

    /// Appends the results of calling `item` until the list has at least `len` items.
    #[inline]
    pub fn lengthen_with<T>(
        &mut self,
        list: &mut Vec<T>,
        len: usize,
        item: impl FnMut() -> T,
    ) -> Result<(), Halt> {
        if len > list.capacity() {
            self.grow(list, len)?;
        }
        list.resize_with(len.max(list.len()), item);
        Ok(())
    }

    /// Returns a list of `len` copies of `item`.
    pub fn filled<T: Clone>(&mut self, len: usize, item: T) -> Result<Vec<T>, Halt> {
        let mut list = Vec::new();
        self.lengthen(&mut list, len, item).map(|()| list)
    }

    /// Sets `list[at]` to `item`. If the list is too short, first extends it with default values.
    #[inline]
    pub fn set<T: Clone + Default>(
        &mut self,
        list: &mut Vec<T>,
        at: u32,
        item: T,
    ) -> Result<(), Halt> {
        if at as usize >= list.len() {
            self.lengthen(list, at as usize + 1, T::default())?;
        }
        list[at as usize] = item;
        Ok(())
    }

    /// Drops `list`, and makes its memory available again.
    pub fn release<T>(&mut self, list: Vec<T>) {
        self.0 += list.capacity() * size_of::<T>();
    }
}
