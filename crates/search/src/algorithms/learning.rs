//! What a search learns of a game that gives no move order. [`ranking`](super::ranking) sorts the moves by it.

use super::history::History;
use crate::game::Score;

/// The first round of trials comes after so many nodes.
const FIRST_ROUND: u64 = 1 << 19;
/// A trial takes a position whose search took about so many nodes: enough to show a difference, and cheap beside a round.
const NODES: std::ops::Range<u64> = 1 << 12..1 << 14;

/// What, beside their history, says which moves are good.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guide {
    /// Leave the other player few replies. That suits games such as Domineering, which are fights for room.
    Replies,
    /// Play what does well in random games, whenever it is played there; and after a move has failed, try the reply that
    /// refuted it. That suits games such as Hex, in which a place is good whoever takes it, and at any time.
    Playouts,
}

/// What a search has learned of a game that gives no move order.
#[derive(Clone)]
pub(crate) struct Ranking<M> {
    /// The history of the player at the root, and that of the other player.
    pub(super) history: [History<M>; 2],
    pub(super) guide: Guide,
    pub(super) trials: Trials,
    /// How many moves have been played to rank them, other than in playouts.
    pub(super) ranked_moves: u64,
    /// The nodes that have gone into playouts and trials, and not into the proof.
    pub(super) nodes_aside: u64,
    /// The move that was good enough in the position which was searched last, if any was.
    pub(super) last_good_move: Option<M>,
    /// The furthest from zero that any result has been.
    widest_result: Score,
    /// Has any move scored points? If so, the largest result seen is not assumed to be the largest possible.
    pub(super) has_points: bool,
    pub(super) has_extra_turns: bool,
    /// How many positions have been ranked since the moves of one left different numbers of replies.
    pub(super) even_positions: u32,
}

impl<M: Copy + Eq> Ranking<M> {
    /// `spare_bytes` are for the table of a trial.
    pub const fn new(spare_bytes: usize) -> Self {
        Self {
            history: [const { History::new() }; 2],
            guide: Guide::Replies,
            trials: Trials::within(spare_bytes),
            ranked_moves: 0,
            nodes_aside: 0,
            last_good_move: None,
            widest_result: 0,
            has_points: false,
            has_extra_turns: false,
            even_positions: 0,
        }
    }

    /// Would every result seen so far reach `target`? That happens in the test which shows that nothing is better than a win.
    /// Then any move will do, and the proof is smallest if they are chosen in one fixed way, so that lines meet again.
    #[inline]
    pub(super) fn is_target_trivial(&self, target: Score) -> bool {
        self.widest_result > 0 && !self.has_points && target <= -self.widest_result
    }

    /// Is a position whose search took so many `nodes` wanted for a trial, now that the call has `spent` so many? Where moves
    /// score, what a move is worth depends on when it is made, which playouts do not see.
    #[inline]
    pub(super) fn wants_trial(&self, nodes: u64, spent: u64) -> bool {
        self.trials.wants(nodes, spent) && !self.has_points
    }

    /// Learns from a finished search of so many `nodes`.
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

    /// After a move has failed, brings the reply that refuted it to the front of the `untried` moves.
    #[inline]
    pub(super) fn promote_refutation(&self, untried: &mut [M]) {
        if self.guide == Guide::Playouts
            && let Some(place) = untried.iter().position(|&mv| Some(mv) == self.last_good_move)
        {
            untried[..=place].rotate_right(1);
        }
    }
}

/// When the next [trial](super::trial) of the two guides is due, and how the present round stands.
#[derive(Clone, Copy)]
pub(super) struct Trials {
    /// The nodes after which the next round begins.
    pub round: u64,
    /// How far the other guide is ahead in this round, as a ratio of work.
    pub lead: f32,
    /// The nodes at the end of the last trial. A search that began before that holds the same position, and would say nothing new.
    pub last: u64,
    /// For a trial's table.
    pub bytes: usize,
}

impl Trials {
    /// With no `bytes` there are no trials.
    pub const fn within(bytes: usize) -> Self {
        Self { round: if bytes == 0 { u64::MAX } else { FIRST_ROUND }, lead: 1.0, last: 0, bytes }
    }

    /// Is a position whose search took so many `nodes` wanted, now that the call has `spent` so many?
    #[inline]
    pub fn wants(self, nodes: u64, spent: u64) -> bool {
        NODES.contains(&nodes) && spent >= self.round && spent - nodes >= self.last
    }
}
