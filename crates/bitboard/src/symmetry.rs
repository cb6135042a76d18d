//! Finds one representative of all the turned and flipped copies of a board.

use crate::Bits;

/// A square has seven symmetries besides doing nothing, and no board here has more.
const MOST: usize = 7;

/// Where each bit goes under one symmetry.
pub type Permutation = Vec<u8>;

/// A board's symmetries, as tables that move eight bits at a time.
#[derive(Debug, Default)]
pub struct Symmetries {
    /// For each byte of a bitboard and each of its values, the image under each symmetry.
    images: Vec<[[u64; MOST]; 256]>,
}

impl Symmetries {
    /// Tables for up to seven permutations of the same length.
    pub fn new(permutations: &[Permutation]) -> Self {
        let bits = permutations.first().map_or(0, Vec::len);
        let mut images = vec![[[0; MOST]; 256]; bits.div_ceil(8)];
        for (byte, images) in images.iter_mut().enumerate() {
            for value in 1..256usize {
                let bit = 8 * byte + value.trailing_zeros() as usize;
                // Spare lanes repeat a symmetry.
                let moved = |lane: usize| permutations[lane % permutations.len()].get(bit);
                let rest = images[value & (value - 1)];
                images[value] = std::array::from_fn(|i| rest[i] | moved(i).map_or(0, |to| 1 << to));
            }
        }
        Self { images }
    }

    /// The image of `board` under each permutation, in their order. Spare places repeat them.
    #[inline]
    pub fn images(&self, board: Bits) -> [Bits; MOST] {
        let bytes = self.images.iter().zip(board.0.to_le_bytes());
        let add = |all: [u64; MOST], (images, byte): (&[[u64; MOST]; 256], u8)| {
            std::array::from_fn(|lane| all[lane] | images[usize::from(byte)][lane])
        };
        bytes.fold([0; MOST], add).map(Bits)
    }

    /// The least of `boards` and their images. All the boards are moved the same way.
    #[inline]
    pub fn least<const N: usize>(&self, boards: [Bits; N]) -> [Bits; N] {
        if self.images.is_empty() {
            return boards;
        }
        let images = boards.map(|board| self.images(board));
        (0..MOST).map(|lane| images.map(|image| image[lane])).fold(boards, Ord::min)
    }
}
