//! The `validate` command, which checks files against the judge's exact format and limits.

use std::path::Path;

use game_shell::text::counted;
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome, Status};
use game_terminal::source::Source;

use super::reading;
use super::test_folder::{check_options, inputs_in};
use crate::Format;
use crate::cli::args::Validate;

pub(super) fn run<P: Format>(problem: &P, args: &Validate, console: &Console) -> Outcome {
    if args.paths.is_empty() {
        return validate(problem, None, console);
    }
    // Report an unreadable file and count it as invalid, so that the remaining files are still checked.
    let reported = |outcome: Outcome| match outcome {
        Err(failure @ Failure::System(_)) => {
            failure.tell();
            Ok(Status::Invalid)
        }
        outcome => outcome,
    };
    let mut files = 0;
    let mut valid = 0;
    for path in &args.paths {
        let inputs = if path.is_dir() { inputs_in(path) } else { Ok(vec![path.clone()]) };
        let inputs = inputs.map_or_else(
            |failure| vec![Err(failure)],
            |inputs| inputs.into_iter().map(Ok).collect(),
        );
        for input in inputs {
            let status =
                reported(input.and_then(|input| validate(problem, Some(&input), console)))?;
            files += 1;
            valid += u64::from(status == Status::Done);
        }
    }
    if files > 1 || args.paths[0].is_dir() {
        console.print(&format!("{valid} of {} valid\n", counted(files, "file")))?;
    }
    Ok(if valid == files { Status::Done } else { Status::Invalid })
}

fn validate<P: Format>(problem: &P, path: Option<&Path>, console: &Console) -> Outcome {
    path.map(|path| check_options(problem, path)).transpose()?;
    let mut cases = reading::cases(problem, Source::open(path, P::STATEMENT.prompt)?);
    let name = cases.input.name().to_owned();
    let mut faults: u64 = 0;
    cases.validate(|(line, fault)| {
        faults += 1;
        console.print(&format!("{name}:{line}: {fault}\n"))
    })?;
    console.print(&match faults {
        0 => format!("{name}: valid, {}\n", counted(cases.count, "case")),
        _ => format!("{name}: not valid, {}\n", counted(faults, "fault")),
    })?;
    Ok(if faults == 0 { Status::Done } else { Status::Invalid })
}
