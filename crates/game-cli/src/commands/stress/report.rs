//! Shows a fault, and saves the file that brings it out.

use std::ffi::OsStr;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use game_kit::Notation;
use game_kit::internal::{BAD, clipped, counted, duration, paint, visible};
use judge::{Contest, Move, Position};

use super::shrink::Shrunk;
use super::verdict::{Verdict, lines};
use super::{Attempt, Judge};
use crate::args::Stress;
use crate::failure::Failure;

pub(super) fn write<P: Contest>(
    judge: &mut Judge<'_, P>,
    args: &Stress,
    (seed, round): (u64, u64),
    verdict: Verdict,
    Shrunk { attempt, needs_company, is_finished }: &Shrunk<P>,
) -> Result<(), Failure> {
    let size = counted(attempt.cases.len(), "case");
    let mut text = format!("{} in round {round}, shrunk to {size}\n", paint(BAD, verdict));
    if !is_finished {
        text += "Shrinking stopped early, so there may be a simpler file.\n";
    }
    text += match verdict {
        _ if !needs_company => "",
        Verdict::TimeLimit => {
            "No case is too slow alone: their times add up, or state leaks between cases.\n"
        }
        Verdict::Whitespace => "No case fails alone: look at what you print between cases.\n",
        _ => "No case fails alone, so state leaks between cases: reset all that a case changes.\n",
    };
    text += &details(judge, attempt, verdict);

    let saved = save(&args.save, &attempt.input, &attempt.expected);
    if let Ok([input, output]) = &saved {
        let [input, output] = [input, output].map(|path| quoted(path.as_os_str()));
        let solution: Vec<String> = args.command.iter().map(|word| quoted(word)).collect();
        let _ = writeln!(
            text,
            "\nsaved:  {input} and {output}\nrun it: {} < {input}",
            solution.join(" ")
        );
    }
    let mut words: Vec<String> = std::env::args_os().map(|word| quoted(&word)).collect();
    if args.seed.is_none() {
        words.insert(2, format!("--seed {seed}"));
    }
    judge.console.print(&format!("{text}repeat: {}\n", words.join(" ")))?;
    saved.map(drop).map_err(|error| {
        let folder = visible(&args.save.to_string_lossy());
        Failure::System(format!(
            "cannot save the failing case in {folder}: {error}; choose a folder with --save"
        ))
    })
}

/// The boards, and what went wrong.
fn details<P: Contest>(judge: &mut Judge<'_, P>, attempt: &Attempt<P>, verdict: Verdict) -> String {
    let mut text = String::new();
    for (number, case) in (1..).zip(&attempt.cases) {
        let now = judge.problem.situation(&case.position);
        let (who, board) = (now.who(), now.draw());
        let _ = write!(text, "\nCase {number}: {who} to move\n{board}");
    }
    let output = String::from_utf8_lossy(&attempt.run.output);
    let (expected, found) = (lines(&attempt.expected), lines(&output));
    let at = expected.iter().zip(&found).take_while(|(expected, found)| expected == found).count();
    if matches!(verdict, Verdict::WrongAnswer | Verdict::Whitespace | Verdict::NoOutput) {
        let show = |lines: &[&str]| match lines.get(at) {
            None => "(nothing)".into(),
            Some(line) if verdict == Verdict::Whitespace || line.is_empty() => {
                format!("\"{}\"", clipped(line, 60))
            }
            Some(line) => clipped(line, 60),
        };
        let place = if expected.len().max(found.len()) > 1 {
            format!("On line {} of the output:\n", at + 1)
        } else {
            String::new()
        };
        let _ =
            writeln!(text, "\n{place}expected: {}\nyours:    {}", show(&expected), show(&found));
    }
    let case = attempt.cases.get(expected[..at].iter().filter(|line| !line.is_empty()).count());
    match (verdict, case, found.get(at)) {
        (Verdict::WrongAnswer, Some(case), Some(line)) => {
            text += &worth(judge, &case.position, [expected[at], line]).unwrap_or_default();
        }
        (Verdict::TimeLimit, ..) => {
            let _ =
                writeln!(text, "\nIt was still running after {}.", duration(judge.runner.timeout));
        }
        _ => {}
    }

    let errors = String::from_utf8_lossy(&attempt.run.errors);
    let errors: Vec<&str> = errors.trim().lines().collect();
    if !errors.is_empty() {
        text += "\nIts last error output:\n";
        for line in &errors[errors.len().saturating_sub(8)..] {
            let _ = writeln!(text, "  {}", clipped(&line.replace('\t', " "), 120));
        }
    }
    text
}

/// What the position is worth, and the move that the user's line names, if it names one.
fn worth<P: Contest>(
    judge: &mut Judge<'_, P>,
    position: &Position<P>,
    [expected, found]: [&str; 2],
) -> Option<String> {
    let (analysis, now) = (judge.solver.analyze(position).ok()?, judge.problem.situation(position));
    let name = |mv: Move<P>| now.move_name(mv);
    let [expected, found] = [expected, found]
        .map(|line| now.game.read_move(position, line.split_inclusive(')').next()?));
    let yours = match (expected, found) {
        (_, None) => String::new(),
        (_, Some(Err(reason))) => format!(" Your move is not legal: {reason}."),
        (Some(Ok(right)), Some(Ok(mv))) if mv == right => {
            " Your move is right; the rest is not.".into()
        }
        (expected, Some(Ok(mv))) => {
            let &(_, value) = analysis.moves.iter().find(|(other, _)| *other == mv)?;
            match expected {
                Some(Ok(right)) if value == analysis.value => {
                    format!(" Your {} is as good, but {} comes first.", name(mv), name(right))
                }
                _ => format!(" After your {}, {}.", name(mv), now.verdict(value)),
            }
        }
    };
    Some(format!("With best play {}.{yours}\n", now.verdict(analysis.value)))
}

/// Saves under the first of `failure`, `failure-2`, … that is free for both files.
fn save(folder: &Path, input: &str, expected: &str) -> io::Result<[PathBuf; 2]> {
    fs::create_dir_all(folder)?;
    let folder = if folder == Path::new(".") { Path::new("") } else { folder };
    let paths = |number: u32| {
        let stem = if number == 1 { "failure".into() } else { format!("failure-{number}") };
        ["in", "out"].map(|extension| folder.join(format!("{stem}.{extension}")))
    };
    let is_free = |paths: &[PathBuf; 2]| paths.iter().all(|path| path.symlink_metadata().is_err());
    let paths = (1..u32::MAX).map(paths).find(is_free).ok_or(io::ErrorKind::AlreadyExists)?;
    for (path, text) in paths.iter().zip([input, expected]) {
        File::create_new(path)?.write_all(text.as_bytes())?;
    }
    Ok(paths)
}

/// One word for a shell. Control characters and bytes that are not UTF-8 are spelled out.
fn quoted(word: &OsStr) -> String {
    match word.to_str().filter(|&text| visible(text) == text) {
        Some(text) => shlex::try_quote(text).map_or_else(|_| text.into(), String::from),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
