//! The ways to read a board that is drawn in lines of text.
//!
//! A line of dashes is a rule or an empty row. A bar at the end of a line is a frame, or stands beside a blank cell.
//! Numbers are labels or cells. Each way is a choice of the rows, then of their margins, and last of how they divide.

use super::cells::{Cell, Flaw, HOW, Rows, Spelling, Stage, characters};
use super::offset;

/// The likeliest reading comes first.
pub(super) fn readings<'a>(
    lines: &[&'a str],
    spelling: &Spelling<'a>,
) -> Vec<Result<Rows<'a>, Flaw<'a>>> {
    let lines = match lines {
        [line] if line.contains(['/', '\\']) => rows_in(line).map(str::trim).collect(),
        [line] if !line.contains('|') => return one_line(line, spelling),
        _ => lines.to_vec(),
    };
    // The labels of the columns may lie outside a frame or within it.
    let ends = [lines.iter().position(is_filled), lines.iter().rposition(is_filled)];
    let headers = ends.into_iter().flatten().filter_map(|at| Some((at, column_labels(lines[at])?)));
    let mut readings = Vec::new();
    for (at, header) in headers.chain([(usize::MAX, Vec::new())]) {
        let lines: Vec<_> =
            (0..).zip(&lines).filter(|line| line.0 != at).map(|line| *line.1).collect();
        let drawing = Drawing { spelling, lines: &lines, header };
        for rows in row_choices(&lines) {
            readings.extend(drawing.readings(&rows));
        }
    }
    readings
}

/// The rows that `/` or `\n` part.
pub(super) fn rows_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(['/', '\\']).filter(|row| !row.is_empty())
}

/// A whole board on one line, as `o.o..x.x.`, `o . o . . x . x .` or `o.o ..x .x.`.
fn one_line<'a>(line: &'a str, spelling: &Spelling<'a>) -> Vec<Result<Rows<'a>, Flaw<'a>>> {
    let cells = spaced_cells(line, spelling);
    let is_full = cells.iter().all(|cell| matches!(spelling.cell(cell), Some(Cell::Player(_))));
    let are_rows = words(line).all(|word| word.len() > 1 && !spelling.is_long_cell(word));
    let mut readings = vec![if is_full && line.contains([' ', ',']) {
        // With no mark for an empty cell, the gaps may be the empty cells, and some of those may have been trimmed away.
        let cause = "the blanks in this line may be empty cells, or only gaps";
        Err(Stage::Doubt.flaw(line, cause, "write empty cells as `.`, or put the line in quotes"))
    } else if are_rows {
        Ok(words(line).map(|row| (row, characters(row).collect())).collect())
    } else {
        Ok(vec![(line, cells)])
    }];
    readings.extend(line.contains(',').then(|| Ok(vec![(line, line.split(',').collect())])));
    readings
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ',', '|']).filter(|word| !word.is_empty())
}

/// The cells of a row with no blank ones: a character each, but for words such as `None` and numbers that stand apart.
pub(super) fn spaced_cells<'a>(row: &'a str, spelling: &Spelling<'_>) -> Vec<&'a str> {
    let is_whole = |word: &str| spelling.is_long_cell(word) && row.parse::<u128>().is_err();
    words(row)
        .flat_map(|word| if is_whole(word) { vec![word] } else { characters(word).collect() })
        .collect()
}

/// Has the line anything but dashes, or no dash at all? If so, it is not a rule.
fn is_filled(line: &&str) -> bool {
    line.contains(|c| !"-=_+|: ".contains(c)) || !line.contains(['-', '=', '_', '+'])
}

/// The ways to leave out the rules.
fn row_choices<'a>(lines: &[&'a str]) -> Vec<Vec<&'a str>> {
    let filled: Vec<&str> = lines.iter().copied().filter(is_filled).collect();
    let spaced = || lines.iter().find(|line| line.contains([' ', '|']));
    let Some(model) = filled.first().or_else(spaced).or(lines.first()) else { return Vec::new() };
    // A line of dashes may be an empty row if it has the bars and the marks of a row.
    let fits = |line: &&str| {
        let marks = |line: &str| words(line).map(str::len).sum::<usize>();
        let is_underlined = line.contains('|') && !line.contains('-');
        !line.contains(['=', '+', ':'])
            && line.matches('|').count() == model.matches('|').count()
            && (marks(line) == marks(model) || is_underlined)
    };
    let with_dashes: Vec<&str> =
        lines.iter().copied().filter(|line| is_filled(line) || fits(line)).collect();
    // It surely is one if the other rows use its dashes for their empty cells.
    let is_used = |dash: char| {
        filled.iter().any(|row| row.contains(dash))
            && with_dashes.iter().any(|line| !is_filled(line) && line.contains(dash))
    };
    // A tall drawing has lines of bare bars above and below each row's marks.
    let has_marks = |line: &&&str| words(line).next().is_some();
    let bands: Vec<_> =
        lines.split(|line| !is_filled(line)).filter(|band| !band.is_empty()).collect();
    let is_tall = bands.len() > 1
        && bands.iter().all(|band| band.len() > 1 && band.iter().filter(has_marks).count() <= 1);
    let middles = bands.iter().map(|band| *band.iter().find(has_marks).unwrap_or(&band[0]));
    let choices = [
        is_tall.then(|| middles.collect()),
        (!is_used('-') && !is_used('_')).then_some(filled),
        Some(with_dashes),
    ];
    choices.into_iter().flatten().filter(|rows: &Vec<_>| !rows.is_empty()).collect()
}

