//! Positions and values as a journal writes them. None of it depends on how a game is tuned.

use game_kit::Notation;
use search::{Bounds, Game, Score};

use crate::problem::{Position, Problem, Root};

const JOB: &str = "job:";
const NO_MOVES: &str = "start";

/// `3-4,0-1`, for the names `(3,4)` and `(0,1)`, or `3 4` and `0 1`.
pub fn pairs_word(names: impl Iterator<Item = String>) -> String {
    let pair = |name: String| name.trim_matches(['(', ')']).replace([',', ' '], "-");
    names.map(pair).collect::<Vec<_>>().join(",")
}

/// The whole question of a case.
pub(super) fn question<P: Problem>(problem: &P, position: &Position<P>) -> String {
    format!("{}:{}", P::NAME, problem.question(position))
}

/// The moves from a case to some position. In all three games, a move that is legal later is legal at the start.
#[derive(Clone)]
pub(super) struct Place<M> {
    /// Are the moves in the order of a plan, so that each position on the way was divided into jobs?
    pub is_job: bool,
    pub variant: Option<String>,
    pub moves: Vec<M>,
}

/// The names of a case's moves. Unlike the problem, a listener on another thread can own them.
pub(super) struct Names<M>(Vec<(M, String)>);

impl<M: Copy + Eq> Names<M> {
    pub fn new<N: Notation<Move = M>>(rules: &N, start: &N::Position) -> Self {
        let named = |mv: M| (mv, pairs_word([rules.move_name(start, mv)].into_iter()));
        let moves =
            rules.outcome(start).map_or_else(|| rules.moves(start).to_vec(), |_| Vec::new());
        Self(moves.into_iter().map(named).collect())
    }

    /// `start`, `3-3,2-2`, `only-x:3-3` or `job:3-3`.
    pub fn write(&self, Place { is_job, variant, moves }: &Place<M>) -> String {
        let name =
            |mv: &M| self.0.iter().find(|named| named.0 == *mv).map_or("?", |named| &named.1);
        let moves = moves.iter().map(name).collect::<Vec<_>>().join(",");
        format!(
            "{}{}{}",
            if *is_job { JOB } else { "" },
            variant.as_ref().map(|variant| format!("{variant}:")).unwrap_or_default(),
            if moves.is_empty() { NO_MOVES } else { &moves },
        )
    }

    pub fn read(&self, text: &str) -> Option<Place<M>> {
        let rest = text.strip_prefix(JOB).unwrap_or(text);
        let (variant, moves) =
            rest.split_once(':').map_or((None, rest), |(variant, moves)| (Some(variant), moves));
        let mv = |name: &str| self.0.iter().find(|named| named.1 == name).map(|named| named.0);
        let moves = if moves == NO_MOVES {
            Vec::new()
        } else {
            moves.split(',').map(mv).collect::<Option<_>>()?
        };
        Some(Place { is_job: rest != text, variant: variant.map(String::from), moves })
    }
}

impl<M: Copy + Eq> Place<M> {
    pub fn job(moves: &[M]) -> Self {
        Self { is_job: true, variant: None, moves: moves.to_vec() }
    }

    /// The way from `start` to `board`. It is played through, so that a wrong one cannot make a false line.
    pub fn of<'a, P>(game: &P::Hinted<'a>, start: &Position<P>, board: &Root<'a, P>) -> Option<Self>
    where
        P: Problem<Rules: Game<Move = M>>,
    {
        let (variant, moves) =
            (P::variant(board).map(String::from), P::moves_to(game, start, board));
        Some(Self { is_job: false, variant, moves })
            .filter(|place| place.board::<P>(game, &P::root(game, start)).as_ref() == Some(board))
    }

    /// Where the moves lead from `root`, if they are legal.
    pub fn board<'a, P>(&self, game: &P::Hinted<'a>, root: &Root<'a, P>) -> Option<Root<'a, P>>
    where
        P: Problem<Rules: Game<Move = M>>,
    {
        let root = self
            .variant
            .as_ref()
            .map_or(Some(root.clone()), |name| P::in_variant(game, root, name))?;
        played(game, root, &self.moves)
    }
}

/// The position after `moves`, if each is legal.
pub(super) fn played<G: Game>(
    game: &G,
    start: G::Position,
    moves: &[G::Move],
) -> Option<G::Position> {
    moves.iter().try_fold(start, |position, mv| {
        let is_legal = game.outcome(&position).is_none() && game.moves(&position).contains(mv);
        is_legal.then(|| game.play(&position, *mv).into_position())
    })
}

/// The search's score for a value of 1. Every value is a multiple of it.
#[derive(Clone, Copy)]
pub(super) struct Unit(pub Score);

impl Unit {
    pub fn of(problem: &impl Problem) -> Self {
        Self(problem.rules().win().unwrap_or(1))
    }

    pub fn values(self, scores: Bounds) -> Bounds {
        Bounds::new(
            scores.lower().map_or(Score::MIN, |lower| -(-lower).div_euclid(self.0)),
            scores.upper().map_or(Score::MAX, |upper| upper.div_euclid(self.0)),
        )
    }

    pub fn scores(self, values: Bounds) -> Bounds {
        let score = |value: Score| {
            value.saturating_mul(self.0).clamp(-search::MAX_SCORE, search::MAX_SCORE)
        };
        Bounds::new(
            values.lower().map_or(Score::MIN, score),
            values.upper().map_or(Score::MAX, score),
        )
    }
}
