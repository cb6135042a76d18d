//! Numbers and results in words.

use std::fmt::Display;
use std::time::Duration;

use search::Score;

use crate::{Problem, Show};

/// `1 case`, `2 cases`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `1, 3 and 4`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `+2`, `0`, `-1`.
pub(crate) fn signed(score: Score) -> String {
    if score == 0 { "0".into() } else { format!("{score:+}") }
}

pub(crate) fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1e-3 => format!("{:.0} µs", seconds * 1e6),
        seconds if seconds < 0.1 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

/// Fills lines of at most `width` characters with `items`, a `gap` apart.
pub(crate) fn filled(items: &[String], gap: &str, width: usize) -> Vec<String> {
    let shown = |text: &str| anstream::adapter::strip_str(text).to_string().chars().count();
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if shown(line) + gap.len() + shown(item) <= width => {
                *line += &format!("{gap}{item}");
            }
            _ => lines.push(item.clone()),
        }
    }
    lines
}

/// A value from the search, as users see it: the final result for the player to move in `case`.
pub(crate) fn result<P: Problem>(case: &P::Case, value: Score) -> Score {
    P::lead(case) + value.div_euclid(P::UNIT)
}

/// The name of the player to move.
pub(crate) fn mover<P: Show>(case: &P::Case) -> &'static str {
    P::PLAYERS[P::to_move(case)]
}

/// The same, where a bare `0` would be taken for a number.
pub(crate) fn player<P: Show>(player: usize) -> String {
    let name = P::PLAYERS[player];
    if name.parse::<u8>().is_ok() { format!("player {name}") } else { name.into() }
}

/// `B wins by 3`, `x wins` or `it is a draw`, for a value of `case`.
pub(crate) fn verdict<P: Show>(case: &P::Case, value: Score) -> String {
    let margin = result::<P>(case, value);
    let winner = player::<P>(P::to_move(case) ^ usize::from(margin < 0));
    match margin.abs() {
        0 => "it is a draw".into(),
        margin if P::HAS_MARGIN => format!("{winner} wins by {margin}"),
        _ => format!("{winner} wins"),
    }
}
