//! Retrograde analysis for a game that implements `position_at` and `predecessors`, and in which endless play is a
//! draw.
//!
//! The analysis stores no moves, only one [code](super::codes) for each index. A code is a small number that records
//! the position's state. A position is *open* until it is *decided*, which means known to be won or lost. A position is
//! won as soon as one of its moves is known to win, and lost once all its moves are known to lose.
//!
//! Layer `n` is the set of decided positions from which best play ends the game in `n` moves. Layer 0 contains the
//! finished positions that are not draws. Each later layer is found among the predecessors of the layer before it.
//!
//! There are two methods to detect that all the moves of a position lose:
//!
//! 1. *Counting*: store the number of moves, and subtract one for each move that is found to lose. This is fast, but it
//!    goes wrong if a predecessor is listed twice, or if mirror images share an index. The checksum in `counting`
//!    detects such cases.
//! 2. *Regenerating*: whenever one move is found to lose, generate all the position's moves again and look them up.
//!    This also works with duplicate predecessors and shared indices. Afterwards, `verify` checks every entry against
//!    the rules.
//!
//! The analysis tries counting first, and starts again with regenerating if counting fails. A position with over 62
//! moves is always handled by regenerating, because its code cannot store the count.

use super::codes::{Code, Codes};
use super::counting::{Checksum, count_moves, hash_of_source, hash_of_target};
use super::entries::Entries;
use super::layer::{self, Layer};
use super::mate::{MATE, Wins};
use super::memory::FreeBytes;
use super::numbering::Numbering;
use super::values::Tabulation;
use super::verify::Misfit;
use super::workers::Workers;
use crate::game::Game;
use crate::halt::Halt;

/// Returns the bytes of memory needed to solve every index of a `game` that implements
/// [`position_at`](Game::position_at) and [`predecessors`](Game::predecessors).
///
/// If some win takes 95 moves or more, up to five times as much memory is needed.
pub fn bytes_for_every_index<G: Game + ?Sized>(game: &G) -> usize {
    // Each index needs one byte for its code, and under half a byte in the current and next layers together.
    game.index_count().saturating_add(game.index_count() / 2)
}

/// Returns whether the game has few enough indices for `solve_by_index` to start within `max_bytes`.
pub(crate) fn has_room_for_index<G: Game>(game: &G, max_bytes: usize) -> bool {
    game.index_count() <= MATE as usize && bytes_for_every_index(game) <= max_bytes
}

/// Either a verified tabulation, or a position whose entry is inconsistent with the rules.
pub(crate) type Verified<G> = Result<Tabulation<<G as Game>::Key>, Misfit<<G as Game>::Position>>;

/// Solves every index, and verifies the result for every index and for every position reachable from `starts`.
#[inline]
pub(crate) fn solve_by_index<G: Game>(
    workers: &mut Workers<'_, '_, G>,
    starts: &mut dyn Iterator<Item = G::Position>,
    max_bytes: usize,
) -> Result<Verified<G>, Halt> {
    let game = workers.game;
    let numbering = Numbering::by_index_of(game);
    if let Some(entries) = solve_by_counting(workers, max_bytes)? {
        let found = Tabulation { numbering, entries };
        let misfit = found.verify_beside_indices(game, starts, max_bytes, workers.meter)?;
        return Ok(misfit.map_or(Ok(found), Err));
    }
    let mut analysis = Analysis::start(workers, max_bytes)?;
    analysis.decide_all_layers(workers)?;
    let found = Tabulation { numbering, entries: analysis.into_entries() };
    let misfit = found.verify_every_index(workers, starts, max_bytes)?;
    Ok(misfit.map_or(Ok(found), Err))
}

/// Solves every index by the counting method.
///
/// Returns `None` if counting is unreliable for this game, for example because the predecessors are not exactly the
/// moves in reverse.
#[inline]
fn solve_by_counting<G: Game>(
    workers: &mut Workers<'_, '_, G>,
    max_bytes: usize,
) -> Result<Option<Entries>, Halt> {
    let mut analysis = Analysis::start(workers, max_bytes)?;
    let Some(checksum_by_rules) = count_moves(workers, &analysis.codes)? else { return Ok(None) };
    analysis.decide_all_layers(workers)?;
    analysis.add_draws_to_checksum(workers)?;
    Ok((analysis.checksum.total() == checksum_by_rules).then(|| analysis.into_entries()))
}

