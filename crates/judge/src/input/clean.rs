//! *Cleans* input, so that a parser only has to handle printable ASCII, spaces and `\n`.
//!
//! Look-alike characters, such as full-width digits and curly quotes, become their ASCII equivalents. Any other
//! non-ASCII character becomes one of the placeholder bytes below.

/// All the recognised line ends. CRLF is listed first, so that it is not matched as two line ends.
pub(super) const LINE_ENDS: [&str; 6] = ["\r\n", "\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"];

/// The placeholder for a non-ASCII letter.
pub(super) const LETTER: u8 = 0x80;
/// The placeholder for a control character, or for invalid UTF-8.
pub(super) const BINARY: u8 = 0x81;
/// The placeholder for any other non-ASCII character.
const OTHER: u8 = 0x82;
/// The placeholder for [`VISIBLE_TAB`].
pub(super) const TAB: u8 = 0x83;

/// The character that replaces each tab between the cells of a pasted spreadsheet. Cleaning would turn a real tab into
/// a space, and the separator would be lost. This character becomes [`TAB`] instead. It is also visible when an error
/// message quotes the line.
pub(super) const VISIBLE_TAB: char = '⇥';

/// Cleans `bytes`, and replaces the contents of `out` with the result. Every line of the result ends in `\n`.
pub(super) fn clean(bytes: &[u8], out: &mut Vec<u8>) {
    out.clear();
    // Fast path for text that is already clean. The fold has no early exit, so that it compiles to vector instructions.
    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) | (byte == b'\n');
    if bytes.iter().fold(true, |plain, &byte| plain & is_plain(byte)) && bytes.ends_with(b"\n") {
        out.extend_from_slice(bytes);
        return;
    }
    for (line, _) in lines(&String::from_utf8_lossy(bytes)) {
        // A Windows file may end with Ctrl-Z, so ignore Ctrl-Z at the end of any line. Elsewhere in a line, it is an
        // invalid control character.
        for c in line.trim_end_matches(|c| c == '\x1a' || is_blank(c)).chars() {
            out.extend(std::iter::repeat_n(cleaned(c), width(c)));
        }
        out.push(b'\n');
    }
}

/// Splits `text` into `(line, ending)` pairs, such as `("2 4", "\r\n")`. If `text` stops in the middle of a line, the
/// last `ending` is empty.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let is_end = |c| matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
        let (line, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        let ending = LINE_ENDS.into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("");
        text = &rest[ending.len()..];
        (line.len() + ending.len() > 0).then_some((line, ending))
    })
}

/// Returns the offset of the first non-space byte at or after `at`. In cleaned text there always is one, since every
/// line ends in `\n`.
#[inline]
pub(super) fn after_blanks(text: &[u8], mut at: usize) -> usize {
    while text[at] == b' ' {
        at += 1;
    }
    at
}

/// Returns the number of bytes that cleaning turns `c` into.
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
