//! Orders the moves of a game that provides no move ordering. No move is dropped, so this affects only speed.
//!
//! The search wants to find a move that reaches its `target` as early as possible. The steps are:
//!
//! 1. Look up the position after each move in the transposition table. A move that is known to reach the target goes
//!    first, and the ordering ends there. Moves that are known to fail go last. The others are *open*.
//! 2. Sort the open moves by the [history heuristic](super::history).
//! 3. Bring forward the moves that score points or earn another turn, since those are good in most games.
//! 4. Apply the current [`Guide`], which prefers either moves that leave the opponent few replies, or moves that do
//!    well in random playouts. [`trial`](super::trial) chooses the guide.

use smallvec::SmallVec;

use super::learning::Guide;
use super::playout::play_out;
use super::searcher::Searcher;
use crate::game::{Game, MoveIndex, Score, Step};
use crate::halt::Halt;
use crate::random::Random;
use crate::sorting::sort_by_rank;
use crate::transposition::hash_of;

/// The number of places that a move goes forward in the list for each point that it scores.
const FOR_A_POINT: i64 = 2;
/// The largest number of a move's points, positive or negative, that affect its place.
const MAX_POINTS: Score = 16;
/// The number of places that a move goes forward if it earns another turn.
const FOR_ANOTHER_TURN: i64 = 32;
/// The number of places that a move goes back for each reply that it leaves the opponent.
const FOR_A_REPLY: i64 = 64;
/// The smaller weight that replaces `FOR_A_REPLY` in a game whose moves score points.
const FOR_A_REPLY_WITH_POINTS: i64 = 8;
/// The node count after which a game with points stops counting replies, and gives points more weight.
///
/// Leaving few replies makes each proof small. But in a game such as Kalah, scoring moves lead to the same few
/// endgames, so a long search finds them in the transposition table again and again. For the same reason, replies are
/// ignored from the start if there are precomputed endgame values.
const NODES_BEFORE_POINTS_ALONE: u64 = 1 << 21;
/// The larger weight that replaces `FOR_A_POINT` once replies are no longer counted.
const FOR_A_POINT_ALONE: i64 = 8;
/// The limit on the cost of counting replies: the number of replies that may be generated for each node that the search
/// of the position is expected to take.
const REPLIES_PER_NODE: u64 = 256;
/// The number of consecutive *uniform* positions after which replies are counted only occasionally, once in this many
/// positions. In a uniform position, every move leaves the same number of replies, so counting them is useless.
const UNIFORM_POSITIONS: u32 = 32;
/// The fraction of searches at a ply that must end in a cut-off for moves to be ordered there. With no cut-off, every
/// move has to be searched, so the order does not matter.
const MIN_SUCCESS_RATE: f32 = 0.02;

/// A position gets one playout for every `NODES_PER_PLAYOUT` nodes that its search is expected to take.
const NODES_PER_PLAYOUT: u64 = 16;
/// The smallest useful number of playouts. A position that would get fewer gets none.
const MIN_PLAYOUTS: u64 = 16;
const MAX_PLAYOUTS: u64 = 20_000;

impl<G: Game, R> Searcher<'_, '_, G, R> {
    /// Sorts `moves` so that those most likely to reach `target` come first.
    ///
    /// This is not inlined, so that its temporary lists do not enlarge every stack frame of the recursive search.
    #[inline(never)]
    pub fn rank(
        &mut self,
        position: &G::Position,
        moves: &mut [G::Move],
        target: Score,
        ply: usize,
    ) -> Result<(), Halt> {
        let recent = self.ranking.history[self.player].at(ply);
        if moves.len() < 2 || recent.success_rate < MIN_SUCCESS_RATE {
            return Ok(());
        }
        self.ranking.ranked_moves += moves.len() as u64;
        // Only the open moves are worth sorting. But skip the look-ups if the next ply uses the plain search, which
        // stores nothing in the transposition table.
        let open = if self.approaches.is_plain_at(ply + 1) {
            moves.len()
        } else {
            self.put_open_moves_first(position, moves, target, ply)
        };
        if open < 2 {
            return Ok(());
        }
        // If no search has finished at this ply yet, assume that one takes as many nodes as all the work so far.
        let usual_nodes = recent.usual_nodes().unwrap_or(self.meter.stats.nodes.max(256));
        let is_cheap = (moves.len() as u64).saturating_pow(2) / REPLIES_PER_NODE <= usual_nodes;
        let moves = &mut moves[..open];
        let is_target_trivial = self.ranking.is_target_trivial(target);
        if !is_target_trivial {
            self.ranking.history[self.player].rank(moves);
        }
        let guide = if is_target_trivial { Guide::Replies } else { self.ranking.guide };
        self.rank_by_steps(position, moves, guide == Guide::Replies && is_cheap);

        let playouts = (usual_nodes / NODES_PER_PLAYOUT).min(MAX_PLAYOUTS);
        if guide == Guide::Playouts && playouts >= MIN_PLAYOUTS {
            self.rank_by_playouts(position, moves, target, playouts)?;
        }
        Ok(())
    }

