//! Runs randomized checks of a game's *hints* against minimax with no pruning. The hints are what the game supplies to
//! speed up the search: its pruning rules and its key for the transposition table.
//!
//! `cargo test` runs each check once. `cargo xtask audit` repeats the checks for a set time.

use std::env;
use std::fmt::Debug;
use std::hash::Hash;
use std::time::{Duration, Instant};

use judge::Random;
use search::{Budget, Game};

/// A function that checks the hints in some random positions, and returns the number of positions checked. The first
/// argument selects a board. For example, it can be an index into a list of board sizes.
pub type Validator = fn(u64, &mut Random) -> u64;

/// Runs `validator` once for each board number in `0..boards`. Then keeps cycling through the board numbers until the
/// total time is up.
///
/// The environment variable `AUDIT_SECONDS` sets the total time, and `AUDIT_SEED` seeds the random numbers. Both
/// default to 0.
pub fn audit(name: &str, boards: u64, validator: Validator) {
    let setting = |name: &str| env::var(name).map_or(0.0, |text| text.parse().expect("a number"));
    let time = Duration::from_secs_f64(setting("AUDIT_SECONDS"));
    let seed = setting("AUDIT_SEED");
    let started = Instant::now();
    let mut random = Random::new(seed as u64);
    let mut positions = 0;
    let mut round = 0;
    while round < boards || started.elapsed() < time {
        positions += validator(round % boards, &mut random);
        round += 1;
    }
    assert!(positions > 0, "{name}: nothing was checked");
    println!("audited {positions:>10} positions of {name}");
}

/// Checks the hints in every position that can follow `position`, and returns the number of positions checked.
pub fn check_all<G: Game<Position: Eq + Hash + Debug, Move: Debug>>(
    game: &G,
    position: &G::Position,
) -> u64 {
    search::check(game, position, Budget::unlimited()).expect("true hints")
}

/// Plays three games from `position`, and checks the hints in the endgame of each. Returns the number of positions
/// checked.
///
/// `search::check_sampled` has three ways to choose moves, and uses a different one for each of the three games.
pub fn check_endings<G: Game<Position: Eq + Hash + Debug, Move: Debug>>(
    game: &G,
    position: &G::Position,
    random: &mut Random,
) -> u64 {
    let seed = random.below(1 << 30) as u64;
    search::check_sampled(game, position, 3, seed, Budget::unlimited()).expect("true hints")
}
