//! The `--cells` option, with which a user chooses the *marks* that stand for an empty cell and for each player's
//! stones. For example, `--cells 0,1,2` replaces the default marks `.`, `x` and `o`.
//!
//! Marks are matched against *cleaned* input, which has been normalised to ASCII.

use std::str::FromStr;

/// ASCII substitutes for the three marks. Cleaning does not preserve non-ASCII characters, so a non-ASCII mark is
/// replaced by its substitute before cleaning. The substitutes are characters that boards do not normally contain.
const STAND_INS: [&str; 3] = ["^", "@", "&"];
/// The maximum length of a mark that is written as a number. It leaves room for NumPy's default format, which writes 1
/// as `1.000000000000000000e+00`.
const LONGEST_NUMBER: usize = 32;

/// The marks for an empty cell, for the first player and for the second.
#[derive(Clone)]
pub struct CellNames([String; 3]);

impl FromStr for CellNames {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names: Vec<String> =
            text.split(',').map(|name| name.trim().to_ascii_lowercase()).collect();
        let is_mark = |name: &String| {
            !name.contains(|c: char| c.is_whitespace() || "?$|[](){}'\"".contains(c))
        };
        match <[String; 3]>::try_from(names) {
            Ok([empty, x, o])
                if empty == x || empty == o || x == o || x.is_empty() || o.is_empty() =>
            {
                Err("the three marks have to differ, and only the mark for empty may be blank")
            }
            Ok(names) if names.iter().all(is_mark) => Ok(Self(names)),
            Ok(_) => Err("a mark cannot hold a blank, a bracket, a quote, `|`, `?` or `$`"),
            Err(_) => Err("give the marks for empty, x and o, such as 0,1,2"),
        }
    }
}

impl CellNames {
    /// Returns the three marks as they appear in cleaned text.
    fn cleaned(&self) -> [&str; 3] {
        [0, 1, 2].map(|kind| if self.0[kind].is_ascii() { &self.0[kind] } else { STAND_INS[kind] })
    }

    /// Replaces each non-ASCII mark in `bytes` with its ASCII substitute, so that it survives cleaning.
    pub(super) fn replace_in(&self, bytes: &mut Vec<u8>) {
        for (name, sign) in self.0.iter().zip(STAND_INS).filter(|(name, _)| !name.is_ascii()) {
            *bytes = String::from_utf8_lossy(bytes).replace(name, sign).into_bytes();
        }
    }

    /// Returns the index of the mark that `word` matches: 0 for empty, 1 for x and 2 for o. `word` must be cleaned and
    /// in lower case.
    pub(super) fn kind_of(&self, word: &str) -> Option<usize> {
        let names = self.cleaned();
        names.iter().position(|&name| name == word).or_else(|| self.kind_of_number(word))
    }

    /// Returns the index of the mark that is numerically equal to `word`. For example, `1.`, `1.0` and `+1` all match
    /// the mark `1`.
    ///
    /// Two forms never match, because they are read as a row of several marks:
    ///
    /// - Digits with leading zeros, such as `001`.
    /// - A word such as `1.`, if `.` is itself a mark.
    fn kind_of_number(&self, word: &str) -> Option<usize> {
        let names = self.cleaned();
        let has_point_or_plus =
            [".", "+"].iter().any(|sign| word.contains(sign) && !names.contains(sign));
        let is_plain_integer = word.parse::<i8>().is_ok_and(|number| number.to_string() == word);
        let value: f64 = word.parse().ok().filter(|_| has_point_or_plus || is_plain_integer)?;
        names.iter().position(|name| name.parse() == Ok(value))
    }

    /// Finds the longest mark at the start of the cleaned `text`. Returns the mark's index (0 for empty, 1 for x and 2
    /// for o) and its length in bytes.
    pub(super) fn first_in(&self, text: &[u8]) -> Option<(usize, usize)> {
        let word_length = text.iter().take(LONGEST_NUMBER).take_while(|&&byte| byte > b' ').count();
        if let Some(kind) = self.kind_of_number(&String::from_utf8_lossy(&text[..word_length])) {
            return Some((kind, word_length));
        }
        let fits = |name: &str| {
            text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
        };
        let fitting = (0..).zip(self.cleaned()).filter(|(_, name)| !name.is_empty() && fits(name));
        fitting.map(|(kind, name)| (kind, name.len())).max_by_key(|&(_, length)| length)
    }
}
