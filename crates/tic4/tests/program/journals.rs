//! Tests the features for long solves: journals, jobs, signals and progress reports.
//!
//! A *journal* is a text file in which a run saves the bounds that it has proven, one position per line. A later run
//! resumes from the journal. A *job* is a piece of a long solve that can be run separately. The `split` command prints
//! jobs, and the `work` command runs them.

use std::fs;

use game_testing::{Output, run};
use search::{Bounds, JournalLine};
use tempfile::TempDir;

use crate::common::TIC4;

/// A scratch folder that contains an empty board, `board.in`, and its journal, `run.log`.
struct Run {
    folder: TempDir,
    options: String,
}

impl Run {
    fn new(rows: usize, cols: usize, line: usize) -> Self {
        let run = Self {
            folder: TempDir::new().unwrap(),
            options: format!("--size {rows}x{cols} --line {line}"),
        };
        fs::write(
            run.path("board.in"),
            format!("?\n{}", format!("{}\n", ".".repeat(cols)).repeat(rows)),
        )
        .unwrap();
        run
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_string_lossy().into()
    }

    fn journal(&self) -> String {
        fs::read_to_string(self.path("run.log")).unwrap()
    }

    fn tic4(&self, command: &str) -> Output {
        let words = format!("{command} {}", self.options);
        let journal = self.path("run.log");
        let board = self.path("board.in");
        run(TIC4, &words.split(' ').chain(["--journal", &journal, &board]).collect::<Vec<_>>(), "")
    }

    fn with_journal(self, text: &str) -> Self {
        fs::write(self.path("run.log"), text).unwrap();
        self
    }
}

/// Returns a journal line which says that the value of `position` is within `bounds`. The game is four in a row on the
/// 6×5 board. `position` is a list of moves such as `0-0,1-1`, or `start` for the empty board.
fn line(position: &str, bounds: Bounds) -> String {
    let [prover, question, position] = ["test", "tic4:6x5:4:x::", position].map(String::from);
    format!("{}\n", JournalLine { prover, question, position, bounds, nodes: 1000 })
}

#[test]
fn explain_and_prove_share_a_journal_with_solve() {
    let run = Run::new(5, 5, 4);
    let plain = game_testing::run(TIC4, &["explain", "--size", "5", &run.path("board.in")], "");
    assert_eq!(run.tic4("explain --algorithm proof-number").status, Some(0));
    assert!(run.journal().starts_with("journal/1 tic4-"));
    assert_eq!(run.tic4("explain"), plain);
    let proved = run.tic4(&format!("prove --output {}", run.path("run.proof")));
    assert_eq!((proved.status, &*proved.out, &*proved.err), (Some(0), "#####\n", ""));
    assert_eq!(run.tic4("solve --node-limit 20").out, "#####\n");
}

#[test]
fn lines_that_contradict_are_named_and_nothing_is_answered() {
    let win = Bounds::at_least(1);
    let no_win = Bounds::at_most(0);
    let table = [
        // The same position, reached by two move orders.
        ([line("0-0,1-1,0-1", win), line("0-1,1-1,0-0", no_win)], "lines 1 and 3 contradict"),
        // A position and its mirror image.
        ([line("0-0", win), line("0-4", no_win)], "lines 1 and 3 contradict"),
        // A position and the position one move later.
        ([line("start", no_win), line("2-2", Bounds::at_most(-1))], "lines 1 and 3 contradict"),
        (
            [line("start", win), line("0-0,5-0,0-1,5-1,0-2,5-2", no_win)],
            "line 3 contradicts the rules",
        ),
    ];
    for (lines, error) in table {
        let run = Run::new(6, 5, 4).with_journal(&lines.join("\n"));
        for output in [run.tic4("solve"), run.tic4("split")] {
            assert!(
                output.status == Some(1) && output.out.is_empty() && output.err.contains(error),
                "{output:?}"
            );
        }
        assert_eq!(run.journal(), lines.join("\n"));
    }
}

#[test]
fn a_false_line_that_the_search_refutes_is_blamed_on_the_journal() {
    let run = Run::new(6, 5, 4).with_journal(&line("start", Bounds::at_most(0)));
    let output = run.tic4(&format!("prove --output {}", run.path("run.proof")));
    assert!(output.status == Some(1) && output.err.contains("is probably false"), "{output:?}");
    assert!(!output.err.contains("hint"), "{output:?}");
}

#[test]
fn a_time_limit_cuts_the_reading_of_a_journal_and_the_plan_short() {
    let run = Run::new(6, 5, 4).with_journal(&line("0-0,0-1", Bounds::ANY).repeat(20_000));
    assert!(run.tic4("solve --time-limit 1us").err.contains("too short to read this"));
    let jobs = Run::new(8, 8, 5).tic4("split --jobs 10000 --time-limit 1us").out;
    assert!((2..1000).contains(&jobs.lines().count()), "{}", jobs.lines().count());
}

