//! Formats numbers, durations and lists for messages.

use std::fmt::Display;
use std::time::Duration;

use search::Score;

use super::style::columns;

/// Formats a count with a singular or plural noun, as in `1 case` or `2 cases`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Formats items as an English list, as in `1, 3 and 4`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Returns true if `score` represents plus or minus infinity. Some games give that value to play that never ends.
pub fn is_infinite(score: Score) -> bool {
    score.unsigned_abs() >= Score::MAX as u32
}

/// Formats a score with its sign, as in `+2`, `0`, `-1` or `+∞`.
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

/// Arranges `items` into lines of at most `width` columns, with `gap` between the items on a line. An item is never
/// split across lines.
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
