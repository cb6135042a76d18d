//! A board as a program holds it: `[['x', ' '], [None, "o"]]`, `{"x o", …}`, or all its cells in one list or string.
//!
//! Around the cells may stand an assignment, types, and calls such as `array(…)`.

use super::Span;
use super::cells::{Cell, Flaw, Rows, Spelling};

/// No board is nested more deeply, even in calls.
const MOST_LEVELS: usize = 8;

#[derive(Clone, Copy)]
struct Token<'a> {
    span: Span,
    text: &'a [u8],
    is_quoted: bool,
}

enum Item<'a> {
    Text(Token<'a>),
    List(Span, Vec<Item<'a>>),
}

pub(super) fn read(text: &[u8], lines: &[Span], spelling: &Spelling) -> Result<Rows, Flaw> {
    let mut tokens = Vec::new();
    lines.iter().try_for_each(|&line| add_tokens(text, line, &mut tokens))?;
    let mut tokens = without_code(&tokens, spelling).into_iter();
    let items = match list(&mut tokens, lines[0], None, 0)? {
        Item::List(_, items) => items,
        // One string may hold the rows, with `/` or `\n` between them.
        Item::Text(token) => {
            let rows = token
                .text
                .split(|byte| b"/\\".contains(byte))
                .map(|row| row.strip_prefix(b"n").unwrap_or(row));
            rows.filter(|row| !row.is_empty())
                .map(|text| Item::Text(Token { text, ..token }))
                .collect()
        }
    };
    let cells_of = |span: Span, items: &[Item<'_>]| {
        let texts: Result<Vec<_>, _> = items
            .iter()
            .map(|item| match item {
                Item::Text(token) => Ok(token.text),
                Item::List(span, _) => {
                    Err(Flaw::in_cells(*span, "this is not a list of cells, or of rows of cells"))
                }
            })
            .collect();
        spelling.row(span, texts?)
    };
    // Digits in a string are a cell each, and so are blanks and underscores. Only a bare number is one cell.
    let is_row = |item: &Item<'_>| match *item {
        Item::List(..) => true,
        Item::Text(Token { text, is_quoted, .. }) => {
            let is_digits = is_quoted && text.len() > 2 && text.iter().all(u8::is_ascii_digit);
            text.len() > 1 && (is_digits || text.contains(&b' ') || !spelling.is_cell_word(text))
        }
    };
    if !items.iter().all(is_row) {
        return Ok(vec![cells_of(lines[0], &items)?]);
    }
    // Where empty cells have a mark of their own, blanks only set the cells apart.
    let is_empty_mark = |byte: &u8| *byte != b' ' && spelling.cell(&[*byte]) == Some(Cell::Empty);
    let has_empty_marks = items
        .iter()
        .any(|item| matches!(item, Item::Text(token) if token.text.iter().any(is_empty_mark)));
    let row = |item: &Item<'_>| match *item {
        Item::List(span, ref cells) => cells_of(span, cells),
        Item::Text(Token { span, text, .. }) if text.contains(&b'|') => {
            spelling.row(span, text.split(|&byte| byte == b'|'))
        }
        Item::Text(Token { span, text, .. }) => spelling
            .row(span, text.chunks(1).filter(|cell| !has_empty_marks || !b" ,".contains(&cell[0]))),
    };
    items.iter().map(row).collect()
}

fn add_tokens<'a>(text: &'a [u8], line: Span, tokens: &mut Vec<Token<'a>>) -> Result<(), Flaw> {
    let mut at = line.start;
    while at < line.end {
        let (rest, is_quoted) = (&text[at..line.end], b"'\"".contains(&text[at]));
        let length = match is_quoted {
            true => {
                2 + rest[1..].iter().position(|&byte| byte == rest[0]).ok_or_else(|| {
                    Flaw::in_cells(Span { start: at, ..line }, "this quote is not closed")
                })?
            }
            false => rest.iter().take_while(|byte| !b"[](){},;= '\"".contains(byte)).count().max(1),
        };
        if rest[0] != b' ' {
            let text = if is_quoted { &rest[1..length - 1] } else { &rest[..length] };
            tokens.push(Token {
                span: Span { start: at, end: at + length, ..line },
                text,
                is_quoted,
            });
        }
        at += length;
    }
    Ok(())
}

