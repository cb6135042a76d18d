//! `prove`: the answers, and a file of proofs for them that needs no trust in the solver.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use game_kit::solving::{AnswerOf, CaseOf, CaseSolver, Move, Position, Problem, Reply, Settings};
use judge::certificate::NotCertified;
use search::Solver;

use crate::args::Prove;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::folders::{folder_of, shown, sync_name};
use crate::journal_file::with_journal;
use crate::program::Program;
use crate::source::Source;

/// A contest's certificate, or the strategies for a user's game, while it is being written.
pub(crate) trait ProofFile<P: Problem> {
    /// What messages call it.
    const NOUN: &str;
    /// How every such file begins.
    const MAGIC: &[u8];

    /// Do these `bytes` of such a file prove something of just these `cases`?
    fn is_about(bytes: &[u8], problem: &P, cases: &[Position<P>]) -> bool;

    /// Adds the proof of the `answer` that `solver` has just found for `case`.
    fn add(
        &mut self,
        problem: &P,
        solver: &mut Solver<P::Hinted<'_>>,
        case: &CaseOf<P>,
        answer: &AnswerOf<P>,
    ) -> Result<(), NotCertified<Move<P>>>;

    fn finish(self) -> Result<File, NotCertified<Move<P>>>;
}

pub(super) fn run<A: Program>(
    problem: &A::Problem,
    source: Source<A::Problem>,
    args: &Prove,
    console: &Console,
) -> Outcome {
    let settings = args.limits.settings(args.algorithm.algorithm(), console);
    let prove =
        |source, settings: Settings<'_>| prove::<A>(problem, source, args, settings, console);
    with_journal((args.journal.path(), None), problem, source, settings, console, prove)
}

/// Says so if a proof from an earlier run is at `output`, where it could be taken for this run's.
pub(super) fn warn_of_old<A: Program>(output: &Path, console: &Console) {
    if destination::<A>(output).is_ok_and(|path| path.metadata().is_ok_and(|file| file.len() > 0)) {
        console.warn(format!("{} is still there from an earlier run", shown(output)));
    }
}

fn prove<A: Program>(
    problem: &A::Problem,
    mut source: Source<A::Problem>,
    args: &Prove,
    settings: Settings<'_>,
    console: &Console,
) -> Outcome {
    let (noun, name) = (A::Proofs::NOUN, shown(&args.output));
    let cannot_write =
        |error: io::Error| Failure::System(format!("cannot write the {noun} {name}: {error}"));
    // The journal has been opened, so it exists by now.
    if args
        .journal
        .path()
        .and_then(|journal| fs::canonicalize(journal).ok())
        .is_some_and(|journal| fs::canonicalize(&args.output).is_ok_and(|output| output == journal))
    {
        return Err(Failure::Usage(
            "--output would replace the journal; give the two different names".into(),
        ));
    }
    let path = destination::<A>(&args.output).map_err(cannot_write)?;
    let old = if path.exists() { fs::read(&path).map_err(cannot_write)? } else { Vec::new() };
    if !old.is_empty() && !A::Proofs::is_about(&old, problem, &source.preview(problem)?) {
        let cause = "the one that is there is not about just these cases; remove it, or choose another name";
        return Err(cannot_write(io::Error::other(cause)));
    }
    drop(old);
    console.interrupt.catch();
    let mut cases = source.cases(problem, settings.may_run_long());
    // It has no name until it is whole, so nothing is left behind however the program ends.
    let draft = tempfile::tempfile_in(folder_of(&path)).map_err(cannot_write)?;
    let memory = settings.memory / 2;
    let mut proofs = Ok(A::proofs(problem, memory, draft, console));
    let (mut solver, mut last_proved) =
        (CaseSolver::new(problem, Settings { memory, ..settings }), 0);
    while let Some(case) = console.interrupt.while_idle(|| cases.read())? {
        let reply = match &mut proofs {
            Err(_) => solver.reply(&case.position, None)?,
            Ok(file) => {
                let (proven, mut added) = (solver.proven.clone(), Err(NotCertified::Limit));
                let answer = solver.with(&case.position, |solver, root| {
                    let answer = problem.question(&case.position).ask(solver, root)?;
                    proven.leave_root();
                    added = file.add(problem, solver, &case, &answer);
                    Ok(answer)
                });
                match added {
                    Ok(()) => last_proved = cases.count,
                    Err(cause) => proofs = Err(cause),
                }
                solver.conclude(&case.position, Reply::from_search(answer)?)
            }
        };
        // If the solver is at odds with itself, its answer is not to be trusted.
        if let Err(NotCertified::Search(_) | NotCertified::Write(_)) = proofs {
            break;
        }
        let mut text = String::new();
        reply.write(problem, &case, &mut text);
        match console.print(&text) {
            // The proofs are still wanted.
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
    let cause = match proofs.and_then(ProofFile::finish) {
        Ok(draft) => return publish(draft, &path).map(|()| Status::Done).map_err(cannot_write),
        Err(NotCertified::Limit) => "reached a limit before its proof was whole".into(),
        Err(NotCertified::Partial(part)) => {
            format!("reached a limit of time, nodes or memory when its strategy had {part}")
        }
        Err(NotCertified::TooLarge) => "takes it over the limit of 1 GiB".into(),
        Err(NotCertified::Search(error)) => return Err(error.into()),
        Err(NotCertified::Write(error)) => return Err(cannot_write(error)),
    };
    console.warn(format!("no {noun} was written: case {} {cause}", last_proved + 1));
    Ok(Status::Unproven)
}

/// The file to replace. Only an empty file or another of the same kind may be in the way.
fn destination<A: Program>(output: &Path) -> io::Result<PathBuf> {
    let path = match fs::canonicalize(output) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(output.into()),
        path => path?,
    };
    let (magic, mut start) = (A::Proofs::MAGIC, Vec::new());
    if path.is_file()
        && (File::open(&path)?.take(magic.len() as u64).read_to_end(&mut start)? == 0
            || start == magic)
    {
        return Ok(path);
    }
    Err(io::Error::other(format!(
        "it exists, and is not a {}; choose another name",
        A::Proofs::NOUN
    )))
}

/// Gives the file its name, all at once.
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
