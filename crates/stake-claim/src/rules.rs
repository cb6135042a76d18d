//! Stake Your Claim from one case on, and its hints. The "first" player is the one to move in that case.

use std::cmp::Reverse;

use game_cli::{Allowance, Bits, Grid, Move, Permutation, Symmetries};
use search::{Bounds, Game, Moves, Score, Step};

use crate::ending;
use crate::graph::Graph;
use crate::regions::Regions;
use crate::scores::Scores;

/// With fewer empty cells than this, looking for symmetry costs more than it saves.
const ROOMY: u32 = 12;

pub struct Rules {
    regions: Regions,
    /// The stones of the case: the first player's and the second's.
    stones: [Bits; 2],
    /// The case's empty cells, and each one's place in that list.
    cells: Vec<u8>,
    index: [u8; 64],
    /// The subset that can change the score.
    useful: Bits,
    /// Absent if it would not fit in memory.
    scores: Option<Scores>,
    /// The empty cells, the most influential first.
    ranking: Vec<Ranked>,
    symmetries: Symmetries,
}

struct Ranked {
    cell: Move,
    bit: Bits,
    /// While one of these is empty, the cell need not be tried.
    betters: Bits,
}

/// Subsets of the case's empty cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// What the first player has taken.
    first: Bits,
    empty: Bits,
    left: u32,
    is_first_to_move: bool,
}

impl Board {
    #[cfg(test)]
    pub fn plain_key(&self) -> (Bits, Bits) {
        (self.first, self.empty)
    }

    /// The mover's final score, if the other player gets `theirs` and the mover the rest.
    /// `first` gives the first player's score by the subset that they hold.
    #[inline]
    fn score(&self, theirs: Bits, first: impl Fn(Bits) -> Score) -> Score {
        let (held, sign) =
            if self.is_first_to_move { (self.first | self.empty, 1) } else { (self.first, -1) };
        sign * first(Bits(held.0 ^ theirs.0))
    }
}

impl Rules {
    pub fn new(grid: Grid, stones: [Bits; 2], allowance: Allowance) -> Self {
        let regions = Regions::new(grid);
        let cells: Vec<u8> = grid.empty(stones).iter().collect();
        let mut index = [0; 64];
        (0..).zip(&cells).for_each(|(place, &cell)| index[usize::from(cell)] = place);
        let graphs = stones.map(|side| Graph::new(&regions, side, &cells));
        let scores = Scores::new(&graphs, allowance);
        let ranking = ranking(&cells, &graphs, scores.as_ref());

        let mut symmetries: Vec<Permutation> = Vec::new();
        if cells.len() as u32 >= ROOMY {
            let keeps = |to: &Permutation, side: Bits| {
                side.iter().all(|cell| side.has(to[usize::from(cell)]))
            };
            for to in
                grid.symmetries().iter().filter(|to| keeps(to, stones[0]) && keeps(to, stones[1]))
            {
                symmetries.push(
                    cells.iter().map(|&cell| index[usize::from(to[usize::from(cell)])]).collect(),
                );
            }
        }
        Self {
            useful: graphs[0].useful | graphs[1].useful,
            regions,
            stones,
            cells,
            index,
            scores,
            ranking,
            symmetries: Symmetries::new(&symmetries),
        }
    }

    pub fn start(&self) -> Board {
        let left = self.cells.len() as u32;
        Board { first: Bits::NONE, empty: Bits::below(left), left, is_first_to_move: true }
    }

    pub fn bytes(&self) -> usize {
        self.scores.as_ref().map_or(0, Scores::bytes)
    }

    #[inline]
    fn score(&self, board: &Board, theirs: Bits) -> Score {
        board.score(theirs, |first| self.first_score(first))
    }

    /// The first player's final score, if they hold this subset and the second player the rest.
    #[inline]
    pub fn first_score(&self, first: Bits) -> Score {
        self.scores.as_ref().map_or_else(|| self.count_score(first), |scores| scores.get(first))
    }

    /// What the table would say, if there were room for one.
    #[cold]
    fn count_score(&self, first: Bits) -> Score {
        let second = self.start().empty - first;
        let largest =
            |side: usize, held: Bits| self.regions.largest(self.stones[side] | self.on_board(held));
        largest(0, first) - largest(1, second)
    }

    fn on_board(&self, subset: Bits) -> Bits {
        subset.iter().map(|index| self.cells[usize::from(index)]).collect()
    }
}

