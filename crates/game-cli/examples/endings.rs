//! Chess endings: White's king and up to three pieces against a lone king. The game is a draw if Black captures a
//! piece.
//!
//! ```text
//! alias endings='cargo run --quiet --release -p game-cli --example endings --'
//! endings --pieces QRB --position 'w f7 b6 c6 c4 h3'
//! endings table --pieces BN --output bn.table
//! endings explain --pieces BN --table bn.table --position 'w c7 a8 d1 a1'
//! ```
//!
//! A position is written as the side to move (`w` or `b`), followed by the squares of the black king, the white king
//! and White's other pieces. A move is written as two squares, such as `h1h8`.
//!
//! In the code, a *man* is a king or a piece. Each man has a number: the black king is 0, the white king is 1, and
//! White's other pieces follow.

use game_kit::Notation;
use search::{Endless, Game, Moves, Score, Step};

/// A set of squares, with a1 as bit 0, b1 as bit 1, and h8 as bit 63.
type Squares = u64;

fn each(mut squares: Squares) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let square = (squares != 0).then(|| squares.trailing_zeros());
        squares &= squares.wrapping_sub(1);
        square
    })
}

const BLACK_KING: u32 = 0;
const WHITE_KING: u32 = 1;

const WHITE_MOVES: u32 = 1 << 31;

/// A position packed into 32 bits. Each man's square takes six bits, starting at bit `6 * man`. The `WHITE_MOVES` bit
/// is set on White's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Board(u32);

impl Board {
    fn is_whites_turn(self) -> bool {
        self.0 & WHITE_MOVES != 0
    }

    fn square(self, man: u32) -> u32 {
        self.0 >> (6 * man) & 63
    }

    /// Returns the board after `man` moves to the square `to`, with the other side to move.
    fn moved(self, man: u32, to: u32) -> Self {
        Self(self.0 ^ WHITE_MOVES ^ (self.square(man) ^ to) << (6 * man))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    man: u8,
    to: u8,
}

fn moves_to(man: u32, squares: Squares) -> impl Iterator<Item = Move> {
    each(squares).map(move |to| Move { man: man as u8, to: to as u8 })
}

/// The four rook directions and then the four bishop directions, as (file, rank) offsets.
const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (-1, 1), (1, -1)];
const JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// Returns, for each square, the squares that a piece can reach from there on an empty board. The piece moves by
/// `n * step`, where `step` is one of `steps` and `n` is in `1..=most`.
fn reach_table(steps: &[(i32, i32)], most: i32) -> [Squares; 64] {
    std::array::from_fn(|from| {
        let file = from as i32 % 8;
        let rank = from as i32 / 8;
        let ends = steps
            .iter()
            .flat_map(|step| (1..=most).map(move |n| (file + n * step.0, rank + n * step.1)));
        let on_the_board =
            ends.filter(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank));
        on_the_board.map(|(file, rank)| 1 << (8 * rank + file)).sum()
    })
}

struct Ending {
    /// The letter that stands for each man: `k`, `K`, and then White's pieces.
    men: Vec<u8>,
    has_index: bool,
    /// `reach[man][square]` is the set of squares that `man` attacks from `square` on an empty board.
    reach: Vec<[Squares; 64]>,
    /// `behind[from][to]` is the set of squares that lie beyond `to` on the straight line from `from` through `to`. A
    /// man on `to` shields those squares from a piece on `from`.
    behind: Box<[[Squares; 64]; 64]>,
}

impl Ending {
    fn new(pieces: &str, has_index: bool) -> Self {
        let men: Vec<u8> = format!("kK{pieces}").into();
        let reach = men.iter().map(|letter| match letter {
            b'Q' => reach_table(&DIRECTIONS, 7),
            b'R' => reach_table(&DIRECTIONS[..4], 7),
            b'B' => reach_table(&DIRECTIONS[4..], 7),
            b'N' => reach_table(&JUMPS, 1),
            _ => reach_table(&DIRECTIONS, 1),
        });
        let rays = DIRECTIONS.map(|direction| reach_table(&[direction], 7));
        let behind = |from: usize, to: usize| {
            rays.iter().find(|ray| ray[from] >> to & 1 == 1).map_or(0, |ray| ray[to])
        };
        let behind =
            Box::new(std::array::from_fn(|from| std::array::from_fn(|to| behind(from, to))));
        Self { reach: reach.collect(), men, has_index, behind }
    }

