//! Implements `table --list`, which prints one line for each position in a table of values.

use std::collections::VecDeque;

use game_shell::erased::{Handle, Position, Rules};
use game_shell::problem::AnyProblem;
use game_shell::report::{Searched, Stop};
use game_shell::situation::legal_moves;
use game_shell::solving::CaseSolver;
use game_shell::text::{counted, signed, visible};
use game_terminal::console::Console;
use game_terminal::failure::{Outcome, Status};
use rustc_hash::{FxHashMap, FxHashSet};
use search::{Score, Value};
use serde_json::json;

use crate::erased::{Entry, Extent, Tabulated};
use crate::problem::OwnGame;

/// Output is buffered until it reaches this many bytes.
const BYTES_FOR_A_WRITE: usize = 1 << 14;

/// The output format of the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Json,
}

pub(crate) struct Listing<'a> {
    pub game: &'a OwnGame,
    pub table: &'a dyn Tabulated,
    /// The solver that computes Grundy values if the game is impartial. The table does not store Grundy values.
    pub solver: CaseSolver,
    /// An unfinished position that stands in for finished ones. Any unfinished position will do.
    ///
    /// The fields on a line of the list depend on `Game::endless_play` and `Game::parts`. Those methods must not be
    /// called on a finished position, so they are called on this one instead.
    pub unfinished: Option<Position>,
    pub format: Format,
}

/// A position, and the name that is printed for it.
struct Named {
    name: String,
    position: Position,
}

impl Listing<'_> {
    pub fn print(mut self, extent: &Extent, console: &Console) -> Outcome {
        let game = self.game;
        let positions: Box<dyn Iterator<Item = Named>> = match extent {
            Extent::EveryIndex => Box::new(every_index(game, self.table)),
            Extent::Following(starts) => {
                let following = Following::new(game.rules(), self.table, starts);
                Box::new(following.map(|position| named(game, position)))
            }
        };
        let mut text = String::new();
        let mut status = Status::Done;
        for position in positions {
            match self.line(&position) {
                Ok(line) if !console.interrupt.requested() => text += &line,
                Ok(_) | Err(Stop::Unproven(_)) => {
                    status = Status::Unproven;
                    break;
                }
                Err(stop) => return Err(stop.into()),
            }
            if text.len() >= BYTES_FOR_A_WRITE {
                console.print(&std::mem::take(&mut text))?;
            }
        }
        console.print(&text)?;
        if status == Status::Unproven {
            console.warn(
                "the list is incomplete: it was interrupted, or the search for a Grundy value hit a limit",
            );
        }
        Ok(status)
    }

    fn line(&mut self, Named { name, position }: &Named) -> Searched<String> {
        let game = self.game;
        let rules = game.rules();
        let Entry { value, best_move, ends_in } =
            self.table.entry(position).ok_or(Stop::Contradiction)?;
        let best_move = best_move.map(|mv| rules.move_name(position, mv));
        let is_over = rules.outcome(position).is_some();
        let of_its_kind = if is_over { self.unfinished.as_ref() } else { Some(position) };
        let ends_in =
            ends_in.filter(|_| of_its_kind.is_some_and(|at| rules.endless_play(at).is_some()));
        let mut grundy = None;
        if of_its_kind.is_some_and(|at| rules.parts(at).is_some()) {
            let typed_calls = &game.erased.typed_calls;
            grundy = Some(
                self.solver
                    .with(position, |engine, root| typed_calls.tabulate_grundy(engine, root))?,
            );
        }
        let result = final_result(rules, position, value);

        if self.format == Format::Json {
            let mut object = json!({ "position": name, "value": result, "move": best_move });
            for (field, number) in [("grundy", grundy), ("ends_in", ends_in)] {
                if let Some(number) = number {
                    object[field] = json!(number);
                }
            }
            return Ok(format!("{object}\n"));
        }
        let result = match value {
            Value::Finite(_) => result.to_string(),
            _ => signed(result as Score),
        };
        let mut facts = vec![format!("value {result}")];
        facts.push(match best_move {
            Some(name) => format!("best move {}", visible(&name)),
            None if is_over => "the game is over".into(),
            None => "the best move is not known".into(),
        });
        facts.extend(grundy.map(|grundy| format!("Grundy value {grundy}")));
        let moves_left = ends_in.filter(|_| !is_over);
        facts.extend(moves_left.map(|moves| format!("ends in {}", counted(moves, "move"))));
        Ok(format!("{}: {}\n", visible(name), facts.join("; ")))
    }
}