fn ranking(cells: &[u8], graphs: &[Graph; 2], scores: Option<&Scores>) -> Vec<Ranked> {
    let joins = |index: usize| -> u64 {
        graphs
            .iter()
            .map(|graph| u64::from(graph.brings[index].count() + graph.links[index].count()))
            .sum()
    };
    let influence = scores.map_or_else(|| (0..cells.len()).map(joins).collect(), Scores::influence);
    let mut order: Vec<usize> = (0..cells.len()).collect();
    order.sort_by_key(|&index| Reverse(influence[index]));

    // If one cell is as good as another for both players, taking it is as good a move: the rest of the
    // game can be played with the two swapped. Only earlier cells count, so the first is always tried.
    let mut earlier = Bits::NONE;
    let rank = |index: usize| {
        let [first, second] =
            graphs.each_ref().map(|graph| graph.at_least_as_good_as(cells, index));
        let ranked = Ranked {
            cell: cells[index],
            bit: Bits::one(index as u8),
            betters: first & second & earlier,
        };
        earlier |= ranked.bit;
        ranked
    };
    order.into_iter().map(rank).collect()
}

impl Game for Rules {
    type Position = Board;
    type Move = Move;
    type Key = (Bits, Bits);

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Score> {
        (board.left == 0).then(|| self.score(board, Bits::NONE))
    }

    fn moves(&self, board: &Board) -> Moves<Move> {
        board.empty.iter().map(|index| self.cells[usize::from(index)]).collect()
    }

    #[inline]
    fn play(&self, board: &Board, cell: Move) -> Step<Board> {
        let bit = Bits::one(self.index[usize::from(cell % 64)]);
        Step::turn(Board {
            first: if board.is_first_to_move { board.first | bit } else { board.first },
            empty: board.empty - bit,
            left: board.left - 1,
            is_first_to_move: !board.is_first_to_move,
        })
    }

    /// The number of empty cells says whose turn it is.
    #[inline]
    fn key(&self, board: &Board) -> (Bits, Bits) {
        let key = [board.empty, board.first];
        if board.left >= ROOMY { self.symmetries.least(key) } else { key }.into()
    }

    #[inline]
    fn bounds(&self, board: &Board) -> Bounds {
        let score = |theirs: Bits| self.score(board, theirs);
        // Taking a cell that is of no use to either player is a pass, which never helps.
        let cells =
            if board.left == ending::CELLS { board.empty } else { board.empty & self.useful };
        if cells.count() == ending::CELLS {
            // Choosing here, and not for each of the twenty endings, leaves straight-line code.
            return Bounds::exact(match &self.scores {
                Some(scores) => {
                    ending::value(cells, |theirs| board.score(theirs, |first| scores.get(first)))
                }
                None => ending::value(cells, score),
            });
        }
        // A stone never hurts, so the mover does no worse than with none of the rest, nor better than with all.
        Bounds::new(score(board.empty), score(Bits::NONE))
    }

    #[inline]
    fn candidates(&self, board: &Board) -> Moves<Move> {
        let (mut cells, mut count) = ([0; 64], 0);
        // Each cell is written, and kept only if it is wanted, since a branch could not be predicted.
        for ranked in &self.ranking {
            cells[count % 64] = ranked.cell;
            count += usize::from((ranked.bit | ranked.betters) & board.empty == ranked.bit);
        }
        cells[..count].iter().copied().collect()
    }

    fn estimate(&self, board: &Board) -> Score {
        // With a table the ranking is good, and the players are taken to follow it.
        if self.scores.is_some() {
            let empty =
                self.ranking.iter().map(|ranked| ranked.bit).filter(|&bit| board.empty.covers(bit));
            let theirs = empty.skip(1).step_by(2).fold(Bits::NONE, |theirs, bit| theirs | bit);
            return self.score(board, theirs);
        }
        // Without one, a region is worth something between its size and its size one step on. The ground
        // that each side commands counts for a little, and decides on an open board.
        let empty = self.on_board(board.empty);
        let second = self.start().empty - board.empty - board.first;
        let sides =
            [self.stones[0] | self.on_board(board.first), self.stones[1] | self.on_board(second)];
        let lead =
            |[first, second]: [Bits; 2]| self.regions.largest(first) - self.regions.largest(second);
        let near = lead(sides) + lead(sides.map(|side| side | self.regions.widened(side) & empty));
        (4 * near + lead(self.regions.nearest(sides, empty)))
            / if board.is_first_to_move { 8 } else { -8 }
    }
}
