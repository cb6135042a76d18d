//! All that is compiled anew for each user's game.

use std::collections::HashMap;
use std::sync::Arc;

use game_shell::engine::{Engine, Hinted};
use game_shell::erased::{Erasable, Erased, Position, Rules};
use game_shell::notation::{Notation, SHARED_NAME};
use game_shell::report::Searched;
use game_shell::situation::legal_moves;
use game_shell::text::clipped;
use search::{Bounds, Strategy};

/// Makes a strategy that proves these bounds.
pub(crate) type MakeStrategy = fn(&mut dyn Engine, &Position, Bounds) -> Searched<Option<Strategy>>;

type FaultInMoves = dyn Fn(&Position, bool) -> Option<String> + Send + Sync;

pub(crate) struct Parts {
    pub rules: Arc<Rules>,
    pub hinted: Arc<dyn Hinted>,
    pub start: Position,
    pub fault_in_moves: Box<FaultInMoves>,
    pub strategy: MakeStrategy,
}

impl Parts {
    pub fn of<G: Erasable + Notation>(game: G, start: G::Position) -> Self {
        let start = Position::of(&game, start).into_start();
        let game = Arc::new(game);
        let erased = Arc::new(Erased { game: Arc::clone(&game), codes: None });
        let fault_in_moves = Box::new(move |position: &Position, with_names| {
            fault_in_moves(&*game, position.get(), with_names)
        });
        let strategy: MakeStrategy =
            |engine, root, bounds| Ok(engine.typed::<G>().strategy(root.get(), bounds)?);
        Self { rules: erased.clone(), hinted: erased, start, fault_in_moves, strategy }
    }
}

/// What is wrong with the list of moves in a position. Their names count only `with_names`.
fn fault_in_moves<G: Erasable + Notation>(
    game: &G,
    position: &G::Position,
    with_names: bool,
) -> Option<String> {
    let moves = legal_moves(game, position);
    // Two moves come in the same order by chance half of the time.
    if (0..8).any(|_| legal_moves(game, position) != moves) {
        return Some("`Game::moves` gives its moves in another order each time, as a `HashSet` does; sort them".into());
    }
    let mut named = HashMap::new();
    moves.into_iter().filter(|_| with_names).find_map(|mv| {
        let name = game.move_name(position, mv);
        (*named.entry(name.clone()).or_insert(mv) != mv)
            .then(|| format!("`{}`: {SHARED_NAME}", clipped(&name, 20)))
    })
}