    /// Puts the open moves first, and returns their number. A move is open unless the game's outcome or the
    /// transposition table shows whether it reaches `target`.
    ///
    /// If a move is known to reach `target`, puts that move first and returns 1 instead.
    #[inline]
    fn put_open_moves_first(
        &mut self,
        position: &G::Position,
        moves: &mut [G::Move],
        target: Score,
        ply: usize,
    ) -> usize {
        // Prefetch all the transposition table entries before reading any, so that the cache misses overlap.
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
            // At the root, leave moves in place even if the transposition table shows that they fail. Moving them saves
            // nothing there, and a recorded tree is easier to read if the moves are in the same order for every target.
            if worth.upper >= target || ply == 0 {
                moves.swap(open, *index);
                open += 1;
            }
        }
        open
    }

    /// Brings forward the moves that score points or earn another turn. If `may_count_replies` is true, may also bring
    /// forward the moves that leave the opponent few replies.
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
        ranking.uniform_positions = ranking.uniform_positions.wrapping_add(1);
        let counts_replies = may_count_replies
            && !is_by_points_alone
            && (ranking.uniform_positions < UNIFORM_POSITIONS
                || ranking.uniform_positions.is_multiple_of(UNIFORM_POSITIONS));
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
                    ranking.uniform_positions = 0;
                }
            }
            let for_a_reply =
                if ranking.has_points { FOR_A_REPLY_WITH_POINTS } else { FOR_A_REPLY };
            old_place += 1;
            old_place + for_a_reply * replies
                - for_a_point * i64::from(step.points().clamp(-MAX_POINTS, MAX_POINTS))
                - FOR_ANOTHER_TURN * i64::from(step.again)
        });
    }

    /// Sorts the moves by how often they reach `target` in random playouts.
    ///
    /// A playout counts for every move that the player to move made in it, not only for the first. This is the "all
    /// moves as first" heuristic.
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
        // The number of failed and of successful playouts for each move, indexed by its number in `index`.
        let mut games = [[0u32; 2]; 256];
        let mut successes = 0;
        for _ in 0..playouts {
            played.iter_mut().for_each(Vec::clear);
            let is_success =
                match play_out(self.game, position, &mut random, &mut played, self.meter) {
                    Ok(value) => value >= target,
                    // Ignore a bug in the game's rules here. It is an error only if the search itself reaches it.
                    Err(Halt::NoMoves | Halt::ScoreOutOfRange) => continue,
                    Err(halt) => return Err(halt),
                };
            successes += u32::from(is_success);
            for number in played[0].iter().filter_map(|&mv| index.number(mv)) {
                games[usize::from(number)][usize::from(is_success)] += 1;
            }
        }
        self.ranking.ordering_nodes += self.meter.stats.nodes - first_node;

        // Add two imaginary playouts with the average result to each move's record. A move that was seldom played then
        // gets a rate near the average, instead of an extreme one.
        let mean = successes as f32 / playouts as f32;
        sort_by_rank(moves, |&mv| {
            let [failed, succeeded] =
                index.number(mv).map_or([0; 2], |number| games[usize::from(number)]);
            let share = (succeeded as f32 + 2.0 * mean) / (failed + succeeded + 2) as f32;
            // Non-negative floats sort in the same order as their bit patterns.
            -i64::from(share.to_bits())
        });
        Ok(())
    }
}
