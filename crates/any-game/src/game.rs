//! Implements `Game` and `Notation` by querying the user's rules program.
//!
//! A position is a sorted list of *parts*. Each part is a string that the rules program understands. Normally the whole
//! position is one part. But in an impartial game (one where both players have the same moves, such as Nim), a move may
//! split a position into independent parts. The program is then asked about each part separately.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use game_kit::Notation;
use rustc_hash::FxBuildHasher;
use search::{Endless, Game, Moves, Parts, Score, Step};

use crate::protocol::{Header, Position, Reply, Text, check_position};
use crate::replies::Replies;

pub struct AnyGame {
    header: Header,
    replies: Mutex<Replies>,
}

/// A move in one part of a position. `part` is the index of that part. `place` is the index of the move in the list of
/// moves that the rules program gave for that part.
#[derive(Clone, Copy, Eq)]
pub struct Move {
    part: u32,
    place: u32,
    /// A hash of the move's name.
    name: u64,
}

/// Compares moves by `part` and `name`, and ignores `place`. This lets the search recognise the same move in different
/// positions, so that its move ordering can learn which moves are often good.
impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (self.part, self.name) == (other.part, other.name)
    }
}

impl AnyGame {
    pub fn new(header: Header, replies: Replies) -> Self {
        Self { header, replies: replies.into() }
    }

    /// Locks the cache of replies, even if the mutex is poisoned. An error in the rules program poisons the mutex,
    /// because the error unwinds the stack while the lock is held. The cache is still valid afterwards.
    fn replies(&self) -> MutexGuard<'_, Replies> {
        self.replies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reply(&self, part: &Text) -> Arc<Reply> {
        self.replies().get(part)
    }
}

impl Game for AnyGame {
    type Position = Position;
    type Move = Move;
    type Key = Position;

    fn outcome(&self, position: &Position) -> Option<Score> {
        // The game is over when every part is finished. The fold returns the outcome of the last part, or a loss if
        // there are no parts. Only an impartial game can have several parts. In such a game every finished part is a
        // loss for the player to move, so it does not matter which part is last.
        position.iter().try_fold(-self.header.win.unwrap_or(1), |_, part| self.reply(part).outcome)
    }

    fn moves(&self, position: &Position) -> Moves<Move> {
        let mut moves = Moves::new();
        for (part, text) in (0..).zip(position) {
            // Skip a part that equals the previous one, since its moves would be duplicates.
            if !position[..part as usize].ends_with(std::slice::from_ref(text)) {
                let reply = self.reply(text);
                let numbered = (0..).zip(reply.moves());
                moves.extend(numbered.map(|(place, mv)| Move {
                    part,
                    place,
                    name: FxBuildHasher.hash_one(&mv.name),
                }));
            }
        }
        moves
    }

    fn play(&self, position: &Position, Move { part, place, .. }: Move) -> Step<Position> {
        let reply = self.replies().get_to_play(&position[part as usize], place as usize);
        let mv = &reply.moves()[place as usize];
        let mut next = position.clone();
        next.remove(part as usize);
        next.extend(mv.to.iter().cloned());
        next.sort_unstable();
        if mv.again { Step::again(next) } else { Step::turn(next) }.scoring(mv.points)
    }

    fn key(&self, position: &Position) -> Position {
        position.clone()
    }

    fn win(&self) -> Option<Score> {
        self.header.win
    }

    fn endless_play(&self, _: &Position) -> Option<Endless> {
        self.header.repeats.then_some(Endless::Draw)
    }

    fn parts(&self, position: &Position) -> Option<Parts<Position>> {
        self.header.impartial.then(|| position.iter().map(|part| [part.clone()].into()).collect())
    }
}

impl Notation for AnyGame {
    fn move_name(&self, position: &Position, Move { part, place, .. }: Move) -> String {
        let text = &position[part as usize];
        let reply = self.replies().get_with_move(text, place as usize);
        let name = reply.moves()[place as usize].name.to_string();
        if position.len() == 1 { name } else { format!("{name} in {text}") }
    }

    fn draw(&self, position: &Position) -> String {
        let drawn = |part: &Text| match &self.reply(part).draw[..] {
            [] => part.to_string(),
            lines => lines.join("\n").trim_end_matches('\n').into(),
        };
        let parts: Vec<String> = position.iter().map(drawn).collect();
        parts.join(if parts.iter().any(|part| part.contains('\n')) { "\n+\n" } else { " + " })
            + "\n"
    }

    fn read_position(&self, text: &str) -> Option<Result<Position, String>> {
        let parts = serde_json::from_str(text).ok().filter(|_| self.header.impartial);
        let mut parts: Vec<Text> = parts.unwrap_or(vec![text.into()]);
        parts.sort_unstable();
        Some(parts.iter().try_for_each(|part| check_position(part)).map(|()| parts.into()))
    }

    fn write_position(&self, position: &Position) -> Option<String> {
        match &position[..] {
            [text] => Some(text.to_string()),
            parts => serde_json::to_string(parts).ok(),
        }
    }
}
