//! Checks a game that is too large to finish, by its endings.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::checker::{Checked, Checker};
use super::fault::CheckError;
use crate::algorithms::Notes;
use crate::budget::Budget;
use crate::game::{Game, MAX_SCORE, Score, Step, non_empty};
use crate::halt::Halt;
use crate::random::Random;
use crate::table::{Room, Table};
use crate::tree::{Listener, Source};

/// The nodes for one ending: enough for about 15 free choices, and a few hundredths of a second.
const NODES_PER_ENDING: u64 = 300_000;
/// A real search is stopped after up to 2 to this power of nodes.
const SEARCH_BITS: u64 = 15;
const SEARCH_BYTES: usize = 1 << 20;
/// Keys are compared across endings, until this many positions are held.
const MOST_REMEMBERED: usize = 200_000;

/// As [`check_memoized`](crate::check_memoized), on so many `endings` of a game of any size.
///
/// It plays a game from `position` to its end, and then checks ever earlier positions of that game, with
/// all that can follow them, until one is too large. The games come in turn from random moves, from random
/// `candidates`, and from where a real search happens to be. The same `seed` gives the same endings.
/// Returns how many positions it checked. Its memory does not grow with `endings`.
///
/// A pass is evidence and not proof: a hint that fires only far from the end is never reached.
///
/// # Errors
///
/// As [`check`](crate::check). With no `endings`, the check is unfinished.
pub fn check_sampled<G: Game<Position: Eq + Hash>>(
    game: &G,
    position: &G::Position,
    endings: u32,
    seed: u64,
    budget: Budget,
) -> Result<u64, CheckError<G::Position, G::Move>> {
    let mut sampler = Sampler {
        checker: Checker::new(game, position, &budget, FxHashMap::default()),
        random: Random(seed),
    };
    for player in
        [Player::Random, Player::Hinted, Player::Search].iter().cycle().take(endings as usize)
    {
        let positions = sampler.play_out(position, *player)?;
        sampler.check_backwards(&positions)?;
    }
    if endings == 0 { Err(CheckError::Unfinished) } else { Ok(sampler.checker.checked) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Player {
    Random,
    Hinted,
    Search,
}

struct Sampler<'a, G: Game> {
    checker: Checker<'a, G, FxHashMap<G::Position, Score>>,
    random: Random,
}

impl<G: Game<Position: Eq + Hash>> Sampler<'_, G> {
    /// The positions of one game, whose moves are left as the checker's line.
    fn play_out(&mut self, start: &G::Position, player: Player) -> Checked<G, Vec<G::Position>> {
        let game = self.checker.game;
        // A few random moves come first, so that each search is of another position.
        let search_at = (player == Player::Search).then(|| self.random.below(8) as usize);
        let mut planned = Vec::new().into_iter();
        let (mut positions, mut position) = (Vec::new(), start.clone());
        self.checker.line.clear();
        while game.outcome(&position).is_none() {
            let visit = self.checker.meter.visit(positions.len());
            let legal = self
                .checker
                .rule(&position, visit.and_then(|()| non_empty(game.moves(&position))))?;
            if search_at == Some(positions.len()) {
                planned = self.line_of_a_search(&position).into_iter();
            }
            let mut choices = legal.to_vec();
            if player == Player::Hinted && game.bounds(&position).value().is_none() {
                let candidates = game.candidates(&position);
                choices.retain(|mv| candidates.contains(mv));
            }
            // Broken candidates are for the checker to report, so they must not stop the game.
            let choices = if choices.is_empty() { &legal[..] } else { &choices };
            let random = choices[self.random.below(choices.len() as u64) as usize];
            let mv = planned.next().filter(|mv| legal.contains(mv)).unwrap_or(random);
            let next = game.play(&position, mv).position;
            positions.push(std::mem::replace(&mut position, next));
            self.checker.line.push(mv);
        }
        positions.push(position);
        Ok(positions)
    }

    /// The moves to the last position that the tuned search visits in a random number of nodes.
    fn line_of_a_search(&mut self, position: &G::Position) -> Vec<G::Move> {
        let bits = self.random.below(SEARCH_BITS + 1);
        let nodes = (1 << bits) + self.random.below(1 << bits);
        let Checker { game, ref mut meter, .. } = self.checker;
        let target = game.estimate(position).clamp(-MAX_SCORE, MAX_SCORE);
        let (mut table, mut trail) =
            (Table::new(Room::for_proofs(SEARCH_BYTES)), Trail { line: Vec::new(), depth: 0 });
        // However it ends, its line is a sample. If it met a fault, the line leads there.
        let _: Result<Score, Halt> = meter.ration(nodes, |meter| {
            Notes::new(0, None)
                .searcher(game, &mut table, meter, &mut trail)
                .null_window(position, target, 0)
        });
        trail.line
    }

    fn check_backwards(&mut self, positions: &[G::Position]) -> Checked<G, ()> {
        let checker = &mut self.checker;
        if checker.values.len() > MOST_REMEMBERED {
            checker.values.clear();
            checker.seen.clear();
        }
        let limit = checker.meter.lower_limit(NODES_PER_ENDING);
        let checked = positions.iter().enumerate().rev().try_for_each(|(moves, position)| {
            checker.line.truncate(moves);
            checker.value(position).map(drop)
        });
        checker.meter.restore_limit(limit);
        match checked {
            // Only the caller's own budget leaves the check unfinished.
            Err(CheckError::Unfinished) => checker.meter.check().or(Err(CheckError::Unfinished)),
            checked => checked,
        }
    }
}

/// Follows a search, and holds the moves to the last position that it entered.
struct Trail<M> {
    line: Vec<M>,
    /// How many positions have been entered and not left.
    depth: usize,
}

impl<G: Game> Listener<G> for Trail<G::Move> {
    fn play(&mut self, mv: G::Move, _: &Step<G::Position>) {
        self.line.truncate(self.depth - 1);
        self.line.push(mv);
    }

    fn enter(&mut self, _: &G::Position, _: Score, _: Score) -> Result<(), Halt> {
        self.depth += 1;
        Ok(())
    }

    fn leave(&mut self, _: &G, _: Score, _: Source) {
        self.depth -= 1;
    }
}
