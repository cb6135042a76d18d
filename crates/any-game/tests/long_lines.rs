//! Tests games in which a sequence of moves can be very long, take up much memory, or never end. The rules of these
//! games are in `games.py`.
#![cfg(unix)]

use std::io::Write;
use std::process::{Command, Stdio};

const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games.py");

#[track_caller]
fn check(words: &str, game: &str, typed: &str, status: i32, part: &str) {
    if Command::new("python3").arg("--version").output().is_err() {
        return println!("skipped: Python is not installed");
    }
    let mut child = Command::new(env!("CARGO_BIN_EXE_any-game"))
        .args(words.split(' '))
        .arg("--rules")
        .arg(shlex::try_join(["python3", GAMES, game]).unwrap())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        output.status.code() == Some(status) && text.contains(part),
        "{}\n{text}",
        output.status
    );
}

#[test]
fn any_depth_takes_a_win_in_one_before_a_move_that_waits() {
    for depth in [1, 3, 6] {
        check(&format!("solve --depth {depth}"), "waiting", "", 0, "best move win");
        check(&format!("play --second --depth {depth}"), "waiting", "quit\n", 0, "win (proven");
    }
}

#[test]
fn a_line_of_long_positions_has_to_fit_in_the_memory_cap() {
    check("solve --memory 8MiB", "padded", "", 1, "too long for the memory cap");
    check("solve --memory 128MiB", "padded", "", 0, "value -1");
}

#[test]
fn a_forgotten_repeats_is_named_long_before_the_memory_is_full() {
    for algorithm in ["tuned", "minimax"] {
        // This game has a cycle, but its rules do not set `repeats`. The search must detect the cycle long before the
        // memory is full. If it does not, it hits the node limit first, and the test fails.
        let words = format!("solve --algorithm {algorithm} --node-limit 150000");
        check(&words, "forgotten-repeats", "", 1, "a position repeats");
    }
}
