//! The `verify` task, which checks the release builds of the programs against known answers and against snapshots. The
//! task also asks each program for a certificate (a file that proves its answers), and checks that certificate with the
//! independent program `proof-check`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use similar::TextDiff;

use crate::snapshots;
use crate::workspace::{GAMES, Programs, root};

const DIFF_LINES: usize = 40;

#[derive(Default)]
struct Tally {
    passed: u32,
    failed: u32,
}

impl Tally {
    fn note(&mut self, name: &str, result: Result<()>) {
        match &result {
            Ok(()) => println!("ok    {name}"),
            Err(error) => println!("FAIL  {name}: {error:#}"),
        }
        *if result.is_ok() { &mut self.passed } else { &mut self.failed } += 1;
    }
}

pub fn run(folders: &[PathBuf]) -> Result<ExitCode> {
    let programs = Programs::games()?;
    let testdata = root().join("testdata");
    let mut tally = Tally::default();
    for folder in [&testdata].into_iter().chain(folders) {
        let inputs = inputs_in(folder).unwrap_or_else(|error| {
            tally.note(&folder.display().to_string(), Err(error));
            Vec::new()
        });
        for input in inputs {
            let result =
                check(&programs, &input).and_then(|output| match input.strip_prefix(&testdata) {
                    Ok(name) => snapshots::compare(&snapshot_name(name), &output),
                    Err(_) => Ok(()),
                });
            tally.note(&input.strip_prefix(root()).unwrap_or(&input).display().to_string(), result);
        }
    }
    for (generate, command) in RANDOM {
        tally.note(
            &format!("certificates: {generate}"),
            certify_random(&programs, generate, command),
        );
    }
    for scene in snapshots::scenes() {
        tally.note(&scene.command, scene.check(&programs));
    }
    for (command, file) in snapshots::EXHIBITS {
        tally.note(file, snapshots::check_exhibit(&programs, command, file));
    }
    println!("{} passed, {} failed", tally.passed, tally.failed);
    Ok(if tally.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn snapshot_name(input: &Path) -> String {
    input
        .with_extension("")
        .iter()
        .map(|part| part.to_string_lossy())
        .collect::<Vec<_>>()
        .join("__")
}

/// Returns every `NAME.in` file in `folder` and its subfolders. Fails if there are none.
pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut inputs = Vec::new();
    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).context("cannot list it")? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                folders.push(entry.path());
            } else if entry.path().extension() == Some("in".as_ref()) {
                inputs.push(entry.path());
            }
        }
    }
    ensure!(!inputs.is_empty(), "it has no NAME.in files");
    inputs.sort();
    Ok(inputs)
}

/// Returns the command that solves the file `input`, judging by the file's path.
///
/// The file's name selects the game if it starts with a game's name. Otherwise the enclosing folders are tried in the
/// same way, nearest first.
///
/// The words `size` and `line` in the file's name become options. For example, `tic4-size-6x5-line-4.in` gives
/// `tic4 --size 6x5 --line 4`.
fn command_for(input: &Path) -> Result<String> {
    let input = std::path::absolute(input)?;
    let mut names = input.iter().rev().map(|part| part.to_string_lossy());
    let game = names.find_map(|name| GAMES.into_iter().find(|game| name.starts_with(game)));
    let game = game.context("the file's name, or a folder's, must start with a game's name")?;
    let stem = input.file_stem().unwrap_or_default().to_string_lossy();
    let words: Vec<&str> = stem.split('-').collect();
    let is_option = |pair: &&[&str]| {
        ["size", "line"].contains(&pair[0]) && pair[1].starts_with(char::is_numeric)
    };
    let options = words.windows(2).filter(is_option);
    Ok(options.fold(game.into(), |command, pair| format!("{command} --{} {}", pair[0], pair[1])))
}

/// Solves `input` with one thread and then with two threads, and compares each output with the matching `.out` file.
/// Then writes a certificate for the answers, and verifies it. Returns the solver's output.
fn check(programs: &Programs, input: &Path) -> Result<String> {
    let expected =
        fs::read_to_string(input.with_extension("out")).context("cannot read its .out file")?;
    let mut found = String::new();
    for threads in [1, 2] {
        let command = format!("{} --threads {threads} --time-limit 60s", command_for(input)?);
        let output = programs.command(&command).stdin(File::open(input)?).output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`{command}` ended with {}\n{errors}", output.status);
        found = String::from_utf8(output.stdout)?;
        compare(&expected, &found).with_context(|| format!("`{command}`"))?;
    }
    certify(programs, &command_for(input)?, input, &expected)?;
    Ok(found)
}

