//! Tests `Solver::tabulate_verified`, which solves every position of a game and checks the resulting table against the
//! rules.
//!
//! Most of the games here have deliberate mistakes in `index_of`, `position_at` or `predecessors`. The solver must
//! return either a correct table or an error.

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use search::{
    Budget, Endless, Error, Game, Moves, Score, Solver, Step, Tabulation, TabulationError, Value,
};

use crate::graph::{Graph, end, fork};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// Endless play is a draw, and the game implements `predecessors`.
    Backwards,
    /// Endless play is a draw, and the game does not implement `predecessors`.
    Listed,
    /// Moves score points, and positions cannot repeat.
    Acyclic,
}

/// A `Graph` game that stores the results of `index_of`, `position_at` and `predecessors` (its *hints*) in lists. A
/// test can then make any one result wrong.
#[derive(Clone, Debug)]
struct Hinted {
    graph: Graph,
    kind: Kind,
    index_of: Vec<Option<usize>>,
    position_at: Vec<Option<usize>>,
    predecessors: Vec<Vec<Step<usize>>>,
}

impl Game for Hinted {
    type Position = usize;
    type Move = usize;
    type Key = usize;

    fn outcome(&self, at: &usize) -> Option<Score> {
        self.graph.outcome(at)
    }
    fn moves(&self, at: &usize) -> Moves<usize> {
        self.graph.moves(at)
    }
    fn play(&self, at: &usize, mv: usize) -> Step<usize> {
        self.graph.play(at, mv)
    }
    fn key(&self, &at: &usize) -> usize {
        at
    }
    fn endless_play(&self, _: &usize) -> Option<Endless> {
        (self.kind != Kind::Acyclic).then_some(Endless::Draw)
    }
    fn index_count(&self) -> usize {
        self.position_at.len()
    }
    fn index_of(&self, &at: &usize) -> Option<usize> {
        self.index_of[at]
    }
    fn position_at(&self, index: usize) -> Option<usize> {
        self.position_at[index]
    }
    fn predecessors(&self, &at: &usize) -> Option<Moves<Step<usize>>> {
        (self.kind == Kind::Backwards).then(|| self.predecessors[at].iter().copied().collect())
    }
}

impl Hinted {
    /// Builds a game whose `index_of`, `position_at` and `predecessors` are all correct. Position `p` has the index
    /// `spread * p`, and the other indices are unused.
    fn new(graph: Graph, kind: Kind, spread: usize) -> Self {
        let size = graph.0.len();
        let mut predecessors = vec![Vec::new(); size];
        for (from, vertex) in graph.0.iter().enumerate() {
            for step in &vertex.steps {
                predecessors[*step.position()].push(step.map(|_| from));
            }
        }
        let index_of = (0..size).map(|at| Some(spread * at)).collect();
        let position_at =
            (0..spread * size).map(|index| (index % spread == 0).then_some(index / spread));
        Self { graph, kind, index_of, position_at: position_at.collect(), predecessors }
    }

    fn random(rng: &mut ChaCha8Rng, kind: Kind, spread: usize) -> Self {
        let size = rng.random_range(4..25);
        let mut vertices = vec![end(-1), end(rng.random_range(-1..=1))];
        for at in 2..size {
            let moves = rng.random_range(1..=3);
            let step = |_| {
                let next = rng.random_range(0..if kind == Kind::Acyclic { at } else { size });
                let step = if rng.random_bool(0.2) { Step::again(next) } else { Step::turn(next) };
                step.scoring(if kind == Kind::Acyclic { rng.random_range(-2..=2) } else { 0 })
            };
            vertices.push(fork((0..moves).map(step)));
        }
        Self::new(Graph(vertices), kind, spread)
    }

    fn plant_a_mistake(&mut self, rng: &mut ChaCha8Rng) {
        let size = self.index_of.len();
        let at = rng.random_range(0..size);
        let other = rng.random_range(0..size);
        let index = rng.random_range(0..self.position_at.len());
        match rng.random_range(0..8) {
            0 => drop(self.predecessors[at].pop()),
            1 => self.predecessors[at].push(Step::turn(other)),
            2 => {
                self.predecessors[at] = self.predecessors[at]
                    .iter()
                    .map(|step| Step::again(*step.position()))
                    .collect();
            }
            3 => self.index_of[at] = Some(index),
            4 => self.index_of[at] = None,
            5 => self.position_at[index] = Some(at),
            6 => self.position_at[index] = None,
            // Give `at` the same index as `other`. Also make `position_at` never return `at`, which hides the
            // collision.
            _ => {
                self.position_at
                    .iter_mut()
                    .for_each(|position| _ = position.take_if(|position| *position == at));
                self.index_of[at] = self.index_of[other];
            }
        }
    }

