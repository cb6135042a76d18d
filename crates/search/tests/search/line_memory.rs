//! Tests the memory used by the *line*: the sequence of positions from the root to the node that is being searched.
//!
//! The line must count towards the solver's memory cap. And if the game has a cycle, the solver must report the cycle
//! before the line has used much memory.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use search::{Algorithm, Bounds, Budget, Endless, Error, Game, Moves, Parts, Score, Solver, Step};

use crate::graph::{ALGORITHMS, DynGame, dynamic};

const CAP: usize = 4 << 20;
/// The number of bytes by which a search may exceed `CAP`. The solver does not count the first 1 MiB of heap memory
/// towards its cap. The other 100,000 bytes allow for a few positions that have been created but not yet counted.
const SLACK: usize = (1 << 20) + 100_000;
const LARGE: usize = 10_000;

thread_local! {
    static LIVE_BYTES: Cell<usize> = const { Cell::new(0) };
    static PEAK_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// A number, padded with bytes on the heap to make it large. `LIVE_BYTES` is the total padding of all the `Padded`
/// values that currently exist on this thread.
#[derive(PartialEq, Eq)]
struct Padded {
    number: u32,
    padding: Vec<u8>,
}

impl Padded {
    fn new(number: u32, bytes: usize) -> Self {
        LIVE_BYTES.set(LIVE_BYTES.get() + bytes);
        PEAK_BYTES.set(PEAK_BYTES.get().max(LIVE_BYTES.get()));
        Self { number, padding: vec![0; bytes] }
    }
}

impl Clone for Padded {
    fn clone(&self) -> Self {
        Self::new(self.number, self.padding.len())
    }
}

impl Drop for Padded {
    fn drop(&mut self) {
        LIVE_BYTES.set(LIVE_BYTES.get() - self.padding.len());
    }
}

impl Hash for Padded {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
        self.padding.hash(hasher);
    }
}

/// A game whose position is a number. A move lowers the number by one, except that a move from 1 leads to `after_one`.
/// The player to move at 0 has lost.
#[derive(Clone, Copy)]
struct Countdown {
    moves: u64,
    key: fn(&Padded) -> Padded,
    has_heap_bytes: bool,
    is_impartial: bool,
    endless: Option<Endless>,
    /// The number that a move from 1 leads to. Any number other than 0 creates a cycle.
    after_one: u32,
}

const PLAIN: Countdown = Countdown {
    moves: 1,
    key: Padded::clone,
    has_heap_bytes: false,
    is_impartial: false,
    endless: None,
    after_one: 0,
};
const SMALL_KEY: Countdown =
    Countdown { key: |at| Padded::new(at.number, 0), has_heap_bytes: true, ..PLAIN };

impl Game for Countdown {
    type Position = Padded;
    type Move = u64;
    type Key = Padded;

    fn outcome(&self, at: &Padded) -> Option<Score> {
        (at.number == 0).then_some(-1)
    }
    fn moves(&self, _: &Padded) -> Moves<u64> {
        (0..self.moves).collect()
    }
    fn play(&self, at: &Padded, _: u64) -> Step<Padded> {
        let next = if at.number == 1 { self.after_one } else { at.number - 1 };
        Step::turn(Padded::new(next, at.padding.len()))
    }
    fn key(&self, at: &Padded) -> Padded {
        (self.key)(at)
    }
    fn win(&self) -> Option<Score> {
        Some(1)
    }
    fn endless_play(&self, _: &Padded) -> Option<Endless> {
        self.endless
    }
    fn heap_bytes(&self, at: &Padded) -> Option<usize> {
        self.has_heap_bytes.then_some(at.padding.len())
    }
    fn parts(&self, at: &Padded) -> Option<Parts<Padded>> {
        self.is_impartial.then(|| [at.clone()].into_iter().collect())
    }
}

type CountdownSolver<'a> = Solver<DynGame<'a, Padded, u64, Padded>>;

fn solver(game: &Countdown, algorithm: Algorithm, memory: usize) -> CountdownSolver<'_> {
    Solver::builder(dynamic(game)).algorithm(algorithm).memory(memory).unchecked().build()
}

fn all_algorithms() -> impl Iterator<Item = Algorithm> {
    ALGORITHMS.into_iter().chain([Algorithm::ProofNumber])
}

/// Runs `call` and returns its result. Asserts that `LIVE_BYTES`, the total size of the padding in memory, never
/// exceeded `most_bytes` during the call.
#[track_caller]
fn within_bytes<T>(most_bytes: usize, call: impl FnOnce() -> T) -> T {
    PEAK_BYTES.set(LIVE_BYTES.get());
    let result = call();
    assert!(PEAK_BYTES.get() <= most_bytes, "{} bytes", PEAK_BYTES.get());
    result
}

