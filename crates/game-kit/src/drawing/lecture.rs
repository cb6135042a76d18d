//! A game as a lecture wants it searched: to a limited depth, or with its moves in the best or the worst order.

use std::cell::RefCell;
use std::hash::Hash;

use search::{Bounds, Budget, Error, Game, Length, MAX_SCORE, Moves, Score, Solver, Step};

/// The order in which moves are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Given,
    Best,
    Worst,
}

/// Its position is the game's, and the moves to the horizon if there is one.
pub struct Lecture<'a, G: Game<Position: Eq + Hash>> {
    game: &'a G,
    order: Order,
    sorter: Option<Box<RefCell<Sorter<'a, G>>>>,
}

/// Finds out what each move is worth.
struct Sorter<'a, G: Game<Position: Eq + Hash>> {
    solver: Solver<Lecture<'a, G>>,
    failure: Option<Error<G::Move>>,
}

/// Equal keys promise equal true values, but not equal values at a limited depth. So with a depth, the key is the
/// whole position and the depth that is left.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum LectureKey<K, P> {
    ToTheEnd(K),
    ToADepth(P, u32),
}

impl<'a, G: Game<Position: Eq + Hash>> Lecture<'a, G> {
    /// Sorting the moves takes a search of its own, within `memory` and `budget`. Its nodes are counted apart.
    pub fn new(game: &'a G, order: Order, memory: usize, budget: &Budget) -> Self {
        let sorter = (order != Order::Given).then(|| {
            let given = Self { game, order: Order::Given, sorter: None };
            let solver = Solver::builder(given).memory(memory).budget(budget.apart()).build();
            Box::new(RefCell::new(Sorter { solver, failure: None }))
        });
        Self { game, order, sorter }
    }

    /// Why some moves were left unsorted, if any were.
    pub fn failure(&self) -> Option<Error<G::Move>> {
        self.sorter.as_ref()?.borrow().failure.clone()
    }

    fn sorted(
        &self,
        position: &(G::Position, Option<u32>),
        mut moves: Moves<G::Move>,
    ) -> Moves<G::Move> {
        let Some(sorter) = &self.sorter else { return moves };
        let Sorter { solver, failure } = &mut *sorter.borrow_mut();

        match solver.analyze(position) {
            Ok(analysis) => moves.sort_by_cached_key(|mv| {
                let worth = analysis
                    .moves
                    .iter()
                    .find(|(other, _)| other == mv)
                    .map_or(0, |&(_, worth)| worth);
                if self.order == Order::Best { -worth } else { worth }
            }),
            Err(error) => *failure = Some(error),
        }

        moves
    }
}

impl<G: Game<Position: Eq + Hash>> Game for Lecture<'_, G> {
    type Position = (G::Position, Option<u32>);
    type Move = G::Move;
    type Key = LectureKey<G::Key, G::Position>;

    /// At the horizon that is the estimate, as in `look_ahead`.
    fn outcome(&self, (position, depth): &Self::Position) -> Option<Score> {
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

    fn moves(&self, position: &Self::Position) -> Moves<G::Move> {
        self.sorted(position, self.game.moves(&position.0))
    }

    fn play(&self, (position, depth): &Self::Position, mv: G::Move) -> Step<Self::Position> {
        self.game.play(position, mv).map(|next| (next, depth.map(|depth| depth - 1)))
    }

    fn key(&self, (position, depth): &Self::Position) -> Self::Key {
        match *depth {
            None => LectureKey::ToTheEnd(self.game.key(position)),
            Some(depth) => LectureKey::ToADepth(position.clone(), depth),
        }
    }

    fn play_length(&self, (position, depth): &Self::Position) -> Length {
        depth.map_or_else(|| self.game.play_length(position), |_| Length::Short)
    }

    fn bounds(&self, (position, depth): &Self::Position) -> Bounds {
        depth.map_or_else(|| self.game.bounds(position), |_| Bounds::ANY)
    }

    fn bounds_for(&self, (position, depth): &Self::Position, target: Score) -> Bounds {
        depth.map_or_else(|| self.game.bounds_for(position, target), |_| Bounds::ANY)
    }

    fn candidates(&self, position: &Self::Position) -> Moves<G::Move> {
        match position.1 {
            None => self.sorted(position, self.game.candidates(&position.0)),
            Some(_) => self.moves(position),
        }
    }

    fn estimate(&self, (position, _): &Self::Position) -> Score {
        self.game.estimate(position)
    }
}
