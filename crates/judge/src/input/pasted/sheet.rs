//! A board that was saved from a spreadsheet: fields between tabs, semicolons or commas.
//!
//! An empty field is an empty cell, and a row of empty fields is an empty row. No cell holds a separator, a quote or a
//! line end, so each line is simply split.

use super::cells::{Cell, Flaw, Reading, Rows, Spelling};
use super::labels::{column_labels, table_readings};
use super::text::TAB;
use super::words;

/// Do the tabs in the text separate cells? They may also be mere blanks, such as an indent.
///
/// They do if two cells on one line have a tab between them. A nearly empty board has no such line, and then they do if
/// each line of the board could be a row of a spreadsheet.
pub(super) fn tabs_separate_cells(spelling: &Spelling<'_>) -> bool {
    let lines = || spelling.text.lines().map(|line| words::without_comments(line, spelling));
    let has_two_cells = |line: &str| {
        let filled = line.split(TAB).filter(|field| !field.trim().is_empty());
        let is_drawn_or_held = line.contains(['|', '[', ']', '(', ')', '{', '}']);
        !is_drawn_or_held && filled.filter(|field| is_one_item(field, spelling)).count() >= 2
    };
    let is_row = |line: &str| line.split(TAB).all(|field| is_one_item(field, spelling));
    let is_beside_board = |line: &str| words::is_beside_board(line, spelling);

    let is_nearly_empty = lines().any(|line| line.contains(TAB) && is_row(line))
        && lines().all(|line| is_row(line) || is_beside_board(line));
    is_nearly_empty || lines().any(has_two_cells) && !spelling.text.contains('|')
}

/// The ways to read `lines` as a spreadsheet, or `None` if they are not one.
pub(super) fn readings<'a>(
    lines: &[&'a str],
    spelling: &Spelling<'a>,
) -> Option<Vec<Result<Reading<'a>, Flaw<'a>>>> {
    let separator = separator(lines, spelling)?;
    let table_of = |keep: fn(&&str) -> bool| -> Rows<'a> {
        let cells = |line: &'a str| line.split(separator).filter(keep).map(unquoted).collect();
        lines.iter().map(|&line| (line, cells(line))).collect()
    };
    let mut readings = table_readings(&table_of(|_| true));

    // Where empty cells have a mark of their own, a field with nothing in it may be padding, as in `x,o,.,`.
    let unpadded = table_readings(&table_of(|field| !field.trim().is_empty()));
    readings.extend(unpadded.into_iter().filter(|reading| has_empty_cell(reading, spelling)));

    Some(readings.into_iter().map(|reading| reading.unless_doubtful(spelling)).collect())
}

/// The sign that separates the fields of `lines`, if they are a spreadsheet.
fn separator(lines: &[&str], spelling: &Spelling<'_>) -> Option<char> {
    let is_mark = |sign: char| spelling.cell(&sign.to_string()).is_some();
    let is_used = |sign: char| lines.iter().any(|line| line.contains(sign));
    let sign = [TAB, ';', ','].into_iter().find(|&sign| is_used(sign) && !is_mark(sign))?;
    // Commas also separate whole rows, as in `xo., .x., ...`, and the items of a list in a program.
    let is_row = |line: &&str| {
        line.split(sign).all(|field| is_one_item(field, spelling)) || column_labels(line).is_some()
    };
    (sign == TAB || lines.iter().all(is_row)).then_some(sign)
}

/// Is `field` blank, one cell, or one label?
fn is_one_item(field: &str, spelling: &Spelling<'_>) -> bool {
    let text = unquoted(field);
    match text.as_bytes() {
        [] => true,
        [character] => character.is_ascii_alphanumeric() || spelling.cell(text).is_some(),
        [b'0'..=b'9', b'0'..=b'9'] => true,
        // A program holds a whole row as a string such as `" x "`.
        _ => spelling.is_long_cell(text) && !text.contains(' '),
    }
}

fn unquoted(field: &str) -> &str {
    let field = field.trim();
    let inner = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.unwrap_or(field)
}

/// Does some cell of `reading` show that it is empty, by a mark or by its own index?
fn has_empty_cell(reading: &Reading<'_>, spelling: &Spelling<'_>) -> bool {
    reading.cells().any(|text| matches!(spelling.cell(text), Some(Cell::Empty | Cell::Number(1..))))
}
