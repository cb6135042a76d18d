//! Solves Connect Four positions.
//!
//! ```text
//! echo 4455 | cargo run --release -p search --example connect_four
//! cargo run --release -p search --example connect_four -- explain 44552343    # or tree, dot, svg, play
//! ```
//!
//! Each line of input lists the moves played so far, as column numbers from 1 to 7. The output repeats the line and
//! adds the score for the player to move. A win scores `22 - n`, a loss scores `n - 22`, and a draw scores 0. Here `n`
//! is the number of stones that the winner plays in the whole game.
//!
//! A bitboard has one bit for each cell, numbered as below. The top row of the diagram is unused. It separates the
//! columns, so that a run of four bits cannot wrap from the top of one column to the bottom of the next.
//!
//! ```text
//! .  .  .  .  .  .  .
//! 5 12 19 26 33 40 47
//! 4 11 18 25 32 39 46
//! 3 10 17 24 31 38 45
//! 2  9 16 23 30 37 44
//! 1  8 15 22 29 36 43
//! 0  7 14 21 28 35 42
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use game_kit::{Format, Notation, Play};
use search::{Bounds, Game, Moves, Score, Solver, Step};

const CELLS: Score = 42;
const BOTTOM: u64 = 0b1_0000001_0000001_0000001_0000001_0000001_0000001;
const BOARD: u64 = BOTTOM * 0b111111;
/// The second, fourth and sixth rows, counted from the bottom.
const EVEN_ROWS: u64 = BOTTOM * 0b101010;
const CENTRE_FIRST: [u8; 7] = [3, 2, 4, 1, 5, 0, 6];
/// A sorting network for seven items: the pairs to compare and swap, in order.
#[rustfmt::skip]
const SORT_SEVEN: [[usize; 2]; 16] = [
    [0, 6], [2, 3], [4, 5], [0, 2], [1, 4], [3, 6], [0, 1], [2, 5],
    [3, 4], [1, 2], [4, 6], [2, 3], [4, 5], [1, 2], [3, 4], [5, 6],
];

const fn cells_of(column: u8) -> u64 {
    0b111111 << (7 * column)
}

/// Returns the *winning cells* of the player who owns `stones`: the cells in which one more stone would make four in a
/// row. The result may include occupied cells.
#[inline]
fn winning_cells(stones: u64) -> u64 {
    let mut cells = stones << 1 & stones << 2 & stones << 3;
    for step in [6, 7, 8] {
        let two_before = stones << step & stones << (2 * step);
        let two_after = stones >> step & stones >> (2 * step);
        cells |= two_before & (stones << (3 * step) | stones >> step);
        cells |= two_after & (stones >> (3 * step) | stones << step);
    }
    cells & BOARD
}

#[inline]
fn has_four(stones: u64) -> bool {
    let twos = |step: u32| stones & stones >> step;
    [1, 6, 7, 8].iter().fold(0, |fours, &step| fours | twos(step) & twos(step) >> (2 * step)) != 0
}

/// A position, seen by the player to move.
///
/// `my_wins` holds that player's *winning cells*: the empty cells in which a stone would give that player four in a
/// row. `their_wins` holds the opponent's winning cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Board {
    mine: u64,
    taken: u64,
    my_wins: u64,
    their_wins: u64,
    stones: Score,
    lost: bool,
}

impl Board {
    /// Returns the lowest empty cell of each column.
    fn playable(&self) -> u64 {
        (self.taken + BOTTOM) & BOARD
    }

    /// Returns the playable cells that do not let the opponent win on the next move.
    fn safe(&self) -> u64 {
        let forced = self.playable() & self.their_wins;
        let options = match forced {
            0 => self.playable(),
            _ if forced.is_power_of_two() => forced,
            _ => 0,
        };
        options & !(self.their_wins >> 1)
    }

    /// Returns an upper bound on the score (0 or -1) if the opponent can avoid losing just by *following*.
    ///
    /// To follow is to answer every stone by playing directly on top of it. In a column with an even number of empty
    /// cells, following gives the opponent all the empty cells in even rows (rows 2, 4 and 6 from the bottom). The
    /// other columns are handled as follows:
    ///
    /// - A column with an odd number of empty cells has one *extra* cell, its lowest empty one. If the whole board has
    ///   an even number of empty cells, such columns can be paired up. When the player to move takes the extra cell of
    ///   one column, the opponent takes the extra cell of its partner.
    /// - If the whole board has an odd number of empty cells, the opponent needs to have a winning cell in an odd row.
    ///   The opponent then takes the odd rows in the column of that cell, and the even rows in all other columns.
    ///
    /// Following thus divides the empty cells between the players. The game ends when the opponent takes a winning
    /// cell, so the player to move never gets any cell above that one. The result is:
    ///
    /// 1. `None`, if the player to move can still make four in a row.
    /// 2. Otherwise -1, if the opponent's cells contain four in a row.
    /// 3. Otherwise 0.
    #[inline]
    fn most_if_followed(&self) -> Option<Score> {
        let later = BOARD & !self.taken & !self.playable();
        let mut followed = later & EVEN_ROWS;
        if self.stones % 2 == 1 {
            let odd_wins = self.their_wins & later & !EVEN_ROWS;
            if odd_wins == 0 {
                return None;
            }
            followed ^= later & cells_of(odd_wins.trailing_zeros() as u8 / 7);
        }
        // `wins` holds the winning cells that the opponent gets. In each column, subtracting `BOTTOM` flips every bit
        // up to and including the lowest such cell. A column may have none, so `wins` also includes the unused top row.
        // That stops the subtraction from borrowing from the next column.
        let wins = self.their_wins & followed | BOTTOM << 6;
        let in_reach = (wins ^ (wins - BOTTOM)) & BOARD;
        let theirs = (self.mine ^ self.taken) | followed;
        (!has_four(in_reach & !theirs)).then(|| -Score::from(has_four(theirs)))
    }

