//! Tests what the `table` command verifies, lists and rejects.
//!
//! The test runs its own executable as the program under test. With `ACT` set in the environment, `main` acts as that
//! program.

use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use game_kit::Notation;
use search::{Endless, Game, Moves, Score, Step};

/// Players move one counter down a ring of numbered *places*, by 2 or 3. The player who lands on 0 wins.
#[derive(clap::Args)]
struct Ring {
    #[arg(long)]
    size: u32,
    #[arg(long)]
    from: u32,
    /// Selects which of `index_of`, `position_at` and `predecessors` the game implements:
    ///
    /// - `key`: none of them.
    /// - `index`: only `index_of`.
    /// - `backwards`: all three.
    #[arg(long, default_value = "backwards")]
    hints: String,
    /// A deliberate bug: `predecessors` leaves out this place.
    #[arg(long)]
    forgotten: Option<u32>,
    /// A deliberate bug: `index_of` gives this place the same index as the place below it.
    #[arg(long)]
    collides: Option<u32>,
    /// The number of extra indices that belong to no position. They follow the indices of the places.
    #[arg(long, default_value_t = 0)]
    unused: usize,
    /// Makes `write_position` return `None`.
    #[arg(long)]
    no_text: bool,
}

impl Game for Ring {
    type Position = u32;
    type Move = u32;
    type Key = u32;

    fn outcome(&self, &at: &u32) -> Option<Score> {
        (at == 0).then_some(-1)
    }

    fn moves(&self, _: &u32) -> Moves<u32> {
        (2..=3).collect()
    }

    fn play(&self, &at: &u32, by: u32) -> Step<u32> {
        Step::turn((at + self.size - by) % self.size)
    }

    fn key(&self, &at: &u32) -> u32 {
        at
    }

    fn endless_play(&self, _: &u32) -> Option<Endless> {
        Some(Endless::Draw)
    }

    fn index_count(&self) -> usize {
        if self.hints == "key" { 0 } else { self.size as usize + self.unused }
    }

    fn index_of(&self, &at: &u32) -> Option<usize> {
        (self.hints != "key").then(|| at as usize - usize::from(self.collides == Some(at)))
    }

    fn position_at(&self, index: usize) -> Option<u32> {
        (self.hints == "backwards" && index < self.size as usize).then_some(index as u32)
    }

    fn predecessors(&self, &at: &u32) -> Option<Moves<Step<u32>>> {
        let places = (2..=3).map(|by| (at + by) % self.size);
        let listed = places.filter(|&place| place != 0 && Some(place) != self.forgotten);
        (self.hints == "backwards").then(|| listed.map(Step::turn).collect())
    }
}

impl Notation for Ring {
    fn move_name(&self, _: &u32, by: u32) -> String {
        format!("by {by}")
    }

    fn draw(&self, at: &u32) -> String {
        format!("at {at}")
    }

    fn read_position(&self, text: &str) -> Option<Result<u32, String>> {
        Some(text.parse().or(Err("write a number".into())))
    }

    fn write_position(&self, at: &u32) -> Option<String> {
        (!self.no_text).then(|| at.to_string())
    }
}

struct Printed {
    out: String,
    err: String,
}

#[track_caller]
fn check(words: &str, status: i32, parts: &[&str]) -> Printed {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(words.split(' ')).env("ACT", "program").env_remove("CLICOLOR_FORCE");
    let output = command.stdin(Stdio::null()).output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    let has_parts = parts.iter().all(|part| out.contains(part) || err.contains(part));
    assert!(
        output.status.code() == Some(status) && has_parts,
        "{words}: {}\n{out}{err}",
        output.status
    );
    Printed { out, err }
}

