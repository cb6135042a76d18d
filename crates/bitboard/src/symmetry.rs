//! Rotates and reflects bitboards, and picks one canonical form for all the symmetric copies of a board.

use crate::bits::Bits;
use crate::word::Word;

/// A square has seven symmetries besides the identity. No supported board has more than that.
const MAX_SYMMETRIES: usize = 7;

/// One symmetry of a board: `permutation[i]` is the index to which bit `i` moves.
pub type Permutation = Vec<u8>;

/// Lookup tables that apply all of a board's symmetries to a bitboard, one byte at a time.
#[derive(Debug, Default)]
pub struct Symmetries<W: Word = u64> {
    /// `images[byte][value][symmetry]` is the result of applying `symmetry` to a bitboard whose byte number `byte`
    /// equals `value`, and whose other bytes are zero. To transform a whole bitboard, OR together the entries for its
    /// bytes.
    images: Vec<[[Bits<W>; MAX_SYMMETRIES]; 256]>,
}

impl<W: Word> Symmetries<W> {
    /// Builds the lookup tables. There may be at most seven `permutations`, and they must all have the same length.
    pub fn new(permutations: &[Permutation]) -> Self {
        let bits = permutations.first().map_or(0, Vec::len);
        let mut images = vec![[[Bits::NONE; MAX_SYMMETRIES]; 256]; bits.div_ceil(8)];
        for (byte, images) in images.iter_mut().enumerate() {
            for value in 1..256usize {
                let bit = 8 * byte + value.trailing_zeros() as usize;
                // With fewer than seven symmetries, repeat them to fill the array.
                let moved = |lane: usize| permutations[lane % permutations.len()].get(bit);
                let rest = images[value & (value - 1)];
                images[value] = std::array::from_fn(|i| {
                    rest[i] | moved(i).map_or(Bits::NONE, |&to| Bits::one(to))
                });
            }
        }
        Self { images }
    }

    /// Returns the image of `board` under each permutation, in the order given to [`Self::new`]. With fewer than
    /// seven permutations, the images repeat to fill the array.
    #[inline]
    pub fn images(&self, board: Bits<W>) -> [Bits<W>; MAX_SYMMETRIES] {
        let bytes = self.images.iter().zip(board.0.into().to_le_bytes()).take(size_of::<W>());
        let add = |all: [Bits<W>; MAX_SYMMETRIES],
                   (images, byte): (&[[Bits<W>; MAX_SYMMETRIES]; 256], u8)| {
            std::array::from_fn(|lane| all[lane] | images[usize::from(byte)][lane])
        };
        bytes.fold([Bits::NONE; MAX_SYMMETRIES], add)
    }

    /// Returns the canonical form of `boards`. For example, `boards` may hold the two players' stones in one position.
    ///
    /// A symmetry `s` turns the array `[a, b]` into `[s(a), s(b)]`. The canonical form is the lexicographically
    /// smallest result over all symmetries, including the identity.
    #[inline]
    pub fn least<const N: usize>(&self, boards: [Bits<W>; N]) -> [Bits<W>; N] {
        if self.images.is_empty() {
            return boards;
        }
        let images = boards.map(|board| self.images(board));
        (0..MAX_SYMMETRIES).map(|lane| images.map(|image| image[lane])).fold(boards, Ord::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;

    fn moved<W: Word>(board: Bits<W>, permutation: &Permutation) -> Bits<W> {
        board.iter().map(|cell| permutation[usize::from(cell)]).collect()
    }

    /// Checks that the lookup tables give the same result as applying each permutation one cell at a time.
    fn check_images<W: Word>(grid: Grid) {
        let permutations = grid.symmetries();
        let symmetries = Symmetries::<W>::new(&permutations);
        for stride in 1..=grid.size().into() {
            for start in 0..grid.size() {
                let board: Bits<W> = (start..grid.size()).step_by(stride).collect();
                for (image, permutation) in
                    symmetries.images(board).into_iter().zip(permutations.iter().cycle())
                {
                    assert_eq!(image, moved(board, permutation), "{grid:?} {board:?}");
                }
            }
        }
    }

    #[test]
    fn images_agree_with_the_permutations() {
        check_images::<u64>(Grid { rows: 3, cols: 5 });
        check_images::<u64>(Grid { rows: 8, cols: 8 });
        check_images::<u128>(Grid { rows: 11, cols: 11 });
        check_images::<u128>(Grid { rows: 8, cols: 16 });
    }

    /// The expected counts come from Burnside's lemma. Up to symmetry, there are 102 ways to colour a 3×3 board with
    /// two colours (empty or occupied), and 2862 ways with three colours (empty, `x` or `o`).
    #[test]
    fn each_class_of_boards_has_one_least_member() {
        let symmetries: Symmetries = Symmetries::new(&Grid { rows: 3, cols: 3 }.symmetries());
        let boards = || (0..512).map(Bits);
        let singles = boards().filter(|&board| symmetries.least([board]) == [board]);
        assert_eq!(singles.count(), 102);

        let pairs = boards().flat_map(|x| boards().map(move |o| [x, o]));
        let disjoint = pairs.filter(|&[x, o]| !(x & o).any());
        assert_eq!(disjoint.filter(|&pair| symmetries.least(pair) == pair).count(), 2862);
    }

    #[test]
    fn with_no_symmetries_a_board_is_its_own_least() {
        let symmetries: Symmetries = Symmetries::new(&[]);
        assert_eq!(symmetries.least([Bits(0b100)]), [Bits(0b100)]);
    }
}
