//! A single sort routine for all lists of moves and positions.
//!
//! The standard library's sorts generate a lot of code, and are compiled again for each element type and each closure.
//! This module sorts only `(rank, index)` pairs, and then permutes the items to match. So only one sort is compiled,
//! which shortens the build of every program that uses this crate.

use smallvec::SmallVec;

/// Sorts `items` by ascending `rank`. The sort is stable.
#[inline]
pub(crate) fn sort_by_rank<T>(items: &mut [T], mut rank: impl FnMut(&T) -> i64) {
    let mut ranks = SmallVec::<[(i64, usize); 32]>::new();
    for (place, item) in items.iter().enumerate() {
        ranks.push((rank(item), place));
    }
    let ranks = &mut ranks[..];
    sort(ranks);
    for to in 0..items.len() {
        // `from` is the original index of the item that belongs at `to`. If `from < to`, an earlier swap has moved that
        // item, so follow the chain of swaps to its current index.
        let mut from = ranks[to].1;
        while from < to {
            from = ranks[from].1;
        }
        ranks[to].1 = from;
        items.swap(to, from);
    }
}

#[inline(never)]
fn sort(ranks: &mut [(i64, usize)]) {
    ranks.sort_unstable();
}

#[cfg(test)]
mod tests {
    use crate::random::Random;

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        let mut random = Random(1);
        for count in 0..100 {
            let mut ours: Vec<_> = (0..count).map(|at| (random.below(9) as i64 - 4, at)).collect();
            let mut theirs = ours.clone();
            super::sort_by_rank(&mut ours, |item| item.0);
            theirs.sort_by_key(|item| item.0);
            assert_eq!(ours, theirs);
        }
    }
}
