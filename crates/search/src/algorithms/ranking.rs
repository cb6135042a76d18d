//! Orders the moves of a game that provides no move ordering. No move is dropped, so this affects only speed.
//!
//! The search tests whether a position's value is at least `target`, so it wants to find a move that reaches `target`
//! as early as possible. The moves are ordered in these steps:
//!
//! 1. Look up the position after each move in the transposition table. A move that is known to reach the target goes
//!    first, and no more ordering is needed. Moves that are known to miss the target go last. The other moves are
//!    called *open*.
//! 2. Sort the open moves by the [history heuristic](super::history).
//! 3. Bring forward the moves that score points or earn another turn, since those are good in most games.
//! 4. Apply one more heuristic, called the [`Guide`]. One guide prefers moves that leave the opponent few replies. The
//!    other prefers moves that do well in playouts (fast, random games). The [`trial`](super::trial) module chooses
//!    between the two guides.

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
/// A move's points are clamped to `-MAX_POINTS..=MAX_POINTS` when computing its place in the list.
const MAX_POINTS: Score = 16;
/// The number of places that a move goes forward in the list if it earns another turn.
const FOR_ANOTHER_TURN: i64 = 32;
/// The number of places that a move goes back in the list for each legal reply that the opponent has after it.
const FOR_A_REPLY: i64 = 64;
/// The smaller weight that replaces `FOR_A_REPLY` in a game where moves can score points.
const FOR_A_REPLY_WITH_POINTS: i64 = 8;
/// In a game where moves can score points, the ordering changes once the node count passes this number. It then stops
/// counting the opponent's replies, and gives more weight to points.
///
/// A short search gains most from moves that leave few replies, because those keep each subtree small. A long search
/// gains more from moves that score points. In a game such as Kalah, those moves lead to the same few endgames, which
/// the search then finds in the transposition table again and again.
///
/// If the solver was given precomputed endgame values, then reaching an endgame pays off immediately. In that case,
/// replies are never counted.
const NODES_BEFORE_POINTS_ALONE: u64 = 1 << 21;
/// The larger weight that replaces `FOR_A_POINT` once replies are no longer counted.
const FOR_A_POINT_ALONE: i64 = 8;
/// Limits the cost of counting the opponent's replies. In a position with `n` moves, counting generates about `n * n`
/// replies. Counting is skipped if `n * n / REPLIES_PER_NODE` exceeds the expected node count of the position's search.
const REPLIES_PER_NODE: u64 = 256;
/// A position is *uniform* if every move leaves the opponent the same number of replies, so that counting replies is
/// useless. After `UNIFORM_POSITIONS` consecutive uniform positions, replies are counted in only one of every
/// `UNIFORM_POSITIONS` positions.
const UNIFORM_POSITIONS: u32 = 32;
/// Moves are ordered at a ply only if at least this fraction of the recent searches at that ply ended in a cut-off.
/// With no cut-off, every move has to be searched, so the order does not matter.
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
        // Only the *open* moves need sorting: those not yet known to reach or miss `target`. Finding them takes
        // look-ups in the transposition table. Skip those look-ups if the next ply uses the simple search in
        // `plain.rs`, because that search stores nothing in the table.
        let open = if self.approaches.is_plain_at(ply + 1) {
            moves.len()
        } else {
            self.put_open_moves_first(position, moves, target, ply)
        };
        if open < 2 {
            return Ok(());
        }
        // Predict how many nodes this position's search will take. Base the prediction on earlier searches at the same
        // ply. If none has finished yet, use the total node count so far.
        let usual_nodes = recent.usual_nodes().unwrap_or(self.meter.stats.nodes.max(256));
        let is_cheap = (moves.len() as u64).saturating_pow(2) / REPLIES_PER_NODE <= usual_nodes;
        let moves = &mut moves[..open];
        let is_target_trivial = self.ranking.is_target_trivial(target);
        if !is_target_trivial {
            self.ranking.history[self.player].rank(moves);
        }
        let guide = if is_target_trivial { Guide::Replies } else { self.ranking.guide };
        self.rank_by_steps(position, moves, guide == Guide::Replies && is_cheap, ply);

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
                    self.table.prefetch(hash);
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
            // At the root, treat a move as open even if the transposition table shows that it misses `target`. Sending
            // such a move to the back saves no work at the root. Also, a recorded game tree is easier to read if the
            // root's moves are in the same order for every target.
            if worth.upper >= target || ply == 0 {
                moves.swap(open, *index);
                open += 1;
            }
        }
        open
    }

    /// Brings forward the moves that score points or earn another turn.
    ///
    /// If `may_count_replies` is true, also brings forward the moves that leave the opponent few replies, unless
    /// counting replies is unlikely to help in this game.
    #[inline]
    fn rank_by_steps(
        &mut self,
        position: &G::Position,
        moves: &mut [G::Move],
        may_count_replies: bool,
        ply: usize,
    ) {
        // `put_open_moves_first` removes the moves that end the game, but does not run if the next ply is plain.
        let may_end_the_game = self.approaches.is_plain_at(ply + 1);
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
            let is_over = || may_end_the_game && self.game.outcome(&step.position).is_some();
            if counts_replies && !step.again && !is_over() {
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

    /// Sorts the moves by their success rate in playouts (random games). A playout succeeds if its result is at least
    /// `target`.
    ///
    /// A playout's result is credited to every move that the current player made during the playout, not only to the
    /// first move. This is known as the "all moves as first" heuristic.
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
        // `index` gives each move a number `n`. `games[n]` counts that move's playouts, as `[failed, succeeded]`.
        let mut games = [[0u32; 2]; 256];
        let mut successes = 0;
        for _ in 0..playouts {
            played.iter_mut().for_each(Vec::clear);
            let is_success =
                match play_out(self.game, position, &mut random, &mut played, self.meter) {
                    Ok(value) => value >= target,
                    // These errors mean that the playout ran into a bug in the game's rules. Skip the playout, because
                    // such a bug is reported only if the search itself runs into it.
                    Err(Halt::NoMoves | Halt::ScoreOutOfRange) => continue,
                    Err(halt) => return Err(halt),
                };
            successes += u32::from(is_success);
            for number in played[0].iter().filter_map(|&mv| index.number(mv)) {
                games[usize::from(number)][usize::from(is_success)] += 1;
            }
        }
        self.ranking.ordering_nodes += self.meter.stats.nodes - first_node;

        // Add two imaginary playouts with the average result to each move's counts. A move that was seldom played then
        // gets a success rate near the average, instead of an extreme rate.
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
