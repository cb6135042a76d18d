//! A bounds-checked reader for a certificate's bytes, and helpers for bit sets.

/// An error message that says why a certificate is invalid.
pub type Flaw = &'static str;

/// A set of cells, or of Triangle War's lines, with one bit for each.
pub type Set = u128;

pub fn require(is_true: bool, flaw: Flaw) -> Result<(), Flaw> {
    if is_true { Ok(()) } else { Err(flaw) }
}

pub struct Bytes<'a> {
    pub rest: &'a [u8],
}

impl Bytes<'_> {
    pub fn take<const N: usize>(&mut self) -> Result<[u8; N], Flaw> {
        let (taken, rest) = self.rest.split_first_chunk().ok_or("the certificate ends too soon")?;
        self.rest = rest;
        Ok(*taken)
    }

    pub fn byte(&mut self) -> Result<u8, Flaw> {
        self.take().map(u8::from_le_bytes)
    }

    /// Reads a little-endian set: 16 bytes if `is_wide`, and otherwise 8.
    pub fn set(&mut self, is_wide: bool) -> Result<Set, Flaw> {
        if is_wide {
            self.take().map(Set::from_le_bytes)
        } else {
            self.take().map(u64::from_le_bytes).map(Set::from)
        }
    }

    /// Reads one byte, which must be a member of `set`. Fails with `flaw` otherwise.
    pub fn member(&mut self, set: Set, flaw: Flaw) -> Result<u8, Flaw> {
        let number = self.byte()?;
        require(has(set, number), flaw)?;
        Ok(number)
    }
}

pub fn has(set: Set, number: u8) -> bool {
    number < 128 && set >> number & 1 == 1
}

/// Iterates over the members of `set` in increasing order.
pub fn members(mut set: Set) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as u8;
        set &= set - 1;
        Some(lowest)
    })
}
