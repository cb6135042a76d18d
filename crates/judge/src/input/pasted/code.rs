//! Parses a board that was pasted from source code or from a program's output. The board may be a list of rows such as
//! `[['x', ' '], [None, "o"]]`, a list of strings such as `{"x o", …}`, or one flat list or string.
//!
//! Any code around the board is ignored, such as `board =`, a type name, or a call to `array(…)`.

use super::cells::{Flaw, HOW, Rows, Spelling, Stage, characters};
use super::drawn::{rows_in, spaced_cells};
use super::text::offset;
use super::words::may_matter;

const QUOTES: [char; 2] = ['"', '\''];
const OPENERS: [&str; 3] = ["[", "(", "{"];
const CLOSERS: [&str; 3] = ["]", ")", "}"];
/// The deepest nesting of brackets allowed. This is enough for any real board, even one wrapped in function calls.
const MOST_LEVELS: usize = 8;

enum Item<'a> {
    /// A word, or a string with its quotes.
    Text(&'a str),
    /// A list in brackets. The first field is the opening bracket, at which error messages point. The second field is
    /// the list's items.
    List(&'a str, Vec<Item<'a>>),
}

/// Parses `lines` as source code, and returns the rows of cells. Returns `None` if the text is not code, which is
/// assumed if the first line has no opening bracket or quote.
pub(super) fn reading<'a>(
    lines: &[&'a str],
    spelling: &Spelling<'a>,
) -> Option<Result<Rows<'a>, Flaw<'a>>> {
    lines[0].contains(['[', '(', '{', '"', '\'']).then(|| {
        let mut tokens = without_code(&tokens(lines)?, spelling)?.into_iter();
        match list(&mut tokens, lines[0], 0, spelling)? {
            Item::List(_, items) => rows(lines[0], &items, spelling),
            Item::Text(text) => {
                Ok(string_rows(&rows_in(unquoted(text)).collect::<Vec<_>>(), spelling))
            }
        }
    })
}

fn flaw<'a>(at: &'a str, cause: &str) -> Flaw<'a> {
    Stage::Cells.flaw(at, cause, HOW)
}

fn unquoted(text: &str) -> &str {
    if text.starts_with(QUOTES) { &text[1..text.len() - 1] } else { text }
}

/// Converts the items of the outermost list to rows. An item may be one cell, a list of cells, or a string that
/// contains a whole row.
fn rows<'a>(
    first: &'a str,
    items: &[Item<'a>],
    spelling: &Spelling<'_>,
) -> Result<Rows<'a>, Flaw<'a>> {
    let texts = |items: &[Item<'a>]| {
        let text = |item: &Item<'a>| match *item {
            Item::Text(text) => Ok(unquoted(text)),
            Item::List(at, _) => Err(flaw(at, "this is not a list of cells, or of rows of cells")),
        };
        items.iter().map(text).collect::<Result<Vec<_>, _>>()
    };
    // An item of several characters is a whole row, unless it is a single cell such as `None` or `10`.
    let is_row = |text: &str| {
        let is_digits = text.len() > 2 && text.parse::<u128>().is_ok();
        text.len() > 1 && (is_digits || text.contains(' ') || !spelling.is_long_cell(text))
    };
    match texts(items) {
        Ok(strings) if strings.iter().all(|text| is_row(text)) => {
            Ok(string_rows(&strings, spelling))
        }
        Ok(cells) => Ok(vec![(first, cells)]),
        Err(_) => (items.iter())
            .map(|item| match item {
                Item::List(at, cells) => Ok((*at, texts(cells)?)),
                Item::Text(text) => Ok(string_rows(&[unquoted(text)], spelling).remove(0)),
            })
            .collect(),
    }
}

/// Splits rows that are written as strings into cells. A space is an empty cell, unless the board uses a visible mark
/// such as `.` for empty cells.
fn string_rows<'a>(rows: &[&'a str], spelling: &Spelling<'_>) -> Rows<'a> {
    let has_marks =
        rows.iter().flat_map(|row| characters(row)).any(|cell| spelling.marks_empty(cell));
    let cells = |row: &'a str| {
        if row.contains('|') {
            row.split('|').collect()
        } else if has_marks {
            spaced_cells(row, spelling)
        } else {
            characters(row).collect()
        }
    };
    rows.iter().map(|&row| (row, cells(row))).collect()
}

