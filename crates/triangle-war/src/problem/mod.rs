//! The judge's question: who wins?

mod certify;
mod format;
mod generate;

use game_kit::Notation;
use game_kit::journal::{Place, pairs_word};
use game_kit::solving::{Allowance, AnswerOf, CaseOf, Problem, Question, Root};
use judge::Format;

use crate::hints::Hints;
use crate::lattice::{Lattice, Move};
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

    /// The player that `answer` says wins, unless it is a draw.
    #[inline]
    fn winner(&self, position: &Position, answer: &AnswerOf<Self>) -> Option<usize> {
        let margin = self.rules().lead(position) + answer.value();
        (margin != 0).then_some(position.turn ^ usize::from(margin < 0))
    }
}

impl Problem for TriangleWar {
    type Rules = Rules;
    type Hinted<'a> = &'a Hints;

    const KEEPS_SOLVER: bool = true;

    fn name(&self) -> &str {
        Self::STATEMENT.name
    }

    #[inline]
    fn rules(&self) -> &Rules {
        &self.hints.rules
    }

    fn start(&self) -> Position {
        self.rules().start()
    }

    fn hinted(&self, _: &Position, _: &mut Allowance<'_>) -> &Hints {
        &self.hints
    }

    fn root<'a>(_: &Self::Hinted<'a>, position: &Position) -> Root<'a, Self> {
        position.open
    }

    fn moves_left(&self, position: &Position) -> u32 {
        position.open.count()
    }

    #[inline]
    fn question(&self, position: &Position) -> Question {
        Question::Winner {
            lead: self.rules().lead(position),
            can_tie: self.lattice().size.is_multiple_of(2),
        }
    }

    #[inline]
    fn write_answer(&self, case: &CaseOf<Self>, answer: &AnswerOf<Self>, out: &mut String) {
        let winner = self.winner(&case.position, answer);
        out.push_str("Game ");
        out.push_str(itoa::Buffer::new().format(case.number));
        out.push_str(winner.map_or(": Draw.", |winner| [": A wins.", ": B wins."][winner]));
    }

    /// Who drew which line changes nothing ahead, so it is left out.
    fn case_word(&self, position: &Position) -> String {
        let drawn = self.rules().lines(self.lattice().lines - position.open);
        let names = drawn.into_iter().map(|line| self.rules().move_name(position, line));
        format!("{}:{}", self.lattice().size, pairs_word(names))
    }

    fn place_of<'a>(
        hints: &Self::Hinted<'a>,
        start: &Position,
        open: &Root<'a, Self>,
    ) -> Option<Place<Move>> {
        Some(Place::after(&hints.rules.lines(start.open - *open)))
    }
}
