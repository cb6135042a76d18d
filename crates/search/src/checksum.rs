//! Tells a damaged stored form from a whole one.

/// 64-bit FNV-1a. A change to any one byte changes it.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    let add = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, add)
}
