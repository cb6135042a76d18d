//! Kalah by its rules alone: points and extra turns, and no hints.
//!
//! ```text
//! cargo run --release -p search --example kalah -- 6 2    # pits a side, and seeds in each
//! ```
//!
//! A move sows the seeds of one pit, one each into the pits after it and the mover's store. A last seed in
//! the store earns another turn. One in an empty pit of the mover's is captured with the seeds opposite, if
//! there are any. When either side is empty, the other player stores what is left.

use search::{Game, Moves, Score, Solver, Step};

const MOST_PITS: usize = 8;

/// The mover's pits, and the other player's, each in the order of sowing. The stores are points.
pub(crate) type Board = [[u8; MOST_PITS]; 2];

pub(crate) struct Kalah {
    pub(crate) pits: usize,
}

impl Kalah {
    pub(crate) fn start(&self, seeds: u8) -> Board {
        [std::array::from_fn(|pit| if pit < self.pits { seeds } else { 0 }); 2]
    }
}

impl Game for Kalah {
    type Position = Board;
    type Move = u8;
    type Key = [u64; 2];

    fn outcome(&self, board: &Board) -> Option<Score> {
        let seeds = |side: usize| board[side].iter().copied().map(Score::from).sum::<Score>();
        board.contains(&[0; MOST_PITS]).then(|| seeds(0) - seeds(1))
    }

    fn moves(&self, [mine, _]: &Board) -> Moves<u8> {
        (0..self.pits as u8).filter(|&pit| mine[usize::from(pit)] > 0).collect()
    }

    fn play(&self, &[mut mine, mut theirs]: &Board, pit: u8) -> Step<Board> {
        // The places are the mover's pits, their store, and the other player's pits.
        let store = self.pits;
        let mut place = usize::from(pit);
        let mut points = 0;
        for _ in 0..std::mem::take(&mut mine[place]) {
            place = if place == 2 * store { 0 } else { place + 1 };
            match place {
                _ if place < store => mine[place] += 1,
                _ if place == store => points += 1,
                _ => theirs[place - store - 1] += 1,
            }
        }
        if place == store {
            return Step::again([mine, theirs]).scoring(points);
        }
        if place < store && mine[place] == 1 && theirs[store - 1 - place] > 0 {
            points += 1 + Score::from(std::mem::take(&mut theirs[store - 1 - place]));
            mine[place] = 0;
        }
        Step::turn([theirs, mine]).scoring(points)
    }

    fn key(&self, board: &Board) -> [u64; 2] {
        board.map(u64::from_le_bytes)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let number = |index: usize| std::env::args_os().nth(index)?.to_str()?.parse::<u8>().ok();
    let (Some(pits @ 1..=8), Some(seeds @ 1..=15)) = (number(1), number(2)) else {
        eprintln!("error: give 1 to 8 pits and 1 to 15 seeds, such as `6 2`");
        std::process::exit(2);
    };
    let game = Kalah { pits: pits.into() };
    let solution = Solver::new(&game).solve(&game.start(seeds))?;
    let pit = solution.best_move.map_or(0, |pit| pit + 1);
    println!("The first player's margin is {}, by starting from pit {pit}.", solution.value);
    Ok(())
}

#[test]
fn four_pits_of_three_seeds_are_a_win_by_six() {
    let game = Kalah { pits: 4 };
    assert_eq!(Solver::new(&game).value(&game.start(3)), Ok(6));
}
