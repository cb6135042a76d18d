//! `generate`: random legal judge input, or a whole set of tests.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use game_kit::solving::{CaseSolver, Settings};
use game_kit::text::counted;
use judge::{Contest, Generator, Test, test_set};

use crate::args::{self, Layout};
use crate::console::{Console, tell};
use crate::failure::{Failure, Outcome, Status};
use crate::folders::{folder_of, shown};

/// A set of tests is held whole before it is written.
const MOST_IN_A_TEST: u64 = 10_000;

/// A seed short enough to type.
pub(super) fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// `flags` are the options that made the `problem`.
pub(super) fn run<P: Contest>(
    problem: &P,
    flags: &[String],
    args: &args::Generate,
    console: &Console,
) -> Outcome {
    let seed = args.seed.unwrap_or_else(new_seed);
    let mut generator = Generator::new(problem, seed, args.moves_left.clone(), args.uniform)
        .map_err(Failure::Usage)?;
    if args.seed.is_none() {
        tell(format!("seed {seed}"));
    }
    if let Some(folder) = &args.tests {
        return write_tests(problem, flags, folder, seed, args, console);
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
    flags: &[String],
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
    let paths = |name: &str| match args.layout {
        Layout::Plain => ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}"))),
        Layout::Kattis => {
            let group = if name.ends_with("sample") { "sample" } else { "secret" };
            ["in", "ans"].map(|extension| folder.join(format!("data/{group}/{name}.{extension}")))
        }
    };
    let scripts = if args.layout == Layout::Kattis {
        validator(P::STATEMENT.name, flags, folder)?
    } else {
        Vec::new()
    };
    if let Some(taken) = files
        .iter()
        .flat_map(|file| paths(&file.name))
        .chain(scripts.iter().map(|(path, _)| path.clone()))
        .find(|path| path.symlink_metadata().is_ok())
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
    for (path, text) in &scripts {
        write_new(path, text.as_bytes(), 0o777)?;
    }
    let mut solver = CaseSolver::new(problem, Settings::PLAIN);
    for file in files {
        let test = Test::of(&mut solver, &file.positions)?;
        let paths = paths(&file.name);
        for (path, text) in paths.iter().zip([&test.input, test.expected.as_bytes()]) {
            write_new(path, text, 0o666)?;
        }
        console.print(&format!("{}: {}\n", shown(&paths[0]), counted(test.cases.len(), "case")))?;
    }
    Ok(Status::Done)
}

/// The scripts of a package's input validator, which ends with 42 for valid input. It runs `validate`.
fn validator(
    game: &str,
    flags: &[String],
    package: &Path,
) -> Result<Vec<(PathBuf, String)>, Failure> {
    let refuse =
        |cause: String| Failure::System(format!("cannot write the input validator: {cause}"));
    let here = std::env::current_exe().map_err(|error| refuse(error.to_string()))?;
    let [here, flags] = [
        shlex::try_join([&*here.to_string_lossy()]),
        shlex::try_join(flags.iter().map(String::as_str)),
    ]
    .map(|words| words.map_err(|error| refuse(error.to_string())));
    let run = format!(
        "#!/bin/sh\n# It needs {game} on the path, or where it was when it wrote this.\nprogram=$(command -v {game}) || program={}\n\"$program\" validate {} >&2 && exit 42\nexit 43\n",
        here?, flags?
    );
    let folder = package.join("input_validators").join(game);
    Ok(vec![(folder.join("build"), "#!/bin/sh\n".into()), (folder.join("run"), run)])
}

/// `mode` is the file's permissions on Unix.
fn write_new(
    path: &Path,
    bytes: &[u8],
    #[cfg_attr(not(unix), expect(unused))] mode: u32,
) -> Result<(), Failure> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    fs::create_dir_all(folder_of(path))
        .and_then(|()| options.write(true).create_new(true).open(path)?.write_all(bytes))
        .map_err(|error| Failure::System(format!("cannot write {}: {error}", shown(path))))
}
