//! The [`Ledger`]: a map from each position in a journal (a file of proofs) to the bounds on that position's value.
//! For each bound, the ledger also stores the number of the journal line that the bound came from.
//!
//! Unlike a transposition table, the ledger never evicts an entry. The line numbers let an error name the lines that
//! contradict each other.

use rustc_hash::FxHashMap;
use search::{Bounds, Score, Step};

use crate::engine::Hinted;
use crate::erased::{Handle, Position};

/// The source of a bound: the number of a journal line, or `None` if the bound came from the game or from this run.
pub(crate) type LineNumber = Option<u64>;

/// A contradiction, in which a position's lower bound is above its upper bound. Holds the sources of the two bounds.
pub(crate) struct Clash(pub [LineNumber; 2]);

/// A lower or upper bound, and its source.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct End {
    score: Score,
    source: LineNumber,
}

/// Lower and upper bounds on a position's value, with their sources.
#[derive(Clone, Copy)]
pub(crate) struct Fact {
    lower: End,
    upper: End,
    /// Measures how expensive these bounds were to prove, in nodes.
    ///
    /// - When two facts are intersected, the larger count is kept.
    /// - When bounds are derived from a position's children, the counts are summed over `Game::candidates`.
    pub nodes: u64,
}

impl Fact {
    pub fn new(bounds: Bounds, source: LineNumber, nodes: u64) -> Self {
        let lower = End { score: bounds.lower().unwrap_or(-Score::MAX), source };
        Self { lower, upper: End { score: bounds.upper().unwrap_or(Score::MAX), source }, nodes }
    }

    pub fn bounds(self) -> Bounds {
        Bounds::new(self.lower.score, self.upper.score)
    }

    /// Intersects two facts about the same position. Fails if they contradict each other.
    fn and(self, other: Self) -> Result<Self, Clash> {
        let lower = if other.lower.score > self.lower.score { other.lower } else { self.lower };
        let upper = if other.upper.score < self.upper.score { other.upper } else { self.upper };
        let both = Self { lower, upper, nodes: self.nodes.max(other.nodes) };
        if lower.score <= upper.score { Ok(both) } else { Err(Clash([lower.source, upper.source])) }
    }

    /// Given bounds on the position after a move, returns bounds on the value of the move for the player who makes
    /// it. `step` is the result of playing the move.
    fn worth<P>(self, step: &Step<P>) -> Self {
        let mut worth = Self::new(step.worth_within(self.bounds()), None, self.nodes);
        let [lower, upper] =
            if step.moves_again() { [self.lower, self.upper] } else { [self.upper, self.lower] };
        worth.lower.source = lower.source;
        worth.upper.source = upper.source;
        worth
    }
}

#[derive(Default)]
pub(crate) struct Ledger(FxHashMap<Handle, Fact>);

impl Ledger {
    /// Returns the bounds on `board` itself: its outcome if the game is over, and otherwise the intersection of
    /// `Game::bounds` with the ledger's entry.
    fn own(&self, game: &dyn Hinted, board: &Position) -> Result<Fact, Clash> {
        if let Some(outcome) = game.outcome(board) {
            return Ok(Fact::new(Bounds::exact(outcome), None, 0));
        }
        let hinted = Fact::new(game.bounds(board), None, 0);
        self.0.get(&game.key(board)).map_or(Ok(hinted), |&fact| hinted.and(fact))
    }

    /// Returns the bounds on `board` from the game and the ledger.
    ///
    /// Also uses the ledger's entries for the variants of `board` in which one player is handicapped (see
    /// `Game::relaxed`). A variant that favours the player to move gives an upper bound, and a variant that favours
    /// the opponent gives a lower bound.
    pub fn known(&self, game: &dyn Hinted, board: &Position) -> Result<Fact, Clash> {
        let mut known = self.own(game, board)?;
        let open = Fact::new(Bounds::ANY, None, 0);
        for favours_mover in [false, true].into_iter().filter(|_| game.outcome(board).is_none()) {
            let relaxed = game
                .relaxed(board, favours_mover)
                .filter(|relaxed| game.outcome(relaxed).is_none());
            known = match relaxed.and_then(|relaxed| self.0.get(&game.key(&relaxed))) {
                Some(&fact) if favours_mover => known.and(Fact { lower: open.lower, ..fact })?,
                Some(&fact) => known.and(Fact { upper: open.upper, ..fact })?,
                None => known,
            };
        }
        Ok(known)
    }

    pub fn add(&mut self, game: &dyn Hinted, board: &Position, fact: Fact) -> Result<(), Clash> {
        if game.outcome(board).is_some() {
            return self.own(game, board)?.and(fact).map(drop);
        }
        let stored = self.0.entry(game.key(board)).or_insert(fact);
        stored.and(fact).map(|both| *stored = both)
    }

    /// Returns the bounds from [`known`](Self::known), tightened by one ply of minimax over the known bounds of the
    /// children.
    pub fn backed_up(&self, game: &dyn Hinted, board: &Position) -> Result<Fact, Clash> {
        let known = self.known(game, board)?;
        if game.outcome(board).is_some() || game.bounds(board).value().is_some() {
            return Ok(known);
        }
        // The value is at least the lower bound of any move. `candidates` always includes a best move, so the value
        // is at most the highest upper bound among the candidates.
        let candidates = game.candidates(board);
        let nothing = End { score: -Score::MAX, source: None };
        let mut best = Fact { lower: nothing, upper: nothing, nodes: 0 };
        for mv in game.moves(board) {
            let step = game.play(board, mv);
            let worth = self.known(game, step.position())?.worth(&step);
            best.lower = best.lower.max(worth.lower);
            if candidates.contains(&mv) {
                best.upper = best.upper.max(worth.upper);
                best.nodes = best.nodes.saturating_add(worth.nodes);
            }
        }
        known.and(best)
    }
}
