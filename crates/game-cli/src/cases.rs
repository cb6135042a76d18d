//! The cases of a file, or of standard input.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use game_kit::internal::{FAINT, counted, paint, visible};
use judge::{CaseOf, Cases, Format};

use crate::console::{Console, tell};
use crate::failure::Failure;

/// No file, or `-`, is standard input. Unless the search `is_limited`, a hopeless case is refused.
pub(crate) fn open<'a, P: Format>(
    problem: &'a P,
    file: Option<&Path>,
    is_limited: bool,
) -> Result<Cases<'a, P>, Failure> {
    let mut cases = match file.filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let name = path.to_string_lossy();
            let refuse =
                |cause: String| Failure::System(format!("cannot read {}: {cause}", visible(&name)));
            if path.is_dir() {
                return Err(refuse("it is a folder; name a file in it".into()));
            }
            Cases::new(problem, &name, File::open(path).map_err(|error| refuse(error.to_string()))?)
        }
        None => {
            let mut cases = Cases::new(problem, "<stdin>", io::stdin());
            cases.input.is_typed = io::stdin().is_terminal();
            cases
        }
    };
    if cases.input.is_typed {
        tell(paint(FAINT, P::PROMPT));
    }
    cases.is_limited = is_limited;
    Ok(cases)
}

/// Says what the reader skipped after the last case, if anything.
pub(crate) fn warn<P: Format>(cases: &mut Cases<'_, P>, console: &Console) {
    cases.input.warning.take().into_iter().for_each(|warning| console.warn(warning));
}

/// The case with this number, reading no further.
pub(crate) fn nth<P: Format>(
    mut cases: Cases<'_, P>,
    number: u64,
    console: &Console,
) -> Result<CaseOf<P>, Failure> {
    // Only the chosen case is searched.
    let is_limited = cases.is_limited;
    loop {
        cases.is_limited = is_limited || cases.count + 1 < number;
        match console.interrupt.while_idle(|| cases.read())? {
            Some(case) if cases.count == number => return Ok(case),
            Some(_) => {}
            None => {
                let has = counted(cases.count, "case");
                return Err(Failure::Usage(format!(
                    "there is no case {number}: the input has {has}"
                )));
            }
        }
    }
}
