//! Stake Your Claim with its hints, from one case on. The "first" player is the one to move in that case.
//!
//! Here a position is two subsets of the case's empty cells, so that a final score is one look-up. The tests
//! play this form and the plain rules side by side.
//!
//! The hints rest on one fact: a stone never hurts its owner, since it shrinks none of their regions and
//! grows none of the other's. So a pass never helps: the other player can answer it as if it had been some
//! move, and ends with that cell or without it, no worse off than if it had.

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

/// The number of empty cells from which a position is large. In a smaller one, looking for symmetry costs more than
/// it saves, and so does pairing in a case that starts smaller.
const MIN_LARGE: u32 = 12;
/// In a large case, the number of empty cells that a position needs for its cells to be paired.
const PAIRED_FROM: u32 = 8;

/// Knuth's linear congruential generator. Its high bits are the random ones.
const fn next_random(last: u64) -> u64 {
    last.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407)
}

pub struct Hints {
    grid: Grid,
    regions: Regions,
    /// The stones of the case: the first player's and the second's.
    stones: [Bits; 2],
    /// The case's empty cells, and each one's place in that list.
    cells: Vec<u8>,
    index: [u8; 64],
    /// The subset that can change the score.
    useful: Bits,
    /// The table of final scores, unless it would not fit in memory.
    scores: Option<Scores>,
    /// The empty cells, the most influential first.
    ranking: Vec<Ranked>,
    /// Each empty cell's place in that ranking.
    places: [u8; 64],
    symmetries: Symmetries,
    /// From this many empty cells on, a position's cells are ranked afresh and paired.
    paired_from: u32,
}

/// Subsets of the case's empty cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subsets {
    /// The cells that the first player has taken.
    first: Bits,
    empty: Bits,
    /// The size of `empty`.
    left: u32,
    is_first_to_move: bool,
}

impl Subsets {
    /// The mover's final score, if the other player gets `theirs` and the mover the rest.
    /// `first` gives the first player's score by the subset that they hold.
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

    /// The same, pairing cells however few the case has.
    #[cfg(test)]
    pub fn with_every_hint(self) -> Self {
        Self { paired_from: 0, ..self }
    }

    pub fn start(&self) -> Subsets {
        let left = self.cells.len() as u32;
        Subsets { first: Bits::NONE, empty: Bits::below(left), left, is_first_to_move: true }
    }

    /// The subsets of `position`, which is the case or any position that follows it.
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

    /// The mover's final score, with none of the empty cells and with all.
    #[inline]
    pub fn extremes(&self, subsets: &Subsets) -> [Score; 2] {
        [self.score(subsets, subsets.empty), self.score(subsets, Bits::NONE)]
    }

    /// The first player's final score, if they hold this subset and the second player the rest.
    #[inline]
    pub fn first_score(&self, first: Bits) -> Score {
        self.scores.as_ref().map_or_else(|| self.count_score(first), |scores| scores.get(first))
    }

    /// The first player's final score by flood fill, for when there is no room for the table.
    #[cold]
    fn count_score(&self, first: Bits) -> Score {
        let second = self.start().empty - first;
        let largest =
            |side: usize, held: Bits| self.regions.largest(self.stones[side] | self.on_board(held));
        largest(0, first) - largest(1, second)
    }

    #[inline]
    fn scores_to_pair(&self, subsets: &Subsets) -> Option<&Scores> {
        self.scores.as_ref().filter(|_| subsets.left >= self.paired_from)
    }

    /// The cells worth trying, in the order of the ranking. With no table to rank them well, crossings come first.
    #[inline]
    pub fn in_fixed_order(&self, subsets: &Subsets) -> Moves<Move> {
        let mut cells = [0; 64];
        let mut count = 0;
        // Each cell is written, and kept only if it is wanted, since a branch could not be predicted.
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

    /// The first player's stones on the board, and the second's.
    pub fn sides(&self, subsets: &Subsets) -> [Bits; 2] {
        let second = self.start().empty - subsets.empty - subsets.first;
        [self.stones[0] | self.on_board(subsets.first), self.stones[1] | self.on_board(second)]
    }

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

    /// The number of empty cells says whose turn it is. A rotation or a reflection that keeps each side's placed
    /// stones keeps every final score, so it keeps the value.
    #[inline]
    fn key(&self, subsets: &Subsets) -> (Bits, Bits) {
        let key = [subsets.empty, subsets.first];
        let key = if subsets.left >= MIN_LARGE { self.symmetries.least(key) } else { key };
        key.into()
    }

    #[inline]
    fn bounds(&self, subsets: &Subsets) -> Bounds {
        let score = |theirs: Bits| self.score(subsets, theirs);
        // Taking a cell that is of no use to either player is a pass, which never helps.
        let cells =
            if subsets.left == ending::CELLS { subsets.empty } else { subsets.empty & self.useful };
        if cells.count() == ending::CELLS {
            // Choosing here, and not for each of the twenty endings, leaves straight-line code.
            return Bounds::exact(match &self.scores {
                Some(scores) => {
                    ending::value(cells, |theirs| subsets.score(theirs, |first| scores.get(first)))
                }
                None => ending::value(cells, score),
            });
        }
        // A stone never hurts, so the mover does no worse than with none of the rest, nor better than with all.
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
        // With a table the ranking is good, and the players are taken to follow it.
        if self.scores.is_some() {
            let empty = self
                .ranking
                .iter()
                .map(|ranked| ranked.bit)
                .filter(|&bit| subsets.empty.covers(bit));
            let theirs = empty.skip(1).step_by(2).fold(Bits::NONE, |theirs, bit| theirs | bit);
            return self.score(subsets, theirs);
        }
        // Without one, a region is worth something between its size and its size one step on. The cells
        // that each side is nearer to count for a little, and decide on an open board.
        let empty = self.on_board(subsets.empty);
        let sides = self.sides(subsets);
        let lead =
            |[first, second]: [Bits; 2]| self.regions.largest(first) - self.regions.largest(second);
        let near = lead(sides) + lead(sides.map(|side| side | self.regions.widened(side) & empty));
        let for_first = (4 * near + lead(self.regions.nearest(sides, empty))) / 8;
        if subsets.is_first_to_move { for_first } else { -for_first }
    }
}
