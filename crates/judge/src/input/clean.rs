//! Reduces text as people save it to what a grammar needs: printable ASCII, blanks and `\n`.

/// CRLF comes first, so that it is not taken for two.
pub(super) const LINE_ENDS: [&str; 6] = ["\r\n", "\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"];

/// Stands for a letter outside ASCII.
pub(super) const LETTER: u8 = 0x80;
/// Stands for a control character, or for bytes that are not UTF-8.
pub(super) const BINARY: u8 = 0x81;
/// Stands for anything else outside ASCII.
const OTHER: u8 = 0x82;
/// Stands for [`VISIBLE_TAB`].
pub(super) const TAB: u8 = 0x83;

/// Cleaning makes a tab a blank. Where tabs separate the cells of a spreadsheet, they are first replaced by this sign,
/// which cleaning keeps and which a message can show.
pub(super) const VISIBLE_TAB: char = '⇥';

/// Replaces `out` with `bytes` cleaned, every line ending in `\n`.
pub(super) fn clean(bytes: &[u8], out: &mut Vec<u8>) {
    out.clear();
    // No early exit, so that this compiles to vector instructions.
    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) | (byte == b'\n');
    if bytes.iter().fold(true, |plain, &byte| plain & is_plain(byte)) && bytes.ends_with(b"\n") {
        out.extend_from_slice(bytes);
        return;
    }
    for (line, _) in lines(&String::from_utf8_lossy(bytes)) {
        // Ctrl-Z closes a file on Windows. Anywhere but at the end of a line it is foreign.
        for c in line.trim_end_matches(|c| c == '\x1a' || is_blank(c)).chars() {
            out.extend(std::iter::repeat_n(cleaned(c), width(c)));
        }
        out.push(b'\n');
    }
}

/// Each line and its ending, which is empty for a last line that has none.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let is_end = |c| matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
        let (line, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        let ending = LINE_ENDS.into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("");
        text = &rest[ending.len()..];
        (line.len() + ending.len() > 0).then_some((line, ending))
    })
}

/// The first offset from `at` on that is not a blank. A cleaned line always has one: its end.
#[inline]
pub(super) fn after_blanks(text: &[u8], mut at: usize) -> usize {
    while text[at] == b' ' {
        at += 1;
    }
    at
}

/// How many bytes `c` becomes.
pub(super) fn width(c: char) -> usize {
    if c == '…' { 3 } else { 1 }
}

fn cleaned(c: char) -> u8 {
    match c {
        ' '..='~' => c as u8,
        _ if is_blank(c) => b' ',
        '！'..='～' => (u32::from(c) - u32::from('！')) as u8 + b'!',
        '…' | '。' | '｡' => b'.',
        '、' => b',',
        VISIBLE_TAB => TAB,
        '│' | '┃' | '║' => b'|',
        '─' | '━' | '═' => b'-',
        '\u{2500}'..='\u{2570}' => b'+',
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '\u{2010}'..='\u{2015}' | '−' => b'-',
        char::REPLACEMENT_CHARACTER => BINARY,
        _ if c.is_control() => BINARY,
        _ if c.is_alphabetic() => LETTER,
        _ => OTHER,
    }
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_zero_width(c)
}

pub(super) fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
