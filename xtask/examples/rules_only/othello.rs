//! Three ways to solve 8×8 Othello, which share one move generator:
//!
//! - [`Rules`] gives our solver only the rules.
//! - [`Hinted`] also gives it *search hints*: a move ordering, and bounds on a position's value.
//! - [`by_hand`] is a separate solver, written just for Othello.
//!
//! The *mover* is the player to move.

use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashMap;
use search::{Bounds, Game, Moves, Score, Step};

use crate::games::members;

/// The discs of the player to move, and those of the other player. Each square is one bit, in rows of eight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    mine: u64,
    theirs: u64,
}

const PASS: u8 = 64;
const CORNERS: u64 = 0x8100_0000_0000_0081;
const INNER_COLUMNS: u64 = 0x7E7E_7E7E_7E7E_7E7E;
/// A `(shift, mask)` pair for each of the four directions: horizontal, vertical and the two diagonals. The shift leads
/// from one square to the next. Only discs inside the mask can be flipped in that direction. The mask stops a run of
/// discs from wrapping around the board's edge.
const LINES: [(u32, u64); 4] =
    [(1, INNER_COLUMNS), (7, INNER_COLUMNS), (8, u64::MAX), (9, INNER_COLUMNS)];

/// Walks from each square of `from` across consecutive `discs`, and returns all the discs that were crossed. `step`
/// moves a set of squares by one square in the direction of the walk.
#[inline(always)]
fn run(from: u64, discs: u64, step: impl Fn(u64) -> u64) -> u64 {
    let mut run = step(from) & discs;
    for _ in 0..5 {
        run |= step(run) & discs;
    }
    run
}

impl Board {
    /// Parses a board from 64 `squares`, each `X`, `O` or `-`. `mover` is `X` or `O`.
    pub fn parse(squares: &str, mover: &str) -> Result<Self> {
        ensure!(squares.len() == 64, "a board has 64 squares");
        let discs = |player: u8| {
            let held = squares.bytes().enumerate().filter(|&(_, disc)| disc == player);
            held.map(|(square, _)| 1u64 << square).sum()
        };
        match mover {
            "X" => Ok(Self { mine: discs(b'X'), theirs: discs(b'O') }),
            "O" => Ok(Self { mine: discs(b'O'), theirs: discs(b'X') }),
            _ => bail!("the mover is X or O"),
        }
    }

    fn empty(self) -> u64 {
        !(self.mine | self.theirs)
    }

    /// Returns the squares where the mover may place a disc.
    fn places(self) -> u64 {
        let mut ends = 0;
        for (shift, inside) in LINES {
            ends |= run(self.mine, self.theirs & inside, |discs| discs << shift) << shift;
            ends |= run(self.mine, self.theirs & inside, |discs| discs >> shift) >> shift;
        }
        ends & self.empty()
    }

    fn after_pass(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine }
    }

    fn after(self, square: u8) -> Self {
        let disc = 1 << square;
        let mut flipped = 0;
        for (shift, inside) in LINES {
            let up = run(disc, self.theirs & inside, |discs| discs << shift);
            let down = run(disc, self.theirs & inside, |discs| discs >> shift);
            flipped |= if up << shift & self.mine != 0 { up } else { 0 };
            flipped |= if down >> shift & self.mine != 0 { down } else { 0 };
        }
        Self { mine: self.theirs ^ flipped, theirs: self.mine | flipped | disc }
    }

    /// Returns the final score if the game ends in this position: the mover's discs minus the opponent's discs. Empty
    /// squares are counted as the winner's discs.
    fn margin(self) -> Score {
        let lead = self.mine.count_ones() as Score - self.theirs.count_ones() as Score;
        lead + lead.signum() * self.empty().count_ones() as Score
    }

    /// Sorts the moves in `squares` by the number of replies that each allows, fewest first. A reply in a corner counts
    /// twice.
    fn sort_by_replies(self, squares: &mut [u8]) {
        // Each sort key has the number of replies in its high byte, and the square in its low byte.
        let mut ranked = [0u16; 64];
        let ranked = &mut ranked[..squares.len()];
        for (rank, &square) in ranked.iter_mut().zip(&*squares) {
            let replies = self.after(square).places();
            let count = replies.count_ones() + (replies & CORNERS).count_ones();
            *rank = (count as u16) << 8 | u16::from(square);
        }
        ranked.sort_unstable();
        for (square, &rank) in squares.iter_mut().zip(&*ranked) {
            *square = rank as u8;
        }
    }

    /// Returns discs of the mover that can never be flipped. It starts at each corner that the mover holds, and follows
    /// both edges for as long as the discs are the mover's. Other discs may be just as safe, but this function does not
    /// find them.
    fn stable(self) -> u64 {
        let corners = self.mine & CORNERS;
        let in_rows = self.mine & 0x7E00_0000_0000_007E;
        let in_columns = self.mine & 0x0081_8181_8181_8100;
        corners
            | run(corners, in_rows, |discs| discs << 1 | discs >> 1)
            | run(corners, in_columns, |discs| discs << 8 | discs >> 8)
    }
}