    /// Returns each position's value and the number of moves until the game ends. Uses minimax, to a depth that is
    /// enough to find every win.
    fn by_the_rules(&self) -> Vec<(Score, u32)> {
        let mut known = vec![(0, 0); self.graph.0.len()];
        for _ in 0..2 * known.len() {
            let best = |at: usize| {
                let worth = |step: &Step<usize>| {
                    (step.worth(known[*step.position()].0), known[*step.position()].1 + 1)
                };
                let rank = |&(value, moves): &(Score, u32)| {
                    (value, -i64::from(value.signum()) * i64::from(moves))
                };
                self.graph.0[at].steps.iter().map(worth).max_by_key(rank).unwrap()
            };
            known = (0..known.len())
                .map(|at| self.outcome(&at).map_or_else(|| best(at), |end| (end, 0)))
                .collect();
        }
        known
    }

    /// Returns the `starts` and every position reachable from them.
    fn reachable(&self, starts: &[usize]) -> Vec<usize> {
        let mut found = starts.to_vec();
        let mut done = 0;
        while let Some(&at) = found.get(done) {
            for step in &self.graph.0[at].steps {
                if !found.contains(step.position()) {
                    found.push(*step.position());
                }
            }
            done += 1;
        }
        found
    }

    /// Serialises `table` and reads it back. Checks both the original and the copy against the results of
    /// `by_the_rules`.
    #[track_caller]
    fn assert_right(&self, table: &Tabulation<usize>, starts: &[usize]) {
        let mut bytes = Vec::new();
        table.write(self, starts, "", &mut bytes).unwrap();
        let stored = Tabulation::read(self, starts, &bytes, usize::MAX).unwrap();
        let every_index: Vec<usize> = self.position_at.iter().flatten().copied().collect();
        let roots = if starts.is_empty() { &every_index } else { starts };
        let right = self.by_the_rules();
        for at in self.reachable(roots) {
            let (value, moves) = right[at];
            for table in [table, &stored] {
                let Some(found) = table.value(self, &at) else {
                    assert!(!roots.contains(&at), "{at} is missing: {self:?}");
                    continue;
                };
                assert_eq!(found, Value::Finite(value.into()), "{at}: {self:?}");
                if self.kind != Kind::Acyclic && value != 0 {
                    assert_eq!(table.ends_in(self, &at), Some(moves), "{at}: {self:?}");
                }
            }
        }
    }
}

#[test]
fn a_table_is_right_in_every_entry_or_refused_with_a_position() {
    let mut refused = 0;
    let mut accepted = 0;
    for seed in 0..6000 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let kind =
            [Kind::Backwards, Kind::Backwards, Kind::Listed, Kind::Acyclic][seed as usize % 4];
        let mut game = Hinted::random(rng, kind, 1 + seed as usize / 4 % 2);
        let last = game.graph.0.len() - 1;
        let starts = if rng.random_bool(0.7) { vec![] } else { vec![last] };
        let mistakes = rng.random_range(0..=2);
        for _ in 0..mistakes {
            game.plant_a_mistake(rng);
        }
        match Solver::new(&game).tabulate_verified(&starts) {
            Ok(table) => {
                game.assert_right(&table, &starts);
                accepted += usize::from(mistakes > 0);
            }
            Err(TabulationError::Fault(fault)) => {
                assert!(mistakes > 0, "{seed}: {}", fault.cause);
                assert!(matches!(
                    fault.error,
                    Error::BrokenPromise("index_of" | "position_at" | "predecessors")
                ));
                refused += 1;
            }
            Err(error) => panic!("{seed}: {error}"),
        }
    }
    assert!(
        refused > 500 && accepted > 500,
        "{refused} refused, and {accepted} right despite a mistake"
    );
}

