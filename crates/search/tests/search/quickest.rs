//! Checks `quickest_line` and `ends_in` against a plain recursive calculation.

use search::{Solver, Step};

use crate::graph::{Graph, Vertex, dynamic, end, fork};

/// Returns the sequence of moves from position `at` to the end, when both players make only best moves.
///
/// Among equally good moves, one player aims for the shortest game, and the other aims for the longest. `mover_hurries`
/// is true if the player to move is the one who aims for the shortest.
fn line(graph: &Graph, values: &[i32], at: usize, mover_hurries: bool) -> Vec<usize> {
    let worths = graph.worths(values, at);
    let lines = (0..worths.len()).filter(|&mv| worths[mv] == values[at]).map(|mv| {
        let step = graph.0[at].steps[mv];
        [vec![mv], line(graph, values, *step.position(), mover_hurries == step.moves_again())]
            .concat()
    });
    lines
        .min_by_key(|line| line.len() as i32 * if mover_hurries { 1 } else { -1 })
        .unwrap_or_default()
}

#[test]
fn lengths_and_lines_agree_with_a_plain_calculation_whatever_the_hints_and_keys() {
    let mut differs = 0;
    for seed in 0..300 {
        let graph = Graph::random(seed, 24);
        let values = graph.values();
        for mut solver in graph.solvers().into_iter().skip(seed as usize % 3).step_by(3) {
            for at in [0, 7, 23] {
                let best = solver.best_line(&at).unwrap();
                let quickest = line(&graph, &values, at, values[at] > 0);
                let expected = if values[at] == 0 { &best } else { &quickest };
                assert_eq!(solver.quickest_line(&at).as_ref(), Ok(expected), "{seed}");
                assert_eq!(
                    solver.ends_in(&at),
                    Ok((values[at] != 0).then_some(quickest.len())),
                    "{seed}"
                );
                differs += usize::from(expected.len() != best.len());
            }
        }
    }
    assert!(differs > 200, "{differs}");
}

#[test]
fn a_win_in_one_is_found_where_the_candidates_and_the_best_line_pass_it_over() {
    let start = Vertex { candidates: Some(vec![0]), ..fork([Step::turn(1), Step::turn(3)]) };
    let graph = Graph(vec![start, fork([Step::turn(2)]), fork([Step::turn(3)]), end(-1)]);
    let mut solver = Solver::new(dynamic(&graph));
    assert_eq!((solver.best_line(&0), solver.quickest_line(&0)), (Ok(vec![0, 0, 0]), Ok(vec![1])));
}
