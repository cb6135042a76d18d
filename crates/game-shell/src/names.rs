//! Validation of move names. When a user types a name that the program printed, the name must select the same move.

use crate::notation::Notation;
use crate::text::{clipped, visible};

/// The keyword for the starting position. An input line normally lists the moves played so far. The starting position
/// needs a keyword because its list is empty, and blank lines are skipped.
pub const START: &str = "start";
/// The keyword that begins an input line of the form `position TEXT`.
pub const POSITION: &str = "position";

/// The reason why a move's name would not be read back as that move if a user typed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameFault {
    /// The name contains a newline, a tab or another control character.
    #[error("it has a control character")]
    ControlCharacter,
    /// The name begins or ends with whitespace.
    #[error("it begins or ends with whitespace, which is ignored in input")]
    BlankAtAnEnd,
    /// The name contains `;`, which separates moves.
    #[error("`;` separates two moves")]
    Semicolon,
    /// The name contains only text that the parser skips: whitespace, commas, parentheses, or a player's name
    /// followed by a colon.
    #[error("it has nothing but spaces, commas, parentheses or a player prefix such as `A:`")]
    NoWord,
    /// The name is `start`, which stands for the starting position.
    #[error("`start` means the position before any move")]
    Start,
    /// The name has the form `position TEXT`, so it would be read as a position instead of a move. This is a fault
    /// only if the game implements `Notation::read_position`.
    #[error("input that begins with `position` is read as a position, not a move")]
    Position,
}

impl NameFault {
    /// Returns the fault in `name`, if any. Prefer `fault_in_name` if a game is available, because this function has
    /// two limits:
    ///
    /// - It always rejects `position TEXT`, even though some games allow that name.
    /// - It accepts a bare player prefix, such as `x:`, because it does not know the players' names.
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

    /// Returns the complete error message for a move called `name`.
    pub fn sentence(self, name: &str) -> String {
        format!("the move `{}` cannot be typed back, since {self}; rename it", clipped(name, 40))
    }
}

/// Returns the reason why `name` cannot be used as the name of a move in `game`, or `None` if the name is usable.
pub fn fault_in_name<N: Notation + ?Sized>(game: &N, name: &str) -> Option<NameFault> {
    match NameFault::of(name) {
        Some(NameFault::Position) => {
            game.read_position(position_text(name)?).map(|_| NameFault::Position)
        }
        None => words(game, name).next().is_none().then_some(NameFault::NoWord),
        fault => fault,
    }
}

/// Returns `TEXT` if the line has the form `position TEXT`.
pub fn position_text(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix(POSITION)?.strip_prefix(char::is_whitespace)
}

fn separates_words(character: char) -> bool {
    character.is_whitespace() || matches!(character, '(' | ')' | ',')
}

/// Splits the moves that a user typed into words, and drops any player prefix such as `x:`.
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
