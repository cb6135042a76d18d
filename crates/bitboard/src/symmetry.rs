//! Finds one representative of all the turned and flipped copies of a board.

use crate::{Bits, Word};

/// A square has seven symmetries besides doing nothing, and no board here has more.
const MOST: usize = 7;

/// Where each bit goes under one symmetry.
pub type Permutation = Vec<u8>;

/// A board's symmetries, as tables that move eight bits at a time.
#[derive(Debug, Default)]
pub struct Symmetries<W: Word = u64> {
    /// For each byte of a bitboard and each of its values, the image under each symmetry.
    images: Vec<[[Bits<W>; MOST]; 256]>,
}

impl<W: Word> Symmetries<W> {
    /// Tables for up to seven permutations of the same length.
    pub fn new(permutations: &[Permutation]) -> Self {
        let bits = permutations.first().map_or(0, Vec::len);
        let mut images = vec![[[Bits::NONE; MOST]; 256]; bits.div_ceil(8)];
        for (byte, images) in images.iter_mut().enumerate() {
            for value in 1..256usize {
                let bit = 8 * byte + value.trailing_zeros() as usize;
                // Spare lanes repeat a symmetry.
                let moved = |lane: usize| permutations[lane % permutations.len()].get(bit);
                let rest = images[value & (value - 1)];
                images[value] = std::array::from_fn(|i| {
                    rest[i] | moved(i).map_or(Bits::NONE, |&to| Bits::one(to))
                });
            }
        }
        Self { images }
    }

    /// The image of `board` under each permutation, in their order. Spare places repeat them.
    #[inline]
    pub fn images(&self, board: Bits<W>) -> [Bits<W>; MOST] {
        let bytes = self.images.iter().zip(board.0.into().to_le_bytes()).take(size_of::<W>());
        let add = |all: [Bits<W>; MOST], (images, byte): (&[[Bits<W>; MOST]; 256], u8)| {
            std::array::from_fn(|lane| all[lane] | images[usize::from(byte)][lane])
        };
        bytes.fold([Bits::NONE; MOST], add)
    }

    /// The least of `boards` and their images. All the boards are moved the same way.
    #[inline]
    pub fn least<const N: usize>(&self, boards: [Bits<W>; N]) -> [Bits<W>; N] {
        if self.images.is_empty() {
            return boards;
        }
        let images = boards.map(|board| self.images(board));
        (0..MOST).map(|lane| images.map(|image| image[lane])).fold(boards, Ord::min)
    }
}
