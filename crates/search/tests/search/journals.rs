//! Tests the three steps of resuming a search. `Solver::on_proof` reports each bound that a search proves,
//! `JournalLine` stores that bound as text, and `Solver::accept` loads it into another solver.

use std::sync::{Arc, Mutex};

use search::{Algorithm, Bounds, Budget, Error, JournalLine, JournalLineError, Solver};

use crate::graph::{Graph, RandomTree, dynamic};

#[test]
fn reported_proofs_are_true_and_save_another_solver_work() {
    for (seed, (algorithm, threads)) in (0..8).zip(
        [
            (Algorithm::Tuned, 1),
            (Algorithm::Tuned, 3),
            (Algorithm::ProofNumber, 1),
            (Algorithm::ProofNumber, 2),
        ]
        .into_iter()
        .cycle(),
    ) {
        let graph = Graph::layered(seed).with_relaxed_hints(seed);
        let values = graph.values();
        let proofs = Arc::new(Mutex::new(Vec::new()));
        let solver =
            || Solver::builder(dynamic(&graph)).algorithm(algorithm).threads(threads).build();
        let mut first = solver();
        let heard = Arc::clone(&proofs);
        first.on_proof(move |_, proof| {
            heard.lock().unwrap().extend(proof.open.is_none().then_some((
                *proof.position,
                proof.bounds,
                proof.nodes,
            )));
        });
        assert_eq!(first.value(&0), Ok(values[0]));

        let mut second = solver();
        for &(at, bounds, nodes) in proofs.lock().unwrap().iter() {
            assert!(bounds.contains(values[at]) && bounds != Bounds::ANY, "seed {seed}");
            second.accept(&at, bounds, nodes).unwrap();
        }
        assert_eq!(second.value(&0), Ok(values[0]));
        // With several threads, node counts vary from run to run, so they are not compared.
        assert!(threads > 1 || second.stats().nodes < first.stats().nodes, "seed {seed}");
    }
}

#[test]
fn bounds_that_cannot_be_true_are_refused() {
    let graph = Graph::random(0, 30);
    let end = graph.0.len() - 1;
    for threads in [1, 2] {
        let mut solver = Solver::builder(dynamic(&graph)).threads(threads).build();
        assert_eq!(solver.accept(&0, Bounds::at_least(1), 1), Ok(()));
        assert_eq!(solver.accept(&0, Bounds::at_most(0), 1), Err(Error::Contradiction));
        assert_eq!(solver.accept(&1, Bounds::new(2, 1), 1), Err(Error::Contradiction));
        assert_eq!(
            solver.accept(&end, Bounds::exact(graph.values()[end] + 1), 1),
            Err(Error::Contradiction)
        );
        assert_eq!(solver.accept(&0, Bounds::at_least(i32::MAX), 1), Err(Error::ScoreOutOfRange));
    }
}

#[test]
fn an_accepted_range_of_any_width_is_kept() {
    let game = RandomTree { width: 2, depth: 30 };
    for (threads, width) in [1, 2].into_iter().flat_map(|n| [0, 253, 254, 900_000].map(|w| (n, w)))
    {
        let mut solver = Solver::builder(dynamic(&game))
            .threads(threads)
            .budget(Budget::unlimited().nodes(1))
            .build();
        solver.accept(&(0, 0), Bounds::new(-7, width - 7), 1).unwrap();
        assert_eq!(solver.reaches(&(0, 0), -7), Ok(true));
        assert_eq!(solver.reaches(&(0, 0), width - 6), Ok(false));
    }
}

#[test]
fn a_reported_lower_bound_comes_with_its_move() {
    for (seed, algorithm) in
        (0..8).zip([Algorithm::Tuned, Algorithm::ProofNumber].into_iter().cycle())
    {
        let graph = Graph::layered(seed);
        let value = graph.values()[0];
        let (sender, proofs) = std::sync::mpsc::channel();
        let mut first = Solver::builder(dynamic(&graph)).algorithm(algorithm).build();
        first.on_proof(move |_, proof| {
            sender.send((*proof.position, proof.bounds, proof.nodes)).unwrap();
        });
        assert_eq!(first.reaches(&0, value), Ok(true));

        let mut second =
            Solver::builder(dynamic(&graph)).budget(Budget::unlimited().nodes(0)).build();
        proofs
            .try_iter()
            .for_each(|(at, bounds, nodes)| second.accept(&at, bounds, nodes).unwrap());
        let Err(Error::Unproven(so_far)) = second.solve(&0) else {
            panic!("solved with a budget of 0 nodes")
        };
        assert_eq!(so_far.range.lower(), Some(value), "seed {seed}");
    }
}

fn line() -> JournalLine {
    let [prover, question, position] = ["", "a journal/1 b%", "é\n"].map(String::from);
    JournalLine { prover, question, position, bounds: Bounds::at_most(-3), nodes: 70 }
}

#[test]
fn version_1_is_written_and_read_as_specified() {
    let text = "journal/1 % a%20journal%2F1%20b%25 %C3%A9%0A ..-3 70 73df8de1707cac12";
    assert_eq!((line().to_string().as_str(), text.parse()), (text, Ok(line())));
    assert_eq!(
        "journal/2 anything 826739244e02383d".parse::<JournalLine>(),
        Err(JournalLineError::Newer)
    );
}

#[test]
fn a_truncated_or_changed_line_is_damaged() {
    let text = line().to_string();
    for at in 0..text.len() {
        assert_eq!(text[..at].parse::<JournalLine>(), Err(JournalLineError::Damaged));
        for other in (' '..='~').filter(|&other| !text[at..].starts_with(other)) {
            let changed = format!("{}{other}{}", &text[..at], &text[at + 1..]);
            assert_eq!(changed.parse::<JournalLine>(), Err(JournalLineError::Damaged), "{changed}");
        }
    }
}
