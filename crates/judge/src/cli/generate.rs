//! The `generate` command, which writes random legal judge input or a whole set of tests.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use game_shell::solving::{CaseSolver, Settings};
use game_shell::text::counted;
use game_terminal::console::{Console, tell};
use game_terminal::failure::{Failure, Outcome, Status};
use game_terminal::folders::{folder_of, shown};

use super::test_folder::options_file;
use crate::cli::args::{self, Layout};
use crate::{Contest, Generator, Test, TestFile, test_set};

/// The largest `--count` allowed with `--tests`. The limit exists because the whole set is built in memory before it is
/// written.
const MOST_IN_A_TEST: u64 = 10_000;
const SHEBANG: &str = "#!/bin/sh\n";

/// Returns a random seed that is short enough to type.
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
    let mut text = String::new();
    let mut has_warned = false;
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
    if let Some(fault) = files
        .iter()
        .flat_map(|file| &file.positions)
        .find_map(|case| problem.beyond_limits(case).pop())
    {
        console.warn(format!("some cases are outside the judge's limits: {fault}"));
    }
    let mut solver = CaseSolver::new(&problem.erased(), Settings::PLAIN);
    let options = problem.rule_options();
    let mut contents = BTreeMap::new();
    let mut report = String::new();
    for TestFile { name, positions } in files {
        let (folder, answers) = match args.layout {
            Layout::Plain => (folder.into(), "out"),
            Layout::Kattis if name.ends_with("sample") => (folder.join("data/sample"), "ans"),
            Layout::Kattis => (folder.join("data/secret"), "ans"),
        };
        let test = Test::of(problem, &mut solver, &positions)?;
        let input = folder.join(name + ".in");
        report += &format!("{}: {}\n", shown(&input), counted(positions.len(), "case"));
        contents
            .extend([(input.with_extension(answers), test.expected.into()), (input, test.input)]);
        if !options.is_empty() {
            contents.insert(folder.join(options_file(args.layout)), format!("{options}\n").into());
        }
    }
    if args.layout == Layout::Kattis {
        let name = P::NAME;
        let scripts = folder.join("input_validators").join(P::NAME);
        contents.extend([
            (scripts.join("build"), SHEBANG.into()),
            (scripts.join("run"), validator(name, &options)?.into()),
        ]);
    }
    write_all_or_none(&contents)?;
    console.print(&report)?;
    Ok(Status::Done)
}

/// Returns the shell script that validates input in a problem package for the Kattis online judge. The script's exit
/// status is 42 for valid input, 43 for invalid input, and 1 if the check could not be run.
fn validator(game: &str, options: &str) -> io::Result<String> {
    let here = std::env::current_exe()?;
    let here = shlex::try_quote(here.to_str().unwrap_or(game)).map_err(io::Error::other)?;
    Ok(format!(
        r#"{SHEBANG}# Runs {game} from PATH, or else the executable that generated this script.
program=$(command -v {game}) || program={here}
input=$(mktemp) && trap 'rm -f "$input"' EXIT && cat > "$input" || exit 1
if grep -q "$(printf '\r')" "$input"; then
    echo "a line ends in CRLF, and a package needs LF" >&2
    exit 43
fi
"$program" validate {options} < "$input" >&2
case $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac
"#
    ))
}

/// Creates a new file for each entry of `contents`. If a file already exists or a write fails, removes the files
/// created so far.
fn write_all_or_none(contents: &BTreeMap<PathBuf, Vec<u8>>) -> Result<(), Failure> {
    let mut made = Vec::new();
    for (path, bytes) in contents {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if bytes.starts_with(SHEBANG.as_bytes()) { 0o777 } else { 0o666 },
        );
        let file = fs::create_dir_all(folder_of(path))
            .and_then(|()| options.write(true).create_new(true).open(path));
        made.extend(file.is_ok().then_some(path));
        if let Err(error) = file.and_then(|mut file| file.write_all(bytes)) {
            for path in &made {
                let _ = fs::remove_file(path);
            }
            return Err(Failure::System(match error.kind() {
                io::ErrorKind::AlreadyExists => format!(
                    "{} is there already, so nothing was written; choose another folder",
                    shown(path)
                ),
                _ => format!("cannot write {}, so nothing was written: {error}", shown(path)),
            }));
        }
    }
    Ok(())
}
