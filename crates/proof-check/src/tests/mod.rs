//! Certificates written by hand from the manual, and random ones held against plain minimax.

mod forged;
mod random;

use crate::certificate::{self, MAGIC, checksum};

fn sealed(body: &[u8]) -> Vec<u8> {
    let file = [MAGIC, &[1], body].concat();
    [&file[..], &checksum(&file).to_le_bytes()].concat()
}

fn answers(file: &[u8]) -> Result<Vec<String>, String> {
    let mut answers = Vec::new();
    certificate::check(&certificate::load(file)?, |_, proved| answers.push(proved.answer))?;
    Ok(answers)
}

/// The cells of `rows` that hold `mark`.
fn cells(rows: &str, mark: u8) -> u64 {
    rows.bytes()
        .filter(|&byte| byte != b'/')
        .enumerate()
        .map(|(cell, byte)| u64::from(byte == mark) << cell)
        .sum()
}
