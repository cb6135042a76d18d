//! Checks a game's hints against plain minimax for as long as `cargo xtask audit` asks.

use std::env;
use std::fmt::Debug;
use std::hash::Hash;
use std::time::{Duration, Instant};

use judge::Random;
use search::{Budget, Game};

/// Checks one kind of position on the board with the given number. Returns the number of positions checked.
pub type Validator = fn(u64, &mut Random) -> u64;

/// Runs `validator` once on each board in `0..boards`, and then repeats until `AUDIT_SECONDS` have passed. The
/// random numbers start from `AUDIT_SEED`.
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

/// Checks every position that can follow, and returns how many there are.
pub fn check_all<G: Game<Position: Eq + Hash + Debug, Move: Debug>>(
    game: &G,
    position: &G::Position,
) -> u64 {
    search::check(game, position, Budget::unlimited()).expect("true hints")
}

/// Checks an ending of each kind, and returns how many positions they hold.
pub fn check_endings<G: Game<Position: Eq + Hash + Debug, Move: Debug>>(
    game: &G,
    position: &G::Position,
    random: &mut Random,
) -> u64 {
    let seed = random.below(1 << 30) as u64;
    search::check_sampled(game, position, 3, seed, Budget::unlimited()).expect("true hints")
}
