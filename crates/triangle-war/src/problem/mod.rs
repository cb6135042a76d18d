//! The judge's question: who wins?

mod certify;
mod format;
mod generate;

use std::cmp::Ordering;

use game_kit::Notation;
use judge::journal::pairs_word;
use judge::{Allowance, Problem, Root, Searched, Session};
use search::Score;

use crate::hints::Hints;
use crate::lattice::{Lattice, MAX_SIZE, Move};
use crate::rules::{Position, Rules};

/// The problem at one size.
pub struct TriangleWar {
    pub(crate) hints: Hints,
    writes_blocks: bool,
}

impl TriangleWar {
    /// Generated input is in the block form if it `writes_blocks`.
    pub fn new(size: u8, writes_blocks: bool) -> Self {
        Self { hints: Hints::new(size), writes_blocks }
    }

    #[inline]
    pub(crate) fn lattice(&self) -> &Lattice {
        &self.rules().lattice
    }
}

/// The winner, given how the mover's final margin compares with zero.
fn winner(position: &Position, margin: Ordering) -> Option<usize> {
    margin.is_ne().then_some(position.turn ^ usize::from(margin.is_lt()))
}

impl Problem for TriangleWar {
    type Rules = Rules;
    type Hinted<'a> = &'a Hints;
    /// The winner, unless it is a draw.
    type Answer = Option<usize>;

    const NAME: &str = "triangle-war";
    const KEEPS_SOLVER: bool = true;

    #[inline]
    fn rules(&self) -> &Rules {
        &self.hints.rules
    }

    fn start(&self) -> Position {
        self.rules().start()
    }

    fn hinted(&self, _: &Position, _: Allowance<'_>) -> &Hints {
        &self.hints
    }

    fn root<'a>(_: &Self::Hinted<'a>, position: &Position) -> Root<'a, Self> {
        position.open
    }

    fn moves_left(&self, position: &Position) -> u32 {
        position.open.count()
    }

    #[inline]
    fn answer<'a>(
        &self,
        position: &Position,
        open: &Root<'a, Self>,
        session: &mut Session<'_, '_, Self::Hinted<'a>>,
    ) -> Searched<Self, Option<usize>> {
        let (can_tie, lead) = (self.lattice().size.is_multiple_of(2), self.rules().lead(position));
        let mut ends_with =
            |margin: Score| session.ask(|solver| solver.reaches(open, margin - lead));
        let margin = if ends_with(1)? {
            Ordering::Greater
        } else if can_tie && ends_with(0)? {
            Ordering::Equal
        } else {
            Ordering::Less
        };
        Ok(winner(position, margin))
    }

    fn answer_from(&self, position: &Position, value: Score, _: Option<Move>) -> Option<usize> {
        winner(position, (self.rules().lead(position) + value).cmp(&0))
    }

    /// Who drew which line changes nothing ahead, so it is left out.
    fn question(&self, position: &Position) -> String {
        let drawn = self.rules().lines(self.lattice().lines - position.open);
        let names = drawn.into_iter().map(|line| self.rules().move_name(position, line));
        format!("{}:{}", self.lattice().size, pairs_word(names))
    }

    fn from_question(question: &str) -> Option<(Self, Position)> {
        let (size, drawn) = question.split_once(':')?;
        let problem =
            Self::new(size.parse().ok().filter(|size| (1..=MAX_SIZE).contains(size))?, false);
        let position =
            drawn.split_terminator(',').try_fold(problem.start(), |position, name| {
                Some(problem.after(&position, problem.rules().read_move(&position, name)?.ok()?))
            })?;
        Some((problem, position))
    }

    fn moves_to<'a>(
        hints: &Self::Hinted<'a>,
        start: &Position,
        open: &Root<'a, Self>,
    ) -> Vec<Move> {
        hints.rules.lines(start.open - *open).to_vec()
    }

    fn answer_within(
        &self,
        position: &Position,
        lower: Score,
        upper: Score,
    ) -> Option<Option<usize>> {
        let [least, most] = [lower, upper].map(|value| self.answer_from(position, value, None));
        (least == most).then_some(least)
    }
}
