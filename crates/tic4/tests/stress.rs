//! `stress`, on wrong solutions and on unruly programs.

use judge::testing::Solution;

const TIC4: &str = env!("CARGO_BIN_EXE_tic4");

#[test]
fn wrong_solutions_are_caught_and_the_right_one_passes() {
    let solution = Solution::build(TIC4, "examples/flawed_tic4.rs");
    assert!(solution.stress(&["--rounds", "20"], "none").out.starts_with("passed: 200 cases"));
    let bugs = [("quickest", 1), ("anti-diagonal", 1), ("draw-wins", 1), ("stale", 2)];
    insta::assert_snapshot!(bugs.map(|(bug, cases)| solution.is_caught(&[], bug, cases)).concat());
}

#[cfg(target_os = "linux")]
mod unruly {
    use std::fs;
    use std::path::Path;
    use std::process::{Command, Stdio};

    use judge::testing::{Output, run};
    use tempfile::TempDir;

    use super::TIC4;

    /// The script's `$0` is a scratch folder, where the failure is saved too, and `$1` is the solver.
    fn arguments<'a>(folder: &'a Path, timeout: &'a str, script: &'a str) -> Vec<&'a str> {
        let folder = folder.to_str().unwrap();
        let options =
            ["stress", "--seed", "1", "--rounds", "2", "--timeout", timeout, "--save", folder];
        [&options[..], &["--", "sh", "-c", script, folder, TIC4]].concat()
    }

    fn stress(folder: &TempDir, timeout: &str, script: &str) -> Output {
        run(TIC4, &arguments(folder.path(), timeout, script), "")
    }

    /// Starts a child in its own group and one in a session of its own, and notes their ids.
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
            ("\"$1\"; exit 3", "60s", &["crash, exit status: 3"]),
            ("\"$1\" | sed 's/$/ /'", "60s", &["only whitespace differs"]),
            ("\"$1\"; echo extra", "60s", &["wrong answer", "yours:    extra"]),
        ] {
            let output = stress(&TempDir::new().unwrap(), timeout, script);
            assert_eq!(output.status, Some(4), "{script}: {output:?}");
            assert!(output.out.starts_with(expected[0]), "{script}: {output:?}");
            assert!(expected.iter().all(|text| output.out.contains(text)), "{script}: {output:?}");
        }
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
    fn nor_after_ctrl_c() {
        let (folder, script) = (TempDir::new().unwrap(), format!("{FORKS}kill -INT $PPID; wait"));
        let mut command = Command::new(TIC4);
        let status =
            command.args(arguments(folder.path(), "600s", &script)).stdout(Stdio::null()).status();
        assert_eq!(status.unwrap().code(), Some(130));
        assert_none_left(&folder);
    }
}
