//! Tests the `stress` command, which checks a user's contest solution. The solutions here give wrong answers, hang,
//! crash or leave processes behind.

use game_testing::Solution;

use crate::common::TIC4;

#[test]
fn wrong_solutions_are_caught_and_the_right_one_passes() {
    let solution = Solution::build(TIC4, "examples/flawed_tic4.rs");
    assert!(solution.stress(&["--rounds", "20"], "none").out.starts_with("passed: 200 cases"));
    let bugs = [("quickest", 1), ("anti-diagonal", 1), ("draw-wins", 1), ("stale", 2)];
    insta::assert_snapshot!(bugs.map(|(bug, cases)| solution.is_caught(&[], bug, cases)).concat());
    let answers = solution.a_set_of_tests_catches(&[], &bugs.map(|(bug, _)| bug));
    assert_eq!(answers.iter().filter(|answer| *answer == "#####").count(), 25);
}

#[cfg(target_os = "linux")]
mod unruly {
    use std::fs;
    use std::path::Path;
    use std::process::{Command, Stdio};

    use game_testing::{Output, run};
    use tempfile::TempDir;

    use super::TIC4;

    /// Returns the arguments that make `stress` test a shell `script`. In the script, `$0` is the scratch `folder` and
    /// `$1` is the `tic4` executable. If the script fails on some input, `stress` saves that input in `folder`.
    fn arguments<'a>(folder: &'a Path, timeout: &'a str, script: &'a str) -> Vec<&'a str> {
        let folder = folder.to_str().unwrap();
        let options =
            ["stress", "--seed", "1", "--rounds", "2", "--timeout", timeout, "--save", folder];
        [&options[..], &["--", "sh", "-c", script, folder, TIC4]].concat()
    }

    fn stress(folder: &TempDir, timeout: &str, script: &str) -> Output {
        run(TIC4, &arguments(folder.path(), timeout, script), "")
    }

    /// Runs `stress` on a shell `script` with the given `options`. Unless `options` includes `--timeout`, the time
    /// limit is the one in the problem statement. In the script, `$0` is the `tic4` executable.
    fn stress_with(options: &[&str], script: &str) -> Output {
        let save = TempDir::new().unwrap();
        let rest = ["--save", save.path().to_str().unwrap(), "--", "sh", "-c", script, TIC4];
        run(TIC4, &[&["stress"], options, &rest].concat(), "")
    }

    /// The start of a shell script that launches two child processes, one in the script's process group and one in a
    /// new session. The script appends their process ids to the file `ids`.
    const FORKS: &str = "sleep 600 & echo $! >> $0/ids; setsid sleep 600 & echo $! >> $0/ids; ";

    fn assert_none_left(folder: &TempDir) {
        let ids = fs::read_to_string(folder.path().join("ids")).unwrap();
        assert!(
            ids.lines().count() >= 2 && ids.lines().all(|id| !Path::new("/proc").join(id).exists())
        );
    }

    #[test]
    fn each_kind_of_fault_has_its_verdict() {
        for (script, timeout, expected) in [
            ("sleep 600", "50ms", &["time limit"][..]),
            ("yes", "60s", &["too much output"]),
            ("yes >&2", "50ms", &["time limit"]),
            ("true", "60s", &["no output"]),
            ("printf 'oh \\033[2J' >&2; kill -SEGV $$", "60s", &["crash, signal: 11", "oh ␛[2J"]),
            ("cat; exit 3", "60s", &["crash, exit status: 3"]),
            ("\"$1\" | sed 's/$/ /'", "60s", &["only whitespace differs"]),
            ("\"$1\"; echo extra", "60s", &["wrong answer", "yours:    extra"]),
        ] {
            let output = stress(&TempDir::new().unwrap(), timeout, script);
            assert_eq!(output.status, Some(4), "{script}: {output:?}");
            assert!(output.out.starts_with(expected[0]), "{script}: {output:?}");
            assert!(expected.iter().all(|text| output.out.contains(text)), "{script}: {output:?}");
        }
    }

    /// Removes the details that vary between runs, so that a report can be compared with a snapshot. Cuts the report
    /// off before the paths of the saved files, and replaces every duration and every memory size with `…`.
    fn steady(report: &str) -> String {
        let steady = |line: &str| {
            let words: Vec<&str> = line.split_whitespace().collect();
            let is_unit = |at: usize| {
                words.get(at).is_some_and(|word| {
                    ["s", "ms", "µs", "MiB", "KiB"].contains(&word.trim_end_matches('.'))
                })
            };
            let kept: Vec<_> = (0..words.len())
                .filter(|&at| !is_unit(at + 1))
                .map(|at| if is_unit(at) { "…" } else { words[at] })
                .collect();
            if kept.contains(&"…") { kept.join(" ") + "\n" } else { format!("{line}\n") }
        };
        report.split("saved:").next().unwrap().lines().map(steady).collect()
    }

    #[test]
    fn a_fault_in_how_it_runs_is_named_with_its_fix() {
        let report = |script: &str| {
            let output = stress(&TempDir::new().unwrap(), "600s", script);
            assert_eq!(output.status, Some(4), "{script}: {output:?}");
            format!("# {script}\n{}", steady(&output.out))
        };
        let scripts = [
            "echo '$' > $0/in.txt; \"$1\" $0/in.txt",
            "\"$1\"; exit 3",
            "\"$1\" | sed 's/$/ /'",
            "\"$1\" | sed 's/$/ /; s/(3,/(2,/'",
        ];
        insta::assert_snapshot!(scripts.map(report).concat());
    }

    #[test]
    fn time_is_the_cpu_time_of_the_program_and_its_children() {
        let stress = |script: &str| stress_with(&["--rounds", "1", "--ignore-spaces"], script);
        // The judge allows 3 s of CPU time, so sleeping for 3.2 s must pass.
        let slept = stress(
            "out=$(\"$0\"); [ \"$(echo \"$out\" | wc -l)\" = 2 ] && sleep 3.2; echo \"$out \"",
        );
        assert_eq!(slept.status, Some(0), "{slept:?}");
        let busy = stress("yes > /dev/null & wait");
        assert!(busy.status == Some(4) && busy.out.starts_with("time limit"), "{busy:?}");
    }

    #[test]
    fn a_folder_has_a_line_for_each_file_and_its_own_faults_are_named() {
        let folder = TempDir::new().unwrap();
        let write = |name: &str, text: &str| {
            fs::write(folder.path().join(name), text.replace('/', "\n")).unwrap();
        };
        fs::create_dir(folder.path().join("secret")).unwrap();
        write("2.in", "?/o.../.ox./.xxx/xooo/$/");
        write("2.ans", "(0,3)/");
        write("10.in", "?/xxx./ooo./..../..../$/");
        write("10.out", "(0,3)\r/");
        write("secret/bad.in", "?/xxx/$/");
        let stress =
            |script: &str| stress_with(&["--tests", folder.path().to_str().unwrap()], script);
        let [right, wrong] = ["\"$0\"", "\"$0\" | sed 's/0,3/1,3/'"].map(stress);
        assert_eq!([right.status, wrong.status], [Some(1), Some(4)]);
        insta::assert_snapshot!(steady(&wrong.out));
    }

    #[test]
    fn a_program_that_does_not_exist() {
        let output = run(TIC4, &["stress", "--", "no-such-solution"], "");
        assert!(output.status == Some(1) && output.err.contains("cannot run `no-such-solution`"));
    }

    #[test]
    fn too_much_memory_is_a_warning() {
        let script = "\"$1\"; dd if=/dev/zero of=/dev/null bs=50M count=1";
        let output = stress(&TempDir::new().unwrap(), "60s", script);
        assert!(
            output.status == Some(0) && output.err.contains("over the judge's 32 MB"),
            "{output:?}"
        );
    }

    #[test]
    fn input_that_is_opened_again_counts_as_read() {
        let output = stress(&TempDir::new().unwrap(), "60s", "\"$1\" /dev/stdin | sed s/0,1/0,3/");
        assert!(
            output.out.starts_with("wrong answer on the sample, shrunk to 1 case"),
            "{output:?}"
        );
    }

    #[test]
    fn peak_memory_is_the_solutions_own() {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("many.in"), "?\nxxx.\nooo.\n....\n....\n".repeat(400_000))
            .unwrap();
        let stress = |script: &str| {
            stress_with(&["--timeout", "60s", "--tests", folder.path().to_str().unwrap()], script)
        };
        let small = stress("grep ? | sed 's/.*/(0,3)/'");
        assert_eq!((small.status, &*small.err), (Some(0), ""), "{small:?}");
        let large = stress("dd if=/dev/zero of=/dev/null bs=90M count=1; kill -SEGV $$");
        assert!(
            large.out.contains("crash, signal: 11") && large.err.contains("over the judge's"),
            "{large:?}"
        );
    }

    #[test]
    fn a_saved_failure_is_never_overwritten() {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("failure.out"), "mine").unwrap();
        assert!(stress(&folder, "60s", "true").out.contains("failure-2.in"));
        assert_eq!(fs::read_to_string(folder.path().join("failure.out")).unwrap(), "mine");
    }

    #[test]
    fn no_process_is_left_behind() {
        for (end, timeout, status) in [("\"$1\"", "60s", 0), ("wait", "300ms", 4)] {
            let folder = TempDir::new().unwrap();
            assert_eq!(stress(&folder, timeout, &format!("{FORKS}{end}")).status, Some(status));
            assert_none_left(&folder);
        }
    }

    #[test]
    fn no_process_is_left_behind_after_ctrl_c() {
        let folder = TempDir::new().unwrap();
        let script = format!("{FORKS}kill -INT $STRESS; wait");
        let mut command = Command::new("sh");
        command.args(["-c", r#"export STRESS=$$; exec "$0" "$@""#, TIC4]);
        let status =
            command.args(arguments(folder.path(), "600s", &script)).stdout(Stdio::null()).status();
        assert_eq!(status.unwrap().code(), Some(130));
        assert_none_left(&folder);
    }
}
