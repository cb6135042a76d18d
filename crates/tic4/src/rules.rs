//! The m,n,k game and its hints.
//!
//! One fact is behind most of the hints: an extra stone never hurts its owner. So a move on no live
//! line is as good as a pass, and a pass is never better than a move.

use std::cmp::Reverse;

use game_cli::{Bits, Grid, Move, Symmetries};
use search::{Bounds, Game, Moves, Score, Step};

use crate::lines::{self, Companions, Lines};
use crate::pairing;
use crate::prospects::{Prospects, weight};

/// The score of a win. Estimates lie strictly between a loss and a win.
pub const WIN: Score = 1000;

/// A position with this many cells in play has a search below it that repays the costlier hints.
const ROOMY: u32 = 14;

pub struct Rules {
    pub grid: Grid,
    lines: Vec<Bits>,
    symmetries: Symmetries,
    roomy: u32,
}

/// Each pair has the player to move first. The stones are the position, and the rest follows from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    stones: [Bits; 2],
    /// Whether a side's lines count. In the real game both do.
    attacks: [bool; 2],
    is_lost: bool,
    prospects: [Prospects; 2],
}

#[cfg(test)]
impl Board {
    pub fn stones(&self) -> [Bits; 2] {
        self.stones
    }
}

impl Rules {
    pub fn new(grid: Grid, length: u8) -> Self {
        let (lines, symmetries) = (lines::all(grid, length), Symmetries::new(&grid.symmetries()));
        Self { grid, lines, symmetries, roomy: ROOMY }
    }

    /// The same, with every hint in use however small the position.
    #[cfg(test)]
    pub fn with_every_hint(self) -> Self {
        Self { roomy: 0, ..self }
    }

    #[inline]
    pub fn has_line(&self, stones: Bits) -> bool {
        self.lines.iter().fold(false, |found, &line| found | stones.covers(line))
    }

    #[inline]
    pub fn board(&self, stones: [Bits; 2]) -> Board {
        self.surveyed(stones, [true; 2], self.has_line(stones[1]))
    }

    /// The same stones, but only the mover's lines count (the Maker–Breaker game).
    ///
    /// That only helps the mover, so if they cannot win here, they cannot win the real game. It is
    /// far easier to search, since cells need only be compared on one side's lines.
    pub fn one_sided(&self, board: &Board) -> Board {
        self.surveyed(board.stones, [true, false], false)
    }

    pub fn is_roomy(&self, board: &Board) -> bool {
        self.in_play(board).count() >= self.roomy
    }

    #[inline]
    fn surveyed(&self, stones: [Bits; 2], attacks: [bool; 2], is_lost: bool) -> Board {
        let empty = self.grid.empty(stones);
        let mut live = [Lines::new(), Lines::new()];
        for side in (0..2).filter(|&side| attacks[side]) {
            lines::live(&self.lines, stones[side] | empty, empty, &mut live[side]);
        }
        // Against a side with no lines of its own there is no race, and pairs cost it nothing.
        for side in 0..2 {
            if live[1 - side].is_empty() {
                pairing::drop_paired(&mut live[side], empty);
            }
        }
        let prospects = [0, 1].map(|side| Prospects::of(&live[side], empty));
        Board { stones, attacks, is_lost, prospects }
    }

    #[inline]
    fn live_lines(&self, board: &Board, side: usize, live: &mut Lines) {
        if board.prospects[side].area.any() {
            lines::live(
                &self.lines,
                board.prospects[side].area,
                self.grid.empty(board.stones),
                live,
            );
        }
    }

    /// The empty cells on live lines.
    #[inline]
    fn in_play(&self, board: &Board) -> Bits {
        (board.prospects[0].area | board.prospects[1].area) & self.grid.empty(board.stones)
    }

    /// Is it proven that `side` cannot win?
    #[inline]
    fn is_held(&self, board: &Board, side: usize) -> bool {
        board.prospects[side].is_too_thin(side == 0) || {
            let mut live = Lines::new();
            self.live_lines(board, side, &mut live);
            pairing::exists(&live, self.grid.empty(board.stones))
        }
    }
}

