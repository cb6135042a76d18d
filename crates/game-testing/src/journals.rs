//! Journals and jobs, with all that can happen to them on the way.

use std::sync::{Arc, Mutex};

use game_shell::jobs::{Job, plan};
use game_shell::journal::{Journal, Sink, Skipped};
use game_shell::problem::Case;
use game_shell::solving::Settings;
use judge::{Position, Random};
use search::{Algorithm, JournalLine};
use serde_json::json;

use crate::limits::{assert_true, counted, timed};
use crate::plain::result_for;
use crate::{Tested, answer_line, explained};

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

    fn open<P: Tested>(
        &self,
        problem: &P,
        case: &Position<P>,
    ) -> (Arc<Journal>, Arc<Mutex<Vec<Skipped>>>) {
        let skipped = Arc::<Mutex<Vec<Skipped>>>::default();
        let heard = Arc::clone(&skipped);
        let warn = move |lines| heard.lock().expect("no panic").push(lines);
        (
            Journal::read(
                P::NAME,
                &problem.erased(),
                &[problem.erase(case)],
                &self.bytes()[..],
                &search::Budget::unlimited(),
                self.sink(),
                warn,
            )
            .map(Arc::new)
            .expect("a journal"),
            skipped,
        )
    }

    /// What `split` prints.
    fn jobs<P: Tested>(&self, problem: &P, case: &Position<P>) -> Vec<String> {
        let (journal, skipped) = self.open(problem, case);
        let mut solver =
            crate::solver(problem, Settings { journal: Some(journal.clone()), ..Settings::PLAIN });
        let plan = plan(&mut solver, &problem.erase(case), 4, &|_| {}).expect("no contradiction");
        assert_eq!(*skipped.lock().expect("no panic"), []);
        assert!(plan.jobs.len() <= 8 && plan.jobs.is_empty() == plan.is_proven, "{:?}", plan.jobs);
        plan.jobs
    }

    /// The judge's line, the nodes that it took, and the lines that were skipped.
    fn solve<P: Tested>(
        &self,
        problem: &P,
        case: &Position<P>,
        settings: Settings,
    ) -> (String, u64, Vec<Skipped>) {
        let (journal, skipped) = self.open(problem, case);
        let mut solver =
            crate::solver(problem, Settings { journal: Some(journal.clone()), ..settings });
        let answer = answer_line(problem, &mut solver, case).expect("no limit");
        let skipped = std::mem::take(&mut *skipped.lock().expect("no panic"));
        (answer, solver.spent().nodes, skipped)
    }
}

/// A whole journal saves nine tenths of the work, and leaves no job. One that is cut, shuffled, repeated or damaged keeps the answer.
pub fn damaged_journals_keep_the_answer<P: Tested>(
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
    let (first, nodes, _) = log.solve(problem, case, Settings::PLAIN);
    let whole = log.bytes();
    let (second, fewer, skipped) = log.solve(problem, case, Settings::PLAIN);
    assert_eq!((&*first, &*second, &skipped[..]), (expected, expected, &[][..]));
    assert!(fewer * 10 < nodes, "{fewer} of {nodes}");

    assert_eq!(log.jobs(problem, case), [""; 0]);

    let random = &mut Random::new(1);
    let mut warned = 0;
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
        // What that run added agrees with the rest.
        assert_eq!(log.solve(problem, case, Settings::PLAIN).0, expected);
        warned += skipped.len();
    }
    assert!(warned > 0);
}

/// A solve in slices of a tenth of its nodes ends, and its journal then serves the position after the best move.
pub fn slices_reach_the_answer<P: Tested>(problem: &P, case: &Position<P>, expected: &str) {
    let (_, alone, _) = Log::default().solve(problem, case, counted(u64::MAX / 4));
    let log = Log::default();
    let erased = problem.erased();
    let start = problem.erase(case);
    let slice = |_| {
        let (journal, skipped) = log.open(problem, case);
        let answer = crate::solver(
            problem,
            Settings { journal: Some(journal.clone()), ..counted(alone / 10) },
        )
        .answer(&start)
        .ok();
        assert_eq!(*skipped.lock().expect("no panic"), []);
        answer
    };
    let answer = (0..60).find_map(slice).expect("sixty slices are enough");
    assert_eq!(erased.answer_line(&Case::new(start.clone()), &answer), expected);

    let Some(later) = answer.best_move.map(|mv| erased.after(&start, &[mv])) else { return };
    let (journal, _) = log.open(problem, case);
    let [(served, fewer), (plain, nodes)] = [Some(start), None].map(|origin| {
        let mut solver =
            crate::solver(problem, Settings { journal: Some(journal.clone()), ..Settings::PLAIN });
        solver.origin = origin;
        (solver.solve(&later).expect("true lines"), solver.spent().nodes)
    });
    assert!(served == plain && fewer < nodes, "{fewer} of {nodes}");
}

