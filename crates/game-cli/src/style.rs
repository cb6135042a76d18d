//! Colour, and users' text made safe for a terminal.
//!
//! Text is always painted. `anstream` takes the colour out again where it is not wanted.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const BEST: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTICE: Style = AnsiColor::Yellow.on_default();
pub(crate) const TABLE: Style = AnsiColor::Cyan.on_default();

pub(crate) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `text` in the colour of player 0 or 1.
pub fn paint_player(player: usize, text: impl Display) -> String {
    paint([AnsiColor::BrightBlue, AnsiColor::Yellow][player].on_default().bold(), text)
}

/// Replaces each character that could move the cursor or reorder the text by one that shows.
pub(crate) fn visible(text: &str) -> String {
    let show = |c: char| match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{fffd}'),
        '\x7f' => '␡',
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => c,
    };
    text.chars().map(show).collect()
}

/// Visible, and at most `limit` characters.
pub(crate) fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit - 1) {
        Some((end, last)) if end + last.len_utf8() < text.len() => visible(&text[..end]) + "…",
        _ => visible(text),
    }
}

/// Writes a line to standard error. If even that fails, there is nobody left to tell.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub(crate) fn warn(message: impl Display) {
    tell(format!("{}: {message}", paint(NOTICE.bold(), "warning")));
}