/// Converts `value` to the number that the `solve` command prints: adds the points scored so far, and divides by the
/// score of a win. `Situation::result` does the same, but takes only 32-bit values, and a table's values have 64 bits.
fn final_result(rules: &Rules, position: &Position, value: Value) -> i64 {
    let unit = rules.win().unwrap_or(1).max(1);
    match value {
        Value::Finite(value) => {
            value.saturating_add(rules.lead(position).into()).div_euclid(unit.into())
        }
        Value::Infinity => Score::MAX.into(),
        Value::NegativeInfinity => (-Score::MAX).into(),
    }
}

/// Pairs `position` with a name. The name comes from `Notation::write_position`. If that method returns `None`, the
/// name is the list of moves that led to `position`.
///
/// A name from `write_position` says nothing about earlier moves, so in that case the points scored so far are
/// discarded. The listed value then matches what the user would get with `--position NAME`.
fn named(game: &OwnGame, position: Position) -> Named {
    match game.rules().write_position(&position) {
        Some(name) => Named { name, position: game.erased.typed_calls.as_fresh_start(&position) },
        None => Named { name: game.erased.name_of(&position), position },
    }
}

/// Iterates over the positions that `Game::position_at` returns, in the order of their indices.
///
/// Each position is named by its text, or failing that by the moves that lead to it from the start. A position that has
/// no text and cannot be reached from the start is named `index N`.
fn every_index<'a>(
    game: &'a OwnGame,
    table: &dyn Tabulated,
) -> impl Iterator<Item = Named> + use<'a> {
    let rules = game.rules();
    let mut reached = FxHashMap::default();
    if rules.write_position(&game.start).is_none() {
        for position in Following::new(rules, table, std::slice::from_ref(&game.start)) {
            // Skip a finished position if its outcome is a draw. `Game::index_of` is not required to give such a
            // position an index.
            if rules.outcome(&position) != Some(0)
                && let Some(index) = rules.index_of(&position)
            {
                reached.entry(index).or_insert(position);
            }
        }
    }
    (0..rules.index_count()).filter_map(move |index| {
        let position = game.erased.typed_calls.as_fresh_start(&rules.position_at(index)?);
        if let Some(position) = reached.remove(&index) {
            return Some(named(game, position));
        }
        let name = rules.write_position(&position).unwrap_or_else(|| format!("index {index}"));
        Some(Named { name, position })
    })
}

/// Identifies a position while the list is built. Positions with equal `Identity` are duplicates, and only the first of
/// them is listed.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    /// A finished position is identified by the whole position, because `Game::key` must not be called on it.
    Finished(Handle),
    Unfinished {
        key: Handle,
        index: Option<usize>,
    },
}

/// Iterates over the positions in the table that are reachable from `starts`, including `starts` themselves. The order
/// is breadth first, so each position is reached by a shortest sequence of moves.
struct Following<'a> {
    rules: &'a Rules,
    table: &'a dyn Tabulated,
    met: FxHashSet<Identity>,
    waiting: VecDeque<Position>,
}

impl<'a> Following<'a> {
    fn new(rules: &'a Rules, table: &'a dyn Tabulated, starts: &[Position]) -> Self {
        let mut following =
            Self { rules, table, met: FxHashSet::default(), waiting: VecDeque::new() };
        for start in starts {
            following.meet(start.clone());
        }
        following
    }

    fn meet(&mut self, position: Position) {
        let rules = self.rules;
        let identity = match rules.outcome(&position) {
            Some(_) => Identity::Finished(position.handle()),
            None => {
                Identity::Unfinished { key: rules.key(&position), index: rules.index_of(&position) }
            }
        };
        // A reachable position may be missing from the table. If positions A and B share a key, the solver follows the
        // moves of only one of them, say A. This iterator may follow the moves of B, and reach a position that the
        // solver never saw.
        if self.met.insert(identity) && self.table.holds(&position) {
            self.waiting.push_back(position);
        }
    }
}

impl Iterator for Following<'_> {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        let position = self.waiting.pop_front()?;
        for mv in legal_moves(self.rules, &position) {
            self.meet(self.rules.play(&position, mv).into_position());
        }
        Some(position)
    }
}