/// The state of a retrograde analysis in progress.
struct Analysis {
    codes: Codes,
    /// Records the outcome of a win, and checks that all wins have the same one.
    wins: Wins,
    /// The number of the current layer: best play from its positions ends the game in this many moves.
    moves_to_end: u32,
    /// The layer that is being filled.
    next_layer: Layer,
    /// Lists which 64-bit words of the bit set `next_layer` are not 0.
    next_words: Vec<u32>,
    /// The sum of the hashes of all the moves that `predecessors` has reported so far.
    checksum: Checksum,
    free: FreeBytes,
}

impl Analysis {
    /// Marks every unfinished position as open, and fills layer 0 with the finished positions that are won or lost.
    #[inline]
    fn start<G: Game>(workers: &mut Workers<'_, '_, G>, max_bytes: usize) -> Result<Self, Halt> {
        let index_count = workers.game.index_count();
        let mut free = FreeBytes(max_bytes);
        let mut codes = Codes::EMPTY;
        codes.lengthen(index_count, &mut free)?;
        let next_layer = Layer::new(index_count, &mut free)?;
        let wins = Wins::default();
        let next_words = workers.run(index_count, &|game, indices, words| {
            for index in indices {
                let Some(position) = game.position_at(index) else { continue };
                match game.outcome(&position) {
                    None => codes.set(index, Code::UNCOUNTED),
                    Some(0) => {}
                    Some(outcome) => {
                        codes.set(index, Code::of_mate(wins.of_outcome(outcome)?));
                        next_layer.add(index, words);
                    }
                }
            }
            Ok(())
        })?;
        let checksum = Checksum::default();
        Ok(Self { codes, wins, moves_to_end: 0, next_layer, next_words, checksum, free })
    }

    /// Computes each layer from the one before, until a layer is empty. Any position that is still open is a draw.
    #[inline]
    fn decide_all_layers<G: Game>(&mut self, workers: &mut Workers<'_, '_, G>) -> Result<(), Halt> {
        let mut layer = Layer::new(self.codes.len(), &mut self.free)?;
        while !self.next_words.is_empty() {
            std::mem::swap(&mut layer, &mut self.next_layer);
            let mut words = std::mem::take(&mut self.next_words);
            // Visit the indices in order, because neighbouring indices tend to have predecessors in the same cache
            // lines.
            layer::sort(&mut words);
            self.codes.widen_for(Code::loss_in(self.moves_to_end + 1), &mut self.free)?;
            self.next_words = workers.run(words.len(), &|game, chunk, next_words| {
                let mut hashes = 0u64;
                for &word in &words[chunk] {
                    for index in layer.take(word) {
                        hashes =
                            hashes.wrapping_add(self.update_predecessors(game, index, next_words));
                    }
                }
                self.checksum.add(hashes);
                Ok(())
            })?;
            self.moves_to_end += 1;
        }
        Ok(())
    }

    /// Updates the open predecessors of the decided position at `index`.
    ///
    /// Predecessors that become decided are added to the next layer, and `words` collects that layer's non-zero words.
    /// Returns the sum of the hashes of the moves that lead to the position, for the [checksum](super::counting).
    #[inline]
    fn update_predecessors<G: Game>(&self, game: &G, index: usize, words: &mut Vec<u32>) -> u64 {
        let own_code = self.codes.get(index);
        let Some(position) = game.position_at(index) else { return 0 };
        let Some(predecessors) = &game.predecessors(&position) else { return 0 };
        let mut source_hashes = 0u64;
        for before in predecessors {
            let Some(source) = game.index_of(&before.position) else { continue };
            let code = self.codes.get(source);
            source_hashes = source_hashes.wrapping_add(hash_if_legal(source, before.again, code));
            if !code.is_undecided() {
                continue;
            }
            // A move wins if it gives the opponent a lost position, or if the same player moves again in a won
            // position.
            if own_code.is_win() == before.again {
                self.record_winning_move(source, words);
            } else {
                self.record_losing_move(game, &before.position, source, words);
            }
        }
        source_hashes.wrapping_mul(hash_of_target(game, &position, index, own_code))
    }

