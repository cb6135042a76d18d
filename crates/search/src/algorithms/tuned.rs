//! The tuned search, which is the default: alpha-beta with a null window, a transposition table and the game's *hints*
//! (the optional methods of [`Game`]).
//!
//! # Null windows
//!
//! Alpha-beta finds the exact value only if it is strictly between `alpha` and `beta`. Otherwise it returns a bound.
//! The narrower that window is, the more cut-offs there are. This search always uses the narrowest one, the *null
//! window* `(target - 1, target)`, which contains no integer. So the search answers only a yes-or-no *question*: is the
//! value at least `target`? The code in `solver/by_search` finds the exact value by repeating the search with several
//! targets.
//!
//! One move that reaches the target proves "yes", and the other moves are cut off. Proving "no" requires searching
//! every move. Any move that would raise `alpha` also causes a cut-off, so the window never changes during a position's
//! search. That is why the single number `target` can replace both `alpha` and `beta`.
//!
//! # Example
//!
//! Scores are for the player to move, as in negamax. Suppose that the target is 3, that the players strictly alternate,
//! and that moves score no points. A move is worth at least 3 exactly when the opponent's value after it is at most -3.
//! So for the position after each move, the search asks: is the opponent's value at least -2? The answer "no" means
//! that the move reaches the target.
//!
//! | Move | Result for the opponent | Meaning for the player to move |
//! | --- | --- | --- |
//! | A | yes, at least 0 | A is worth at most 0, so try the next move |
//! | B | no, at most -5 | B is worth at least 5, which causes a cut-off |
//! | C | not searched | |
//!
//! The search returns 5 instead of just "yes" (it is *fail-soft*), and stores "at least 5" in the transposition table.
//! That entry answers any later question about the position with a target of 5 or less.
//!
//! # The steps at each position
//!
//! The cheapest ways to answer the question come first:
//!
//! 1. The game's outcome, or the hint `Game::bounds` (see `probe`).
//! 2. A precomputed value, or the transposition table.
//! 3. The more expensive hint `Game::bounds_for`.
//! 4. A search of the moves (see `try_moves`), whose result is then stored in the transposition table.
//!
//! Other modules add refinements, which you can skip on a first reading:
//!
//! - `approach` hands small subtrees to the *plain search*, which uses no transposition table.
//! - `ranking` orders the moves if the game does not.
//! - `sharing` divides the work among threads.
//! - `checkpoint` reports the progress of an interrupted search.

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

/// Tries to decide whether the value is at least `target` from the game's outcome and `Game::bounds` alone.
///
/// Returns the deciding bound and where it came from, or `None` if neither decides the question.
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
    /// Decides whether the value of `position` is at least `target`. `ply` is the number of moves from the root.
    ///
    /// - A result at or above `target` means yes, and is a lower bound on the value.
    /// - A result below `target` means no, and is an upper bound on the value.
    #[inline(always)]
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
        // On a first reading, follow only `Approach::Table`, the normal case. The other two approaches first try a
        // simpler search with no transposition table (see `plain.rs`), which can be faster for a small subtree.
        match self.approaches.choose(ply, self.meter.stats.nodes) {
            Approach::Table => self.look_up_or_search(position, target, ply),
            Approach::Plain => self.plain_first(position, target, ply),
            Approach::Compare => self.compare(position, target, ply),
        }
    }

    /// Continues `null_window` for a position that `probe` could not decide: tries the transposition table, and then
    /// searches the moves.
    ///
    /// This is a separate function so that `null_window` is small enough to inline. `probe` decides most positions, and
    /// the inlining lets it do so without any function call.
    #[inline(never)]
    pub(super) fn look_up_or_search(
        &mut self,
        position: &G::Position,
        target: Score,
        ply: usize,
    ) -> Result<Score, Halt> {
        // A very long game could overflow the stack, so allocate more when it runs low.
        if self.meter.stack.is_low() {
            return self.deeper(|this| this.look_up_or_search(position, target, ply))?;
        }
        if let Some(value) = self.given_value(position)? {
            return self.leave(value, Source::Table);
        }

        // An earlier search may have reached this position by other moves, or with another target. The stored bounds
        // decide the question if `lower >= target` or `upper < target`.
        let key = self.game.key(position);
        let hash = hash_of(&key);
        let known = self.table.get(hash, &key);
        let hit = known.settles(target);
        self.approaches.note_look_up(hit.is_some());
        if let Some(bound) = hit {
            return self.leave(bound, Source::Table);
        }
        if let Some(bound) = self.game.bounds_for(position, target).consistent()?.settles(target) {
            // Disable the plain search (see `plain.rs`). It never calls `bounds_for`, so it would miss cut-offs like
            // this one.
            self.approaches.disable_plain_search();
            let proved = Bounds::proved_by(in_range(bound)?, target - 1, target);
            self.table.put(hash, Entry::new(key, proved, 1))?;
            return self.leave(bound, Source::Hint);
        }
        // Record whether this position was searched before, but its stored bounds were too weak to decide this target.
        // If such repeated searches become too frequent, the solver tries minimax with a transposition table instead.
        self.meter.revisits.note(known != Bounds::ANY);

        // The speed of the search depends on move ordering: if the first move reaches the target, no other move is
        // searched.
        let mut moves = non_empty(self.game.candidates(position))?;
        let visit = self.start_visit(&moves, target, ply);
        self.order_moves(position, &mut moves, visit)?;
        self.tell_other_threads(hash, Mark::Busy, ply);
        // `bytes` is the heap memory of the position, its key and its move list. `holding` counts those bytes against
        // the memory cap while the moves are searched.
        let bytes = position_and_key_bytes(self.game, position, &key) + moves.heap_bytes();
        let found = self.holding(
            bytes,
            #[inline(always)]
            |this| this.try_moves(position, &mut moves, visit),
        );
        self.tell_other_threads(hash, Mark::Left, ply);

        // If the search was interrupted, it has proved no bound for this position, so return without storing one.
        let (best, good_move) =
            found.inspect_err(|&halt| self.report_stop(position, halt, visit))?;
        self.store(position, (hash, key), (best, good_move), visit)?;
        self.leave(best, Source::Search)
    }

    /// Runs the alpha-beta loop, which searches the moves in order until one reaches the target.
    ///
    /// If a move reaches the target, returns a lower bound on the value, and that move. Otherwise returns an upper
    /// bound, and `None`.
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
            if self.should_postpone(&step.position, tried, visit) {
                // Another thread is searching this move, so return to it after the others.
                moves.push(mv);
                continue;
            }
            self.descend(mv, &step, visit);
            // Convert the target to the next position's point of view, and convert the result back. In the usual case,
            // the opponent moves next and the move scores no points. Then the next target is `1 - target`, and `score`
            // is `-reply`.
            let reply = self.null_window(&step.position, step.target(target)?, ply + 1)?;
            let score = step.checked_worth(reply)?;
            if score >= target {
                // Cut-off: the answer is yes, whatever the remaining moves are worth.
                self.improve(mv, score, ply);
                self.cut_off(moves.len() - tried);
                return Ok((score, Some(mv)));
            }
            // The move missed the target, so `score` is an upper bound on the move's value. If every move misses the
            // target, the largest of these bounds is an upper bound on the position's value.
            best = best.max(score);
            self.reorder_after_failure(moves, tried, visit);
        }
        Ok((best, None))
    }
}
