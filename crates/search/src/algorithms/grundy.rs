//! Solves sums of impartial games, by the method of Lemoine and Viennot.
//!
//! A position is a *sum* of independent *parts* (see `Game::parts`), and its Grundy value is the XOR of the parts'
//! Grundy values. The *options* of a part are the positions that are one move away from it. A part's Grundy value is
//! the smallest number that is not the Grundy value of any option. The `mex` module computes that directly, but it has
//! to visit every reachable part.
//!
//! The search in this module asks only whether a part's Grundy value equals a given number, called `heap`. Imagine
//! playing the part side by side with a Nim heap of `heap` counters. The player to move loses that combined game
//! exactly when the part's Grundy value is `heap`. So the search only has to decide who wins, and a single winning move
//! gives a cut-off.
//!
//! For a position with several parts, the search computes the exact Grundy value of every part except the largest. For
//! example, suppose that it tests whether `A + B + C` has the value 0, and that `C` is the largest part. It might find
//! that `A` has the value 1 and `B` has the value 2. It then asks only whether `C` has the value `1 ^ 2 = 3`.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::budget::{Meter, Recursive, Stack};
use crate::game::{Game, Parts, impartial_step, is_lost, non_empty, position_bytes};
use crate::halt::Halt;
use crate::heap::heap_bytes;
use crate::sorting::sort_by_rank;
use crate::transposition::{Entry, Knowledge, SLOTS, TranspositionTable, hash_of};

/// The search can test directly whether a part has the Grundy value `n`, but only for `n < SMALL_VALUES`. To find a
/// larger Grundy value, it has to compute the Grundy values of all the part's options.
const SMALL_VALUES: u32 = 29;

/// The proven facts about a part's Grundy value.
#[derive(Clone, Copy)]
pub(crate) enum GrundyFacts {
    /// A set of values that are ruled out. Bit `n` is set if the value is not `n`.
    NoneOf(u32),
    Value(u32),
}

/// A transposition table for the parts of an impartial game.
pub(crate) type GrundyTable<K> = TranspositionTable<K, GrundyFacts>;

/// The bit that is set in a packed `GrundyFacts::Value`, and clear in a packed `GrundyFacts::NoneOf`.
const IS_VALUE: u32 = 1 << 31;

impl Knowledge for GrundyFacts {
    const NOTHING: Self = Self::NoneOf(0);
    type Packed = [u32; SLOTS];

    #[inline]
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::NoneOf(some), Self::NoneOf(more)) => Self::NoneOf(some | more),
            (Self::Value(value), _) | (_, Self::Value(value)) => Self::Value(value),
        }
    }

    #[inline]
    fn checked(self) -> Result<Self, Halt> {
        Ok(self)
    }

    #[inline]
    fn unpack(packed: &Self::Packed, slot: usize) -> Self {
        let bits = packed[slot];
        if bits & IS_VALUE == 0 { Self::NoneOf(bits) } else { Self::Value(bits & !IS_VALUE) }
    }

    #[inline]
    fn pack(self, packed: &mut Self::Packed, slot: usize) -> bool {
        packed[slot] = match self {
            Self::NoneOf(set) => set,
            Self::Value(value) => value | IS_VALUE,
        };
        true
    }
}

impl GrundyFacts {
    /// Returns whether the value equals `heap`, or `None` if that is not known.
    #[inline]
    fn equals(self, heap: u32) -> Option<bool> {
        match self {
            Self::Value(value) => Some(value == heap),
            Self::NoneOf(set) => (heap < SMALL_VALUES && set >> heap & 1 == 1).then_some(false),
        }
    }
}

/// A list of moves to search, each paired with an estimate of the cost of searching it.
type CostedMoves<M> = Vec<(usize, M)>;

/// Returns the smallest number that is not in `values`, known as the *mex*. A position's Grundy value is the mex of its
/// options' values.
pub(crate) fn least_missing(values: &[u32]) -> u32 {
    let values = FxHashSet::from_iter(values);
    (0..).find(|value| !values.contains(value)).unwrap_or_default()
}

/// Returns the parts of `position` that still have moves.
#[inline]
pub(super) fn unfinished_parts<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<Parts<G::Position>, Halt> {
    if is_lost(game, position)? {
        return Ok(Parts::new());
    }
    let mut parts = game.parts(position).ok_or(Halt::NotImpartial)?;
    // Games seldom return a part that is already finished, so first make a quick check for one. Only then validate the
    // outcomes with `is_lost` and remove the finished parts, which is slower.
    if parts.iter().any(|part| game.outcome(part).is_some()) {
        for part in &parts {
            is_lost(game, part)?;
        }
        parts.retain(|part| game.outcome(part).is_none());
    }
    Ok(parts)
}

