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
    /// The solver for the Grundy values, which the table does not store.
    pub solver: CaseSolver,
    /// Any unfinished position of the game. A finished position cannot report whether the game has cycles or is
    /// impartial, so this position is asked instead.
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
                "the list is not whole: it was interrupted, or a Grundy value reached a limit",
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

/// Converts `value` to the number that `solve` prints: adds the points scored so far, and divides by the score of a
/// win. This repeats `Situation::result` for a table's 64-bit values, since a search's values have only 32 bits.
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

/// Names `position` by its text if the game can write one, and otherwise by the moves that led to it.
///
/// A position named by its text drops the points scored on the way there, so that its listed value matches what
/// `--position TEXT` would print.
fn named(game: &OwnGame, position: Position) -> Named {
    match game.rules().write_position(&position) {
        Some(name) => Named { name, position: game.erased.typed_calls.as_fresh_start(&position) },
        None => Named { name: game.erased.name_of(&position), position },
    }
}

/// Iterates over the position at each index. A position is named `index N` if it has no text and is not reachable
/// from the start.
fn every_index<'a>(
    game: &'a OwnGame,
    table: &dyn Tabulated,
) -> impl Iterator<Item = Named> + use<'a> {
    let rules = game.rules();
    let mut reached = FxHashMap::default();
    if rules.write_position(&game.start).is_none() {
        for position in Following::new(rules, table, std::slice::from_ref(&game.start)) {
            // Skip finished draws, because `Game::index_of` need not give them a unique index.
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

/// The value by which duplicate positions are detected, so that each is listed once.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    /// A finished position has no key, so it is identified by the whole position.
    Finished(Handle),
    Unfinished {
        key: Handle,
        index: Option<usize>,
    },
}

/// Iterates over some starting positions and all positions in the table that are reachable from them. The order is
/// breadth first, so each position is reached by a shortest sequence of moves.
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
        // The table was built by expanding one position for each key. This walk may expand a different position with
        // the same key, and so reach positions that are not in the table.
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
