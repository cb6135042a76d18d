//! Which names a move may have. A name that is printed has to play the same move when it is typed back.

use crate::notation::Notation;
use crate::text::{clipped, visible};

/// The line of input for the position before any move, since a blank line is skipped.
pub const START: &str = "start";
/// The word before a position that is given as text, and not as moves.
pub const POSITION: &str = "position";

/// Why a move's name could not be typed back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameFault {
    /// It has a line end, a tab or another character that is not printed as it is.
    #[error("it has a control character")]
    ControlCharacter,
    /// It begins or ends with a blank.
    #[error("a blank at either end of a name is dropped")]
    BlankAtAnEnd,
    /// It has a `;`.
    #[error("`;` separates two moves")]
    Semicolon,
    /// It has nothing but blanks, commas and round brackets, or a player's name with a colon.
    #[error("it has only what may stand between moves")]
    NoWord,
    /// It is `start`.
    #[error("`start` means the position before any move")]
    Start,
    /// Its first word is `position`, and more follows. That is a fault only in a game that reads positions.
    #[error("`position` begins the text of a position")]
    Position,
}

impl NameFault {
    /// What is wrong with `name`, in a game that reads positions.
    pub fn of(name: &str) -> Option<Self> {
        let is_plain = name.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
        if !is_plain && visible(name) != name {
            Some(Self::ControlCharacter)
        } else if name.trim() != name {
            Some(Self::BlankAtAnEnd)
        } else if name.contains(';') {
            Some(Self::Semicolon)
        } else if name.chars().all(separates_words) {
            Some(Self::NoWord)
        } else if name == START {
            Some(Self::Start)
        } else {
            position_text(name).map(|_| Self::Position)
        }
    }

    /// The whole error for a move with this `name`.
    pub fn sentence(self, name: &str) -> String {
        format!("the move `{}` cannot be typed back, since {self}; rename it", clipped(name, 40))
    }
}

/// What is wrong with `name` for a move of this `game`.
pub fn fault_in_name<N: Notation + ?Sized>(game: &N, name: &str) -> Option<NameFault> {
    match NameFault::of(name) {
        Some(NameFault::Position) => {
            game.read_position(position_text(name)?).map(|_| NameFault::Position)
        }
        None => words(game, name).next().is_none().then_some(NameFault::NoWord),
        fault => fault,
    }
}

/// The `TEXT` of a line `position TEXT`.
pub fn position_text(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix(POSITION)?.strip_prefix(char::is_whitespace)
}

fn separates_words(character: char) -> bool {
    character.is_whitespace() || matches!(character, '(' | ')' | ',')
}

/// The words of some moves. A player's name and a colon before a word are left out.
pub(crate) fn words<'t, N: Notation + ?Sized>(
    game: &N,
    text: &'t str,
) -> impl Iterator<Item = &'t str> {
    let without_player = |word: &'t str| match word.split_once(':') {
        Some((player, rest)) if game.players().contains(&player) => rest,
        _ => word,
    };
    text.split(separates_words).map(without_player).filter(|word| !word.is_empty())
}
