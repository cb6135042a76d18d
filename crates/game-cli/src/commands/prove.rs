//! `prove`: the judge's answers, and a certificate for them.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;
use game_kit::internal::visible;
use judge::Settings;
use judge::certificate::{Certificate, Certify, MAGIC, NotCertified};

use crate::args::Prove;
use crate::cases;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::folders::{folder_of, shown, sync_name};
use crate::journal_file::with_journal;
use crate::source::Source;

pub(super) fn run<P: Certify>(
    problem: &P,
    source: Source,
    args: &Prove,
    console: &Console,
) -> Outcome {
    let settings = args.limits.settings(args.algorithm.algorithm(), console);
    with_journal(
        (args.journal.path(), None),
        problem,
        source,
        settings,
        console,
        |source, settings| prove(problem, source, args, settings, console),
    )
}

/// Says so if a certificate from an earlier run is at `output`, where it could be taken for this run's.
pub(super) fn warn_of_old(output: &Path, console: &Console) {
    if destination(output).is_ok_and(|path| path.metadata().is_ok_and(|file| file.len() > 0)) {
        console.warn(format!(
            "{} is still there from an earlier run, and may be about other cases",
            shown(output)
        ));
    }
}

fn prove<P: Certify>(
    problem: &P,
    source: Source,
    args: &Prove,
    settings: Settings<'_>,
    console: &Console,
) -> Outcome {
    console.interrupt.catch();
    let name = visible(&args.output.to_string_lossy());
    let cannot_write =
        |error: io::Error| Failure::System(format!("cannot write the certificate {name}: {error}"));
    let mut cases = source.cases(problem, settings.may_run_long());
    let path = destination(&args.output).map_err(cannot_write)?;
    // The journal has been opened, so it exists by now.
    if args
        .journal
        .path()
        .is_some_and(|journal| fs::canonicalize(journal).is_ok_and(|same| same == path))
    {
        return Err(Failure::Usage(
            "--output would replace the journal; give the two different names".into(),
        ));
    }
    // It has no name until it is whole, so nothing is left behind however the program ends.
    let draft = tempfile::tempfile_in(folder_of(&path)).map_err(cannot_write)?;
    let line = Arc::clone(&console.progress);
    let progress =
        move |bytes: u64| line.show(|| format!("writing the certificate: {}", ByteSize(bytes)));
    let mut certificate = Certificate::new(problem, settings, draft, progress);

    let mut last_certified = 0;
    while let Some(case) = console.interrupt.while_idle(|| cases.read())? {
        let mut text = String::new();
        certificate.add(&case)?.write(problem, &case, &mut text);
        match certificate.failure() {
            None => last_certified = cases.count,
            // The solver is at odds with itself, so its answer is not to be trusted.
            Some(NotCertified::Search(_) | NotCertified::Write(_)) => break,
            Some(_) => {}
        }
        match console.print(&text) {
            // The certificate is still wanted.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            printed => printed?,
        }
        if console.interrupt.requested() {
            console.warn("no certificate was written: interrupted");
            return Ok(Status::Unproven);
        }
    }
    cases::warn(&mut cases, console);
    if cases.count == 0 {
        console.warn("the input has no cases, so the certificate proves nothing");
    }

    let cause = match certificate.finish() {
        Ok(draft) => return publish(draft, &path).map(|()| Status::Done).map_err(cannot_write),
        Err(NotCertified::Limit) => "reached a limit before its proof was whole",
        Err(NotCertified::TooLarge) => "takes it over the limit of 1 GiB",
        Err(NotCertified::Search(error)) => return Err(error.into()),
        Err(NotCertified::Write(error)) => return Err(cannot_write(error)),
    };
    console.warn(format!("no certificate was written: case {} {cause}", last_certified + 1));
    Ok(Status::Unproven)
}

/// The file to replace. Only an empty file or another certificate may be in the way.
fn destination(output: &Path) -> io::Result<PathBuf> {
    let path = match fs::canonicalize(output) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(output.into()),
        path => path?,
    };
    let mut start = Vec::new();
    if path.is_file()
        && (File::open(&path)?.take(MAGIC.len() as u64).read_to_end(&mut start)? == 0
            || start == MAGIC)
    {
        return Ok(path);
    }
    Err(io::Error::other("it exists, and is not a certificate; choose another name"))
}

/// Gives the certificate its name, all at once.
fn publish(mut draft: File, path: &Path) -> io::Result<()> {
    // Made as any other file is, since a temporary one would be private.
    let mut named =
        tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    draft.rewind()?;
    io::copy(&mut draft, named.as_file_mut())?;
    named.as_file().sync_all()?;
    named.persist(path)?;
    sync_name(path)
}
