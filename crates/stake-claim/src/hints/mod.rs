//! The optimized form of Stake Your Claim that the solver searches. It has the same rules as `crate::rules`, and adds
//! *hints*.
//!
//! Hints are the optional methods of [`Game`] that speed up a search, such as bounds, move pruning and move ordering.
//! They are built for one *case*, meaning one board from the input. The *first player* is the player to move on that
//! input board. The *mover* is the player to move in the position being searched.
//!
//! The case's empty cells are numbered from 0 in row-major order. A *subset* is a bit set of those numbers, as opposed
//! to a bitboard of the whole board. A position is stored as two subsets: the cells that are still empty, and the cells
//! that the first player has taken. When the board is full, the first player's subset is an index into the *score
//! table*, which holds the precomputed final scores. The tests play this form and `crate::rules` side by side.
//!
//! A *stone* is a cell that a player has taken. *Pairing bounds* are bounds on the value that come from a simple
//! strategy: a player groups the empty cells in pairs, and makes sure of getting one cell of each pair. See
//! [`pairing`].
//!
//! # Why the hints are sound
//!
//! **An extra stone never hurts its owner.** It cannot shrink any of the owner's regions, or enlarge any of the
//! opponent's.
//!
//! **So passing would never help.** If a player passes, the opponent can pretend that the player took some empty cell,
//! and reply accordingly. If the player later really takes that cell, the opponent pretends that the player took
//! another empty cell. Every cell that the player really owns at the end is also theirs in the pretended game. So the
//! player's real score is no higher than in the pretended game, which had no pass.

mod ending;
mod graph;
mod pairing;
mod playout;
mod ranking;
mod scores;

use bitboard::{Bits, Grid, Permutation, Symmetries};
use game_shell::problem::Allowance;
use graph::Graph;
use ranking::{Ranked, by_influence, ranking};
use scores::Scores;
use search::{Bounds, Game, Moves, Score, Step};

use crate::regions::Regions;
use crate::rules::{Move, Position};

/// A position counts as *large* if it has at least this many empty cells.
///
/// Only large positions share a transposition key with their rotations and reflections. And the bounds in [`pairing`]
/// are used only if the input board is large. With fewer empty cells, each technique costs more time than it saves.
const MIN_LARGE: u32 = 12;
/// A position needs at least this many empty cells to get the bounds in [`pairing`]. The input board must also be large
/// (see [`MIN_LARGE`]).
const PAIRED_FROM: u32 = 8;

/// Advances Knuth's linear congruential generator. Use the high bits of the result: the low bits are not very random.
const fn next_random(last: u64) -> u64 {
    last.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407)
}

pub struct Hints {
    grid: Grid,
    regions: Regions,
    /// The stones on the input board: the first player's, then the second player's.
    stones: [Bits; 2],
    /// The board index of each cell that is empty on the input board, in row-major order. A cell's index in this list
    /// is its bit number in a subset.
    cells: Vec<u8>,
    /// The inverse of `cells`: maps the board index of an empty cell to the cell's bit number in a subset.
    index: [u8; 64],
    /// The subset of cells that can affect the final score.
    useful: Bits,
    /// The table of final scores. This is `None` if the table would have been too large, or if its construction was
    /// cancelled.
    scores: Option<Scores>,
    /// The input board's empty cells, sorted once by how much each affects the score, most important first.
    ranking: Vec<Ranked>,
    /// Maps an empty cell's bit number in a subset to the cell's index in `ranking`.
    places: [u8; 64],
    symmetries: Symmetries,
    /// A position with at least this many empty cells gets the bounds in [`pairing`]. Its moves are also sorted afresh
    /// for that position, instead of following `ranking`.
    paired_from: u32,
}

/// A position, stored as *subsets*: bit sets with one bit for each cell that is empty on the input board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subsets {
    /// The cells that the first player has taken. Stones that were already on the input board are not included.
    first: Bits,
    empty: Bits,
    /// The number of cells in `empty`.
    left: u32,
    is_first_to_move: bool,
}