    fn white_men(&self) -> std::ops::Range<u32> {
        WHITE_KING..self.men.len() as u32
    }

    fn white_squares(&self, board: Board) -> Squares {
        self.white_men().fold(0, |squares, man| squares | 1 << board.square(man))
    }

    #[inline]
    fn reach(&self, board: Board, man: u32) -> Squares {
        self.reach[man as usize][board.square(man) as usize]
    }

    /// Returns the squares that `man` attacks. Each ray stops at the first square in `blockers`, and includes that
    /// square.
    #[inline]
    fn attacks(&self, board: Board, man: u32, blockers: Squares) -> Squares {
        let behind = &self.behind[board.square(man) as usize];
        let reach = self.reach(board, man);
        each(reach & blockers).fold(reach, |squares, blocker| squares & !behind[blocker as usize])
    }

    /// Returns the squares that White attacks. Attacks pass through the black king. Otherwise the square behind a
    /// checked king would look safe, although the king would still be in check there.
    #[inline]
    fn attacked(&self, board: Board) -> Squares {
        let blockers = self.white_squares(board);
        let mut squares = 0;
        for man in self.white_men() {
            squares |= self.attacks(board, man, blockers);
        }
        squares
    }

    fn is_check(&self, board: Board) -> bool {
        // First test whether any white man would attack the black king on an empty board. That test is cheaper than the
        // full one, and fails in most positions.
        let black = 1 << board.square(BLACK_KING);
        self.white_men().any(|man| self.reach(board, man) & black != 0)
            && self.attacked(board) & black != 0
    }

    /// Returns the empty squares that `man` can move to. Moves are reversible, so these are also the squares that `man`
    /// can have come from. For a king, the squares next to the other king are excluded.
    #[inline]
    fn open_squares(&self, board: Board, man: u32) -> Squares {
        let taken = self.white_squares(board) | 1 << board.square(BLACK_KING);
        let barred = if man <= WHITE_KING { self.reach(board, 1 - man) } else { 0 };
        self.attacks(board, man, taken) & !taken & !barred
    }

    #[inline]
    fn escapes(&self, board: Board) -> Squares {
        self.reach(board, BLACK_KING) & !self.attacked(board)
    }

    /// Returns the reason why `board` is illegal, or `None` if it is legal.
    #[inline]
    fn fault(&self, board: Board) -> Option<&'static str> {
        let black = 1 << board.square(BLACK_KING);
        if (self.white_squares(board) | black).count_ones() < self.men.len() as u32 {
            Some("two men are on one square")
        } else if self.reach(board, WHITE_KING) & black != 0 {
            Some("the kings touch")
        } else {
            (board.is_whites_turn() && self.is_check(board))
                .then_some("Black is in check, but White moves")
        }
    }
}

impl Game for Ending {
    type Position = Board;
    type Move = Move;
    type Key = Board;

    #[inline]
    fn outcome(&self, &board: &Board) -> Option<Score> {
        if board.is_whites_turn() {
            // If the black king shares a square with a piece, it has captured that piece, and the game is drawn.
            // Otherwise White always has a move.
            (self.white_squares(board) >> board.square(BLACK_KING) & 1 == 1).then_some(0)
        } else {
            (self.escapes(board) == 0).then(|| -Score::from(self.is_check(board)))
        }
    }

    #[inline]
    fn moves(&self, &board: &Board) -> Moves<Move> {
        let mut moves = Moves::new();
        if board.is_whites_turn() {
            for man in self.white_men() {
                moves.extend(moves_to(man, self.open_squares(board, man)));
            }
        } else {
            moves.extend(moves_to(BLACK_KING, self.escapes(board)));
        }
        moves
    }

