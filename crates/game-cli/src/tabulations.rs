//! The `table` command, which computes the value of every position and stores the values in a file, and the `--table`
//! option, which answers from such a file.
//!
//! The file is in the format of [`Tabulation::write`](search::Tabulation::write). That format includes a *label*, which
//! is free text in the header. Here the label consists of these words, separated by spaces:
//!
//! 1. The build identifier, which is normally a hash of the program's executable.
//! 2. The program's name.
//! 3. The `case_word` of each input position. This is a single word that encodes the game's options and the position.
//!
//! If the game implements `Game::position_at`, which converts an index to a position, the table covers every index and
//! ignores the input positions. Item 3 is then the word `all`, followed by the `case_word` of the game's default
//! starting position.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use game_shell::erased::Position;
use game_shell::names::START;
use game_shell::problem::{AnyProblem, OTHER_BUILD};
use game_shell::report::{Stop, reply};
use game_shell::situation::{Situation, repeats};
use game_shell::solving::CaseSolver;
use game_shell::text::{clipped, counted};
use game_terminal::args::SearchOptions;
use game_terminal::args::values::written_path;
use game_terminal::cases::Cases;
use game_terminal::console::{Console, tell};
use game_terminal::failure::{Failure, Outcome, Status};
use game_terminal::folders::{destination, folder_of, publish, shown};
use game_terminal::process::quoted;
use search::{Algorithm, Census, TableError, table_label};
use serde_json::json;

use crate::erased::{Extent, Tabulated, Untabulated};
use crate::index_memory::{shortage, uses_retrograde_analysis};
use crate::listing::{Format, Listing};
use crate::needs::Checks;
use crate::problem::OwnGame;

const EVERY_INDEX: &str = "all";

#[derive(Args)]
pub(crate) struct TableArgs {
    /// The starting positions [default: standard input if it is redirected, or else the start]
    #[arg(value_name = "FILE")]
    pub positions: Option<PathBuf>,
    /// Where to write the table
    #[arg(id = "table::output", long = "output", value_name = "FILE", value_parser = written_path())]
    #[arg(required_unless_present = "table::list")]
    output: Option<PathBuf>,
    /// Print every position with its value and best move; the totals then go to standard error
    #[arg(id = "table::list", long = "list")]
    list: bool,
    /// Print the totals, or each line of the list, as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: SearchOptions,
}

pub(crate) fn run(cases: Cases, args: &TableArgs, console: &Console) -> Outcome {
    let problem = &cases.problem.clone();
    let game: &OwnGame = problem.typed();
    let settings = args.limits.settings(game, Algorithm::Tuned, console);
    let cases = cases.all(console)?;
    let unfinished =
        cases.iter().chain([&game.start]).find(|at| game.rules().outcome(at).is_none()).cloned();
    let extent = extent(game, cases, unfinished.as_ref(), settings.memory)?;
    let draft =
        args.output.as_deref().map(|output| Draft::new(output, game, &extent)).transpose()?;

    console.interrupt.catch();
    let mut solver = CaseSolver::new(problem, settings);
    let table = solver.with(&game.start, |engine, _| {
        game.erased.typed_calls.tabulate(engine, &extent).map_err(|cause| match cause {
            Untabulated::Fault(finding) => {
                Stop::Failed(game.erased.describe(&finding, &game.start))
            }
            Untabulated::Stopped(stop) => stop,
        })
    });
    let Ok(table) = reply(table)? else {
        console.warn("no table was written: the search stopped before it solved every position");
        return Ok(Status::Unproven);
    };
    let census = match draft {
        Some(draft) => draft.publish(&*table, &extent)?,
        None => table.write(&extent, "", &mut io::sink())?,
    };
    // Values are verified against the rules whenever they rely on the game's index. That happens in two cases:
    // - The table covers every index. The file then stores the values by index, even if the solver used keys.
    // - The solver itself stored the values by index.
    let is_verified = matches!(extent, Extent::EveryIndex) || table.is_by_index();
    let basis = if is_verified { Basis::Verified } else { Basis::Key };
    if !args.list {
        let report =
            if args.json { json_report(&census, basis) } else { report(game, &census, basis) };
        console.print(&report)?;
        return Ok(Status::Done);
    }
    console.progress.hidden(|| tell(summary(game, &census, basis)));
    let format = if args.json { Format::Json } else { Format::Text };
    Listing { game, table: &*table, solver, unfinished, format }.print(&extent, console)
}

/// Chooses the positions to put in the table. If the game implements `position_at`, the table covers the position at
/// every index. Otherwise it covers all positions reachable from `cases`.
///
/// Fails if the solver must store an entry for every index, and those entries do not fit in `memory`.
fn extent(
    game: &OwnGame,
    cases: Vec<Position>,
    unfinished: Option<&Position>,
    memory: usize,
) -> Result<Extent, Failure> {
    let rules = game.rules();
    let has_position_at = || game.erased.typed_calls.has_position_at();
    if let Some(position) = unfinished
        && let Some(shortage) = shortage(rules, position, memory)
        // The shortage is harmless if the solver can store the values by key instead. It can do so only if the game has
        // cycles, does not use retrograde analysis, and does not implement `position_at`.
        && (!repeats(rules, position)
            || uses_retrograde_analysis(rules, position)
            || has_position_at())
    {
        return Err(Failure::System(format!("cannot make the table: {shortage}")));
    }
    if has_position_at() {
        Ok(Extent::EveryIndex)
    } else if cases.is_empty() {
        Err(Failure::System("cannot make the table: the input has no positions".into()))
    } else {
        Ok(Extent::Following(cases))
    }
}

