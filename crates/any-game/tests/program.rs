//! Runs `any-game` on rules programs, most of which are shell scripts. Some are correct, and the others have deliberate
//! bugs.
#![cfg(unix)]

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

/// A rules program for a game that starts with a heap of 5 counters. A move takes 1 or 2 counters. A position is the
/// number of counters left.
///
/// A test can inject bugs through the script's two arguments:
///
/// - If `$1` is not empty, the script runs `$1` as a shell command instead of replying to position 3.
/// - If `$2` is not empty, the script prints `$2` as its header (its first line of output).
///
/// The script logs each position that it is asked about in the file `requests`.
const RULES: &str = r#"
echo "${2:-{\"start\":\"5\"\}}"
while read -r n; do
    echo "$n" >> requests
    if [ "$n" = 3 ] && [ -n "$1" ]; then eval "$1"
    elif [ "$n" -le 0 ]; then echo '{"outcome":-1}'
    else printf '{"moves":[{"name":"one","to":"%s"},{"name":"two","to":"%s"}]}\n' $((n - 1)) $((n - 2))
    fi
done
"#;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("rules.sh"), RULES).unwrap();
        Self(folder)
    }

    fn command(&self, words: &str, rules: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_any-game"));
        command.args(words.split(' ')).arg("--rules").arg(shlex::try_join(rules.to_vec()).unwrap());
        command
            .current_dir(&self.0)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Runs `any-game`. Asserts that its exit code is `status` and that its output contains every string in `parts`.
    /// Returns the output.
    ///
    /// This also detects a process that `any-game` leaves running. Such a process would keep standard error open, so
    /// reading the output would block and the test would hang.
    #[track_caller]
    fn check(&self, words: &str, rules: &[&str], status: i32, parts: &[&str]) -> String {
        let output = self.command(words, rules).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let is_right = parts.iter().all(|part| text.contains(part));
        assert!(
            output.status.code() == Some(status) && is_right,
            "{rules:?}: {}\n{text}",
            output.status
        );
        text
    }

    fn requests(&self) -> Vec<String> {
        let log = fs::read_to_string(self.0.path().join("requests")).unwrap_or_default();
        log.lines().map(String::from).collect()
    }
}

const CORRECT_RULES: &[&str] = &["sh", "rules.sh"];