/// The labels that a line ends with, if any words before them can be a label for the corner.
pub(super) fn column_labels(line: &str) -> Option<Vec<&str>> {
    let words: Vec<&str> = words(line).take(16).collect();
    let corner = (0..words.len()).find(|&skipped| are_labels(&words[skipped..]))?;
    let is_corner =
        |word: &&str| word.len() > 1 && !word.contains(char::is_numeric) || "*#\\/+".contains(word);
    (words.len() < 16 && words[..corner].iter().all(is_corner)).then(|| words[corner..].to_vec())
}

/// Numbers or letters in a row, up or down, with 0, 1 or a at one end.
fn are_labels(words: &[&str]) -> bool {
    let mut labels: Vec<_> = words.iter().map(|word| word.to_ascii_lowercase()).collect();
    if labels.first() > labels.last() {
        labels.reverse();
    }
    let is_run =
        |&first: &u8| labels.iter().zip(first..).all(|(label, next)| label.as_bytes() == [next]);
    (2..=9).contains(&labels.len()) && b"01a".iter().any(is_run)
}

/// Each of `rows` without this sign at its start and that one at its end, if they all have them.
fn stripped<'a>(rows: &[&'a str], start: &str, end: &str) -> Option<Vec<&'a str>> {
    rows.iter().map(|row| row.trim().strip_prefix(start)?.strip_suffix(end)).collect()
}

/// The labels that `rows` begin with, and what follows each.
fn split_labels<'a>(rows: &[&'a str]) -> Option<(Vec<&'a str>, Vec<&'a str>)> {
    let split = |row: &&'a str| {
        let row = row.trim_start();
        let (label, rest) = row.split_at(row.find([' ', '|', ':']).unwrap_or(row.len()));
        (label, rest.strip_prefix(':').unwrap_or(rest))
    };
    Some(rows.iter().map(split).unzip()).filter(|(labels, _): &(Vec<_>, _)| are_labels(labels))
}

struct Drawing<'a, 'b> {
    spelling: &'b Spelling<'a>,
    /// All its lines, rules too, but for the header.
    lines: &'b [&'a str],
    /// The labels of the columns, if it has any.
    header: Vec<&'a str>,
}