    /// Returns the winner's score if the game is won on the `n`th move from now.
    fn win_in(&self, n: Score) -> Score {
        ((CELLS + 2 - self.stones - n) / 2).max(0)
    }
}

struct ConnectFour;

impl Game for ConnectFour {
    type Position = Board;
    type Move = u8;
    type Key = u64;

    fn outcome(&self, board: &Board) -> Option<Score> {
        if board.lost { Some(-board.win_in(0)) } else { (board.stones == CELLS).then_some(0) }
    }

    fn moves(&self, board: &Board) -> Moves<u8> {
        (0..7).filter(|&column| board.playable() & cells_of(column) != 0).collect()
    }

    #[inline]
    fn play(&self, board: &Board, column: u8) -> Step<Board> {
        let cell = board.playable() & cells_of(column);
        Step::turn(Board {
            mine: board.mine ^ board.taken,
            taken: board.taken | cell,
            my_wins: board.their_wins & !cell,
            their_wins: winning_cells(board.mine | cell) & !(board.taken | cell),
            stones: board.stones + 1,
            lost: board.my_wins & cell != 0,
        })
    }

    /// Returns `mine + taken`, which is different for every position.
    ///
    /// In a column that holds h stones, `taken` is 2^h - 1 and `mine` is below 2^h. The column's sum is therefore 0 if
    /// h is 0, from 1 to 2 if h is 1, from 3 to 6 if h is 2, and so on. These ranges do not overlap, so the sum
    /// determines h, and then `mine`.
    fn key(&self, board: &Board) -> u64 {
        board.mine + board.taken
    }

    #[inline]
    fn bounds(&self, board: &Board) -> Bounds {
        if board.playable() & board.my_wins != 0 {
            Bounds::exact(board.win_in(1))
        } else if board.safe() == 0 {
            Bounds::exact(-board.win_in(2))
        } else {
            // With best play, nobody wins in the next two moves. So the player to move wins on the third move at the
            // earliest, or loses on the fourth at the earliest. A later win scores less.
            Bounds::new(-board.win_in(4), board.win_in(3))
        }
    }

    /// Returns the upper bound from `most_if_followed`, but only if `target` is 0 or more. That bound is never below
    /// -1, so it could never show that the score is below a negative target.
    #[inline]
    fn bounds_for(&self, board: &Board, target: Score) -> Bounds {
        (target >= 0)
            .then(|| board.most_if_followed())
            .flatten()
            .map_or(Bounds::ANY, Bounds::at_most)
    }

    /// Returns only the safe moves, since every other move lets the opponent win immediately.
    ///
    /// The moves are sorted by the number of winning cells that the player has afterwards, largest number first. A
    /// winning cell is an empty cell that would complete four in a row. Ties go to the more central column. A winning
    /// cell is not counted if it is directly above one of the opponent's winning cells, because play seldom reaches it.
    #[inline]
    fn candidates(&self, board: &Board) -> Moves<u8> {
        let safe = board.safe();
        if safe.is_power_of_two() {
            return [safe.trailing_zeros() as u8 / 7].into_iter().collect();
        }
        let mut ranked = [u32::MAX; 7];
        for (place, column) in
            (0..).zip(CENTRE_FIRST).filter(|&(_, column)| safe & cells_of(column) != 0)
        {
            let wins = winning_cells(board.mine | safe & cells_of(column));
            let ways = (wins & !board.taken & !(board.their_wins << 1)).count_ones();
            ranked[place as usize] = (CELLS as u32 - ways) << 3 | place;
        }
        // A sorting network avoids the mispredicted branches of an ordinary sort.
        for [a, b] in SORT_SEVEN {
            (ranked[a], ranked[b]) = (ranked[a].min(ranked[b]), ranked[a].max(ranked[b]));
        }
        let mut moves: Moves<u8> =
            ranked.iter().map(|ranked| CENTRE_FIRST[(ranked % 8).min(6) as usize]).collect();
        moves.truncate(safe.count_ones() as usize);
        moves
    }

    /// Guesses the score. The guess is that the player with more winning cells (empty cells that would complete four in
    /// a row) will win, after about half of the remaining moves have been played.
    fn estimate(&self, board: &Board) -> Score {
        let lead = board.my_wins.count_ones() as Score - board.their_wins.count_ones() as Score;
        lead.signum() * board.win_in(1) / 2
    }
}

