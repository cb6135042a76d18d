//! Tests multi-threaded solvers, on games large enough for the extra threads to start.
//!
//! A *team* is a solver with several threads, and a *helper* is any of its threads other than the caller's.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, ThreadId};

use search::{Bounds, Budget, Error, Game, Moves, Score, Solver, Step};

use crate::graph::{Graph, dynamic};

/// A `Graph` game that counts the positions visited by helpers, which are the solver's threads other than the caller's.
struct Watched {
    graph: Graph,
    caller: ThreadId,
    by_helpers: AtomicU64,
}

impl Watched {
    fn new(seed: u64) -> Self {
        Self { graph: Graph::layered(seed), caller: thread::current().id(), by_helpers: 0.into() }
    }

    fn had_helpers(&self) -> bool {
        self.by_helpers.swap(0, Ordering::Relaxed) > 100
    }
}

impl Game for Watched {
    type Position = usize;
    type Move = usize;
    type Key = usize;

    fn outcome(&self, at: &usize) -> Option<Score> {
        if thread::current().id() != self.caller {
            self.by_helpers.fetch_add(1, Ordering::Relaxed);
        } else if at.is_multiple_of(64) && self.by_helpers.load(Ordering::Relaxed) <= 100 {
            // Slow the caller down. On a busy machine it could otherwise finish before any helper has run.
            thread::sleep(std::time::Duration::from_micros(20));
        }
        self.graph.outcome(at)
    }
    fn moves(&self, at: &usize) -> Moves<usize> {
        self.graph.moves(at)
    }
    fn play(&self, at: &usize, mv: usize) -> Step<usize> {
        self.graph.play(at, mv)
    }
    fn key(&self, at: &usize) -> usize {
        self.graph.key(at)
    }
    fn bounds(&self, at: &usize) -> Bounds {
        self.graph.bounds(at)
    }
}

#[test]
fn a_team_values_every_move_as_plain_minimax_does() {
    for seed in 0..6 {
        let game = Watched::new(seed);
        let worths = game.graph.worths(&game.graph.values(), 0);
        for (threads, memory) in [(2, 1 << 30), (3, 300_000), (8, 1 << 22)] {
            let mut team = Solver::builder(dynamic(&game)).threads(threads).memory(memory).build();
            let analysis = team.analyze(&0).unwrap();
            assert_eq!(analysis.moves, worths.iter().copied().enumerate().collect::<Vec<_>>());
            let stats = team.stats();
            assert!(game.had_helpers(), "seed {seed}, {threads} threads");
            assert!((100_000..=memory).contains(&stats.table_bytes), "{stats:?}");
            assert!(stats.table_hits > stats.nodes / 10 && stats.cutoffs > stats.nodes / 20);

            assert_eq!(team.solve(&0).unwrap().best_move, analysis.best_moves().next());
            assert!(team.stats().nodes < stats.nodes / 2, "the table kept too little");
            team.clear();
            assert_eq!(team.stats().table_bytes, 0);
        }
    }
}

#[test]
fn an_interrupted_team_reports_only_what_is_true() {
    let mut interrupted = 0;
    let mut helped = 0;
    for seed in 0..6 {
        let game = Watched::new(seed);
        let values = game.graph.values();
        let mut team = Solver::builder(dynamic(&game)).threads(3).build();
        for limit in (2500..).step_by(1001) {
            team.set_budget(Budget::unlimited().nodes(limit));
            match team.solve(&0) {
                Err(Error::Unproven(so_far)) => {
                    let worth = game.graph.worths(&values, 0)[so_far.best_move.unwrap()];
                    assert!(so_far.range.contains(values[0]) && so_far.range.contains(worth));
                    assert_eq!(team.stats().nodes, limit);
                    interrupted += 1;
                    helped += u32::from(game.had_helpers());
                }
                solved => {
                    assert_eq!(solved.unwrap().value, values[0]);
                    break;
                }
            }
        }
    }
    assert!(interrupted > 12 && helped > 6, "{interrupted} cut off, {helped} with helpers");
}

/// This test reruns itself in a child process that has a memory limit. The child uses up its memory, so that the system
/// cannot allocate a stack for any new thread. The solver must still find the value.
#[cfg(target_os = "linux")]
#[test]
fn a_thread_that_the_system_refuses_costs_only_time() {
    if std::env::var_os("HAS_NO_ROOM").is_none() {
        let script = "ulimit -v 900000; HAS_NO_ROOM=1 exec \"$0\" a_thread_that_the_system_refuses";
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", script]).arg(std::env::current_exe().unwrap()).output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
    let game = Watched::new(1);
    let expected = Ok(game.graph.values()[0]);
    let mut taken = Vec::new();
    assert_eq!(Solver::new(dynamic(&game)).value(&0), expected);
    loop {
        let mut block = Vec::<u8>::new();
        if block.try_reserve_exact(24 << 20).is_err() {
            break;
        }
        taken.push(block);
    }
    assert_eq!(Solver::builder(dynamic(&game)).threads(2).build().value(&0), expected);
    assert!(!game.had_helpers());
}
