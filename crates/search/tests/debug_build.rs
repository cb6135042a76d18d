//! Tests the check that a solver makes on its first call in a debug build. That check tests the game's `key` and its
//! hints (optional methods such as `bounds`).
//!
//! The check needs debug assertions, and this workspace turns them off. So `a_users_debug_build_has_the_check` builds
//! this file a second time, in a separate package. Like a user's package, that one has Cargo's default profile. The
//! tests in the `with_debug_assertions` module run in this second build.

use std::fs;
use std::path::Path;
use std::process::Command;

use search::{Algorithm, Bounds, Error, Game, Moves, Score, Solver, Step};

/// A game with a pile of matchsticks. Players take one or two in turn, and whoever takes the last one wins. The player
/// to move loses exactly when the number left is a multiple of three.
#[derive(Clone, Copy, PartialEq)]
enum Matches {
    Correct,
    /// `key` is the same for piles of 2 and 3, although 2 is a win and 3 is a loss.
    WrongKey,
    /// `bounds` says that a pile of 2 is a loss, although it is a win.
    WrongBounds,
}

impl Game for Matches {
    type Position = u32;
    type Move = u32;
    type Key = u32;

    fn outcome(&self, &left: &u32) -> Option<Score> {
        (left == 0).then_some(-1)
    }

    fn moves(&self, &left: &u32) -> Moves<u32> {
        (1..=left.min(2)).collect()
    }

    fn play(&self, &left: &u32, take: u32) -> Step<u32> {
        Step::turn(left - take)
    }

    fn key(&self, &left: &u32) -> u32 {
        if *self == Self::WrongKey { left / 2 } else { left }
    }

    fn bounds(&self, &left: &u32) -> Bounds {
        if *self == Self::WrongBounds && left == 2 { Bounds::exact(-1) } else { Bounds::ANY }
    }
}

mod with_debug_assertions {
    use super::*;

    #[test]
    #[cfg_attr(not(debug_assertions), ignore = "run by `a_users_debug_build_has_the_check`")]
    fn the_first_call_finds_a_broken_promise() {
        assert_eq!(Solver::new(Matches::Correct).value(&9), Ok(-1));
        assert_eq!(
            Solver::new(Matches::WrongBounds).value(&9),
            Err(Error::BrokenPromise("bounds"))
        );

        let mut solver = Solver::new(Matches::WrongKey);
        assert_eq!(solver.value(&9), Err(Error::BrokenPromise("key")));
        // A second call must fail too. This one uses `reaches`, because that method has a fast path that could have
        // skipped the check.
        assert_eq!(solver.reaches(&9, 1), Err(Error::BrokenPromise("key")));
    }

    #[test]
    #[cfg_attr(not(debug_assertions), ignore = "run by `a_users_debug_build_has_the_check`")]
    fn an_unchecked_solver_and_one_that_uses_no_key_are_not_checked() {
        let mut unchecked = Solver::builder(Matches::WrongBounds).unchecked().build();
        assert_eq!(unchecked.value(&2), Ok(-1));

        let mut minimax = Solver::builder(Matches::WrongKey).algorithm(Algorithm::Minimax).build();
        assert_eq!(minimax.value(&9), Ok(-1));
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "this build has debug assertions")]
fn a_build_without_debug_assertions_trusts_the_hints() {
    assert_eq!(Solver::new(Matches::WrongBounds).value(&2), Ok(-1));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "this build runs those tests itself")]
fn a_users_debug_build_has_the_check() {
    let search = Path::new(env!("CARGO_MANIFEST_DIR"));
    let this_file = search.join("tests/debug_build.rs");
    let manifest = format!(
        r#"
        package = {{ name = "users-game", edition = "2024" }}
        dependencies.search.path = {search:?}
        test = [{{ name = "debug_build", path = {this_file:?} }}]
        profile.dev.debug = false
        profile.dev.incremental = false
        [workspace]
        "#
    );

    // The package's folder is not deleted after the test, so that later runs rebuild only what has changed. Copying the
    // workspace's lock file lets the package build offline, from crates that are already downloaded.
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("users-game");
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(search.join("../../Cargo.lock"), package.join("Cargo.lock")).unwrap();

    let output = Command::new(env!("CARGO"))
        .args(["test", "--offline", "--target-dir", "target", "with_debug_assertions::"])
        .current_dir(package)
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}{errors}");
    assert!(report.contains("2 passed; 0 failed; 0 ignored"), "{report}");
}
