//! Helpers for end-to-end tests, which run a game's executable as a user would.

use std::fmt::Write as _;
use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// The result of running a program.
#[derive(Debug, PartialEq, Eq)]
pub struct Output {
    /// The exit status, or `None` if a signal killed the program.
    pub status: Option<i32>,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

/// Runs `program` with `input` on standard input.
pub fn run(program: &str, args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut file = tempfile::tempfile().expect("a scratch file");
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).expect("room for the input");
    let mut command = Command::new(program);
    let output =
        command.args(args).env_remove("CLICOLOR_FORCE").stdin(file).output().expect("a program");
    let out = String::from_utf8_lossy(&output.stdout).into();
    let err = String::from_utf8_lossy(&output.stderr).into();
    Output { status: output.status.code(), out, err }
}

/// For each file `NAME.in` in `testdata/<folder>`, checks that `program` prints the contents of `NAME.out`.
///
/// A file's name can set options: `size-3x3-line-3.in` is run with `--size=3x3 --line=3`.
pub fn solves_testdata(program: &str, folder: &str) {
    let files = fs::read_dir(format!("../../testdata/{folder}")).expect("the folder").flatten();
    let inputs: Vec<PathBuf> = files
        .map(|file| file.path())
        .filter(|path| path.extension() == Some("in".as_ref()))
        .collect();
    // Each game's crate has its own copy of the problem's sample input, because a packaged crate cannot include files
    // from outside its folder. Check that the copy is up to date.
    let sample = fs::read(format!("../../testdata/{folder}/sample.in")).expect("the sample");
    let copy = fs::read("src/problem/sample.in").expect("a copy of the sample");
    assert_eq!(sample, copy);
    for input in inputs {
        let stem = input.file_stem().unwrap_or_default().to_string_lossy();
        let words: Vec<&str> = stem.split('-').collect();
        let options = words.windows(2).filter(|pair| ["size", "line"].contains(&pair[0]));
        let options: Vec<String> =
            options.map(|pair| format!("--{}={}", pair[0], pair[1])).collect();
        let output = run(
            program,
            &options.iter().map(String::as_str).collect::<Vec<_>>(),
            fs::read(&input).expect("input"),
        );
        let expected = fs::read_to_string(input.with_extension("out")).expect("its answers");
        assert_eq!(
            (output.status, output.out.trim_end()),
            (Some(0), expected.trim_end()),
            "{stem}"
        );
    }
}

/// Checks that `program` rejects each bad input in `table`. Returns all the error messages, for a snapshot.
///
/// Each row has four fields:
///
/// 1. a label for the kind of error;
/// 2. the input, in which `/` stands for a newline;
/// 3. the line number that the error message must name;
/// 4. the number of answers that must be printed before the error.
pub fn refusals(program: &str, table: &[(&str, &str, u32, usize)]) -> String {
    let mut messages = String::new();
    for &(kind, input, line, answers) in table {
        let Output { status, out, err } = run(program, &[], input.replace('/', "\n"));
        assert_eq!((status, out.lines().count()), (Some(1), answers), "{kind}: {out}{err}");
        assert!(err.contains(&format!("<stdin>:{line}:")), "{kind}: {err}");
        let _ = writeln!(messages, "# {kind}\n{err}");
    }
    messages
}

/// Checks that a stray word in the input is reported as an error, with the right line number. Each line of `sample` is
/// tested twice. The first test inserts the word before the line, and the second replaces the line with the word.
///
/// In two places, the word itself is not an error:
///
/// - Above the first case, the word is accepted as a heading.
/// - After the last case, a word that replaces a line is skipped with a warning.
///
/// The last case ends on line `last_case_ends` of `sample`.
pub fn stray_words_are_blamed(program: &str, sample: &str, last_case_ends: usize) {
    let lines: Vec<&str> = sample.lines().collect();
    let answers = run(program, &[], sample).out;
    for word in ["oops", "Game 2", "not a move", "例题"] {
        for line in 1..=lines.len() {
            let before = &lines[..line - 1];
            let inserted = [before, &[word], &lines[line - 1..]].concat().join("\n");
            let replaced = [before, &[word], &lines[line..]].concat().join("\n");
            let is_blamed = |input: &str| {
                let output = run(program, &[], input);
                let place = format!("<stdin>:{line}:");
                assert_eq!(output.status, Some(1), "{input}\n{output:?}");
                assert!(output.err.contains(&place), "{input}\n{}", output.err);
                assert!(!output.err.contains("the input ends"), "{input}\n{}", output.err);
                assert!(!output.err.contains("the counts"), "{input}\n{}", output.err);
                assert!(answers.starts_with(&output.out), "{input}\n{}", output.out);
            };
            if line == 1 {
                assert_eq!(run(program, &[], inserted).out, answers);
                // Here the word replaces line 1, and is skipped as a heading. So the error is reported further down,
                // where the parser notices that the original line 1 is missing. The message must still mention line 1.
                let output = run(program, &[], replaced);
                assert_eq!(output.status, Some(1));
                assert!(output.err.contains("line 1 has a word"), "{}", output.err);
            } else if line > last_case_ends {
                is_blamed(&inserted);
                let output = run(program, &[], replaced);
                assert_eq!((output.status, &output.out), (Some(0), &answers));
                assert!(output.err.contains(&format!("<stdin>:{line}: skipped `{word}`")));
            } else {
                is_blamed(&inserted);
                is_blamed(&replaced);
            }
        }
    }
}

