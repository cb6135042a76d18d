//! The main loop of Monte Carlo tree search. Each *round* simulates one game from the root, and updates the tree with
//! its result.

use std::ops::Range;

use super::edge::{Edge, NO_NUMBER, Tally, exploration_term};
use crate::algorithms::play_out;
use crate::budget::Meter;
use crate::game::{Bounds, Game, INFINITY, MAX_SCORE, MoveIndex, Score, Step, in_range, non_empty};
use crate::halt::Halt;
use crate::random::Random;

/// A move must be tried this many times before the position after it is added to the tree.
const GAMES_TO_EXPAND: f32 = 8.0;
/// Sets the scale for converting a game's result to a *reward* between -1 and 1. Let `mean` be the mean of `|result|`
/// over the games so far. Then a result of `HALF_REWARD * mean` gets a reward of 0.5.
const HALF_REWARD: f32 = 0.15;
/// The depth limit of the tree. Without a limit, the tree could grow for ever along a cycle of positions.
const MAX_PLIES: usize = 200;

/// The result of a Monte Carlo search.
pub(crate) struct Guess<M> {
    /// The move that was tried most often, among the root's moves that could still be best.
    pub mv: M,
    /// Proven bounds on the move's value.
    pub worth: Bounds,
    /// Proven bounds on the position's value.
    pub range: Bounds,
    /// An estimate of the position's value: a weighted mean of the results of the simulated games. Later games weigh
    /// more, because they follow the best lines more closely.
    pub value: Score,
    /// The number of moves from the root to a leaf of the tree, choosing the most tried move in each position.
    pub depth: usize,
}

struct MonteCarloTree<'a, 'm, G: Game, K> {
    game: &'a G,
    /// A function that returns the transposition table's bounds for a position.
    known: K,
    meter: &'a mut Meter<'m>,
    /// The moves of all positions in the tree, starting with the root's. Each position is represented by the range of
    /// indices that its moves occupy in this list.
    edges: Vec<Edge<G::Move>>,
    max_edges: usize,
    index: MoveIndex<G::Move>,
    random: Random,
    played: [Vec<G::Move>; 2],
    /// Records which moves get RAVE credit for the current round. `has_made[player][number]` is 1 if `player` made the
    /// move with that number. The array is filled as the round returns to the root. So at each position, it holds only
    /// the moves that were made there or later.
    has_made: [[u8; NO_NUMBER + 1]; 2],
    /// Tracks the mean of `|result|` over the games so far. The method `reward` uses this mean as its scale.
    size: Tally,
    /// Whether the last call to `narrow` tightened a move's bounds.
    has_narrowed: bool,
}

/// Runs Monte Carlo tree search until the budget runs out or the value is proven. `position` must be unfinished, and
/// `Game::bounds` must not be exact for it.
pub(crate) fn guess<G: Game>(
    game: &G,
    position: &G::Position,
    known: impl Fn(&G::Position) -> Bounds,
    max_bytes: usize,
    meter: &mut Meter<'_>,
) -> Result<Guess<G::Move>, Halt> {
    let mut tree = MonteCarloTree {
        game,
        known,
        meter,
        edges: Vec::new(),
        // When the `Vec` doubles, its old and new arrays together take three times its current size.
        max_edges: (max_bytes / 3 / size_of::<Edge<G::Move>>()).min(1 << 30),
        index: MoveIndex::new(),
        random: Random(1),
        played: Default::default(),
        has_made: [[0; NO_NUMBER + 1]; 2],
        size: Tally::default(),
        has_narrowed: false,
    };
    let root = tree.expand(position)?;
    for edge in indices(&root) {
        let step = game.play(position, tree.edges[edge].mv);
        tree.narrow(edge, &root, tree.worth(&step)?)?;
    }
    tree.has_narrowed = true;
    let mut games = Tally::default();
    let mut value = 0.0;
    while root.len() > 1 {
        // The value can only have become exact if some bounds have changed.
        if tree.has_narrowed && tree.range(&root).value().is_some() {
            break;
        }
        tree.has_narrowed = false;
        tree.has_made = [[0; NO_NUMBER + 1]; 2];
        match tree.round(position, &root, games, 0, 0, 0) {
            Ok((result, reward)) => {
                games.add(1.0, reward);
                value += (f64::from(result) - value) * 2.0 / f64::from(games.games + 1.0);
            }
            Err(Halt::Budget) => break,
            Err(halt) => return Err(halt),
        }
    }
    let best = tree.most_tried(&root).ok_or(Halt::NoMoves)?;
    let line = std::iter::successors(Some(best), |edge| tree.most_tried(&edge.next));
    let value = if games.games > 0.0 { value.round() as Score } else { game.estimate(position) };
    Ok(Guess {
        mv: best.mv,
        worth: best.worth,
        range: tree.range(&root),
        value,
        depth: line.count(),
    })
}

