//! Numbers for moves, which can only be compared and not hashed.

/// A game with more different moves seldom plays one twice, and looking for them would cost too much.
const MOST_MOVES: usize = 256;

/// Gives each different move a number below 256.
///
/// Games list their moves in much the same order everywhere. This list keeps that order, so one pass over it
/// finds all the moves of a position.
#[derive(Clone)]
pub(crate) struct MoveIndex<M> {
    moves: Vec<(M, u8)>,
    /// Just after the last move that was looked for.
    next: usize,
}

impl<M: Copy + Eq> MoveIndex<M> {
    pub const fn new() -> Self {
        Self { moves: Vec::new(), next: 0 }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.moves.len() == MOST_MOVES
    }

    /// The next move looked for is the first of a list.
    #[inline]
    pub fn rewind(&mut self) {
        self.next = 0;
    }

    /// Sets the mark of each of `moves`, by its number.
    #[inline]
    pub fn mark(&mut self, moves: &[M], marks: &mut [u8]) {
        // As far as they are in order, this takes no branch that could not be predicted.
        let mut done = 0;
        for &(known, number) in &self.moves {
            let Some(&mv) = moves.get(done) else { return };
            marks[usize::from(number)] |= u8::from(mv == known);
            done += usize::from(mv == known);
        }
        moves[done..]
            .iter()
            .filter_map(|&mv| self.number(mv))
            .for_each(|number| marks[usize::from(number)] = 1);
    }

    /// Once the index is full, it gives up.
    #[inline]
    pub fn number(&mut self, mv: M) -> Option<u8> {
        if self.is_full() {
            return None;
        }
        let (before, after) = self.moves.split_at(self.next);
        let find = |moves: &[(M, u8)]| moves.iter().position(|&(known, _)| known == mv);
        let place = find(after)
            .map(|place| self.next + place)
            .or_else(|| find(before))
            .unwrap_or_else(|| {
                self.moves.insert(self.next, (mv, self.moves.len() as u8));
                self.next
            });
        self.next = place + 1;
        Some(self.moves[place].1)
    }
}
