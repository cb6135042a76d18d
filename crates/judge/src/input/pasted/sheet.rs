//! Parses a board that was copied from a spreadsheet, with tabs, semicolons or commas between its fields.
//!
//! An empty field is an empty cell, and a row of empty fields is an empty row. A cell never contains a separator, a
//! quote or a line end, so splitting each line is enough and no CSV parser is needed.

use super::cells::{Cell, Flaw, Reading, Rows, Spelling};
use super::labels::{column_labels, table_readings};
use super::text::FIELD_TAB;
use super::words;

/// Checks whether the tabs in the input separate cells, as opposed to being ordinary whitespace such as indentation.
///
/// Tabs are separators if some line has two non-blank cells with a tab between them. A nearly empty board may have no
/// such line. To cover that case, tabs are also separators if every line of the board is a valid spreadsheet row.
pub(super) fn tabs_separate_cells(spelling: &Spelling<'_>) -> bool {
    let lines = || spelling.text.lines().map(|line| words::without_comments(line, spelling));
    let has_two_cells = |line: &str| {
        let filled = line.split(FIELD_TAB).filter(|field| !field.trim().is_empty());
        let has_bars_or_brackets = line.contains(['|', '[', ']', '(', ')', '{', '}']);
        !has_bars_or_brackets && filled.filter(|field| is_one_item(field, spelling)).count() >= 2
    };
    let is_row = |line: &str| line.split(FIELD_TAB).all(|field| is_one_item(field, spelling));
    let is_beside_board = |line: &str| words::is_beside_board(line, spelling);

    let all_lines_are_rows = lines().any(|line| line.contains(FIELD_TAB) && is_row(line))
        && lines().all(|line| is_row(line) || is_beside_board(line));
    all_lines_are_rows || lines().any(has_two_cells) && !spelling.text.contains('|')
}

/// Returns every interpretation of `lines` as a spreadsheet, or `None` if they are not a spreadsheet.
pub(super) fn readings<'a>(
    lines: &[&'a str],
    spelling: &Spelling<'a>,
) -> Option<Vec<Result<Reading<'a>, Flaw<'a>>>> {
    let separator = separator(lines, spelling)?;
    let table: Rows<'a> =
        lines.iter().map(|&line| (line, line.split(separator).collect())).collect();
    let mut readings = table_readings(&without_quotes(table.clone()));

    // If the board writes its empty cells with a visible mark such as `.`, a blank column may not belong to the board.
    // For example, the final comma in `x,o,.,` creates such a column. So also try the table without its blank columns.
    let has_quoted_empty =
        table.iter().flat_map(|(_, fields)| fields).any(|field| field.trim() == "\"\"");
    for reading in table_readings(&without_quotes(without_blank_columns(table))) {
        if has_quoted_empty || marks_empty_cells(&reading, spelling) {
            readings.push(reading);
        }
    }

    Some(readings.into_iter().map(|reading| reading.reject_if_ambiguous(spelling)).collect())
}

/// Returns the character that separates the fields of `lines`, or `None` if they are not a spreadsheet.
fn separator(lines: &[&str], spelling: &Spelling<'_>) -> Option<char> {
    let is_mark = |sign: char| spelling.cell(&sign.to_string()).is_some();
    let is_used = |sign: char| lines.iter().any(|line| line.contains(sign));
    let sign = [FIELD_TAB, ';', ','].into_iter().find(|&sign| is_used(sign) && !is_mark(sign))?;
    // A comma does not always separate the fields of a spreadsheet. It may separate whole rows, as in `xo., .x., ...`,
    // or the items of a list in source code. To rule those out, require every field to be a single cell or a single row
    // or column label.
    let is_row = |line: &&str| {
        line.split(sign).all(|field| is_one_item(field, spelling)) || column_labels(line).is_some()
    };
    (sign == FIELD_TAB || lines.iter().all(is_row)).then_some(sign)
}

/// Checks whether `field` is blank, a single cell, or a single row or column label.
fn is_one_item(field: &str, spelling: &Spelling<'_>) -> bool {
    let text = unquoted(field);
    match text.as_bytes() {
        [] => true,
        [character] => character.is_ascii_alphanumeric() || spelling.cell(text).is_some(),
        [b'0'..=b'9', b'0'..=b'9'] => true,
        // A quoted string with spaces, such as `" x "`, is not one cell. It is a whole row, copied from source code.
        _ => spelling.is_long_cell(text) && !text.contains(' '),
    }
}

fn unquoted(field: &str) -> &str {
    let field = field.trim();
    let inner = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.unwrap_or(field)
}

fn without_quotes(mut table: Rows<'_>) -> Rows<'_> {
    for field in table.iter_mut().flat_map(|(_, fields)| fields) {
        *field = unquoted(field);
    }
    table
}

fn without_blank_columns(mut table: Rows<'_>) -> Rows<'_> {
    let width = table.iter().map(|(_, fields)| fields.len()).max().unwrap_or(0);
    let mut is_filled = vec![false; width];
    for (column, field) in table.iter().flat_map(|(_, fields)| fields.iter().enumerate()) {
        is_filled[column] |= !field.trim().is_empty();
    }
    for (_, fields) in &mut table {
        let mut columns = is_filled.iter();
        fields.retain(|_| columns.next() == Some(&true));
    }
    table
}

/// Checks whether `reading` writes some empty cell with visible text: either a mark such as `.`, or the cell's own
/// number, like the `2` in `x,2,o`.
fn marks_empty_cells(reading: &Reading<'_>, spelling: &Spelling<'_>) -> bool {
    let is_index = |text: &str| matches!(spelling.cell(text), Some(Cell::Number(1..)));
    reading.cells().any(|text| spelling.marks_empty(text) || is_index(text))
}
