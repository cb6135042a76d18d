//! Parses and validates the JSON lines that a rules program prints. The README describes their fields.

use compact_str::CompactString;
use game_cli::NameFault;
use search::{MAX_SCORE, Score};
use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, Error};
use serde_json::Value;
use smallvec::SmallVec;

pub const WHERE_TO_DEBUG: &str = "write any debugging output to standard error";

/// The text of a position or the name of a move. Short texts are stored inline, with no allocation.
pub type Text = CompactString;
/// A position, as a list of independent parts. There is exactly one part unless the game is impartial (both players
/// have the same moves, as in Nim). `AnyGame` sorts the parts, so that their order does not affect comparisons.
pub type Position = SmallVec<[Text; 1]>;

/// The description of the game, which the rules program prints as its first line.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub start: Text,
    pub win: Option<Score>,
    #[serde(default)]
    pub impartial: bool,
    #[serde(default)]
    pub repeats: bool,
}

/// The program's reply for one position.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reply {
    pub outcome: Option<Score>,
    moves: Option<Box<[Move]>>,
    #[serde(default, deserialize_with = "texts")]
    pub draw: Position,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub name: Text,
    #[serde(deserialize_with = "texts")]
    pub to: Position,
    #[serde(default)]
    pub points: Score,
    #[serde(default)]
    pub again: bool,
}

/// Deserializes either one string or a list of strings.
fn texts<'de, D: Deserializer<'de>>(from: D) -> Result<Position, D::Error> {
    let text = |value: &Value| {
        let wrong = || D::Error::custom(format!("{value} is not a text in quotes"));
        value.as_str().map(Text::from).ok_or_else(wrong)
    };
    match &Value::deserialize(from)? {
        Value::Array(list) => list.iter().map(text).collect(),
        one => Ok([text(one)?].into()),
    }
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    if !line.trim_ascii().starts_with(b"{") {
        return Err(format!("this is not a JSON object; {WHERE_TO_DEBUG}"));
    }
    serde_json::from_slice(line)
        .map_err(|error| error.to_string().replace(" line 1 column", " column"))
}

fn require(is_true: bool, fault: &str) -> Result<(), String> {
    if is_true { Ok(()) } else { Err(fault.into()) }
}

pub fn check_position(text: &str) -> Result<(), String> {
    require(!text.contains(['\n', '\r']), "a position has to be on one line")
}

impl Header {
    pub fn read(line: &[u8]) -> Result<Self, String> {
        let header: Self = parse(line)?;
        check_position(&header.start)?;
        require(
            !(header.impartial && header.repeats),
            "a game cannot be `impartial` if it `repeats`",
        )?;
        let win = header.win.or((header.impartial || header.repeats).then_some(1));
        require(
            win.is_none_or(|win| (1..=MAX_SCORE).contains(&win)),
            "`win` has to be from 1 to 10^9",
        )?;
        Ok(Self { win, ..header })
    }
}

impl Reply {
    pub fn read(line: &[u8], header: &Header) -> Result<Self, String> {
        let mut reply: Self = parse(line)?;
        if header.impartial && reply.moves.as_ref().is_some_and(|moves| moves.is_empty()) {
            reply.outcome = reply.outcome.or(header.win.map(|win| -win));
        }
        let is_in_range = |score: Score| (-MAX_SCORE..=MAX_SCORE).contains(&score);
        match (reply.outcome, header.win) {
            (None, _) => require(
                !reply.moves().is_empty(),
                "it has neither moves nor an outcome; end the game, or add a pass move",
            )?,
            _ if !reply.moves().is_empty() => return Err("it has both moves and an outcome".into()),
            (Some(outcome), Some(win)) if header.impartial && outcome != -win => {
                return Err(format!(
                    "the game is `impartial`, so whoever cannot move loses, with the outcome -{win}"
                ));
            }
            (Some(outcome), Some(win)) if ![-win, 0, win].contains(&outcome) => {
                return Err(format!("`win` is {win}, so an outcome has to be {win}, 0 or -{win}"));
            }
            (Some(outcome), _) => require(is_in_range(outcome), "the outcome is beyond ±10^9")?,
        }
        for Move { name, to, points, again } in reply.moves() {
            require(!name.is_empty(), "a move has an empty name")?;
            if let Some(fault) = NameFault::of(name) {
                return Err(fault.sentence(name));
            }
            to.iter().try_for_each(|part| check_position(part))?;
            require(
                to.len() == 1 || header.impartial,
                "`to` may be a list of parts only if the game is `impartial`",
            )?;
            require(
                !(*again && header.impartial),
                "the game is `impartial`, so nobody moves `again`",
            )?;
            require(
                *points == 0 || header.win.is_none(),
                "a move cannot have `points` in a game with `win`, `impartial` or `repeats`",
            )?;
            require(is_in_range(*points), "the points are beyond ±10^9")?;
        }
        let mut names: SmallVec<[&Text; 32]> = reply.moves().iter().map(|mv| &mv.name).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(format!("two moves have the name `{}`", pair[0]));
        }
        drop(names);
        Ok(reply)
    }

    pub fn moves(&self) -> &[Move] {
        self.moves.as_deref().unwrap_or_default()
    }

    /// Returns the approximate memory that this reply uses, in bytes.
    pub fn bytes(&self) -> usize {
        let all = |texts: &Position| {
            let list = if texts.spilled() { 16 + texts.capacity() * size_of::<Text>() } else { 0 };
            list + texts.iter().map(heap_bytes).sum::<usize>()
        };
        let of_move = |mv: &Move| size_of::<Move>() + heap_bytes(&mv.name) + all(&mv.to);
        size_of::<Self>() + all(&self.draw) + self.moves().iter().map(of_move).sum::<usize>()
    }
}

pub fn heap_bytes(text: &Text) -> usize {
    if text.is_heap_allocated() { text.capacity() + 24 } else { 0 }
}
