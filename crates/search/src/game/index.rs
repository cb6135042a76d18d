//! Assigns small numbers to moves, so that statistics about moves can be kept in arrays.
//!
//! A game's moves implement `Eq` but not `Hash`, so a move has to be found by linear search.

/// The most moves that a `MoveIndex` can hold. In a game with more distinct moves than this, each move seldom recurs,
/// and the linear search would be too slow.
const MAX_MOVES: usize = 256;

/// A map from each distinct move to a number below 256.
///
/// Most games list their moves in nearly the same order in every position. This map keeps its entries in that order,
/// and each look-up resumes where the last one ended. So a single pass over the entries finds all the moves of a
/// position.
#[derive(Clone)]
pub(crate) struct MoveIndex<M> {
    moves: Vec<(M, u8)>,
    /// The index in `moves` where the next look-up starts, which is just after the last move that was found.
    next: usize,
}

impl<M: Copy + Eq> MoveIndex<M> {
    pub const fn new() -> Self {
        Self { moves: Vec::new(), next: 0 }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.moves.len() == MAX_MOVES
    }

    /// Makes the next look-up start from the first entry. Call this before looking up a new list of moves.
    #[inline]
    pub fn rewind(&mut self) {
        self.next = 0;
    }

    /// Looks up the number of each move in `moves`, and sets `marks[number]` to 1.
    #[inline]
    pub fn mark(&mut self, moves: &[M], marks: &mut [u8]) {
        // This loop is a fast path with no unpredictable branch. It marks moves for as long as they come in the same
        // order as the entries of `self.moves`. Any remaining moves are then looked up one at a time.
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

    /// Returns the number of `mv`, and assigns one if the move is new. Once the map is full, returns `None` for every
    /// move, even one that already has a number.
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
