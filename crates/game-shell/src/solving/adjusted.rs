//! A game wrapper for the `tree` command. The wrapper can end the game at a fixed depth, and can sort the moves best
//! first or worst first.

use std::cell::RefCell;
use std::rc::Rc;

use search::{Bounds, Budget, Error, Game, MAX_SCORE, Moves, Score, Solver, Step};

use crate::drawing::Order;
use crate::engine::Hinted;
use crate::erased::{Handle, Move, Position};

/// A position of the wrapped game, and the remaining depth if the depth is limited.
type PositionAndDepth = (Position, Option<u32>);

pub(super) struct AdjustedGame<'a> {
    game: &'a dyn Hinted,
    order: Order,
    /// Finds the value of each move, so that the moves can be sorted. A different solver searches the tree. `None` for
    /// `Order::Given`, which keeps the game's own order.
    sorter: Option<RefCell<Box<Solver<Rc<Self>>>>>,
    /// The error that stopped `sorter`, if any. If there is an error, some moves were left unsorted.
    pub failure: RefCell<Option<Error<Move>>>,
}

impl<'a> AdjustedGame<'a> {
    /// Wraps `game`. Sorting the moves needs a separate search, limited by `memory` and `budget`. That search has its
    /// own node count, so it does not distort the count shown for the tree.
    pub fn new(game: &'a dyn Hinted, order: Order, memory: usize, budget: &Budget) -> Rc<Self> {
        let sorter = (order != Order::Given).then(|| {
            let mut apart = budget.clone();
            if let Some(time) = budget.time_left() {
                apart = apart.time(time);
            }
            let builder = Solver::builder(Self::new(game, Order::Given, memory, budget));
            Box::new(builder.memory(memory).budget(apart.pooled()).unchecked().build()).into()
        });
        Rc::new(Self { game, order, sorter, failure: RefCell::default() })
    }

    fn sorted(&self, node: &PositionAndDepth, mut moves: Moves<Move>) -> Moves<Move> {
        match self.sorter.as_ref().map(|sorter| sorter.borrow_mut().analyze(node)) {
            None => {}
            Some(Ok(analysis)) => moves.sort_by_cached_key(|mv| {
                let worth = analysis
                    .moves
                    .iter()
                    .find(|valued| valued.0 == *mv)
                    .map_or(0, |valued| valued.1);
                if self.order == Order::Best { -worth } else { worth }
            }),
            Some(Err(error)) => *self.failure.borrow_mut() = Some(error),
        }
        moves
    }
}

impl Game for AdjustedGame<'_> {
    type Position = PositionAndDepth;
    type Move = Move;
    /// The `Result` is used here as a choice between two kinds of key, and `Err` does not mean a failure.
    ///
    /// - Without a depth limit, the key is `Ok` and holds the wrapped game's key.
    /// - With a depth limit, the key is `Err` and holds the whole position and the remaining depth. The wrapped
    ///   game's key is not enough here. Two positions with the same key have the same exact value, but their
    ///   depth-limited values may differ.
    type Key = Result<Handle, PositionAndDepth>;

    /// Returns the outcome of a finished game. At the depth limit, returns `Game::estimate` clamped to
    /// `Game::bounds`. `Solver::look_ahead` values a position at its depth limit in the same way.
    fn outcome(&self, (position, depth): &PositionAndDepth) -> Option<Score> {
        self.game.outcome(position).or_else(|| {
            (*depth == Some(0)).then(|| {
                let bounds = self.game.bounds(position);
                let estimate = self.game.estimate(position);
                estimate
                    .max(bounds.lower().unwrap_or(-MAX_SCORE))
                    .min(bounds.upper().unwrap_or(MAX_SCORE))
            })
        })
    }

    fn moves(&self, node: &PositionAndDepth) -> Moves<Move> {
        self.sorted(node, self.game.moves(&node.0))
    }

    fn play(&self, (position, depth): &PositionAndDepth, mv: Move) -> Step<PositionAndDepth> {
        self.game.play(position, mv).map(|next| (next, depth.map(|depth| depth - 1)))
    }

    fn key(&self, node: &PositionAndDepth) -> Self::Key {
        if node.1.is_none() { Ok(self.game.key(&node.0)) } else { Err(node.clone()) }
    }

    fn heap_bytes(&self, (position, _): &PositionAndDepth) -> Option<usize> {
        self.game.heap_bytes(position)
    }

    fn bounds(&self, (position, depth): &PositionAndDepth) -> Bounds {
        depth.map_or_else(|| self.game.bounds(position), |_| Bounds::ANY)
    }

    fn bounds_for(&self, (position, depth): &PositionAndDepth, target: Score) -> Bounds {
        depth.map_or_else(|| self.game.bounds_for(position, target), |_| Bounds::ANY)
    }

    fn candidates(&self, node: &PositionAndDepth) -> Moves<Move> {
        if node.1.is_none() {
            self.sorted(node, self.game.candidates(&node.0))
        } else {
            self.moves(node)
        }
    }

    fn estimate(&self, (position, _): &PositionAndDepth) -> Score {
        self.game.estimate(position)
    }
}
