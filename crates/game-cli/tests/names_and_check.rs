//! Tests move names, standard input and the `check` command for a game written in Rust.
//!
//! The test runs its own executable as the program under test. With `ACT` set in the environment, `main` acts as that
//! program.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs};

use game_kit::Notation;
use search::{Game, Moves, Score, Step};

/// Players take 1 or 2 matches, and the player who takes the last one wins. The moves are named `a` and `b`.
#[derive(clap::Args)]
struct Matches {
    #[arg(long, default_value_t = 4)]
    heap: u32,
    /// The name to use for move `b` when 4 matches are left.
    #[arg(long, default_value = "b")]
    name: String,
    /// A special behaviour to turn on: `sign`, `reading`, `no-positions` or `interrupts`.
    #[arg(long, default_value = "")]
    quirk: String,
}

impl Game for Matches {
    type Position = u32;
    type Move = u32;
    type Key = u32;

    fn outcome(&self, &left: &u32) -> Option<Score> {
        (left == 0).then_some(if self.quirk == "sign" { 1 } else { -1 })
    }

    fn moves(&self, &left: &u32) -> Moves<u32> {
        (1..=left.min(2)).collect()
    }

    fn play(&self, &left: &u32, take: u32) -> Step<u32> {
        Step::turn(left - take)
    }

    fn key(&self, &left: &u32) -> u32 {
        left
    }

    /// With the `interrupts` quirk, the second call of this method sends SIGINT to this process.
    ///
    /// When a game is too large to check in full, the `check` command checks one sample of positions after another. It
    /// calls `estimate` once for each sample, so the signal arrives after one complete sample.
    fn estimate(&self, _: &u32) -> Score {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        if self.quirk == "interrupts" && CALLS.fetch_add(1, Ordering::Relaxed) == 1 {
            Command::new("sh").args(["-c", "kill -s INT $PPID"]).status().unwrap();
        }
        0
    }

    fn bounds(&self, &left: &u32) -> search::Bounds {
        // The `check` command also searches positions. Exact bounds end those searches immediately, so that the
        // searches do not call `estimate` and trigger the `interrupts` quirk too early.
        search::Bounds::exact(match (left % 3, &*self.quirk) {
            (_, "sign") => return search::Bounds::ANY,
            (0, _) => -1,
            _ => 1,
        })
    }
}

impl Notation for Matches {
    fn move_name(&self, &left: &u32, take: u32) -> String {
        match (take, left) {
            (1, _) => "a".into(),
            (_, 4) => self.name.clone(),
            _ => "b".into(),
        }
    }

    fn draw(&self, left: &u32) -> String {
        format!("{left} left")
    }

    fn read_move(&self, _: &u32, _: &str) -> Option<Result<u32, String>> {
        (self.quirk == "reading").then_some(Ok(1))
    }

    fn read_position(&self, text: &str) -> Option<Result<u32, String>> {
        (self.quirk != "no-positions").then(|| text.parse().or(Err("write a number".into())))
    }
}

/// Runs the program with the arguments `words`. Asserts that the program exits with `status`, and that its output
/// contains `part`. Returns standard output followed by standard error.
#[track_caller]
fn check(words: &[&str], input: &str, status: i32, part: &str) -> String {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(words).env("ACT", "program").env_remove("CLICOLOR_FORCE");
    let output = command.stdin(Stdio::from(fs::File::open(&file).unwrap())).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code() == Some(status) && text.contains(part), "{words:?}: {text}");
    text
}

fn standard_input_holds_the_cases() {
    let answers = "value -1 for B; best move a\nvalue 1 for A; best move b\n";
    assert_eq!(check(&[], "a\nposition 5\n", 0, ""), answers);
    assert_eq!(check(&[], "\n", 0, ""), "value 1 for A; best move a\n");
    assert_eq!(check(&["--position", "2"], "a\n", 0, ""), "value 1 for A; best move b\n");
    assert_eq!(check(&["--position", "2", "-"], "a\n", 0, ""), "value 1 for B; best move a\n");
}

fn names_that_cannot_be_typed_back_are_refused() {
    const REFUSAL: &str = "cannot be typed back";
    for name in ["a;b", ";", "start", "position 1", "()", "", "A:", "a ", " a", "a\tb", "a\nb"] {
        check(&["--name", name], "", 1, REFUSAL);
        check(&["play", "--name", name], "", 1, REFUSAL);
        // The bad name is used only when 4 matches are left. Starting with 5 matches, it first appears after one move.
        let later = ["--heap", "5", "--name", name];
        check(&later, "a\n", 1, REFUSAL);
        check(&later, "a; a; b\n", 1, REFUSAL);
        check(&[&later[..], &["--after", &format!("a;{name}")]].concat(), "", 2, REFUSAL);
        check(&[&["check"], &later[..]].concat(), "", 1, REFUSAL);
    }
    let two_left = "value 1 for B; best move b\n";
    for name in ["start 2", "position", "(1, 2)", "a b", "B:a", "é"] {
        assert_eq!(check(&["--name", name], name, 0, ""), two_left);
    }
    let harmless = ["--name", "position 1", "--quirk", "no-positions"];
    assert_eq!(check(&harmless, "position 1", 0, ""), two_left);
    check(&["check", "--quirk", "reading"], "", 1, "`Notation::read_move` takes it for `a`");
}

fn check_says_what_it_checked() {
    let text = check(&["check", "--heap", "1"], "", 0, "No fault was found in all 1 position ");
    assert!(text.contains("agree with plain minimax") && !text.contains("passed"), "{text}");
    assert!(text.ends_with("Game over: A wins by 1.\n"), "{text}");
    let wrong_sign = "1 left\n\nA:a\n\n0 left\n\nThe last move was by A. \
        The outcome is 1 for B, who would move next.\nGame over: B wins by 1.\n";
    check(&["check", "--heap", "1", "--quirk", "sign"], "", 0, wrong_sign);

    // This memory cap is too small to check all positions, but large enough to check a sample near the end of the
    // game.
    let sampled = ["check", "--heap", "20000", "--memory", "2MiB", "--node-limit", "200000"];
    let text = check(&sampled, "", 0, "No fault was found in a sample of ");
    assert!(text.contains(" moves …") && text.lines().count() < 30, "{text}");
    if cfg!(unix) {
        let interrupted = [&sampled[..], &["--quirk", "interrupts"]].concat();
        check(&interrupted, "", 3, "unproven: no fault so far, but the check was interrupted");
    }
}

fn main() -> ExitCode {
    if env::var_os("ACT").is_some() {
        return game_cli::run_with("matches", |game @ Matches { heap, .. }| Ok((game, heap)));
    }
    standard_input_holds_the_cases();
    names_that_cannot_be_typed_back_are_refused();
    check_says_what_it_checked();
    ExitCode::SUCCESS
}