impl Notation for ConnectFour {
    fn move_name(&self, _: &Board, column: u8) -> String {
        (column + 1).to_string()
    }

    fn draw(&self, board: &Board) -> String {
        let mark = |cell: u8| match (board.taken >> cell & 1, board.mine >> cell & 1) {
            (0, _) => ".",
            (_, mine) => self.players()[self.to_move(board) ^ usize::from(mine == 0)],
        };
        let row = |height: u8| {
            [0, 1, 2, 3, 4, 5, 6].map(|column| mark(7 * column + height)).join(" ") + "\n"
        };
        (0..6).rev().map(row).collect::<String>() + "1 2 3 4 5 6 7"
    }

    fn players(&self) -> [&str; 2] {
        ["x", "o"]
    }

    fn to_move(&self, board: &Board) -> usize {
        board.stones as usize % 2
    }
}

fn parse(sequence: &str) -> Result<Board, String> {
    sequence.chars().try_fold(Board::default(), |board, digit| {
        let Some(column @ 1..=7) = digit.to_digit(10) else {
            return Err(format!("{digit:?} is not a column from 1 to 7"));
        };
        if ConnectFour.outcome(&board).is_some() {
            Err(format!("the game is over after {} moves", board.stones))
        } else if board.playable() & cells_of(column as u8 - 1) == 0 {
            Err(format!("column {column} is full"))
        } else {
            Ok(ConnectFour.play(&board, column as u8 - 1).into_position())
        }
    })
}

fn run() -> Result<(), Box<dyn Error>> {
    let word = |index: usize| {
        std::env::args_os().nth(index).map(|word| word.to_string_lossy().into_owned())
    };
    let Some(command) = word(1) else { return score_each_line() };
    let board = parse(&word(2).unwrap_or_default())?;
    let solver = &mut Solver::new(ConnectFour);
    let text = match command.as_str() {
        "explain" => game_kit::explain(solver, &board)?,
        "tree" => game_kit::tree(solver, &board, 2, Format::Text)?,
        "dot" => game_kit::tree(solver, &board, 2, Format::Dot)?,
        "svg" => game_kit::tree(solver, &board, 2, Format::Svg)?,
        "play" => {
            return Ok(Play::new(&ConnectFour).run(&board, io::stdin().lock(), io::stdout())?);
        }
        _ => return Err("the commands are explain, tree, dot, svg and play".into()),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn score_each_line() -> Result<(), Box<dyn Error>> {
    for (index, line) in io::stdin().lines().enumerate() {
        let line = line?;
        // Ignore any score that follows the moves, so that this program's output can be used as its input.
        let Some(sequence) = line.split_whitespace().next() else { continue };
        let board = parse(sequence).map_err(|cause| format!("line {}: {cause}", index + 1))?;
        // Use a new solver for each line of input. Results from one position seldom help with an unrelated one. Also, a
        // new solver starts with a small transposition table, which stays in the processor's cache.
        let mut solver = Solver::builder(ConnectFour).memory(256 << 20).build();
        writeln!(io::stdout(), "{sequence} {}", solver.value(&board)?)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

#[test]
fn an_open_three_wins_with_the_fourth_stone() {
    let score = |sequence| Solver::new(ConnectFour).value(&parse(sequence).unwrap());
    assert_eq!([score("4455"), score("44553"), score("4455336")], [Ok(18), Ok(-18), Ok(-18)]);
}

#[test]
fn a_game_against_the_solver_shows_the_board_and_the_result() {
    let mut output = Vec::new();
    Play::new(&ConnectFour)
        .second(true)
        .run(&parse("4455").unwrap(), &b"2\n"[..], &mut output)
        .unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(
        output.ends_with(". o x x x x .\n1 2 3 4 5 6 7\n\nGame over: x wins by 18.\n"),
        "{output}"
    );
}

#[test]
fn the_hints_pass_the_check() {
    use rand::prelude::*;
    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(4);
    let mut checked = 0;
    while checked < 30 {
        let mut board = Board::default();
        while board.stones < 32 && ConnectFour.bounds(&board).value().is_none() {
            let column = *ConnectFour.candidates(&board).choose(&mut rng).unwrap();
            board = ConnectFour.play(&board, column).into_position();
        }
        if board.stones == 32 {
            search::check(&ConnectFour, &board, search::Budget::unlimited()).unwrap();
            checked += 1;
        }
    }
}

/// Random play seldom reaches the positions in which `most_if_followed` gives a bound. So this test uses
/// `check_sampled`, which checks endgames from real searches as well as from random play.
#[test]
fn the_following_bound_is_right_with_an_even_and_an_odd_number_of_cells_left() {
    search::check_sampled(&ConnectFour, &Board::default(), 24, 1, search::Budget::unlimited())
        .unwrap();
    let bound = |sequence| {
        let board = parse(sequence).unwrap();
        search::check(&ConnectFour, &board, search::Budget::unlimited()).unwrap();
        board.most_if_followed()
    };
    assert_eq!(
        [bound("3662134335532365125167162752"), bound("42474723171671657253741336311")],
        [Some(0), Some(-1)]
    );
}
