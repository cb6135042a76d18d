//! Tests the behaviour that the author of a rules program relies on: how `any-game` reads its input positions
//! (*cases*), how it cleans up child processes, and how it phrases errors.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

/// A rules program for a game that starts with a heap of 5 counters. A move takes 1 or 2 counters, and a player who
/// cannot move loses. A position is the number of counters left.
///
/// A test can inject a bug through the environment variable `AT_3`. If that variable is not empty, the script runs its
/// value as a shell command instead of replying to position 3.
const RULES: &str = r#"
echo '{"start":"5"}'
while read -r n; do
    if [ "$n" = 3 ] && [ -n "$AT_3" ]; then eval "$AT_3"
    elif [ "$n" = 0 ]; then echo '{"outcome":-1}'
    elif [ "$n" = 1 ]; then echo '{"moves":[{"name":"one","to":"0"}]}'
    else printf '{"moves":[{"name":"one","to":"%s"},{"name":"two","to":"%s"}]}\n' $((n - 1)) $((n - 2))
    fi
done
"#;
const SH: &str = "sh rules.sh";
const AT_THE_START: &str = "value 1 for A; best move two\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("rules.sh"), RULES).unwrap();
        Self(folder)
    }

    fn command(&self, words: &str, rules: &str, at_3: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_any-game"));
        command.args(words.split(' ')).args(["--rules", rules]).env("AT_3", at_3);
        command.current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn start(&self, words: &str, rules: &str, at_3: &str) -> Child {
        self.command(words, rules, at_3).spawn().unwrap()
    }

    fn piping(&self, words: &str, input: &str) -> Child {
        let mut child = self.command(words, SH, "").stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child
    }

    /// Waits until the rules program has written a line to the file `waits`, and returns that line.
    fn wait_for_the_rules(&self) -> String {
        loop {
            match fs::read_to_string(self.0.path().join("waits")) {
                Ok(line) if line.ends_with('\n') => return line.trim().into(),
                _ => sleep(Duration::from_millis(10)),
            }
        }
    }
}

/// Waits for `child` to exit. Asserts that its exit code is `status` and that its output contains the text `part`.
/// Returns the output.
///
/// This also detects a process that `any-game` leaves running. Such a process would keep standard error open, so
/// reading the output would block and the test would hang.
#[track_caller]
fn check(child: Child, status: i32, part: &str) -> String {
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        output.status.code() == Some(status) && text.contains(part),
        "{}\n{text}",
        output.status
    );
    text
}

fn kill(signal: &str, ids: &str) {
    Command::new("sh").args(["-c", &format!("kill -s {signal} {ids}")]).status().unwrap();
}

/// Returns a shell command, for use as `$AT_3`, that prints a reply with a single move. `fields` is the contents of the
/// move's JSON object.
fn one_move(fields: &str) -> String {
    format!(r#"printf '%s\n' '{{"moves":[{{{fields}}}]}}'"#)
}

#[test]
fn a_pipe_or_a_file_on_standard_input_holds_the_cases() {
    let folder = Folder::new();
    let cases = "position 3\none\n";
    let answers = "value -1 for A; best move one\nvalue 1 for B; best move one\n";
    assert_eq!(check(folder.piping("solve", cases), 0, ""), answers);
    let path = folder.0.path().join("cases.in");
    fs::write(&path, cases).unwrap();
    let mut redirected = folder.command("solve", SH, "");
    assert_eq!(check(redirected.stdin(File::open(path).unwrap()).spawn().unwrap(), 0, ""), answers);

    check(folder.piping("prove --output proof", cases), 0, answers);
    check(folder.piping("verify proof", cases), 0, "verified: value 1 for B");
    check(folder.piping("table --output table", "position 2\n"), 0, "3 positions");
    check(folder.piping("solve", "three\n"), 1, "<stdin>:1:");
}

#[test]
fn grundy_reads_cases_but_leaves_standard_input_alone_for_a_series() {
    let folder = Folder::new();
    let impartial = RULES.replace(r#""start":"5""#, r#""start":"5","impartial":true"#);
    fs::write(folder.0.path().join("rules.sh"), impartial).unwrap();
    let cases = "position 3\none\n";
    fs::write(folder.0.path().join("cases.in"), cases).unwrap();
    assert_eq!(check(folder.piping("grundy", cases), 0, ""), "3 0\n4 1\n");
    assert_eq!(check(folder.piping("grundy cases.in --after one", ""), 0, ""), "2 2\n3 0\n");
    assert_eq!(check(folder.piping("grundy", ""), 0, ""), "5 2\n");
    check(folder.start("grundy cases.in --upto 3", SH, ""), 2, "cannot be used with");

    // The child's standard input is a clone of `input`, so the two share one file offset. The offset therefore shows
    // whether the child read anything.
    let mut input = File::open(folder.0.path().join("cases.in")).unwrap();
    let series =
        folder.command("grundy --upto 3", SH, "").stdin(input.try_clone().unwrap()).spawn();
    check(series.unwrap(), 0, "0 0\n1 1\n2 2\n3 0\nno period");
    assert_eq!(input.stream_position().unwrap(), 0);
}

#[test]
fn with_nothing_on_standard_input_the_case_is_the_start() {
    let folder = Folder::new();
    for input in ["", "\u{feff} \r\n\n"] {
        assert_eq!(check(folder.piping("solve", input), 0, ""), AT_THE_START);
    }
    assert_eq!(check(folder.start("solve", SH, ""), 0, ""), AT_THE_START);
    assert_eq!(check(folder.piping("solve -", ""), 0, ""), "");
    check(folder.piping("play", "two\n"), 0, "The solver plays one");
}

#[test]
fn a_command_that_has_its_case_does_not_wait_for_standard_input() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("cases.in"), "start\n").unwrap();
    let jobs = folder.start("split --position 300 --node-limit 20 --journal log", SH, "");
    let jobs = check(jobs, 0, "job1");
    let work = format!("work --same-rules {}", jobs.lines().next().unwrap());
    for words in ["solve cases.in", "solve --position 4", "check", &work] {
        let mut child = folder.command(words, SH, "").stdin(Stdio::piped()).spawn().unwrap();
        let _kept_open = child.stdin.take();
        check(child, 0, "");
    }
}