    /// Marks the open position at `index` as won, and adds it to the next layer.
    ///
    /// An unconditional store is safe here. A competing thread either stores the same win, or calls `Codes::replace`.
    /// If `replace` runs first, this store overwrites its change. If `replace` runs second, it fails.
    #[inline]
    fn record_winning_move(&self, index: usize, words: &mut Vec<u32>) {
        self.codes.set(index, Code::win_in(self.moves_to_end + 1));
        self.next_layer.add(index, words);
    }

    /// Records that one more move of `position` loses. If all its moves now lose, marks the position as lost and adds
    /// it to the next layer.
    #[inline]
    fn record_losing_move<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        index: usize,
        words: &mut Vec<u32>,
    ) {
        let loss = Code::loss_in(self.moves_to_end + 1);
        // The loop repeats only if another thread changes the code between `get` and `replace`.
        loop {
            let code = self.codes.get(index);
            let new_code = match code.open_moves() {
                Some(1) => loss,
                Some(moves) => Code::open_with(moves - 1),
                None if code == Code::UNCOUNTED && self.do_all_moves_lose(game, position) => loss,
                None => return,
            };
            if self.codes.replace(index, code, new_code) {
                if new_code == loss {
                    self.next_layer.add(index, words);
                }
                return;
            }
        }
    }

    /// Returns whether every move of `position` is known to lose, using only the current layer and earlier ones.
    #[inline(never)]
    fn do_all_moves_lose<G: Game>(&self, game: &G, position: &G::Position) -> bool {
        let decided_so_far = Code::FIRST_DECIDED..=Code::loss_in(self.moves_to_end);
        game.moves(position).iter().all(|&mv| {
            let step = game.play(position, mv);
            let code = self.codes.get(game.index_of(&step.position).unwrap_or(usize::MAX));
            // A finished draw does not need an index of its own, so `code` may belong to a different position. The last
            // condition handles that case.
            decided_so_far.contains(&code)
                && code.is_win() != step.again
                && game.outcome(&step.position) != Some(0)
        })
    }

    /// Adds the moves that lead to unfinished drawn positions to the checksum.
    ///
    /// Those positions are in no layer, so `update_predecessors` never visited them.
    #[inline]
    fn add_draws_to_checksum<G: Game>(&self, workers: &mut Workers<'_, '_, G>) -> Result<(), Halt> {
        workers.run(self.codes.len(), &|game, indices, _| {
            let mut hashes = 0u64;
            for index in indices.filter(|&index| self.codes.get(index).is_undecided()) {
                let Some(position) = game.position_at(index) else { continue };
                let target = hash_of_target(game, &position, index, Code::DRAW);
                for before in &game.predecessors(&position).unwrap_or_default() {
                    let source = game.index_of(&before.position).unwrap_or(usize::MAX);
                    let hash = hash_if_legal(source, before.again, self.codes.get(source));
                    hashes = hashes.wrapping_add(hash.wrapping_mul(target));
                }
            }
            self.checksum.add(hashes);
            Ok(())
        })?;
        Ok(())
    }

    fn into_entries(self) -> Entries {
        Entries::Mates { codes: self.codes, win: self.wins.outcome() }
    }
}

/// Returns `hash_of_source` for the predecessor at `index`, or 0 if its `code` shows that no move can start there.
///
/// A game may list predecessors that are impossible or already finished. Such predecessors do not correspond to a real
/// move, so they must add nothing to the checksum.
#[inline]
fn hash_if_legal(index: usize, moves_again: bool, code: Code) -> u64 {
    hash_of_source(index, moves_again) * u64::from(code.is_unfinished())
}
