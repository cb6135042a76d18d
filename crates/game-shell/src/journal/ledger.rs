//! All that a journal says of each position, with the lines that say it. Unlike a table, it drops nothing.

use rustc_hash::FxHashMap;
use search::{Bounds, Score, Step};

use crate::engine::Hinted;
use crate::erased::{Handle, Position};

/// Where a bound comes from: a line's number, or `None` for the rules or this run.
pub(crate) type LineNumber = Option<u64>;

/// Two bounds that leave no value between them.
pub(crate) struct Clash(pub [LineNumber; 2]);

/// One end of a range, and where it comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct End {
    score: Score,
    source: LineNumber,
}

/// A range for a value.
#[derive(Clone, Copy)]
pub(crate) struct Fact {
    lower: End,
    upper: End,
    /// What its costliest proof took.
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

    /// What two facts about one value say together.
    fn and(self, other: Self) -> Result<Self, Clash> {
        let lower = if other.lower.score > self.lower.score { other.lower } else { self.lower };
        let upper = if other.upper.score < self.upper.score { other.upper } else { self.upper };
        let both = Self { lower, upper, nodes: self.nodes.max(other.nodes) };
        if lower.score <= upper.score { Ok(both) } else { Err(Clash([lower.source, upper.source])) }
    }

    /// What the move that leads here is worth.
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
    /// What the rules, the game's bounds and the lines on this very position say together.
    fn own(&self, game: &dyn Hinted, board: &Position) -> Result<Fact, Clash> {
        if let Some(outcome) = game.outcome(board) {
            return Ok(Fact::new(Bounds::exact(outcome), None, 0));
        }
        let hinted = Fact::new(game.bounds(board), None, 0);
        self.0.get(&game.key(board)).map_or(Ok(hinted), |&fact| hinted.and(fact))
    }

    /// The same, with what follows from lines on its relaxed forms.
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

    /// The same as [`known`](Self::known), with what follows from the positions that are one step on.
    pub fn backed_up(&self, game: &dyn Hinted, board: &Position) -> Result<Fact, Clash> {
        let known = self.known(game, board)?;
        if game.outcome(board).is_some() || game.bounds(board).value().is_some() {
            return Ok(known);
        }
        // The value is at least the worth of any move. One of the candidates is a best move, so the value is at
        // most the highest of their upper bounds.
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
