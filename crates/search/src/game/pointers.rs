//! Implements [`Game`] for references and shared pointers to a game, by forwarding every method.
//!
//! The methods are always inlined, so that a game behind an `Arc` compiles as if it were called directly. In
//! particular, the compiler can then drop the code for the optional methods that the game does not implement.

use std::rc::Rc;
use std::sync::Arc;

use super::moves::Moves;
use super::rules::{Endless, Game, Parts};
use super::score::{Bounds, Score};
use super::step::Step;

/// Defines each listed method as a call of the same method on the game behind the pointer.
macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($argument: $type),*) -> $result {
            G::$name(self, $($argument),*)
        }
    )*};
}

macro_rules! implement_game_for {
    ($($pointer:ty),*) => {$(
        // Without this lint, a method that is missing from the list below would silently use the trait's default
        // implementation instead of the game's own.
        #[deny(clippy::missing_trait_methods)]
        impl<G: Game + ?Sized> Game for $pointer {
            type Position = G::Position;
            type Move = G::Move;
            type Key = G::Key;

            forward! {
                fn outcome(position: &G::Position) -> Option<Score>;
                fn moves(position: &G::Position) -> Moves<G::Move>;
                fn play(position: &G::Position, mv: G::Move) -> Step<G::Position>;
                fn key(position: &G::Position) -> G::Key;
                fn win() -> Option<Score>;
                fn endless_play(position: &G::Position) -> Option<Endless>;
                fn heap_bytes(position: &G::Position) -> Option<usize>;
                fn parts(position: &G::Position) -> Option<Parts<G::Position>>;
                fn index_count() -> usize;
                fn index_of(position: &G::Position) -> Option<usize>;
                fn position_at(index: usize) -> Option<G::Position>;
                fn predecessors(position: &G::Position) -> Option<Moves<Step<G::Position>>>;
                fn bounds(position: &G::Position) -> Bounds;
                fn bounds_for(position: &G::Position, target: Score) -> Bounds;
                fn candidates(position: &G::Position) -> Moves<G::Move>;
                fn estimate(position: &G::Position) -> Score;
                fn playout(position: &G::Position, seed: u64, played: &mut [Vec<G::Move>; 2]) -> Option<Score>;
                fn relaxed(position: &G::Position, favours_mover: bool) -> Option<G::Position>;
                fn suits_proof_numbers(position: &G::Position) -> bool;
            }
        }
    )*};
}

implement_game_for!(&G, Rc<G>, Arc<G>);