impl Subsets {
    /// Returns the mover's final score if the opponent gets the empty cells in `theirs`, and the mover gets the rest.
    ///
    /// The function `first` receives the subset of cells that the first player owns at the end, and returns the first
    /// player's score.
    #[inline]
    fn score(&self, theirs: Bits, first: impl Fn(Bits) -> Score) -> Score {
        let (held, sign) =
            if self.is_first_to_move { (self.first | self.empty, 1) } else { (self.first, -1) };
        sign * first(Bits(held.0 ^ theirs.0))
    }
}

impl Hints {
    pub fn new(position: &Position, allowance: Allowance<'_>) -> Self {
        let grid = position.grid();
        let stones = position.sides();
        let regions = Regions::new(grid);
        let cells: Vec<u8> = grid.empty(stones).iter().collect();
        let mut index = [0; 64];
        for (place, &cell) in (0..).zip(&cells) {
            index[usize::from(cell)] = place;
        }

        let graphs = stones.map(|side| Graph::new(&regions, side, &cells));
        let scores = Scores::new(&graphs, allowance);
        let ranking = ranking(&cells, &graphs, scores.as_ref());

        let mut symmetries: Vec<Permutation> = Vec::new();
        if cells.len() as u32 >= MIN_LARGE {
            let keeps = |to: &Permutation, side: Bits| {
                side.iter().all(|cell| side.has(to[usize::from(cell)]))
            };
            for to in grid.symmetries() {
                if keeps(&to, stones[0]) && keeps(&to, stones[1]) {
                    let moved = |&cell: &u8| index[usize::from(to[usize::from(cell)])];
                    symmetries.push(cells.iter().map(moved).collect());
                }
            }
        }
        let mut places = [0; 64];
        for (place, ranked) in (0..).zip(&ranking) {
            places[usize::from(ranked.bit.first())] = place;
        }
        Self {
            places,
            paired_from: if cells.len() as u32 >= MIN_LARGE { PAIRED_FROM } else { u32::MAX },
            useful: graphs[0].useful | graphs[1].useful,
            grid,
            regions,
            stones,
            cells,
            index,
            scores,
            ranking,
            symmetries: Symmetries::new(&symmetries),
        }
    }

    /// Enables the bounds in [`pairing`] in every position, so that tests can exercise them on boards with few empty
    /// cells.
    #[cfg(test)]
    pub fn with_every_hint(self) -> Self {
        Self { paired_from: 0, ..self }
    }

    pub fn start(&self) -> Subsets {
        let left = self.cells.len() as u32;
        Subsets { first: Bits::NONE, empty: Bits::below(left), left, is_first_to_move: true }
    }

    /// Converts `position` to the form that the search uses. `position` must be the board that was passed to `new`, or
    /// be reachable from that board.
    pub fn subsets(&self, position: &Position) -> Subsets {
        let subset =
            |cells: Bits| cells.iter().map(|cell| self.index[usize::from(cell)]).collect::<Bits>();
        let left = position.empty().count();
        let is_first_to_move = (self.cells.len() as u32 - left).is_multiple_of(2);
        let first = subset(position.sides()[usize::from(!is_first_to_move)] - self.stones[0]);
        Subsets { first, empty: subset(position.empty()), left, is_first_to_move }
    }

    pub fn bytes(&self) -> usize {
        self.scores.as_ref().map_or(0, Scores::bytes)
    }

    #[inline]
    fn score(&self, subsets: &Subsets, theirs: Bits) -> Score {
        subsets.score(theirs, |first| self.first_score(first))
    }

    /// Returns the mover's final score in the worst case (getting no empty cell) and in the best case (getting them
    /// all).
    #[inline]
    pub fn extremes(&self, subsets: &Subsets) -> [Score; 2] {
        [self.score(subsets, subsets.empty), self.score(subsets, Bits::NONE)]
    }

