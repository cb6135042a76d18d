//! The shared command line, tried on one game.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use game_cli::testing::run;

const TIC4: &str = env!("CARGO_BIN_EXE_tic4");
const WON: &str = "?\nxxx.\noo..\no...\n....\n";
const HARD: &[&str] = &["--size", "8x8", "--line", "5"];

fn empty_8x8() -> String {
    format!("?\n{}", "........\n".repeat(8))
}

fn start(args: &[&str]) -> Child {
    let mut command = Command::new(TIC4);
    command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn wrong_usage_has_status_2_and_names_the_fix() {
    let table: [(&[&str], &str); 15] = [
        (&["explian"], "did you mean `explain`"),
        (&["gen", "--count", "1"], "did you mean `generate`"),
        (&["--thread", "1"], "--threads"),
        (&["--json", "explain"], "put the command first"),
        (&["--json", "explain", "a.in"], "put the command first"),
        (&["a.in", "b.in"], "only one FILE"),
        (&["--algorithm", "minmax"], "minimax"),
        (&["--size", "9x8"], "64 cells"),
        (&["--line", "5"], "1 to 4"),
        (&["--time-limit", "2"], "such as 2s"),
        (&["--threads", "0"], "1..=1024"),
        (&["generate", "--moves-left", "5"], "2, 4, 6"),
        (&["explain", "--case", "2"], "has 1 case"),
        (&["play", "-"], "name a file"),
        (&["tree", "--levels", "9", "--algorithm", "minimax"], "--levels"),
    ];
    for (args, fix) in table {
        let output = run(TIC4, args, "?\nxxo.\nooxx\nxo..\n....\n");
        assert_eq!((output.status, output.out.as_str()), (Some(2), ""), "{args:?}");
        assert!(output.err.contains(fix), "{args:?}: {}", output.err);
    }
}

#[test]
fn help_and_version() {
    assert!(run(TIC4, &["--help"], "").out.contains("  .xxx\n  xooo\n  $"));
    assert_eq!(run(TIC4, &["--version"], "").out, format!("tic4 {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_file_that_cannot_be_read_has_status_1() {
    for (path, cause) in [("src", "folder"), ("no-such\x1b[2J.in", "no-such␛[2J.in")] {
        let output = run(TIC4, &[path], "");
        assert!(output.status == Some(1) && output.err.contains(cause), "{output:?}");
    }
}

#[test]
fn threads_keep_the_order() {
    let input = run(TIC4, &["generate", "--uniform", "--seed", "3", "--count", "20000"], "").out;
    let alone = run(TIC4, &["--threads", "1"], &input);
    assert_eq!(alone.out.lines().count(), 20_000);
    assert_eq!(run(TIC4, &["--threads", "5"], &input), alone);
}

#[test]
fn an_unproven_case_leaves_the_others_their_answers() {
    let easy = format!("?\nxxxx....\n{}", "........\n".repeat(7));
    let input = format!("{easy}{}{easy}", empty_8x8());
    for limit in [["--node-limit", "500"], ["--time-limit", "300ms"], ["--depth", "1"]] {
        let output = run(TIC4, &[HARD, &limit].concat(), &input);
        let lines: Vec<&str> = output.out.lines().collect();
        assert_eq!((output.status, lines.len()), (Some(3), 3));
        assert!(
            lines[1].starts_with("unproven: value -1 to 1 for x; best move so far ("),
            "{lines:?}"
        );
        assert!(
            limit[0] != "--node-limit" || lines[0] == lines[2] && lines[0].starts_with('('),
            "{lines:?}"
        );
    }
    // Bad input goes before that.
    assert_eq!(
        run(TIC4, &[HARD, &["--node-limit", "9"]].concat(), input + "?\nx\n").status,
        Some(1)
    );
}

#[test]
fn a_case_is_answered_before_the_next_is_sent() {
    let mut child = start(&[]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        child.stdin.as_mut().unwrap().write_all(WON.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "(0,3)");
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start(&["generate", "--seed", "1", "--uniform", "--count", "999999999999"]);
    child.stdout.take().unwrap().read_exact(&mut [0; 9]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    fn in_shell(script: &str, input: &str) -> game_cli::testing::Output {
        run("sh", &["-c", script, TIC4], input)
    }

    #[test]
    fn a_full_disk_is_an_error() {
        for command in
            ["solve", "explain", "tree", "compare", "play", "validate", "generate", "--help"]
        {
            let output =
                in_shell(&format!("\"$0\" {command} > /dev/full"), "?\nxxo.\nooxx\nxo.o\nox..\n");
            assert!(
                output.status == Some(1) && output.err.contains("cannot write"),
                "{command}: {output:?}"
            );
        }
    }

    #[test]
    fn endless_input_without_a_line_end_is_refused() {
        let output = in_shell("\"$0\" < /dev/zero", "");
        assert!(output.status == Some(1) && output.err.contains("1 MiB"), "{output:?}");
    }

    #[test]
    fn refused_memory_is_an_error() {
        let script = "ulimit -d 6000; \"$0\" --threads 1 --algorithm memo";
        let output = in_shell(script, "?\n....\n....\n....\n....\n");
        assert!(output.status == Some(1) && output.err.contains("--memory"), "{output:?}");
    }

    #[test]
    fn ctrl_c_prints_what_is_proven() {
        let mut child = start(HARD);
        child.stdin.take().unwrap().write_all(empty_8x8().as_bytes()).unwrap();
        // Time spent on the processor shows that the search has begun.
        let ticks = || -> u64 {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            stat.split(' ').nth(13).unwrap().parse().unwrap()
        };
        while ticks() < 10 {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        in_shell(&format!("kill -INT {}", child.id()), "");
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert!(output.stdout.starts_with(b"unproven: value -1 to 1"), "{output:?}");
    }
}