impl Token<'_> {
    fn is_one_of(&self, signs: &[u8]) -> bool {
        !self.is_quoted && matches!(self.text, [sign] if signs.contains(sign))
    }

    fn is_word(&self) -> bool {
        !self.is_quoted && self.text.len() > 1
    }
}

/// Leaves out `char board[3][3] =`, `new char[][]`, the names of calls, and arguments such as `dtype=str`.
fn without_code<'a>(tokens: &[Token<'a>], spelling: &Spelling) -> Vec<Token<'a>> {
    let first_sign = tokens.iter().position(|token| token.is_one_of(b"=,"));
    let mut rest =
        &tokens[first_sign.filter(|&at| tokens[at].is_one_of(b"=")).map_or(0, |at| at + 1)..];
    let mut kept: Vec<Token<'a>> = Vec::new();
    loop {
        let is_name = |word: &Token<'_>| {
            word.is_word() && !word.text.chunks(1).all(|cell| spelling.cell(cell).is_some())
        };
        rest = match rest {
            [] => return kept,
            [_, equals, _, after @ ..] if equals.is_one_of(b"=") => after,
            [word, after @ ..] if is_name(word) && kept.is_empty() => after,
            [word, open, ..]
                if is_name(word) && open.is_one_of(b"[({") && word.span.end == open.span.start =>
            {
                &rest[1..]
            }
            [open, close, after @ ..]
                if kept.is_empty()
                    && open.is_one_of(b"[")
                    && close.is_one_of(b"]")
                    && open.span.end == close.span.start =>
            {
                after
            }
            [token, after @ ..] => {
                kept.extend((!token.is_one_of(b";")).then_some(*token));
                after
            }
        };
    }
}

/// The items up to `closer`. A list of one item is that item, and `[ ]` is a blank.
fn list<'a>(
    tokens: &mut impl Iterator<Item = Token<'a>>,
    start: Span,
    closer: Option<u8>,
    level: usize,
) -> Result<Item<'a>, Flaw> {
    let blank = |span: Span| Item::Text(Token { span, text: b"", is_quoted: false });
    // Java prints a blank cell as nothing between commas.
    let (mut items, mut open_slot) = (Vec::new(), Some(start));
    while let Some(token) = tokens.next().map_or(
        closer.map_or(Ok(None), |_| Err(Flaw::in_cells(start, "this list is not closed"))),
        |token| Ok(Some(token)),
    )? {
        if token.is_one_of(b"])}") {
            if Some(token.text[0]) != closer {
                return Err(Flaw::in_cells(token.span, "this bracket closes nothing"));
            }
            // One blank after the last comma is only a trailing comma. A second is a cell, among cells with no quotes.
            let is_bare = items.iter().all(
                |item| matches!(item, Item::Text(cell) if !cell.is_quoted && cell.text.len() <= 1),
            );
            let is_wide =
                |slot: &Span| slot.line == token.span.line && token.span.start > slot.end + 1;
            items.extend(
                open_slot.filter(|slot| items.is_empty() || is_bare && is_wide(slot)).map(blank),
            );
            break;
        }
        if token.is_one_of(b",") {
            items.extend(open_slot.replace(token.span).map(blank));
            continue;
        }
        open_slot = None;
        items.push(match b"[({".iter().position(|&open| token.is_one_of(&[open])) {
            Some(_) if level == MOST_LEVELS => {
                return Err(Flaw::in_cells(
                    token.span,
                    "these lists are nested too deeply for a board",
                ));
            }
            Some(kind) => list(tokens, token.span, Some(b"])}"[kind]), level + 1)?,
            None => Item::Text(token),
        });
    }
    Ok(if items.len() == 1 { items.remove(0) } else { Item::List(start, items) })
}
