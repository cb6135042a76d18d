//! A game with its types erased, so that all above the solver is compiled once and not for each game.
//!
//! An erased game is one more [`Game`]. Its positions and keys are handles to the real ones, and its moves are numbers.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use search::{Bounds, Endless, Game, Moves, Parts, Score, Step, Tabulation};

use crate::notation::Notation;
use crate::picture::Picture;
use crate::situation::turn_after;

/// A move's place in `moves`, or its own number if the game has [`Codes`].
pub type Move = u32;

/// Any game with its notation.
pub type Rules = dyn Notation<Position = Position, Move = Move, Key = Handle> + Send + Sync;

/// All that erasing asks of a game.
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

/// `Eq` and `Hash` in a form that a trait object can have.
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

/// A position or a key of any type.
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

/// A game's own position need not know whose turn it is or what the score is, so those are counted along the way.
#[derive(Clone)]
pub struct Position {
    handle: Handle,
    mover: usize,
    lead: Score,
    /// The moves from the start, if they are kept.
    way: Option<MoveList>,
    /// The text that the start was read from, unless it is the game's own.
    origin: Option<Arc<String>>,
}

/// The last move, and the way to the position before it. Positions on one line of play share their links.
#[derive(Clone, Default)]
struct MoveList(Option<Arc<(Move, MoveList)>>);

impl Drop for MoveList {
    /// Frees the links in a loop, since a recursion would overflow the stack after a long game.
    fn drop(&mut self) {
        while let Some((_, mut before)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = before.0.take();
        }
    }
}

impl Position {
    /// A position that is only searched, and never shown.
    #[inline]
    pub fn new(position: impl Eq + Hash + Send + Sync + 'static) -> Self {
        Self { handle: Handle(Arc::new(position)), mover: 0, lead: 0, way: None, origin: None }
    }

    /// A position of these `rules`.
    #[inline]
    pub fn of<N: Erasable + Notation>(rules: &N, position: N::Position) -> Self {
        Self {
            mover: rules.to_move(&position) % 2,
            lead: rules.lead(&position),
            ..Self::new(position)
        }
    }

    /// The same position as the start of a game, so that all that follow it know their [`moves`](Self::moves).
    #[must_use]
    pub fn into_start(self, origin: Option<String>) -> Self {
        Self { way: Some(MoveList::default()), origin: origin.map(Arc::new), ..self }
    }

    /// The same position, from which all that follow know their [`moves`](Self::moves), if they do not already.
    #[must_use]
    pub fn keeping_moves(self) -> Self {
        if self.way.is_some() { self } else { self.into_start(None) }
    }

    /// The game's own position, with its type erased.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    pub fn origin(&self) -> Option<&str> {
        self.origin.as_deref().map(String::as_str)
    }

    /// The same position for a search, which has no use for the moves that led to it.
    #[must_use]
    pub fn without_moves(&self) -> Self {
        Self { handle: self.handle.clone(), way: None, origin: None, ..*self }
    }

    /// The game's own position.
    #[inline]
    pub fn get<T: 'static>(&self) -> &T {
        (&*self.handle.0 as &dyn Any)
            .downcast_ref()
            .expect("a position is used only with its own game")
    }

    /// The moves from the start.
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

/// For a game whose moves are small numbers already: the number of a move, and the move with a number.
pub type Codes<M> = (fn(M) -> Move, fn(Move) -> M);

pub struct Erased<G: Game> {
    pub game: Arc<G>,
    pub codes: Option<Codes<G::Move>>,
    /// Values that were stored, for all the solvers of this game.
    pub tabulation: OnceLock<Arc<Tabulation<G::Key>>>,
}

impl<G: Erasable> Erased<G> {
    pub fn new(game: Arc<G>, codes: Option<Codes<G::Move>>) -> Self {
        Self { game, codes, tabulation: OnceLock::new() }
    }

    /// The numbers of some moves of `position`. One that is not legal gets a number that no move has.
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

    /// The numbers of the moves of a line of play from `start`.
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
        // The handle keeps the game's own position on the heap too.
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
