//! Certificates written by hand from the manual, and random ones checked against plain minimax.

mod forged;
mod random;

use crate::certificate::{self, MAGIC, checksum};

/// A whole certificate with this `body`: the right version comes before it, and the checksum after.
fn sealed(body: &[u8]) -> Vec<u8> {
    let is_wide = matches!(*body, [1, rows, cols, ..] if u32::from(rows) * u32::from(cols) > 64);
    sealed_as(if is_wide { 2 } else { 1 }, body)
}

/// The bytes of `set` on a board with this number of `cells`.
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

/// The set of the cells of `rows` that hold `mark`.
fn cells(rows: &str, mark: u8) -> Vec<u8> {
    let marks = rows.replace('/', "");
    let bits = marks.bytes().enumerate().map(|(cell, byte)| u128::from(byte == mark) << cell);
    set_bytes(bits.sum(), marks.len())
}
