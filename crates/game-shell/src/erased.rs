//! Type erasure for games, so that the code that calls the solver is compiled once instead of once for each game.
//!
//! [`Erased`] wraps any game, and itself implements [`Game`]. Its positions and keys are *handles*: reference-counted
//! pointers to the wrapped game's values, with the type hidden. Its moves are numbers.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use search::{Bounds, Endless, Game, Moves, Parts, Score, Step, Tabulation};

use crate::notation::Notation;
use crate::picture::Picture;
use crate::situation::turn_after;

/// A type-erased move. Normally this is the move's index in the list from `Game::moves`. A game can supply [`Codes`] to
/// number its moves in its own way.
pub type Move = u32;

/// A type-erased game together with its notation.
pub type Rules = dyn Notation<Position = Position, Move = Move, Key = Handle> + Send + Sync;

/// The trait bounds that a game must meet to be wrapped in [`Erased`].
pub trait Erasable:
    Game<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send + Sync> + Send + Sync + 'static
{
}

impl<G> Erasable for G where
    G: Game<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send + Sync>
        + Send
        + Sync
        + 'static
{
}

/// A version of `Eq` and `Hash` that can be used as a trait object.
trait DynEq: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<T: Eq + Hash + Send + Sync + 'static> DynEq for T {
    fn equals(&self, other: &dyn Any) -> bool {
        Some(self) == other.downcast_ref()
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

/// A position or a key of any type. Comparing or hashing a handle compares or hashes the value that it points to.
#[derive(Clone)]
pub struct Handle(Arc<dyn DynEq>);

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for Handle {}

impl Hash for Handle {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (*self.0).hash_into(hasher);
    }
}

/// A type-erased position, together with the player to move and the score so far.
///
/// The wrapped game's position need not store the player or the score. This struct stores them instead, and `play`
/// updates both after each move. Equality and hashing use only the wrapped position.
#[derive(Clone)]
pub struct Position {
    handle: Handle,
    mover: usize,
    lead: Score,
    /// The moves played since the start, or `None` if this position does not record them.
    way: Option<MoveList>,
    /// The text that the starting position was parsed from. `None` if play began at the game's default start.
    origin: Option<Arc<String>>,
}

/// A linked list of moves, with the most recent first. Playing a move adds one link at the front. The rest of the list
/// is shared with the previous position instead of copied.
#[derive(Clone, Default)]
struct MoveList(Option<Arc<(Move, MoveList)>>);

impl Drop for MoveList {
    /// Frees the list in a loop. The default recursive drop would overflow the stack after a long game.
    fn drop(&mut self) {
        while let Some((_, mut before)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = before.0.take();
        }
    }
}

impl Position {
    /// Wraps a position that will be searched but never shown. The player to move and the score are left at 0.
    #[inline]
    pub fn new(position: impl Eq + Hash + Send + Sync + 'static) -> Self {
        Self { handle: Handle(Arc::new(position)), mover: 0, lead: 0, way: None, origin: None }
    }

    /// Wraps a position, and gets the player to move and the score so far from `rules`.
    #[inline]
    pub fn of<N: Erasable + Notation>(rules: &N, position: N::Position) -> Self {
        Self {
            mover: rules.to_move(&position) % 2,
            lead: rules.lead(&position),
            ..Self::new(position)
        }
    }

    /// Marks this position as the start of a game, so that positions reached from it record their
    /// [`moves`](Self::moves). `origin` is the text that the position was parsed from, if any.
    #[must_use]
    pub fn into_start(self, origin: Option<String>) -> Self {
        Self { way: Some(MoveList::default()), origin: origin.map(Arc::new), ..self }
    }

    /// Starts recording [`moves`](Self::moves) from this position, unless they are already being recorded.
    #[must_use]
    pub fn keeping_moves(self) -> Self {
        if self.way.is_some() { self } else { self.into_start(None) }
    }

    /// Returns a handle to the wrapped position.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    pub fn origin(&self) -> Option<&str> {
        self.origin.as_deref().map(String::as_str)
    }

    /// Returns a copy that does not record the moves played, because a search does not need that history.
    #[must_use]
    pub fn without_moves(&self) -> Self {
        Self { handle: self.handle.clone(), way: None, origin: None, ..*self }
    }

    /// Returns the wrapped position. Panics if its type is not `T`.
    #[inline]
    pub fn get<T: 'static>(&self) -> &T {
        (&*self.handle.0 as &dyn Any)
            .downcast_ref()
            .expect("a position is used only with its own game")
    }

    /// Returns the moves played since the start, in order. The list is empty if moves are not being recorded.
    pub fn moves(&self) -> Vec<Move> {
        let last = self.way.as_ref().and_then(|way| way.0.as_deref());
        let links = std::iter::successors(last, |(_, before)| before.0.as_deref());
        let mut moves: Vec<Move> = links.map(|link| link.0).collect();
        moves.reverse();
        moves
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.handle == other.handle
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.handle.hash(hasher);
    }
}

/// A pair of functions that convert a move to a number and back. They suit a game whose moves are already small
/// numbers. Without these functions, each conversion has to generate the list of legal moves.
pub type Codes<M> = (fn(M) -> Move, fn(Move) -> M);

pub struct Erased<G: Game> {
    pub game: Arc<G>,
    pub codes: Option<Codes<G::Move>>,
    /// Precomputed values of positions, loaded from a file. Once this is set, every new solver for this game looks up
    /// its answers here.
    pub tabulation: OnceLock<Arc<Tabulation<G::Key>>>,
}

impl<G: Erasable> Erased<G> {
    pub fn new(game: Arc<G>, codes: Option<Codes<G::Move>>) -> Self {
        Self { game, codes, tabulation: OnceLock::new() }
    }

