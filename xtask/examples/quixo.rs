//! Solves every board of 4×4 Quixo in two ways, to compare their speed. `quixo ours` uses the `search` crate, and
//! `quixo by-hand` uses a hand-written retrograde analysis with the same move generator. Both print the same counts.
//!
//! In Quixo, a move takes a tile from the edge of the board. The tile must be blank or belong to the player. The player
//! marks the tile as their own, and pushes it back in at a different end of its row or column. The tiles in between
//! slide along to fill the gap.
//!
//! If the player to move has four tiles in a line, that player has won. Otherwise, if the opponent has four in a line,
//! the player to move has lost.

use search::{Endless, Game, Moves, Score, Solver, Step};

const BOARDS: usize = 3usize.pow(16);
const HALF_BOARDS: usize = 3usize.pow(8);

/// A board as two bit sets. The low 16 bits are the tiles of the player to move, and the high 16 bits are the
/// opponent's tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Board(u32);

/// One move, which takes a tile and pushes it back in. `taken`, `sliding` and `entered` are masks of cells. Cell `c`
/// sets both bit `c` and bit `c + 16`, so a mask selects both players' tiles in a `Board`.
#[derive(Clone, Copy)]
struct Push {
    /// The cell from which the tile is taken, which leaves a gap.
    taken: u32,
    /// The cells whose tiles slide towards the gap.
    sliding: u32,
    /// The argument to `rotate_left` that moves the sliding tiles one cell towards the gap.
    rotation: u32,
    /// The cell where the tile is pushed back in.
    entered: u32,
}

struct Quixo {
    pushes: [Push; 32],
    /// A lookup table, indexed by the bit set of one player's tiles. An entry is true if four of those tiles form a
    /// line.
    has_line: Box<[bool; 1 << 16]>,
    /// A lookup table for encoding a board as an index. It reads the bits of a byte as base-3 digits. For example,
    /// `0b101` maps to `9 + 1 = 10`.
    in_base_three: [u32; 256],
    /// A lookup table for decoding half of a board's index. It maps eight base-3 digits to the first two rows of a
    /// `Board`. A digit is 0 for a blank tile, 1 for a tile of the player to move, and 2 for a tile of the opponent.
    half_boards: Box<[u32; HALF_BOARDS]>,
}

impl Quixo {
    fn new() -> Self {
        let both = |cell: i32| 0x1_0001u32 << cell;
        let mut pushes = Vec::new();
        for cell in (0..16).filter(|cell| ![5, 6, 9, 10].contains(cell)) {
            // Try each direction. `step` is the offset from one cell to the next. `count` is the number of cells beyond
            // the gap in that direction.
            for (step, count) in
                [(1, 3 - cell % 4), (-1, cell % 4), (4, 3 - cell / 4), (-4, cell / 4)]
            {
                if count > 0 {
                    let sliding = (1..=count).map(|n| both(cell + n * step)).sum();
                    let rotation = (32 - step) as u32 % 32;
                    pushes.push(Push {
                        taken: both(cell),
                        sliding,
                        rotation,
                        entered: both(cell + count * step),
                    });
                }
            }
        }
        let lines = [0xF, 0xF0, 0xF00, 0xF000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248];
        let digits =
            |bits: usize| (0..8).map(|cell| (bits as u32 >> cell & 1) * 3u32.pow(cell)).sum();
        let half_board = |number: usize| {
            (0..8).map(|cell| [0, 1, 1 << 16][number / 3usize.pow(cell) % 3] << cell).sum()
        };
        Self {
            pushes: std::array::from_fn(|number| pushes[number]),
            has_line: Box::new(std::array::from_fn(|tiles| {
                lines.iter().any(|line| !tiles & line == 0)
            })),
            in_base_three: std::array::from_fn(digits),
            half_boards: Box::new(std::array::from_fn(half_board)),
        }
    }

    #[inline]
    fn index(&self, Board(tiles): Board) -> usize {
        let [low, high, other_low, other_high] =
            tiles.to_le_bytes().map(|bits| self.in_base_three[usize::from(bits)]);
        (low + 2 * other_low) as usize + HALF_BOARDS * (high + 2 * other_high) as usize
    }

    #[inline]
    fn board(&self, index: usize) -> Board {
        Board(self.half_boards[index % HALF_BOARDS] | self.half_boards[index / HALF_BOARDS] << 8)
    }

    #[inline]
    fn legal_pushes(&self, Board(tiles): Board) -> impl Iterator<Item = u8> {
        self.pushes_where(move |push| tiles & push.taken & 0xFFFF_0000 == 0)
    }

    /// Returns the indices of the pushes for which `is_wanted` is true. The indices are first collected in a bit set,
    /// which avoids a conditional branch for each push.
    #[inline]
    fn pushes_where<F: Fn(&Push) -> bool>(
        &self,
        is_wanted: F,
    ) -> impl Iterator<Item = u8> + use<F> {
        let mut wanted: u32 =
            (0..32).map(|number| u32::from(is_wanted(&self.pushes[number])) << number).sum();
        std::iter::from_fn(move || {
            let number = (wanted != 0).then(|| wanted.trailing_zeros() as u8)?;
            wanted &= wanted - 1;
            Some(number)
        })
    }

