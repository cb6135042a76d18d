//! The claims of a case that are already proved, under their least mirror images.

use std::hash::Hash;

use bitboard::{Bits, Permutation, Symmetries, Word};
use rustc_hash::FxHashMap;
use search::Score;

#[derive(Clone, Copy)]
struct ProvedClaim {
    target: Score,
    /// The symmetry that takes the position, as it was proved, to its least image.
    symmetry: u8,
    /// The bit length of the proof's size.
    size: u8,
}

/// Where a claim is filed, and the symmetry that takes it there.
#[derive(Clone, Copy)]
pub(super) struct ClaimKey<V> {
    key: (V, bool),
    symmetry: u8,
}

pub(super) struct ProvedClaims<V, W: Word> {
    /// Number 0 does nothing.
    permutations: Vec<Permutation>,
    symmetries: Symmetries<W>,
    /// `via[to][from]` is the symmetry that has to come before `to`, for the two to make `from`.
    via: [[u8; 8]; 8],
    proofs: FxHashMap<(V, bool), ProvedClaim>,
    room: usize,
    /// Smaller proofs are not kept, since the memory ran out.
    least_size: u8,
}

impl<V: Copy + Ord + Hash + AsRef<[Bits<W>]> + AsMut<[Bits<W>]>, W: Word> ProvedClaims<V, W> {
    pub fn new(memory: usize) -> Self {
        // A table has a power of two of slots, seven eighths full, beside the old one while it grows.
        let slots = (memory / 3 * 2 / (1 + size_of::<((V, bool), ProvedClaim)>())).max(8);
        let room = (1 << slots.ilog2()) / 8 * 7;
        Self {
            permutations: Vec::new(),
            symmetries: Symmetries::default(),
            via: [[0; 8]; 8],
            proofs: FxHashMap::default(),
            room,
            least_size: 0,
        }
    }

    /// Forgets all, for a case with these symmetries.
    pub fn restart(&mut self, permutations: Vec<Permutation>) {
        self.proofs = FxHashMap::default();
        self.least_size = 0;
        if self.permutations.get(1..) == Some(&permutations[..]) {
            return;
        }
        self.symmetries = Symmetries::new(&permutations);
        self.permutations = [vec![(0..128).collect()], permutations].concat();
        let all = &self.permutations;
        for (to, from) in (0..all.len()).flat_map(|to| (0..all.len()).map(move |from| (to, from))) {
            let fits = |first: &Permutation| {
                first
                    .iter()
                    .zip(&all[from])
                    .take(all[1].len())
                    .all(|(&bit, &end)| all[to][usize::from(bit)] == end)
            };
            self.via[to][from] = all.iter().position(fits).unwrap_or(0) as u8;
        }
    }

    #[inline]
    pub fn file(&self, view: &V, claimant_moves: bool) -> ClaimKey<V> {
        let mut images = [*view; 8];
        for (index, &board) in view.as_ref().iter().enumerate() {
            for (image, moved) in images[1..].iter_mut().zip(self.symmetries.images(board)) {
                image.as_mut()[index] = moved;
            }
        }
        let symmetry =
            (0..self.permutations.len()).min_by_key(|&number| images[number]).unwrap_or(0);
        ClaimKey { key: (images[symmetry], claimant_moves), symmetry: symmetry as u8 }
    }

    /// The symmetry that takes a claim to an earlier one, if one proves as much.
    #[inline]
    pub fn earlier(&self, filed: &ClaimKey<V>, target: Score) -> Option<u8> {
        let proof = self.proofs.get(&filed.key).filter(|proof| proof.target >= target)?;
        Some(self.via[usize::from(proof.symmetry)][usize::from(filed.symmetry)])
    }

    /// A claim that is forgotten is proved again, so the cheapest go first.
    pub fn add(&mut self, ClaimKey { key, symmetry }: ClaimKey<V>, target: Score, bytes: u64) {
        let size = (bytes | 1).ilog2() as u8;
        if size < self.least_size {
            return;
        }
        if self.proofs.len() >= self.room || self.proofs.try_reserve(1).is_err() {
            let half = self.proofs.len() / 2;
            while self.proofs.values().filter(|proof| proof.size >= self.least_size).count() > half
            {
                self.least_size += 1;
            }
            // Removing entries in place would leave marks that make the table grow.
            let old = std::mem::take(&mut self.proofs).into_iter();
            self.proofs = old.filter(|(_, proof)| proof.size >= self.least_size).collect();
        }
        self.proofs.insert(key, ProvedClaim { target, symmetry, size });
    }
}