    /// Returns a function that converts a move of `position` to its number. In a game without [`Codes`], an illegal
    /// move becomes `Move::MAX`.
    pub fn encoder(&self, position: &G::Position) -> impl Fn(G::Move) -> Move + use<G> {
        let codes = self.codes;
        let legal = self.codes.is_none().then(|| self.game.moves(position));
        move |mv| match codes {
            Some((encode, _)) => encode(mv),
            None => legal
                .iter()
                .flatten()
                .position(|&other| other == mv)
                .map_or(Move::MAX, |at| at as Move),
        }
    }

    /// Converts each move of `line` to its number. The line begins at the position `start`.
    pub fn encode_line(&self, start: &G::Position, line: &[G::Move]) -> Vec<Move> {
        let encode = |position: &mut G::Position, &mv: &G::Move| {
            let code = self.encoder(position)(mv);
            *position = self.game.play(position, mv).into_position();
            Some(code)
        };
        line.iter().scan(start.clone(), encode).collect()
    }

    fn decode(&self, position: &Position, code: Move) -> G::Move {
        self.codes.map_or_else(
            || self.game.moves(position.get())[code as usize],
            |(_, decode)| decode(code),
        )
    }
}

impl<G: Erasable> Game for Erased<G> {
    type Position = Position;
    type Move = Move;
    type Key = Handle;

    fn outcome(&self, position: &Position) -> Option<Score> {
        self.game.outcome(position.get())
    }

    fn moves(&self, position: &Position) -> Moves<Move> {
        let moves = self.game.moves(position.get());
        match self.codes {
            Some((encode, _)) => moves.map(encode),
            None => (0..moves.len() as Move).collect(),
        }
    }

    fn play(&self, position: &Position, mv: Move) -> Step<Position> {
        let step = self.game.play(position.get(), self.decode(position, mv));
        let (mover, lead) = turn_after(&step, position.mover, position.lead);
        let way = position.way.clone().map(|before| MoveList(Some(Arc::new((mv, before)))));
        step.map(|next| Position {
            mover,
            lead,
            way,
            origin: position.origin.clone(),
            ..Position::new(next)
        })
    }

    fn key(&self, position: &Position) -> Handle {
        Handle(Arc::new(self.game.key(position.get())))
    }

    fn win(&self) -> Option<Score> {
        self.game.win()
    }

    fn endless_play(&self, position: &Position) -> Option<Endless> {
        self.game.endless_play(position.get())
    }

    fn heap_bytes(&self, position: &Position) -> Option<usize> {
        let owns_heap = std::mem::needs_drop::<G::Position>();
        let owned = if owns_heap { self.game.heap_bytes(position.get())? } else { 0 };
        // The handle stores the wrapped position itself on the heap, so its size counts too.
        Some(size_of::<G::Position>() + owned)
    }

    fn parts(&self, position: &Position) -> Option<Parts<Position>> {
        Some(self.game.parts(position.get())?.into_iter().map(Position::new).collect())
    }

    fn index_count(&self) -> usize {
        self.game.index_count()
    }

    fn index_of(&self, position: &Position) -> Option<usize> {
        self.game.index_of(position.get())
    }

    fn position_at(&self, index: usize) -> Option<Position> {
        self.game.position_at(index).map(Position::new)
    }

    fn predecessors(&self, position: &Position) -> Option<Moves<Step<Position>>> {
        Some(self.game.predecessors(position.get())?.map(|step| step.map(Position::new)))
    }

    fn bounds(&self, position: &Position) -> Bounds {
        self.game.bounds(position.get())
    }

    fn bounds_for(&self, position: &Position, target: Score) -> Bounds {
        self.game.bounds_for(position.get(), target)
    }

    fn candidates(&self, position: &Position) -> Moves<Move> {
        self.game.candidates(position.get()).map(self.encoder(position.get()))
    }

    fn estimate(&self, position: &Position) -> Score {
        self.game.estimate(position.get())
    }

    fn relaxed(&self, position: &Position, favours_mover: bool) -> Option<Position> {
        self.game.relaxed(position.get(), favours_mover).map(Position::new)
    }
}

impl<G: Erasable + Notation> Notation for Erased<G> {
    fn move_name(&self, position: &Position, mv: Move) -> String {
        self.game.move_name(position.get(), self.decode(position, mv))
    }

    fn draw(&self, position: &Position) -> String {
        self.game.draw(position.get())
    }

    fn read_move(&self, position: &Position, text: &str) -> Option<Result<Move, String>> {
        Some(self.game.read_move(position.get(), text)?.map(|mv| self.encoder(position.get())(mv)))
    }

    fn read_position(&self, text: &str) -> Option<Result<Position, String>> {
        Some(self.game.read_position(text)?.map(|position| Position::of(&*self.game, position)))
    }

    fn write_position(&self, position: &Position) -> Option<String> {
        self.game.write_position(position.get())
    }

    fn draw_labelled(&self, position: &Position, labels: &[(Move, String)]) -> Option<String> {
        let decoded = |(mv, label): &(Move, String)| (self.decode(position, *mv), label.clone());
        self.game.draw_labelled(position.get(), &labels.iter().map(decoded).collect::<Vec<_>>())
    }

    fn describe(&self, position: &Position, mv: Move) -> Option<String> {
        self.game.describe(position.get(), self.decode(position, mv))
    }

    fn picture(&self, position: &Position) -> Option<Picture> {
        self.game.picture(position.get())
    }

    fn players(&self) -> [&str; 2] {
        self.game.players()
    }

    fn to_move(&self, position: &Position) -> usize {
        position.mover
    }

    fn lead(&self, position: &Position) -> Score {
        position.lead
    }
}
