//! A journal on disk.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use game_kit::journal::{Journal, Skipped};
use game_kit::solving::{Position, Problem, Settings, read_moves};
use game_kit::text::counted;
use search::{Budget, JournalLine};

use crate::console::{Console, warn};
use crate::failure::{Failure, Outcome, Status};
use crate::folders::{shown, sync_name};
use crate::source::Source;

/// A line reaches the system at once, which is enough if only the program is killed. This is for a loss of power.
const TIME_BETWEEN_SYNCS: Duration = Duration::from_secs(2);

pub(crate) struct JournalFile {
    pub journal: Journal,
    name: String,
    writer: Arc<Writer>,
}

struct Writer {
    file: File,
    /// Does the file end in a torn line, which has to be ended first?
    is_torn: AtomicBool,
    is_unsynced: AtomicBool,
    has_written: AtomicBool,
    failure: OnceLock<io::Error>,
    /// Stops the search, since what it proved from then on would be lost.
    cancel: Arc<AtomicBool>,
}

/// Runs a command with the journal at `path`, if there is one. It is about the cases, and where they are `after` these moves.
pub(crate) fn with_journal<P: Problem>(
    (path, after): (Option<&Path>, Option<&str>),
    problem: &P,
    mut source: Source<P>,
    settings: Settings<'_>,
    console: &Console,
    command: impl FnOnce(Source<P>, Settings<'_>) -> Outcome,
) -> Outcome {
    let Some(path) = path else { return command(source, settings) };
    let mut cases = source.preview(problem)?;
    if let Some(moves) = after {
        let later: Vec<_> = cases
            .iter()
            .flat_map(|case| read_moves(problem, case, moves))
            .map(|played| played.1)
            .collect();
        cases.extend(later);
    }
    let file = JournalFile::open(path, problem, &cases, &settings.budget, console)?;
    let outcome = command(source, Settings { journal: Some(&file.journal), ..settings });
    if matches!(outcome, Ok(Status::Unproven)) && !file.writer.has_written.load(Ordering::Relaxed) {
        console.warn(format!(
            "journal {}: this run added nothing; give the next one a longer limit",
            file.name
        ));
    }
    file.finish(outcome)
}

impl JournalFile {
    /// Reads the lines about these `cases`, and warns of the others. A missing file is made.
    pub fn open<P: Problem>(
        path: &Path,
        problem: &P,
        cases: &[Position<P>],
        budget: &Budget,
        console: &Console,
    ) -> Result<Self, Failure> {
        let name = shown(path);
        let writer = Arc::new(Writer::open(path, console).map_err(|error| refusal(&name, error))?);
        let sink = Arc::clone(&writer);
        let (shown_name, progress) = (name.clone(), Arc::clone(&console.progress));
        let warn = move |Skipped { reason, count, first }| {
            let which = if count == 1 {
                format!("line {first}")
            } else {
                format!("{} from line {first} on", counted(count, "line"))
            };
            progress.hidden(|| warn(format!("journal {shown_name}: skipped {which}: {reason}")));
        };
        // Every case of a user's game follows from its start.
        let cases: Vec<_> =
            cases.iter().cloned().chain((!P::HAS_JUDGE).then(|| problem.start())).collect();
        let journal = Journal::read(
            problem,
            &cases,
            BufReader::with_capacity(1 << 16, &writer.file),
            budget,
            Arc::new(move |line| sink.write(line)),
            warn,
        );
        let journal = journal.map_err(|error| refusal(&name, error))?;
        let syncing = Arc::downgrade(&writer);
        // Without this thread, the system writes in its own time.
        let _ = thread::Builder::new().spawn(move || {
            while syncing.upgrade().map(|writer| writer.sync()).is_some() {
                thread::sleep(TIME_BETWEEN_SYNCS);
            }
        });
        Ok(Self { journal, name, writer })
    }

    /// Syncs the file, and passes on the `result` of the work. Fails instead if the lines are at fault, or a write failed.
    pub fn finish<T>(&self, result: Result<T, Failure>) -> Result<T, Failure> {
        self.journal.fault.get().map_or(Ok(()), |fault| Err(refusal(&self.name, fault)))?;
        if matches!(result, Err(Failure::Contradiction)) && self.journal.lines() > 0 {
            let cause = "the search has proved the opposite of what its lines say, so one of them is probably false; start a new journal";
            return Err(refusal(&self.name, cause));
        }
        self.writer.check(self.writer.file.sync_data());
        self.writer.failure.get().map_or(result, |error| {
            Err(Failure::System(format!(
                "cannot write the journal {}: {error}; what it holds is still good",
                self.name
            )))
        })
    }
}

fn refusal(name: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::System(format!("cannot use the journal {name}: {cause}"))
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

    /// One write to a file that is open for appending, so that other threads and other runs cannot get between its bytes.
    fn write(&self, line: &JournalLine) {
        let before = if self.is_torn.swap(false, Ordering::Relaxed) { "\n" } else { "" };
        if self.failure.get().is_none() {
            self.check((&self.file).write_all(format!("{before}{line}\n").as_bytes()));
            self.is_unsynced.store(true, Ordering::Relaxed);
            self.has_written.store(true, Ordering::Relaxed);
        }
    }

    fn sync(&self) {
        if self.is_unsynced.swap(false, Ordering::Relaxed) {
            self.check(self.file.sync_data());
        }
    }

    fn check(&self, result: io::Result<()>) {
        if let Err(error) = result {
            let _ = self.failure.set(error);
            self.cancel.store(true, Ordering::Relaxed);
        }
    }
}