pub(crate) struct SumSearch<'a, 'm, G: Game> {
    pub game: &'a G,
    pub table: &'a mut GrundyTable<G::Key>,
    pub meter: &'a mut Meter<'m>,
}

impl<G: Game> Recursive for SumSearch<'_, '_, G> {
    fn stack(&mut self) -> &mut Stack {
        &mut self.meter.stack
    }

    fn reserve(&mut self, stack_bytes: usize) -> usize {
        self.table.reserve(stack_bytes)
    }
}

impl<G: Game> SumSearch<'_, '_, G> {
    /// Returns the Grundy value of `position`, which may have any number of parts.
    pub fn value(&mut self, position: &G::Position, ply: usize) -> Result<u32, Halt> {
        let parts = unfinished_parts(self.game, position)?;
        self.holding(self.bytes_of_sum(&parts), |this| this.sum_of_values(&parts, ply))
    }

    /// Returns whether the Grundy value of `position` equals `heap`. The position may have any number of parts.
    pub fn equals(&mut self, position: &G::Position, heap: u32, ply: usize) -> Result<bool, Halt> {
        let mut parts = unfinished_parts(self.game, position)?;
        if parts.len() > 1 {
            // Sort the parts so that the most expensive one comes last, because the last part is the only one whose
            // exact value is not needed. A part costs nothing if its value is known. Otherwise its cost is estimated as
            // its number of moves.
            sort_by_rank(&mut parts, |part| match self.known(part) {
                GrundyFacts::Value(_) => 0,
                GrundyFacts::NoneOf(_) => self.game.moves(part).len() as i64,
            });
        }
        let Some((largest, others)) = parts.split_last() else { return Ok(heap == 0) };
        self.holding(self.bytes_of_sum(&parts), |this| {
            let rest = heap ^ this.sum_of_values(others, ply)?;
            this.part_equals(largest, rest, ply)
        })
    }

    #[inline]
    fn sum_of_values(&mut self, parts: &[G::Position], ply: usize) -> Result<u32, Halt> {
        parts.iter().try_fold(0, |sum, part| Ok(sum ^ self.part_value(part, ply)?))
    }

    /// Estimates the bytes allocated by a position and its `parts`. The position is assumed to own as much memory as
    /// all its parts together, hence the factor of 2.
    #[inline]
    fn bytes_of_sum(&self, parts: &Parts<G::Position>) -> usize {
        let list = if parts.spilled() { parts.capacity() * size_of::<G::Position>() } else { 0 };
        let owned: usize = parts.iter().map(|part| position_bytes(self.game, part)).sum();
        list + 2 * owned
    }

    #[inline]
    fn known(&self, part: &G::Position) -> GrundyFacts {
        let key = self.game.key(part);
        self.table.get(hash_of(&key), &key)
    }

    /// Stores `proved` in the transposition table. `first_node` is the node count at the start of the search that
    /// proved it.
    fn remember(
        &mut self,
        hash: u64,
        key: G::Key,
        proved: GrundyFacts,
        first_node: u64,
    ) -> Result<(), Halt> {
        let nodes = self.meter.stats.nodes - first_node;
        self.table.put(hash, Entry::new(key, proved, nodes))
    }

    /// Returns the Grundy value of one part.
    ///
    /// This tests whether the value is 0, then 1, and so on, for each number below `SMALL_VALUES`. Only if every test
    /// fails does it compute the Grundy values of all the positions one move away.
    fn part_value(&mut self, part: &G::Position, ply: usize) -> Result<u32, Halt> {
        if let GrundyFacts::Value(value) = self.known(part) {
            return Ok(value);
        }
        for value in 0..SMALL_VALUES {
            if self.is_least_missing(part, value, false, ply)? {
                return Ok(value);
            }
        }
        let first_node = self.meter.stats.nodes;
        let mut values = Vec::new();
        let moves = self.game.moves(part);
        let bytes = moves.heap_bytes() + moves.len() * size_of::<u32>();
        for mv in moves {
            let next = impartial_step(self.game.play(part, mv))?;
            values.push(self.holding(bytes, |this| this.value(&next, ply + 1))?);
        }
        let value = least_missing(&values);
        let key = self.game.key(part);
        self.remember(hash_of(&key), key, GrundyFacts::Value(value), first_node)?;
        Ok(value)
    }

