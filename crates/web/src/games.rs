//! The game-specific code that the page needs: reading a game's settings, and editing its positions by clicking.

use std::io::Read;

use bitboard::{Bits, Word};
use judge::{CaseOf, Contest, InputError, Pasted, Position, Problem};
use serde_json::{Value, json};
use stake_claim::{MAX_SIDE, StakeClaim};
use tic4::Tic4;
use triangle_war::{MAX_SIZE, TriangleWar};

use crate::reading::Form;
use crate::request::{Changes, Refusal, Request};
use crate::writing;

/// An occupied cell or a drawn line, as `(move, owner)`. `move` is the move that fills the cell or draws the line.
/// `owner` is the player whose stone is in the cell. A line belongs to neither player, so its `owner` is always 0.
pub type Mark = (u8, usize);

/// A contest game that the page can show.
pub trait PageGame: Contest {
    /// The number of owners that a mark can have: 2 for stones, or 1 for lines, which belong to neither player.
    const OWNERS: usize = 2;

    fn from_request(request: &Request<'_>) -> Result<Self, Refusal>;

    /// Returns the game options that `position` needs, such as the board size, in the form of request fields.
    fn options(&self, position: &Position<Self>) -> Value;

    /// Parses `input` as *pasted* boards. A pasted board is an informal text diagram that does not follow the contest's
    /// input format.
    ///
    /// Returns `None` if the input is something else, or if the game does not support pasted boards.
    fn pasted(
        _request: &Request<'_>,
        _input: &mut Box<dyn Read>,
    ) -> Result<Option<Pasted<Self>>, InputError> {
        Ok(None)
    }

    /// Returns the variant of the judge's input format that `reader` has detected: with or without blocks of cases.
    fn form(_reader: &Self::Reader) -> Form {
        Form::Judges
    }

    /// Writes `cases` (positions) as new input text. There may be several ways to do this, so the result is a list of
    /// candidates. A candidate sets the request's `input` field, and may also change settings such as `turn`.
    ///
    /// `form` is the format of the old input. Candidates that stay closer to the old format and settings come first.
    fn rewrites(
        &self,
        _request: &Request<'_>,
        cases: &[CaseOf<Self>],
        _form: Form,
    ) -> Vec<Changes> {
        vec![vec![("input", writing::judges(self, cases))]]
    }

    /// Returns what each player has captured, such as the triangles in Triangle War.
    ///
    /// A game needs to override this method only if its `Game::key` omits the captures. The Learn view uses the result
    /// to distinguish boards that look different but have the same key.
    fn owned(_position: &Position<Self>) -> [Bits; 2] {
        [Bits::NONE; 2]
    }

    /// Updates the player to move after `position` has been edited. If the request's `turn` is `auto`, a game may work
    /// out whose turn it is by counting stones. Otherwise nothing changes.
    fn choose_mover(_request: &Request<'_>, _position: &mut Position<Self>) {}

    fn marks(position: &Position<Self>) -> Vec<Mark>;

    /// Returns a position with the same board size as `like`, and with only the given `marks`.
    ///
    /// No two marks may be on the same cell or line. The result need not be a legal position. The player to move is
    /// copied from `like`, unless the game works out whose turn it is from the marks.
    fn with_marks(&self, like: &Position<Self>, marks: &[Mark]) -> Position<Self>;
}

fn marks_of<W: Word>(stones: [Bits<W>; 2]) -> Vec<Mark> {
    (0..2).flat_map(|player| stones[player].iter().map(move |cell| (cell, player))).collect()
}

fn stones_of<W: Word>(marks: &[Mark]) -> [Bits<W>; 2] {
    [0, 1].map(|player| marks.iter().filter(|mark| mark.1 == player).map(|mark| mark.0).collect())
}

fn tic4_options(request: &Request<'_>) -> Result<tic4::Options, String> {
    let mut options =
        tic4::Options::read(request.text("size"), request.text("line"), request.text("turn"))?;
    options.cells = request.text("cells").map(str::parse).transpose()?;
    Ok(options)
}

impl PageGame for Tic4 {
    fn from_request(request: &Request<'_>) -> Result<Self, Refusal> {
        Ok(tic4_options(request)?.problem()?)
    }

    fn options(&self, position: &Position<Self>) -> Value {
        let rules = self.rules();
        let turn = self.situation(position).player_name(position.turn);
        json!({ "size": format!("{}x{}", rules.grid.rows, rules.grid.cols), "line": rules.length.to_string(), "turn": turn })
    }

    fn pasted(
        request: &Request<'_>,
        input: &mut Box<dyn Read>,
    ) -> Result<Option<Pasted<Self>>, InputError> {
        tic4_options(request).map_or(Ok(None), |options| options.pasted("input", input))
    }

    fn rewrites(&self, request: &Request<'_>, cases: &[CaseOf<Self>], form: Form) -> Vec<Changes> {
        writing::tic4(self, request, cases, form)
    }

    fn choose_mover(request: &Request<'_>, position: &mut Position<Self>) {
        if request.text("turn") == Some("auto") {
            position.turn = writing::mover_by_counts(position);
        }
    }

    fn marks(position: &Position<Self>) -> Vec<Mark> {
        marks_of(position.stones)
    }

    fn with_marks(&self, like: &Position<Self>, marks: &[Mark]) -> Position<Self> {
        let mut position = *like;
        position.stones = stones_of(marks);
        position
    }
}

impl PageGame for TriangleWar {
    const OWNERS: usize = 1;

    fn from_request(request: &Request<'_>) -> Result<Self, Refusal> {
        Ok(Self::new(request.number("size", 1..=MAX_SIZE.into())?.unwrap_or(3) as u8, false))
    }

    fn options(&self, _: &Position<Self>) -> Value {
        json!({ "size": self.rules().lattice.size.to_string() })
    }

    fn form(reader: &Self::Reader) -> Form {
        if reader.is_in_blocks() { Form::Blocks } else { Form::Judges }
    }

    fn rewrites(&self, _: &Request<'_>, cases: &[CaseOf<Self>], form: Form) -> Vec<Changes> {
        let write = if form == Form::Blocks { writing::blocks } else { writing::judges };
        vec![vec![("input", write(self, cases))]]
    }

    fn owned(position: &Position<Self>) -> [Bits; 2] {
        position.owned
    }

    fn marks(position: &Position<Self>) -> Vec<Mark> {
        position.history().iter().map(|&line| (line, 0)).collect()
    }

    fn with_marks(&self, _: &Position<Self>, marks: &[Mark]) -> Position<Self> {
        marks.iter().fold(self.start(), |position, mark| self.after(&position, mark.0))
    }
}

impl PageGame for StakeClaim {
    fn from_request(request: &Request<'_>) -> Result<Self, Refusal> {
        Ok(Self { side: request.number("size", 1..=MAX_SIDE.into())?.map(|side| side as u8) })
    }

    fn options(&self, position: &Position<Self>) -> Value {
        json!({ "size": position.side.to_string() })
    }

    fn marks(position: &Position<Self>) -> Vec<Mark> {
        marks_of(position.stones)
    }

    fn with_marks(&self, like: &Position<Self>, marks: &[Mark]) -> Position<Self> {
        Position::<Self>::new(like.side, stones_of(marks))
    }
}
