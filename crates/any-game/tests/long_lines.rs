//! Rules whose lines of play are long, heavy or endless, written with the Python helper.
#![cfg(unix)]

use std::io::Write;
use std::process::{Command, Stdio};

/// The first player may win at once, or wait. The second can only wait.
const WAITING: &str = r#"
MOVES = {"first": [("wait", "second"), ("win", "end")], "second": [("wait", "first")], "end": []}
serve("first", MOVES.get, repeats=True)
"#;

#[track_caller]
fn check(words: &str, rules: &str, typed: &str, status: i32, part: &str) {
    let program = format!("from any_game import serve\n{rules}");
    let mut child = Command::new(env!("CARGO_BIN_EXE_any-game"))
        .args(words.split(' '))
        .arg("--rules")
        .arg(shlex::try_join(["python3", "-c", &program]).unwrap())
        .env("PYTHONPATH", concat!(env!("CARGO_MANIFEST_DIR"), "/python"))
        .env("PYTHONDONTWRITEBYTECODE", "1")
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
        check(&format!("solve --depth {depth}"), WAITING, "", 0, "best move win");
        check(&format!("play --second --depth {depth}"), WAITING, "quit\n", 0, "win (proven");
    }
}

#[test]
fn a_line_of_long_positions_has_to_fit_in_the_memory_cap() {
    let rules = r#"
PADDING = "." * 20000
serve("400" + PADDING, lambda p: [("a", str(int(p[:-20000]) - 1) + PADDING)] if p[0] != "0" else [])
"#;
    check("solve --memory 8MiB", rules, "", 1, "too long for the memory cap");
    check("solve --memory 128MiB", rules, "", 0, "value -1");
}

#[test]
fn a_forgotten_repeats_is_named_long_before_the_memory_is_full() {
    let rules = r#"serve(0, lambda n: [("next", (n + 1) % 4)])"#;
    for algorithm in ["tuned", "minimax"] {
        // A search that filled the memory cap would run into this limit first.
        let words = format!("solve --algorithm {algorithm} --node-limit 150000");
        check(&words, rules, "", 1, "a position comes back");
    }
}
