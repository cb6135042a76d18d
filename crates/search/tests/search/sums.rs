//! Checks sums of impartial games against the textbook calculation of Grundy values, and against plain minimax.

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use search::{Algorithm, Budget, CheckError, Error, Game, Moves, Parts, Score, Solver, Step};

/// An impartial game whose position is a list of heap sizes, as in Nim. A move replaces one heap with a list of smaller
/// heaps. `options[size]` has one such list for each possible move in a heap of that size.
struct Heaps {
    options: Vec<Vec<Vec<usize>>>,
    fault: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    DropsAPart,
    MergesKeys,
    Scores,
}

impl Heaps {
    fn new(largest: usize, options: impl FnMut(usize) -> Vec<Vec<usize>>) -> Self {
        Self { options: (0..=largest).map(options).collect(), fault: None }
    }

    /// Builds Kayles, in which a move knocks down one pin or two neighbouring pins of a row.
    fn kayles(largest: usize) -> Self {
        Self::new(largest, |pins| {
            let rests = (1..=pins.min(2)).map(|hit| pins - hit);
            rests.flat_map(|rest| (0..=rest / 2).map(move |left| vec![left, rest - left])).collect()
        })
    }

    /// Returns the Grundy value of each heap size, by the mex rule. The value of a heap is the smallest non-negative
    /// integer that is not the value of any position one move away.
    fn values(&self) -> Vec<u32> {
        let mut values: Vec<u32> = Vec::new();
        for options in &self.options {
            let seen: Vec<u32> = options
                .iter()
                .map(|heaps| heaps.iter().fold(0, |sum, &heap| sum ^ values[heap]))
                .collect();
            values.push((0..).find(|value| !seen.contains(value)).unwrap());
        }
        values
    }
}

impl Game for Heaps {
    type Position = Vec<usize>;
    type Move = (usize, usize);
    type Key = Vec<usize>;

    fn outcome(&self, heaps: &Vec<usize>) -> Option<Score> {
        heaps.iter().all(|&heap| self.options[heap].is_empty()).then_some(-1)
    }
    fn moves(&self, heaps: &Vec<usize>) -> Moves<(usize, usize)> {
        (0..heaps.len())
            .flat_map(|at| (0..self.options[heaps[at]].len()).map(move |option| (at, option)))
            .collect()
    }
    fn play(&self, heaps: &Vec<usize>, (at, option): (usize, usize)) -> Step<Vec<usize>> {
        let mut next = [&heaps[..at], &self.options[heaps[at]][option], &heaps[at + 1..]].concat();
        next.retain(|&heap| heap > 0);
        next.sort_unstable();
        Step::turn(next).scoring((self.fault == Some(Fault::Scores)).into())
    }
    fn key(&self, heaps: &Vec<usize>) -> Vec<usize> {
        heaps
            .iter()
            .map(|&heap| if self.fault == Some(Fault::MergesKeys) && heap == 3 { 2 } else { heap })
            .collect()
    }

    fn win(&self) -> Option<Score> {
        Some(1)
    }
    fn parts(&self, heaps: &Vec<usize>) -> Option<Parts<Vec<usize>>> {
        let kept = if self.fault == Some(Fault::DropsAPart) { 2 } else { usize::MAX };
        Some(heaps.iter().take(kept).map(|&heap| vec![heap]).collect())
    }
}

#[test]
fn kayles_agrees_with_the_textbook_to_300_pins() {
    let game = Heaps::kayles(300);
    let mut solver = Solver::new(&game);
    let mut tabulator = Solver::new(&game);
    for (pins, value) in game.values().into_iter().enumerate().rev() {
        assert_eq!(solver.grundy(&vec![pins]), Ok(value), "{pins}");
        assert_eq!(tabulator.tabulate_grundy(&vec![pins]), Ok(value), "{pins}");
    }
    assert_eq!(Solver::new(&game).grundy(&vec![11, 18, 23, 31, 40]), Ok(1));
    assert_eq!(Solver::new(&game).value(&vec![150, 162]), Ok(-1));
}

