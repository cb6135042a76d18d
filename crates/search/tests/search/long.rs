//! Tests games that are very long, games that have 64-bit scores, and games in which positions can repeat
//! (`Game::endless_play`).

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use search::{Algorithm, Bounds, Budget, Endless, Error, Game, Moves, Score, Solver, Step, Value};

use crate::graph::{ALGORITHMS, Graph, RulesOnly, dynamic, end, fork};

/// A game with a pile of matchsticks. Each move removes one, two or three, and the player who removes the last one
/// wins.
struct Matches;

impl Game for Matches {
    type Position = u32;
    type Move = u32;
    type Key = u32;

    fn outcome(&self, &left: &u32) -> Option<Score> {
        (left == 0).then_some(-1)
    }
    fn moves(&self, &left: &u32) -> Moves<u32> {
        (1..=left.min(3)).collect()
    }
    fn play(&self, &left: &u32, take: u32) -> Step<u32> {
        Step::turn(left - take)
    }
    fn key(&self, &left: &u32) -> u32 {
        left
    }
}

/// A `Graph` game, and a function that serves as the game's `endless_play` method.
///
/// The game also implements `index_of`, but only for some positions:
///
/// - An even-numbered position below 150 has a valid index.
/// - An even-numbered position from 4,000 up has an index that is out of range, to test `Error::BadIndex`.
/// - Any other position has no index, so the solver must use its key.
struct Declared(Graph, fn(usize) -> Option<Endless>);

impl Game for Declared {
    type Position = usize;
    type Move = usize;
    type Key = usize;

    fn outcome(&self, at: &usize) -> Option<Score> {
        self.0.outcome(at)
    }
    fn moves(&self, at: &usize) -> Moves<usize> {
        self.0.moves(at)
    }
    fn play(&self, at: &usize, mv: usize) -> Step<usize> {
        self.0.play(at, mv)
    }
    fn key(&self, at: &usize) -> usize {
        self.0.key(at)
    }
    fn endless_play(&self, &at: &usize) -> Option<Endless> {
        self.1(at)
    }
    fn index_count(&self) -> usize {
        self.0.0.len().min(150)
    }
    fn index_of(&self, &at: &usize) -> Option<usize> {
        (at % 2 == 0 && !(150..4000).contains(&at)).then_some(at)
    }
}

