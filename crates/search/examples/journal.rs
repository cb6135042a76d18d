//! Solves the game of Chomp. If the program is killed and restarted, it resumes its search.
//!
//! A *proof* here is a pair of proven bounds on one position's value. If a proof took a long search, it is appended
//! to a file, the *journal*. The next run reads the journal, and so does not repeat those searches.
//!
//! ```text
//! cargo run --release -p search --example journal -- run.log
//! ```

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use search::{Budget, Game, JournalLine, Moves, Proof, Score, Solver, Step};

/// Chomp is played on a chocolate bar. A move picks one square, and eats the whole rectangle from that square to the
/// bottom right corner of the bar. The top left square is poisoned, and the player who is left with only that square
/// loses.
struct Chomp;

/// The length of each row.
type Bar = [u8; 10];
/// A row and a column.
type Square = (u8, u8);

impl Game for Chomp {
    type Position = Bar;
    type Move = Square;
    type Key = Bar;

    fn outcome(&self, bar: &Bar) -> Option<Score> {
        (bar[..2] == [1, 0]).then_some(-1)
    }

    fn moves(&self, bar: &Bar) -> Moves<Square> {
        (0..)
            .zip(bar)
            .flat_map(|(row, &length)| (0..length).map(move |col| (row, col)))
            .skip(1)
            .collect()
    }

    fn play(&self, &(mut bar): &Bar, (row, col): Square) -> Step<Bar> {
        bar[row.into()..].iter_mut().for_each(|length| *length = col.min(*length));
        Step::turn(bar)
    }

    fn key(&self, bar: &Bar) -> Bar {
        *bar
    }
}

/// Returns the first winning move and this run's node count. Resumes from the journal at `path`, and appends to it.
fn solve(bar: &Bar, path: &Path) -> Result<(Option<Square>, u64), Box<dyn Error>> {
    const QUESTION: &str = "chomp";
    let mut file = File::options().append(true).create(true).open(path)?;
    let has_failed = Arc::new(AtomicBool::new(false));
    let mut solver =
        Solver::builder(Chomp).budget(Budget::unlimited().cancel_flag(has_failed.clone())).build();

    // Resume by giving the solver every undamaged proof for this game.
    let text = String::from_utf8_lossy(&fs::read(path)?).into_owned();
    if !text.is_empty() && !text.contains(JournalLine::START) {
        return Err("that file is not a journal".into());
    }
    for line in text.lines().filter(|line| !line.is_empty()) {
        match line.parse::<JournalLine>() {
            Ok(line) if line.question == QUESTION => {
                let rows =
                    line.position.split(',').map(str::parse).collect::<Result<Vec<u8>, _>>()?;
                solver.accept(&rows[..].try_into()?, line.bounds, line.nodes)?;
            }
            Ok(_) => eprintln!("skipped a line about another game"),
            Err(error) => eprintln!("skipped: {error}"),
        }
    }

    // A crash may have left half a line at the end of the file, so start a new line. After that, each proof is appended
    // as one complete line, with one call to `write_all`.
    writeln!(file)?;
    let failed = has_failed.clone();
    solver.on_proof(move |_, Proof { position: bar, bounds, nodes, .. }| {
        let position = bar.map(|length| length.to_string()).join(",");
        let line = JournalLine {
            prover: "chomp-1".into(),
            question: QUESTION.into(),
            position,
            bounds,
            nodes,
        };
        failed.fetch_or(
            (&file).write_all(format!("{line}\n").as_bytes()).is_err(),
            Ordering::Relaxed,
        );
    });

    let win = solver.first_move_reaching(bar, 1);
    if has_failed.load(Ordering::Relaxed) {
        return Err("cannot write the journal".into());
    }
    Ok((win?, solver.stats().nodes))
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a file for the journal")?;
    let (win, nodes) = solve(&[15; 10], path.as_ref())?;
    println!("the first winning move on 10x15 is {win:?}; this run took {nodes} nodes");
    Ok(())
}

#[test]
fn a_truncated_journal_saves_work_and_keeps_the_answer() {
    // On a square bar, the only winning move is (1, 1). That move leaves just the top row and the left column, which
    // have the same length.
    let bar = [8, 8, 8, 8, 8, 8, 8, 8, 0, 0];
    let path = tempfile::NamedTempFile::new().unwrap();
    let (win, nodes) = solve(&bar, path.as_ref()).unwrap();
    path.as_file().set_len(fs::metadata(&path).unwrap().len() - 9).unwrap();
    let (again, fewer) = solve(&bar, path.as_ref()).unwrap();
    assert_eq!([win, again], [Some((1, 1)); 2]);
    assert!(fewer < nodes, "{fewer} of {nodes}");
}