#[test]
fn large_positions_stay_within_the_cap_in_every_search() {
    let long = Padded::new(900, LARGE);
    let short = Padded::new(101, LARGE);
    for game in [PLAIN, SMALL_KEY, Countdown { is_impartial: true, ..PLAIN }] {
        for algorithm in all_algorithms() {
            let mut solver = solver(&game, algorithm, CAP);
            let value = within_bytes(CAP + SLACK, || solver.value(&long));
            assert_eq!(value, Err(Error::TooDeep), "{algorithm:?}");
            assert_eq!(solver.value(&short), Ok(1), "{algorithm:?}");
        }
        within_bytes(CAP + SLACK, || {
            let solver = || solver(&game, Algorithm::Tuned, CAP);
            assert_eq!(solver().look_ahead(&long, 900), Err(Error::TooDeep));
            assert_eq!(solver().quickest_moves(&long, -1, 900), Err(Error::TooDeep));
            assert_eq!(solver().tree(&long, 1).err(), Some(Error::TooDeep));
            assert_eq!(solver().tabulate([long.clone()]).err(), Some(Error::TooManyPositions));
        });
        assert_eq!(solver(&game, Algorithm::Tuned, 16 * CAP).value(&long), Ok(-1));
    }
}

#[test]
fn a_game_that_repeats_stays_within_the_cap() {
    let game = Countdown { endless: Some(Endless::Draw), ..PLAIN };
    let mut solver = solver(&game, Algorithm::Tuned, CAP);
    let value = within_bytes(CAP + SLACK, || solver.value(&Padded::new(900, LARGE)));
    assert_eq!(value, Err(Error::TooManyPositions));
}

#[test]
fn a_strategy_stays_within_its_cap() {
    let mut solver = solver(&SMALL_KEY, Algorithm::Tuned, 16 * CAP);
    let start = Padded::new(901, LARGE);
    let strategy = solver.strategy(&start, Bounds::at_least(1)).unwrap().unwrap();
    let budget = Budget::unlimited().memory(CAP);
    let verified = within_bytes(CAP + SLACK, || strategy.verify(&SMALL_KEY, &start, budget));
    assert_eq!(verified, Err(search::StrategyError::Unfinished));
}

#[test]
fn long_lists_of_moves_count_too() {
    let game = Countdown { moves: 2000, ..PLAIN };
    for algorithm in [Algorithm::Memo, Algorithm::AlphaBetaMemo] {
        let value = |memory| solver(&game, algorithm, memory).value(&Padded::new(500, 0));
        assert_eq!(value(CAP), Err(Error::TooDeep));
        assert_eq!(value(4 * CAP), Ok(-1));
    }
}

/// A game in which each move adds a short string to a list. The game ends when the list has 1,000 strings.
struct Words;

impl Game for Words {
    type Position = Vec<String>;
    type Move = ();
    type Key = Vec<String>;

    fn outcome(&self, words: &Vec<String>) -> Option<Score> {
        (words.len() == 1000).then_some(-1)
    }
    fn moves(&self, _: &Vec<String>) -> Moves<()> {
        [()].into_iter().collect()
    }
    fn play(&self, words: &Vec<String>, (): ()) -> Step<Vec<String>> {
        Step::turn([&words[..], &["0".into()]].concat())
    }
    fn key(&self, words: &Vec<String>) -> Vec<String> {
        words.clone()
    }
}

#[test]
fn a_list_of_short_strings_counts_for_more_than_its_text() {
    // The keys of all positions together contain half a million strings. The text of those strings is only 0.5 MB, but
    // the `String` structs themselves take 12 MB.
    let tabulate = |memory| Solver::builder(Words).memory(memory).build().tabulate([Vec::new()]);
    assert_eq!(tabulate(10 << 20).err(), Some(Error::TooManyPositions));
    assert!(tabulate(100 << 20).is_ok());
}

#[test]
fn a_cycle_is_reported_with_little_memory_whatever_the_cap() {
    const BYTES: usize = 100;
    // The solver looks for a cycle once it has searched 1,000 moves deep. By then it holds 1,000 positions and 1,000
    // keys, of `BYTES` each. Allow twice that much memory.
    const MOST_BYTES: usize = 4000 * BYTES;
    let start = Padded::new(4, BYTES);
    for is_impartial in [false, true] {
        let game = Countdown { after_one: 4, is_impartial, ..PLAIN };
        for algorithm in all_algorithms() {
            let mut solver = solver(&game, algorithm, 1 << 30);
            within_bytes(MOST_BYTES, || {
                assert_eq!(solver.value(&start), Err(Error::Cycle), "{algorithm:?}");
                assert_eq!(solver.tree(&start, 2).err(), Some(Error::Cycle), "{algorithm:?}");
                if is_impartial {
                    assert_eq!(solver.grundy(&start), Err(Error::Cycle), "{algorithm:?}");
                }
            });
        }
    }
}

#[test]
fn a_key_that_repeats_in_a_game_that_ends_is_no_cycle() {
    let game = Countdown { key: |at| Padded::new(at.number % 2, 0), ..PLAIN };
    for algorithm in all_algorithms() {
        let value = solver(&game, algorithm, 1 << 30).value(&Padded::new(50_001, 0));
        assert_eq!(value, Ok(1), "{algorithm:?}");
    }
}
