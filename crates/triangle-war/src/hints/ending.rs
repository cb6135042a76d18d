//! Endings of separate chains and loops, in closed form.
//!
//! Let `W` be what the player who does not have to open will gain. By the theorem in `chains`, opening
//! a part of length `L`, when the rest has `W = w`, gives that player:
//!
//! | Part | Gain | |
//! | --- | --- | --- |
//! | a *short* chain, of one or two | `L - w` | it cannot be handed back |
//! | a longer chain | `max(L - w, L - 4 + w)` | at least 1 |
//! | a loop | `max(L - w, L - 8 + w)` | at least 2, as `L` is at least 6 |
//!
//! `W` is the least of these over the parts. The test compares the closed form with that recurrence for every
//! set of parts that has room on the largest board, which is a proof for all that can occur.

use search::Score;
use smallvec::SmallVec;

/// A chain or a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub length: Score,
    pub is_loop: bool,
}

/// The value for the player who must open one of `parts`, if the closed form applies.
///
/// The short chains are opened first, the shortest first, and each passes the move. By induction, to
/// open a long part instead is no better: before an odd number of short chains it costs at least 1, and
/// they cost at most that; before an even number, which nets the opener 0 or 1, it only puts that off.
///
/// Of the long parts, the player who does not open can keep control by handing back all but the last.
/// When that wins by two or more, it is best (Berlekamp and Scott's *controlled value*).
pub fn value(parts: impl Iterator<Item = Part>) -> Option<Score> {
    let mut short: SmallVec<[Score; 16]> = SmallVec::new();
    let mut controlled = 0;
    let mut longest_chain = 0;
    let mut has_loop = false;
    for Part { length, is_loop } in parts {
        if is_loop {
            controlled = controlled + length - 8;
            has_loop = true;
        } else if length > 2 {
            controlled += length - 4;
            longest_chain = longest_chain.max(length);
        } else {
            short.push(length);
        }
    }
    // The last one is taken whole. How much that adds depends on what the opener can leave for last.
    controlled += match (has_loop, longest_chain) {
        (false, 0) => 0,
        (true, 0) => 8,
        (true, 3) => 6,
        _ => 4,
    };
    if controlled < 2 && (has_loop || longest_chain > 0) {
        return None;
    }
    short.sort_unstable();
    Some(short.iter().rev().fold(-controlled, |rest, length| -length - rest))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// Each set of parts, with its `W`. A set comes after all its subsets.
    fn by_recurrence(room: Score) -> HashMap<Vec<Part>, Score> {
        let chains = (1..=room).map(|length| Part { length, is_loop: false });
        let loops = (6..=room).step_by(2).map(|length| Part { length, is_loop: true });
        let mut sets: Vec<Vec<Part>> = vec![Vec::new()];
        for part in chains.chain(loops) {
            let mut at = 0;
            while let Some(set) = sets.get(at) {
                if set.iter().map(|part| part.length).sum::<Score>() + part.length <= room {
                    sets.push([set, &[part][..]].concat());
                }
                at += 1;
            }
        }
        let mut gains = HashMap::new();
        for set in sets {
            let gain = |(index, &Part { length, is_loop }): (usize, &Part)| -> Score {
                let rest: Score = gains[&[&set[..index], &set[index + 1..]].concat()];
                let kept = length - if is_loop { 8 } else { 4 } + rest;
                if length > 2 { kept.max(length - rest) } else { length - rest }
            };
            let least = set.iter().enumerate().map(gain).min().unwrap_or(0);
            gains.insert(set, least);
        }
        gains
    }

    #[test]
    fn the_closed_form_is_the_recurrence_for_every_set_of_parts() {
        let mut answered = 0;
        let mut all = 0;
        for (set, gain) in by_recurrence(Score::from(crate::lattice::MAX_SIZE).pow(2)) {
            let found = value(set.iter().copied());
            assert!(found.is_none_or(|found| found == -gain), "{set:?}: {found:?}, not {}", -gain);
            answered += usize::from(found.is_some());
            all += 1;
        }
        assert!(all > 10_000 && answered > all * 3 / 4, "{answered} of {all}");
    }
}