fn the_report_says_what_was_verified() {
    let table = "table --size 10 --from 7";
    for hints in ["backwards", "index"] {
        let table = format!("{table} --hints {hints} --output {hints}");
        check(&table, 0, &["Every entry was verified by the rules"]);
        check(&format!("{table} --json"), 0, &[r#""verified":true"#]);
    }
    let by_key = format!("{table} --hints key --output key");
    assert!(!check(&by_key, 0, &["rest only on the rules and the key"]).out.contains("verified"));
    check(&format!("{by_key} --json"), 0, &[r#""verified":false,"rests_on":"key""#]);
    // An entry for each of a million indices would exceed the memory cap, so the solver stores the values by key
    // instead. Only values that rely on the index are verified.
    let unused = "table --size 10 --from 7 --hints index --unused 1000000 --memory 1MiB --output unused --json";
    check(unused, 0, &[r#""verified":false"#]);

    check("check --size 10 --from 2", 0, &["all 9 positions", "those of every index"]);
    assert!(!check("check --size 10 --from 2 --hints index", 0, &[]).out.contains("every index"));
    check(
        "check --size 1000 --from 2 --memory 16KiB --node-limit 30000",
        0,
        &["a sample", "some indices may be unchecked"],
    );
}

/// Each command starts with a brief check of the game. This test uses a ring so large that the brief check misses the
/// bug, so the command itself must find the bug.
fn a_fault_is_shown_with_its_position() {
    let ring = "--size 100000 --from 90000";
    let missing = [
        "`Game::predecessors` breaks its promise",
        "The position, with A to move:\nat 50003\n",
        "The other, with A to move:\nat 50001\n",
    ];
    for command in
        ["table --output faulty", "table --list", "solve", "explain", "prove --output faulty"]
    {
        assert_eq!(check(&format!("{command} {ring} --forgotten 50003"), 1, &missing).out, "");
    }
    let collision =
        ["`Game::index_of` breaks its promise", "The position, with A to move:\nat 5000"];
    check(&format!("table {ring} --hints index --collides 50001 --output faulty"), 1, &collision);
    assert!(fs::metadata("faulty").is_err());
}

fn only_a_table_about_the_same_cases_is_replaced() {
    let table = "table --hints key --output old";
    fs::write("old", "").unwrap();
    check(&format!("{table} --size 10 --from 7"), 0, &[]);
    check(&format!("{table} --size 10 --from 7"), 0, &[]);
    let stored = fs::read("old").unwrap();
    for (old, game) in [
        (&stored[..], "--size 11 --from 7"),
        (&stored[..], "--size 10 --from 7 --position 4"),
        (b"TABLE\nof contents\n", "--size 10 --from 7"),
    ] {
        fs::write("old", old).unwrap();
        check(&format!("{table} {game}"), 1, &["not a table about just this game and these cases"]);
        assert_eq!(fs::read("old").unwrap(), old);
    }
}

fn too_little_memory_is_reported() {
    // A million indices take 1.5 MB.
    let ring = "--size 1000000 --memory 1MiB";
    let need = "the game's index needs at least 2 MiB, and --memory leaves it 1.0 MiB";
    check(&format!("table {ring} --from 3 --output large"), 1, &[need]);
    check("table --size 2000000000 --from 3 --output large", 1, &["over the limit of 1000000000"]);
    assert!(fs::metadata("large").is_err());
    check(&format!("{ring} --from 3"), 0, &[need, "value 1 for A; best move by 3"]);
    check(&format!("{ring} --from 500000 --node-limit 10"), 3, &[need, "value unknown"]);
    assert_eq!(check("--size 1000000 --from 3 --memory 2MiB", 0, &[]).err, "");

    // Without an index, the number of positions is not known in advance. The shortage is therefore detected only when
    // the positions have filled the memory.
    let by_key = "--size 1000000 --from 500000 --hints key --memory 200KiB";
    for command in ["solve", "explain"] {
        let limited = format!("{command} {by_key} --node-limit 1000000");
        check(&limited, 3, &["the positions that can follow do not fit in --memory"]);
    }
    assert_eq!(check(&format!("{by_key} --node-limit 10"), 3, &[]).err, "");
}

/// On a ring of 10, the player to move wins from places 2 and 3, loses from 5, and therefore wins from 7 and 8. Places
/// 1, 4, 6 and 9 are draws. From each of them, a move either loses or stays among those four places.
fn values_are_listed() {
    let listed = check("table --size 10 --from 5 --list", 0, &[]);
    let lines = [
        "0: value -1; the game is over",
        "1: value 0; best move by 2",
        "2: value 1; best move by 2; ends in 1 move",
        "3: value 1; best move by 3; ends in 1 move",
        "4: value 0; best move by 3",
        "5: value -1; best move by 2; ends in 2 moves",
        "6: value 0; best move by 2",
        "7: value 1; best move by 2; ends in 3 moves",
        "8: value 1; best move by 3; ends in 3 moves",
        "9: value 0; best move by 3",
    ];
    assert_eq!(listed.out.lines().collect::<Vec<_>>(), lines);
    assert!(
        listed.err.starts_with("10 positions: the player to move wins 4, draws 4 and loses 2.")
    );

    let by_key = check("table --size 10 --from 5 --hints key --list --output listed", 0, &[]).out;
    let mut sorted: Vec<&str> = by_key.lines().collect();
    sorted.sort_unstable();
    assert_eq!(sorted, lines);
    check("--size 10 --from 5 --hints key --table listed --node-limit 1", 0, &["value -1"]);

    let objects = [
        r#"{"position":"start","value":-1,"move":"by 2","ends_in":2}"#,
        r#"{"position":"by 2; by 3","value":-1,"move":null,"ends_in":0}"#,
        r#"{"position":"by 2; by 2","value":0,"move":"by 2"}"#,
    ];
    for hints in ["key", "backwards"] {
        check(
            &format!("table --size 10 --from 5 --hints {hints} --no-text --list --json"),
            0,
            &objects,
        );
    }
    check(
        "table --size 10 --from 0 --no-text --list",
        0,
        &["start: value -1", "index 5: value -1"],
    );
    check("table --size 10 --from 5", 2, &["--output"]);
}

fn an_answer_in_json_repeats_its_position() {
    let solve = "--size 10 --from 5 --json";
    check(&format!("{solve} --after by,2"), 0, &[r#"{"case":1,"position":"3","answer""#]);
    check(&format!("{solve} --no-text"), 0, &[r#""position":"start""#]);
    check(&format!("{solve} --no-text --position 8 --after by,2"), 0, &[r#""position":"8; by 2""#]);
}

fn main() -> ExitCode {
    if env::var_os("ACT").is_some() {
        return game_cli::run_with("ring", |game @ Ring { from, .. }| Ok((game, from)));
    }
    let folder = tempfile::tempdir().unwrap();
    env::set_current_dir(&folder).unwrap();
    the_report_says_what_was_verified();
    a_fault_is_shown_with_its_position();
    only_a_table_about_the_same_cases_is_replaced();
    too_little_memory_is_reported();
    values_are_listed();
    an_answer_in_json_repeats_its_position();
    ExitCode::SUCCESS
}
