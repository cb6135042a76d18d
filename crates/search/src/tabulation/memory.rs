//! Keeps the lists of a pass within the memory cap.

use std::collections::BinaryHeap;

use super::mate::MATE;
use crate::halt::Halt;
use crate::transposition::ask_for_huge_pages;

/// No list is longer, so a position's number has 30 bits, and no line of best play is too long for a mate score.
const MOST: usize = MATE as usize;

/// The bytes that the cap still leaves.
pub(super) struct FreeBytes(pub usize);

/// A hash table has a byte of its own for each slot, and keeps an eighth of the slots free.
pub(super) fn hash_table_bytes<T>(capacity: usize) -> usize {
    capacity.div_ceil(7).saturating_mul(8 * (size_of::<T>() + 1))
}

impl FreeBytes {
    /// While a list grows, the old and the new may both be held, so all of the new has to fit.
    #[inline]
    pub fn exchange(&mut self, old: usize, new: usize) -> Result<(), Halt> {
        self.0 = self.0.checked_sub(new).ok_or(Halt::TooManyPositions)? + old;
        Ok(())
    }

    /// Gives `list` a capacity of at least `len`.
    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, len: usize) -> Result<(), Halt> {
        let capacity = self.take_capacity(list.capacity(), len, size_of::<T>())?;
        list.try_reserve_exact(capacity - list.len()).map_err(|_| Halt::OutOfMemory)?;
        ask_for_huge_pages(list);
        Ok(())
    }

    /// Chooses the new capacity of a list that needs room for `len` items, and subtracts the extra bytes.
    fn take_capacity(&mut self, old: usize, len: usize, item_bytes: usize) -> Result<usize, Halt> {
        if len > MOST {
            return Err(Halt::TooManyPositions);
        }
        // Near the cap a list grows by less than double, so that most of the cap can be used.
        let doubled = (2 * old).clamp(16, MOST).min(self.0 / item_bytes.max(1));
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

    /// Adds copies of `item` until the list has at least `len`.
    #[inline]
    pub fn lengthen<T: Clone>(
        &mut self,
        list: &mut Vec<T>,
        len: usize,
        item: T,
    ) -> Result<(), Halt> {
        self.lengthen_with(list, len, || item.clone())
    }

    /// The same, with a function that makes each item.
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

    /// A list of so many copies of `item`.
    pub fn filled<T: Clone>(&mut self, len: usize, item: T) -> Result<Vec<T>, Halt> {
        let mut list = Vec::new();
        self.lengthen(&mut list, len, item).map(|()| list)
    }

    /// Sets one item of a list, which is first made long enough.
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

    pub fn release<T>(&mut self, list: Vec<T>) {
        self.0 += list.capacity() * size_of::<T>();
    }
}
