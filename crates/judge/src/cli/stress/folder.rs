//! `stress --tests`: runs the user's solution on every test in a folder, and prints one line per file. It then shrinks
//! the first failing test to a small example, and prints that example.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use game_shell::text::{BAD, BEST, NOTICE, clipped, counted, duration, paint};
use game_terminal::failure::{Failure, Outcome, Status};
use game_terminal::folders::shown;

use super::referee::{Attempt, Referee};
use super::report;
use super::verdict::{Verdict, words};
use crate::cli::test_folder::{ANSWER_EXTENSIONS, check_options, inputs_in};
use crate::{Cases, Contest, Test};

/// The size limit for one test file. A limit is needed because the whole file and its parsed cases are kept in memory.
const MOST_BYTES: u64 = 64 << 20;

pub(super) fn run<P: Contest>(referee: &mut Referee<'_, P>, folder: &Path) -> Outcome {
    let inputs = inputs_in(folder)?;
    let console = referee.console;
    for input in &inputs {
        check_options(referee.problem, input)?;
    }
    let name = |path: &Path| shown(path.strip_prefix(folder).unwrap_or(path));
    let width = inputs.iter().map(|path| name(path).chars().count()).max().unwrap_or(0);

    let mut passed = 0;
    let mut done = 0;
    let mut flawed = 0;
    let mut first: Option<(Attempt<P>, String)> = None;
    for path in &inputs {
        let start = format!("{:width$}", name(path));
        let attempt = match attempt(referee, path) {
            Ok(None) => break,
            Ok(Some(attempt)) => attempt,
            Err(fault @ Failure::Input { .. }) => {
                console.print(&format!(
                    "{start}  {}\n",
                    paint(NOTICE, "not run: the input is not legal")
                ))?;
                fault.tell();
                done += 1;
                flawed += 1;
                continue;
            }
            Err(failure) => return Err(failure),
        };
        let Attempt { test, run, verdict } = &attempt;
        let verdict_text = verdict.map_or(paint(BEST, "passed"), |verdict| paint(BAD, verdict));
        let cases = counted(test.cases.len(), "case");
        let times = [run.cpu, run.wall].map(duration);
        console.print(&format!(
            "{start}  {cases:>11}  {:>8} CPU  {:>8} wall  {verdict_text}\n",
            times[0], times[1]
        ))?;
        if let Some(flaw) = wrong_answer_beside(path, &test.expected)? {
            console.print(&format!("  {}\n", paint(NOTICE, flaw)))?;
            flawed += 1;
        }
        done += 1;
        passed += usize::from(verdict.is_none());
        // Keep the first failure for the report. If that failure is only a whitespace difference, a later failure of
        // any other kind replaces it.
        let is_worse = |earlier: &Attempt<P>| {
            earlier.verdict == Some(Verdict::Whitespace) && *verdict != earlier.verdict
        };
        if verdict.is_some() && first.as_ref().is_none_or(|(earlier, _)| is_worse(earlier)) {
            first = Some((attempt, format!("in {}", name(path))));
        }
    }

    let flaws = if flawed > 0 {
        format!(
            "; the test data is wrong in {}, unless the tests need other options",
            counted(flawed, "file")
        )
    } else {
        String::new()
    };
    console.print(&format!(
        "passed {passed} of {}{flaws}; {}\n",
        counted(inputs.len(), "file"),
        referee.most_used("file")
    ))?;
    referee.warn_of_memory();
    match first {
        Some((attempt, place)) => {
            console.print("\n")?;
            report::fault(referee, attempt, &place, "", None)
        }
        None if done < inputs.len() => Ok(Status::Interrupted),
        None => Ok(if flawed > 0 { Status::Invalid } else { Status::Done }),
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let refuse = |cause: String| Failure::System(format!("cannot read {}: {cause}", shown(path)));
    if !path.is_file() {
        return Err(refuse("it is not a plain file".into()));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(error.to_string()))?;
    if bytes.len() as u64 > MOST_BYTES {
        Err(refuse(format!("it is over the limit of {} MiB", MOST_BYTES >> 20)))
    } else {
        Ok(bytes)
    }
}

/// Runs the solution on the unmodified file at `path`, and checks its output against the solver's answers. Returns
/// `None` if the user interrupted the run.
fn attempt<P: Contest>(
    referee: &mut Referee<'_, P>,
    path: &Path,
) -> Result<Option<Attempt<P>>, Failure> {
    let input = read(path)?;
    let mut reader =
        Cases::new(referee.problem, &path.to_string_lossy(), Cursor::new(input.clone()));
    reader.is_limited = false;
    let cases = std::iter::from_fn(|| reader.read().transpose()).collect::<Result<_, _>>()?;
    let test = Test::answering(referee.problem, &mut referee.solver, cases, input);
    referee.attempt_test(test)
}

/// Compares the answer files for `input` (such as `1.out` for `1.in`) with the `expected` output, ignoring differences
/// in spacing. Returns a message about the first wrong answer, if there is one.
fn wrong_answer_beside(input: &Path, expected: &str) -> Result<Option<String>, Failure> {
    for path in ANSWER_EXTENSIONS
        .map(|extension| input.with_extension(extension))
        .iter()
        .filter(|path| path.exists())
    {
        let given = String::from_utf8_lossy(&read(path)?).into_owned();
        let [given, right] = [given.trim_start_matches('\u{feff}'), expected].map(words);
        if let Some(at) =
            (0..given.len().max(right.len())).find(|&at| given.get(at) != right.get(at))
        {
            let [given, right] = [given, right].map(|lines| {
                lines.get(at).map_or("nothing".into(), |line| format!("`{}`", clipped(line, 40)))
            });
            let name = shown(Path::new(path.file_name().unwrap_or_default()));
            return Ok(Some(format!(
                "the folder's own {name} is wrong: for case {} it has {given}, where {right} is right",
                at + 1
            )));
        }
    }
    Ok(None)
}