fn indices(edges: &Range<u32>) -> Range<usize> {
    edges.start as usize..edges.end as usize
}

impl<G: Game, K: Fn(&G::Position) -> Bounds> MonteCarloTree<'_, '_, G, K> {
    /// Simulates one game from `position`, and updates the statistics of the position's moves, which are `edges`.
    ///
    /// `player` is the player to move. `lead` is the points that `player` has scored since the root, minus the
    /// opponent's points.
    ///
    /// Returns a result and a reward, both from the viewpoint of `player`. The result counts only what is gained from
    /// `position` onwards. The reward is for the whole game, including `lead`.
    fn round(
        &mut self,
        position: &G::Position,
        edges: &Range<u32>,
        so_far: Tally,
        player: usize,
        lead: Score,
        ply: usize,
    ) -> Result<(Score, f32), Halt> {
        self.meter.visit(0)?;
        let chosen = self.most_promising(edges, so_far);
        let Edge { mv, own, .. } = self.edges[chosen];
        let step = self.game.play(position, mv);
        // Computing a move's bounds is slower than a playout, so wait until the move has been tried `GAMES_TO_EXPAND`
        // times. A move that ends the game gets its bounds at once.
        if own.games == GAMES_TO_EXPAND || self.game.outcome(&step.position).is_some() {
            self.narrow(chosen, edges, self.worth(&step)?)?;
        }
        let sign: i8 = if step.again { 1 } else { -1 };
        let may_expand =
            own.games >= GAMES_TO_EXPAND && ply < MAX_PLIES && self.edges.len() < self.max_edges;
        let worth = self.edges[chosen].worth;
        if may_expand && worth.value().is_none() && self.edges[chosen].next.is_empty() {
            self.edges[chosen].next = self.expand(&step.position)?;
        }

        let next = self.edges[chosen].next.clone();
        let next_player = player ^ usize::from(!step.again);
        let (value, reward) = if let Some(value) = worth.value() {
            (value, self.reward(lead, value))
        } else if next.is_empty() {
            let value = step
                .worth(self.play_out(&step.position, next_player)?)
                .clamp(worth.lower, worth.upper);
            (value, self.reward(lead, value))
        } else {
            let so_far = Tally { sum: own.sum * f32::from(sign), ..own };
            let lead = in_range(lead + step.points())? * Score::from(sign);
            let (value, reward) =
                self.round(&step.position, &next, so_far, next_player, lead, ply + 1)?;
            if self.has_narrowed {
                self.narrow(chosen, edges, step.worth_within(self.range(&next)))?;
            }
            (step.worth(value), reward * f32::from(sign))
        };

        self.edges[chosen].add(reward);
        let has_made = &mut self.has_made[player];
        has_made[usize::from(self.edges[chosen].number)] = 1;
        has_made[NO_NUMBER] = 0;
        for edge in &mut self.edges[indices(edges)] {
            edge.rave.add(has_made[usize::from(edge.number)].into(), reward);
        }
        Ok((value.clamp(-MAX_SCORE, MAX_SCORE), reward))
    }

