//! Solves Kalah, a game with points and extra turns. This example implements only the required methods of `Game`.
//!
//! ```text
//! cargo run --release -p search --example kalah -- 6 2    # 6 pits on each side, 2 seeds in each pit
//! ```
//!
//! Each player has a row of pits that hold seeds, and a *store* that holds the seeds that the player has won. A move
//! empties one of the player's pits, and *sows* its seeds: drops them one by one into the following pits, including the
//! player's own store.
//!
//! If the last seed lands in the store, the player moves again. If the last seed lands in an empty pit on the player's
//! side, and the opposite pit has seeds, both pits are emptied into the player's store. The game ends when all of one
//! player's pits are empty. The other player then wins the remaining seeds.

use search::{Game, Moves, Score, Solver, Step};

const MOST_PITS: usize = 8;

/// The number of seeds in each pit. The first row belongs to the player to move, and the second to the opponent. Each
/// row lists its pits in sowing order. The board has no stores, because a seed that reaches a store is reported as a
/// point instead.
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
        // `place` is the index of the pit or store that received the last seed. The indices cover the player's own
        // pits, then the player's store, and then the opponent's pits.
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
