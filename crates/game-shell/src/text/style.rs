//! Terminal colours, and escaping of untrusted text for a terminal.
//!
//! Text is always built with ANSI colour codes. The codes are stripped later if the output should not have colour.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const BEST: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
pub const WARNING: Style = NOTICE.bold();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Returns `text` in the colour of player 0 or 1.
pub fn paint_player(player: usize, text: impl Display) -> String {
    paint([AnsiColor::BrightBlue, AnsiColor::Yellow][player].on_default().bold(), text)
}

/// Returns the width of `text` in terminal columns, ignoring colour codes.
pub fn columns(text: &str) -> usize {
    unpainted(text).width()
}

/// Splits `text` after each colour code, and yields `(plain text, colour code)` pairs. The last pair's code may be
/// empty.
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

/// Escapes the control characters in a multi-line drawing, as [`visible`] does, but keeps the drawing's line breaks and
/// colour codes.
pub fn visible_drawing(text: &str) -> String {
    let line =
        |line: &str| runs(line).map(|(run, colour)| visible(run) + colour).collect::<String>();
    text.lines().map(|text| line(text) + "\n").collect()
}

/// Makes `text` safe to print on a terminal. Any character that could move the cursor or reorder the text is replaced
/// by a printable symbol.
pub fn visible(text: &str) -> String {
    let show = |c: char| match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{fffd}'),
        '\x7f' => '␡',
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => c,
    };
    text.chars().map(show).collect()
}

/// Escapes `text` with [`visible`], and truncates it to `limit` characters. Truncated text ends in `…`.
pub fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit - 1) {
        Some((end, last)) if end + last.len_utf8() < text.len() => visible(&text[..end]) + "…",
        _ => visible(text),
    }
}
