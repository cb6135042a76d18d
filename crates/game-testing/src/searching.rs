//! Checks the search algorithms and a game's *hints* against a simple search of the game's *plain rules*.
//!
//! The plain rules are the straightforward implementation of the game. The hints are what the game adds to speed up the
//! search: its pruning rules, its move ordering and its key for the transposition table.

use std::io::Cursor;

use game_shell::problem::Allowance;
use game_shell::solving::{CaseSolver, Settings};
use judge::{CaseOf, Position, Root};
use search::{Algorithm, Bounds, Budget, Solver};

use crate::cases::{Tested, read_all};
use crate::plain::{Paired, minimax};
use crate::solving::new_solver;

/// Returns two solvers for each algorithm, one with a large transposition table and one with a tiny table. The list
/// ends with one more solver, which uses two threads.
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

/// Checks that every algorithm prints the `expected` answer lines for `input`, in which `/` stands for a newline.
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

/// Checks that every algorithm finds the same value, best move and contest answer as simple minimax. If a depth-limited
/// search claims to have proven its answer, that answer must match too.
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

/// Checks the hints against plain minimax in every position that can follow one of `cases`, using `search::check`.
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

/// Checks positions that are too deep for minimax. The reference here is textbook alpha-beta with a transposition
/// table, run on the plain rules.
///
/// The default algorithm must give each move the same value as the reference does. When it runs on two threads, the
/// default algorithm must also give the same answer as the reference.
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