/// A table that is being written to a temporary file. It appears at the output path only when it is complete.
struct Draft<'a> {
    /// The output path as the user gave it, for messages.
    output: &'a Path,
    /// The path to write to: `output`, with symbolic links resolved.
    path: PathBuf,
    file: File,
    label: String,
}

impl<'a> Draft<'a> {
    /// Creates the temporary file. An existing file at `output` may be replaced only if it is empty, or is a table for
    /// the same game and input positions. Any other existing file is an error.
    fn new(output: &'a Path, game: &OwnGame, extent: &Extent) -> Result<Self, Failure> {
        let open = || {
            let path = destination(("table", b"TABLE\n"), output)?;
            let label = label(game, extent).map_err(io::Error::other)?;
            if path.exists() && !is_empty_or_about(&path, &label)? {
                return Err(io::Error::other(
                    "the file that is there is not a table about just this game and these cases; remove it, or choose another name",
                ));
            }
            let file = tempfile::tempfile_in(folder_of(&path))?;
            Ok(Self { output, path, file, label })
        };
        open().map_err(|error| cannot_write(output, &error))
    }

    fn publish(
        mut self,
        table: &dyn Tabulated,
        extent: &Extent,
    ) -> Result<Census<Position>, Failure> {
        let written = table.write(extent, &self.label, &mut self.file);
        let published = written.and_then(|census| publish(self.file, &self.path).map(|()| census));
        published.map_err(|error| cannot_write(self.output, &error))
    }
}

fn cannot_write(output: &Path, error: &io::Error) -> Failure {
    Failure::System(format!("cannot write the table {}: {error}", shown(output)))
}

/// Returns true if the file is empty, or is a table whose label matches `label` apart from the build identifier.
fn is_empty_or_about(path: &Path, label: &str) -> io::Result<bool> {
    const MOST_BYTES_BESIDE_THE_LABEL: usize = 64;
    let mut head = Vec::new();
    File::open(path)?
        .take((label.len() + MOST_BYTES_BESIDE_THE_LABEL) as u64)
        .read_to_end(&mut head)?;
    let is_same = |old: &str| old.split(' ').skip(1).eq(label.split(' ').skip(1));
    Ok(head.is_empty() || table_label(&head).is_ok_and(is_same))
}

/// Builds the table's label. Later, [`read`] parses the label to recover `extent`. This function therefore fails if the
/// `case_word` of a starting position cannot be parsed back.
fn label(game: &OwnGame, extent: &Extent) -> Result<String, String> {
    let mut words = vec![game.build().to_owned(), game.name().to_owned()];
    match extent {
        Extent::EveryIndex => {
            words.extend([EVERY_INDEX.into(), game.case_word(&game.erased.start)]);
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

/// The reason why a table's values can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Basis {
    /// The values were computed with the game's index. Each position's value was then verified against the values of
    /// its moves.
    Verified,
    /// The values were computed from the rules and the key alone, so there was nothing more to verify.
    Key,
}

fn json_report(
    Census { wins, draws, losses, longest, .. }: &Census<Position>,
    basis: Basis,
) -> String {
    let object = json!({
        "positions": wins + draws + losses, "wins": wins, "draws": draws, "losses": losses,
        "longest": longest.as_ref().map(|(_, moves)| moves),
        "verified": basis == Basis::Verified, "rests_on": "key",
    });
    format!("{object}\n")
}

/// Formats the counts of wins, draws and losses, followed by a line that says why the values can be trusted. The text
/// has no final newline.
fn summary(
    game: &OwnGame,
    Census { wins, draws, losses, .. }: &Census<Position>,
    basis: Basis,
) -> String {
    let basis = match (basis, game.erased.needs.checks) {
        (Basis::Verified, _) => {
            "Every entry was verified by the rules. That trusts the key, and does not show that the index covers every position."
        }
        (Basis::Key, Checks::RulesAndHints) => "The values rest only on the rules and the key.",
        (Basis::Key, Checks::Rules) => {
            "The values were worked out from the rules, with no index or hint."
        }
    };
    let positions = counted(wins + draws + losses, "position");
    format!(
        "{positions}: the player to move wins {wins}, draws {draws} and loses {losses}.\n{basis}"
    )
}

fn report(game: &OwnGame, census: &Census<Position>, basis: Basis) -> String {
    let mut text = summary(game, census, basis) + "\n";
    if let Some((position, moves)) = &census.longest {
        let now = Situation::new(game.rules(), position);
        text += &format!(
            "\nThe longest win takes {}, counting both sides. {} to move:\n\n{}",
            counted(*moves, "move"),
            now.who(),
            now.draw()
        );
        if let Some(written) = game.rules().write_position(position) {
            text += &format!("\n--position {}\n", quoted(written.as_ref()));
        }
    }
    text
}

/// Loads the table at `path`, so that the game's solvers look up their answers in the table.
pub(crate) fn read(game: &OwnGame, path: &Path, memory: usize) -> Result<(), Failure> {
    let read = || -> Result<(), Box<dyn std::error::Error>> {
        if fs::metadata(path).map(|file| !file.is_file() || file.len() > memory as u64)? {
            return Err("it must be a regular file that fits in the memory cap".into());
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
            .ok_or("it was made for another game, or with other options or rules; if the moves come from a set, sort them")?;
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
