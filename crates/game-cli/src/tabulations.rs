//! `table`, which values every position once and stores that, and `--table`, which answers from such a file.
//!
//! The file is a stored [`Tabulation`](search::Tabulation::write). Its label is words with a blank between them: the build of
//! the program, its name, and then the cases as a journal has them. A table of every index has the word `all` and the start.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use clap::Args;
use game_shell::erased::Position;
use game_shell::names::START;
use game_shell::problem::{AnyProblem, OTHER_BUILD, Problem};
use game_shell::report::Stop;
use game_shell::solving::CaseSolver;
use game_shell::text::{clipped, counted};
use game_terminal::args::SearchOptions;
use game_terminal::args::values::written_path;
use game_terminal::cases::Cases;
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome, Status};
use game_terminal::folders::{destination, folder_of, publish, shown};
use game_terminal::process::quoted;
use search::{Algorithm, Census, TableError, table_label};
use serde_json::json;

use crate::erased::Extent;
use crate::problem::OwnGame;

const EVERY_INDEX: &str = "all";

#[derive(Args)]
pub(crate) struct TableArgs {
    /// The positions that all others follow from [default: standard input if it is redirected, or else the start]
    #[arg(value_name = "FILE")]
    pub positions: Option<PathBuf>,
    /// Where to write the table
    #[arg(id = "table::output", long = "output", value_name = "FILE", value_parser = written_path())]
    output: PathBuf,
    /// Print the census as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: SearchOptions,
}

pub(crate) fn write(cases: Cases, args: &TableArgs, console: &Console) -> Outcome {
    let cannot_write = |error: io::Error| {
        Failure::System(format!("cannot write the table {}: {error}", shown(&args.output)))
    };
    let path = destination(("table", b"TABLE\n"), &args.output).map_err(cannot_write)?;
    let mut draft = tempfile::tempfile_in(folder_of(&path)).map_err(cannot_write)?;
    let problem = &cases.problem.clone();
    let game: &OwnGame = problem.typed();
    let extent = extent(game, cases.all(console)?);
    let label = label(game, &extent).map_err(|cause| cannot_write(io::Error::other(cause)))?;

    console.interrupt.catch();
    let mut solver =
        CaseSolver::new(problem, args.limits.settings(game, Algorithm::Tuned, console));
    let written = solver.with(&problem.start(), |engine, _| {
        game.erased.typed_calls.write_tabulation(engine, &extent, &label, &mut draft)
    });
    let census = match written {
        Err(Stop::Unproven(_)) => {
            console.warn("no table was written: it was stopped before all positions were valued");
            return Ok(Status::Unproven);
        }
        census => census?.map_err(cannot_write)?,
    };
    // Where the index is too large, the solver files the positions under their keys. A file holds no keys, so without
    // starts to play from, a reader could not tell which value belongs to which position.
    if matches!(extent, Extent::EveryIndex)
        && !is_by_index(&mut draft, &label).map_err(cannot_write)?
    {
        let cause = "the game's index does not fit in the memory cap; give a larger --memory";
        return Err(cannot_write(io::Error::other(cause)));
    }
    publish(draft, &path).map_err(cannot_write)?;
    console.print(&report(problem, &census, args.json))?;
    Ok(Status::Done)
}

/// Every index, if the game gives the position at an index. Otherwise all that can follow the `cases`.
fn extent(game: &OwnGame, cases: Vec<Position>) -> Extent {
    let rules = game.rules();
    if (0..rules.index_count()).any(|index| rules.position_at(index).is_some()) {
        Extent::EveryIndex
    } else {
        Extent::Following(cases)
    }
}

/// The label from which [`read`] learns the `extent`, or why it could not.
fn label(game: &OwnGame, extent: &Extent) -> Result<String, String> {
    let mut words = vec![game.build().to_owned(), game.name().to_owned()];
    match extent {
        Extent::EveryIndex => {
            words.extend([EVERY_INDEX.into(), game.case_word(&game.erased.start)]);
        }
        Extent::Following(starts) if starts.is_empty() => {
            return Err("the input has no positions".into());
        }
        Extent::Following(starts) => {
            for start in starts {
                let word = game.case_word(start);
                if game.read_case(&word).is_none() {
                    let text = clipped(start.origin().unwrap_or(START), 60);
                    return Err(format!(
                        "the game does not read its own text `{text}` as the same position"
                    ));
                }
                words.push(word);
            }
        }
    }
    Ok(words.join(" "))
}

/// Does the header of a `file` that was just written with this `label` say that the index is used?
fn is_by_index(file: &mut File, label: &str) -> io::Result<bool> {
    const MOST_BYTES_BESIDE_THE_LABEL: usize = 32;
    let mut header = Vec::new();
    file.rewind()?;
    file.take((label.len() + MOST_BYTES_BESIDE_THE_LABEL) as u64).read_to_end(&mut header)?;
    // The flag is the fourth number after the NUL that ends the label. A number in LEB128 ends with a byte below 128.
    let numbers = header.into_iter().skip_while(|&byte| byte != 0).skip(1);
    Ok(numbers.filter(|&byte| byte < 128).nth(3) == Some(1))
}

fn report(
    problem: &Problem,
    Census { wins, draws, losses, longest, .. }: &Census<Position>,
    as_json: bool,
) -> String {
    let positions = wins + draws + losses;
    if as_json {
        let longest = longest.as_ref().map(|longest| longest.1);
        return format!(
            "{}\n",
            json!({ "positions": positions, "wins": wins, "draws": draws, "losses": losses, "longest": longest })
        );
    }
    let example = longest.iter().map(|(position, moves)| {
        let now = problem.situation(position);
        let text = problem.rules().write_position(position);
        let text = text
            .map(|text| format!("\n--position {}\n", quoted(text.as_ref())))
            .unwrap_or_default();
        format!(
            "\nThe longest win takes {}, both sides' counted. {} to move:\n\n{}{text}",
            counted(*moves, "move"),
            now.who(),
            now.draw()
        )
    });
    format!(
        "{}: the player to move wins {wins}, draws {draws} and loses {losses}.\n",
        counted(positions, "position")
    ) + &example.collect::<String>()
}

/// Makes the game's solvers answer from the table at `path`.
pub(crate) fn read(game: &OwnGame, path: &Path, memory: usize) -> Result<(), Failure> {
    let read = || -> Result<(), Box<dyn std::error::Error>> {
        if fs::metadata(path).map(|file| !file.is_file() || file.len() > memory as u64)? {
            return Err("it is not a plain file that fits in the memory cap".into());
        }
        let bytes = fs::read(path)?;
        let [build, name, cases @ ..] = &table_label(&bytes)?.split(' ').collect::<Vec<_>>()[..]
        else {
            return Err(TableError::Damaged.into());
        };
        let after_every_index = cases.strip_prefix(&[EVERY_INDEX]);
        let starts: Option<Vec<_>> =
            after_every_index.unwrap_or(cases).iter().map(|word| game.read_case(word)).collect();
        let starts = starts
            .filter(|_| *name == game.name())
            .ok_or("it was made for another game, or with other options or rules")?;
        if !game.trusts(build) {
            return Err(OTHER_BUILD.into());
        }
        let extent = match after_every_index {
            Some(_) => Extent::EveryIndex,
            None => Extent::Following(starts),
        };
        Ok(game.erased.typed_calls.read_tabulation(&extent, &bytes, memory)?)
    };
    read()
        .map_err(|cause| Failure::System(format!("cannot use the table {}: {cause}", shown(path))))
}