#[test]
fn a_wrong_predecessor_is_blamed_on_the_predecessors() {
    for seed in 0..1000 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut game = Hinted::random(rng, Kind::Backwards, 1);
        let size = game.graph.0.len();
        let at = rng.random_range(0..size);
        let culprit = match game.predecessors[at].pop() {
            Some(missing) => *missing.position(),
            None => {
                game.predecessors[at].push(Step::turn(size - 1));
                size - 1
            }
        };
        match Solver::new(&game).tabulate_verified(&[]) {
            Ok(table) => game.assert_right(&table, &[]),
            Err(TabulationError::Fault(fault)) => {
                assert_eq!(
                    (fault.position, fault.other),
                    (culprit, Some(at)),
                    "{seed}: {}",
                    fault.cause
                );
                let error =
                    Solver::builder(&game).unchecked().build().tabulate([size - 1]).unwrap_err();
                assert_eq!(error, Error::BrokenPromise("predecessors"));
            }
            Err(error) => panic!("{seed}: {error}"),
        }
    }
}

#[test]
fn check_covers_positions_that_cannot_follow_the_start() {
    // Position 2 is the start, and position 3 cannot be reached from it. Both have a move to position 0. The `pop`
    // below plants a mistake, by removing position 3 from the predecessors of position 0.
    let graph = Graph(vec![end(-1), end(0), fork([Step::turn(0)]), fork([Step::turn(0)])]);
    let mut game = Hinted::new(graph, Kind::Backwards, 1);
    assert_eq!(search::check(&game, &2, Budget::unlimited()).unwrap(), 2);
    game.predecessors[0].pop();
    let error = search::check(&game, &2, Budget::unlimited()).unwrap_err();
    assert!(error.to_string().contains("in position 3"), "{error}");
}

/// Only one index in 2,000 is used here, and an array with an entry for every index would exceed the memory cap. So the
/// solver keeps its results in a hash table, by key. Even so, `Tabulation::write` must write one entry for each index.
#[test]
fn a_sparse_index_is_stored_by_index() {
    for seed in 0..20 {
        let game = Hinted::random(&mut ChaCha8Rng::seed_from_u64(seed), Kind::Listed, 2000);
        let table = Solver::builder(&game).memory(60_000).build().tabulate_verified(&[]).unwrap();
        game.assert_right(&table, &[]);
    }
}

/// A table stores each result in one byte if no win or loss takes more than 95 moves. It uses two bytes for up to
/// 32,735 moves, and four bytes beyond that. This test uses chains of forced moves whose lengths are on both sides of
/// each limit.
#[test]
fn long_wins_get_wider_entries() {
    for length in [95, 96, 97, 32_735, 32_737] {
        let chain = (0..length).map(|at| fork([Step::turn(at)]));
        let game =
            Hinted::new(Graph([end(-1)].into_iter().chain(chain).collect()), Kind::Backwards, 1);
        let mut bytes = Vec::new();
        Solver::new(&game)
            .tabulate_verified(&[])
            .unwrap()
            .write(&game, &[], "", &mut bytes)
            .unwrap();
        let table = Tabulation::read(&game, &[], &bytes, usize::MAX).unwrap();
        assert!((0..=length).all(|at| table.ends_in(&game, &at) == Some(at as u32)));
    }
}

/// In a game with no cycles, positions A and B may share a key even though they have different children. If `tabulate`
/// meets A first, it never follows B's moves, so B's children may be missing from the table. `best_move` must still
/// work on B.
#[test]
fn the_best_move_may_lead_to_a_position_that_was_never_listed() {
    struct SharedKey(Graph);

    impl Game for SharedKey {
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
        fn key(&self, &at: &usize) -> usize {
            at.min(2)
        }
    }

    // Positions 2 and 3 share a key, and both have the value 1. The table is built from position 2, which cannot reach
    // position 1. So position 1 is missing from the table. But in position 3, the expected move leads to position 1.
    let to = |next| Step::turn(next);
    for last_move in [to(0), to(0).scoring(-5)] {
        let game = SharedKey(Graph(vec![
            end(-1),
            fork([Step::again(0)]),
            fork([to(0)]),
            fork([to(1), last_move]),
        ]));
        let table = Solver::new(&game).tabulate([2]).unwrap();
        assert_eq!(table.best_move(&game, &3), Some(0));
    }
}

