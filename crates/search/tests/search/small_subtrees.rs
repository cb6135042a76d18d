//! Tests two ways in which the solver saves work near the leaves:
//!
//! - The *plain search* handles small subtrees with no transposition table and no learned move ordering.
//! - The solver can look values up in a `Tabulation`, which is a precomputed table of solved positions.

use std::sync::Arc;

use search::{Algorithm, Bounds, Budget, Error, Game, Moves, Score, Solver, Step};

use crate::graph::{Graph, dynamic, worth};

/// A random game tree. Its moves can score points or earn an extra turn, and some branches end early. No position can
/// be reached in two ways, so the transposition table is of little use. The solver should therefore switch to the plain
/// search (alpha-beta without that table) near the leaves.
struct Tree {
    depth: u32,
    hints: Hints,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hints {
    None,
    /// The game implements `candidates` and `bounds`.
    All,
}

/// A position: its depth, and a hash of the moves that led to it.
type Node = (u32, u64);

fn scrambled(number: u64) -> u64 {
    let mixed = (number ^ number >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB) >> 8
}

impl Game for Tree {
    type Position = Node;
    type Move = u64;
    type Key = Node;

    fn outcome(&self, &(depth, line): &Node) -> Option<Score> {
        let is_over = depth == self.depth || depth > 3 && line % 31 == 0;
        is_over.then_some((line / 31 % 5) as Score - 2)
    }
    /// The root has 200 moves, which makes the solver's search long while keeping the tree small enough for minimax.
    /// From depth 4 on, one position in five has only a single move, as if the player were forced to pass.
    fn moves(&self, &(depth, line): &Node) -> Moves<u64> {
        assert_eq!(self.outcome(&(depth, line)), None, "a finished game is asked for its moves");
        let count = match depth {
            0 => 200,
            1..=3 => 2,
            _ => 1 + line % 5,
        };
        (0..count).collect()
    }
    fn play(&self, &(depth, line): &Node, mv: u64) -> Step<Node> {
        let line = scrambled(256 * line + mv + 1);
        let next = (depth + 1, line);
        let step = if line.is_multiple_of(7) { Step::again(next) } else { Step::turn(next) };
        step.scoring((line / 7 % 3) as Score - 1)
    }
    fn key(&self, node: &Node) -> Node {
        *node
    }
    fn candidates(&self, node: &Node) -> Moves<u64> {
        match self.hints {
            Hints::None => Unordered(self).candidates(node),
            Hints::All => self.moves(node).into_iter().rev().collect(),
        }
    }
    fn bounds(&self, &(depth, _): &Node) -> Bounds {
        let most = (self.depth - depth) as Score + 2;
        if self.hints == Hints::All { Bounds::new(-most, most) } else { Bounds::ANY }
    }
}

/// Wraps a `Tree` and hides its optional methods. `Tree::candidates` uses this wrapper to call the default
/// implementation of `Game::candidates`.
struct Unordered<'a>(&'a Tree);

impl Game for Unordered<'_> {
    type Position = Node;
    type Move = u64;
    type Key = Node;

    fn outcome(&self, node: &Node) -> Option<Score> {
        self.0.outcome(node)
    }
    fn moves(&self, node: &Node) -> Moves<u64> {
        self.0.moves(node)
    }
    fn play(&self, node: &Node, mv: u64) -> Step<Node> {
        self.0.play(node, mv)
    }
    fn key(&self, node: &Node) -> Node {
        *node
    }
}

fn minimax(tree: &Tree, node: &Node) -> Score {
    let worth_of = |mv| {
        let step = tree.play(node, mv);
        worth(&step.map(|_| 0), minimax(tree, step.position()))
    };
    tree.outcome(node).unwrap_or_else(|| tree.moves(node).into_iter().map(worth_of).max().unwrap())
}

#[test]
fn the_plain_search_agrees_with_minimax_on_one_thread_and_on_two() {
    let mut searched_plainly = 0;
    for seed in 0..8 {
        let hints = if seed % 2 == 0 { Hints::None } else { Hints::All };
        let tree = Tree { depth: 12, hints };
        let start = (0, seed);
        let mut worths = Vec::new();
        for mv in tree.moves(&start) {
            let step = tree.play(&start, mv);
            worths.push((mv, worth(&step.map(|_| 0), minimax(&tree, step.position()))));
        }
        let mut nodes = Vec::new();
        // The third run is the baseline for the node counts, because `slow_nodes` has the side effect of turning off
        // the plain search (the search of small subtrees without the transposition table).
        for (threads, budget) in [
            (1, Budget::unlimited()),
            (1, Budget::unlimited()),
            (1, Budget::unlimited().slow_nodes()),
            (2, Budget::unlimited()),
        ] {
            let mut solver =
                Solver::builder(dynamic(&tree)).threads(threads).budget(budget).build();
            assert_eq!(solver.analyze(&start).unwrap().moves, worths, "{seed} {threads}");
            nodes.push(solver.stats().nodes);
        }
        assert_eq!(nodes[0], nodes[1], "a run on one thread repeats exactly");
        // The plain search has no table, so it visits more nodes. The solver runs short trials to decide whether to
        // adopt it, but the trials add less than 1/16 to the baseline's node count. So a larger increase shows that the
        // solver did adopt the plain search.
        searched_plainly += usize::from(nodes[0] > nodes[2] + nodes[2] / 16);
    }
    assert!(searched_plainly >= 3, "{searched_plainly}");
}

#[test]
fn the_plain_search_stays_within_a_budget_and_what_it_proves_is_true() {
    let tree = Tree { depth: 12, hints: Hints::None };
    let start = (0, 1);
    let value = minimax(&tree, &start);
    let mut solver = Solver::new(dynamic(&tree));
    assert_eq!(solver.analyze(&start).unwrap().value, value);
    let all_nodes = solver.stats().nodes;
    assert!(all_nodes > 60_000, "{all_nodes}");
    for nodes in (40_000..all_nodes).step_by(all_nodes as usize / 20) {
        let budget = Budget::unlimited().nodes(nodes);
        let mut solver = Solver::builder(dynamic(&tree)).budget(budget).build();
        let Err(Error::Unproven(so_far)) = solver.analyze(&start) else { panic!("{nodes}") };
        assert!(so_far.range.contains(value) && solver.stats().nodes <= nodes, "{nodes}");
    }
}

#[test]
fn a_search_stops_at_the_positions_whose_values_it_was_given() {
    for seed in [0, 1] {
        let graph = Graph::layered(seed);
        let value = graph.values()[0];
        // The graph has 700 positions at each depth. Solve those at depth 5, and every position reachable from them,
        // and keep all the values in a table.
        let endings = Arc::new(Solver::new(dynamic(&graph)).tabulate(3500..4200).unwrap());
        for (algorithm, threads) in
            [(Algorithm::Tuned, 1), (Algorithm::Tuned, 2), (Algorithm::ProofNumber, 1)]
        {
            let builder = || Solver::builder(dynamic(&graph)).algorithm(algorithm).threads(threads);
            let mut alone = builder().build();
            let mut helped = builder().tabulation(endings.clone()).build();
            assert_eq!(alone.value(&0), Ok(value));
            assert_eq!(helped.value(&0), Ok(value));
            assert!(4 * helped.stats().nodes < alone.stats().nodes, "{algorithm:?} {threads}");
        }
    }
}
