//! Checks that a solve still gives the right answer when its journal is damaged, or when its jobs are lost or
//! interrupted.
//!
//! A *journal* is a file of proven bounds, one per line, from which a later run resumes. A *job* is a piece of a
//! long solve: the `split` command prints jobs, and the `work` command runs one and outputs journal lines.

use std::sync::{Arc, Mutex};

use game_shell::jobs::{Job, plan};
use game_shell::journal::{Journal, Sink, Skipped};
use game_shell::problem::Case;
use game_shell::solving::Settings;
use judge::{Position, Random};
use search::{Algorithm, JournalLine};
use serde_json::json;

use crate::cases::Tested;
use crate::limits::{assert_true, counted, timed};
use crate::plain::result_for;
use crate::solving::{answer_line, explained, new_solver};

/// An in-memory stand-in for a journal file.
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

    /// Loads the journal. Also returns a shared list, to which the journal adds a warning whenever it skips lines.
    fn open<P: Tested>(
        &self,
        problem: &P,
        case: &Position<P>,
    ) -> (Arc<Journal>, Arc<Mutex<Vec<Skipped>>>) {
        let skipped = Arc::<Mutex<Vec<Skipped>>>::default();
        let warnings = Arc::clone(&skipped);
        let warn = move |lines| warnings.lock().expect("no panic").push(lines);
        let journal = Journal::read(
            P::NAME,
            &problem.erased(),
            &[problem.erase(case)],
            &self.bytes()[..],
            &search::Budget::unlimited(),
            self.sink(),
            warn,
        );
        (Arc::new(journal.expect("a journal")), skipped)
    }

    /// Returns the jobs that `split` would print for this journal.
    fn jobs<P: Tested>(&self, problem: &P, case: &Position<P>) -> Vec<String> {
        let (journal, skipped) = self.open(problem, case);
        let mut solver =
            new_solver(problem, Settings { journal: Some(journal.clone()), ..Settings::PLAIN });
        let plan = plan(&mut solver, &problem.erase(case), 4, &|_| {}).expect("no contradiction");
        assert_eq!(*skipped.lock().expect("no panic"), []);
        assert!(plan.jobs.len() <= 8 && plan.jobs.is_empty() == plan.is_proven, "{:?}", plan.jobs);
        plan.jobs
    }

    /// Solves `case` with this journal. Returns the answer in the judge's output format, the number of nodes searched,
    /// and the warnings about skipped journal lines.
    fn solve<P: Tested>(
        &self,
        problem: &P,
        case: &Position<P>,
        settings: Settings,
    ) -> (String, u64, Vec<Skipped>) {
        let (journal, skipped) = self.open(problem, case);
        let mut solver =
            new_solver(problem, Settings { journal: Some(journal.clone()), ..settings });
        let answer = answer_line(problem, &mut solver, case).expect("no limit");
        let skipped = std::mem::take(&mut *skipped.lock().expect("no panic"));
        (answer, solver.spent().nodes, skipped)
    }
}

/// Solves `case` once to get a complete journal, and then checks that:
///
/// - solving again with that journal takes under a tenth as many nodes;
/// - `split` has no jobs left to print;
/// - the answer is still `expected` after the journal's lines are dropped, shuffled, repeated, truncated or corrupted.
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
        // Solve again, to check that the lines appended by the previous run are consistent with the older ones.
        assert_eq!(log.solve(problem, case, Settings::PLAIN).0, expected);
        warned += skipped.len();
    }
    assert!(warned > 0);
}

