//! Retrograde analysis of a game that gives the position at each index, and the predecessors of each position.
//!
//! The analysis keeps one [code](super::codes) for each index, and stores no moves. A *layer* is all the positions that end in the
//! same number of moves, and the next layer is found among their predecessors. A position is *open* until it is decided. It is
//! won as soon as one of its moves wins, and lost once all its moves lose.
//!
//! There are two ways to notice that all the moves of a position lose:
//!
//! 1. Count the moves first, and subtract one for each move that is found to lose. This is fast, but goes wrong if a
//!    predecessor is listed twice, or if mirror images share an index. The checksum in `counting` shows whether it went right.
//! 2. Generate the position's moves again whenever one of them is found to lose. This works with any index, and `verify` then
//!    checks every entry by the rules.
//!
//! The analysis tries the first way, and starts again with the second if that fails. A position with more moves than a code can
//! count is always handled in the second way.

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

/// The memory that valuing every index of `game` takes, if it gives [`position_at`](Game::position_at) and
/// [`predecessors`](Game::predecessors). If some win is longer than 95 moves, it takes up to five times as much.
pub fn bytes_for_every_index<G: Game + ?Sized>(game: &G) -> usize {
    // Each code takes a byte, and the two layers together take half a byte for each index.
    game.index_count().saturating_add(game.index_count() / 2)
}

pub(crate) fn has_room_for_index<G: Game>(game: &G, max_bytes: usize) -> bool {
    game.index_count() <= MATE as usize && bytes_for_every_index(game) <= max_bytes
}

/// A tabulation that was verified, or else a position whose entry does not fit the rules.
pub(crate) type Verified<G> = Result<Tabulation<<G as Game>::Key>, Misfit<<G as Game>::Position>>;

/// Values every index. Verifies the result for every index, and for all the positions that can follow the `starts`.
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

/// Returns the entries of all indices, or `None` if the game's predecessors are not exactly its moves in reverse.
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

struct Analysis {
    codes: Codes,
    wins: Wins,
    /// The positions of the current layer end in this many moves.
    moves_to_end: u32,
    /// The layer that is being filled.
    next_layer: Layer,
    /// The numbers of the words of `next_layer` that are not 0.
    next_words: Vec<u32>,
    /// The sum of the hashes of all the moves that `predecessors` has given.
    checksum: Checksum,
    free: FreeBytes,
}

impl Analysis {
    /// Marks every unfinished position as open, and makes the first layer from the games that have ended in a win or a loss.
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

    /// Goes back one layer at a time, until a layer is empty. The positions that are still open then are draws.
    #[inline]
    fn decide_all_layers<G: Game>(&mut self, workers: &mut Workers<'_, '_, G>) -> Result<(), Halt> {
        let mut layer = Layer::new(self.codes.len(), &mut self.free)?;
        while !self.next_words.is_empty() {
            std::mem::swap(&mut layer, &mut self.next_layer);
            let mut words = std::mem::take(&mut self.next_words);
            // Neighbouring indices have their predecessors in the same few cache lines, so they are visited in order.
            layer::sort(&mut words);
            self.codes.widen_for(Code::loss_in(self.moves_to_end + 1), &mut self.free)?;
            self.next_words = workers.run(words.len(), &|game, chunk, next_words| {
                let mut hashes = 0u64;
                for &word in &words[chunk] {
                    for index in layer.take(word) {
                        hashes = hashes.wrapping_add(self.go_back(game, index, next_words));
                    }
                }
                self.checksum.add(hashes);
                Ok(())
            })?;
            self.moves_to_end += 1;
        }
        Ok(())
    }

    /// Updates the open predecessors of the decided position with this `index`.
    ///
    /// Returns the sum of the hashes of the moves that lead to the position, for the [checksum](super::counting).
    #[inline]
    fn go_back<G: Game>(&self, game: &G, index: usize, words: &mut Vec<u32>) -> u64 {
        let is_win = self.codes.get(index).is_win();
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
            // A move wins if it leaves the other player lost, or keeps the turn in a won position.
            if is_win == before.again {
                self.record_winning_move(source, words);
            } else {
                self.record_losing_move(game, &before.position, source, words);
            }
        }
        source_hashes.wrapping_mul(hash_of_target(game, &position, index))
    }

    /// Marks the open position with this `index` as won.
    ///
    /// A plain store is safe. Another thread either stores the same win or calls `Codes::replace`, whose change is overwritten
    /// if it comes first, and which fails if it comes second.
    #[inline]
    fn record_winning_move(&self, index: usize, words: &mut Vec<u32>) {
        self.codes.set(index, Code::win_in(self.moves_to_end + 1));
        self.next_layer.add(index, words);
    }

    /// Notes that one more move of `position` loses, and marks the position as lost if no other move is left.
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

    /// Returns whether every move of `position` leads to the current layer or an earlier one, and loses.
    #[inline(never)]
    fn do_all_moves_lose<G: Game>(&self, game: &G, position: &G::Position) -> bool {
        let decided_so_far = Code::FIRST_DECIDED..=Code::loss_in(self.moves_to_end);
        game.moves(position).iter().all(|&mv| {
            let step = game.play(position, mv);
            let code = self.codes.get(game.index_of(&step.position).unwrap_or(usize::MAX));
            // A game that has ended in a draw need not have an index of its own, so the code may belong to another position.
            decided_so_far.contains(&code)
                && code.is_win() != step.again
                && game.outcome(&step.position) != Some(0)
        })
    }

    /// Adds the moves that lead to drawn positions to the checksum. No layer contains those positions, so `go_back` missed them.
    #[inline]
    fn add_draws_to_checksum<G: Game>(&self, workers: &mut Workers<'_, '_, G>) -> Result<(), Halt> {
        workers.run(self.codes.len(), &|game, indices, _| {
            let mut hashes = 0u64;
            for index in indices.filter(|&index| self.codes.get(index).is_undecided()) {
                let Some(position) = game.position_at(index) else { continue };
                let target = hash_of_target(game, &position, index);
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

/// The hash of a predecessor with this `index` and `code`, or 0 if no move can start there.
///
/// A game may list predecessors that are impossible or already finished. Those stand for no move, so they add nothing.
#[inline]
fn hash_if_legal(index: usize, moves_again: bool, code: Code) -> u64 {
    hash_of_source(index, moves_again) * u64::from(code.is_unfinished())
}