    fn play(&self, board: &Board, Move { man, to }: Move) -> Step<Board> {
        Step::turn(board.moved(man.into(), to.into()))
    }

    fn key(&self, board: &Board) -> Board {
        *board
    }

    fn win(&self) -> Option<Score> {
        Some(1)
    }

    fn endless_play(&self, _: &Board) -> Option<Endless> {
        Some(Endless::Draw)
    }

    // The remaining methods are optional. They give each position a number, its *index*, and generate moves backwards.
    // With them, a table of the values of all positions is much smaller and faster to build.

    fn index_count(&self) -> usize {
        if self.has_index { 2 << (6 * self.men.len()) } else { 0 }
    }

    /// Uses the side to move as the top bit of the index. All the predecessors of a position then fall in the same half
    /// of the table, which keeps their entries close together in memory.
    fn index_of(&self, board: &Board) -> Option<usize> {
        let side = usize::from(board.is_whites_turn()) << (6 * self.men.len());
        self.has_index.then_some((board.0 & !WHITE_MOVES) as usize | side)
    }

    #[inline]
    fn position_at(&self, index: usize) -> Option<Board> {
        let side = index >> (6 * self.men.len());
        let squares = index % (1 << (6 * self.men.len()));
        Some(Board(squares as u32 + side as u32 * WHITE_MOVES))
            .filter(|&board| self.fault(board).is_none())
    }

    /// Returns the positions that have a move to `board`. Captures never need to be undone, because a capture ends the
    /// game in a draw. Every other move is reversible, so a backward move is just like a forward one.
    ///
    /// Some of the returned positions are illegal, because Black is in check with White to move. The solver ignores
    /// those positions, because `position_at` returns `None` for their indices.
    #[inline]
    fn predecessors(&self, &board: &Board) -> Option<Moves<Step<Board>>> {
        if !self.has_index {
            return None;
        }
        let mut steps = Moves::new();
        let last_movers =
            if board.is_whites_turn() { BLACK_KING..WHITE_KING } else { self.white_men() };
        for man in last_movers {
            for from in each(self.open_squares(board, man)) {
                steps.push(Step::turn(board.moved(man, from)));
            }
        }
        Some(steps)
    }
}

fn square_name(square: u32) -> String {
    format!("{}{}", char::from(b'a' + square as u8 % 8), square / 8 + 1)
}

impl Notation for Ending {
    fn move_name(&self, board: &Board, Move { man, to }: Move) -> String {
        square_name(board.square(man.into())) + &square_name(to.into())
    }

    fn draw(&self, board: &Board) -> String {
        let letter = |square: u32| {
            let man = (0..).zip(&self.men).find(|&(man, _)| board.square(man) == square);
            format!(" {}", man.map_or('.', |(_, &letter)| letter.into()))
        };
        let rank = |rank: u32| {
            format!("{} {}\n", rank + 1, (8 * rank..8 * rank + 8).map(letter).collect::<String>())
        };
        (0..8).rev().map(rank).collect::<String>() + "   a b c d e f g h\n"
    }

    fn read_position(&self, text: &str) -> Option<Result<Board, String>> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let read = || {
            let (side, squares) =
                words.split_first().filter(|(_, squares)| squares.len() == self.men.len())?;
            let add = |bits: u32, name: &&str| {
                Some(bits << 6 | (0..64).find(|&square| square_name(square) == *name)?)
            };
            let side = ["b", "w"].iter().position(|name| name == side)? as u32;
            Some(Board(squares.iter().rev().try_fold(0, add)? + side * WHITE_MOVES))
        };
        let form = format!(
            "write `w` or `b`, and then {} squares: the black king, the white king and the pieces",
            self.men.len()
        );
        Some(
            read()
                .ok_or(form)
                .and_then(|board| self.fault(board).map_or(Ok(board), |fault| Err(fault.into()))),
        )
    }

    fn write_position(&self, board: &Board) -> Option<String> {
        let squares =
            (0..self.men.len() as u32).map(|man| format!(" {}", square_name(board.square(man))));
        Some(
            if board.is_whites_turn() { "w" } else { "b" }.to_owned()
                + &squares.collect::<String>(),
        )
    }

    fn players(&self) -> [&str; 2] {
        ["White", "Black"]
    }

    fn to_move(&self, board: &Board) -> usize {
        usize::from(!board.is_whites_turn())
    }
}

