//! A user's game with its types erased. Only this module and the solver are compiled anew for each such game.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

use game_shell::engine::{Engine, Hinted};
use game_shell::erased::{Erasable, Erased, Position, Rules};
use game_shell::names::fault_in_name;
use game_shell::notation::Notation;
use game_shell::report::Searched;
use game_shell::situation::legal_moves;
use game_shell::text::clipped;
use game_terminal::failure::Failure;
use search::{Bounds, Census, Strategy, TableError, Tabulation};

use crate::fault::Fault;
use crate::needs::{Needs, OuterBlanks};

/// The positions that a stored tabulation holds.
pub(crate) enum Extent {
    /// The position at each index.
    EveryIndex,
    /// These starts, and all that can follow them.
    Following(Vec<Position>),
}

impl Extent {
    /// The starts as [`Tabulation::write`] and [`Tabulation::read`] take them, where none means every index.
    fn starts(&self) -> &[Position] {
        match self {
            Self::EveryIndex => &[],
            Self::Following(starts) => starts,
        }
    }
}

/// The calls that only a user's game has, and that need its own types.
pub(crate) trait TypedCalls: Send + Sync {
    /// Do the moves of a position come in the same order each time?
    fn keeps_order(&self, position: &Position) -> bool;

    /// What is wrong with the names of the moves of a position.
    fn fault_in_names(&self, position: &Position) -> Option<Fault>;

    fn strategy(
        &self,
        engine: &mut dyn Engine,
        root: &Position,
        bounds: Bounds,
    ) -> Searched<Option<Strategy>>;

    fn grundy(&self, engine: &mut dyn Engine, root: &Position) -> Searched<u32>;

    /// Values every position of the `extent`, and writes the tabulation.
    fn write_tabulation(
        &self,
        engine: &mut dyn Engine,
        extent: &Extent,
        label: &str,
        out: &mut dyn Write,
    ) -> Searched<io::Result<Census<Position>>>;

    /// Makes all later solvers answer from the tabulation in `bytes`.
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
    /// The game's own, whatever `--position` says.
    pub start: Position,
    pub needs: Needs,
}

impl ErasedGame {
    pub fn of<G: Erasable + Notation>(game: G, start: G::Position, needs: Needs) -> Self {
        let start = Position::of(&game, start).into_start(None);
        let erased = Arc::new(Erased::new(Arc::new(game), None));
        Self { rules: erased.clone(), hinted: erased.clone(), typed_calls: erased, start, needs }
    }

    /// The position that `text` is, as the start of a game; or `None` if the game reads no positions.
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

    /// The same for the value of an `option`.
    pub fn read_start(&self, text: &str, option: &str) -> Result<Position, Failure> {
        let read = self.read_position(text);
        read.unwrap_or(Err("this game reads no positions; reach one with --after".into()))
            .map_err(|cause| Failure::Usage(format!("{option}: {cause}")))
    }
}

fn typed<P: Clone + 'static>(positions: &[Position]) -> Vec<P> {
    positions.iter().map(|position| position.get::<P>().clone()).collect()
}

impl<G: Erasable + Notation> TypedCalls for Erased<G> {
    fn keeps_order(&self, position: &Position) -> bool {
        let moves = || legal_moves(&*self.game, position.get());
        let first = moves();
        // Two moves come in the same order by chance half of the time.
        (0..8).all(|_| moves() == first)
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

    fn write_tabulation(
        &self,
        engine: &mut dyn Engine,
        extent: &Extent,
        label: &str,
        out: &mut dyn Write,
    ) -> Searched<io::Result<Census<Position>>> {
        let game = &self.game;
        let starts = typed(extent.starts());
        let tabulation =
            engine.typed::<G>().tabulate_verified(&starts).map_err(|error| match error {
                search::TabulationError::Solver(error) => error,
                search::TabulationError::Fault(fault) => fault.error,
                _ => search::Error::Contradiction,
            })?;
        let census = tabulation.write(game, &starts, label, out);
        Ok(census.map(|census| census.map(|longest| Position::of(&**game, longest))))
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

/// The first fault in the `names` of a position's moves. A game may list one move twice, so `are_same` is asked about their places.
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
