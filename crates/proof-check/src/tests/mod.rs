//! Tests of the checker, and their shared helpers. The module `forged` builds certificates byte by byte from the
//! README's specification. The module `random` generates random certificates, and compares each answer that the checker
//! accepts with the answer from a simple minimax search.

mod forged;
mod random;

use crate::certificate::{self, MAGIC, checksum};

/// Wraps `body` in a complete certificate. Puts `MAGIC` and the format version before the body, and the checksum after
/// it. The version is chosen to suit the size of the board.
fn sealed(body: &[u8]) -> Vec<u8> {
    let is_wide = matches!(*body, [1, rows, cols, ..] if u32::from(rows) * u32::from(cols) > 64);
    sealed_as(if is_wide { 2 } else { 1 }, body)
}

/// Encodes `set` for a board of `cells` cells: in 8 bytes, or in 16 if there are more than 64 cells.
fn set_bytes(set: u128, cells: usize) -> Vec<u8> {
    set.to_le_bytes()[..if cells > 64 { 16 } else { 8 }].to_vec()
}

fn sealed_as(version: u8, body: &[u8]) -> Vec<u8> {
    let file = [MAGIC, &[version], body].concat();
    [&file[..], &checksum(&file).to_le_bytes()].concat()
}

fn answers(file: &[u8]) -> Result<Vec<String>, String> {
    let mut answers = Vec::new();
    certificate::check(&certificate::load(file)?, |_, proved| answers.push(proved.answer))?;
    Ok(answers)
}

/// Encodes the set of cells that contain `mark`. In `rows`, a `/` separates the board's rows.
fn cells(rows: &str, mark: u8) -> Vec<u8> {
    let marks = rows.replace('/', "");
    let bits = marks.bytes().enumerate().map(|(cell, byte)| u128::from(byte == mark) << cell);
    set_bytes(bits.sum(), marks.len())
}