    /// Intersects the proven bounds of the move `edge` with the new bounds `worth`. Then closes each move in
    /// `edges` that can no longer be best, so that it is not tried again. `edges` are all the moves of this position.
    fn narrow(&mut self, edge: usize, edges: &Range<u32>, worth: Bounds) -> Result<(), Halt> {
        let worth = self.edges[edge].worth.intersect(worth).consistent()?;
        self.has_narrowed = self.edges[edge].worth != worth;
        self.edges[edge].worth = worth;
        if self.has_narrowed {
            let lower_bound = self.range(edges).lower;
            for edge in &mut self.edges[indices(edges)] {
                if !edge.is_open(lower_bound) {
                    edge.close();
                }
            }
        }
        Ok(())
    }

    /// Maps a game's total result to a reward between -1 and 1. The reward approaches ±1 quickly as the result grows,
    /// so that winning matters more than the margin of the win.
    fn reward(&mut self, lead: Score, value: Score) -> f32 {
        let result = lead as f32 + value as f32;
        self.size.add(1.0, result.abs());
        result / (result.abs() + self.size.mean() * HALF_REWARD).max(f32::MIN_POSITIVE)
    }

    fn play_out(&mut self, position: &G::Position, player: usize) -> Result<Score, Halt> {
        for moves in &mut self.played {
            moves.clear();
        }
        let value = play_out(self.game, position, &mut self.random, &mut self.played, self.meter)?;
        for (side, moves) in self.played.iter().enumerate() {
            self.index.mark(moves, &mut self.has_made[player ^ side]);
        }
        Ok(value)
    }

    fn expand(&mut self, position: &G::Position) -> Result<Range<u32>, Halt> {
        if self.edges.is_empty() {
            // Number the root's moves in `Game::moves` order, which is the order that `MoveIndex` looks up fastest.
            for mv in self.game.moves(position) {
                self.index.number(mv);
            }
        }
        let moves = non_empty(self.game.candidates(position))?;
        let start = self.edges.len() as u32;
        self.edges.try_reserve(moves.len()).map_err(|_| Halt::OutOfMemory)?;
        for (rank, &mv) in moves.iter().enumerate() {
            let rank = (!moves.is_unranked()).then_some(rank);
            self.edges.push(Edge::new(mv, self.index.number(mv), rank));
        }
        Ok(start..self.edges.len() as u32)
    }

    /// Returns the bounds on a move's value that are known without searching: from the outcome, `Game::bounds` and the
    /// transposition table.
    fn worth(&self, step: &Step<G::Position>) -> Result<Bounds, Halt> {
        let next = match self.game.outcome(&step.position) {
            Some(outcome) => Bounds::exact(in_range(outcome)?),
            None => self
                .game
                .bounds(&step.position)
                .intersect((self.known)(&step.position))
                .consistent()?,
        };
        Ok(next.shifted(in_range(step.points())?, !step.again))
    }

    /// Returns proven bounds on the value of the position whose moves are `edges`. The edges cover only the moves from
    /// `Game::candidates`. That is enough, because the candidates always include a best move.
    #[inline]
    fn range(&self, edges: &Range<u32>) -> Bounds {
        let worst = Bounds { lower: -INFINITY, upper: -INFINITY };
        self.edges[indices(edges)].iter().fold(worst, |range, Edge { worth, .. }| Bounds {
            lower: range.lower.max(worth.lower),
            upper: range.upper.max(worth.upper),
        })
    }

    #[inline]
    fn most_promising(&self, edges: &Range<u32>, so_far: Tally) -> usize {
        let mean = so_far.mean();
        let exploration_term = exploration_term(so_far.games);
        let mut best_priority = f32::MIN;
        let mut best_index = edges.start as usize;
        for (index, edge) in indices(edges).zip(&self.edges[indices(edges)]) {
            let priority = edge.priority(mean, exploration_term);
            if priority > best_priority {
                best_priority = priority;
                best_index = index;
            }
        }
        best_index
    }

    /// Of the moves that could still be best, returns the one that was tried most often. If the position's value is
    /// proven, this move achieves that value.
    fn most_tried(&self, edges: &Range<u32>) -> Option<&Edge<G::Move>> {
        let range = self.range(edges);
        let open = self.edges[indices(edges)].iter().rev().filter(|edge| edge.is_open(range.lower));
        open.max_by(|one, other| one.own.games.total_cmp(&other.own.games))
    }
}
