//! The tuned search: alpha-beta with a null window, a table of bounds and the game's hints.
//!
//! It only ever asks "is the value at least this?". One good move answers yes, so such a search cuts
//! off as early as any can. `solver/query.rs` finds a value by asking a few times.

use super::searcher::Searcher;
use crate::budget::Recursive;
use crate::game::{
    Bounds, Game, INFINITY, Moves, Score, in_range, non_empty, position_and_key_bytes,
};
use crate::halt::Halt;
use crate::table::{Entry, Mark, hash_of};
use crate::tree::{Listener, Source};

/// Within this many moves of the root, threads mark the positions that they are searching, so that each takes
/// different moves. Deeper down, the marks cost more than they save.
const SHARED_PLIES: usize = 12;

impl<G: Game, R: Listener<G>> Searcher<'_, '_, G, R> {
    /// Is the value at least `target`?
    ///
    /// A result at or above `target` is a lower bound on the value, and one below it an upper bound.
    #[inline]
    pub fn null_window(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        self.enter(position, (target - 1, target), ply)?;
        if let Some(outcome) = self.game.outcome(position) {
            return self.leave(outcome, Source::Outcome);
        }
        if let Some(bound) = self.game.bounds(position).consistent()?.settles(target) {
            return self.leave(bound, Source::Hint);
        }
        self.look_up_or_search(position, target, ply)
    }

    /// The rest of `null_window`. It is a function of its own so that `null_window` is small enough to inline:
    /// most positions are settled there, and then cost no call.
    #[inline(never)]
    fn look_up_or_search(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.look_up_or_search(position, target, ply))?;
        }
        let key = self.game.key(position);
        let hash = hash_of(&key);
        let known = self.table.get(hash, &key);
        if let Some(bound) = known.settles(target) {
            return self.leave(bound, Source::Table);
        }

        if let Some(bound) = self.game.bounds_for(position, target).consistent()?.settles(target) {
            self.table.put(
                hash,
                Entry::new(key, Bounds::proved_by(in_range(bound)?, target - 1, target), 1),
            )?;
            return self.leave(bound, Source::Hint);
        }

        self.meter.repeats.note(known != Bounds::ANY);
        let mut moves = non_empty(self.game.candidates(position))?;
        let first_node = self.meter.stats.nodes;
        let learns_order = moves.is_unranked();
        let player = self.player;
        let first_aside = self.ranking.nodes_aside;
        if learns_order {
            self.rank(position, &mut moves, target, ply)?;
        }
        let is_marked = self.table.is_shared() && ply <= SHARED_PLIES;
        if is_marked {
            self.table.set_mark(hash, Mark::Busy);
        }
        let bytes = position_and_key_bytes(self.game, position, &key) + moves.heap_bytes();
        // As a call, the closure adds a hundredth to the instructions of a search.
        let found = self.holding(
            bytes,
            #[inline(always)]
            |this| this.try_moves(position, &mut moves, learns_order, target, ply),
        );
        if is_marked {
            self.table.set_mark(hash, Mark::Left);
        }

        // An interrupted search has proved nothing, and stores nothing.
        let nodes = self.meter.stats.nodes - first_node;
        if matches!(found, Err(Halt::Budget)) {
            self.report_moves(position, target, nodes, ply);
        }
        let (best, good_move) = found?;
        let entry = Entry::new(key, Bounds::proved_by(best, target - 1, target), nodes);
        self.report(position, entry.bounds, None, nodes, ply);
        if learns_order {
            let nodes = nodes - (self.ranking.nodes_aside - first_aside);
            self.ranking.learn((player, ply), best, good_move, nodes);
            // Ranking plays every move and looks each result up in the table, so here even a small proof was costly
            // and is likely to be asked for again. `keep` stores it in the main table, however few nodes it took.
            self.table.keep(hash, entry)?;
            if !R::RECORDS && self.ranking.wants_trial(nodes, self.meter.stats.nodes) {
                self.player = player;
                self.hold_trial(position, target, ply, nodes)?;
            }
        } else {
            self.table.put(hash, entry)?;
        }
        self.leave(best, Source::Search)
    }

    /// Tries the moves until one reaches `target`. Returns the bound that this proves, and that move if there is one.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &G::Position,
        moves: &mut Moves<G::Move>,
        learns_order: bool,
        target: Score,
        ply: usize,
    ) -> Result<(Score, Option<G::Move>), Halt> {
        let candidates = moves.len();
        let player = self.player;
        let mut best = -INFINITY;
        let mut tried = 0;
        while let Some(&mv) = moves.get(tried) {
            self.meter.note_moves(ply, candidates - (moves.len() - tried), candidates);
            tried += 1;
            let step = self.game.play(position, mv);
            // Every thread searches the first move, since that most often settles the position. A later move that
            // another thread is searching is put at the end of the list, and searched when its turn comes again.
            if self.table.is_shared()
                && (2..=candidates).contains(&tried)
                && self.is_taken(&step.position, ply + 1)
            {
                moves.push(mv);
                continue;
            }
            self.listener.play(mv, &step);
            self.extend_line(mv, ply);
            if learns_order {
                self.ranking.last_good_move = None;
            }
            self.player = player ^ usize::from(!step.again);
            let score = step.checked_worth(self.null_window(
                &step.position,
                step.target(target)?,
                ply + 1,
            )?)?;
            if score >= target {
                self.improve(mv, score, ply);
                self.cut_off(moves.len() - tried);
                return Ok((score, Some(mv)));
            }
            best = best.max(score);
            if learns_order {
                self.ranking.promote_refutation(&mut moves[tried..]);
            }
        }
        Ok((best, None))
    }

    /// Is another thread searching this position?
    fn is_taken(&self, position: &G::Position, ply: usize) -> bool {
        ply <= SHARED_PLIES
            && self.game.outcome(position).is_none()
            && self.table.has_mark(hash_of(&self.game.key(position)), Mark::Busy)
    }
}
