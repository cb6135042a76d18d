//! A formula for the value of an ending in which only separate, unopened chains and loops are left.
//!
//! A *chain* is a path of triangles that each have two undrawn sides, and a *loop* is a cycle of such triangles. Each
//! chain or loop is called a *part*, and its length is its number of triangles.
//!
//! The player to move, the *opener*, has to *open* some part by drawing one of its lines. The opponent can then take
//! the whole part and become the opener. Alternatively, the opponent can *hand back* the last two triangles of a chain,
//! or the last four of a loop. The opener then gets those triangles, but has to open another part. The `chains` module
//! proves that no other reply is better.
//!
//! Define the *cost* of an ending as the margin by which the opener loses it. If the other parts together cost `w`,
//! then opening a part of length `L` costs:
//!
//! | Part | Cost | Note |
//! | --- | --- | --- |
//! | A *short* chain, of length 1 or 2 | `L - w` | The opener can leave nothing to hand back |
//! | A longer chain | `max(L - w, L - 4 + w)` | Always at least 1 |
//! | A loop | `max(L - w, L - 8 + w)` | Always at least 2, since `L` is at least 6 |
//!
//! The opener chooses the cheapest part, which gives a recurrence for the cost. [`value`] uses a direct formula instead
//! of the recurrence. The test below compares the two for every set of parts that fits on the largest board, so the
//! test covers every ending that can occur.

use search::Score;
use smallvec::SmallVec;

/// A chain or a loop, with its length in triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub length: Score,
    pub is_loop: bool,
}

/// Returns the value for the player who must open one of `parts`, or `None` if the formula does not apply.
///
/// **Long parts** are loops, and chains of three or more triangles. By handing back the end of every long part except
/// the last, the opponent can force the same player to open them all. Berlekamp and Scott call the opponent's
/// resulting margin the *controlled value*. If the controlled value is at least 2, it equals the cost of the long
/// parts. If it is lower, this function returns `None`.
///
/// **Short chains** have one or two triangles. They are opened before any long part, shortest first. Each short chain
/// is taken whole, so the players take turns to open them. Opening a long part first is no better. The proof is by
/// induction on the number of parts, and uses the table of costs in the module docs:
///
/// - Suppose that the number of short chains is odd. By opening them first, the opener loses them by a margin of at
///   most 2. The opponent then has to open the long parts, and loses those by at least 1. So the total cost is at most
///   1, whereas opening a long part first costs at least 1.
/// - Suppose that the number is even. By opening the short chains first, the opener wins them by a margin `g` of 0 or
///   1, and still has to open the long parts. So the short chains lower the cost by exactly `g`. If the opener starts
///   with a long part instead, the short chains lower `w` in the table by `g`. That lowers the cost by at most `g`, so
///   starting with a long part is no better.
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
    // So far, `controlled` assumes that every long part is handed back, which costs the opponent 4 for a chain and 8
    // for a loop. But the opponent takes the last long part whole, so add that cost back. The opener keeps a long chain
    // for last if there is one, because the opponent then gets back only 4 instead of 8.
    //
    // The exception is an ending that has both loops and long chains, where every long chain has length 3. The opponent
    // then does better to take the last loop whole and open the last chain. In that case, add back 6.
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

    /// Computes, by the recurrence, the cost of every set of parts with at most `room` triangles in total.
    ///
    /// Each set is generated after all its subsets, so their costs are already known when they are needed.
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
