//! Type erasure for a user's game. Only this module and the solver are generic over the game, and so are compiled once
//! for each game. The rest of the crate uses the game through trait objects.
//!
//! A *tabulation* is a table of the values of all positions. An entry is looked up by the position's key, or by the
//! position's *index* (`Game::index_of`) if the game numbers its positions.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

use game_shell::engine::{Engine, Hinted};
use game_shell::erased::{Erasable, Erased, Move, Position, Rules};
use game_shell::names::{START, fault_in_name};
use game_shell::notation::Notation;
use game_shell::report::{Searched, Stop};
use game_shell::situation::{Situation, legal_moves};
use game_shell::text::clipped;
use game_terminal::failure::Failure;
use search::{
    Bounds, Census, Error, FaultKind, Strategy, TableError, Tabulation, TabulationError, Value,
};

use crate::fault::Fault;
use crate::needs::{Needs, OuterBlanks};

/// The set of positions that a tabulation (a table of values) covers.
pub(crate) enum Extent {
    /// Every position that `Game::position_at` returns.
    EveryIndex,
    /// These positions, and all positions reachable from them.
    Following(Vec<Position>),
}

impl Extent {
    /// Returns the starting positions to pass to [`Tabulation::write`] and [`Tabulation::read`]. For those functions,
    /// an empty list means "every index".
    fn starts(&self) -> &[Position] {
        match self {
            Self::EveryIndex => &[],
            Self::Following(starts) => starts,
        }
    }
}

/// A type-erased [`search::Fault`]: a mistake that a check found in the game's implementation.
pub(crate) struct Finding {
    pub position: Position,
    pub other: Option<Position>,
    pub mv: Option<Move>,
    pub line: Vec<Move>,
    pub kind: FaultKind,
    pub error: Error<()>,
}

impl From<search::Fault<Position, Move>> for Finding {
    fn from(fault: search::Fault<Position, Move>) -> Self {
        let search::Fault { position, other, mv, line, kind, error, .. } = fault;
        Self { position, other, mv, line, kind, error: error.map_move(drop) }
    }
}

/// The reason why a tabulation could not be built.
pub(crate) enum Untabulated {
    /// The finished tabulation was checked against the rules, and some values were wrong. This means that the game has
    /// a bug.
    Fault(Box<Finding>),
    Stopped(Stop),
}

/// A tabulation's data for one position.
pub(crate) struct Entry {
    pub value: Value,
    pub best_move: Option<Move>,
    pub ends_in: Option<u32>,
}

/// A type-erased [`Tabulation`], together with its game.
pub(crate) trait Tabulated {
    fn is_by_index(&self) -> bool;

    fn holds(&self, position: &Position) -> bool;

    fn entry(&self, position: &Position) -> Option<Entry>;

    /// Writes the tabulation to `out`, and returns how many positions are won, drawn and lost. `extent` must be the
    /// same set of positions that the tabulation was built for.
    fn write(
        &self,
        extent: &Extent,
        label: &str,
        out: &mut dyn Write,
    ) -> io::Result<Census<Position>>;
}

/// The operations of this crate that need the game's concrete types.
pub(crate) trait TypedCalls: Send + Sync {
    /// Generates the moves of `position` once, and then `calls` more times. Returns true if `Game::moves` listed them
    /// in the same order every time.
    fn keeps_order(&self, position: &Position, calls: usize) -> bool;

    /// Returns the first invalid or duplicate move name in `position`, if there is one.
    fn fault_in_names(&self, position: &Position) -> Option<Fault>;

    fn strategy(
        &self,
        engine: &mut dyn Engine,
        root: &Position,
        bounds: Bounds,
    ) -> Searched<Option<Strategy>>;

    /// Returns a copy of `position` that forgets how it was reached. Normally, each move updates the player to move and
    /// the score that a `Position` stores. The copy gets those two values from the game's `Notation` instead.
    fn as_fresh_start(&self, position: &Position) -> Position;

    /// Returns true if `Game::position_at` returns a position for at least one index.
    ///
    /// This method needs the concrete type only for speed. If the game keeps the default `position_at`, which always
    /// returns `None`, the compiler can remove the whole loop over the indices.
    fn has_position_at(&self) -> bool;

    /// Returns the Grundy value of `root`: the size of the Nim heap that `root` is equivalent to. This method is faster
    /// than `tabulate_grundy` for a single large position.
    fn grundy(&self, engine: &mut dyn Engine, root: &Position) -> Searched<u32>;

