//! Reads the file that `--journal` names, and appends to that file.
//!
//! A *journal* is a log of proven results, one on each line. A later run reads the journal to resume a long solve.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use game_shell::journal::{Journal, Skipped};
use game_shell::moves::read_moves;
use game_shell::solving::Settings;
use game_shell::text::counted;
use search::JournalLine;

use crate::cases::Cases;
use crate::console::{Console, warn};
use crate::failure::{Failure, Outcome, Status};
use crate::folders::{ignore_unsupported, shown, sync_name};

/// How often the journal is synced to the disk. Syncing protects the journal from a power failure. A crash of the
/// program alone loses no written line even without a sync, because the program does not buffer its writes.
const TIME_BETWEEN_SYNCS: Duration = Duration::from_secs(2);

struct Writer {
    file: File,
    /// Whether the file ends in an incomplete line. If so, the next write has to start with a newline.
    is_torn: AtomicBool,
    is_unsynced: AtomicBool,
    has_written: AtomicBool,
    failure: OnceLock<io::Error>,
    /// The search's cancel flag. A failed write sets the flag, because any further proofs would be lost.
    cancel: Arc<AtomicBool>,
}

/// Runs `command`. If a `path` is given, first opens the journal at that path and adds it to the command's settings.
/// The journal file is created if it does not exist.
///
/// A line of the journal is loaded only if it is about one of these positions:
///
/// - a position of the input;
/// - a position of the input, once the moves in `after` have been played;
/// - the game's start position, if the game reaches all its input positions from there (see `common_origin`).
///
/// The other lines are skipped with a warning.
pub fn with_journal(
    (path, after): (Option<&Path>, Option<&str>),
    mut cases: Cases,
    settings: Settings,
    console: &Console,
    command: impl FnOnce(Cases, Settings) -> Outcome,
) -> Outcome {
    // Very hard cases are accepted only if the search has a time or node limit. A journal counts as a limit, because
    // it lets the user stop the solve and resume it later.
    cases.is_limited = settings.budget.is_limited() || path.is_some();
    let Some(path) = path else { return command(cases, settings) };
    let mut positions = cases.preview()?;
    let problem = &cases.problem;
    let name = shown(path);
    let later: Vec<_> = positions
        .iter()
        .filter_map(|case| Some(read_moves(problem, case, after?).ok()?.1))
        .collect();
    positions.extend(later);
    positions.extend(problem.common_origin());

    let refuse = |error| Failure::System(format!("cannot use the journal {name}: {error}"));
    let writer = Arc::new(Writer::open(path, console).map_err(refuse)?);
    let sink = Arc::clone(&writer);
    let shown_name = name.clone();
    let progress = Arc::clone(&console.progress);
    let warn = move |Skipped { reason, count, first }| {
        let which = if count == 1 {
            format!("line {first}")
        } else {
            format!("{} from line {first} on", counted(count, "line"))
        };
        progress.hidden(|| warn(format!("journal {shown_name}: skipped {which}: {reason}")));
    };
    let file = BufReader::with_capacity(1 << 16, &writer.file);
    let sink = Arc::new(move |line: &_| sink.write(line));
    let journal = Journal::read(&name, problem, &positions, file, &settings.budget, sink, warn)?;
    let syncing = Arc::downgrade(&writer);
    // Failing to start the sync thread is not fatal: the system still writes the data to the disk eventually.
    let _ = thread::Builder::new().spawn(move || {
        while syncing.upgrade().map(|writer| writer.sync_if_written()).is_some() {
            thread::sleep(TIME_BETWEEN_SYNCS);
        }
    });

    let outcome = command(cases, Settings { journal: Some(Arc::new(journal)), ..settings });
    if matches!(outcome, Ok(Status::Unproven)) && !writer.has_written.load(Ordering::Relaxed) {
        console.warn(format!(
            "journal {name}: this run added nothing; give the next run a higher limit"
        ));
    }
    writer.sync();
    writer.failure.get().map_or(outcome, |error| {
        Err(Failure::System(format!(
            "cannot write the journal {name}: {error}; its existing lines are still valid"
        )))
    })
}

impl Writer {
    fn open(path: &Path, console: &Console) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        let mut last = [b'\n'];
        if file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        } else {
            sync_name(path)?;
        }
        file.rewind()?;
        Ok(Self {
            file,
            is_torn: AtomicBool::new(last != [b'\n']),
            is_unsynced: AtomicBool::new(false),
            has_written: AtomicBool::new(false),
            failure: OnceLock::new(),
            cancel: Arc::clone(&console.interrupt.flag),
        })
    }

    /// Appends `line` to the file.
    ///
    /// Other threads and processes normally cannot write into the middle of the line, because the file is in append
    /// mode and the whole line is written in one system call. But the system may accept only part of the line, for
    /// example when the disk is full. `write_all` then makes further calls.
    fn write(&self, line: &JournalLine) {
        let before = if self.is_torn.swap(false, Ordering::Relaxed) { "\n" } else { "" };
        if self.failure.get().is_none() {
            self.check((&self.file).write_all(format!("{before}{line}\n").as_bytes()));
            self.is_unsynced.store(true, Ordering::Relaxed);
            self.has_written.store(true, Ordering::Relaxed);
        }
    }

    fn sync_if_written(&self) {
        if self.is_unsynced.swap(false, Ordering::Relaxed) {
            self.sync();
        }
    }

    fn sync(&self) {
        self.check(ignore_unsupported(self.file.sync_data()));
    }

    /// If `result` is an error, cancels the search and records the error in `failure`. Only the first error is kept.
    fn check(&self, result: io::Result<()>) {
        if let Err(error) = result {
            let _ = self.failure.set(error);
            self.cancel.store(true, Ordering::Relaxed);
        }
    }
}
