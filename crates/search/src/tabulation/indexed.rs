//! Retrograde analysis of a game that gives the position at each index, and the positions that lead to one.
//!
//! It keeps one [code](super::codes) for each index, and no moves. A *layer* is all the positions that end in the same
//! number of moves, and the next layer is found among their predecessors. A predecessor is won if it has one move to a
//! position that is lost for the other player, and it is lost once all its moves lose.
//!
//! The usual way to notice that all moves lose is to count them down. That goes wrong if a predecessor is listed twice, or
//! shares its index with a mirror image. So each open position instead *watches* one move that does not lose yet, by
//! keeping a few bits of the next position's index in its code. Its moves are generated again only when a position with
//! those bits is decided against it.
//!
//! This pass believes the game's hints. The result is then checked by the rules, in `quick_verify` or else in `verify`.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::codes::{Code, Codes};
use super::entries::Entries;
use super::mate::{MATE, Wins};
use super::memory::FreeBytes;
use super::numbering::Numbering;
use super::quick_verify::{self, Checksum, hash_of_moves};
use super::values::Tabulation;
use super::verify::Misfit;
use super::workers::Workers;
use crate::game::{Game, Step};
use crate::halt::Halt;

/// An open position whose moves have not been looked at.
const WATCHING_NOTHING: Code = Code::DRAW;
/// An open position with a move that ends the game in a draw, so that it can never be lost.
const SAFE: Code = Code(2);
/// The codes from here up to `Code::FIRST_DECIDED` say which move is watched.
const FIRST_WATCHING: u32 = 3;

/// The code of an open position that watches its move to this `index`.
#[inline]
fn watching(index: usize) -> Code {
    let choices = u64::from(Code::FIRST_DECIDED.0 - FIRST_WATCHING);
    let scrambled = u64::from((index as u32).wrapping_mul(0x9E37_79B9));
    Code(FIRST_WATCHING + ((scrambled * choices) >> 32) as u32)
}

/// The memory that valuing every index of `game` takes, if it gives [`position_at`](Game::position_at) and
/// [`predecessors`](Game::predecessors). If some win is longer than 95 moves, it takes up to five times as much.
pub fn bytes_for_every_index<G: Game + ?Sized>(game: &G) -> usize {
    // A byte for each code, and half as much again for two layers.
    game.index_count().saturating_add(game.index_count() / 2)
}

pub(crate) fn has_room_for_index<G: Game>(game: &G, max_bytes: usize) -> bool {
    game.index_count() <= MATE as usize && bytes_for_every_index(game) <= max_bytes
}

/// A tabulation that was verified, or the position in which it does not fit the rules.
pub(crate) type Verified<G> = Result<Tabulation<<G as Game>::Key>, Misfit<<G as Game>::Position>>;

/// Values every index, and verifies the result there and in all that can follow the `starts`.
pub(crate) fn solve_by_index<G: Game>(
    workers: &mut Workers<'_, '_, G>,
    starts: &mut dyn Iterator<Item = G::Position>,
    max_bytes: usize,
) -> Result<Verified<G>, Halt> {
    let IndexPass { codes, wins, checksum, .. } = go_back_from_the_ends(workers, max_bytes)?;
    let is_verified = quick_verify::all_fit(workers, &codes, checksum)?;
    let entries = Entries::Mates { codes, win: wins.outcome() };
    let found = Tabulation { numbering: Numbering::by_index_of(workers.game), entries };
    let misfit = if is_verified {
        found.verify_beside_indices(workers.game, starts, max_bytes, workers.meter)?
    } else {
        found.verify_every_index(workers, starts, max_bytes)?
    };
    Ok(misfit.map_or(Ok(found), Err))
}

fn go_back_from_the_ends<G: Game>(
    workers: &mut Workers<'_, '_, G>,
    max_bytes: usize,
) -> Result<IndexPass, Halt> {
    let count = workers.game.index_count();
    let mut free = FreeBytes(max_bytes);
    let mut layer = Layer::new(count, &mut free)?;
    let mut pass = IndexPass {
        codes: Codes::EMPTY,
        wins: Wins::default(),
        next: Layer::new(count, &mut free)?,
        moves: 0,
        checksum: Checksum::default(),
    };
    pass.codes.lengthen(count, &mut free)?;

    let mut words = workers.run(count, &|game, mut indices, words| {
        indices.try_for_each(|index| pass.start(game, index, words))
    })?;
    while !words.is_empty() {
        std::mem::swap(&mut layer, &mut pass.next);
        pass.codes.widen_for(Code::loss_in(pass.moves + 1), &mut free)?;
        // In order, neighbours have their predecessors in the same few cache lines.
        sort(&mut words);
        words = workers.run(words.len(), &|game, chunk, next_words| {
            let mut sum = 0u64;
            for &word in &words[chunk] {
                for index in layer.take(word) {
                    sum = sum.wrapping_add(pass.go_back(game, index, next_words));
                }
            }
            pass.checksum.add(sum);
            Ok(())
        })?;
        pass.moves += 1;
    }
    Ok(pass)
}

/// This is a function of its own so that it is compiled once, and not for each game.
#[inline(never)]
fn sort(words: &mut [u32]) {
    words.sort_unstable();
}