fn on_a_small_thread(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(128 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn no_call_overflows_the_stack() {
    on_a_small_thread(|| {
        const MOVES: usize = 100_000;
        let line =
            Graph((1..=MOVES).map(|next| fork([Step::turn(next)])).chain([end(7)]).collect());
        for (algorithm, threads) in ALGORITHMS
            .into_iter()
            .chain([Algorithm::ProofNumber])
            .map(|a| (a, 1))
            .chain([(Algorithm::Tuned, 2)])
        {
            let mut solver =
                Solver::builder(dynamic(&line)).algorithm(algorithm).threads(threads).build();
            assert_eq!(solver.value(&0), Ok(7), "{algorithm:?}");
        }
        let solver = || Solver::builder(dynamic(&line)).build();
        assert_eq!(solver().look_ahead(&0, MOVES).map(|seen| seen.value), Ok(7));
        assert_eq!(solver().tree(&0, 2).map(|tree| tree.value()), Ok(7));
        assert_eq!(solver().tree(&0, MOVES).map(|tree| tree.value()), Err(Error::TreeTooLarge));
        assert_eq!(solver().ends_in(&(MOVES - 3000)), Ok(Some(3000)));
        assert_eq!(search::check(&line, &0, Budget::unlimited()), Ok(MOVES as u64));
    });
}

/// A game with one move in each position, whose `outcome` sometimes needs over 6 MiB of stack.
struct NeedsStack;

impl Game for NeedsStack {
    type Position = u32;
    type Move = ();
    type Key = u32;

    fn outcome(&self, &left: &u32) -> Option<Score> {
        fn use_stack(frames: u32) -> u8 {
            let frame = std::hint::black_box([0u8; 1 << 16]);
            if frames == 0 { 0 } else { use_stack(frames - 1) | std::hint::black_box(frame)[9] }
        }
        // The solver grows its call stack by allocating one segment at a time. The risky case is a call of `use_stack`
        // when the current segment is nearly full. Calling it at every thousandth position ensures that this case
        // occurs.
        let zero = if left % 1000 == 0 && left < 199_000 { use_stack(100) } else { 0 };
        (left == 0).then_some(zero.into())
    }
    fn moves(&self, _: &u32) -> Moves<()> {
        [()].into_iter().collect()
    }
    fn play(&self, left: &u32, (): ()) -> Step<u32> {
        Step::turn(left - 1)
    }
    fn key(&self, &left: &u32) -> u32 {
        left
    }
}

#[test]
fn a_games_own_methods_have_room_however_deep_the_search_is() {
    let mut solver = Solver::builder(NeedsStack).algorithm(Algorithm::AlphaBeta).build();
    assert_eq!(solver.value(&200_000), Ok(0));
}

#[test]
fn a_line_that_is_too_long_for_the_stack_is_tabulated_and_a_cycle_is_an_error() {
    on_a_small_thread(|| {
        for memory in [1 << 30, 100 << 20] {
            let solved = Solver::builder(Matches).memory(memory).build().solve(&1_000_002);
            assert_eq!(solved.map(|solved| (solved.value, solved.best_move)), Ok((1, Some(2))));
        }
        let cycle = Graph(vec![fork([Step::turn(1)]), fork([Step::turn(0)])]);
        for algorithm in ALGORITHMS.into_iter().chain([Algorithm::ProofNumber]) {
            let mut solver =
                Solver::builder(dynamic(&cycle)).algorithm(algorithm).memory(20 << 20).build();
            assert_eq!(solver.value(&0), Err(Error::Cycle), "{algorithm:?}");
        }
    });
}

#[test]
fn a_long_game_gets_the_answers_of_a_search() {
    for seed in (0..100).step_by(2) {
        // Put 3,000 forced moves before the start of the graph. In a game this long, the solver switches from searching
        // to tabulation (solving every reachable position).
        let mut long = Declared(Graph::random(seed, 40), |_| None);
        let start = long.0.0.len() + 3000;
        let line = (long.0.0.len()..start).map(|before| fork([Step::again(before)]));
        let values = long.0.values();
        long.0.0.extend([fork([Step::again(0)])].into_iter().chain(line));
        let rules = RulesOnly(&long);
        let mut short = Solver::new(dynamic(&rules));
        let mut solver = Solver::new(dynamic(&long));
        let all = solver.tabulate((0..40).rev()).unwrap();
        // First interrupt a call by giving it a tiny node budget. The interrupted call must not leave a half-computed
        // value for the next call to find.
        solver.within(Budget::unlimited().nodes(seed % 20), |solver| solver.value(&start).ok());
        assert_eq!(solver.value(&start), Ok(values[0]));
        for (at, &value) in values.iter().enumerate() {
            assert_eq!(all.value(&long, &at), Some(Value::Finite(value.into())));
            assert_eq!(all.best_move(&long, &at), short.solve(&at).unwrap().best_move);
            assert_eq!(
                (solver.solve(&at), solver.analyze(&at)),
                (short.solve(&at), short.analyze(&at))
            );
            assert_eq!(solver.first_move_reaching(&at, 1), short.first_move_reaching(&at, 1));
            assert_eq!(
                (solver.best_line(&at), solver.quickest_line(&at)),
                (short.best_line(&at), short.quickest_line(&at))
            );
        }
    }
}

/// Returns every position's value, computed without the solver.
///
/// Each position starts with the value `endless(position)`, which is its value if play never ends. Each round then
/// recomputes every value by one level of minimax. The number of rounds exceeds the number of positions.
fn by_rounds(graph: &Graph, endless: impl Fn(usize) -> Score) -> Vec<Score> {
    let worth = |step: &Step<usize>, next: Score| match next.abs() {
        Score::MAX => {
            if step.moves_again() {
                next
            } else {
                -next
            }
        }
        _ => crate::graph::worth(step, next),
    };
    let mut values: Vec<Score> = (0..graph.0.len()).map(endless).collect();
    for _ in 0..=graph.0.len() {
        let best = |steps: &[Step<usize>]| {
            steps.iter().map(|step| worth(step, values[*step.position()])).max()
        };
        values = graph.0.iter().map(|at| at.outcome.or(best(&at.steps)).unwrap()).collect();
    }
    values
}

#[test]
fn games_that_repeat_are_solved_played_out_and_proved() {
    let mut seen = [0; 3];
    for seed in 0..600 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let size = 2 + seed as usize % 23;
        let has_costs = seed % 2 == 1;
        // If `has_costs` is true, the same player always pays the points for a move, no matter who made the move. That
        // player is to move when `at % 3 == 0`.
        let side = |at: usize| if at.is_multiple_of(3) { -1 } else { 1 };
        let vertex = |at| match rng.random_bool(0.25) {
            true => {
                end(if has_costs { rng.random_range(-9..=9) } else { 7 * rng.random_range(-1..=1) })
            }
            false => fork((0..rng.random_range(1..=3)).map(|_| {
                let next = rng.random_range(0..size);
                let step =
                    if side(at) == side(next) { Step::again(next) } else { Step::turn(next) };
                step.scoring(side(at) * rng.random_range(0..=2 * Score::from(has_costs)))
            })),
        };
        let graph = Graph((0..size).map(vertex).collect());
        let values = by_rounds(&graph, |at| if has_costs { side(at) * Score::MAX } else { 0 });
        let game =
            match has_costs {
                true => Declared(graph, |at| {
                    if at % 3 == 0 { Some(Endless::Loss) } else { Some(Endless::Win) }
                }),
                false => Declared(graph, |_| Some(Endless::Draw)),
            };
        let mut solver = Solver::new(dynamic(&game));
        for (at, &value) in values.iter().enumerate() {
            assert_eq!(
                (solver.value(&at), solver.analyze(&at).map(|all| all.value)),
                (Ok(value), Ok(value)),
                "{seed}"
            );
            let line = solver.best_line(&at).unwrap();
            let last = line.iter().fold(at, |at, &mv| *game.play(&at, mv).position());
            let has_to_end = if has_costs { value.abs() < Score::MAX } else { value != 0 };
            assert!(!has_to_end || game.outcome(&last).is_some(), "{seed}");
            seen[usize::from(!has_to_end) << usize::from(has_costs)] += 1;

            let strategy = solver.strategy(&at, Bounds::exact(value)).unwrap().unwrap();
            assert_eq!(strategy.verify(&game, &at, Budget::unlimited()), Ok(Bounds::exact(value)));
            if let Some(other) =
                values.iter().position(|&other| other != value).filter(|_| at == 0 && seed < 40)
            {
                assert!(strategy.verify(&game, &other, Budget::unlimited()).is_err(), "{seed}");
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 500), "{seen:?}");
}

#[test]
fn wide_points_add_up_and_what_is_not_covered_is_refused() {
    let value = |vertices, length| {
        let game = Declared(Graph(vertices), length);
        Solver::new(dynamic(&game)).tabulate([0]).map(|values| values.value(&game, &0).unwrap())
    };
    let gain = |next, points| fork([Step::again(next).scoring_wide(points)]);
    assert_eq!(
        value(vec![gain(1, 1 << 61), gain(2, 1 << 61), end(-1)], |_| None),
        Ok(Value::Finite((1 << 62) - 1))
    );
    assert_eq!(
        Solver::new(dynamic(&Graph(vec![gain(1, 1 << 32), end(0)]))).value(&0),
        Err(Error::ScoreOutOfRange)
    );
    for sign in [1, -1] {
        let too_much = vec![gain(1, sign << 62), gain(2, sign << 62), end(0)];
        assert_eq!(value(too_much, |_| None), Err(Error::ScoreOutOfRange));
    }
    assert_eq!(value(vec![gain(0, 0)], |_| None), Err(Error::Cycle));
    assert_eq!(value(vec![gain(0, 1)], |_| Some(Endless::Draw)), Err(Error::HasPoints));
    assert_eq!(value(vec![gain(0, 1)], |_| Some(Endless::Win)), Ok(Value::Infinity));
    assert_eq!(value(vec![gain(0, -1)], |_| Some(Endless::Win)), Err(Error::HasPoints));
    assert_eq!(value(vec![fork([Step::turn(0)])], |_| Some(Endless::Win)), Err(Error::HasPoints));
    assert_eq!(
        value((1..4100).map(|next| gain(next, 0)).chain([end(0)]).collect(), |_| None),
        Err(Error::BadIndex)
    );
    assert_eq!(
        Solver::builder(Matches).memory(1 << 20).build().tabulate([1_000_000]).unwrap_err(),
        Error::TooManyPositions
    );
}

#[test]
fn the_default_needs_under_twice_the_memos_nodes_in_a_game_with_many_values() {
    const COINS: usize = 400;
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let coins: Vec<Score> = (0..=COINS).map(|_| rng.random_range(0..100_000)).collect();
    // Players take coins from either end of a row. A position is the number `gone * COINS + left`. Here `gone` is how
    // many coins have been taken in total, and `left` is how many of those came from the left end.
    let row = |at: usize| match (at / COINS, at % COINS) {
        (gone, left) if gone < COINS - 1 && left <= gone => fork([
            Step::turn(at + COINS + 1).scoring(coins[left]),
            Step::turn(at + COINS).scoring(coins[COINS - gone + left]),
        ]),
        _ => end(0),
    };
    let graph = Graph((0..COINS * COINS).map(row).collect());
    let [default, memo] = [Algorithm::Tuned, Algorithm::Memo].map(|algorithm| {
        let mut solver = Solver::builder(dynamic(&graph)).algorithm(algorithm).build();
        assert_eq!(solver.value(&0), Ok(graph.values()[0]));
        solver.stats().nodes
    });
    assert!(default < 2 * memo, "{default} against {memo}");
    assert_eq!(
        Solver::builder(dynamic(&graph)).threads(2).build().value(&0),
        Ok(graph.values()[0])
    );
}
