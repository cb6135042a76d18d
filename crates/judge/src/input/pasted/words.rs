//! Separates a pasted board from the text around it: code fences, comments, headings, and a line that names the *mover*
//! (the player to move).
//!
//! Skipping text could change the answer: for example, `5 in a row wins` changes the rules. So if text might describe
//! the position or the rules, and this module does not understand it, the text is reported as an error.
//!
//! A *mark* is a player's symbol, such as `x`.

use super::cells::{Flaw, Spelling, Stage, characters};
use super::labels::column_labels;
use super::text::{FIELD_TAB, LETTER, SYMBOL};

/// The prefixes that start a comment. Longer prefixes come first, so that the longest match wins.
const COMMENT_MARKS: [&str; 9] = ["///", "/**", "//", "/*", "*/", "#", "*", ">", "%"];
const SAY_WHO_MOVES: &str = "remove it; say who moves with --to-move, or with a line `o to move`";
const FENCES: [&str; 4] = ["```", "~~~", "\"\"\"", "'''"];
/// These words identify a sentence that names the player to move, such as `O to move`. The sentence must consist of:
///
/// - at least one of these words;
/// - exactly one mark, such as `O`;
/// - any number of [`FILLERS`].
const MOVER_PHRASE_WORDS: [&str; 8] =
    ["turn", "move", "moves", "mover", "play", "plays", "next", "current"];
const FILLERS: [&str; 14] = [
    "to", "s", "it", "is", "now", "the", "player", "side", "whose", "let", "const", "var", "char",
    "self",
];
/// A word that contains one of these stems is taken to be about a turn, a move or a player, and so cannot be skipped.
/// The exception is a word that starts with one of [`HARMLESS_STEMS`], such as `return`.
const UNSKIPPABLE_STEMS: [&str; 8] =
    ["turn", "mov", "play", "next", "nought", "naught", "cross", "circle"];
const HARMLESS_STEMS: [&str; 4] = ["return", "remov", "display", "across"];
/// More words about turns or players. Unlike the stems above, these match only as whole words.
const UNSKIPPABLE_WORDS: [&str; 14] = [
    "go", "goes", "start", "starts", "begin", "begins", "first", "second", "act", "side",
    "opponent", "black", "white", "zeros",
];
/// Words that may state the length of a winning line, or another rule of the game.
const RULE_WORDS: [&str; 8] =
    ["two", "three", "four", "five", "six", "connect", "gomoku", "misere"];

#[derive(Default)]
pub(super) struct Layout<'a> {
    /// The lines of the board, without comments.
    pub lines: Vec<&'a str>,
    pub mover: Option<usize>,
    pub skipped: Vec<&'a str>,
}

/// Splits the input into the board's lines, the player to move and the skipped text. Fails on text that may affect the
/// answer but is not understood.
pub(super) fn parts<'a>(spelling: &Spelling<'a>) -> Result<Layout<'a>, Flaw<'a>> {
    let mut parts = Layout::default();
    let mut lines = Vec::new();
    for line in spelling.text.lines().map(str::trim) {
        let (line, comment) = split_comment(line, spelling);
        parts.take_words(comment, spelling)?;
        let bare = after_comment_mark(line, spelling).map_or(line, str::trim);
        if !bare.is_empty() && !is_fence(bare) {
            lines.push((line, bare));
        }
    }
    // If every line is one character, the board has one column. A line that is only `x` or `o` is then a row of the
    // board, and does not name the player to move.
    let is_column = lines.iter().all(|(_, bare)| bare.len() == 1);
    let is_board = |(_, bare): &(&str, &str)| is_column || !is_beside_board(bare, spelling);
    let inside = lines.iter().position(is_board).unwrap_or(0)
        ..lines.iter().rposition(is_board).map_or(0, |last| last + 1);
    let mut board = Vec::new();
    let mut index = 0;
    while let Some(&(line, bare)) = lines.get(index) {
        let next = lines.get(index + 1).map(|&(_, bare)| bare);
        if inside.contains(&index) && (line == bare || is_board(&(line, bare))) {
            board.push((line, bare));
        } else if let Some(mark) = next.filter(|next| is_lone_mark(next, spelling))
            && !is_lone_mark(bare, spelling)
            && !inside.contains(&(index + 1))
        {
            parts.take_captioned_mark(bare, mark, spelling)?;
            index += 1;
        } else if bare == "x" && next.is_some_and(|next| column_labels(next).is_some()) {
            let cause = "this may name an axis, or the player to move";
            return Err(Stage::Doubt.flaw(bare, cause, SAY_WHO_MOVES));
        } else {
            parts.take_words(bare, spelling)?;
        }
        index += 1;
    }
    // Strip the comment prefixes only if every row has one. If only some rows are commented out, those rows keep their
    // prefixes, so that the board is later rejected as invalid.
    let is_commented = board.iter().all(|(line, bare)| line != bare);
    parts.lines =
        board.iter().map(|&(line, bare)| if is_commented { bare } else { line }).collect();
    Ok(parts)
}