#[test]
fn a_name_that_cannot_be_typed_back_is_refused_in_any_reply() {
    for name in ["a;b", "start", "position 1", "()", "a ", " a", r"a\nb"] {
        let at_3 = one_move(&format!(r#""name":"{name}","to":"0""#));
        let text = check(Folder::new().start("solve", SH, &at_3), 1, "cannot be typed back");
        assert!(text.contains("position: 3"), "{text}");
    }
    for name in ["restart", "start 2", "position", "(1, 2)", "é"] {
        let at_3 = one_move(&format!(r#""name":"{name}","to":"0""#));
        check(Folder::new().start("solve --position 3", SH, &at_3), 0, &format!("move {name}\n"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn rules_that_leave_their_process_group_are_ended() {
    const LIMIT: &str = "solve --reply-timeout 1s";
    let folders = [(); 4].map(|()| Folder::new());
    let children = [
        folders[0].start(LIMIT, "timeout 600 sh rules.sh", "sleep 600"),
        folders[1].start(LIMIT, "setsid sh rules.sh", "sleep 600"),
        folders[2].start(LIMIT, SH, "timeout 600 sleep 600"),
    ];
    for child in children {
        check(child, 1, "did not reply in time");
    }
    let leaves_one_behind = r#"setsid sleep 600 & echo '{"outcome":-1}'"#;
    check(folders[3].start("solve", SH, leaves_one_behind), 0, AT_THE_START);
}

/// If a rules program reads from the terminal, the system suspends the program's whole process group. This test has no
/// terminal, so the script sends the stop signal to its own process group instead.
#[test]
fn suspended_rules_are_ended() {
    let folder = Folder::new();
    check(folder.start("solve --reply-timeout 1s", SH, "kill -s STOP -- -$$"), 1, "were suspended");
}

#[test]
#[cfg(target_os = "linux")]
fn rules_under_timeout_end_when_any_game_is_killed() {
    let folder = Folder::new();
    let mut child = folder.start("solve", "timeout 600 sh rules.sh", "echo > waits; sleep 600");
    folder.wait_for_the_rules();
    child.kill().unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), None);
}

#[test]
fn a_signal_that_reaches_both_processes_is_no_fault_of_the_rules() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let child = folder.start("solve --reply-timeout 1h", SH, "echo $$ > waits; exec sleep 600");
        kill(signal, &format!("{} {}", folder.wait_for_the_rules(), child.id()));
        let text = check(child, 3, "unproven");
        assert!(!text.contains("error"), "{text}");
    }
}

#[test]
fn python_gets_a_fixed_hash_seed_unless_the_user_has_set_one() {
    let folder = Folder::new();
    let mut command = folder.command("solve", SH, r#"echo "seed $PYTHONHASHSEED." >&2; exit"#);
    check(command.env_remove("PYTHONHASHSEED").spawn().unwrap(), 1, "seed 0.");
    check(command.env("PYTHONHASHSEED", "7").spawn().unwrap(), 1, "seed 7.");
}

#[test]
fn a_path_in_the_rules_keeps_its_backslashes() {
    check(Folder::new().start("solve", r"C:\games\nim.exe", ""), 1, r"`C:\games\nim.exe`");
}

#[test]
fn no_error_gives_advice_about_rust() {
    let folder = Folder::new();
    check(folder.start("prove --output proof", SH, ""), 0, AT_THE_START);
    let cycle = one_move(r#""name":"back","to":"5""#);
    let too_many_points = r#"echo '{"moves":[{"name":"a","to":"0","points":1000000000}]}'"#;
    for (words, at_3, part) in [
        ("solve", &*cycle, "do not say `repeats`"),
        ("check", &cycle, "do not say `repeats`"),
        ("solve --algorithm minimax --memory 8MiB", &cycle, "say `repeats`"),
        ("explain", too_many_points, "more than ±10^9"),
        ("check", too_many_points, "more than ±10^9"),
        ("verify proof", r#"echo '{"outcome":1}'"#, "in the same order in every run"),
    ] {
        let text = check(folder.start(words, SH, at_3), 1, part);
        assert!(!text.contains("::") && !text.contains("HashSet"), "{text}");
    }
}

#[test]
fn check_speaks_only_of_the_rules_and_shows_a_game() {
    let text = check(Folder::new().start("check --position 1", SH, ""), 0, "in all 1 position ");
    let game = "1\n\nA:one\n\n0\n\nThe last move was by A. \
        The outcome is -1 for B, who would move next.\nGame over: A wins by 1.\n";
    assert!(text.ends_with(game) && !text.contains("key") && !text.contains("passed"), "{text}");
}
