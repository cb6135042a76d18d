//! A move order for a game that gives none. It leaves out no move, so it can only change the work.
//!
//! Unless the next ply is searched plainly, each move is first looked up in the table. One that is already known to be good
//! enough goes first, and is the only one that the search then tries. Otherwise the order is that of [`history`](super::history), changed by two things that are good
//! in most games, points and another turn, and by one of the two [`Guide`]s. [`trial`](super::trial) finds out which.

use smallvec::SmallVec;

use super::learning::Guide;
use super::playout::play_out;
use super::searcher::Searcher;
use crate::game::{Game, MoveIndex, Score, Step};
use crate::halt::Halt;
use crate::random::Random;
use crate::sorting::sort_by_rank;
use crate::transposition::hash_of;

/// How many places forward a move goes: for each point up to the most that count, and for another turn.
const FOR_A_POINT: i64 = 2;
const MOST_POINTS: Score = 16;
const FOR_ANOTHER_TURN: i64 = 32;
/// How many places back it goes for each reply. Replies count for less in a game that has points to go by.
const FOR_A_REPLY: i64 = 64;
const FOR_A_REPLY_BESIDE_POINTS: i64 = 8;
/// After this many nodes, a game with points stops counting replies, and each point counts for more places. Few replies
/// make each proof small, but in Kalah the moves that score lead to the same few endings, which a long search meets again
/// and again. For the same reason, points come first from the start if the caller has given the values of endings.
const NODES_BEFORE_POINTS_ALONE: u64 = 1 << 21;
const FOR_A_POINT_ALONE: i64 = 8;
/// Replies are counted if that lists at most about this many moves for each node that the search is likely to take.
const REPLIES_PER_NODE: u64 = 256;
/// Counting replies is useless where every move leaves the same number. After this many such positions in a row, replies
/// are counted only once in this many positions.
const EVEN_POSITIONS: u32 = 32;
/// At a ply where fewer searches than this find a good move, all moves have to be tried, so their order does not matter.
const FEW_SUCCESSES: f32 = 0.02;

/// A position gets one playout for this many of the nodes that its search is likely to take, within these limits.
const NODES_PER_PLAYOUT: u64 = 16;
const LEAST_PLAYOUTS: u64 = 16;
const MOST_PLAYOUTS: u64 = 20_000;

impl<G: Game, R> Searcher<'_, '_, G, R> {
    /// Puts the moves in the order in which to try them. It is not inlined, so that its lists stay out of the frames of the recursion.
    #[inline(never)]
    pub fn rank(
        &mut self,
        position: &G::Position,
        moves: &mut [G::Move],
        target: Score,
        ply: usize,
    ) -> Result<(), Halt> {
        let lately = self.ranking.history[self.player].at(ply);
        if moves.len() < 2 || lately.successes < FEW_SUCCESSES {
            return Ok(());
        }
        self.ranking.ranked_moves += moves.len() as u64;
        // Only the moves that are still open are worth ranking. The table knows nothing of a ply that is searched plainly.
        let open = if self.approaches.is_plain_at(ply + 1) {
            moves.len()
        } else {
            self.put_open_moves_first(position, moves, target, ply)
        };
        if open < 2 {
            return Ok(());
        }
        // Where no search has finished yet, one takes at least as long as all the work so far.
        let usual_nodes = lately.usual_nodes().unwrap_or(self.meter.stats.nodes.max(256));
        let is_cheap = (moves.len() as u64).saturating_pow(2) / REPLIES_PER_NODE <= usual_nodes;
        let moves = &mut moves[..open];
        let is_target_trivial = self.ranking.is_target_trivial(target);
        if !is_target_trivial {
            self.ranking.history[self.player].rank(moves);
        }
        let guide = if is_target_trivial { Guide::Replies } else { self.ranking.guide };
        self.rank_by_steps(position, moves, guide == Guide::Replies && is_cheap);

        let playouts = (usual_nodes / NODES_PER_PLAYOUT).min(MOST_PLAYOUTS);
        if guide == Guide::Playouts && playouts >= LEAST_PLAYOUTS {
            self.rank_by_playouts(position, moves, target, playouts)?;
        }
        Ok(())
    }