    /// Returns the first player's final score if that player gets the subset `first`, and the second player gets
    /// the rest.
    #[inline]
    pub fn first_score(&self, first: Bits) -> Score {
        self.scores.as_ref().map_or_else(|| self.count_score(first), |scores| scores.get(first))
    }

    /// Computes [`Self::first_score`] by flood fill. This is the slow path, used when there is no score table.
    #[cold]
    fn count_score(&self, first: Bits) -> Score {
        let second = self.start().empty - first;
        let largest =
            |side: usize, held: Bits| self.regions.largest(self.stones[side] | self.on_board(held));
        largest(0, first) - largest(1, second)
    }

    /// Returns the table of final scores if this position should get the bounds in [`pairing`]. Returns `None` if the
    /// position has too few empty cells for those bounds, or if there is no table.
    #[inline]
    fn scores_to_pair(&self, subsets: &Subsets) -> Option<&Scores> {
        self.scores.as_ref().filter(|_| subsets.left >= self.paired_from)
    }

    /// Returns the empty cells in the order of `ranking`. A cell is left out if an earlier empty cell is known to be at
    /// least as good a move.
    ///
    /// Without the table of final scores, `ranking` is only a rough guess, so [crossings](Regions::crossings) are moved
    /// to the front. A crossing is a cell that decides whether two diagonally adjacent stones are joined or cut.
    #[inline]
    pub fn in_fixed_order(&self, subsets: &Subsets) -> Moves<Move> {
        let mut cells = [0; 64];
        let mut count = 0;
        // Write every cell, but advance `count` only for those to keep. This avoids a branch that the CPU could not
        // predict.
        for ranked in &self.ranking {
            cells[count % 64] = ranked.cell;
            count += usize::from(ranked.is_worth_trying(subsets.empty));
        }
        if self.scores.is_none() {
            let crossings = self.regions.crossings(self.sides(subsets));
            cells[..count].sort_by_key(|&cell| !crossings.has(cell));
        }
        cells[..count].iter().copied().collect()
    }

    /// Returns the position's stones as whole-board bitboards: the first player's, then the second player's.
    pub fn sides(&self, subsets: &Subsets) -> [Bits; 2] {
        let second = self.start().empty - subsets.empty - subsets.first;
        [self.stones[0] | self.on_board(subsets.first), self.stones[1] | self.on_board(second)]
    }

    /// Converts a subset to a bitboard of the whole board.
    fn on_board(&self, subset: Bits) -> Bits {
        subset.iter().map(|index| self.cells[usize::from(index)]).collect()
    }
}

impl Game for Hints {
    type Position = Subsets;
    type Move = Move;
    type Key = (Bits, Bits);

    #[inline]
    fn outcome(&self, subsets: &Subsets) -> Option<Score> {
        (subsets.left == 0).then(|| self.score(subsets, Bits::NONE))
    }

    fn moves(&self, subsets: &Subsets) -> Moves<Move> {
        subsets.empty.iter().map(|index| self.cells[usize::from(index)]).collect()
    }

    #[inline]
    fn play(&self, subsets: &Subsets, cell: Move) -> Step<Subsets> {
        let bit = Bits::one(self.index[usize::from(cell % 64)]);
        Step::turn(Subsets {
            first: if subsets.is_first_to_move { subsets.first | bit } else { subsets.first },
            empty: subsets.empty - bit,
            left: subsets.left - 1,
            is_first_to_move: !subsets.is_first_to_move,
        })
    }

    /// Returns the empty cells and the first player's cells. The turn is implied by the number of empty cells.
    ///
    /// The input board may have symmetries: rotations or reflections that leave both players' stones unchanged. These
    /// preserve every final score, so they map a position to another of the same value. Two such positions share a key
    /// if they have at least `MIN_LARGE` empty cells.
    #[inline]
    fn key(&self, subsets: &Subsets) -> (Bits, Bits) {
        let key = [subsets.empty, subsets.first];
        let key = if subsets.left >= MIN_LARGE { self.symmetries.least(key) } else { key };
        key.into()
    }