impl Game for Rules {
    type Position = Board;
    type Move = Move;
    type Key = (Bits, Bits, Bits);

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Score> {
        if board.is_lost { Some(-WIN) } else { (!self.grid.empty(board.stones).any()).then_some(0) }
    }

    fn moves(&self, board: &Board) -> Moves<Move> {
        self.grid.empty(board.stones).iter().collect()
    }

    #[inline]
    fn play(&self, board: &Board, cell: Move) -> Step<Board> {
        let Board { stones: [mine, theirs], attacks, prospects, .. } = *board;
        let has_won = prospects[0].wins.has(cell);
        Step::turn(self.surveyed(
            [theirs, mine | Bits::one(cell)],
            [attacks[1], attacks[0]],
            has_won,
        ))
    }

    /// The lines within a side's area are its live lines, and the cells there that are not empty are
    /// its stones. Nothing else matters. The mover comes first, so the key also says whose turn it is.
    #[inline]
    fn key(&self, board: &Board) -> Self::Key {
        let key = [self.in_play(board), board.prospects[0].area, board.prospects[1].area];
        if self.is_roomy(board) { self.symmetries.least(key) } else { key }.into()
    }

    #[inline]
    fn bounds(&self, board: &Board) -> Bounds {
        let [mine, theirs] = &board.prospects;
        // With no win of theirs to block, any fork will do. With one, the block must be the fork.
        let forks = if theirs.wins.any() { mine.forks & theirs.wins } else { mine.forks };
        if mine.wins.any() {
            Bounds::exact(WIN)
        } else if theirs.wins.many() {
            Bounds::exact(-WIN)
        } else if forks.any() {
            Bounds::exact(WIN)
        } else {
            let reach = |side: usize| if self.is_held(board, side) { 0 } else { WIN };
            Bounds::new(-reach(1), reach(0))
        }
    }

    fn candidates(&self, board: &Board) -> Moves<Move> {
        let [mine, theirs] = &board.prospects;
        // Any other move loses at once.
        if theirs.wins.any() {
            return theirs.wins.iter().collect();
        }
        let empty = self.in_play(board);
        let mut live = [Lines::new(), Lines::new()];
        (0..2).for_each(|side| self.live_lines(board, side, &mut live[side]));

        // Their fork wins, unless we spoil one of its lines or make a threat of our own first.
        let mut cells = empty;
        for fork in theirs.forks.iter() {
            let prongs =
                live[1].iter().filter(|&&line| line.has(fork) && (line & empty).count() == 2);
            cells &= prongs.fold(mine.threats, |cells, &line| cells | line);
        }
        if !cells.any() {
            return theirs.forks.lowest().iter().collect();
        }

        // A cell is left out while one that dominates it is in. Of two that are alike, the last stays.
        let companions = Companions::new(live.iter().flatten(), empty);
        for cell in cells.iter() {
            if (companions.of(cell) & cells).any() {
                cells -= Bits::one(cell);
            }
        }

        let mut weights = [0; 64];
        let mut add = |cells: Bits, weight: u32| {
            cells.iter().for_each(|cell| weights[usize::from(cell)] += weight);
        };
        live.iter().flatten().for_each(|&line| add(line & cells, weight(line & empty)));
        // With no race, the game is about pairs, and a stone that stops a whole group frees one.
        if live.iter().any(Lines::is_empty) {
            let groups = live.iter().flat_map(|lines| pairing::groups(lines, empty));
            groups.for_each(|group| add(group & cells, weight(Bits::NONE)));
        }
        let mut moves: Moves<Move> = cells.iter().collect();
        moves.sort_by_key(|&cell| Reverse(weights[usize::from(cell)]));
        moves
    }

    /// The lead in potential, squeezed to lie between a loss and a win.
    fn estimate(&self, board: &Board) -> Score {
        let lead = board.prospects[0].lead_over(&board.prospects[1]);
        ((WIN - 1) as f32 * lead / (1.0 + lead.abs())) as Score
    }
}