/// A key's `Hash` may ignore fields that its `Eq` compares. Here the hash ignores whose turn it is, which is allowed.
/// `index_of` ignores the turn too, which is a mistake. A verification that compared keys only by their hashes would
/// miss that mistake.
#[test]
fn an_index_and_a_hash_that_both_leave_out_a_part_of_the_key_are_found() {
    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Heap {
        stones: usize,
        is_first_player: bool,
    }

    impl std::hash::Hash for Heap {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.stones.hash(hasher);
        }
    }

    /// A game in which each move takes one stone. When no stones are left, the second player wins.
    struct Countdown;

    impl Game for Countdown {
        type Position = Heap;
        type Move = ();
        type Key = Heap;

        fn outcome(&self, heap: &Heap) -> Option<Score> {
            (heap.stones == 0).then_some(if heap.is_first_player { -1 } else { 1 })
        }
        fn moves(&self, _: &Heap) -> Moves<()> {
            [()].into_iter().collect()
        }
        fn play(&self, heap: &Heap, (): ()) -> Step<Heap> {
            Step::turn(Heap { stones: heap.stones - 1, is_first_player: !heap.is_first_player })
        }
        fn key(&self, heap: &Heap) -> Heap {
            heap.clone()
        }
        fn endless_play(&self, _: &Heap) -> Option<Endless> {
            Some(Endless::Draw)
        }
        fn index_count(&self) -> usize {
            10
        }
        fn index_of(&self, heap: &Heap) -> Option<usize> {
            Some(heap.stones)
        }
        fn position_at(&self, stones: usize) -> Option<Heap> {
            Some(Heap { stones, is_first_player: true })
        }
        fn predecessors(&self, heap: &Heap) -> Option<Moves<Step<Heap>>> {
            let before = Heap { stones: heap.stones + 1, is_first_player: !heap.is_first_player };
            Some((before.stones < 10).then(|| Step::turn(before)).into_iter().collect())
        }
    }

    let result = Solver::new(Countdown).tabulate_verified(&[]);
    assert!(matches!(result, Err(TabulationError::Fault(_))));
}

/// A game in which each move takes one stone from a pile, and taking the last stone wins.
///
/// The position has a flag that records the win, as is common in beginners' code. The key leaves that flag out. This is
/// allowed, because the solver never asks for the key of a finished position.
struct Pile {
    /// Plants a mistake: `position_at(0)` returns an empty pile without setting the flag that records the win.
    forgets_the_winner: bool,
}

impl Game for Pile {
    /// The number of stones, and whether the player who has just moved has won.
    type Position = (usize, bool);
    type Move = ();
    type Key = usize;

    fn outcome(&self, &(_, is_won): &(usize, bool)) -> Option<Score> {
        is_won.then_some(-1)
    }
    fn moves(&self, _: &(usize, bool)) -> Moves<()> {
        [()].into_iter().collect()
    }
    fn play(&self, &(stones, _): &(usize, bool), (): ()) -> Step<(usize, bool)> {
        Step::turn((stones.saturating_sub(1), stones == 1))
    }
    fn key(&self, &(stones, is_won): &(usize, bool)) -> usize {
        assert!(!is_won || self.forgets_the_winner, "a finished position has no key");
        stones
    }
    fn endless_play(&self, _: &(usize, bool)) -> Option<Endless> {
        Some(Endless::Draw)
    }
    fn index_count(&self) -> usize {
        10
    }
    fn index_of(&self, &(stones, _): &(usize, bool)) -> Option<usize> {
        Some(stones)
    }
    fn position_at(&self, stones: usize) -> Option<(usize, bool)> {
        Some((stones, stones == 0 && !self.forgets_the_winner))
    }
    fn predecessors(&self, position: &(usize, bool)) -> Option<Moves<Step<(usize, bool)>>> {
        let unfinished = (0..10).filter_map(|index| self.position_at(index)).filter(|at| !at.1);
        let leads_here = |before: &(usize, bool)| before.0.saturating_sub(1) == position.0;
        Some(unfinished.filter(leads_here).map(Step::turn).collect())
    }
}

#[test]
fn a_finished_position_is_told_from_an_unfinished_one_without_its_key() {
    let game = Pile { forgets_the_winner: false };
    let table = Solver::new(&game).tabulate_verified(&[]).unwrap();
    assert_eq!(table.value(&game, &(9, false)), Some(Value::Finite(1)));

    let result = Solver::new(Pile { forgets_the_winner: true }).tabulate_verified(&[]);
    assert!(matches!(result, Err(TabulationError::Fault(_))));
}