#[derive(clap::Args)]
struct Options {
    /// White's pieces: one to three of Q, R, B and N. They start on h1, b1 and c1
    #[arg(long, default_value = "R")]
    pieces: String,
    /// Do not number the positions, so that the solver has only the rules to work with
    #[arg(long)]
    no_index: bool,
}

/// Builds the game and its starting position: White to move, with the black king on e5 and the white king on a1.
fn build(Options { pieces, no_index }: Options) -> Result<(Ending, Board), String> {
    let pieces = pieces.to_uppercase();
    if !(1..=3).contains(&pieces.len()) || pieces.contains(|letter| !"QRBN".contains(letter)) {
        return Err("--pieces takes one to three of Q, R, B and N, as in BN".into());
    }
    let game = Ending::new(&pieces, !no_index);
    let start =
        game.read_position(&"w e5 a1 h1 b1 c1"[..7 + 3 * pieces.len()]).ok_or("no start")??;
    Ok((game, start))
}

fn main() -> std::process::ExitCode {
    game_cli::run_with("endings", build)
}

#[cfg(test)]
mod tests {
    use search::{Budget, Solver};

    use super::*;

    fn ending(pieces: &str, no_index: bool) -> (Ending, Board) {
        build(Options { pieces: pieces.into(), no_index }).unwrap()
    }

    /// `positions` is the number of legal positions, as counted by an independent solver. `mate` is the published
    /// length of the longest forced mate: 10 means "mate in 10".
    #[test]
    fn the_queen_and_the_rook_have_their_known_tables() {
        for (pieces, positions, mate) in [("Q", 368_452, 10), ("R", 399_112, 16)] {
            let (game, start) = ending(pieces, false);
            let (plain, _) = ending(pieces, true);
            search::check_sampled(&game, &start, 1, 1, Budget::unlimited()).unwrap();
            let table = Solver::builder(&game).threads(2).build().tabulate([start]).unwrap();
            let census = table.write(&game, &[], "", &mut Vec::new()).unwrap();
            assert_eq!(census.wins + census.draws + census.losses, positions);
            assert_eq!(census.longest.unwrap().1, 2 * mate - 1);

            let listed = Solver::new(&plain).tabulate([start]).unwrap();
            let boards = (0..game.index_count()).filter_map(|index| game.position_at(index));
            let reached: Vec<_> =
                boards.filter(|board| listed.value(&plain, board).is_some()).collect();
            assert!(reached.len() as u64 > positions * 9 / 10);
            assert!(
                reached
                    .iter()
                    .all(|board| listed.ends_in(&plain, board) == table.ends_in(&game, board))
            );
        }
    }

    #[test]
    fn short_mates_are_found_without_a_table() {
        for (pieces, text, line) in
            [("BN", "w h8 g6 a3 h6", "a3b2"), ("RRN", "w c7 a1 g6 h1 c1", "h1h7 c7b8 g6g8")]
        {
            let (game, _) = ending(pieces, false);
            let start = game.read_position(text).unwrap().unwrap();
            let mut solver = Solver::builder(&game).memory(1 << 20).build();
            let mut board = start;
            let name = |mv| {
                let before = board;
                board = game.play(&before, mv).into_position();
                game.move_name(&before, mv)
            };
            assert_eq!(
                solver
                    .quickest_line(&start)
                    .unwrap()
                    .into_iter()
                    .map(name)
                    .collect::<Vec<_>>()
                    .join(" "),
                line
            );
        }
    }
}
