//! `table`, which values every position once and stores that, and `--table`, which answers from such a file.
//!
//! The file is a stored [`Tabulation`](search::Tabulation::write). Its label is words with a blank between them: the build of
//! the program, its name, and then the cases as a journal has them. A table of every index has the word `all` and the start.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;
use game_shell::erased::Position;
use game_shell::problem::{AnyProblem, OTHER_BUILD, Problem};
use game_shell::report::Stop;
use game_shell::solving::CaseSolver;
use game_shell::text::counted;
use game_terminal::args::SearchOptions;
use game_terminal::args::values::written_path;
use game_terminal::cases::Cases;
use game_terminal::console::Console;
use game_terminal::failure::{Failure, Outcome, Status};
use game_terminal::folders::{destination, folder_of, publish, shown};
use game_terminal::process::quoted;
use search::{Algorithm, Census, TableError, table_label};
use serde_json::json;

use crate::problem::OwnGame;

const EVERY_INDEX: &str = "all";

#[derive(Args)]
pub(crate) struct Table {
    /// The positions that all others follow from [default: standard input if it is redirected, or else the start]
    #[arg(value_name = "FILE")]
    pub positions: Option<PathBuf>,
    /// Where to write the table
    #[arg(id = "table output", long = "output", value_name = "FILE", value_parser = written_path())]
    output: PathBuf,
    /// Print the census as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: SearchOptions,
}

pub(crate) fn write(cases: Cases, args: &Table, console: &Console) -> Outcome {
    let cannot_write = |error: io::Error| {
        Failure::System(format!("cannot write the table {}: {error}", shown(&args.output)))
    };
    let path = destination(("table", b"TABLE\n"), &args.output).map_err(cannot_write)?;
    let mut draft = tempfile::tempfile_in(folder_of(&path)).map_err(cannot_write)?;
    let problem = &cases.problem.clone();
    let mut starts = cases.all(console)?;
    let OwnGame { erased, .. } = problem.typed();
    let mut words: Vec<String> = starts.iter().map(|start| problem.case_word(start)).collect();
    if (0..erased.rules.index_count()).any(|index| erased.rules.position_at(index).is_some()) {
        starts = Vec::new();
        words = vec![EVERY_INDEX.into(), problem.case_word(&erased.start)];
    } else if starts.is_empty() {
        return Err(cannot_write(io::Error::other("the input has no positions")));
    }
    let label = format!("{} {} {}", problem.build(), problem.name(), words.join(" "));

    console.interrupt.catch();
    let mut solver = CaseSolver::new(problem, args.limits.settings(Algorithm::Tuned, console));
    let written = solver.with(&problem.start(), |engine, _| {
        erased.typed_calls.write_table(engine, &starts, &label, &mut draft)
    });
    let census = match written {
        Err(Stop::Unproven(_)) => {
            console.warn("no table was written: it was stopped before all positions were valued");
            return Ok(Status::Unproven);
        }
        census => census?.map_err(cannot_write)?,
    };
    publish(draft, &path).map_err(cannot_write)?;
    console.print(&report(problem, &census, args.json))?;
    Ok(Status::Done)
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
        let rest = cases.strip_prefix(&[EVERY_INDEX]);
        let starts: Option<Vec<_>> =
            rest.unwrap_or(cases).iter().map(|word| game.read_case(word)).collect();
        let starts = starts
            .filter(|_| *name == game.name())
            .ok_or("it was made for another game, or with other options or rules")?;
        if !game.trusts(build) {
            return Err(OTHER_BUILD.into());
        }
        Ok(game.erased.typed_calls.read_table(
            if rest.is_some() { &[] } else { &starts },
            &bytes,
            memory,
        )?)
    };
    read()
        .map_err(|cause| Failure::System(format!("cannot use the table {}: {cause}", shown(path))))
}