    #[inline]
    fn bounds(&self, subsets: &Subsets) -> Bounds {
        let score = |theirs: Bits| self.score(subsets, theirs);
        // With six empty cells left, a formula gives the exact value. The formula also applies if exactly six of the
        // empty cells can affect the score. The other cells can then be ignored, because taking one of them amounts to
        // a pass, and passing never helps.
        let cells =
            if subsets.left == ending::CELLS { subsets.empty } else { subsets.empty & self.useful };
        if cells.count() == ending::CELLS {
            // Check once here whether `scores` exists, instead of in each of the formula's twenty score lookups. The
            // formula then compiles to code without branches.
            return Bounds::exact(match &self.scores {
                Some(scores) => {
                    ending::value(cells, |theirs| subsets.score(theirs, |first| scores.get(first)))
                }
                None => ending::value(cells, score),
            });
        }
        // An extra stone never hurts its owner. So the mover scores least by getting none of the empty cells, and most
        // by getting all of them.
        let [least, most] = self.extremes(subsets);
        Bounds::new(least, most)
    }

    #[inline]
    fn bounds_for(&self, subsets: &Subsets, target: Score) -> Bounds {
        self.scores_to_pair(subsets).map_or(Bounds::ANY, |scores| {
            let cells = by_influence(scores, subsets.first, subsets.empty);
            pairing::bounds(&cells, target, |theirs| {
                subsets.score(theirs, |first| scores.get(first))
            })
        })
    }

    #[inline]
    fn candidates(&self, subsets: &Subsets) -> Moves<Move> {
        if let Some(scores) = self.scores_to_pair(subsets) {
            let order = by_influence(scores, subsets.first, subsets.empty);
            let ranked = order
                .iter()
                .map(|&index| &self.ranking[usize::from(self.places[usize::from(index)])]);
            return ranked
                .filter(|ranked| ranked.is_worth_trying(subsets.empty))
                .map(|ranked| ranked.cell)
                .collect();
        }
        self.in_fixed_order(subsets)
    }

    fn playout(&self, subsets: &Subsets, seed: u64, played: &mut [Vec<Move>; 2]) -> Option<Score> {
        let mut sides = self.sides(subsets);
        sides.rotate_left(usize::from(!subsets.is_first_to_move));
        let full = playout::fill(&self.regions, sides, self.grid.empty(sides), seed);
        for side in 0..2 {
            played[side].extend((full[side] - sides[side]).iter());
        }
        Some(self.regions.largest(full[0]) - self.regions.largest(full[1]))
    }

    fn estimate(&self, subsets: &Subsets) -> Score {
        // If there is a table of final scores, `ranking` was computed from it and is reliable. So assume that the
        // players take turns to take the empty cells in the order of `ranking`.
        if self.scores.is_some() {
            let empty = self
                .ranking
                .iter()
                .map(|ranked| ranked.bit)
                .filter(|&bit| subsets.empty.covers(bit));
            let theirs = empty.skip(1).step_by(2).fold(Bits::NONE, |theirs, bit| theirs | bit);
            return self.score(subsets, theirs);
        }
        // Otherwise, combine three measurements of the first player's *lead*, which is the size of their largest region
        // minus the size of the opponent's largest:
        //
        // - The lead on the current board, with weight 1/2.
        // - The lead after every region has grown by one step into the empty cells, with weight 1/2.
        // - The lead after each empty cell has gone to the nearer player, with weight 1/8. This term matters most on a
        //   nearly empty board.
        let empty = self.on_board(subsets.empty);
        let sides = self.sides(subsets);
        let lead =
            |[first, second]: [Bits; 2]| self.regions.largest(first) - self.regions.largest(second);
        let near = lead(sides) + lead(sides.map(|side| side | self.regions.widened(side) & empty));
        let for_first = (4 * near + lead(self.regions.nearest(sides, empty))) / 8;
        if subsets.is_first_to_move { for_first } else { -for_first }
    }
}