    /// Returns the Grundy value of `root`, by computing and caching the Grundy value after each of its moves. This
    /// method is faster than `grundy` for a series of positions, because later positions reuse the cached values.
    fn tabulate_grundy(&self, engine: &mut dyn Engine, root: &Position) -> Searched<u32>;

    /// Computes the value of every position in `extent`. If the computation used the game's index (`Game::index_of`),
    /// the values are then verified against the rules, in case the index has a bug.
    fn tabulate(
        &self,
        engine: &mut dyn Engine,
        extent: &Extent,
    ) -> Result<Box<dyn Tabulated>, Untabulated>;

    /// Returns true if [`read_tabulation`](Self::read_tabulation) has loaded a tabulation.
    fn has_tabulation(&self) -> bool;

    /// Loads a tabulation from `bytes`, the contents of a table file. Every solver that is built afterwards looks up
    /// its answers in that tabulation.
    fn read_tabulation(
        &self,
        extent: &Extent,
        bytes: &[u8],
        memory: usize,
    ) -> Result<(), TableError>;
}

pub(crate) struct ErasedGame {
    pub rules: Arc<Rules>,
    pub hinted: Arc<dyn Hinted>,
    pub typed_calls: Arc<dyn TypedCalls>,
    /// The game's default starting position. `--position` does not change this field.
    pub start: Position,
    pub needs: Needs,
}

impl ErasedGame {
    pub fn of<G: Erasable + Notation>(game: G, start: G::Position, needs: Needs) -> Self {
        let start = Position::of(&game, start).into_start(None);
        let erased = Arc::new(Erased::new(Arc::new(game), None));
        Self { rules: erased.clone(), hinted: erased.clone(), typed_calls: erased, start, needs }
    }

    /// Parses `text` as a starting position. Returns `None` if the game does not implement `Notation::read_position`.
    pub fn read_position(&self, text: &str) -> Option<Result<Position, String>> {
        let text = match self.needs.outer_blanks {
            OuterBlanks::Kept => text,
            OuterBlanks::Trimmed => text.trim(),
        };
        let started = |position: Position| {
            let text = self.rules.write_position(&position).unwrap_or(text.into());
            position.into_start(Some(text))
        };
        let read = self.rules.read_position(text)?.map(started);
        Some(read.map_err(|cause| format!("`{}`: {}", clipped(text, 60), clipped(&cause, 200))))
    }

    /// Parses `text` as a starting position. `option` is the name of the command-line option that `text` came from, for
    /// the error message. Any failure is reported as `Failure::Usage`.
    pub fn read_start(&self, text: &str, option: &str) -> Result<Position, Failure> {
        let read = self.read_position(text);
        read.unwrap_or(Err("this game cannot read a position from text; use --after".into()))
            .map_err(|cause| Failure::Usage(format!("{option}: {cause}")))
    }

    /// Returns a name for `position`, which is normally its text from `Notation::write_position`.
    ///
    /// If the game cannot write the position, the name lists the moves that led to it. If play began at a position that
    /// the user gave as text, that text comes before the moves.
    pub fn name_of(&self, position: &Position) -> String {
        if let Some(text) = self.rules.write_position(position) {
            return text;
        }
        let origin = position.origin();
        let start = origin.and_then(|text| self.rules.read_position(text)?.ok());
        let start = Situation::new(&*self.rules, start.as_ref().unwrap_or(&self.start));
        let mut words: Vec<String> = origin.map(String::from).into_iter().collect();
        words.extend(start.move_names(&position.moves()));
        if words.is_empty() { START.into() } else { words.join("; ") }
    }
}

fn typed<P: Clone + 'static>(positions: &[Position]) -> Vec<P> {
    positions.iter().map(|position| position.get::<P>().clone()).collect()
}

impl<G: Erasable + Notation> TypedCalls for Erased<G> {
    fn keeps_order(&self, position: &Position, calls: usize) -> bool {
        let moves = || legal_moves(&*self.game, position.get());
        let first = moves();
        (0..calls).all(|_| moves() == first)
    }

    fn fault_in_names(&self, position: &Position) -> Option<Fault> {
        let moves = legal_moves(&*self.game, position.get());
        let names = moves.iter().map(|&mv| self.game.move_name(position.get(), mv));
        fault_in_names(self, names.collect(), &|one, other| moves[one] == moves[other])
    }

