//! The search and the hints, against plain minimax on the plain rules.

use std::io::Cursor;

use game_shell::problem::Allowance;
use game_shell::solving::{CaseSolver, Settings};
use judge::{CaseOf, Position, Root};
use search::{Algorithm, Bounds, Budget, Solver};

use crate::cases::{Tested, read_all};
use crate::plain::{Paired, minimax};
use crate::solving::new_solver;

/// A solver for each algorithm with a large table, one with a tiny table, and one solver with two threads.
fn solvers<P: Tested>(problem: &P) -> Vec<CaseSolver> {
    use Algorithm::{AlphaBeta, AlphaBetaMemo, Memo, Minimax, ProofNumber, Tuned};
    let mut solvers = Vec::new();
    for algorithm in [Minimax, AlphaBeta, Memo, AlphaBetaMemo, Tuned, ProofNumber] {
        for memory in [1 << 26, 600] {
            solvers.push(new_solver(problem, Settings { algorithm, memory, ..Settings::PLAIN }));
        }
    }
    solvers.push(new_solver(problem, Settings { threads: 2, ..Settings::PLAIN }));
    solvers
}

/// Every algorithm gives the `expected` lines for `input`, in which `/` stands for a line end.
#[track_caller]
pub fn answers<P: Tested>(problem: &P, input: &str, expected: &[&str]) {
    let cases = read_all(problem, Cursor::new(input.replace('/', "\n"))).expect("good input");
    for mut solver in solvers(problem) {
        let answer = |case: &CaseOf<P>| {
            let case = case.clone().map(|position| problem.erase(&position));
            let answer = solver.answer(&case.position).expect("no limit");
            solver.problem.answer_line(&case, &answer)
        };
        assert_eq!(
            cases.iter().map(answer).collect::<Vec<_>>(),
            expected,
            "{:?}",
            solver.settings.algorithm
        );
    }
}

/// Every algorithm finds plain minimax's value, move and answer, and so does a depth-limited search that
/// claims a proof.
pub fn algorithms_agree<P: Tested>(problem: &P, cases: &[Position<P>]) {
    let mut solvers = solvers(problem);
    for case in cases {
        let (value, best_move) = minimax(problem.rules(), case);
        let position = problem.erase(case);
        let best_move = best_move.map(Into::into);
        let expected = problem.question(case).answer(value, best_move);
        for depth in 1..=3 {
            if let Ok(answer) = solvers[0].reply(&position, Some(depth)).expect("no limit") {
                assert!(answer == expected, "{case:?} at depth {depth}");
            }
        }
        for solver in &mut solvers {
            assert!(solver.answer(&position).expect("no limit") == expected, "{case:?}");
            let found = solver.solve(&position).expect("true rules").expect("no limit");
            assert_eq!((found.value(), found.best_move), (value, best_move), "{case:?}");
        }
    }
}

/// `search::check` passes from each case.
pub fn hints_hold<P: Tested>(problem: &P, cases: &[Position<P>])
where
    Root<P>: std::fmt::Debug,
{
    for case in cases {
        let hinted = &*problem.hinted(case, &mut Allowance::of(1 << 26));
        let start = (case.clone(), P::root(hinted, case));
        search::check(&Paired { plain: problem.rules(), hinted }, &start, Budget::unlimited())
            .expect("true hints");
    }
}

/// For positions too deep for minimax: the tuned search values every move as the textbook's alpha-beta
/// does on the plain rules.
pub fn deep_values_agree<P: Tested>(problem: &P, cases: &[Position<P>]) {
    for case in cases {
        let mut plain =
            Solver::builder(problem.rules()).algorithm(Algorithm::AlphaBetaMemo).build();
        let expected = plain.analyze(case).expect("no limit");
        let ranges = new_solver(problem, Settings::PLAIN)
            .with(&problem.erase(case), |engine, root| engine.move_ranges(root));
        let exact = |&(mv, worth): &(judge::Move, _)| (mv.into(), Bounds::exact(worth));
        assert_eq!(
            ranges.expect("no limit"),
            Vec::from_iter(expected.moves.iter().map(exact)),
            "{case:?}"
        );

        let mut threaded = new_solver(problem, Settings { threads: 2, ..Settings::PLAIN });
        let answer = problem.answer(&mut threaded, case);
        let expected = problem.question(case).answer(expected.value, expected.best_moves().next());
        assert!(answer.expect("no limit") == expected, "{case:?}");
    }
}
