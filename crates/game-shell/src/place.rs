//! The text that identifies a position in a journal, the file of proofs from which a long solve can resume.
//!
//! A position is identified by its *place*: the moves that lead to it from the case (the input position being
//! solved). The journal cannot use `Game::key` for this purpose, because a game's keys may change when a programmer
//! optimises its code.

use search::{Game, OpenQuestion};

use crate::erased::{Move, Position, Rules};
use crate::situation::legal_moves;

const JOB: &str = "job:";
const NO_MOVES: &str = "start";
const OPEN: &str = "open.";

/// Prefixes `place` with the state of an unfinished proof-number search of that position. The result has the form
/// `open.TARGET.PROOF.DISPROOF:PLACE`. `TARGET` is the value being tested, and `PROOF` and `DISPROOF` are the proof
/// and disproof numbers.
pub(crate) fn open_text(
    OpenQuestion { target, proof, disproof }: OpenQuestion,
    place: &str,
) -> String {
    format!("{OPEN}{target}.{proof}.{disproof}:{place}")
}

/// Parses the output of [`open_text`]. Returns `None` for any other text.
pub(crate) fn read_open(text: &str) -> Option<(OpenQuestion, &str)> {
    let (numbers, place) = text.strip_prefix(OPEN)?.split_once(':')?;
    let [target, proof, disproof] = numbers.split('.').collect::<Vec<_>>()[..] else { return None };
    Some((
        OpenQuestion {
            target: target.parse().ok()?,
            proof: proof.parse().ok()?,
            disproof: disproof.parse().ok()?,
        },
        place,
    ))
}

/// Joins move names that are pairs of numbers into one string without spaces. For example, the names `(3,4)` and
/// `(0,1)` become `3-4,0-1`. The names `3 4` and `0 1` give the same string.
pub fn pairs_word(names: impl Iterator<Item = String>) -> String {
    let pair = |name: String| name.trim_matches(['(', ')']).replace([',', ' '], "-");
    names.map(pair).collect::<Vec<_>>().join(",")
}

/// The moves that lead from a case (an input position) to another position. Examples of a place in a journal are
/// `start`, `3-3,2-2`, `only-x:3-3` and `job:3-3`.
#[derive(Clone)]
pub struct Place {
    /// True if the place comes from the `split` command, which divides a proof into jobs for parallel workers.
    ///
    /// If so, `moves` keeps the order in which `split` played the moves. `split` has divided every earlier position
    /// on this path into smaller jobs.
    pub is_job: bool,
    /// Names the rules under which the moves are played. `None` means the real rules. A name such as `only-x` means a
    /// variant that handicaps one player (see `Game::relaxed`).
    pub variant: Option<String>,
    pub moves: Vec<Move>,
}

impl Place {
    pub const START: Self = Self { is_job: false, variant: None, moves: Vec::new() };

    pub fn after(moves: &[impl Copy + Into<Move>]) -> Self {
        Self { is_job: false, variant: None, moves: moves.iter().map(|&mv| mv.into()).collect() }
    }

    pub(crate) fn job(moves: &[Move]) -> Self {
        Self { is_job: true, ..Self::after(moves) }
    }

    /// Formats the place for a journal. `words` has the text of each move, from [`MoveWords::words`].
    pub fn text(&self, words: &[String]) -> String {
        let job = if self.is_job { JOB } else { "" };
        let variant =
            self.variant.as_ref().map(|variant| format!("{variant}:")).unwrap_or_default();
        format!(
            "{job}{variant}{}",
            if words.is_empty() { NO_MOVES.into() } else { words.join(",") }
        )
    }
}

/// How a journal writes moves.
pub enum MoveWords {
    /// Each move is written as the name that it has in the starting position. This works only if every move that is
    /// legal later is also legal in the starting position.
    Named(Vec<(Move, String)>),
    /// Each move is written as its index in the list of legal moves, counting from 1. This works for any game.
    Numbered,
}

impl MoveWords {
    pub fn named(rules: &Rules, start: &Position) -> Self {
        let named = |mv: Move| (mv, pairs_word([rules.move_name(start, mv)].into_iter()));
        Self::Named(legal_moves(rules, start).into_iter().map(named).collect())
    }

    /// Plays `moves` from `start`. Returns the text of each move and the final position, or `None` if a move is
    /// illegal.
    pub fn words<G: Game<Move = Move> + ?Sized>(
        &self,
        game: &G,
        start: &G::Position,
        moves: &[Move],
    ) -> Option<(Vec<String>, G::Position)> {
        let mut position = start.clone();
        let mut words = Vec::new();
        for &mv in moves {
            let index = legal_moves(game, &position).iter().position(|&legal| legal == mv)?;
            words.push(match self {
                Self::Named(names) => names.iter().find(|named| named.0 == mv)?.1.clone(),
                Self::Numbered => (index + 1).to_string(),
            });
            position = game.play(&position, mv).into_position();
        }
        Some((words, position))
    }

    /// Parses `text` as a place, and plays its moves from `start`. Returns the place and the final position, or
    /// `None` if a move is illegal.
    pub fn read<G: Game<Move = Move> + ?Sized>(
        &self,
        game: &G,
        start: &G::Position,
        text: &str,
    ) -> Option<(Place, G::Position)> {
        let rest = text.strip_prefix(JOB).unwrap_or(text);
        let (variant, words) = rest
            .split_once(':')
            .map_or((None, rest), |(variant, words)| (Some(variant.into()), words));
        let mut position = start.clone();
        let mut moves = Vec::new();
        for word in words.split(',').filter(|_| words != NO_MOVES) {
            // A variant of the rules ignores one player's wins, so play may continue after the real game has ended.
            let legal = if variant.is_some() {
                game.moves(&position)
            } else {
                legal_moves(game, &position)
            };
            let mv = match self {
                Self::Named(names) => names
                    .iter()
                    .find(|named| named.1 == word)
                    .map(|named| named.0)
                    .filter(|mv| legal.contains(mv))?,
                Self::Numbered => *legal.get(word.parse::<usize>().ok()?.checked_sub(1)?)?,
            };
            position = game.play(&position, mv).into_position();
            moves.push(mv);
        }
        Some((Place { is_job: rest != text, variant, moves }, position))
    }
}
