//! The tuned search: alpha-beta with a null window, a transposition table and the game's hints.
//!
//! It only ever asks "is the value at least this?". One good move answers yes, so such a search cuts off as early as any
//! can. `solver/by_search` finds a value by asking a few times.
//!
//! The side concerns are single steps here, and have their own files: leaving small subtrees to a plain search
//! (`approach`), the move order for a game that gives none (`ranking`), sharing the work with other threads (`sharing`), and
//! reporting to a journal (`checkpoint`).

use super::approach::Approach;
use super::searcher::Searcher;
use super::visit::Visit;
use crate::budget::Recursive;
use crate::game::{
    Bounds, Game, INFINITY, Moves, Score, in_range, non_empty, position_and_key_bytes,
};
use crate::halt::Halt;
use crate::transposition::{Entry, Mark, hash_of};
use crate::tree::{Listener, Source};

/// The bound that settles "is the value at least `target`?" with no search and no look-up, if there is one.
#[inline(always)]
pub(crate) fn probe<G: Game>(
    game: &G,
    position: &G::Position,
    target: Score,
) -> Result<Option<(Score, Source)>, Halt> {
    if let Some(outcome) = game.outcome(position) {
        return Ok(Some((outcome, Source::Outcome)));
    }
    let bound = game.bounds(position).consistent()?.settles(target);
    Ok(bound.map(|bound| (bound, Source::Hint)))
}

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
        if let Some((bound, source)) = probe(self.game, position, target)? {
            return self.leave(bound, source);
        }
        match self.approaches.choose(ply, self.meter.stats.nodes) {
            Approach::Table => self.look_up_or_search(position, target, ply),
            Approach::Plain => self.plain_first(position, target, ply),
            Approach::Compare => self.compare(position, target, ply),
        }
    }

    /// The rest of `null_window`. It is a function of its own so that `null_window` is small enough to inline: most
    /// positions are settled there, and then cost no call.
    #[inline(never)]
    pub(super) fn look_up_or_search(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.look_up_or_search(position, target, ply))?;
        }
        if let Some(value) = self.given_value(position)? {
            return self.leave(value, Source::Table);
        }
        let key = self.game.key(position);
        let hash = hash_of(&key);
        let known = self.table.get(hash, &key);
        let hit = known.settles(target);
        self.approaches.note_look_up(hit.is_some());
        if let Some(bound) = hit {
            return self.leave(bound, Source::Table);
        }
        if let Some(bound) = self.game.bounds_for(position, target).consistent()?.settles(target) {
            self.approaches.keep_to_the_table();
            let proved = Bounds::proved_by(in_range(bound)?, target - 1, target);
            self.table.put(hash, Entry::new(key, proved, 1))?;
            return self.leave(bound, Source::Hint);
        }
        self.meter.revisits.note(known != Bounds::ANY);

        let mut moves = non_empty(self.game.candidates(position))?;
        let visit = self.start_visit(&moves, target, ply);
        self.order_moves(position, &mut moves, visit)?;
        self.tell_other_threads(hash, Mark::Busy, ply);
        let bytes = position_and_key_bytes(self.game, position, &key) + moves.heap_bytes();
        let found = self.holding(
            bytes,
            #[inline(always)]
            |this| this.try_moves(position, &mut moves, visit),
        );
        self.tell_other_threads(hash, Mark::Left, ply);

        // An interrupted search has proved nothing, and stores nothing.
        let (best, good_move) =
            found.inspect_err(|&halt| self.report_stop(position, halt, visit))?;
        self.store(position, (hash, key), (best, good_move), visit)?;
        self.leave(best, Source::Search)
    }

    /// The alpha-beta loop: tries the moves until one reaches the target. Returns the bound that this proves, and that move
    /// if there is one.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &G::Position,
        moves: &mut Moves<G::Move>,
        visit: Visit,
    ) -> Result<(Score, Option<G::Move>), Halt> {
        let Visit { target, ply, candidates, .. } = visit;
        let mut best = -INFINITY;
        let mut tried = 0;
        while let Some(&mv) = moves.get(tried) {
            self.meter.note_moves(ply, candidates - (moves.len() - tried), candidates);
            tried += 1;
            let step = self.game.play(position, mv);
            if self.is_left_to_another_thread(&step.position, tried, visit) {
                moves.push(mv);
                continue;
            }
            self.descend(mv, &step, visit);
            let reply = self.null_window(&step.position, step.target(target)?, ply + 1)?;
            let score = step.checked_worth(reply)?;
            if score >= target {
                self.improve(mv, score, ply);
                self.cut_off(moves.len() - tried);
                return Ok((score, Some(mv)));
            }
            best = best.max(score);
            self.reorder_after_failure(moves, tried, visit);
        }
        Ok((best, None))
    }
}
