//! How a journal says where a position is: by the moves that lead to it from the case. Unlike keys, those stay the
//! same when a game is tuned.

use search::{Game, OpenQuestion};

use crate::erased::{Move, Position, Rules};
use crate::situation::legal_moves;

const JOB: &str = "job:";
const NO_MOVES: &str = "start";
const OPEN: &str = "open.";

/// The text of a place, with how far proof-number search has come there: `open.TARGET.PROOF.DISPROOF:3-3`.
pub(crate) fn open_text(
    OpenQuestion { target, proof, disproof }: OpenQuestion,
    place: &str,
) -> String {
    format!("{OPEN}{target}.{proof}.{disproof}:{place}")
}

/// Undoes [`open_text`].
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

/// `3-4,0-1`, for the names `(3,4)` and `(0,1)`, or `3 4` and `0 1`.
pub fn pairs_word(names: impl Iterator<Item = String>) -> String {
    let pair = |name: String| name.trim_matches(['(', ')']).replace([',', ' '], "-");
    names.map(pair).collect::<Vec<_>>().join(",")
}

/// The way from a case to some position. It is written as `start`, `3-3,2-2`, `only-x:3-3` or `job:3-3`.
#[derive(Clone)]
pub struct Place {
    /// Is it a job's? Then the moves are in the order of a plan, which divided each position on the way into jobs.
    pub is_job: bool,
    /// The name of the relaxed rules that the moves are played by, if they are not played by the real ones.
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

    /// The place as a journal has it, given the `words` for its moves.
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

/// How moves are written.
pub enum MoveWords {
    /// By the names that they have at the start, for a game in which no move becomes legal later.
    Named(Vec<(Move, String)>),
    /// By their places in each position's list of moves, from 1. That suits any game.
    Numbered,
}

impl MoveWords {
    pub fn named(rules: &Rules, start: &Position) -> Self {
        let named = |mv: Move| (mv, pairs_word([rules.move_name(start, mv)].into_iter()));
        Self::Named(legal_moves(rules, start).into_iter().map(named).collect())
    }

    /// The word for each of `moves`, and the position after them, if they are legal from `start`.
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

    /// The place that `text` names, and the position there, if its moves are legal from `start`.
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
            // A relaxed game goes on where the real one would be won by the player whose wins do not count.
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
