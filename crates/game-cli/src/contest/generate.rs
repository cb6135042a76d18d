//! `generate`: random legal judge input, or a whole set of tests.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;

use game_kit::solving::{CaseSolver, Settings};
use game_kit::text::counted;
use judge::{Contest, Generator, Test, test_set};

use crate::args;
use crate::console::{Console, tell};
use crate::failure::{Failure, Outcome, Status};
use crate::folders::shown;

/// A set of tests is held whole before it is written.
const MOST_IN_A_TEST: u64 = 10_000;

/// A seed short enough to type.
pub(super) fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

pub(super) fn run<P: Contest>(problem: &P, args: &args::Generate, console: &Console) -> Outcome {
    let seed = args.seed.unwrap_or_else(new_seed);
    let mut generator = Generator::new(problem, seed, args.moves_left.clone(), args.uniform)
        .map_err(Failure::Usage)?;
    if args.seed.is_none() {
        tell(format!("seed {seed}"));
    }
    if let Some(folder) = &args.tests {
        return write_tests(problem, folder, seed, args, console);
    }
    let (mut text, mut has_warned) = (String::new(), false);
    let write = |text: &str| console.progress.hidden(|| io::stdout().write_all(text.as_bytes()));
    for index in 0..args.count {
        let case = generator.case().map_err(Failure::Usage)?;
        if !has_warned && let Some(fault) = problem.beyond_limits(&case).first() {
            let number = index + 1;
            console.warn(format!("case {number} is the first outside the judge's limits: {fault}"));
            has_warned = true;
        }
        problem.write_case(&case, index, args.count, &mut text);
        if text.len() > 1 << 14 {
            write(&std::mem::take(&mut text))?;
            console.progress.show(|| format!("{} written", counted(index, "case")));
        }
    }
    write(&(text + P::ending(args.count)))?;
    Ok(Status::Done)
}

fn write_tests<P: Contest>(
    problem: &P,
    folder: &Path,
    seed: u64,
    args: &args::Generate,
    console: &Console,
) -> Outcome {
    if !(1..=MOST_IN_A_TEST).contains(&args.count) {
        return Err(Failure::Usage(format!("with --tests, --count can be 1 to {MOST_IN_A_TEST}")));
    }
    let tick = |step: &str| console.progress.show(|| step.into());
    let files = test_set(problem, seed, args.moves_left.clone(), args.count as usize, tick)
        .map_err(Failure::Usage)?;
    let paths =
        |name: &str| ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")));
    if let Some(taken) =
        files.iter().flat_map(|file| paths(&file.name)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Failure::System(format!(
            "{} is there already, so nothing was written; choose another folder",
            shown(&taken)
        )));
    }
    if let Some(fault) = files
        .iter()
        .flat_map(|file| &file.positions)
        .find_map(|case| problem.beyond_limits(case).pop())
    {
        console.warn(format!("some cases are outside the judge's limits: {fault}"));
    }
    let refuse = |path: &Path, error: io::Error| {
        Failure::System(format!("cannot write {}: {error}", shown(path)))
    };
    fs::create_dir_all(folder).map_err(|error| refuse(folder, error))?;
    let mut solver = CaseSolver::new(problem, Settings::PLAIN);
    for file in files {
        let test = Test::of(&mut solver, &file.positions)?;
        let paths = paths(&file.name);
        for (path, text) in paths.iter().zip([&test.input, test.expected.as_bytes()]) {
            File::create_new(path)
                .and_then(|mut file| file.write_all(text))
                .map_err(|error| refuse(path, error))?;
        }
        console.print(&format!("{}: {}\n", shown(&paths[0]), counted(test.cases.len(), "case")))?;
    }
    Ok(Status::Done)
}