impl<'a> Drawing<'a, '_> {
    /// Each way to take the margins off `rows` and divide what is left.
    fn readings(&self, rows: &[&'a str]) -> Vec<Result<Rows<'a>, Flaw<'a>>> {
        let mut readings = Vec::new();
        // Labels may be inside a frame, as in a Markdown table, or before it.
        let labelled = [stripped(rows, "|", "|"), Some(rows.to_vec())].into_iter().flatten();
        let labelled = labelled.filter_map(|rows| split_labels(&rows));
        for (labels, rest) in labelled.chain([(Vec::new(), rows.to_vec())]) {
            let mut tables = Vec::new();
            if let Some(inner) = stripped(&rest, "|", "|") {
                tables.extend(self.divided(&inner).chain(self.evenly_spaced(&inner)));
            }
            if !labels.is_empty() {
                // A bar after each label may only set it apart.
                tables.extend(stripped(&rest, "|", "").iter().flat_map(|rest| self.divided(rest)));
                let columns: Vec<_> = self.header.iter().map(|label| self.column(label)).collect();
                let is_clear = |label: &&str| columns.first() > Some(&(self.column(label) + 1));
                tables.extend(
                    self.at_columns(&rest, &columns).filter(|_| labels.iter().all(is_clear)),
                );
            }
            if !self.is_surely_framed(&rest) {
                tables.extend(self.divided(&rest));
            }
            tables.retain(|table| self.header.is_empty() || table[0].len() == self.header.len());
            let checked = |table: Vec<Vec<&'a str>>| {
                self.doubt(&table, &labels).map_or(
                    Ok(rows.iter().copied().zip(table).collect()),
                    |(cause, help)| {
                        Err(Stage::Doubt.flaw(self.header.first().unwrap_or(&rows[0]), cause, help))
                    },
                )
            };
            readings.extend(tables.into_iter().map(checked));
        }
        readings
    }

    /// The cells of `rows`: between bars; or else as they come, and between commas.
    fn divided(&self, rows: &[&'a str]) -> impl Iterator<Item = Vec<Vec<&'a str>>> + use<'a> {
        let split_at = |sign: char| {
            let table = || rows.iter().map(|row| row.split(sign).collect()).collect();
            rows.iter().any(|row| row.contains(sign)).then(table)
        };
        let spaced = || rows.iter().map(|row| spaced_cells(row, self.spelling)).collect();
        let tables = split_at('|')
            .map_or_else(|| [Some(spaced()), split_at(',')], |table| [Some(table), None]);
        tables.into_iter().flatten()
    }

    /// Inside a frame a cell may be a blank. The cells are then evenly spaced, with about the same margin on each side.
    fn evenly_spaced(&self, rows: &[&'a str]) -> Vec<Vec<Vec<&'a str>>> {
        let count = self.spelling.size.map_or(rows.len(), |size| size.cols.into());
        let (width, mut tables) = (rows[0].len(), Vec::new());
        let has_inner_rules =
            self.lines.split(is_filled).filter(|rules| !rules.is_empty()).count() > 2;
        if has_inner_rules || rows.iter().any(|row| row.len() != width) {
            return tables;
        }
        for step in 1..=4 {
            let Some(margins) = width.checked_sub(step * (count - 1) + 1) else { continue };
            for left in (margins / 2..=margins.div_ceil(2)).filter(|_| margins <= 2 * step) {
                let places =
                    |row: &'a str| (0..count).map(move |cell| &row[left + cell * step..][..1]);
                tables.extend(
                    self.whole(rows, rows.iter().map(|row| places(row).collect()).collect()),
                );
            }
        }
        tables
    }

    /// The cells that stand in these `columns` of the input.
    fn at_columns(&self, rows: &[&'a str], columns: &[usize]) -> Option<Vec<Vec<&'a str>>> {
        let cell = |row: &'a str, column: usize| {
            let at = column.checked_sub(self.column(row));
            at.and_then(|at| row.get(at..=at)).unwrap_or("")
        };
        self.whole(
            rows,
            rows.iter().map(|row| columns.iter().map(|&at| cell(row, at)).collect()).collect(),
        )
    }

    /// A `table` that was picked out of `rows` by position, if it has all their marks and blanks are its only empty cells.
    fn whole(&self, rows: &[&str], table: Vec<Vec<&'a str>>) -> Option<Vec<Vec<&'a str>>> {
        let marks = |texts: &[&str]| texts.concat().replace(' ', "");
        let cells = table.concat();
        (marks(rows) == marks(&cells) && !cells.iter().any(|cell| self.spelling.marks_empty(cell)))
            .then_some(table)
    }

    /// Two bars in each row could part three cells, the outer ones blank. That is ruled out if a rule runs from one bar to
    /// the other above the rows, or if the marks between the bars are not one above the other.
    fn is_surely_framed(&self, rows: &[&'a str]) -> bool {
        let Some(inner) = stripped(rows, "|", "|") else { return false };
        let places: Vec<_> = inner.iter().filter_map(|row| row.find(|c| c != ' ')).collect();
        let is_closed = !is_filled(&self.lines[0]) && self.lines[0].len() == inner[0].len() + 2;
        !inner[0].contains('|') && (is_closed || places.iter().any(|place| *place != places[0]))
    }

    /// Why a `table` could as well be meant as a board that is not square, and the fix.
    fn doubt(&self, table: &[Vec<&str>], labels: &[&str]) -> Option<(&'static str, &'static str)> {
        let Spelling { size, names, .. } = *self.spelling;
        if size.is_some() || table.iter().any(|row| row.len() != table.len()) {
            return None;
        }
        let is_named = |label: &&str| names.is_some() && self.spelling.cell(label).is_some();
        let is_blank = |col: usize| table.iter().all(|row| row[col].trim().is_empty());
        if self.header.is_empty() != labels.is_empty()
            && self.header.iter().chain(labels).all(is_named)
        {
            Some((
                "these may be labels, or cells of a board that is not square",
                "remove the labels, or give --size",
            ))
        } else if (is_blank(0) || is_blank(table.len() - 1))
            && table
                .concat()
                .iter()
                .any(|cell| self.spelling.marks_empty(cell) && !cell.contains('_'))
        {
            Some(("the first or last cell of each row may be empty, or not there", HOW))
        } else {
            None
        }
    }

    /// How far from the start of its line `part` begins.
    fn column(&self, part: &str) -> usize {
        let before = &self.spelling.text[..offset(self.spelling.text, part)];
        before.bytes().rev().take_while(|&byte| byte != b'\n').count()
    }
}
