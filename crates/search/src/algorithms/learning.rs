//! The statistics from which the search learns a move ordering, if the game provides none. [`ranking`](super::ranking)
//! uses them to sort the moves.
//!
//! The ordering combines the history heuristic with one of two further heuristics, called *guides*. To choose between
//! the guides, the search runs *trials*. A trial solves one small position twice, once with each guide, and compares
//! the work. A *round* is a series of trials that ends with a decision on which guide to use.

use super::history::History;
use crate::game::Score;

/// The node count at which the first round of trials begins.
const FIRST_ROUND: u64 = 1 << 19;
/// A position suits a trial only if its search took this many nodes. Such a search is large enough to show a difference
/// between the guides, but is cheap compared with the work done between two rounds.
const TRIAL_SIZE: std::ops::Range<u64> = 1 << 12..1 << 14;

/// A move-ordering heuristic that is used in addition to the history heuristic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guide {
    /// Prefer moves that leave the opponent few replies. This suits games such as Domineering, where the players
    /// compete for space.
    Replies,
    /// Prefer moves that do well in playouts (fast, random games), no matter when in the playout they are made. Also,
    /// if the opponent refutes our move A with move B, try B ourselves next. This suits games such as Hex, where a good
    /// cell is good for either player and at any time.
    Playouts,
}

/// The state of the learned move ordering.
#[derive(Clone)]
pub(crate) struct Ranking<M> {
    /// The history-heuristic scores: first for the player to move at the root, then for the opponent.
    pub(super) history: [History<M>; 2],
    pub(super) guide: Guide,
    pub(super) trials: Trials,
    /// The total number of moves in all the move lists that have been sorted. This measures the cost of move ordering,
    /// except for the cost of playouts, which `ordering_nodes` counts.
    pub(super) ranked_moves: u64,
    /// The number of nodes spent on playouts and trials. These nodes improve the move ordering, but prove nothing.
    pub(super) ordering_nodes: u64,
    /// The move that caused a cut-off in the most recently searched position, if there was one.
    pub(super) last_good_move: Option<M>,
    /// The largest absolute value that any search has returned.
    widest_result: Score,
    /// Whether any move has scored points. If so, larger results may still appear, so `is_target_trivial` does not
    /// treat `widest_result` as the largest possible result.
    pub(super) has_points: bool,
    pub(super) has_extra_turns: bool,
    /// Detects when `Guide::Replies` is useless. This counter rises by 1 for each position whose moves are sorted. It
    /// resets to 0 when two moves of a position are seen to leave different numbers of replies. While the counter is
    /// high, the search seldom counts replies.
    pub(super) uniform_positions: u32,
}

impl<M: Copy + Eq> Ranking<M> {
    /// Creates a state that has learned nothing. `spare_bytes` is the memory limit for the temporary transposition
    /// table that each trial uses.
    pub const fn new(spare_bytes: usize) -> Self {
        Self {
            history: [const { History::new() }; 2],
            guide: Guide::Replies,
            trials: Trials::new(spare_bytes),
            ranked_moves: 0,
            ordering_nodes: 0,
            last_good_move: None,
            widest_result: 0,
            has_points: false,
            has_extra_turns: false,
            uniform_positions: 0,
        }
    }

    /// Returns whether `target` is so low that every search result so far would reach it. The caller then skips the
    /// history heuristic.
    ///
    /// For example, suppose that a win has the value 1, but the game does not declare this with `Game::win`. To prove
    /// that the value is less than 2, the search asks whether the opponent can get at least -1. Any move achieves that,
    /// so the choice of move affects only the size of the proof. A fixed move order gives the smallest proof, because
    /// more lines of play then transpose. The history heuristic would keep changing the order.
    #[inline]
    pub(super) fn is_target_trivial(&self, target: Score) -> bool {
        self.widest_result > 0 && !self.has_points && target <= -self.widest_result
    }

    /// Returns whether to run a trial (a comparison of the two guides) on a position whose search took `nodes` nodes.
    /// `spent` is the total node count.
    ///
    /// There are no trials once any move has scored points. The value of a scoring move depends on when it is made.
    /// `Guide::Playouts` ignores when a move is made, so that guide is not worth trying in such a game.
    #[inline]
    pub(super) fn wants_trial(&self, nodes: u64, spent: u64) -> bool {
        self.trials.wants(nodes, spent) && !self.has_points
    }

    /// Updates the statistics after a search that took `nodes` nodes. `good_move` is the move that caused a cut-off, if
    /// any.
    #[inline]
    pub(super) fn learn(
        &mut self,
        (player, ply): (usize, usize),
        result: Score,
        good_move: Option<M>,
        nodes: u64,
    ) {
        self.widest_result = self.widest_result.max(result.abs());
        self.history[player].note_search(ply, nodes, good_move.is_some());
        good_move.inspect(|&mv| self.history[player].credit(mv, nodes));
        self.last_good_move = good_move;
    }

    /// Reorders `untried` after a move has failed to reach the search's target. The opponent refuted that move by
    /// playing `last_good_move`. If the player to move can play that same move, it goes to the front of `untried`.
    ///
    /// Does nothing unless the guide is `Guide::Playouts`.
    #[inline]
    pub(super) fn promote_refutation(&self, untried: &mut [M]) {
        if self.guide == Guide::Playouts
            && let Some(place) = untried.iter().position(|&mv| Some(mv) == self.last_good_move)
        {
            untried[..=place].rotate_right(1);
        }
    }
}

/// Schedules the [trials](super::trial) that compare the two guides, and tracks which guide leads the current round.
#[derive(Clone, Copy)]
pub(super) struct Trials {
    /// The node count at which the next round of trials begins.
    pub round: u64,
    /// How far the *challenger* (the guide that is not in use) is ahead in this round. This starts at 1. It rises when
    /// a trial shows that the challenger needs clearly less work than the current guide, and otherwise it falls.
    pub lead: f32,
    /// The node count at the end of the last trial. If a position's search began before this count, the position is an
    /// ancestor of the last trial's position. It gets no trial, because that would show nothing new.
    pub last: u64,
    /// The memory limit for a trial's transposition table.
    pub bytes: usize,
}

impl Trials {
    /// Creates the initial schedule. If `bytes` is 0, no trial is ever due.
    pub const fn new(bytes: usize) -> Self {
        Self { round: if bytes == 0 { u64::MAX } else { FIRST_ROUND }, lead: 1.0, last: 0, bytes }
    }

    /// Returns whether to run a trial now on a position whose search took `nodes` nodes. A trial must be due, and the
    /// position must be suitable. `spent` is the total node count.
    #[inline]
    pub fn wants(self, nodes: u64, spent: u64) -> bool {
        TRIAL_SIZE.contains(&nodes) && spent >= self.round && spent - nodes >= self.last
    }
}
