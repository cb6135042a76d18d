//! A move order for a game that gives none. It leaves out no move, so it can only change the work.
//!
//! Each move is played once. One that is already known to be good enough goes first, and is the only one
//! that the search then tries. Otherwise the order is that of [`history`](super::history), changed by three
//! things that are good in most games: points, another turn, and leaving the other player few replies.

use smallvec::SmallVec;

use super::searcher::Searcher;
use crate::game::{Game, Moves, Score, Step};
use crate::table::{ProofStore, hash_of};

/// How many places forward a move goes: for each point up to the most that count, and for another turn.
const FOR_A_POINT: i64 = 2;
const MOST_POINTS: Score = 16;
const FOR_ANOTHER_TURN: i64 = 32;
/// How many places back it goes for each reply.
const FOR_A_REPLY: i64 = 8;
/// Replies are counted if that lists at most about this many moves for each node that the search is likely to take.
const REPLIES_PER_NODE: u64 = 16;

impl<G: Game, T: ProofStore<G::Key>, R> Searcher<'_, '_, G, T, R> {
    /// Its lists stay out of the frames of the recursion.
    #[inline(never)]
    pub fn rank(
        &mut self,
        position: &G::Position,
        moves: &mut Moves<G::Move>,
        target: Score,
        ply: usize,
    ) {
        let (history, count) = (&mut self.history[self.player], moves.len());
        if count < 2 {
            return;
        }
        history.rank(moves);
        let counts_replies =
            (count as u64).saturating_pow(2) / REPLIES_PER_NODE <= history.usual_nodes(ply);
        let moves = &mut moves[..];

        let mut places = SmallVec::<[(i64, G::Move); 16]>::with_capacity(count);
        let mut to_look_up = SmallVec::<[(usize, u64, Step<G::Key>); 16]>::with_capacity(count);
        for (index, &mv) in moves.iter().enumerate() {
            let step = self.game.play(position, mv);
            if let Some(outcome) = self.game.outcome(&step.position) {
                if step.worth(outcome) >= target {
                    return moves.swap(0, index);
                }
                places.push((i64::MAX, mv));
                continue;
            }
            let replies = if counts_replies && !step.again {
                self.game.moves(&step.position).len()
            } else {
                count
            };
            let place = index as i64 + FOR_A_REPLY * replies as i64
                - FOR_A_POINT * i64::from(step.points.clamp(-MOST_POINTS, MOST_POINTS))
                - FOR_ANOTHER_TURN * i64::from(step.again);
            places.push((place, mv));
            let step = step.map(|next| self.game.key(&next));
            let hash = hash_of(&step.position);
            self.table.expect(hash);
            to_look_up.push((index, hash, step));
        }
        for (index, hash, step) in &to_look_up {
            let known = self.table.get(*hash, &step.position);
            if step.worth_within(known).lower >= target {
                return moves.swap(0, *index);
            }
        }
        places.sort_by_key(|&(place, _)| place);
        moves.iter_mut().zip(places).for_each(|(slot, (_, mv))| *slot = mv);
    }
}