#[test]
fn bad_replies() {
    for (header, reply, cause) in [
        ("", "at 3", "debugging output"),
        ("", r#"{"value":1}"#, "unknown field `value`"),
        ("", r#"{"outcome":"won"}"#, "invalid type"),
        ("", r#"{"moves":[{"name":"a","to":2}]}"#, "2 is not a text"),
        ("", r#"{"moves":[{"to":"2"}]}"#, "missing field `name`"),
        ("", "{}", "neither moves nor an outcome"),
        ("", r#"{"moves":[]}"#, "neither moves nor an outcome"),
        ("", r#"{"outcome":0,"moves":[{"name":"a","to":"2"}]}"#, "both"),
        ("", r#"{"outcome":2000000000}"#, "beyond"),
        (
            "",
            r#"{"moves":[{"name":"a","to":"2"},{"name":"a","to":"1"}]}"#,
            "two moves have the name `a`",
        ),
        ("", r#"{"moves":[{"name":"a","to":"2\n1"}]}"#, "on one line"),
        ("", r#"{"moves":[{"name":"a","to":["2","1"]}]}"#, "only if the game is `impartial`"),
        (r#","win":1"#, r#"{"outcome":2}"#, "has to be 1, 0 or -1"),
        (r#","win":1"#, r#"{"moves":[{"name":"a","to":"2","points":1}]}"#, "cannot have `points`"),
        (r#","impartial":true"#, r#"{"outcome":0}"#, "whoever cannot move loses"),
        (r#","impartial":true"#, r#"{"moves":[{"name":"a","to":"2","again":true}]}"#, "`again`"),
    ] {
        let at_3 = format!("printf '%s\\n' '{reply}'");
        let header = format!(r#"{{"start":"5"{header}}}"#);
        let parts = [cause, "position: 3\n", &format!("reply: {reply}")];
        let text = Folder::new().check("explain", &["sh", "rules.sh", &at_3, &header], 1, &parts);
        assert!(text.starts_with("error: "), "{text}");
    }
}

#[test]
fn other_faults() {
    let check = |at_3: &str, parts: &[&str]| {
        Folder::new().check("solve --reply-timeout 2s", &["sh", "rules.sh", at_3], 1, parts)
    };
    check("echo out of cheese >&2; exit 7", &["out of cheese", "exit status: 7", "position: 3"]);
    check(r#"read -r _; echo '{"outcome":1}'"#, &["position: 3", "std::endl"]);
    check(r#"printf '{"outcome":1}\n{"outcome":1}\n'"#, &["more lines than were asked for"]);
    check("sleep 1000", &["--reply-timeout", "position: 3"]);
    check("yes | tr -d '\\n'", &["over the limit of 16 MiB", "position: 3"]);
    check(r#"echo '{"moves":[{"name":"back","to":"5"}]}'"#, &["do not say `repeats`"]);
    assert!(!check(r"printf '\033[2J\n'", &["position: 3"]).contains('\x1b'));

    let folder = Folder::new();
    let changes = r#"echo "{\"outcome\":$(wc -l < requests)}""#;
    folder.check(
        "solve --position 3",
        &["sh", "rules.sh", changes],
        1,
        &["differs", "position: 3"],
    );
    let late = r#"read -r _; echo '{"start":"5"}'"#;
    folder.check(
        "solve --reply-timeout 1s",
        &["sh", "-c", late],
        1,
        &["did not flush", "first line"],
    );
    folder.check("solve", &["sh", "rules.sh", "", r#"{"begin":"5"}"#], 1, &["unknown field"]);
    folder.check("solve", &["./absent"], 1, &["cannot run `./absent`"]);
    folder.check("grundy", CORRECT_RULES, 2, &["impartial"]);
}

#[test]
fn a_wait_ends_at_a_limit_or_a_signal() {
    let hangs = &["sh", "rules.sh", "echo > waits; sleep 1000 & sleep 1000"];
    Folder::new().check("solve --time-limit 100ms", hangs, 3, &["unproven: value", "position: 3"]);
    for (signal, status) in [("-INT", Some(3)), ("-TERM", Some(3)), ("-KILL", None)] {
        let folder = Folder::new();
        let child = folder.command("solve --reply-timeout 1h", hangs).spawn().unwrap();
        while !folder.0.path().join("waits").exists() {
            std::thread::sleep(Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), status);
    }
}

#[test]
fn a_position_is_asked_about_once_but_for_a_few_samples() {
    let folder = Folder::new();
    folder.check("explain --position 500", CORRECT_RULES, 0, &["A wins"]);
    assert!((502..=512).contains(&folder.requests().len()), "{}", folder.requests().len());
}

#[test]
fn long_positions_and_replies_do_not_deadlock_the_pipes() {
    let wide = r#"pad=$(printf %09000d 0)
        echo '{"start":"start"}'
        while read -r text; do
            [ "$text" = start ] || { echo "{\"outcome\":0,\"draw\":\"$pad$pad$pad\"}"; continue; }
            printf '{"moves":['
            for n in $(seq 40); do printf '{"name":"%s","to":"%s"},' "$n" "$n$pad"; done
            echo '{"name":"last","to":""}]}'
        done"#;
    Folder::new().check("solve", &["sh", "-c", wide], 0, &["value 0"]);
}

#[test]
fn stored_work_needs_same_rules_and_never_names_the_program() {
    let folder = Folder::new();
    folder.check("solve --journal log", CORRECT_RULES, 0, &["value 1"]);
    folder.check("solve --journal log", CORRECT_RULES, 1, &["--same-rules"]);
    folder.check("solve --journal log --same-rules", CORRECT_RULES, 0, &["value 1"]);
    folder.check("table --output table", CORRECT_RULES, 0, &["7 positions"]);
    folder.check("solve --table table", CORRECT_RULES, 1, &["--same-rules"]);
    folder.check("solve --table table --same-rules", CORRECT_RULES, 0, &["value 1"]);
    assert!(!fs::read_to_string(folder.0.path().join("log")).unwrap().contains("rules"));
}

#[test]
fn rules_in_python() {
    if Command::new("python3").arg("--version").output().is_err() {
        return println!("skipped: Python is not installed");
    }
    let check = |words: &str, file: &str, game: &str, status: i32, parts: &[&str]| {
        let path = format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
        Folder::new().check(words, &["python3", &path, game], status, parts)
    };
    let period = "0 0\n1 0\n2 1\n3 1\n4 2\n5 0\n";
    check("grundy --upto 14", "examples/subtraction.py", "", 0, &[period, "period 5 from 0"]);
    check(
        "grundy --upto 13 --json",
        "examples/subtraction.py",
        "",
        0,
        &[r#"{"period":null,"from":null}"#],
    );
    // The expected numbers are the published Grundy values of Kayles.
    check(
        "grundy --upto 150",
        "tests/games.py",
        "kayles",
        0,
        &["\n70 6\n71 7\n", "period 12 from 71"],
    );
    // A period is reported only if it holds for at least half of the values. Here it holds only from 71 to 110.
    check("grundy --upto 110", "tests/games.py", "kayles", 0, &["no period"]);
    let heap = r#"{"position":"4","value":1,"move":"take 3","grundy":2}"#;
    let end = r#"{"position":"1","value":-1,"move":null,"grundy":0}"#;
    check("table --list --json", "examples/subtraction.py", "", 0, &[heap, end]);
    let line = "4: value 1; best move take 3; Grundy value 2\n";
    check("table --list", "examples/subtraction.py", "", 0, &[line]);
    check(r#"grundy --position ["5","3"]"#, "tests/games.py", "kayles", 0, &[r#"["3","5"] 7"#]);
    check("solve --position 100", "tests/games.py", "kayles", 0, &["value 1"]);
    check("solve", "tests/games.py", "crash", 1, &["ZeroDivisionError", "position: 2"]);
}
