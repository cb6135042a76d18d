//! The questions about an impartial game that falls into parts.

use super::query::Query;
use super::questions::Solver;
use crate::algorithms::SumSearch;
use crate::error::Error;
use crate::game::{Game, impartial_step, is_lost, non_empty};
use crate::halt::Halt;

/// These use the rules, the key and the [`parts`](Game::parts), on one thread. They keep the solver's budget and
/// memory cap, and remember what they prove.
impl<G: Game> Solver<G> {
    /// The Grundy value: the size of the Nim heap that the position plays like.
    pub fn grundy(&mut self, position: &G::Position) -> Result<u32, Error<G::Move>> {
        self.ask_of_sum(position, |search| search.value(position, 0))
    }

    /// Does the player to move win? This is cheaper than the Grundy value.
    pub fn wins(&mut self, position: &G::Position) -> Result<bool, Error<G::Move>> {
        self.ask_of_sum(position, |search| Ok(!search.equals(position, 0, 0)?))
    }

    /// The first move in [`Game::moves`](crate::Game::moves) order that wins, if any does.
    pub fn winning_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Move>, Error<G::Move>> {
        self.ask_of_sum(position, |search| {
            if !is_lost(search.game, position)? {
                for mv in non_empty(search.game.moves(position))? {
                    if search.equals(&impartial_step(search.game.play(position, mv))?, 0, 1)? {
                        return Ok(Some(mv));
                    }
                }
            }
            Ok(None)
        })
    }

    fn ask_of_sum<T>(
        &mut self,
        position: &G::Position,
        question: impl Fn(&mut SumSearch<'_, '_, G>) -> Result<T, Halt>,
    ) -> Result<T, Error<G::Move>> {
        let mut answer = None;
        self.run(position, (), true, &mut |Query { game, grundy_values, meter, .. }| {
            let table = grundy_values.as_deref_mut().ok_or(Halt::NotImpartial)?;
            question(&mut SumSearch { game, table, meter }).map(|found| answer = Some(found))
        })?;
        Ok(answer.expect("the question was answered"))
    }
}