/// Removes a leading comment prefix and a trailing comment from `line`.
pub(super) fn without_comments<'a>(line: &'a str, spelling: &Spelling<'_>) -> &'a str {
    let (line, _) = split_comment(line.trim(), spelling);
    after_comment_mark(line, spelling).map_or(line, str::trim)
}

/// Checks whether `line` is text around the board: a Markdown code fence, a line that names the player to move, or
/// other words.
pub(super) fn is_beside_board(line: &str, spelling: &Spelling<'_>) -> bool {
    is_fence(line) || mover_in(line, spelling).is_some() || is_prose(line, spelling)
}

fn is_fence(line: &str) -> bool {
    FENCES.iter().any(|fence| line.starts_with(fence))
}

fn is_lone_mark(line: &str, spelling: &Spelling<'_>) -> bool {
    line.len() == 1 && spelling.mover(line).is_some()
}

impl<'a> Layout<'a> {
    /// Handles a player's `mark`, such as `X`, that is alone on the line below `caption`. If the caption is like
    /// `Next player:`, the mark names the player to move. Any other caption, such as `Winner:`, is an error.
    fn take_captioned_mark(
        &mut self,
        caption: &str,
        mark: &'a str,
        spelling: &Spelling<'_>,
    ) -> Result<(), Flaw<'a>> {
        if mover_in(&format!("{caption} {mark}"), spelling).is_none() {
            let cause = "the line above does not say that `{quote}` is the player to move";
            return Err(Stage::Doubt.flaw(mark, cause, SAY_WHO_MOVES));
        }
        self.take_words(mark, spelling)
    }

    /// Handles a piece of the text around the board. If `text` names the player to move, records that player. Any other
    /// text is an error if it may affect the answer, and is skipped otherwise.
    fn take_words(&mut self, text: &'a str, spelling: &Spelling<'_>) -> Result<(), Flaw<'a>> {
        let words = words(text);
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&&**word));
        let is_row_label =
            matches!(&words[..], [row, label] if row == "row" && label.parse::<u8>().is_ok());
        if let Some(player) = mover_in(text, spelling) {
            if self.mover.replace(player) == Some(1 - player) {
                let cause = "both players are said to be next";
                return Err(Stage::Doubt.flaw(
                    text,
                    cause,
                    "name only one player; if this is a row, write its empty cells as `.`",
                ));
            }
        } else if may_matter(text, spelling) && !is_row_label {
            let has_number = text.contains(char::is_numeric);
            let help = if has_rule_word(text) || has_number && has(&["win", "line", "length", "k"])
            {
                "remove it, and give the length of a winning line with --line"
            } else if has_number && !is_about_turns(text) {
                "remove the words; --size and --line give the board's size and the length of a line"
            } else {
                SAY_WHO_MOVES
            };
            let cause = "`{quote}` is not understood, and may affect the answer";
            return Err(Stage::Doubt.flaw(text, cause, help));
        } else if has_word(text, spelling) {
            self.skipped.push(text);
        }
        Ok(())
    }
}

