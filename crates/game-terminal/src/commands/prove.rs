//! `prove`: prints the answers, and writes a proof file that can be checked without trusting the solver.

use std::path::PathBuf;
use std::{fs, io};

use clap::ArgMatches;
use game_shell::report::Stop;
use game_shell::solving::{CaseSolver, Settings, write_reply};

use crate::args::Prove;
use crate::cases::Cases;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::folders::{destination, folder_of, publish, shown};
use crate::journal_file::with_journal;
use crate::program::{Program, ProofWriter};

pub(super) fn run(
    program: &dyn Program,
    options: &ArgMatches,
    args: &Prove,
    console: &Console,
) -> Outcome {
    let outcome = program.open_to_prove(options, args.file.path()).and_then(|(cases, writer)| {
        let settings = args.limits.settings(&*cases.problem, args.search.algorithm, console);
        let prove = |cases, settings| prove(program, &*writer, cases, args, settings, console);
        with_journal((args.journal.path(), None), cases, settings, console, prove)
    });
    // If this run failed and an older proof file exists at the output path, warn about that file. The user might
    // otherwise mistake it for the result of this run.
    let is_filled = |path: PathBuf| path.metadata().is_ok_and(|file| file.len() > 0);
    if !matches!(outcome, Ok(Status::Done))
        && destination(program.proof_kind(), &args.output).is_ok_and(is_filled)
    {
        console.warn(format!("{} is still there from an earlier run", shown(&args.output)));
    }
    outcome
}

fn prove(
    program: &dyn Program,
    writer: &dyn ProofWriter,
    mut cases: Cases,
    args: &Prove,
    settings: Settings,
    console: &Console,
) -> Outcome {
    let problem = &cases.problem.clone();
    let (noun, _) = program.proof_kind();
    let name = shown(&args.output);
    let cannot_write =
        |error: io::Error| Failure::System(format!("cannot write the {noun} {name}: {error}"));
    // Check that the output is not the same file as the journal. `canonicalize` works only on a file that exists, but
    // `with_journal` has already created the journal.
    let journal = args.journal.path().and_then(|journal| fs::canonicalize(journal).ok());
    if journal.is_some() && journal == fs::canonicalize(&args.output).ok() {
        return Err(Failure::Usage(
            "--output would replace the journal; give the two files different names".into(),
        ));
    }
    let path = destination(program.proof_kind(), &args.output).map_err(cannot_write)?;
    let old = if path.exists() { fs::read(&path).map_err(cannot_write)? } else { Vec::new() };
    if !old.is_empty() && !writer.proves(&old, &cases.preview()?) {
        let cause = "the existing file is not a proof of exactly these cases; remove it, or choose another name";
        return Err(cannot_write(io::Error::other(cause)));
    }
    drop(old);

    console.interrupt.catch();
    let draft = tempfile::tempfile_in(folder_of(&path)).map_err(cannot_write)?;
    // Half of the memory goes to the search, and half to the proof writer.
    let memory = settings.memory / 2;
    // `proofs` is `Ok` with the proof file that is being written. If the proof of a case fails, `proofs` becomes `Err`.
    // The remaining cases are then still answered, but no proofs are written for them.
    let mut proofs = Ok(writer.start(memory, draft.try_clone().map_err(cannot_write)?, console));
    let mut solver = CaseSolver::new(problem, Settings { memory, ..settings });
    let mut last_proved = 0;
    while let Some(case) = console.interrupt.while_idle(|| cases.read())? {
        let reply = match &mut proofs {
            Err(_) => solver.reply(&case.position, None)?,
            Ok(file) => {
                let proven = solver.proven.clone();
                let mut answer = None;
                let added = solver.with(&case.position, |engine, root| {
                    let answer = answer.insert(engine.ask(root, problem.question(&case.position))?);
                    proven.leave_root();
                    file.add(engine, &case, answer)
                });
                let reply = match (answer, &added) {
                    (Some(answer), Ok(()) | Err(Stop::Unproven(_) | Stop::TooLarge(_))) => {
                        Ok(answer)
                    }
                    (None, Err(Stop::Unproven(report))) => Err(report.clone()),
                    // Any other error, such as two searches that contradict each other, means that the answer may be
                    // wrong. So return the error, and do not print the answer.
                    _ => return added.map(|()| Status::Done).map_err(Failure::from),
                };
                match added {
                    Ok(()) => last_proved = cases.count,
                    Err(cause) => proofs = Err(cause),
                }
                solver.conclude(&case.position, reply)
            }
        };
        let mut text = String::new();
        write_reply(problem, &case, &reply, &mut text);
        match console.print(&text) {
            // If standard output is a pipe that has been closed, keep going, because the user still wants the proof
            // file.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            printed => printed?,
        }
        if console.interrupt.requested() {
            console.warn(format!("no {noun} was written: interrupted"));
            return Ok(Status::Unproven);
        }
    }
    cases.finish(console);
    if cases.count == 0 {
        console.warn(format!("the input has no cases, so the {noun} proves nothing"));
    }
    let cause = match proofs.and_then(|file| file.finish()) {
        Ok(()) => return publish(draft, &path).map(|()| Status::Done).map_err(cannot_write),
        Err(Stop::Unproven(_)) => "reached a limit before its proof was complete".into(),
        Err(Stop::TooLarge(cause)) => cause,
        Err(stop) => return Err(stop.into()),
    };
    console.warn(format!("no {noun} was written: case {} {cause}", last_proved + 1));
    Ok(Status::Unproven)
}