/// With fewer empty squares than this, a transposition table and move ordering cost more time than they save.
const FEW_EMPTY: u32 = 7;

pub struct Rules;

impl Game for Rules {
    type Position = Board;
    type Move = u8;
    type Key = Board;

    fn outcome(&self, board: &Board) -> Option<Score> {
        let is_over = board.empty() == 0 || board.places() == 0 && board.after_pass().places() == 0;
        is_over.then(|| board.margin())
    }
    // `moves` and `outcome` both call `places`. Inlining `moves` lets the compiler merge those two calls into one.
    #[inline(always)]
    fn moves(&self, board: &Board) -> Moves<u8> {
        match board.places() {
            0 => [PASS].into_iter().collect(),
            places => members(places).collect(),
        }
    }
    fn play(&self, board: &Board, square: u8) -> Step<Board> {
        Step::turn(if square == PASS { board.after_pass() } else { board.after(square) })
    }
    fn key(&self, board: &Board) -> Board {
        *board
    }
}

/// Othello with two search hints. `candidates` orders the moves, and `bounds` limits a position's value by counting
/// discs that can never be flipped.
pub struct Hinted;

impl Game for Hinted {
    type Position = Board;
    type Move = u8;
    type Key = Board;

    fn outcome(&self, board: &Board) -> Option<Score> {
        Rules.outcome(board)
    }
    fn moves(&self, board: &Board) -> Moves<u8> {
        Rules.moves(board)
    }
    fn play(&self, board: &Board, square: u8) -> Step<Board> {
        Rules.play(board, square)
    }
    fn key(&self, board: &Board) -> Board {
        *board
    }
    fn bounds(&self, board: &Board) -> Bounds {
        let mine = board.stable().count_ones() as Score;
        let theirs = board.after_pass().stable().count_ones() as Score;
        Bounds::new(2 * mine - 64, 64 - 2 * theirs)
    }
    fn candidates(&self, board: &Board) -> Moves<u8> {
        let mut moves = self.moves(board);
        if moves.len() > 1 && board.empty().count_ones() >= FEW_EMPTY {
            board.sort_by_replies(&mut moves);
        }
        moves
    }
}

/// A hand-written Othello solver. It uses principal variation search, and first tries the move that allows the fewest
/// replies. Near the end of the game it uses neither a transposition table nor move ordering.
#[derive(Default)]
struct ByHand {
    table: FxHashMap<Board, (i8, i8)>,
    nodes: u64,
}

const BEYOND: Score = 65;

/// Solves `board` with the hand-written solver. Returns the value and the number of nodes searched.
pub fn by_hand(board: Board) -> (Score, u64) {
    let mut solver = ByHand::default();
    let value = solver.search(board, -BEYOND, BEYOND);
    (value, solver.nodes)
}

impl ByHand {
    fn search(&mut self, board: Board, alpha: Score, beta: Score) -> Score {
        self.nodes += 1;
        if board.empty() == 0 {
            return board.margin();
        }
        let places = board.places();
        if places == 0 && board.after_pass().places() == 0 {
            board.margin()
        } else if places == 0 {
            -self.search(board.after_pass(), -beta, -alpha)
        } else if board.empty().count_ones() < FEW_EMPTY {
            self.search_ending(board, places, alpha, beta)
        } else {
            self.search_with_table(board, places, alpha, beta)
        }
    }

    fn search_ending(&mut self, board: Board, places: u64, alpha: Score, beta: Score) -> Score {
        let mut best = -BEYOND;
        for square in members(places) {
            best = best.max(-self.search(board.after(square), -beta, -alpha.max(best)));
            if best >= beta {
                break;
            }
        }
        best
    }

    fn search_with_table(&mut self, board: Board, places: u64, alpha: Score, beta: Score) -> Score {
        let (lower, upper) = self.table.get(&board).copied().unwrap_or((-64, 64));
        if Score::from(lower) >= beta || lower == upper {
            return lower.into();
        }
        if Score::from(upper) <= alpha {
            return upper.into();
        }
        let mut squares: Moves<u8> = members(places).collect();
        board.sort_by_replies(&mut squares);
        let mut best = -self.search(board.after(squares[0]), -beta, -alpha);
        for &square in &squares[1..] {
            if best >= beta {
                break;
            }
            let next = board.after(square);
            let to_beat = alpha.max(best);
            let mut score = -self.search(next, -to_beat - 1, -to_beat);
            if to_beat < score && score < beta {
                score = -self.search(next, -beta, 1 - score);
            }
            best = best.max(score);
        }
        let lower = if best > alpha { best as i8 } else { lower };
        let upper = if best < beta { best as i8 } else { upper };
        self.table.insert(board, (lower, upper));
        best
    }
}
