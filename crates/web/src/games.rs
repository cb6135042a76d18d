//! What each game adds for the page: its options, and positions that are set up by hand.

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

/// A cell or a line that is taken, and by which player if that can be chosen.
pub type Mark = (u8, usize);

pub trait PageGame: Contest {
    /// How many kinds of mark a person can choose from.
    const OWNERS: usize = 2;

    fn from_request(request: &Request<'_>) -> Result<Self, Refusal>;

    /// The fields of a request for the problem that has `position`.
    fn options(&self, position: &Position<Self>) -> Value;

    /// The boards in `input`, if they are pasted and the game reads those.
    fn pasted(
        _request: &Request<'_>,
        _input: &mut Box<dyn Read>,
    ) -> Result<Option<Pasted<Self>>, InputError> {
        Ok(None)
    }

    /// The form of an input that is not pasted, by what the `reader` has found.
    fn form(_reader: &Self::Reader) -> Form {
        Form::Judges
    }

    /// Ways to write `cases` as the input of `request`, which was in this `form`. Those that change least come first.
    fn writings(
        &self,
        _request: &Request<'_>,
        cases: &[CaseOf<Self>],
        _form: Form,
    ) -> Vec<Changes> {
        vec![vec![("input", writing::judges(self, cases))]]
    }

    /// What each player owns, where the key of the rules leaves that out.
    fn owned(_position: &Position<Self>) -> [Bits; 2] {
        [Bits::NONE; 2]
    }

    /// Gives a board that was set up to the player whom the request's settings choose by its marks, if they do.
    fn choose_mover(_request: &Request<'_>, _position: &mut Position<Self>) {}

    fn marks(position: &Position<Self>) -> Vec<Mark>;

    /// The board of `like` with only these `marks`, each on a different place of it. It need not be legal.
    /// Its mover stays, in a game where the marks do not decide that.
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

    fn writings(&self, request: &Request<'_>, cases: &[CaseOf<Self>], form: Form) -> Vec<Changes> {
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

    fn writings(&self, _: &Request<'_>, cases: &[CaseOf<Self>], form: Form) -> Vec<Changes> {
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
