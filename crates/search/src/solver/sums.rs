//! The questions about an impartial game that falls into parts.

use super::questions::Solver;
use crate::algorithms::SumSearch;
use crate::error::Error;
use crate::game::{Game, impartial_step, is_lost, non_empty};
use crate::halt::Halt;
use crate::table::{Room, Table};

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
        // A key has one entry in a table, so Grundy values need a table of their own. Whichever of the two is in use may
        // fill the cap, and the other is kept only while it is small.
        let table = self.grundy_values.take();
        if self.stats().table_bytes > self.room.spare {
            self.clear();
        }
        let mut table = table.unwrap_or_else(|| {
            Box::new(Table::new(Room::for_proofs(self.room.all() - self.room.spare)))
        });
        let answer = self.ask(position, (), |query| {
            question(&mut SumSearch {
                game: query.game,
                table: &mut table,
                meter: &mut query.meter,
            })
        });
        self.grundy_values = Some(table);
        answer
    }
}
