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
//! There are two ways to detect that all the moves of a position lose:
//!
//! 1. *Counting*: store the number of moves, and subtract one for each move that is found to lose. This is fast, but it
//!    goes wrong if a predecessor is listed twice, or if mirror images share an index. The checksum in the `counting`
//!    module detects such cases.
//! 2. *Regenerating*: whenever one move is found to lose, generate all the position's moves again, and look up the
//!    result of each. This also works with duplicate predecessors and shared indices. Afterwards, the `verify` module
//!    checks every position's result against the rules.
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

/// Returns the bytes of memory needed to solve the position at every index of `game`. The game must implement
/// [`position_at`](Game::position_at) and [`predecessors`](Game::predecessors).
///
/// If some win takes 95 moves or more, up to five times as much memory is needed.
pub fn bytes_for_every_index<G: Game + ?Sized>(game: &G) -> usize {
    // Each index needs one byte for its result. The two sets of indices that the analysis works on (the current layer
    // and the next) together need less than half a byte for each index.
    game.index_count().saturating_add(game.index_count() / 2)
}

/// Returns whether the game has few enough indices for `solve_by_index` to start within `max_bytes`.
pub(crate) fn has_room_for_index<G: Game>(game: &G, max_bytes: usize) -> bool {
    game.index_count() <= MATE as usize && bytes_for_every_index(game) <= max_bytes
}

/// Either a table of values that passed verification, or a position whose computed value is inconsistent with the
/// rules.
pub(crate) type Verified<G> = Result<Tabulation<<G as Game>::Key>, Misfit<<G as Game>::Position>>;

/// Solves the position at every index. Then verifies the results of those positions, and of every position that is
/// reachable from `starts`.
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
        let misfit = found.verify_non_representatives(game, starts, max_bytes, workers.meter)?;
        return Ok(misfit.map_or(Ok(found), Err));
    }
    let mut analysis = Analysis::start(workers, max_bytes)?;
    analysis.decide_all_layers(workers)?;
    let found = Tabulation { numbering, entries: analysis.into_entries() };
    let misfit = found.verify_every_index(workers, starts, max_bytes)?;
    Ok(misfit.map_or(Ok(found), Err))
}

/// Solves the position at every index. To detect a loss, this counts down the position's moves as each is found to
/// lose.
///
/// Returns `None` if counting is unreliable for this game, for example because `Game::predecessors` does not report
/// each legal move exactly once.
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
    /// Records the outcome of a win, and checks that all wins have the same outcome.
    wins: Wins,
    /// Identifies the current layer. Each position in that layer is won or lost in this many moves.
    moves_to_end: u32,
    /// The layer that is being filled, as a bit set of indices.
    next_layer: Layer,
    /// The indices of the non-zero 64-bit words in the bit set `next_layer`.
    next_words: Vec<u32>,
    /// The sum of the hashes of all the moves that `predecessors` has reported so far.
    checksum: Checksum,
    free: FreeBytes,
}

impl Analysis {
    /// Marks every unfinished position as not yet decided. Fills the first layer with the finished positions that are
    /// won or lost.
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

    /// Finds the positions that are won or lost in 1 move, then in 2 moves, and so on. Each of these layers is computed
    /// from the one before, until a layer is empty. Any position that is still undecided is then a draw.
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

    /// Updates the undecided predecessors of the position at `index`, which is known to be won or lost.
    ///
    /// A predecessor that turns out to be won or lost is added to the bit set `next_layer`. If that makes a 64-bit word
    /// of the bit set non-zero, the word's index is appended to `words`.
    ///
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
                self.record_losing_move(game, source, words);
            }
        }
        source_hashes.wrapping_mul(hash_of_target(game, &position, index, own_code))
    }

    /// Marks the undecided position at `index` as won, and adds it to `next_layer`.
    ///
    /// This needs no compare-and-swap. Another thread that writes to the same index either stores the same win, or
    /// calls `Codes::replace` to record a losing move. If `replace` runs first, the win overwrites its change. If
    /// `replace` runs second, it fails and changes nothing.
    #[inline]
    fn record_winning_move(&self, index: usize, words: &mut Vec<u32>) {
        self.codes.set(index, Code::win_in(self.moves_to_end + 1));
        self.next_layer.add(index, words);
    }

    /// Records that one more move of the position at `index` is known to lose. If all its moves now lose, this marks
    /// the position as lost and adds it to `next_layer`.
    #[inline]
    fn record_losing_move<G: Game>(&self, game: &G, index: usize, words: &mut Vec<u32>) {
        let loss = Code::loss_in(self.moves_to_end + 1);
        // The loop repeats only if another thread changes the code between `get` and `replace`.
        loop {
            let code = self.codes.get(index);
            let new_code = match code.open_moves() {
                Some(1) => loss,
                Some(moves) => Code::open_with(moves - 1),
                None if code == Code::UNCOUNTED && self.do_all_moves_lose(game, index) => loss,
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

    /// Returns whether every move of the position at `index` is known to lose. This uses only results for positions that
    /// are at most `moves_to_end` moves from the end of the game, and ignores the layer that is still being filled.
    #[inline(never)]
    fn do_all_moves_lose<G: Game>(&self, game: &G, index: usize) -> bool {
        // Do not use the position that `predecessors` listed, because the checksum covers only its index.
        let Some(position) = &game.position_at(index) else { return false };
        let decided_so_far = Code::FIRST_DECIDED..=Code::loss_in(self.moves_to_end);
        game.moves(position).iter().all(|&mv| {
            let step = game.play(position, mv);
            let code = self.codes.get(game.index_of(&step.position).unwrap_or(usize::MAX));
            // The move may end the game in a draw. Such a drawn position may share its index with another position, and
            // `code` then describes the wrong one. So also check the outcome itself.
            decided_so_far.contains(&code)
                && code.is_win() != step.again
                && game.outcome(&step.position) != Some(0)
        })
    }

    /// Completes the checksum by adding the moves that lead to drawn, unfinished positions.
    ///
    /// `update_predecessors` has not added those moves, because it is called only for won and lost positions.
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

/// Returns `hash_of_source` for the predecessor at `index`. Returns 0 instead if `code`, the state stored for that
/// index, shows that the index is unused or that the game is over there.
///
/// A game may list predecessors that are impossible or already finished. Such predecessors do not correspond to a real
/// move, so they must add nothing to the checksum.
#[inline]
fn hash_if_legal(index: usize, moves_again: bool, code: Code) -> u64 {
    hash_of_source(index, moves_again) * u64::from(code.is_unfinished())
}
