//! The tree, and the rounds that grow it.

use std::ops::Range;

use super::edge::{Edge, NO_NUMBER, Tally, exploration_term};
use crate::algorithms::play_out;
use crate::budget::Meter;
use crate::game::{Bounds, Game, INFINITY, MAX_SCORE, MoveIndex, Score, Step, in_range, non_empty};
use crate::halt::Halt;
use crate::random::Random;

/// A position joins the tree after this many games through it.
const GAMES_TO_EXPAND: f32 = 8.0;
/// A result of this fraction of the mean absolute result earns a reward of one half.
const HALF_REWARD: f32 = 0.15;
/// The depth limit of the tree, without which it could follow a cycle for ever.
const MAX_PLIES: usize = 200;

/// The move that was tried most.
pub(crate) struct Guess<M> {
    pub mv: M,
    /// Proven bounds on the move's value.
    pub worth: Bounds,
    /// Proven bounds on the position's value.
    pub range: Bounds,
    /// The mean result of the later games, which follow the best lines most closely.
    pub value: Score,
    /// The length of the line that was tried most.
    pub depth: usize,
}

struct MonteCarloTree<'a, 'm, G: Game, K> {
    game: &'a G,
    /// What the table has proved of a position.
    known: K,
    meter: &'a mut Meter<'m>,
    /// The moves of all positions in the tree. Those of the root come first.
    edges: Vec<Edge<G::Move>>,
    max_edges: usize,
    index: MoveIndex<G::Move>,
    random: Random,
    played: [Vec<G::Move>; 2],
    /// For each player and each move's number, 1 if they made that move in this round, from the current position on.
    has_made: [[u8; NO_NUMBER + 1]; 2],
    /// The absolute values of the results, whose mean sets the scale of rewards.
    size: Tally,
    /// Did the last call of `narrow` tighten its move's bounds?
    has_narrowed: bool,
}

/// Searches until the budget is spent or the value is proven. The game is not over, and `bounds` is not exact.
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
        // While the list doubles, the old array and the new take three times its size.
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
    /// One game through a position in the tree, where `player` has gained `lead` points since the root.
    /// Returns its value from here and its reward, both for that player.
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
        // The hints are slower than a playout, so they are not asked until the move has had its first games.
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
            let lead = in_range(lead + step.points)? * Score::from(sign);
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

    /// Notes that one of `edges` is proven to be `worth` this, and closes those that cannot be best.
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

    /// Squeezes a result into -1 to 1, so that winning counts for more than winning by more.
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
            // This numbers the root's moves in the order of `moves`.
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

    /// What a move is proven to be worth without a search.
    fn worth(&self, step: &Step<G::Position>) -> Result<Bounds, Halt> {
        let next = match self.game.outcome(&step.position) {
            Some(outcome) => Bounds::exact(in_range(outcome)?),
            None => self
                .game
                .bounds(&step.position)
                .intersect((self.known)(&step.position))
                .consistent()?,
        };
        Ok(next.shifted(in_range(step.points)?, !step.again))
    }

    /// Proven bounds on the value of the position with these `edges`. One of the candidates is always a best move.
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

    /// The open move with the most games. If the value is proven, this move reaches it.
    fn most_tried(&self, edges: &Range<u32>) -> Option<&Edge<G::Move>> {
        let range = self.range(edges);
        let open = self.edges[indices(edges)].iter().rev().filter(|edge| edge.is_open(range.lower));
        open.max_by(|one, other| one.own.games.total_cmp(&other.own.games))
    }
}
