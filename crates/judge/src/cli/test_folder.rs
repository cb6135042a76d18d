//! Finds the test files in a folder. This includes folders that are laid out for Kattis or Polygon, two systems for
//! preparing contest problems.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use game_shell::text::{clipped, counted, listed};
use game_terminal::console::note;
use game_terminal::failure::Failure;
use game_terminal::folders::{folder_of, shown};
use walkdir::WalkDir;

use crate::Format;
use crate::cli::args::Layout;

pub(super) const ANSWER_EXTENSIONS: [&str; 3] = ["out", "ans", "a"];

/// Returns the name of the *options file*. If a set of tests does not use the problem statement's rules, `generate`
/// writes this file beside the tests. The file holds the options that select the rules, such as `--size 5`.
pub(super) const fn options_file(layout: Layout) -> &'static str {
    match layout {
        Layout::Plain => ".options",
        // No name in a Kattis package may begin with a dot.
        Layout::Kattis => "generated.options",
    }
}

/// Both names of the options file. The layout of an existing folder is unknown, so each name is tried.
const OPTIONS_FILES: [&str; 2] = [options_file(Layout::Plain), options_file(Layout::Kattis)];

/// Returns the test inputs in `folder` and its subfolders, in natural order (`2.in` before `10.in`). Fails if there are
/// none.
///
/// An input file is named `NAME.in`. In Polygon's layout, its name is a bare number such as `01`. This function also
/// prints a note that lists the files and folders that it skipped.
pub(super) fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut inputs = Vec::new();
    let mut left_out = Vec::new();
    let entries = WalkDir::new(folder).follow_links(true).min_depth(1);
    let mut entries = entries.sort_by_key(|entry| natural_order(entry.file_name())).into_iter();
    while let Some(entry) = entries.next() {
        let (path, is_folder) = match &entry {
            Ok(entry) => (entry.path(), entry.file_type().is_dir()),
            // Skip a link to an ancestor folder: the walk finds that folder's files anyway.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => match error.path().filter(|path| is_no_test(path)) {
                Some(path) => (path, false),
                None => {
                    return Err(Failure::System(clipped(
                        &format!("cannot list the tests: {error}"),
                        500,
                    )));
                }
            },
        };
        let name = path.file_name().unwrap_or_default();
        let extension = path.extension().unwrap_or_default();
        let is_input = extension == "in" || name.as_encoded_bytes().iter().all(u8::is_ascii_digit);
        let is_answer = ANSWER_EXTENSIONS.iter().any(|answers| extension == *answers);
        if is_no_test(path) || !is_folder && !is_input && !is_answer {
            if !OPTIONS_FILES.iter().any(|options| name == *options) {
                left_out.push(shown(path.strip_prefix(folder).unwrap_or(path)));
            }
            if is_folder {
                entries.skip_current_dir();
            }
        } else if is_input && !is_folder {
            inputs.push(path.to_owned());
        }
    }
    if left_out.len() > 10 {
        let others = counted(left_out.drain(9..).count(), "other");
        left_out.push(others);
    }
    if !left_out.is_empty() {
        note(format!(
            "left out of {}, since they are not tests of the problem: {}",
            shown(folder),
            listed(left_out)
        ));
    }
    let none = || {
        Failure::System(format!("{} has no NAME.in files, and none named like 01", shown(folder)))
    };
    if inputs.is_empty() { Err(none()) } else { Ok(inputs) }
}

/// Checks whether `path` should be skipped, either because it is hidden or because its tests are not meant for
/// solutions. A Kattis or Polygon package also has tests for its own tools.
///
/// Kattis keeps the tests of its validators in `invalid_input`, `invalid_output` and `valid_output`. Polygon keeps the
/// tests of its validator and checker in `files/tests`.
fn is_no_test(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    [".", "invalid_input", "invalid_output"].iter().any(|start| name.starts_with(start))
        || path.ends_with("valid_output")
        || path.ends_with("files/tests")
}

/// Returns a sort key that puts `2.in` before `10.in`.
fn natural_order(name: &OsStr) -> Vec<(bool, usize, Vec<u8>)> {
    let runs = name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (!run[0].is_ascii_digit(), run.len(), run.to_vec())).collect()
}

/// Fails if the options file beside `input` shows that the test was generated for rules other than those of `problem`.
pub(super) fn check_options(problem: &impl Format, input: &Path) -> Result<(), Failure> {
    for name in OPTIONS_FILES {
        if let Ok(options) = fs::read_to_string(folder_of(input).join(name))
            && options.trim() != problem.rule_options()
        {
            return Err(Failure::Usage(format!(
                "{} was generated with `{}`; give the same options here",
                shown(input),
                clipped(options.trim(), 60)
            )));
        }
    }
    Ok(())
}