    /// Moves that the outcome or the table shows to fail go to the end. Returns how many come before them. If one is
    /// shown to succeed, it goes first and is the only one that counts.
    #[inline]
    fn put_open_moves_first(
        &mut self,
        position: &G::Position,
        moves: &mut [G::Move],
        target: Score,
        ply: usize,
    ) -> usize {
        // Every entry is prefetched before any is read, so that the cache misses overlap.
        let mut to_look_up =
            SmallVec::<[(usize, u64, Step<G::Key>); 32]>::with_capacity(moves.len());
        for (index, &mv) in moves.iter().enumerate() {
            let step = self.game.play(position, mv);
            self.ranking.has_points |= step.points() != 0;
            self.ranking.has_extra_turns |= step.again;
            match self.game.outcome(&step.position) {
                Some(outcome) if step.worth(outcome) >= target => {
                    moves.swap(0, index);
                    return 1;
                }
                Some(_) => {}
                None => {
                    let step = step.map(|next| self.game.key(&next));
                    let hash = hash_of(&step.position);
                    self.table.expect(hash);
                    to_look_up.push((index, hash, step));
                }
            }
        }
        let mut open = 0;
        for (index, hash, step) in &to_look_up {
            let worth = step.worth_within(self.table.get(*hash, &step.position));
            if worth.lower >= target {
                moves.swap(0, *index);
                return 1;
            }
            // At the root, moves that are known to fail stay in place. Moving them saves nothing there, and a recorded tree
            // is easier to read if every test has the same order.
            if worth.upper >= target || ply == 0 {
                moves.swap(open, *index);
                open += 1;
            }
        }
        open
    }

    /// Brings forward the moves that score or earn another turn and, if it `may_count_replies`, those that leave few.
    #[inline]
    fn rank_by_steps(
        &mut self,
        position: &G::Position,
        moves: &mut [G::Move],
        may_count_replies: bool,
    ) {
        let ranking = &mut *self.ranking;
        let is_by_points_alone = ranking.has_points
            && (self.given.is_some() || self.meter.stats.nodes > NODES_BEFORE_POINTS_ALONE);
        let for_a_point = if is_by_points_alone { FOR_A_POINT_ALONE } else { FOR_A_POINT };
        ranking.even_positions = ranking.even_positions.wrapping_add(1);
        let counts_replies = may_count_replies
            && !is_by_points_alone
            && (ranking.even_positions < EVEN_POSITIONS
                || ranking.even_positions.is_multiple_of(EVEN_POSITIONS));
        if !(counts_replies || ranking.has_points || ranking.has_extra_turns) {
            return;
        }
        let mut old_place = 0;
        let mut last_replies = None;
        sort_by_rank(moves, |&mv| {
            let step = self.game.play(position, mv);
            let mut replies = 0;
            if counts_replies && !step.again && self.game.outcome(&step.position).is_none() {
                replies = self.game.moves(&step.position).len() as i64;
                if last_replies.replace(replies).is_some_and(|last| last != replies) {
                    ranking.even_positions = 0;
                }
            }
            let for_a_reply =
                if ranking.has_points { FOR_A_REPLY_BESIDE_POINTS } else { FOR_A_REPLY };
            old_place += 1;
            old_place + for_a_reply * replies
                - for_a_point * i64::from(step.points().clamp(-MOST_POINTS, MOST_POINTS))
                - FOR_ANOTHER_TURN * i64::from(step.again)
        });
    }

    /// Sorts the moves by their success rate in random playouts. A playout counts for every move that the mover made in it
    /// ("all moves as first").
    #[inline(never)]
    fn rank_by_playouts(
        &mut self,
        position: &G::Position,
        moves: &mut [G::Move],
        target: Score,
        playouts: u64,
    ) -> Result<(), Halt> {
        let first_node = self.meter.stats.nodes;
        let mut random = Random(first_node);
        let mut played = [const { Vec::new() }; 2];
        let mut index = MoveIndex::new();
        moves.iter().for_each(|&mv| _ = index.number(mv));
        // By a move's number, the games that failed and those that succeeded.
        let mut games = [[0u32; 2]; 256];
        let mut successes = 0;
        for _ in 0..playouts {
            played.iter_mut().for_each(Vec::clear);
            let is_success =
                match play_out(self.game, position, &mut random, &mut played, self.meter) {
                    Ok(value) => value >= target,
                    // A fault in the rules matters only if the proof itself comes to it.
                    Err(Halt::NoMoves | Halt::ScoreOutOfRange) => continue,
                    Err(halt) => return Err(halt),
                };
            successes += u32::from(is_success);
            for number in played[0].iter().filter_map(|&mv| index.number(mv)) {
                games[usize::from(number)][usize::from(is_success)] += 1;
            }
        }
        self.ranking.nodes_aside += self.meter.stats.nodes - first_node;

        // Two games with the mean result are added to each move's, for those that were seldom played.
        let mean = successes as f32 / playouts as f32;
        sort_by_rank(moves, |&mv| {
            let [failed, succeeded] =
                index.number(mv).map_or([0; 2], |number| games[usize::from(number)]);
            let share = (succeeded as f32 + 2.0 * mean) / (failed + succeeded + 2) as f32;
            // The bits of a positive `f32` are in the order of its value.
            -i64::from(share.to_bits())
        });
        Ok(())
    }
}
