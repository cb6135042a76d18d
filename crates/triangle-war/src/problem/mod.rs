//! Triangle War as a contest problem: given the lines drawn so far, which player wins with perfect play?

mod certify;
mod format;
mod generate;

use std::sync::Arc;

use game_shell::notation::Notation;
use game_shell::place::{Place, pairs_word};
use game_shell::problem::{Allowance, Kept};
use game_shell::question::Question;
use judge::{Answer, Problem, Root};

use crate::hints::Hints;
use crate::lattice::Lattice;
use crate::rules::{Position, Rules};

/// The contest problem Triangle War, for one board size.
#[derive(Clone)]
pub struct TriangleWar {
    pub(crate) hints: Arc<Hints>,
    writes_blocks: bool,
}

impl TriangleWar {
    /// Creates the problem for a board with `size` triangles along each side.
    ///
    /// If `writes_blocks` is true, generated input uses the block form of ZOJ and UVa.
    pub fn new(size: u8, writes_blocks: bool) -> Self {
        Self { hints: Arc::new(Hints::new(size)), writes_blocks }
    }

    #[inline]
    pub(crate) fn lattice(&self) -> &Lattice {
        &self.rules().lattice
    }

    /// Returns the winner according to `answer`: 0 for A, 1 for B, or `None` for a draw.
    #[inline]
    fn winner(&self, position: &Position, answer: &Answer) -> Option<usize> {
        let margin = self.rules().lead(position) + answer.value();
        (margin != 0).then_some(position.turn ^ usize::from(margin < 0))
    }
}

impl Problem for TriangleWar {
    type Rules = Rules;
    type Hinted = Hints;

    const NAME: &str = "triangle-war";
    const KEPT: Kept = Kept::Proofs;

    #[inline]
    fn rules(&self) -> &Rules {
        &self.hints.rules
    }

    fn start(&self) -> Position {
        self.rules().start()
    }

    fn hinted(&self, _: &Position, _: &mut Allowance<'_>) -> Arc<Hints> {
        Arc::clone(&self.hints)
    }

    fn root(_: &Hints, position: &Position) -> Root<Self> {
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
    fn write_answer(&self, position: &Position, number: u64, answer: &Answer, out: &mut String) {
        let winner = self.winner(position, answer);
        out.push_str("Game ");
        out.push_str(itoa::Buffer::new().format(number));
        out.push_str(winner.map_or(": Draw.", |winner| [": A wins.", ": B wins."][winner]));
    }

    fn line_for_bot(&self, position: &Position) -> String {
        self.situation(&self.start()).moves_line(position.history())
    }

    /// Returns the string that identifies `position` in a journal (a file of proofs from earlier runs). The string
    /// consists of the board size and a sorted list of the drawn lines.
    ///
    /// The order of play and the triangles' owners are left out, because they do not affect the rest of the game.
    fn case_word(&self, position: &Position) -> String {
        let drawn = self.rules().lines(self.lattice().lines - position.open);
        let names = drawn.into_iter().map(|line| self.rules().move_name(position, line));
        format!("{}:{}", self.lattice().size, pairs_word(names))
    }

    fn place_of(hints: &Hints, start: &Position, open: &Root<Self>) -> Place {
        Place::after(&hints.rules.lines(start.open - *open))
    }
}