#[test]
fn bad_lines_are_skipped_and_kept_and_a_torn_end_spoils_no_other() {
    let false_line = line("start", Bounds::at_most(0));
    let other = JournalLine { question: "tic4:6x5:5:x::".into(), ..false_line.parse().unwrap() };
    let text = format!("{other}\n{}{}", line("0-0,0-0", Bounds::exact(0)), &false_line[..50]);
    let run = Run::new(6, 5, 4).with_journal(&text);
    for _ in 0..2 {
        let output = run.tic4("solve");
        assert_eq!((output.status, &*output.out), (Some(0), "(1,1)\n"));
        assert!(output.err.contains("skipped line 1: about another"), "{output:?}");
        assert!(output.err.contains("skipped line 2: with moves that are not legal"), "{output:?}");
        assert!(output.err.contains("skipped line 3: torn or damaged"), "{output:?}");
    }
    assert!(run.journal().starts_with(&(text + "\njournal/1 ")));
}

#[test]
fn another_kind_of_file_is_left_as_it_is() {
    let quoted = format!("# Notes\n\nA line looks like this:\n{}", line("start", Bounds::ANY));
    for text in [
        "?\n....\n",
        "see journal/notes.txt",
        "see journal/ for more\n",
        "journal/2024 was good\n",
        "journal\nMonday\n",
        "\0\0\0",
        &quoted,
    ] {
        let run = Run::new(6, 5, 4).with_journal(text);
        let output = run.tic4("solve");
        assert!(
            output.status == Some(1) && output.err.contains("it is not a journal"),
            "{output:?}"
        );
        assert_eq!(run.journal(), text);
    }
}

#[test]
fn two_runs_at_once_leave_only_whole_lines() {
    let run = Run::new(6, 6, 4);
    let both = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| run.tic4("solve"))).map(|run| run.join().unwrap())
    });
    assert_eq!(both.map(|output| output.out), ["(1,1)\n"; 2]);
    let journal = run.journal();
    let lines = journal.lines().filter(|line| !line.is_empty());
    assert!(
        lines.inspect(|line| assert!(line.parse::<JournalLine>().is_ok(), "{line}")).count() > 100
    );
}

#[test]
fn split_reuses_what_a_solve_has_proved_in_the_one_sided_game() {
    let run = Run::new(6, 9, 5);
    let settled = |run: &Run| {
        let report = run.tic4("split --jobs 1").err;
        let words: Vec<&str> = report.split([';', ' ']).collect();
        let place = words.iter().position(|&word| word == "of").unwrap();
        words[place - 1].parse::<u32>().unwrap()
    };
    assert_eq!(settled(&run), 0);
    let one_sided = JournalLine {
        question: "tic4:6x9:5:x::".into(),
        ..line("only-x:2-3", Bounds::at_least(0)).parse().unwrap()
    };
    // The journal line proves that x cannot win by opening at (2,3). That settles four of x's first moves: (2,3) itself
    // and its three mirror images.
    assert_eq!(settled(&run.with_journal(&format!("{one_sided}\n"))), 4);
}

#[test]
fn a_job_leaves_out_the_other_moves_once_one_is_good_enough() {
    let tested = |job: &str| -> Vec<String> {
        let out = run(TIC4, &["work", job], "").out;
        out.split(' ').filter_map(|word| word.strip_prefix("job:")).map(String::from).collect()
    };
    // This job lists four positions on the 3×3 board. The first three are alternatives for x after x:(0,0) o:(0,1). The
    // first alternative, (0,2), only draws, but the second, (1,1), wins. So `work` skips the third, (2,2).
    assert_eq!(
        tested("job1/tic4:3x3:3:x::/0-0,0-1,0-2/0/0-0,0-1,1-1/0/0-0,0-1,2-2/0/0-0,1-1/1"),
        ["0-0,0-1,0-2", "0-0,0-1,1-1", "0-0,1-1"]
    );
    // At the root, `work` must not skip a move just because another move wins. The problem asks for the first winning
    // move in row-major order, so (0,1) still matters after (1,1) has been found to win.
    assert_eq!(tested("job1/tic4:4x4:3:x::/1-1/0/0-1/0"), ["1-1", "0-1"]);
}

