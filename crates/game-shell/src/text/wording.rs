//! Numbers and lists in words.

use std::fmt::Display;
use std::time::Duration;

use search::Score;

use super::style::columns;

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

/// Is this the score that stands for an infinite gain or loss by endless play?
pub fn is_infinite(score: Score) -> bool {
    score.unsigned_abs() >= Score::MAX as u32
}

/// `+2`, `0`, `-1`, `+∞`.
pub fn signed(score: Score) -> String {
    match score {
        0 => "0".into(),
        _ if is_infinite(score) => if score > 0 { "+∞" } else { "-∞" }.into(),
        _ => format!("{score:+}"),
    }
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1e-3 => format!("{:.0} µs", seconds * 1e6),
        seconds if seconds < 0.1 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

/// Fills lines of at most `width` characters with `items`, a `gap` apart.
pub fn filled(items: &[String], gap: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if columns(line) + gap.len() + columns(item) <= width => {
                *line += &format!("{gap}{item}");
            }
            _ => lines.push(item.clone()),
        }
    }
    lines
}