/// Splits `lines` into tokens: quoted strings, punctuation and words.
fn tokens<'a>(lines: &[&'a str]) -> Result<Vec<&'a str>, Flaw<'a>> {
    let mut tokens = Vec::new();
    for mut rest in lines.iter().copied() {
        while let Some(first) = rest.chars().next() {
            let length = if QUOTES.contains(&first) {
                2 + rest[1..].find(first).ok_or_else(|| flaw(rest, "this quote is not closed"))?
            } else {
                rest.find(|c| "[](){},;= '\"".contains(c)).unwrap_or(rest.len()).max(1)
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    Ok(tokens)
}

/// Removes the tokens that are code and not data, such as `char board[3][3] =`, `new char[][]`, function names and
/// `dtype=str`.
fn without_code<'a>(tokens: &[&'a str], spelling: &Spelling<'_>) -> Result<Vec<&'a str>, Flaw<'a>> {
    let first_sign =
        tokens.iter().position(|&token| token == "=" || token == "," || token.starts_with(QUOTES));
    let mut rest = &tokens[first_sign.filter(|&at| tokens[at] == "=").map_or(0, |at| at + 1)..];
    let is_name = |word: &str| {
        word.len() > 1
            && !word.starts_with(QUOTES)
            && spelling.cell(word).is_none()
            && !spelling.are_cells(word)
    };
    let touch = |word: &str, next: &str| offset(word, next) == word.len();
    let mut kept = Vec::new();
    loop {
        rest = match *rest {
            [] => return Ok(kept),
            ["dtype", "=", _, ref after @ ..] | [";", ref after @ ..] => after,
            [name, "=", ..] => {
                let cause = "`{quote}` begins a second board or a setting";
                return Err(Stage::Doubt.flaw(
                    name,
                    cause,
                    "give one board; with --size, each line may be a board",
                ));
            }
            [word, ref after @ ..]
                if kept.is_empty() && is_name(word) && !may_matter(word, spelling) =>
            {
                after
            }
            [word, open, ..] if OPENERS.contains(&open) && is_name(word) && touch(word, open) => {
                &rest[1..]
            }
            [open @ "[", close @ "]", ref after @ ..] if kept.is_empty() && touch(open, close) => {
                after
            }
            [token, ref after @ ..] => {
                kept.push(token);
                after
            }
        };
    }
}

/// Parses the items after the bracket `open`, up to the matching closing bracket.
///
/// A list with one item is replaced by that item, which removes redundant brackets. An empty list such as `[ ]` becomes
/// an empty cell.
fn list<'a>(
    tokens: &mut impl Iterator<Item = &'a str>,
    open: &'a str,
    level: usize,
    spelling: &Spelling<'_>,
) -> Result<Item<'a>, Flaw<'a>> {
    let closer =
        OPENERS.iter().position(|&sign| sign == open && level > 0).map(|kind| CLOSERS[kind]);
    // Java prints a blank cell as only spaces between commas, as in `[x,  , o]`. `unfilled` is used to detect such a
    // cell. It holds the latest comma or opening bracket, and becomes `None` once an item follows.
    let mut items = Vec::new();
    let mut unfilled = Some(open);
    let blank = |sign: &'a str| Item::Text(&sign[..0]);
    loop {
        match tokens.next() {
            None if closer.is_none() => break,
            None => return Err(flaw(open, "this list is not closed")),
            Some(token) if Some(token) == closer => {
                // `[x, o, ]` has two cells and a trailing comma. But `[x, o,  ]` has a blank third cell. We assume such
                // a cell if two spaces follow the last comma and the other cells are unquoted.
                let is_bare =
                    items.iter().all(|item| matches!(item, Item::Text(cell) if cell.len() <= 1));
                let is_wide =
                    |comma: &str| spelling.text[offset(spelling.text, comma)..].starts_with(",  ");
                items.extend(
                    unfilled.filter(|sign| items.is_empty() || is_bare && is_wide(sign)).map(blank),
                );
                break;
            }
            Some(token) if CLOSERS.contains(&token) => {
                return Err(flaw(token, "this bracket closes nothing"));
            }
            Some(comma @ ",") => items.extend(unfilled.replace(comma).map(blank)),
            Some(token) if level == MOST_LEVELS => {
                return Err(flaw(token, "these lists are nested too deeply for a board"));
            }
            Some(token) => {
                unfilled = None;
                items.push(if OPENERS.contains(&token) {
                    list(tokens, token, level + 1, spelling)?
                } else {
                    Item::Text(token)
                });
            }
        }
    }
    Ok(if items.len() == 1 { items.remove(0) } else { Item::List(open, items) })
}