#[test]
fn bad_jobs_are_refused_with_the_cause() {
    let table = [
        ("", "not of the form"),
        ("job2/tic4:4x4:4:x::/start/1", "not of the form"),
        ("job1/tic4:4x4:4:x::/0-0", "not of the form"),
        ("job1/stake-claim:4::/start/1", "it is for `stake-claim`"),
        ("job1/tic4:12x11:4:x::/start/1", "not a position"),
        ("job1/tic4:4x4:5:x::/start/1", "not a position"),
        ("job1/tic4:4x4:4:z::/start/1", "not a position"),
        ("job1/tic4:4x4:4:x:0-0:0-0/start/1", "not a position"),
        ("job1/tic4:4x4:2:x:0-0,0-1:/start/1", "not a position"),
        ("job1/tic4:4x4:4:x::/0-0,0-0/1", "not legal moves"),
        ("job1/tic4:4x4:1:x::/0-0,0-1/1", "not legal moves"),
        ("job1/tic4:4x4:4:x::/only-x:0-0/1", "not legal moves"),
        ("job1/tic4:4x4:4:x::/\u{1b}[2J/1", "not legal moves"),
        ("job1/tic4:4x4:4:x::/start/99999999999", "not a value"),
    ];
    for (job, cause) in table {
        let Output { status, out, err } = run(TIC4, &["work", job], "");
        assert!(
            status == Some(1) && out.is_empty() && err.contains(cause) && !err.contains('\u{1b}'),
            "{job}: {err}"
        );
    }
    assert_eq!(
        run(TIC4, &["work", "--size", "3", "job1/tic4:4x4:4:x::/start/1"], "").status,
        Some(2)
    );
}

#[cfg(target_os = "linux")]
mod in_a_shell {
    use super::*;

    /// Runs a bash `script` in the board's folder. In the script, `$0` is `tic4`, and `$solve` is the command that
    /// solves the board with its journal.
    fn shell(board: &Run, script: &str) -> Output {
        let solve = format!("solve=\"$0 {} --journal run.log board.in\"", board.options);
        run("bash", &["-c", &format!("cd \"$1\"; {solve}; {script}"), TIC4, &board.path("")], "")
    }

    #[test]
    fn a_full_disk_is_an_error_and_loses_nothing() {
        let run = Run::new(6, 5, 4);
        let output = shell(&run, "(ulimit -f 1; $solve) 2>&1 | cat; exit ${PIPESTATUS[0]}");
        assert!(
            output.status == Some(1) && output.out.contains("cannot write the journal"),
            "{output:?}"
        );
        assert_eq!((run.journal().len(), &*run.tic4("solve").out), (1024, "(1,1)\n"));
    }

    #[test]
    fn likely_usage_mistakes_are_reported() {
        let table = [
            ("$0 --size 3 --journal - board.in", 2, "cannot be standard output"),
            ("$0 prove --size 3 --output - board.in", 2, "cannot be standard output"),
            ("$0 --size 3 --journal work board.in && test -s work", 0, ""),
            ("$0 --size 3 work board.in", 2, "`work` is a command"),
            (
                "$solve --memory 4096",
                0,
                "--memory 4096 is 4.0 KiB, since a number alone counts bytes",
            ),
        ];
        for (script, status, message) in table {
            let output = shell(&Run::new(3, 3, 3), script);
            assert!(output.status == Some(status) && output.err.contains(message), "{output:?}");
        }
        assert_eq!(shell(&Run::new(3, 3, 3), "$solve --memory 4KiB").err, "");
        let tuned =
            shell(&Run::new(3, 3, 3), "$0 tree --size 3 --algorithm tuned --node-limit 1 board.in");
        assert_eq!(tuned.err, "note: --depth N or --after MOVES shortens the search\n");
    }

    #[test]
    fn each_signal_prints_what_is_proven_and_progress_needs_no_terminal() {
        // Wait for the first progress line, which shows that the search has begun.
        let start = "--progress 2>progress & until [ -s progress ]; do sleep 0.05; done";
        for signals in ["kill -TERM $!; kill -TERM $! 2>/dev/null", "kill -HUP $!"] {
            let run = Run::new(8, 8, 5);
            let output = shell(
                &run,
                &format!("env --default-signal=HUP $solve {start}; {signals}; wait $!"),
            );
            assert!(
                output.status == Some(3) && output.out.starts_with("unproven: value -1 to 1 for x"),
                "{output:?}"
            );
            let progress = fs::read_to_string(run.path("progress")).unwrap();
            let parts = ["] value -1 to 1 for x; ", " moves; ", " nodes/s; ", " MiB\n"];
            assert!(parts.iter().all(|part| progress.contains(part)), "{progress}");
        }
        let script =
            format!("nohup $solve {start}; kill -HUP $!; sleep 0.5; kill -KILL $!; wait $!");
        assert_eq!(shell(&Run::new(8, 8, 5), &script).status, Some(128 + 9));
    }
}
