//! The search and the hints, against plain minimax.

use std::fmt::Debug;
use std::hash::Hash;
use std::io::Cursor;

use clap::ValueEnum;
use search::{Algorithm, Budget, Game, Score, Solver};

use crate::args::Method;
use crate::commands::answer::{Reply, answer_line};
use crate::commands::opponent::worth;
use crate::session::{Desk, Settings};
use crate::unhinted::Unhinted;
use crate::{Allowance, Move, Position, Program};

/// The value and the first best move, with no pruning, no table and no solver.
pub(super) fn minimax<G: Game<Move = Move>>(
    game: &G,
    position: &G::Position,
) -> (Score, Option<Move>) {
    game.outcome(position).map(|outcome| (outcome, None)).unwrap_or_else(|| {
        game.moves(position).iter().fold((Score::MIN, None), |best, &mv| {
            let step = game.play(position, mv);
            let value = worth(&step, minimax(game, step.position()).0);
            if value > best.0 { (value, Some(mv)) } else { best }
        })
    })
}

/// Each algorithm with a roomy table and with a tiny one, and a team of threads.
fn desks<P: Program>(problem: &P) -> Vec<Desk<'_, P>> {
    let each = Method::value_variants().iter().flat_map(|method| {
        [1 << 26, 600].map(|memory| Settings {
            algorithm: method.algorithm(),
            memory,
            ..Settings::PLAIN
        })
    });
    each.chain([Settings { threads: 2, ..Settings::PLAIN }])
        .map(|s| Desk::new(problem, s))
        .collect()
}

/// Every algorithm gives the `expected` lines for `input`, in which `/` stands for a line end.
#[track_caller]
pub fn answers<P: Program>(problem: &P, input: &str, expected: &[&str]) {
    let cases =
        super::read_all(problem, Cursor::new(input.replace('/', "\n"))).expect("good input");
    for mut desk in desks(problem) {
        let answer = |case: &P::Case| {
            let (session, position) = desk.open(case);
            answer_line(problem, case, &P::answer(case, &position, session).expect("no limit"))
        };
        assert_eq!(cases.iter().map(answer).collect::<Vec<_>>(), expected, "{:?}", desk.settings);
    }
}

/// Every algorithm finds plain minimax's value, move and answer, and so does a shallow look that
/// claims a proof.
pub fn algorithms_agree<P: Program<Case: Debug>>(problem: &P, cases: &[P::Case]) {
    let mut desks = desks(problem);
    for case in cases {
        let game = problem.game(case, Allowance::of(0));
        let (value, best_move) = minimax(&game, &P::position(&game, case));
        let expected = answer_line(problem, case, &P::answer_from(case, value, best_move));
        for depth in 1..=3 {
            if let Reply::Proven(answer) = desks[0].reply(case, Some(depth)).expect("no limit") {
                assert_eq!(
                    answer_line(problem, case, &answer),
                    expected,
                    "{case:?} at depth {depth}"
                );
            }
        }
        for desk in &mut desks {
            let (session, position) = desk.open(case);
            let answer = P::answer(case, &position, session).expect("no limit");
            let found = session.ask(|solver| solver.solve(&position)).expect("no limit");
            assert_eq!((found.value, found.best_move), (value, best_move), "{case:?}");
            assert_eq!(answer_line(problem, case, &answer), expected, "{case:?}");
        }
    }
}

/// `search::check` passes from each case.
pub fn hints_hold<P: Program<Game: Game<Position: Debug>>>(problem: &P, cases: &[P::Case]) {
    for case in cases {
        let game = problem.game(case, Allowance::of(1 << 26));
        search::check(&game, &P::position(&game, case), Budget::unlimited()).expect("true hints");
    }
}

/// For positions too deep for `search::check`: the tuned search values every move as the textbook's
/// alpha-beta does with no hints, under a `plain_key` that merges nothing.
pub fn deep_values_agree<P: Program<Case: Debug>, K: Clone + Eq + Hash>(
    problem: &P,
    cases: &[P::Case],
    plain_key: fn(&Position<P>) -> K,
) {
    for case in cases {
        let game = problem.game(case, Allowance::of(1 << 26));
        let position = P::position(&game, case);
        let mut plain = Solver::builder(Unhinted { game: &game, key: plain_key })
            .algorithm(Algorithm::AlphaBetaMemo)
            .build();
        let expected = plain.analyze(&position).expect("no limit");
        assert_eq!(Solver::new(&game).analyze(&position).as_ref(), Ok(&expected), "{case:?}");

        let mut desk = Desk::new(problem, Settings { threads: 2, ..Settings::PLAIN });
        let (session, position) = desk.open(case);
        let answer = P::answer(case, &position, session).expect("no limit");
        let expected = P::answer_from(case, expected.value, expected.best_moves().next());
        assert_eq!(
            answer_line(problem, case, &answer),
            answer_line(problem, case, &expected),
            "{case:?}"
        );
    }
}
