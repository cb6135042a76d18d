//! Tests the command-line behaviour that all games share: usage errors, exit statuses, limits, pipes and signals.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use game_testing::run;

use crate::common::TIC4;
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
    let table: [(&[&str], &str); 18] = [
        (&["explian"], "did you mean `explain`"),
        (&["gen", "--count", "1"], "did you mean `generate`"),
        (&["--thread", "1"], "--threads"),
        (&["--json", "explain"], "put the command first"),
        (&["--json", "explain", "a.in"], "put the command first"),
        (&["a.in", "b.in"], "only one FILE"),
        (&["--algorithm", "minmax"], "minimax"),
        (&["--size", "3x43"], "128 cells"),
        (&["--line", "5"], "1 to 4"),
        (&["--time-limit", "2"], "such as 2s"),
        (&["--threads", "0"], "1..=1024"),
        (&["--time-limit", "18446744073709551615s 1000ms"], "such as 2s"),
        (&["generate", "--moves-left", "13"], "as many x as o; --moves-left can be 2, 4, 6"),
        (&["generate", "--moves-left", "17"], "that many moves"),
        (&["generate", "--moves-left", "0"], "needs a move"),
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
    // The exit status for bad input (1) takes precedence over the status for an unproven case (3).
    assert_eq!(
        run(TIC4, &[HARD, &["--node-limit", "9"]].concat(), input + "?\nx\n").status,
        Some(1)
    );
}

#[test]
fn the_move_reported_with_a_proven_value_achieves_it() {
    let output = run(TIC4, &["--node-limit", "3"], "?\n....\nooo.\n....\nxxx.\n");
    let line = "unproven: value 1 for x is proven, but not which best move comes first; best move so far (3,3)\n";
    assert_eq!((output.status, output.out.as_str()), (Some(3), line));
}

#[test]
fn the_one_sided_search_does_not_delay_a_lost_position() {
    // x is lost on both boards. On the first, o has two cells that each win immediately. On the second, o has three in
    // a row in two different rows, with empty cells at both ends.
    for threats in [".oooo.../........", "..ooo.../......../..ooo..."] {
        let mut rows = vec!["........"; 8];
        rows.splice(1..2 + threats.matches('/').count(), threats.split('/'));
        rows[0] = "x......x";
        rows[7] = "x......x";
        let input = format!("?\n{}\n", rows.join("\n"));
        for limit in [&[][..], &["--node-limit", "400"]] {
            let output = run(TIC4, &[HARD, limit, &["--json"]].concat(), &input);
            let (_, nodes) =
                output.out.split_once(r######""answer":"#####","nodes":"######).expect(&output.out);
            assert!(nodes.trim_end_matches(['}', '\n']).parse::<u32>().unwrap() < 200, "{nodes}");
        }
    }
}

#[test]
fn a_tree_and_its_best_line_share_one_budget() {
    let tree =
        |limit: &str| run(TIC4, &["tree", "--node-limit", limit], "?\nxxo.\nooxx\nxo..\nox..\n");
    let whole = tree("100000").out;
    let nodes = whole.lines().nth(1).and_then(|line| line.split(' ').next()).unwrap();
    let cut = tree(nodes);
    assert!(
        cut.status == Some(3) && cut.out.contains("is proven, but not the whole tree"),
        "{cut:?}"
    );
}

#[test]
fn generate_warns_of_cases_outside_the_judges_limits() {
    let warning = |moves| run(TIC4, &["generate", "--seed", "1", "--moves-left", moves], "").err;
    assert_eq!(warning("12"), "");
    assert!(
        warning("14").contains("outside the judge's limits") && warning("14").lines().count() == 1
    );
}

#[test]
fn usage_errors_do_not_echo_escape_sequences() {
    let evil = "\x1b]0;x\x07\u{9b}";
    for args in
        [&["--size", evil][..], &["--algorithm", evil], &[&format!("--{evil}")], &["help", evil]]
    {
        let output = Command::new(TIC4).args(args).env("CLICOLOR_FORCE", "1").output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.contains("␛]0;x␇") && !errors.contains(['\x07', '\u{9b}']), "{errors:?}");
    }
}

#[test]
fn a_time_may_have_several_terms() {
    for time in ["1m 30s", "1m30s", "1.5 min", "18446744073709551615s"] {
        assert_eq!(run(TIC4, &["--time-limit", time], WON).out, "(0,3)\n", "{time}");
    }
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

    fn in_shell(script: &str, input: &str) -> game_testing::Output {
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
    fn a_tree_that_is_too_large_is_refused_in_little_memory() {
        let script = "ulimit -d 16000; \"$0\" tree --levels 99 --memory 1MiB";
        let output = in_shell(script, "?\n....\n....\n....\n....\n");
        assert!(output.status == Some(2) && output.err.contains("--levels"), "{output:?}");
    }

    #[test]
    fn a_refused_thread_is_no_panic() {
        // `RUST_MIN_STACK` asks for an impossibly large stack, so every attempt to start a thread fails.
        let run = |command: &str| {
            in_shell(&format!("RUST_MIN_STACK=999999999999999 \"$0\" {command}"), &WON.repeat(9))
        };
        assert_eq!(run("--threads 2").out, "(0,3)\n".repeat(9));
        let output = run("stress -- sleep 600");
        assert!(output.status == Some(1) && output.err.contains("refused a thread"), "{output:?}");
    }

    #[test]
    fn the_repeat_line_keeps_bytes_that_are_not_utf8() {
        let script =
            "cd $(mktemp -d); \"$0\" stress --save $(printf 'a\\377') -- true; rm -r \"$PWD\"";
        assert!(in_shell(script, "").out.ends_with("--save $'a\\xff' -- true\n"));
    }

    #[test]
    fn ctrl_c_prints_what_is_proven() {
        let mut child = start(HARD);
        child.stdin.take().unwrap().write_all(empty_8x8().as_bytes()).unwrap();
        // Wait until the process has used some CPU time, which shows that the search has begun.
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
