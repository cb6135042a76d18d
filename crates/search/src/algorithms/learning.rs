//! The statistics from which the search learns a move ordering, if the game provides none. [`ranking`](super::ranking)
//! uses them to sort the moves.
//!
//! The ordering combines the history heuristic with one of two further heuristics, called *guides*. A *trial* solves
//! one small position with each guide, and a *round* of trials decides which guide to use.

use super::history::History;
use crate::game::Score;

/// The node count at which the first round of trials begins.
const FIRST_ROUND: u64 = 1 << 19;
/// The number of nodes that the search of a position must have taken for it to be used in a trial. This is large enough
/// to show a difference between the guides, and small compared with the nodes between rounds.
const TRIAL_SIZE: std::ops::Range<u64> = 1 << 12..1 << 14;

/// A move-ordering heuristic that is used in addition to the history heuristic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guide {
    /// Prefer moves that leave the opponent few replies. This suits games such as Domineering, where the players
    /// compete for space.
    Replies,
    /// Prefer moves that do well in random playouts, no matter when in the playout they are made. After a move fails,
    /// try the opponent's refutation of it as the next move. This suits games such as Hex, where a good cell is good
    /// for either player and at any time.
    Playouts,
}

/// The state of the learned move ordering.
#[derive(Clone)]
pub(crate) struct Ranking<M> {
    /// The history-heuristic scores: first for the player to move at the root, then for the opponent.
    pub(super) history: [History<M>; 2],
    pub(super) guide: Guide,
    pub(super) trials: Trials,
    /// The total number of moves in all the lists that have been ordered. This measures the cost of ordering, apart
    /// from playouts.
    pub(super) ranked_moves: u64,
    /// The number of nodes spent on playouts and trials. These nodes improve the move ordering, but prove nothing.
    pub(super) ordering_nodes: u64,
    /// The move that caused a cut-off in the most recently searched position, if there was one.
    pub(super) last_good_move: Option<M>,
    /// The largest absolute value that any search has returned.
    widest_result: Score,
    /// Whether any move has scored points. If so, `widest_result` is not assumed to be the largest possible result.
    pub(super) has_points: bool,
    pub(super) has_extra_turns: bool,
    /// The number of positions ordered since the last one in which the moves were seen to leave different numbers of
    /// replies.
    pub(super) uniform_positions: u32,
}

impl<M: Copy + Eq> Ranking<M> {
    /// Creates a state that has learned nothing. `spare_bytes` limits the temporary transposition table of a trial.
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

    /// Returns whether `target` is so low that every result seen so far would reach it.
    ///
    /// For example, suppose that a win is worth 1 but the game does not say so. To prove that the value is not 2 or
    /// more, the search asks whether the opponent can get at least -1. Any move achieves that. The proof is then
    /// smallest if moves are always chosen in the same way, because more lines transpose.
    #[inline]
    pub(super) fn is_target_trivial(&self, target: Score) -> bool {
        self.widest_result > 0 && !self.has_points && target <= -self.widest_result
    }

    /// Returns whether to run a trial on a position whose search took `nodes` nodes. `spent` is the total node count.
    ///
    /// A game whose moves score points gets no trials. The worth of such a move depends on when it is made, and
    /// `Guide::Playouts` ignores that.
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

    /// Moves the opponent's refutation of the move that just failed to the front of `untried`, if it is in that list.
    /// Only `Guide::Playouts` does this.
    #[inline]
    pub(super) fn promote_refutation(&self, untried: &mut [M]) {
        if self.guide == Guide::Playouts
            && let Some(place) = untried.iter().position(|&mv| Some(mv) == self.last_good_move)
        {
            untried[..=place].rotate_right(1);
        }
    }
}

/// The schedule of [trials](super::trial), and the score in the current round.
#[derive(Clone, Copy)]
pub(super) struct Trials {
    /// The node count at which the next round begins.
    pub round: u64,
    /// The lead in this round of the guide that is not in use, as a ratio of work. Above 1, that guide is ahead.
    pub lead: f32,
    /// The node count at the end of the last trial. A search that began earlier has that trial's position in its
    /// subtree, so a trial on it would show nothing new.
    pub last: u64,
    /// The memory limit for a trial's transposition table.
    pub bytes: usize,
}

impl Trials {
    /// Creates the initial schedule. If `bytes` is 0, no trial is ever due.
    pub const fn new(bytes: usize) -> Self {
        Self { round: if bytes == 0 { u64::MAX } else { FIRST_ROUND }, lead: 1.0, last: 0, bytes }
    }

    /// Returns whether a trial is due, and a position whose search took `nodes` nodes is suitable for it. `spent` is
    /// the total node count.
    #[inline]
    pub fn wants(self, nodes: u64, spent: u64) -> bool {
        TRIAL_SIZE.contains(&nodes) && spent >= self.round && spent - nodes >= self.last
    }
}