/// Checks that a solve can be done in *slices*, which are short runs that share a journal. If the whole solve needs `n`
/// nodes, each slice is limited to `n / 10`.
///
/// Then plays the best move, and checks that the journal also makes the new position faster to solve.
pub fn slices_reach_the_answer<P: Tested>(problem: &P, case: &Position<P>, expected: &str) {
    let (_, nodes_without_journal, _) = Log::default().solve(problem, case, counted(u64::MAX / 4));
    let log = Log::default();
    let erased = problem.erased();
    let start = problem.erase(case);
    let slice = |_| {
        let (journal, skipped) = log.open(problem, case);
        let answer = new_solver(
            problem,
            Settings { journal: Some(journal.clone()), ..counted(nodes_without_journal / 10) },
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
    let solve_later = |origin| {
        let mut solver =
            new_solver(problem, Settings { journal: Some(journal.clone()), ..Settings::PLAIN });
        solver.origin = origin;
        (solver.solve(&later).expect("true lines"), solver.spent().nodes)
    };
    let (with_journal, fewer) = solve_later(Some(start));
    let (plain, nodes) = solve_later(None);
    assert!(with_journal == plain && fewer < nodes, "{fewer} of {nodes}");
}

/// Checks that alternating `split` and `work` eventually proves the answer, even though some jobs are lost and
/// others run out of nodes.
pub fn jobs_reach_the_answer<P: Tested>(problem: &P, case: &Position<P>, expected: &str) {
    let log = Log::default();
    let random = &mut Random::new(2);
    let mut finished = 0;
    let mut cut_off = 0;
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
                fate if fate == 1 || cut_off == 0 => counted(100),
                _ => Settings::PLAIN,
            };
            let work =
                Job::read(&job, P::NAME, read_case).expect("a job").work(settings, log.sink());
            if work.expect("no fault") {
                finished += 1;
            } else {
                cut_off += 1;
            }
        }
    }
    assert!(cut_off > 0 && finished > 0, "{cut_off} cut off, {finished} finished");
    let (answer, nodes, _) = log.solve(problem, case, Settings::PLAIN);
    let (_, nodes_without_journal, _) = Log::default().solve(problem, case, Settings::PLAIN);
    assert!(
        answer == expected && nodes * 2 < nodes_without_journal,
        "{answer} in {nodes} of {nodes_without_journal}"
    );
}

/// Checks that the journals stored in `testdata`, which use version 1 of the file format, still work. Every line must
/// be accepted. Resuming from each journal must give the `expected` answer, in under half as many nodes as a solve with
/// no journal.
pub fn stored_journal_is_read<P: Tested>(problem: &P, case: &Position<P>, expected: &str) {
    for release in ["", "-4569444"] {
        let path = format!("../../testdata/journals/v1-{}{release}.log", P::NAME);
        let log = Log::of(std::fs::read(path).expect("the file"));
        let lines = log.bytes().iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(log.open(problem, case).0.lines(), lines);
        let (answer, nodes, skipped) = log.solve(problem, case, Settings::PLAIN);
        let (_, nodes_without_journal, _) = Log::default().solve(problem, case, Settings::PLAIN);
        assert!(
            answer == expected && skipped.is_empty() && nodes * 2 < nodes_without_journal,
            "{answer} in {nodes} of {nodes_without_journal}: {skipped:?}"
        );
    }
}

/// Solves each case several times with the same journal. Every run gets a small, random limit on nodes or time. An
/// unfinished run reports bounds on the value, and these bounds must:
///
/// - contain the true value;
/// - be at least as tight as the previous run's bounds.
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
                new_solver(problem, Settings { journal: Some(journal.clone()), ..settings });
            let mut report = json!({});
            if random.below(3) == 0 {
                report = explained(problem, &mut solver, case);
            } else if let Err(partial) =
                solver.reply(&problem.erase(case), None).expect("true lines")
            {
                assert!(!was_answered, "{case:?}");
                partial.add_to(&mut report, &solver.problem.situation(&problem.erase(case)));
            } else {
                was_answered = true;
            }
            if report.get("lower").is_some() {
                assert_true(problem, case, value, &report);
                let context = format!("{case:?}: {before}, then {report}");
                assert!(report["lower"].as_i64() >= before["lower"].as_i64(), "{context}");
                if let Some(upper) = before["upper"].as_i64() {
                    assert!(report["upper"].as_i64().is_some_and(|now| now <= upper), "{context}");
                }
                assert!(before["value"].is_null() || report["value"] == value, "{context}");
                before = report;
                unproven += 1;
            }
        }
    }
    assert!(unproven > cases.len(), "only {unproven} were cut off");
}
