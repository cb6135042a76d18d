//! Solves Kalah, a game with points and extra turns, from its rules alone.
//!
//! ```text
//! cargo run --release -p search --example kalah -- 6 2    # 6 pits on each side, 2 seeds in each pit
//! ```
//!
//! A player empties one of their pits, and drops the seeds one by one into the following pits and their own store.
//! If the last seed lands in the store, the player moves again. If it lands in an empty pit on the player's side, and
//! the opposite pit has seeds, both pits are emptied into the player's store. The game ends when either side is empty,
//! and the remaining seeds go to the owner of the other side.

use search::{Game, Moves, Score, Solver, Step};

const MOST_PITS: usize = 8;

/// The pits of the player to move, and then the opponent's, each in sowing order. Seeds that reach a store are
/// reported as points, so the board has no stores.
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
        // `place` runs through the player's own pits, then their store, and then the opponent's pits.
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