/// A set of indices, as one bit each. Whoever fills it also lists the words that are not 0, so that a small layer is quick to find.
struct Layer(Vec<AtomicU64>);

impl Layer {
    fn new(indices: usize, free: &mut FreeBytes) -> Result<Self, Halt> {
        let mut bits = Vec::new();
        free.lengthen_with(&mut bits, indices.div_ceil(64), AtomicU64::default)?;
        // This is for the list of words.
        free.exchange(0, size_of_val(&bits[..]) / 2)?;
        Ok(Self(bits))
    }

    /// Adds `index`, and adds its word to the list of `words` if it is the first there.
    #[inline]
    fn add(&self, index: usize, words: &mut Vec<u32>) {
        if self.0[index / 64].fetch_or(1 << (index % 64), Relaxed) == 0 {
            words.push((index / 64) as u32);
        }
    }

    /// Takes out all the indices of one `word`.
    #[inline]
    fn take(&self, word: u32) -> impl Iterator<Item = usize> + use<> {
        ones(self.0[word as usize].swap(0, Relaxed)).map(move |bit| 64 * word as usize + bit)
    }
}

/// The places of the bits that are set.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

struct IndexPass {
    codes: Codes,
    wins: Wins,
    /// The positions of the present layer end in this many moves.
    moves: u32,
    /// The positions that end in one move more.
    next: Layer,
    checksum: Checksum,
}

impl IndexPass {
    /// Marks an unfinished position as open, and adds one that is won or lost to the first layer.
    #[inline]
    fn start<G: Game>(&self, game: &G, index: usize, words: &mut Vec<u32>) -> Result<(), Halt> {
        match game.position_at(index).map(|position| game.outcome(&position)) {
            None | Some(Some(0)) => {}
            Some(None) => self.codes.set(index, WATCHING_NOTHING),
            Some(Some(outcome)) => {
                self.codes.set(index, Code::of_mate(self.wins.of_outcome(outcome)?));
                self.next.add(index, words);
            }
        }
        Ok(())
    }

    /// Decides the open positions that win by a move to this `index`, or lose with that move as their longest defence.
    ///
    /// Returns what the moves to here add to the [checksum](quick_verify).
    #[inline]
    fn go_back<G: Game>(&self, game: &G, index: usize, words: &mut Vec<u32>) -> u64 {
        let Some(position) = game.position_at(index) else { return 0 };
        let Some(predecessors) = &game.predecessors(&position) else { return 0 };
        let is_win = self.codes.get(index).is_win();
        let watching_this = watching(index);
        // A move wins if it leaves the other player lost, or keeps the turn in a won position.
        let is_winning_move = |before: &Step<G::Position>| is_win == before.again;
        let mut moves_to_here = 0;
        for chunk in predecessors.chunks(64) {
            // Most predecessors need no work. This loop finds the others with no branch, so that its reads overlap.
            let mut affected = 0;
            for (place, before) in chunk.iter().enumerate() {
                let code = self.codes.get(game.index_of(&before.position).unwrap_or(usize::MAX));
                let may_lose = (code == watching_this) | (code == WATCHING_NOTHING);
                let is_affected =
                    if is_winning_move(before) { code.is_undecided() } else { may_lose };
                affected |= u64::from(is_affected) << place;
                moves_to_here += u64::from(code.is_unfinished());
            }
            for before in ones(affected).map(|place| &chunk[place]) {
                let Some(number) = game.index_of(&before.position) else { continue };
                if is_winning_move(before) {
                    self.decide_win(number, words);
                } else {
                    self.look_again(game, &before.position, number, words);
                }
            }
        }
        hash_of_moves(game, &position, index, moves_to_here)
    }

    /// Marks a position as won. A plain store is safe: another thread either stores the same win or calls `replace`, which
    /// is overwritten if it comes first and fails if it comes second.
    #[inline]
    fn decide_win(&self, index: usize, words: &mut Vec<u32>) {
        self.codes.set(index, Code::win_in(self.moves + 1));
        self.next.add(index, words);
    }

    /// Finds a new move to watch for the `position` with this `index`, or else decides that it is lost.
    #[inline]
    fn look_again<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        index: usize,
        words: &mut Vec<u32>,
    ) {
        let code = self.codes.get(index);
        if code.is_undecided() {
            let new_code = self.watch_another_move(game, position);
            if self.codes.replace(index, code, new_code) && !new_code.is_undecided() {
                self.next.add(index, words);
            }
        }
    }

    /// The code that watches a move of `position` which does not lose within the layers so far, or a loss if there is none.
    #[inline]
    fn watch_another_move<G: Game>(&self, game: &G, position: &G::Position) -> Code {
        let decided_so_far = Code::FIRST_DECIDED..=Code::loss_in(self.moves);
        for &mv in &game.moves(position) {
            let step = game.play(position, mv);
            let Some(next) = game.index_of(&step.position) else { return SAFE };
            let code = self.codes.get(next);
            if !decided_so_far.contains(&code) || code.is_win() == step.again {
                return watching(next);
            }
            // A game that has ended in a draw need not have an index of its own, so that code may be another's.
            if game.outcome(&step.position) == Some(0) {
                return SAFE;
            }
        }
        Code::loss_in(self.moves + 1)
    }
}
