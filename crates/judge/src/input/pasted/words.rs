//! What surrounds a board: code fences, comment marks, words that say who moves, and other words.

use super::cells::{Flaw, Spelling, Stage, characters};
use super::{LETTER, drawn};

/// The longer ones come first.
const COMMENT_MARKS: [&str; 9] = ["///", "/**", "//", "/*", "*/", "#", "*", ">", "%"];
const FENCES: [&str; 4] = ["```", "~~~", "\"\"\"", "'''"];
/// A sentence says who moves if it has one player's mark, one of these words, and otherwise only fillers.
const TURN_WORDS: [&str; 8] =
    ["turn", "move", "moves", "mover", "play", "plays", "next", "current"];
const FILLERS: [&str; 14] = [
    "to", "s", "it", "is", "now", "the", "player", "side", "whose", "let", "const", "var", "char",
    "self",
];

#[derive(Default)]
pub(super) struct Layout<'a> {
    /// The board itself, without comments.
    pub lines: Vec<&'a str>,
    pub mover: Option<usize>,
    pub skipped: Vec<&'a str>,
}

/// Separates the board from the text around it. Words that could matter are a flaw.
pub(super) fn parts<'a>(spelling: &Spelling<'a>) -> Result<Layout<'a>, Flaw<'a>> {
    let (mut parts, mut lines) = (Layout::default(), Vec::new());
    for line in spelling.text.lines().map(str::trim) {
        let (line, comment) = split_comment(line, spelling);
        parts.take_words(comment, spelling)?;
        let bare = after_comment_mark(line, spelling).map_or(line, str::trim);
        if !bare.is_empty() && !FENCES.iter().any(|fence| bare.starts_with(fence)) {
            lines.push((line, bare));
        }
    }
    // In a board of one column, a lone mark is a row.
    let is_column = lines.iter().all(|(_, bare)| bare.len() == 1);
    let is_board = |(_, bare): &(&str, &str)| {
        is_column || mover_in(bare, spelling).is_none() && !is_prose(bare, spelling)
    };
    let inside = lines.iter().position(is_board).unwrap_or(0)
        ..lines.iter().rposition(is_board).map_or(0, |last| last + 1);
    let mut board = Vec::new();
    for (index, &(line, bare)) in lines.iter().enumerate() {
        if inside.contains(&index) && (line == bare || is_board(&(line, bare))) {
            board.push((line, bare));
        } else {
            parts.take_words(bare, spelling)?;
        }
    }
    // A row that is commented out among rows that are not keeps its mark, and so is refused.
    let is_commented = board.iter().all(|(line, bare)| line != bare);
    parts.lines =
        board.iter().map(|&(line, bare)| if is_commented { bare } else { line }).collect();
    Ok(parts)
}

impl<'a> Layout<'a> {
    /// Notes the mover that `text` names, or skips it if it can hold nothing that matters.
    fn take_words(&mut self, text: &'a str, spelling: &Spelling<'_>) -> Result<(), Flaw<'a>> {
        let words = words(text);
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&&**word));
        let is_row_label =
            matches!(&words[..], [row, label] if row == "row" && label.parse::<u8>().is_ok());
        if let Some(player) = mover_in(text, spelling) {
            if self.mover.replace(player) == Some(1 - player) {
                let cause = "both players are said to be next";
                return Err(Stage::Doubt.flaw(text, cause, "name just one"));
            }
        } else if may_matter(text, spelling) && !is_row_label {
            let help = match text.contains(char::is_numeric) {
                true if has(&["win", "line", "row", "length", "k", "connect"]) => {
                    "remove it, and give the length of a winning line with --line"
                }
                true => {
                    "remove it; --size and --line give the board's size and the length of a line"
                }
                false => "remove it; say who moves with --to-move, or with a line `o to move`",
            };
            let cause = "`{quote}` is not understood, and has a number or a mark that may matter";
            return Err(Stage::Doubt.flaw(text, cause, help));
        } else if has_word(text, spelling) {
            self.skipped.push(text);
        }
        Ok(())
    }
}

/// The runs of letters and digits in lower case. `toMove` and `to_move` are both two words.
fn words(text: &str) -> Vec<String> {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || b"^@&".contains(byte);
    let runs = text.as_bytes().chunk_by(|a, b| {
        is_letter(a) && is_letter(b) && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    });
    let runs = runs.filter(|run| is_letter(&run[0]));
    runs.map(|run| String::from_utf8_lossy(run).to_ascii_lowercase()).collect()
}

/// The player to move, if `text` is a lone mark or a sentence such as `O to move` or `turn = "o"`.
fn mover_in(text: &str, spelling: &Spelling<'_>) -> Option<usize> {
    let words = words(text);
    let is_about_turns = words.iter().any(|word| TURN_WORDS.contains(&&**word));
    let mut others =
        words.iter().filter(|word| !TURN_WORDS.iter().chain(&FILLERS).any(|known| known == word));
    let mark = others.next().filter(|_| others.next().is_none())?;
    // `!`, as in `turn != "o"`, would turn the meaning round.
    let is_plain = !text.contains([LETTER, '[', '|']) && !text.trim_end_matches('!').contains('!');
    spelling.mover(mark).filter(|_| text.len() == 1 || is_about_turns && is_plain)
}

/// Has `text` a digit, or a word that is only players' marks?
pub(super) fn may_matter(text: &str, spelling: &Spelling<'_>) -> bool {
    let is_marks = |word: &String| characters(word).all(|mark| spelling.mover(mark).is_some());
    text.contains(char::is_numeric)
        || words(text).iter().any(|word| is_marks(word) || spelling.mover(word).is_some())
}

/// Two letters are more likely a mistyped row, and `None` is a cell.
fn has_word(text: &str, spelling: &Spelling<'_>) -> bool {
    let is_word =
        |run: &str| run.len() > 2 && spelling.cell(run).is_none() && !spelling.are_cells(run);
    text.contains(LETTER) || text.split(|c: char| !c.is_ascii_alphabetic()).any(is_word)
}

/// Is this line a heading, a remark or a setting, and no part of a board?
fn is_prose(line: &str, spelling: &Spelling<'_>) -> bool {
    let is_assignment = line.contains('=') && line.starts_with(char::is_alphabetic);
    let is_code = line.contains(['{', '|'])
        || line.ends_with(['[', '('])
        || line.contains(',') && (line.contains('[') || line.starts_with('('))
        || is_assignment && line.matches(['"', '\'']).count() == 2;
    (is_assignment || has_word(line, spelling)) && !is_code && drawn::column_labels(line).is_none()
}

/// What follows the comment mark that `text` begins with.
fn after_comment_mark<'a>(text: &'a str, spelling: &Spelling<'_>) -> Option<&'a str> {
    let unmarked = |mark: &&str| text.strip_prefix(mark).filter(|_| spelling.cell(mark).is_none());
    COMMENT_MARKS.iter().find_map(unmarked)
}

/// The line up to a comment at its end, and that comment without its mark.
fn split_comment<'a>(line: &'a str, spelling: &Spelling<'_>) -> (&'a str, &'a str) {
    let marked = |(at, _)| Some((at, after_comment_mark(&line[at + 1..], spelling)?));
    match line.match_indices(' ').find_map(marked) {
        // With no words after it, a sign such as `#` may be meant as a cell.
        Some((at, comment))
            if has_word(comment, spelling)
                || line[at..].starts_with(" //")
                || &line[at..] == " */" =>
        {
            (line[..at].trim_end(), comment.trim())
        }
        _ => (line, ""),
    }
}
