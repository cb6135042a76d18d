//! Reads and checks a whole certificate file: a header, the cases and a checksum.
//!
//! Each *case* is a position, an answer and the proof of that answer. The README specifies the format.

use std::io::Read;

use crate::bytes::{Bytes, Flaw, require};
use crate::case::{Case, Proved};
use crate::claim::{Checker, Rules};
use crate::grid::Grid;
use crate::{stake_claim, tic4, triangle_war};

pub const MAGIC: &[u8] = b"GAMEPROOF\n";
const MAX_BYTES: u64 = 1 << 30;

/// Computes the 64-bit FNV-1a hash. The checksum serves only to distinguish a damaged file from a file with a false
/// proof. The checker would reject a false proof even without a checksum.
pub fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

/// Reads a certificate into memory. Fails if the input is larger than 1 GiB. If the input does not start with `MAGIC`,
/// fails without reading the rest.
pub fn load(input: impl Read) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("cannot read it: {error}");
    let mut file = Vec::new();
    let mut input = input.take(MAGIC.len() as u64);
    input.read_to_end(&mut file).map_err(unreadable)?;
    require(file == MAGIC, "it is not a certificate; `prove --output FILE` writes one")?;

    input.set_limit(MAX_BYTES);
    input.read_to_end(&mut file).map_err(unreadable)?;
    require(file.len() as u64 <= MAX_BYTES, "it is larger than the limit of 1 GiB")?;
    Ok(file)
}

/// A summary of a certificate that passed the check.
pub struct Summary {
    /// The game that the certificate is about.
    pub game: Game,
    /// The number of cases proved.
    pub cases: u64,
    /// The total number of steps in the proofs.
    pub steps: u64,
}

/// A game and its options, as stored in a certificate's header.
#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    /// tic4, with the number of rows, the number of columns and the length of a winning line.
    Tic4([u8; 3]),
    /// Triangle War, with the number of triangles along each side of the board.
    TriangleWar(u8),
    /// Stake Your Claim, which has no options.
    StakeClaim,
}

/// Validates the header and the checksum. Returns the game, and a reader positioned at the first case.
pub fn open(file: &[u8]) -> Result<(Game, Bytes<'_>), String> {
    let mut bytes = Bytes { rest: file.strip_prefix(MAGIC).ok_or("it is not a certificate")? };
    let version = bytes.byte()?;
    if !(1..=2).contains(&version) {
        return Err(format!(
            "it is in version {version} of the format, and this program reads versions 1 and 2"
        ));
    }
    let (body, sum) = bytes.rest.split_last_chunk().ok_or("it is cut short")?;
    let length = file.len() - sum.len();
    require(
        checksum(&file[..length]) == u64::from_le_bytes(*sum),
        "it is cut short or damaged: its checksum is wrong",
    )?;
    bytes.rest = body;
    let game = match bytes.byte()? {
        1 => Game::Tic4(bytes.take()?),
        2 => Game::TriangleWar(bytes.byte()?),
        3 => Game::StakeClaim,
        _ => return Err("there is no such game".into()),
    };
    let is_wide = matches!(game, Game::Tic4([rows, cols, _]) if Grid { rows, cols }.is_wide());
    require(
        is_wide == (version == 2),
        "version 2 is for tic4 on over 64 cells, and for nothing else",
    )?;
    Ok((game, bytes))
}

/// Checks every case in the certificate `file`, and stops at the first error.
///
/// As soon as a case is proved, calls `report` with the case's number (counting from 1) and its description.
pub fn check(file: &[u8], mut report: impl FnMut(u64, Proved)) -> Result<Summary, String> {
    let (game, mut bytes) = open(file)?;
    let mut summary = Summary { game, cases: 0, steps: 0 };
    let end = file.len() - size_of::<u64>();
    let mut cases =
        |prove: &Prover<'_>| check_cases(&mut bytes, end, &mut summary, prove, &mut report);
    let checked = match game {
        Game::Tic4(options) => tic4::Tic4::new(options)
            .and_then(|rules| cases(&|bytes, _| prove(rules.case(bytes)?, bytes))),
        Game::TriangleWar(size) => triangle_war::TriangleWar::new(size)
            .and_then(|rules| cases(&|bytes, number| prove(rules.case(bytes, number)?, bytes))),
        Game::StakeClaim => cases(&|bytes, _| prove(stake_claim::case(bytes)?, bytes)),
    };
    checked.map_err(|flaw| {
        format!("case {}, byte {}: {flaw}", summary.cases + 1, end - bytes.rest.len())
    })?;
    Ok(summary)
}

/// A function that reads and checks one case. Returns the case's description and the number of steps in its proof.
///
/// The second argument is the game number that Triangle War prints, as in `Game 3: A wins.` A Triangle War input may
/// group its games into blocks, and the number restarts from 1 in each block.
type Prover<'a> = dyn Fn(&mut Bytes<'_>, u64) -> Result<(Proved, u64), Flaw> + 'a;

/// Checks each case in turn. A zero byte marks the end of the cases.
///
/// `end` is the file offset of the end of `bytes`, so the current offset is `end - bytes.rest.len()`.
fn check_cases(
    bytes: &mut Bytes<'_>,
    end: usize,
    summary: &mut Summary,
    prove: &Prover<'_>,
    mut report: impl FnMut(u64, Proved),
) -> Result<(), Flaw> {
    let game = summary.game;
    let mut number = 0;
    loop {
        let mark = bytes.byte()?;
        if mark == 0 {
            return require(bytes.rest.is_empty(), "there is more after the last case");
        }
        let starts_block = mark == 2 && summary.cases > 0 && matches!(game, Game::TriangleWar(_));
        require(mark == 1 || starts_block, "this is not the start of a case")?;
        number = if starts_block { 1 } else { number + 1 };
        let start = end - bytes.rest.len();
        let (description, steps) = prove(bytes, number)?;
        summary.cases += 1;
        summary.steps += steps;
        report(summary.cases, Proved { follows_gap: starts_block, start, ..description });
    }
}

fn prove<R: Rules>(case: Case<R>, bytes: &mut Bytes<'_>) -> Result<(Proved, u64), Flaw> {
    let mut checker = Checker::new(&case.rules);
    for &claim in &case.claims {
        checker.prove(claim, bytes)?;
    }
    Ok((case.description, checker.steps))
}