/// Splits `text` into lower-case words of letters and digits. Camel case is split too, so `isXTurn` and `is_x_turn`
/// both give three words.
fn words(text: &str) -> Vec<String> {
    let bytes = text.as_bytes();
    let mut words = vec![String::new()];
    for (at, &byte) in bytes.iter().enumerate() {
        let follows_lower_case = at > 0 && bytes[at - 1].is_ascii_lowercase();
        let precedes_lower_case = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
        let starts_word = byte.is_ascii_uppercase() && (follows_lower_case || precedes_lower_case);
        if starts_word || !is_in_word(byte.into()) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| is_in_word(byte.into())) {
            word.push(byte.to_ascii_lowercase().into());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Checks whether `c` can be part of a word: a letter, a digit, `^`, `@` or `&`. The last three are placeholders for
/// non-ASCII marks that were given with `--cells`.
fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "^@&".contains(c)
}

/// Returns the player to move, if `text` names one. The text can be a single mark such as `x`, or a sentence such as
/// `O to move` or `turn = "o"`.
pub(super) fn mover_in(text: &str, spelling: &Spelling<'_>) -> Option<usize> {
    let words = words(text);
    let has_turn_word = words.iter().any(|word| MOVER_PHRASE_WORDS.contains(&&**word));
    // The assignment `player = 'O'` names the player to move. The caption `Player: O` does not count, because it might
    // mean only that the user plays O.
    let sets_player = text.contains('=') && words.iter().any(|word| word == "player");
    let is_sentence = (has_turn_word || sets_player) && has_plain_punctuation(text);

    let mut others = words
        .iter()
        .filter(|word| !MOVER_PHRASE_WORDS.iter().chain(&FILLERS).any(|known| known == word));
    let mark = others.next()?;
    if others.next().is_none() && (text.len() == 1 || is_sentence) {
        spelling.mover(mark)
    } else {
        None
    }
}

/// Checks that `text` has no operator that could invert its meaning, as in `turn != "o"`, `turn <> "o"` or `turn = -X`.
fn has_plain_punctuation(text: &str) -> bool {
    let text = text.trim_end_matches('!').replace("->", ":").replace("=>", ":");
    // A dash is harmless if it joins two words or is followed by a space. Any other dash is taken as a minus sign, as
    // in `-X` or `-=`.
    let is_minus = |(at, _): (usize, &str)| {
        let joins = text[..at].ends_with(is_in_word) && text[at + 1..].starts_with(is_in_word);
        !joins && !text[at + 1..].starts_with(' ')
    };
    let is_dash = |c: char| c == '-' && !text.match_indices('-').any(is_minus);
    text.chars()
        .all(|c| is_in_word(c) || c == FIELD_TAB || " '\"`=:;.,_*$()".contains(c) || is_dash(c))
}

/// Checks whether `text` could affect the answer. That is assumed if `text` has a digit, an assignment, a word about
/// turns or rules, or a word made of players' marks, such as `xo`.
pub(super) fn may_matter(text: &str, spelling: &Spelling<'_>) -> bool {
    let is_marks = |word: &String| characters(word).all(|mark| spelling.mover(mark).is_some());
    text.contains(char::is_numeric)
        || words(text).iter().any(|word| is_marks(word) || spelling.mover(word).is_some())
        || is_setting(text)
        || is_about_turns(text)
        || has_rule_word(text)
        || has_foreign_mark(text)
}

fn has_rule_word(text: &str) -> bool {
    words(text).iter().any(|word| RULE_WORDS.contains(&&**word))
}

/// Checks whether `text` may name a player in another language. The text must have non-ASCII letters, and also
/// something that could be a player's mark: a symbol such as `○`, or a one-letter word such as a Cyrillic `О`.
fn has_foreign_mark(text: &str) -> bool {
    let is_one_letter = |word: &str| word.chars().eq([LETTER]);
    text.contains(LETTER) && (text.contains(SYMBOL) || text.split(' ').any(is_one_letter))
}

/// Checks whether `text` assigns a value to a name, as `k = 5` does. A bare `board =` and the heading `== Board ==` do
/// not count.
fn is_setting(text: &str) -> bool {
    let assignment = text.trim_start_matches('=').split_once('=');
    assignment.is_some_and(|(_, value)| value.contains(|c| is_in_word(c) || c == LETTER))
}

/// Checks whether `text` has a word about a turn, a move or a player.
pub(super) fn is_about_turns(text: &str) -> bool {
    let mut words = words(text);
    // "Noughts and crosses" is the name of the game, and says nothing about the players.
    let game_name = ["noughts".to_owned(), "crosses".to_owned()];
    if game_name.iter().all(|word| words.contains(word)) {
        words.retain(|word| !game_name.contains(word));
    }
    words.iter().any(|word| {
        let has_stem = UNSKIPPABLE_STEMS.iter().any(|stem| word.contains(stem));
        let is_harmless = HARMLESS_STEMS.iter().any(|stem| word.starts_with(stem));
        has_stem && !is_harmless || UNSKIPPABLE_WORDS.contains(&&**word)
    })
}

/// Checks whether `text` has an ordinary word, which means a non-ASCII letter or a run of three or more letters. A run
/// of only two letters does not count, because it is more likely a mistyped row. Letters that spell cells, such as
/// `xox` or `None`, do not count either.
fn has_word(text: &str, spelling: &Spelling<'_>) -> bool {
    let is_word =
        |run: &str| run.len() > 2 && spelling.cell(run).is_none() && !spelling.are_cells(run);
    text.contains(LETTER) || text.split(|c: char| !c.is_ascii_alphabetic()).any(is_word)
}

/// Checks whether `line` is a heading, a remark or an assignment that is not part of the board.
fn is_prose(line: &str, spelling: &Spelling<'_>) -> bool {
    let is_assignment = line.contains('=') && line.starts_with(char::is_alphabetic);
    let is_code = line.contains(['{', '|'])
        || line.ends_with(['[', '('])
        || line.contains(',') && (line.contains('[') || line.starts_with('('))
        || is_assignment && holds_board_in_string(line);
    (is_assignment || has_word(line, spelling)) && !is_code && column_labels(line).is_none()
}

/// Checks whether `line` has exactly one quoted string, and that string is longer than one character. Such a string is
/// taken to be a board, and not a player's mark.
fn holds_board_in_string(line: &str) -> bool {
    let pieces: Vec<&str> = line.split(['"', '\'']).collect();
    matches!(pieces[..], [_, string, _] if string.len() > 1)
}

/// If `text` starts with a comment prefix, returns the text after the prefix. A prefix does not count if it is also a
/// valid cell, as `#` can be with `--cells`.
fn after_comment_mark<'a>(text: &'a str, spelling: &Spelling<'_>) -> Option<&'a str> {
    let unmarked = |mark: &&str| text.strip_prefix(mark).filter(|_| spelling.cell(mark).is_none());
    COMMENT_MARKS.iter().find_map(unmarked)
}

/// Splits `line` into the part before a trailing comment, and the comment's text without its prefix.
fn split_comment<'a>(line: &'a str, spelling: &Spelling<'_>) -> (&'a str, &'a str) {
    // In a row of a Markdown table, `*` and `#` belong to the cells and do not start a comment.
    if line.starts_with('|') && line.ends_with('|') {
        return (line, "");
    }
    let marked = |(at, _)| Some((at, after_comment_mark(&line[at + 1..], spelling)?));
    match line.match_indices([' ', FIELD_TAB]).find_map(marked) {
        // A `#` or similar with no words after it may be meant as a cell, so it does not start a comment.
        Some((at, comment))
            if has_word(comment, spelling)
                || line[at + 1..].starts_with("//")
                || &line[at..] == " */" =>
        {
            (line[..at].trim_end(), comment.trim())
        }
        _ => (line, ""),
    }
}