/// To detect a loss, the solver keeps a counter for each position: the number of its moves that are not yet known to
/// lose. The counter can hold at most 62. For a position with more moves than that, the solver instead regenerates the
/// moves and looks each one up. This test covers both sides of the limit.
#[test]
fn a_position_is_lost_only_when_all_of_its_many_moves_lose() {
    for moves in [61, 62, 63, 64, 200] {
        // In the chain, the player to move wins at every odd-numbered position. Every move from `last` leads to one of
        // those positions, with the opponent to move. So `last` is lost.
        let chain = (0..2 * moves).map(|at| fork([Step::turn(at)]));
        let last = fork((0..moves).map(|number| Step::turn(2 * number + 1)));
        let graph = Graph([end(-1)].into_iter().chain(chain).chain([last]).collect());
        let game = Hinted::new(graph, Kind::Backwards, 1);
        let table = Solver::new(&game).tabulate_verified(&[]).unwrap();
        assert_eq!(table.value(&game, &(2 * moves + 1)), Some(Value::Finite(-1)));
        assert_eq!(table.ends_in(&game, &(2 * moves + 1)), Some(2 * moves as u32));
    }
}

/// If `predecessors` lists each move exactly once, the solver uses a fast method: it counts down each position's
/// remaining moves, and verifies the result with a checksum. If the lists contain duplicates, the solver falls back on
/// a method that regenerates the moves, and so visits more nodes. Both methods must give the correct table.
#[test]
fn duplicate_predecessors_give_the_same_table_by_the_slower_method() {
    for seed in 0..300 {
        let exact = Hinted::random(&mut ChaCha8Rng::seed_from_u64(seed), Kind::Backwards, 1);
        let mut doubled = exact.clone();
        for predecessors in &mut doubled.predecessors {
            predecessors.extend_from_within(..);
        }
        let [exact_nodes, doubled_nodes] = [exact, doubled].map(|game| {
            let mut solver = Solver::new(&game);
            game.assert_right(&solver.tabulate_verified(&[]).unwrap(), &[]);
            solver.stats().nodes
        });
        assert!(exact_nodes < doubled_nodes, "{seed}");
    }
}

#[test]
fn an_unfinished_position_does_not_pass_for_a_finished_one_with_its_key() {
    /// The wrapped game, except that position 3 has the key of position 0.
    struct OneKey(Hinted);

    impl Game for OneKey {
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
            at % 3
        }
        fn endless_play(&self, at: &usize) -> Option<Endless> {
            self.0.endless_play(at)
        }
        fn index_count(&self) -> usize {
            3
        }
        fn index_of(&self, at: &usize) -> Option<usize> {
            Some(at % 3)
        }
        fn position_at(&self, index: usize) -> Option<usize> {
            Some(index)
        }
        fn predecessors(&self, at: &usize) -> Option<Moves<Step<usize>>> {
            self.0.predecessors(at)
        }
    }

    // Position 2 is lost, because its only move leads to 3, which wins. But 3 shares the index of the lost position 0.
    let to = |next| Step::turn(next);
    let graph = Graph(vec![end(-1), end(-1), fork([to(3)]), fork([to(1)])]);
    let mut game = Hinted::new(graph, Kind::Backwards, 1);
    game.predecessors = vec![vec![to(2)], vec![], vec![], vec![]];
    let result = Solver::new(OneKey(game)).tabulate_verified(&[]);
    assert!(matches!(result, Err(TabulationError::Fault(_))));
}

#[test]
fn a_position_that_was_never_verified_does_not_get_the_value_of_its_index() {
    // Position 1 is won, and 2 is lost. Positions 3 and 4 share the index of 2, and no move leads to either of them.
    // Position 3 has the same move as 2, but 4 has a winning move as well.
    let to = |next| Step::turn(next);
    let graph =
        Graph(vec![end(-1), fork([to(0)]), fork([to(1)]), fork([to(1)]), fork([to(1), to(0)])]);
    let mut game = Hinted::new(graph, Kind::Backwards, 1);
    game.position_at.truncate(3);
    game.index_of[3..].fill(Some(2));
    game.predecessors = vec![vec![to(1)], vec![to(2)], vec![], vec![], vec![]];

    let table = Solver::new(&game).tabulate_verified(&[]).unwrap();
    let mut solver = Solver::builder(&game).unchecked().tabulation(table.into()).build();
    assert_eq!(solver.value(&3), Ok(-1));
    assert_eq!(solver.value(&4), Err(Error::BrokenPromise("index_of")));
}