#[test]
fn random_sums_agree_with_minimax_in_any_memory() {
    for seed in 0..150 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let game = Heaps::new(8, |size| {
            let count = random.random_range(0..=size.min(4));
            let option = |_| {
                let rest = random.random_range(0..size);
                let left = random.random_range(0..=rest);
                vec![left, rest - left]
            };
            (0..count).map(option).collect()
        });
        let (values, heaps): (_, Vec<usize>) =
            (game.values(), (0..3).map(|_| random.random_range(1..=8)).collect());
        let plain =
            Solver::builder(&game).algorithm(Algorithm::Memo).build().solve(&heaps).unwrap();
        let sum = heaps.iter().fold(0, |sum, &heap| sum ^ values[heap]);
        assert_eq!(Solver::new(&game).tabulate_grundy(&heaps), Ok(sum), "{seed}");
        for memory in [0, 1 << 10, 1 << 20] {
            let mut solver = Solver::builder(&game).memory(memory).build();
            assert_eq!(solver.wins(&heaps), Ok(plain.value > 0), "{seed}");
            assert_eq!(solver.solve(&heaps), Ok(plain), "{seed}");
            assert_eq!(
                solver.winning_move(&heaps),
                Ok(plain.best_move.filter(|_| plain.value > 0)),
                "{seed}"
            );
            assert_eq!(solver.grundy(&heaps), Ok(sum), "{seed}");
        }
    }
}

#[test]
fn nim_has_values_of_any_size() {
    let game = Heaps::new(200, |size| (0..size).map(|rest| vec![rest]).collect());
    let mut solver = Solver::new(&game);
    assert_eq!(solver.wins(&vec![28, 29, 30, 31]), Ok(false));
    assert_eq!(solver.grundy(&vec![29, 100, 200]), Ok(29 ^ 100 ^ 200));
    assert_eq!(solver.winning_move(&vec![40, 200]), Ok(Some((1, 40))));
}

#[test]
fn a_budget_stops_a_sum_and_the_next_call_goes_on() {
    let game = Heaps::kayles(100);
    let mut solver = Solver::builder(&game).budget(Budget::unlimited().nodes(300)).build();
    assert!(matches!(solver.grundy(&vec![100]), Err(Error::Unproven(_))));
    assert_eq!(
        (0..1000).find_map(|_| solver.grundy(&vec![100]).ok()),
        Some(solver.game().values()[100])
    );
}

#[test]
fn the_check_names_each_broken_promise() {
    let check =
        |fault| search::check(&Heaps { fault, ..Heaps::kayles(9) }, &vec![9], Budget::unlimited());
    assert!(check(None).unwrap() > 20);
    for (fault, words) in [
        (Fault::DropsAPart, "its `parts` make"),
        (Fault::MergesKeys, "the same `key`"),
        (Fault::Scores, "no move may score"),
    ] {
        let error: CheckError<_, _> = check(Some(fault)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    let scoring = Heaps { fault: Some(Fault::Scores), ..Heaps::kayles(9) };
    assert_eq!(Solver::new(&scoring).wins(&vec![9]), Err(Error::NotImpartial));
}

#[test]
fn a_strategy_that_is_cut_short_says_how_far_it_came() {
    let game = Heaps::kayles(24);
    let mut solver = Solver::new(&game);
    let win = search::Bounds::at_least(1);
    assert!(solver.strategy(&vec![24], win).unwrap().is_some());
    let Err(Error::StrategyTooLarge(in_memory)) = solver
        .within(Budget::unlimited().memory(1 << 15), |solver| solver.strategy(&vec![24], win))
    else {
        panic!("the strategy fitted in memory")
    };
    solver.set_budget(Budget::unlimited().nodes(300));
    let Err(Error::Unproven(so_far)) = solver.strategy(&vec![24], win) else {
        panic!("the strategy was finished within the budget")
    };
    for part in [in_memory, so_far.strategy.unwrap()] {
        assert!(part.positions > 0 && (1..1_000_000).contains(&part.millionths), "{part}");
    }
}
