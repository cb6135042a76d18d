//! Colour, and users' text made safe for a terminal.
//!
//! Text is always painted, and the colour is taken out again where it is not wanted.

use std::fmt::Display;

/// The parameters of an ANSI colour sequence.
pub type Style = &'static str;

pub const PLAIN: Style = "0";
pub const BOLD: Style = "1";
pub const FAINT: Style = "2";
pub const BEST: Style = "1;32";
pub const BAD: Style = "1;31";
pub const NOTICE: Style = "33";
pub const WARNING: Style = "1;33";
pub const TABLE: Style = "36";

pub fn paint(style: Style, text: impl Display) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

/// `text` in the colour of player 0 or 1.
pub fn paint_player(player: usize, text: impl Display) -> String {
    paint(["1;94", "1;33"][player], text)
}

/// Cuts `text` into runs, each with the colour sequence that follows it.
fn runs(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let colour = text.match_indices("\x1b[").find_map(|(start, _)| {
            let rest =
                text[start + 2..].trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
            rest.starts_with('m').then(|| (start, text.len() - rest.len() + 1))
        });
        let (start, end) = colour.unwrap_or((text.len(), text.len()));
        let run = (&text[..start], &text[start..end]);
        text = &text[end..];
        (end > 0).then_some(run)
    })
}

pub fn unpainted(text: &str) -> String {
    runs(text).map(|(run, _)| run).collect()
}

/// As [`visible`], but a drawing keeps its lines and its colours.
pub fn visible_drawing(text: &str) -> String {
    let line =
        |line: &str| runs(line).map(|(run, colour)| visible(run) + colour).collect::<String>();
    text.lines().map(|text| line(text) + "\n").collect()
}

/// Replaces each character that could move the cursor or reorder the text by one that shows.
pub fn visible(text: &str) -> String {
    let show = |c: char| match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{fffd}'),
        '\x7f' => '␡',
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => c,
    };
    text.chars().map(show).collect()
}

/// Visible, and at most `limit` characters.
pub fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit - 1) {
        Some((end, last)) if end + last.len_utf8() < text.len() => visible(&text[..end]) + "…",
        _ => visible(text),
    }
}