/// The loop of `split` and `work` ends with the answer proven, though jobs are lost and cut off.
pub fn jobs_reach_the_answer<P: Tested>(problem: &P, case: &Position<P>, expected: &str) {
    let log = Log::default();
    let random = &mut Random::new(2);
    let mut done = [0; 2];
    let read_case = |word: &str| {
        P::from_case_word(word).map(|(problem, case)| (problem.erased(), problem.erase(&case)))
    };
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
            let settings = match random.below(8) {
                0 => continue,
                fate if fate == 1 || done[0] == 0 => counted(100),
                _ => Settings::PLAIN,
            };
            let work =
                Job::read(&job, P::NAME, read_case).expect("a job").work(settings, log.sink());
            done[usize::from(work.expect("no fault"))] += 1;
        }
    }
    assert!(done[0] > 0 && done[1] > 0, "{done:?}");
    let (answer, nodes, _) = log.solve(problem, case, Settings::PLAIN);
    let (_, alone, _) = Log::default().solve(problem, case, Settings::PLAIN);
    assert!(answer == expected && nodes * 2 < alone, "{answer} in {nodes} of {alone}");
}

/// Every line of the version 1 journals in `testdata` is taken in, and they prove the answer.
pub fn stored_journal_is_read<P: Tested>(problem: &P, case: &Position<P>, expected: &str) {
    for release in ["", "-4569444"] {
        let path = format!("../../testdata/journals/v1-{}{release}.log", P::NAME);
        let log = Log::of(std::fs::read(path).expect("the file"));
        let lines = log.bytes().iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(log.open(problem, case).0.lines(), lines);
        let (answer, nodes, skipped) = log.solve(problem, case, Settings::PLAIN);
        let (_, alone, _) = Log::default().solve(problem, case, Settings::PLAIN);
        assert!(
            answer == expected && skipped.is_empty() && nodes * 2 < alone,
            "{answer} in {nodes} of {alone}: {skipped:?}"
        );
    }
}

/// Runs under random small limits on one journal. Each reports only what is true, and no less than the run before.
pub fn resumed_runs_keep_what_was_reported<P: Tested>(problem: &P, cases: &[Position<P>]) {
    let random = &mut Random::new(3);
    let mut unproven = 0;
    for case in cases {
        let log = Log::default();
        let now = problem.situation(case);
        let value = result_for(problem, case, now.mover);
        let mut before = json!({});
        let mut was_answered = false;
        for _ in 0..8 {
            let (journal, _) = log.open(problem, case);
            let most = 2 << random.below(7);
            let settings = random.pick(&[counted, counted, timed])(random.below(most) as u64);
            let mut solver =
                crate::solver(problem, Settings { journal: Some(journal.clone()), ..settings });
            let mut said = json!({});
            if random.below(3) == 0 {
                said = explained(problem, &mut solver, case);
            } else if let Err(partial) =
                solver.reply(&problem.erase(case), None).expect("true lines")
            {
                assert!(!was_answered, "{case:?}");
                partial.add_to(&mut said, &solver.problem.situation(&problem.erase(case)));
            } else {
                was_answered = true;
            }
            if said.get("lower").is_some() {
                assert_true(problem, case, value, &said);
                let is_inside = said["lower"].as_i64() >= before["lower"].as_i64()
                    && before["upper"]
                        .as_i64()
                        .is_none_or(|upper| said["upper"].as_i64().is_some_and(|now| now <= upper));
                assert!(
                    is_inside && (before["value"].is_null() || said["value"] == value),
                    "{case:?}: {before}, then {said}"
                );
                before = said;
                unproven += 1;
            }
        }
    }
    assert!(unproven > cases.len(), "only {unproven} were cut off");
}
