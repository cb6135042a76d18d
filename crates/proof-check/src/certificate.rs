//! The file: a header, the cases and a checksum.

use std::io::Read;

use crate::bytes::{Bytes, Flaw, require};
use crate::claim::{Checker, Claim, Rules};
use crate::input::Frame;
use crate::{stake_claim, tic4, triangle_war};

pub const MAGIC: &[u8] = b"GAMEPROOF\n";
const VERSION: u8 = 1;
const MAX_BYTES: u64 = 1 << 30;

/// A case in words. It is shown only once its claims are proved.
pub struct Proved {
    pub position: String,
    pub statement: String,
    pub answer: String,
    /// The case as the judge's input has it.
    pub input: String,
    pub follows_gap: bool,
}

/// A case, and the claims that together amount to its answer.
pub struct Case<R: Rules> {
    pub rules: R,
    pub claims: Vec<Claim<R::Position>>,
    pub words: Proved,
}

/// 64-bit FNV-1a. It only tells damage from a false proof, and nothing rests on it.
pub fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

/// Reads the file, unless its first bytes show that it is no certificate.
pub fn load(input: impl Read) -> Result<Vec<u8>, String> {
    let (mut input, mut file) = (input.take(MAGIC.len() as u64), Vec::new());
    for limit in [MAX_BYTES, 0] {
        input.read_to_end(&mut file).map_err(|error| format!("cannot read it: {error}"))?;
        require(
            file.starts_with(MAGIC),
            "it is not a certificate; `prove --output FILE` writes one",
        )?;
        input.set_limit(limit);
    }
    require(file.len() as u64 <= MAX_BYTES, "it is larger than the limit of 1 GiB")?;
    Ok(file)
}

/// What a sound certificate comes to.
pub struct Summary {
    pub cases: u64,
    pub steps: u64,
    pub frame: Frame,
    /// The game's options, if they are not the judge's. No input file states them.
    pub options: Option<String>,
}

/// Reports each case that is proved.
pub fn check(file: &[u8], report: impl FnMut(u64, Proved)) -> Result<Summary, String> {
    let mut bytes = Bytes { rest: file.strip_prefix(MAGIC).ok_or("it is not a certificate")? };
    let version = bytes.byte()?;
    if version != VERSION {
        return Err(format!(
            "it is in version {version} of the format, and this program reads version {VERSION}"
        ));
    }
    let (body, sum) = bytes.rest.split_last_chunk().ok_or("it is cut short")?;
    let length = file.len() - sum.len();
    require(
        checksum(&file[..length]) == u64::from_le_bytes(*sum),
        "it is cut short or damaged: its checksum is wrong",
    )?;
    bytes.rest = body;

    let mut summary = Summary { cases: 0, steps: 0, frame: Frame::Counts, options: None };
    check_body(&mut bytes, &mut summary, report).map_err(|flaw| {
        format!("case {}, byte {}: {flaw}", summary.cases + 1, length - bytes.rest.len())
    })?;
    Ok(summary)
}

fn check_body(
    bytes: &mut Bytes<'_>,
    summary: &mut Summary,
    mut report: impl FnMut(u64, Proved),
) -> Result<(), Flaw> {
    let (game, mut number) = (Game::read(bytes)?, 0);
    (summary.frame, summary.options) = match &game {
        Game::Tic4(rules) => (Frame::Terminator("$"), rules.options()),
        Game::TriangleWar(rules) => (Frame::Counts, rules.options()),
        Game::StakeClaim => (Frame::Terminator("0"), None),
    };
    loop {
        let mark = bytes.byte()?;
        if mark == 0 {
            return require(bytes.rest.is_empty(), "there is more after the last case");
        }
        let starts_block = mark == 2 && summary.cases > 0 && matches!(game, Game::TriangleWar(_));
        require(mark == 1 || starts_block, "this is not the start of a case")?;
        number = if starts_block { 1 } else { number + 1 };
        let (words, steps) = match &game {
            Game::Tic4(rules) => prove(rules.case(bytes)?, bytes)?,
            Game::TriangleWar(rules) => prove(rules.case(bytes, number)?, bytes)?,
            Game::StakeClaim => prove(stake_claim::case(bytes)?, bytes)?,
        };
        (summary.cases, summary.steps) = (summary.cases + 1, summary.steps + steps);
        report(summary.cases, Proved { follows_gap: starts_block, ..words });
    }
}

fn prove<R: Rules>(case: Case<R>, bytes: &mut Bytes<'_>) -> Result<(Proved, u64), Flaw> {
    let mut checker = Checker::new(&case.rules);
    case.claims.iter().try_for_each(|&claim| checker.prove(claim, bytes))?;
    Ok((case.words, checker.steps))
}

enum Game {
    Tic4(tic4::Tic4),
    TriangleWar(triangle_war::TriangleWar),
    StakeClaim,
}

impl Game {
    fn read(bytes: &mut Bytes<'_>) -> Result<Self, Flaw> {
        match bytes.byte()? {
            1 => tic4::Tic4::new(bytes.take()?).map(Self::Tic4),
            2 => triangle_war::TriangleWar::new(bytes.byte()?).map(Self::TriangleWar),
            3 => Ok(Self::StakeClaim),
            _ => Err("there is no such game"),
        }
    }
}
