//! Parsers for the values of options.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};

use crate::console::warn;

/// Parses a board size from 1 to `MOST`. A game can use this parser for its own command-line options.
pub fn size_up_to<const MOST: u8>(text: &str) -> Result<u8, String> {
    (text.parse().ok().filter(|size| (1..=MOST).contains(size)))
        .ok_or(format!("the size is a number from 1 to {MOST}"))
}

/// Parses a duration above zero, such as `500ms` or `1h 30m`.
pub fn time(text: &str) -> Result<Duration, &'static str> {
    // `humantime` can panic on overflow when it adds the terms of a duration such as `1h 30m`. So each term is parsed
    // separately, and the terms are added here.
    let mut has_unit = false;
    let same_term = |a: &u8, b: &u8| {
        has_unit |= a.is_ascii_alphabetic();
        !(b.is_ascii_digit() && std::mem::take(&mut has_unit))
    };
    let sum = text.as_bytes().chunk_by(same_term).try_fold(Duration::ZERO, |sum, term| {
        sum.checked_add(humantime::parse_duration(str::from_utf8(term).ok()?).ok()?)
    });
    sum.filter(|time| !time.is_zero())
        .ok_or("give a time above zero with its unit, such as 2s, 500ms or 20m")
}

/// Parses a memory size. A number with no unit means bytes. If such a number is small, prints a warning, because the
/// user probably forgot the unit.
pub fn size(text: &str) -> Result<usize, &'static str> {
    const LIKELY_MEANT: ByteSize = ByteSize::mib(16);
    let size: ByteSize = text.parse().map_err(|_| "give a size such as 64MiB or 2GiB")?;
    if (1..LIKELY_MEANT.0).contains(&size.0) && !text.contains(char::is_alphabetic) {
        let number = text.trim();
        warn(format!(
            "--memory {number} is {size}, since a number alone counts bytes; add a unit, as in {number}KiB, {number}MiB or {number}GiB"
        ));
    }
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}

/// Returns a parser for the path of an output file or folder. The parser rejects `-`, which by convention would mean
/// standard output.
pub fn written_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path: PathBuf| {
        if path.as_os_str() == "-" {
            return Err(
                "this cannot be standard output; name a file, or write `./-` for one called `-`",
            );
        }
        Ok(path)
    })
}

/// Returns a parser that accepts one of the names in `choices`, and yields the value paired with that name.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    let chosen = |name: String| {
        choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or("")
    };
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(chosen)
}

/// Parses an inclusive range such as `4-10`, or a single number.
pub fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("give one number such as 6, or a range from low to high such as 4-10"),
    }
}
