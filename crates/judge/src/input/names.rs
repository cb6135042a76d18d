//! A user's own marks for the cells of a board.

use std::str::FromStr;

/// Cleaning keeps only ASCII, so any other mark is first replaced by one of these signs, which no board has.
const STAND_INS: [&str; 3] = ["^", "@", "&"];
/// numpy saves a number in up to 25 characters.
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
                Err("the three marks have to differ, and only the first may be blank")
            }
            Ok(names) if names.iter().all(is_mark) => Ok(Self(names)),
            Ok(_) => Err("a mark cannot hold a blank, a bracket, a quote, `|`, `?` or `$`"),
            Err(_) => Err("give the marks for empty, x and o, such as 0,1,2"),
        }
    }
}

impl CellNames {
    /// The three marks as they are in cleaned text.
    fn cleaned(&self) -> [&str; 3] {
        [0, 1, 2].map(|kind| if self.0[kind].is_ascii() { &self.0[kind] } else { STAND_INS[kind] })
    }

    /// Replaces the marks that are not ASCII, so that cleaning keeps them.
    pub(super) fn replace_in(&self, bytes: &mut Vec<u8>) {
        for (name, sign) in self.0.iter().zip(STAND_INS).filter(|(name, _)| !name.is_ascii()) {
            *bytes = String::from_utf8_lossy(bytes).replace(name, sign).into_bytes();
        }
    }

    /// Which mark `word` is: 0 for empty, 1 for x and 2 for o. `word` is cleaned, and in lower case.
    pub(super) fn kind_of(&self, word: &str) -> Option<usize> {
        let names = self.cleaned();
        names.iter().position(|&name| name == word).or_else(|| self.kind_of_number(word))
    }

    /// Which mark has the same value as a number such as `1.`, `-1.0` or `+1`.
    ///
    /// Bare digits such as `001` are a row of marks, and so is `1.` where the point is a mark itself.
    fn kind_of_number(&self, word: &str) -> Option<usize> {
        let names = self.cleaned();
        let has_point_or_plus =
            [".", "+"].iter().any(|sign| word.contains(sign) && !names.contains(sign));
        let is_plain_integer = word.parse::<i8>().is_ok_and(|number| number.to_string() == word);
        let value: f64 = word.parse().ok().filter(|_| has_point_or_plus || is_plain_integer)?;
        names.iter().position(|name| name.parse() == Ok(value))
    }

    /// The longest mark that cleaned `text` begins with: which mark it is, and its length.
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