/// Checks that `validate` rejects each of `inputs`, in which `/` stands for a newline. Returns all the reports, for
/// a snapshot.
pub fn validation(program: &str, inputs: &[&str]) -> String {
    let mut report = String::new();
    for input in inputs {
        let output = run(program, &["validate"], input.replace('/', "\n"));
        assert_eq!(output.status, Some(1), "{input}: {output:?}");
        let _ = writeln!(report, "# {input:?}\n{}", output.out);
    }
    report
}

/// A compiled solution to a contest problem, with deliberate bugs for the `stress` command to find. The solution's
/// first command-line argument names the bug to enable, or is `none` to enable no bug.
pub struct Solution {
    folder: TempDir,
    solver: &'static str,
}

impl Solution {
    /// Compiles the solution from the single Rust file `source`. `solver` is the path of the game's own executable,
    /// whose `stress` command will test the solution.
    pub fn build(solver: &'static str, source: &str) -> Self {
        let solution = Self { folder: TempDir::new().expect("a scratch folder"), solver };
        let rustc = std::env::var("RUSTC").unwrap_or("rustc".into());
        let built = run(
            &rustc,
            &["-O", "--edition=2024", "-o", &solution.path("solution.exe"), source],
            "",
        );
        assert_eq!(built.status, Some(0), "{}", built.err);
        solution
    }

    fn path(&self, name: &str) -> String {
        PathBuf::from(self.folder.path()).join(name).to_string_lossy().into()
    }

    /// Runs `stress` with `options` on the solution, with `bug` enabled.
    pub fn stress(&self, options: &[&str], bug: &str) -> Output {
        let save = self.path(bug);
        let solution = self.path("solution.exe");
        let start = ["stress", "--timeout", "60s", "--save", &save];
        let seed: &[&str] = if options.contains(&"--tests") { &[] } else { &["--seed", "1"] };
        run(self.solver, &[&start, seed, options, &["--", &solution, bug]].concat(), "")
    }

    /// Writes a test set with `generate --tests`, and checks that:
    ///
    /// - a second `generate` refuses to overwrite the set;
    /// - `validate` accepts the set;
    /// - the solution passes with no bug enabled, and fails when any one of `bugs` is enabled.
    ///
    /// Returns the answers from the set's `NN-varied.out` files. The caller can then check that the answers are
    /// balanced, for example that each player wins about equally often.
    pub fn a_set_of_tests_catches(&self, options: &[&str], bugs: &[&str]) -> Vec<String> {
        let folder = self.path(&format!("tests{}", options.concat()));
        let generate = |count: &str| {
            let start = ["generate", "--seed", "1", "--count", count, "--tests", &folder];
            run(self.solver, &[&start, options].concat(), "").status
        };
        assert_eq!([generate("10"), generate("1")], [Some(0), Some(1)]);
        assert!(run(self.solver, &["validate", &folder], "").out.ends_with("8 of 8 files valid\n"));
        let options = [options, &["--tests", &folder]].concat();
        assert_eq!(self.stress(&options, "none").status, Some(0));
        for bug in bugs {
            assert_eq!(self.stress(&options, bug).status, Some(4), "{bug}");
        }
        let answers = |number: u32| {
            fs::read_to_string(format!("{folder}/0{number}-varied.out")).expect("answers")
        };
        (3..=7)
            .flat_map(|number| answers(number).lines().map(String::from).collect::<Vec<_>>())
            .collect()
    }

    /// Checks that `stress` catches `bug` and shrinks the failing input. The shrunk input must be valid, must have
    /// exactly `cases` cases, and must still make the buggy solution give a wrong answer. Returns the report that
    /// `stress` printed, for a snapshot.
    pub fn is_caught(&self, options: &[&str], bug: &str, cases: usize) -> String {
        let report = self.stress(options, bug);
        assert_eq!(report.status, Some(4), "{bug}: {report:?}");
        let saved = |name: &str| {
            fs::read_to_string(self.path(&format!("{bug}/{name}"))).expect("a saved file")
        };
        let input = saved("failure.in");
        let expected = saved("failure.out");
        let answer = |bug: &str| run(&self.path("solution.exe"), &[bug], &input).out;
        assert_eq!(answer("none"), expected, "{bug}");
        assert_ne!(answer(bug), expected, "{bug}");
        assert_eq!(run(self.solver, &["validate"], &input).status, Some(0), "{bug}: {input}");
        assert_eq!(
            expected.lines().filter(|line| !line.is_empty()).count(),
            cases,
            "{bug}: {input}"
        );
        assert_eq!(report.out.contains("between cases"), cases > 1, "{}", report.out);
        // Cut the report off before the paths of the saved files, which change from run to run.
        format!("# {bug}\n{}", report.out.split("saved:").next().unwrap_or_default())
    }
}