    fn strategy(
        &self,
        engine: &mut dyn Engine,
        root: &Position,
        bounds: Bounds,
    ) -> Searched<Option<Strategy>> {
        Ok(engine.typed::<G>().strategy(root.get(), bounds)?)
    }

    fn grundy(&self, engine: &mut dyn Engine, root: &Position) -> Searched<u32> {
        Ok(engine.typed::<G>().grundy(root.get())?)
    }

    fn tabulate_grundy(&self, engine: &mut dyn Engine, root: &Position) -> Searched<u32> {
        Ok(engine.typed::<G>().tabulate_grundy(root.get())?)
    }

    fn as_fresh_start(&self, position: &Position) -> Position {
        Position::of(&*self.game, position.get::<G::Position>().clone())
    }

    fn has_position_at(&self) -> bool {
        (0..self.game.index_count()).any(|index| self.game.position_at(index).is_some())
    }

    fn tabulate(
        &self,
        engine: &mut dyn Engine,
        extent: &Extent,
    ) -> Result<Box<dyn Tabulated>, Untabulated> {
        match engine.typed::<G>().tabulate_verified(&typed(extent.starts())) {
            Ok(values) => Ok(Box::new(TypedTabulation {
                erased: Erased::new(self.game.clone(), None),
                values,
            })),
            Err(TabulationError::Fault(fault)) => {
                let search::Fault { position, other, mv, kind, error, .. } = *fault;
                Err(Untabulated::Fault(Box::new(Finding {
                    mv: mv.map(|mv| self.encoder(&position)(mv)),
                    position: Position::of(&*self.game, position),
                    other: other.map(|other| Position::of(&*self.game, other)),
                    line: Vec::new(),
                    kind,
                    error: error.map_move(drop),
                })))
            }
            Err(TabulationError::Solver(error)) => Err(Untabulated::Stopped(error.into())),
            Err(_) => Err(Untabulated::Stopped(Stop::Contradiction)),
        }
    }

    fn has_tabulation(&self) -> bool {
        self.tabulation.get().is_some()
    }

    fn read_tabulation(
        &self,
        extent: &Extent,
        bytes: &[u8],
        memory: usize,
    ) -> Result<(), TableError> {
        let tabulation = Tabulation::read(&self.game, &typed(extent.starts()), bytes, memory)?;
        self.tabulation.get_or_init(|| Arc::new(tabulation));
        Ok(())
    }
}

struct TypedTabulation<G: Erasable> {
    erased: Erased<G>,
    values: Tabulation<G::Key>,
}

impl<G: Erasable + Notation> Tabulated for TypedTabulation<G> {
    fn is_by_index(&self) -> bool {
        self.values.is_by_index()
    }

    fn holds(&self, position: &Position) -> bool {
        self.values.value(&self.erased.game, position.get()).is_some()
    }

    fn entry(&self, position: &Position) -> Option<Entry> {
        let game = &self.erased.game;
        let position = position.get();
        let best_move = self.values.best_move(game, position);
        Some(Entry {
            value: self.values.value(game, position)?,
            best_move: best_move.map(|mv| self.erased.encoder(position)(mv)),
            ends_in: self.values.ends_in(game, position),
        })
    }

    fn write(
        &self,
        extent: &Extent,
        label: &str,
        out: &mut dyn Write,
    ) -> io::Result<Census<Position>> {
        let game = &self.erased.game;
        let census = self.values.write(game, &typed(extent.starts()), label, out)?;
        Ok(census.map(|longest| Position::of(&**game, longest)))
    }
}

/// Returns the first invalid or duplicate name among the `names` of a position's moves.
///
/// A game may list the same move twice, and the repeated name is then not an error. To detect that case,
/// `are_same(i, j)` returns whether the moves at indices `i` and `j` are equal.
fn fault_in_names(
    rules: &Rules,
    names: Vec<String>,
    are_same: &dyn Fn(usize, usize) -> bool,
) -> Option<Fault> {
    let mut first_places = HashMap::new();
    for (place, name) in names.iter().enumerate() {
        if let Some(fault) = fault_in_name(rules, name) {
            return Some(Fault::BadName(name.clone(), fault));
        }
        if !are_same(*first_places.entry(name).or_insert(place), place) {
            return Some(Fault::SharedName(name.clone()));
        }
    }
    None
}