/// Writes a certificate (a proof of the answers) for `input`, and verifies it with `proof-check`. `command` is the name
/// of the game's program, followed by its options. The game's program and `proof-check` must both print the `expected`
/// answers.
fn certify(programs: &Programs, command: &str, input: &Path, expected: &str) -> Result<()> {
    let proof = programs.path("proof-check").with_file_name("verify.proof");
    let (game, options) = command.split_once(' ').unwrap_or((command, ""));
    // Remove the previous certificate, because `prove` refuses to overwrite a certificate that was written for a
    // different input.
    let _ = fs::remove_file(&proof);
    let prove = format!("{game} prove {options} --time-limit 60s --output");
    // `proof-check` accepts the options that select the rules, but not `--memory`.
    let rules = options.split("--memory").next().unwrap_or_default();
    for command in [
        programs.command(&prove).arg(&proof).arg(input),
        programs.command(&format!("proof-check {rules} --answers --input")).arg(input).arg(&proof),
    ] {
        let output = command.output()?;
        ensure!(
            output.status.success(),
            "{command:?} ended with {}\n{}",
            output.status,
            String::from_utf8_lossy(&output.stderr)
        );
        compare(expected, &String::from_utf8(output.stdout)?)
            .with_context(|| format!("{command:?}"))?;
    }
    Ok(())
}

/// Tests of certificates on random positions. In each entry, the first string is the game and its options for
/// `generate`. The second is the game and its options for `prove`. The positions have no `.out` file, so `proof-check`
/// is the only independent check on their answers.
const RANDOM: [(&str, &str); 16] = [
    ("tic4 --size 5x5 --line 4 --moves-left 15-23", "tic4 --size 5x5 --line 4"),
    ("tic4 --size 4x7 --line 4 --moves-left 16-22", "tic4 --size 4x7 --line 4 --memory 64KiB"),
    ("tic4 --size 8x8 --line 6 --moves-left 30-50", "tic4 --size 8x8 --line 6"),
    ("tic4 --size 6x7 --line 5 --moves-left 34-40", "tic4 --size 6x7 --line 5"),
    ("tic4 --size 30x2 --line 3 --moves-left 20-30", "tic4 --size 30x2 --line 3"),
    ("tic4 --size 9x9 --line 5 --moves-left 21-35", "tic4 --size 9x9 --line 5"),
    ("tic4 --size 8x16 --line 4 --moves-left 30-50", "tic4 --size 8x16 --line 4"),
    ("tic4 --size 13x5 --line 5 --moves-left 49-57", "tic4 --size 13x5 --line 5"),
    ("tic4 --size 1x128 --line 4 --moves-left 110-128", "tic4 --size 1x128 --line 4"),
    ("tic4 --size 4x32 --line 5 --moves-left 116-128", "tic4 --size 4x32 --line 5"),
    ("tic4 --size 1x1 --line 1 --moves-left 1", "tic4 --size 1x1 --line 1"),
    ("triangle-war --size 1", "triangle-war --size 1"),
    ("triangle-war --size 4 --moves-left 16-20", "triangle-war --size 4 --memory 64KiB"),
    ("triangle-war --size 5 --moves-left 14-20 --blocks", "triangle-war --size 5"),
    ("stake-claim --size 4 --moves-left 11-16", "stake-claim --memory 64KiB"),
    ("stake-claim --moves-left 1-13", "stake-claim"),
];

fn certify_random(programs: &Programs, generate: &str, command: &str) -> Result<()> {
    let input = programs.path("proof-check").with_file_name("verify.in");
    let generate = generate.replacen(' ', " generate --uniform --seed 1 --count 30 ", 1);
    fs::write(&input, programs.command(&generate).output()?.stdout)?;
    let answers = programs.command(command).arg(&input).output()?.stdout;
    certify(programs, command, &input, &String::from_utf8(answers)?)
}

/// Compares two outputs. The comparison ignores blank lines at the end, and the difference between CRLF and LF. If the
/// outputs differ, the error shows a diff.
fn compare(expected: &str, found: &str) -> Result<()> {
    let [expected, found] = [expected, found]
        .map(|text| text.replace("\r\n", "\n").trim_end_matches('\n').to_owned() + "\n");
    ensure!(expected != "\n" || found != "\n", "it has no cases");
    if expected != found {
        let diff = TextDiff::from_lines(&expected, &found)
            .unified_diff()
            .header("expected", "found")
            .to_string();
        let shown: Vec<String> =
            diff.lines().take(DIFF_LINES).map(|line| line.escape_debug().to_string()).collect();
        bail!("wrong answer\n{}", shown.join("\n"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_line_ends_and_trailing_blank_lines_are_forgiven() {
        assert!(compare("a\r\nb\r\n\r\n", "a\nb").is_ok());
        for found in ["a\nb \n", "a\n\nb\n", "a\n", "a\nb\nc\n", ""] {
            assert!(compare("a\nb\n", found).unwrap_err().to_string().starts_with("wrong answer"));
        }
        assert_eq!(compare("", "").unwrap_err().to_string(), "it has no cases");
    }

    #[test]
    fn names_give_the_game_and_its_options() {
        let command = |path: &str| command_for(Path::new(path)).ok();
        assert_eq!(command("/d/tic4-size-6x5-line-4.in").unwrap(), "tic4 --size 6x5 --line 4");
        assert_eq!(command("/tic4/triangle-war/x/one-line-each.in").unwrap(), "triangle-war");
        assert_eq!(command("/d/other.in"), None);
    }

    #[test]
    fn a_folder_without_cases_fails() {
        let folder = tempfile::tempdir().unwrap();
        assert!(inputs_in(folder.path()).is_err());
        fs::create_dir(folder.path().join("deep")).unwrap();
        fs::write(folder.path().join("deep/a.in"), "").unwrap();
        assert_eq!(inputs_in(folder.path()).unwrap().len(), 1);
    }
}
