//! A cache of the claims already proved in the current case, so that a certificate can cite an earlier proof instead of
//! repeating it.
//!
//! A *claim* says that one player, the claimant, can reach a target score from a position. Symmetric positions share
//! one entry, whose key is their *canonical form*: the smallest of the position's rotations and reflections.

use std::hash::Hash;

use bitboard::{Bits, Permutation, Symmetries, Word};
use rustc_hash::FxHashMap;
use search::Score;

#[derive(Clone, Copy)]
struct ProvedClaim {
    target: Score,
    /// The number of the symmetry that maps the proved claim's position to its canonical form.
    symmetry: u8,
    /// The base-2 logarithm of the proof's size in bytes, rounded down.
    size: u8,
}

/// Identifies a claim in the cache. `symmetry` is the number of the symmetry that maps the claim's position to its
/// canonical form.
#[derive(Clone, Copy)]
pub(super) struct ClaimKey<V> {
    /// The canonical form of the position, and whether the claimant is to move.
    key: (V, bool),
    symmetry: u8,
}

pub(super) struct ProvedClaims<V, W: Word> {
    /// The board's symmetries, indexed by number. Number 0 is the identity.
    permutations: Vec<Permutation>,
    symmetries: Symmetries<W>,
    /// Finds the symmetry that maps a new position to an earlier one with the same canonical form.
    ///
    /// Suppose that symmetry `from` maps the new position to that form, and symmetry `to` does so for the earlier
    /// position. Then the answer is symmetry number `s = via[to][from]`, which satisfies `to(s(x)) = from(x)` for every
    /// position `x`.
    via: [[u8; 8]; 8],
    proofs: FxHashMap<(V, bool), ProvedClaim>,
    /// The largest number of entries in `proofs` that fits within the memory limit.
    capacity: usize,
    /// A claim is cached only if its `ProvedClaim::size` is at least this threshold. The threshold starts at 0, and
    /// rises each time the cache fills up.
    least_size: u8,
}

impl<V: Copy + Ord + Hash + AsRef<[Bits<W>]> + AsMut<[Bits<W>]>, W: Word> ProvedClaims<V, W> {
    pub fn new(memory: usize) -> Self {
        // A hash map has a power-of-two number of slots, and fills at most 7/8 of them. While the map grows, it holds
        // both its new allocation and its old one, which is half as large. So the new allocation may use only 2/3 of
        // `memory`.
        let slots = (memory / 3 * 2 / (1 + size_of::<((V, bool), ProvedClaim)>())).max(8);
        let capacity = (1 << slots.ilog2()) / 8 * 7;
        Self {
            permutations: Vec::new(),
            symmetries: Symmetries::default(),
            via: [[0; 8]; 8],
            proofs: FxHashMap::default(),
            capacity,
            least_size: 0,
        }
    }

    /// Clears the cache for a new case, whose board has the given symmetries.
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
    pub fn key_of(&self, view: &V, claimant_moves: bool) -> ClaimKey<V> {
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

    /// Looks for an earlier proof that `claim` can cite. That proof must have the same key, and its target must be at
    /// least `target`. Returns the number of the symmetry that maps the position of `claim` to the earlier position.
    #[inline]
    pub fn earlier(&self, claim: &ClaimKey<V>, target: Score) -> Option<u8> {
        let proof = self.proofs.get(&claim.key).filter(|proof| proof.target >= target)?;
        Some(self.via[usize::from(proof.symmetry)][usize::from(claim.symmetry)])
    }

    /// Records a claim whose proof took `bytes` bytes.
    ///
    /// When the cache is full, at least half of the entries are evicted. An evicted claim may have to be proved again,
    /// so the entries with the shortest proofs go first.
    pub fn add(&mut self, ClaimKey { key, symmetry }: ClaimKey<V>, target: Score, bytes: u64) {
        let size = (bytes | 1).ilog2() as u8;
        if size < self.least_size {
            return;
        }
        if self.proofs.len() >= self.capacity || self.proofs.try_reserve(1).is_err() {
            let half = self.proofs.len() / 2;
            while self.proofs.values().filter(|proof| proof.size >= self.least_size).count() > half
            {
                self.least_size += 1;
            }
            // Rebuild the map, because removing entries in place would leave tombstones that make it grow.
            let old = std::mem::take(&mut self.proofs).into_iter();
            self.proofs = old.filter(|(_, proof)| proof.size >= self.least_size).collect();
        }
        self.proofs.insert(key, ProvedClaim { target, symmetry, size });
    }
}
