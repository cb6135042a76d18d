//! The textbook exercise: given a tree's leaves, which does alpha-beta cut? Max moves first.
//!
//! ```text
//! cargo run -p search --example leaves -- 3  3 12 8  2 4 6  14 5 2
//! ```
//!
//! The first number is how many moves each position has.

use std::error::Error;
use std::process::ExitCode;

use search::{Algorithm, Game, Moves, Node, Score, Solver, Step};

struct Leaves {
    width: usize,
    depth: u32,
    scores: Vec<Score>,
}

/// A level, counted from the root, and a place on it, counted from the left.
type Place = (u32, usize);

impl Game for Leaves {
    type Position = Place;
    type Move = usize;
    type Key = Place;

    /// The scores are max's, and an outcome is for the player to move.
    fn outcome(&self, &(level, index): &Place) -> Option<Score> {
        let sign = if level % 2 == 0 { 1 } else { -1 };
        (level == self.depth).then(|| self.scores[index].saturating_mul(sign))
    }

    fn moves(&self, _: &Place) -> Moves<usize> {
        (0..self.width).collect()
    }

    fn play(&self, &(level, index): &Place, mv: usize) -> Step<Place> {
        Step::turn((level + 1, index * self.width + mv))
    }

    fn key(&self, place: &Place) -> Place {
        *place
    }
}

fn visited_leaves(node: &Node<&Leaves>) -> Vec<usize> {
    match node.children() {
        [] => vec![node.position().1],
        children => children.iter().flat_map(visited_leaves).collect(),
    }
}

fn report(width: usize, scores: &[Score]) -> Result<String, Box<dyn Error>> {
    let depth = (scores.len().checked_ilog(width))
        .filter(|&depth| width.pow(depth) == scores.len())
        .ok_or("give a width of 2 or more, then a power of that many leaves")?;
    let game = Leaves { width, depth, scores: scores.to_vec() };
    let mut solver = Solver::builder(&game).algorithm(Algorithm::AlphaBeta).build();
    let tree = solver.tree(&(0, 0), usize::MAX)?;

    let visited: Vec<usize> = tree.roots().iter().flat_map(visited_leaves).collect();
    let show = |(index, score): (usize, &Score)| match visited.binary_search(&index) {
        Ok(_) => score.to_string(),
        Err(_) => format!("[{score}]"),
    };
    let leaves: Vec<String> = scores.iter().enumerate().map(show).collect();
    Ok(format!(
        "value {}; leaves, with the cut ones in brackets: {}",
        tree.value(),
        leaves.join(" ")
    ))
}

fn run() -> Result<String, Box<dyn Error>> {
    let number = |text: String| text.parse().map_err(|_| format!("{text:?} is not a whole number"));
    let numbers: Vec<Score> = std::env::args().skip(1).map(number).collect::<Result<_, _>>()?;
    match numbers.split_first() {
        Some((&width, scores)) => report(width.max(0) as usize, scores),
        None => report(3, &[3, 12, 8, 2, 4, 6, 14, 5, 2]),
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(report) => println!("{report}"),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[test]
fn the_second_branch_is_cut_after_its_first_leaf() {
    assert_eq!(
        report(3, &[3, 12, 8, 2, 4, 6, 14, 5, 2]).unwrap(),
        "value 3; leaves, with the cut ones in brackets: 3 12 8 2 [4] [6] 14 5 2"
    );
}
