//! Pairing strategies. If every line holds one of some disjoint pairs of empty cells, the defender
//! answers each stone on its partner, and no line is ever completed.

use bitboard::Bits;

use super::live::Lines;

/// Drops the lines that the defender can stop at no cost elsewhere.
///
/// Two empty cells that lie on just the same lines are a pair that stops them all and touches no
/// other. So the attacker can win on all the lines only if they can win on the rest. Dropping
/// lines can make more twins, so it goes on until there are none. With a line of four:
///
/// ```text
/// a b x c d      the lines abxc and bxcd
///         e      and a line down from d, with the gap d e f
///         f
/// ```
///
/// b and c are twins, and so are e and f: three lines go. Had the line down begun at c, only b would lie on
/// just the first two. But e and f would go first, and then b and c are twins in the next round.
pub fn drop_paired(lines: &mut Lines, empty: Bits) {
    loop {
        // Twins lie on neighbouring lines only, and on no line that crosses those.
        let (mut seen, mut crossed, mut previous) = (Bits::NONE, Bits::NONE, Bits::NONE);
        for &line in lines.iter() {
            crossed |= (line & seen) - previous;
            seen |= line;
            previous = line;
        }
        let free = empty - crossed;
        let mut twins = Bits::NONE;
        let mut previous = Bits::NONE;
        for (index, &line) in lines.iter().enumerate() {
            // The cells whose first line this is, split by which line is their last.
            let mut cells = (line & free) - previous;
            let mut later = lines[index + 1..].iter();
            while cells.more_than_one() {
                let next = later.next().copied().unwrap_or_default();
                if (cells - next).more_than_one() {
                    twins |= cells - next;
                }
                cells &= next;
            }
            previous = line;
        }
        if !twins.any() {
            return;
        }
        lines.retain(|line| !(*line & twins).any());
    }
}

/// Neighbouring lines that share two empty cells can share a pair. For each such *group* of lines,
/// the empty cells that they all have.
#[inline]
pub fn groups(lines: &[Bits], empty: Bits) -> impl Iterator<Item = Bits> {
    let mut lines = lines.iter().peekable();
    std::iter::from_fn(move || {
        let mut group = *lines.next()? & empty;
        while let Some(&line) = lines.next_if(|&&line| (group & line).more_than_one()) {
            group &= line;
        }
        Some(group)
    })
}

/// Can every group be given a pair of its own? A `false` proves nothing.
pub fn exists(lines: &[Bits], empty: Bits) -> bool {
    matched(lines, empty, |_, _| ())
}

/// The pairs, if [`exists`] finds them.
pub fn find(lines: &[Bits], empty: Bits) -> Option<Vec<Bits>> {
    let mut pairs = Vec::new();
    let read = |matching: &Matching, count: usize| {
        pairs.resize(count, Bits::NONE);
        for cell in (empty - matching.free).iter() {
            pairs[usize::from(matching.owner[usize::from(cell)])] |= Bits::one(cell);
        }
    };
    matched(lines, empty, read).then_some(pairs)
}

/// If there is a matching, `read` gets it, and the number of its groups.
#[inline]
fn matched(lines: &[Bits], empty: Bits, read: impl FnOnce(&Matching, usize)) -> bool {
    let mut matching = Matching { groups: [Bits::NONE; 32], owner: [0; 64], free: empty };
    let (mut count, mut cells) = (0, Bits::NONE);
    for group in groups(lines, empty) {
        let Some(slot) = matching.groups.get_mut(count) else { return false };
        (*slot, count, cells) = (group, count + 1, cells | group);
    }
    let is_found = 2 * count <= cells.count() as usize
        && (0..2 * count).all(|turn| matching.give_cell(turn / 2, &mut Bits::default()));
    is_found.then(|| read(&matching, count)).is_some()
}

/// Gives each group of lines two of its cells, by augmenting paths.
struct Matching {
    groups: [Bits; 32],
    /// The group that holds each cell that is not free.
    owner: [u8; 64],
    free: Bits,
}

impl Matching {
    fn give_cell(&mut self, group: usize, asked: &mut Bits) -> bool {
        let cells = self.groups[group];
        let cell = if (cells & self.free).any() {
            Some((cells & self.free).first())
        } else {
            // Take a cell from a group that can find another.
            let unasked = cells - *asked;
            *asked |= unasked;
            unasked.iter().find(|&cell| {
                let owner = usize::from(self.owner[usize::from(cell)]);
                owner != group && self.give_cell(owner, asked)
            })
        };
        let Some(cell) = cell else { return false };
        self.free -= Bits::one(cell);
        self.owner[usize::from(cell)] = group as u8;
        true
    }
}
