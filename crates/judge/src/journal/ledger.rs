//! All that a journal says of each position, with the lines that say it. Unlike a table, it drops nothing.

use rustc_hash::FxHashMap;
use search::{Bounds, Game, Score, Step};

/// Where a bound comes from: a line's number, or `None` for the rules or this run.
pub(super) type Source = Option<u64>;

/// Two bounds that leave no value between them.
pub(super) struct Clash(pub [Source; 2]);

#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub lower: (Score, Source),
    pub upper: (Score, Source),
    /// What its costliest proof took.
    pub nodes: u64,
}

impl Fact {
    pub fn new(bounds: Bounds, source: Source, nodes: u64) -> Self {
        Self {
            lower: (bounds.lower().unwrap_or(-Score::MAX), source),
            upper: (bounds.upper().unwrap_or(Score::MAX), source),
            nodes,
        }
    }

    pub fn bounds(self) -> Bounds {
        Bounds::new(self.lower.0, self.upper.0)
    }

    /// Whether the value is at least `target`, if that is known.
    pub fn reaches(self, target: Score) -> Option<bool> {
        (self.lower.0 >= target || self.upper.0 < target).then_some(self.lower.0 >= target)
    }

    pub fn and(self, other: Self) -> Result<Self, Clash> {
        let lower = if other.lower.0 > self.lower.0 { other.lower } else { self.lower };
        let upper = if other.upper.0 < self.upper.0 { other.upper } else { self.upper };
        let both = Self { lower, upper, nodes: self.nodes.max(other.nodes) };
        if lower.0 <= upper.0 { Ok(both) } else { Err(Clash([lower.1, upper.1])) }
    }

    /// What the move that leads here is worth.
    pub fn worth<P>(self, step: &Step<P>) -> Self {
        let [lower, upper] =
            [self.lower, self.upper].map(|(end, source)| (step.worth(end), source));
        if step.moves_again() {
            Self { lower, upper, ..self }
        } else {
            Self { lower: upper, upper: lower, ..self }
        }
    }
}

pub(super) struct Ledger<K>(FxHashMap<K, Fact>);

impl<K: Eq + std::hash::Hash> Ledger<K> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// What the rules, the game's bounds and the lines on this very position say together.
    fn own<G: Game<Key = K>>(&self, game: &G, board: &G::Position) -> Result<Fact, Clash> {
        if let Some(outcome) = game.outcome(board) {
            return Ok(Fact::new(Bounds::exact(outcome), None, 0));
        }
        let hinted = Fact::new(game.bounds(board), None, 0);
        self.0.get(&game.key(board)).map_or(Ok(hinted), |&fact| hinted.and(fact))
    }

    /// The same, with what follows from lines on its relaxed forms.
    pub fn known<G: Game<Key = K>>(&self, game: &G, board: &G::Position) -> Result<Fact, Clash> {
        let (mut known, open) = (self.own(game, board)?, Fact::new(Bounds::ANY, None, 0));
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

    pub fn add<G: Game<Key = K>>(
        &mut self,
        game: &G,
        board: &G::Position,
        fact: Fact,
    ) -> Result<(), Clash> {
        let both = self.own(game, board)?.and(fact)?;
        if game.outcome(board).is_none() {
            self.0.insert(game.key(board), both);
        }
        Ok(())
    }

    /// The same as [`known`](Self::known), with what follows from the positions that are one step on.
    pub fn backed_up<G: Game<Key = K>>(
        &self,
        game: &G,
        board: &G::Position,
    ) -> Result<Fact, Clash> {
        let known = self.known(game, board)?;
        if game.outcome(board).is_some() || game.bounds(board).value().is_some() {
            return Ok(known);
        }
        // Any move gives a lower bound. One of the candidates is best, so they give the upper.
        let (candidates, nothing) = (game.candidates(board), (-Score::MAX, None));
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
