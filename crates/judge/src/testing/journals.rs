//! Journals and jobs, with all that can happen to them on the way.

use std::slice;
use std::sync::{Arc, Mutex};

use search::{Algorithm, JournalLine};

use crate::journal::{Job, Journal, JournalError, Sink, Skipped};
use crate::{CaseSolver, Contest, Limits, Position, Random, Settings};

/// A journal file.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl Log {
    fn of(bytes: Vec<u8>) -> Self {
        Self(Arc::new(Mutex::new(bytes)))
    }

    fn bytes(&self) -> Vec<u8> {
        self.0.lock().expect("no panic").clone()
    }

    fn sink(&self) -> Sink {
        let log = self.clone();
        Arc::new(move |line: &JournalLine| {
            log.0.lock().expect("no panic").extend(format!("{line}\n").bytes());
        })
    }

    fn open<P: Contest>(
        &self,
        problem: &P,
        case: &Position<P>,
    ) -> Result<(Journal, Vec<Skipped>), JournalError> {
        let mut journal = Journal::new(self.sink());
        journal
            .read(problem, slice::from_ref(case), &self.bytes()[..])
            .map(|skipped| (journal, skipped))
    }

    /// What `split` prints.
    fn jobs<P: Contest>(&self, problem: &P, case: &Position<P>) -> Vec<String> {
        let (journal, skipped) = self.open(problem, case).expect("a journal");
        let mut solver =
            CaseSolver::new(problem, Settings { journal: Some(&journal), ..Settings::PLAIN });
        assert_eq!(skipped, []);
        journal.plan(&mut solver, case, 4).expect("no limit").expect("no contradiction").jobs
    }

    /// The judge's line, the nodes that it took, and the lines that were skipped.
    fn solve<P: Contest>(
        &self,
        problem: &P,
        case: &Position<P>,
        settings: Settings<'_>,
    ) -> (String, u64, Vec<Skipped>) {
        let (journal, skipped) = self.open(problem, case).expect("a journal");
        let mut solver = CaseSolver::new(problem, Settings { journal: Some(&journal), ..settings });
        let answer = solver.answer(case).expect("no limit");
        (problem.answer_line(&case.clone().into(), &answer), solver.spent.nodes, skipped)
    }
}

/// A whole journal saves nine tenths of the work, and leaves no job. One that is cut, shuffled, repeated or damaged keeps the answer.
pub fn damaged_journals_keep_the_answer<P: Contest>(
    problem: &P,
    case: &Position<P>,
    expected: &str,
) {
    let settings = [
        Settings::PLAIN,
        Settings { threads: 2, ..Settings::PLAIN },
        Settings { algorithm: Algorithm::ProofNumber, ..Settings::PLAIN },
    ];
    let log = Log::default();
    let (first, nodes, _) = log.solve(problem, case, settings[0]);
    let (whole, (second, fewer, skipped)) = (log.bytes(), log.solve(problem, case, settings[0]));
    assert_eq!((&*first, &*second, &skipped[..]), (expected, expected, &[][..]));
    assert!(fewer * 10 < nodes, "{fewer} of {nodes}");

    assert_eq!(log.jobs(problem, case), [""; 0]);

    let (random, mut warned) = (&mut Random::new(1), 0);
    let lines: Vec<&[u8]> = whole.split_inclusive(|&byte| byte == b'\n').collect();
    for settings in settings.into_iter().cycle().take(9) {
        let pieces = (0..lines.len()).map(|_| {
            let mut line = random.pick(&lines).to_vec();
            let at = random.below(line.len());
            match random.below(8) {
                0 => line.truncate(at),
                1 => line[at] = random.pick(b"0123456789-.,: \0\xFF"),
                _ => {}
            }
            line
        });
        let log = Log::of(pieces.flatten().collect());
        let (answer, _, skipped) = log.solve(problem, case, settings);
        assert_eq!(answer, expected);
        // What that run added is at one with the rest.
        assert!(log.open(problem, case).is_ok());
        warned += skipped.len();
    }
    assert!(warned > 0);
}

/// The loop of `split` and `work` ends with the answer proven, though jobs are lost and cut off.
pub fn jobs_reach_the_answer<P: Contest>(problem: &P, case: &Position<P>, expected: &str) {
    let (log, random, mut done) = (Log::default(), &mut Random::new(2), [0; 2]);
    for round in 0.. {
        let jobs = log.jobs(problem, case);
        assert!(round < 100);
        if jobs.is_empty() {
            break;
        }
        for job in jobs {
            assert!(
                job.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/:,-".contains(&byte)),
                "{job}"
            );
            let limits = match random.below(8) {
                0 => continue,
                fate => {
                    Limits { nodes: (fate == 1 || done[0] == 0).then_some(100), ..Limits::NONE }
                }
            };
            let work = Job::<P>::read(&job)
                .expect("a job")
                .work(Settings { limits, ..Settings::PLAIN }, log.sink());
            done[usize::from(work.expect("no fault"))] += 1;
        }
    }
    assert!(done[0] > 0 && done[1] > 0, "{done:?}");
    let (answer, nodes, _) = log.solve(problem, case, Settings::PLAIN);
    let (_, alone, _) = Log::default().solve(problem, case, Settings::PLAIN);
    assert!(answer == expected && nodes * 2 < alone, "{answer} in {nodes} of {alone}");
}

/// Every line of the version 1 journal in `testdata` is taken in, and they prove the answer.
pub fn stored_journal_is_read<P: Contest>(problem: &P, case: &Position<P>, expected: &str) {
    let log = Log::of(
        std::fs::read(format!("../../testdata/journals/v1-{}.log", P::NAME)).expect("the file"),
    );
    let lines = log.bytes().iter().filter(|&&byte| byte == b'\n').count();
    assert_eq!(log.open(problem, case).expect("a journal").0.lines(), lines);
    let (answer, nodes, skipped) = log.solve(problem, case, Settings::PLAIN);
    let (_, alone, _) = Log::default().solve(problem, case, Settings::PLAIN);
    assert!(
        answer == expected && skipped.is_empty() && nodes * 2 < alone,
        "{answer} in {nodes} of {alone}: {skipped:?}"
    );
}
