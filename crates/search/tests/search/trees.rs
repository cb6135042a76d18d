//! Tests that `Solver::tree` records exactly the search that `Solver::value` performs.

use search::{Algorithm, Error, Node, Score, Solver, Source};

use crate::graph::{ALGORITHMS, DynGame, Graph, RandomTree, dynamic};

/// Checks the recorded subtree at `node`. Returns the number of cut-offs in the subtree, and the number of
/// transposition table hits.
///
/// `lead` is the maximising player's lead in points, after the moves from the root to `node`.
fn audit(
    graph: &Graph,
    values: &[Score],
    node: &Node<DynGame<usize, usize, usize>>,
    lead: Score,
) -> (u64, u64) {
    let at = *node.position();
    let sign = if node.is_max() { 1 } else { -1 };
    assert!(node.result().contains(lead + sign * values[at]));
    if let (Some(alpha), Some(beta)) = node.window() {
        assert!(alpha < beta);
    }
    if !node.children().is_empty() {
        assert_eq!(node.nodes(), 1 + node.children().iter().map(Node::nodes).sum::<u64>());
        assert_eq!(node.children().len() + node.skipped().len(), graph.0[at].steps.len());
    }
    let own = (u64::from(node.is_cut_off()), u64::from(node.source() == Source::Table));
    node.children().iter().fold(own, |(cutoffs, hits), child| {
        let step = graph.0[at].steps[child.last_move().unwrap()];
        assert_eq!(child.position(), step.position());
        assert_eq!(child.is_max() == node.is_max(), step.moves_again());
        let below = audit(graph, values, child, lead + sign * step.points());
        (cutoffs + below.0, hits + below.1)
    })
}

#[test]
fn a_tree_adds_up_to_the_statistics_and_has_correct_results() {
    for (seed, algorithm) in (0..100).flat_map(|seed| ALGORITHMS.map(|a| (seed, a))) {
        let graph = Graph::random(seed, 20);
        let values = graph.values();
        let mut plain = Solver::builder(dynamic(&graph)).algorithm(algorithm).build();
        plain.value(&0).unwrap();
        for levels in [0, 1, 3, usize::MAX] {
            let threads = 1 + levels % 2;
            let mut solver =
                Solver::builder(dynamic(&graph)).algorithm(algorithm).threads(threads).build();
            let tree = solver.tree(&0, levels).unwrap();
            let stats = solver.stats();
            let mut expected = plain.stats();
            // A multi-threaded solver uses a temporary transposition table while it records a tree. That table has been
            // freed by now, so the statistics show a table of 0 bytes.
            if threads > 1 && algorithm == search::Algorithm::Tuned {
                expected.table_bytes = 0;
            }
            assert_eq!((tree.value(), stats), (values[0], expected));
            assert_eq!(tree.roots().iter().map(Node::nodes).sum::<u64>(), stats.nodes);
            let counts = tree.roots().iter().map(|root| audit(&graph, &values, root, 0));
            let counts = counts.fold((0, 0), |sum, root| (sum.0 + root.0, sum.1 + root.1));
            assert!(levels < 20 || counts == (stats.cutoffs, stats.table_hits));
        }
    }
}

#[test]
fn a_record_has_a_limit() {
    let game = RandomTree { width: 10, depth: 7 };
    let tree =
        Solver::builder(dynamic(&game)).algorithm(Algorithm::Minimax).build().tree(&(0, 0), 7);
    assert_eq!(tree.err(), Some(Error::TreeTooLarge));
}

#[test]
fn the_limit_can_be_set() {
    let tree = |nodes| {
        let builder =
            Solver::builder(dynamic(&RandomTree { width: 3, depth: 2 })).max_tree_nodes(nodes);
        builder.algorithm(Algorithm::Minimax).build().tree(&(0, 0), 2).err()
    };
    assert_eq!([tree(12), tree(13)], [Some(Error::TreeTooLarge), None]);
}