    fn part_equals(&mut self, part: &G::Position, heap: u32, ply: usize) -> Result<bool, Halt> {
        if heap >= SMALL_VALUES {
            return Ok(self.part_value(part, ply)? == heap);
        }
        self.is_least_missing(part, heap, true, ply)
    }

    /// Returns whether the Grundy value of `part` equals `heap`, which must be below `SMALL_VALUES`.
    ///
    /// The Grundy value equals `heap` exactly when both of these are true:
    ///
    /// 1. No move leads to a position whose Grundy value is `heap`.
    /// 2. The Grundy value of `part` is not smaller than `heap`.
    ///
    /// If the caller has already ruled out the smaller values, it can pass false for `may_be_smaller` to skip the
    /// second check.
    fn is_least_missing(
        &mut self,
        part: &G::Position,
        heap: u32,
        may_be_smaller: bool,
        ply: usize,
    ) -> Result<bool, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.is_least_missing(part, heap, may_be_smaller, ply))?;
        }
        self.meter.visit(ply)?;
        let key = self.game.key(part);
        let hash = hash_of(&key);
        if let Some(is_equal) = self.table.get(hash, &key).equals(heap) {
            self.meter.stats.table_hits += 1;
            return Ok(is_equal);
        }
        let first_node = self.meter.stats.nodes;
        let options = self.options(part, heap)?;
        let mut is_ruled_out = options.is_none();
        let options = options.unwrap_or_default();
        let bytes = options.capacity() * size_of::<(usize, G::Move)>() + heap_bytes(&key);
        for (_, mv) in options {
            let next = self.game.play(part, mv).position;
            if self.holding(bytes, |this| this.equals(&next, heap, ply + 1))? {
                is_ruled_out = true;
                break;
            }
        }
        for smaller in (0..heap).filter(|_| may_be_smaller) {
            is_ruled_out = is_ruled_out || self.is_least_missing(part, smaller, false, ply)?;
        }
        let proved =
            if is_ruled_out { GrundyFacts::NoneOf(1 << heap) } else { GrundyFacts::Value(heap) };
        self.remember(hash, key, proved, first_node)?;
        Ok(!is_ruled_out)
    }

    /// Returns the moves that may lead to a position with the Grundy value `heap`. The moves that look cheapest to
    /// search come first. Returns `None` if some move is already known to lead to such a position.
    #[inline(never)]
    fn options(&self, part: &G::Position, heap: u32) -> Result<Option<CostedMoves<G::Move>>, Halt> {
        // Prefetch all the transposition table entries before reading any, so that the cache misses overlap.
        let moves = non_empty(self.game.moves(part))?;
        let mut pieces = SmallVec::<[(usize, u64, G::Key, G::Position); 64]>::new();
        for (index, &mv) in moves.iter().enumerate() {
            let parts = unfinished_parts(self.game, &impartial_step(self.game.play(part, mv))?)?;
            if parts.is_empty() && heap == 0 {
                return Ok(None);
            }
            for piece in parts {
                let key = self.game.key(&piece);
                let hash = hash_of(&key);
                self.table.prefetch(hash);
                pieces.push((index, hash, key, piece));
            }
        }

        let mut options = Vec::new();
        for pieces in pieces.chunk_by(|one, next| one.0 == next.0) {
            let mut rest = heap;
            let mut open = SmallVec::<[_; 4]>::new();
            for (_, hash, key, piece) in pieces {
                match self.table.get(*hash, key) {
                    GrundyFacts::Value(value) => rest ^= value,
                    known => open.push((known, piece)),
                }
            }
            // `open` lists the parts whose Grundy values are unknown, and `rest` is `heap` XOR all the known values.
            // So this move leads to the value `heap` exactly when the unknown values XOR to `rest`.
            match open[..] {
                [] if rest == 0 => return Ok(None),
                [] => {}
                [(known, _)] if known.equals(rest).is_some() => {}
                _ => {
                    let sizes = open.iter().map(|(_, piece)| self.game.moves(piece).len());
                    options.push((sizes.max().unwrap_or(0), moves[pieces[0].0]));
                }
            }
        }
        sort_by_rank(&mut options, |&(cost, _)| cost as i64);
        Ok(Some(options))
    }
}
