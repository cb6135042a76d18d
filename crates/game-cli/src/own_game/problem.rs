//! A user's game as a problem: the value and the first best move of any position that follows its start.

use std::fmt::Write;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use game_kit::journal::{MoveWords, Place};
use game_kit::solving::{Allowance, AnswerOf, CaseOf, Problem, Question, Root};
use game_kit::text::{is_infinite, signed};
use game_kit::{Notation, Picture};
use search::{Game, Length, Moves, Score, Step};

use super::identity::{escaped, fingerprint};

/// All that [`run`](crate::run) asks of a game.
pub(super) trait Playable:
    Notation<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send> + Sync + 'static
{
}

impl<G: Notation<Position: Eq + Hash + Send + Sync, Move: Send + Sync, Key: Send> + Sync + 'static>
    Playable for G
{
}

/// It is also a game itself: the user's, with positions that know how they were reached.
pub(super) struct OwnGame<G: Game> {
    pub game: G,
    start: G::Position,
    /// The program's name and its options, as a journal has them.
    name: String,
    options: String,
    fingerprint: OnceLock<u64>,
}

/// A user's position need not know whose turn it is or what the score is, so those are counted from the start.
#[derive(Clone)]
pub(super) struct Reached<P, M> {
    pub position: P,
    mover: usize,
    lead: Score,
    way: Way<M>,
}

/// The last move, and the way to the position before it. Positions on one line of play share their links.
#[derive(Clone)]
struct Way<M>(Option<Arc<(M, Way<M>)>>);

impl<M> Drop for Way<M> {
    /// Frees the links in a loop, since a recursion would overflow the stack after a long game.
    fn drop(&mut self) {
        while let Some((_, mut before)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = before.0.take();
        }
    }
}

type At<G> = Reached<<G as Game>::Position, <G as Game>::Move>;

impl<G: Playable> OwnGame<G> {
    pub fn new(name: &str, options: String, game: G, start: G::Position) -> Self {
        Self { game, start, name: escaped(name), options, fingerprint: OnceLock::new() }
    }
}

impl<G: Playable> Problem for OwnGame<G> {
    type Rules = Self;
    type Hinted<'a> = &'a G;

    const HAS_JUDGE: bool = false;
    const KEEPS_SOLVER: bool = true;

    fn name(&self) -> &str {
        &self.name
    }

    fn rules(&self) -> &Self {
        self
    }

    fn start(&self) -> At<G> {
        let Self { game, start, .. } = self;
        Reached {
            position: start.clone(),
            mover: game.to_move(start) % 2,
            lead: game.lead(start),
            way: Way(None),
        }
    }

    fn hinted(&self, _: &At<G>, _: &mut Allowance<'_>) -> &G {
        &self.game
    }

    fn root<'a>(_: &Self::Hinted<'a>, at: &At<G>) -> Root<'a, Self> {
        at.position.clone()
    }

    fn moves_left(&self, _: &At<G>) -> u32 {
        u32::MAX
    }

    fn question(&self, _: &At<G>) -> Question {
        Question::BestMove
    }

    fn write_answer(&self, case: &CaseOf<Self>, answer: &AnswerOf<Self>, out: &mut String) {
        let now = self.situation(&case.position);
        let next = answer
            .best_move
            .map_or("the game is over".into(), |mv| format!("best move {}", now.move_name(mv)));
        let value = now.result(answer.value());
        let value = if is_infinite(value) { signed(value) } else { value.to_string() };
        let _ = write!(out, "value {value} for {}; {next}", now.who());
    }

    fn case_word(&self, at: &At<G>) -> String {
        let links = std::iter::successors(at.way.0.as_deref(), |(_, before)| before.0.as_deref());
        let mut moves: Vec<G::Move> = links.map(|link| link.0).collect();
        moves.reverse();
        let (words, _) = MoveWords::Numbered
            .words(&self.game, &self.start, &moves)
            .expect("the moves were played");
        let fingerprint = self.fingerprint.get_or_init(|| fingerprint(&self.game, &self.start));
        format!("{}:{fingerprint:016x}:{}", self.options, Place::after(&moves).text(&words))
    }

    fn move_words(&self, _: &At<G>) -> MoveWords<G::Move> {
        MoveWords::Numbered
    }
}

impl<G: Playable> Game for OwnGame<G> {
    type Position = At<G>;
    type Move = G::Move;
    type Key = G::Key;

    fn outcome(&self, at: &At<G>) -> Option<Score> {
        self.game.outcome(&at.position)
    }

    fn moves(&self, at: &At<G>) -> Moves<G::Move> {
        self.game.moves(&at.position)
    }

    fn play(&self, at: &At<G>, mv: G::Move) -> Step<At<G>> {
        let step = self.game.play(&at.position, mv);
        let lead = at.lead.saturating_add(step.points());
        let (mover, lead) = if step.moves_again() {
            (at.mover, lead)
        } else {
            (1 - at.mover, lead.saturating_neg())
        };
        step.map(|position| Reached {
            position,
            mover,
            lead,
            way: Way(Some(Arc::new((mv, at.way.clone())))),
        })
    }

    fn key(&self, at: &At<G>) -> G::Key {
        self.game.key(&at.position)
    }
    fn play_length(&self, at: &At<G>) -> Length {
        self.game.play_length(&at.position)
    }
}

impl<G: Playable> Notation for OwnGame<G> {
    fn move_name(&self, at: &At<G>, mv: G::Move) -> String {
        self.game.move_name(&at.position, mv)
    }

    fn draw(&self, at: &At<G>) -> String {
        self.game.draw(&at.position)
    }

    fn read_move(&self, at: &At<G>, text: &str) -> Option<Result<G::Move, String>> {
        self.game.read_move(&at.position, text)
    }

    fn draw_labelled(&self, at: &At<G>, labels: &[(G::Move, String)]) -> Option<String> {
        self.game.draw_labelled(&at.position, labels)
    }

    fn describe(&self, at: &At<G>, mv: G::Move) -> Option<String> {
        self.game.describe(&at.position, mv)
    }

    fn picture(&self, at: &At<G>) -> Option<Picture> {
        self.game.picture(&at.position)
    }

    fn players(&self) -> [&str; 2] {
        self.game.players()
    }

    fn to_move(&self, at: &At<G>) -> usize {
        at.mover
    }

    fn lead(&self, at: &At<G>) -> Score {
        at.lead
    }

    fn win(&self) -> Option<Score> {
        self.game.win()
    }
}