    #[inline]
    fn after(&self, Board(tiles): Board, push: u8) -> Board {
        let Push { taken, sliding, rotation, entered } = self.pushes[usize::from(push % 32)];
        let pushed =
            tiles & !(taken | sliding) | (tiles & sliding).rotate_left(rotation) | entered & 0xFFFF;
        Board(pushed.rotate_left(16))
    }

    /// Calls `visit` with each predecessor of the board, once for each move that leads from that predecessor to the
    /// board.
    #[inline]
    fn for_each_before(&self, Board(tiles): Board, mut visit: impl FnMut(Board)) {
        let tiles = tiles.rotate_left(16);
        for number in self.pushes_where(|push| tiles & push.entered & 0xFFFF != 0) {
            let Push { taken, sliding, rotation, .. } = self.pushes[usize::from(number % 32)];
            let with_gap = tiles & !(taken | sliding) | tiles.rotate_right(rotation) & sliding;
            visit(Board(with_gap));
            visit(Board(with_gap | taken & 0xFFFF));
        }
    }
}

impl Game for Quixo {
    type Position = Board;
    type Move = u8;
    type Key = Board;

    #[inline]
    fn outcome(&self, &Board(tiles): &Board) -> Option<Score> {
        if self.has_line[tiles as usize & 0xFFFF] {
            Some(1)
        } else {
            self.has_line[tiles as usize >> 16].then_some(-1)
        }
    }

    #[inline]
    fn moves(&self, &board: &Board) -> Moves<u8> {
        self.legal_pushes(board).collect()
    }

    #[inline]
    fn play(&self, &board: &Board, push: u8) -> Step<Board> {
        Step::turn(self.after(board, push))
    }

    fn key(&self, board: &Board) -> Board {
        *board
    }

    fn endless_play(&self, _: &Board) -> Option<Endless> {
        Some(Endless::Draw)
    }

    fn index_count(&self) -> usize {
        BOARDS
    }

    #[inline]
    fn index_of(&self, &board: &Board) -> Option<usize> {
        Some(self.index(board))
    }

    #[inline]
    fn position_at(&self, index: usize) -> Option<Board> {
        Some(self.board(index))
    }

    #[inline]
    fn predecessors(&self, &board: &Board) -> Option<Moves<Step<Board>>> {
        let mut steps = Moves::new();
        self.for_each_before(board, |before| steps.push(Step::turn(before)));
        Some(steps)
    }
}

/// The numbers that both solvers report, in this order:
///
/// - the number of boards that are won for the player to move;
/// - the number of boards that are lost for the player to move;
/// - the number of moves that the first player needs to win from the empty board.
type Counts = (u64, u64, u32);

fn ours(game: &Quixo) -> Counts {
    let table = Solver::new(game).tabulate_verified(&[]).expect("the hints are right");
    let census =
        table.write(game, &[], "quixo", &mut std::io::sink()).expect("a sink takes anything");
    (census.wins, census.losses, table.ends_in(game, &Board(0)).expect("the first player wins"))
}

/// Solves the game by retrograde analysis, with one byte for each board.
///
/// While a board's result is unknown, its byte counts the moves that have not yet been shown to lose. Once the result
/// is known, the byte encodes that result and the number of moves until the game ends.
fn by_hand(game: &Quixo) -> Counts {
    const DECIDED: u8 = 64;
    let win_in = |moves: u8| DECIDED + 2 * moves;
    let loss_in = |moves: u8| win_in(moves) + 1;
    let first_byte = |index: usize| match game.outcome(&game.board(index)) {
        Some(1) => win_in(0),
        Some(_) => loss_in(0),
        None => game.legal_pushes(game.board(index)).count() as u8,
    };
    let mut bytes: Vec<u8> = (0..BOARDS).map(first_byte).collect();
    let mut wins = 0;
    let mut losses = 0;
    for moves in 0.. {
        let decided_before = wins + losses;
        for index in 0..BOARDS {
            if bytes[index] & !1 != win_in(moves) {
                continue;
            }
            let is_lost = bytes[index] == loss_in(moves);
            wins += u64::from(!is_lost);
            losses += u64::from(is_lost);
            game.for_each_before(game.board(index), |before| {
                let byte = &mut bytes[game.index(before)];
                *byte = match *byte {
                    DECIDED.. => *byte,
                    _ if is_lost => win_in(moves + 1),
                    1 => loss_in(moves + 1),
                    open => open - 1,
                };
            });
        }
        if wins + losses == decided_before {
            break;
        }
    }
    (wins, losses, u32::from(bytes[0] - DECIDED) / 2)
}

fn main() {
    let game = Quixo::new();
    let (wins, losses, moves) = match std::env::args().nth(1).as_deref() {
        Some("ours") => ours(&game),
        Some("by-hand") => by_hand(&game),
        _ => panic!("give `ours` or `by-hand`"),
    };
    println!("{wins} wins and {losses} losses; the first player wins in {moves}");
}
