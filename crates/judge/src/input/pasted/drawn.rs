//! Finds every way to interpret a board that is drawn in lines of text. Each interpretation is a *reading*.
//!
//! ```text
//!   1   2   3     column labels
//! a x | o |       a row: its label, then cells that are separated by bars
//!   --+---+--     a divider
//! b   | x |
//! ```
//!
//! Drawings are ambiguous. A line of dashes may be a divider or a row of empty cells. A bar (`|`) at the end of a line
//! may be part of a frame around the board, or a separator next to a blank cell. Numbers may be labels or cells.
//!
//! A reading therefore makes three choices: which lines are rows, which labels and frame to remove, and where to split
//! each row into cells. The caller discards the readings that do not form a board. A *mark* is the text in a cell, such
//! as `x` or `.`.

use super::cells::{Cell, Flaw, Reading, Rows, Spelling, Stage, characters};
use super::labels::{self, LabelSplit, Labels, Side, are_labels, column_labels};
use super::text::offset;

/// The cells of each row.
type Cells<'a> = Vec<Vec<&'a str>>;

/// Returns every reading of the drawing in `lines`, with the most likely first.
pub(super) fn readings<'a>(
    lines: &[&'a str],
    spelling: &Spelling<'a>,
) -> Vec<Result<Reading<'a>, Flaw<'a>>> {
    if let [line] = lines
        && !line.contains('|')
    {
        return vec![one_line(line, spelling).map(Reading::unlabelled)];
    }
    let mut readings = Vec::new();
    for body in labels::label_splits(lines, take_top_labels, take_bottom_labels) {
        let drawing = Drawing { spelling, lines: &body.rows, column_labels: &body.sides };
        for rows in row_choices(&body.rows) {
            // If only one row is left, it would have to hold all the cells of the board. Allow that only if the input
            // is a single line, or if `--size` asks for one row.
            let is_flat = rows.len() == 1 && spelling.size.is_none_or(|size| size.rows > 1);
            if !is_flat || lines.len() == 1 {
                readings.extend(drawing.readings(&rows));
            }
        }
    }
    readings
}

/// Splits a board that is written on one line into rows. The rows are separated by `/`, or by a `\n` escape as in
/// source code. `PastedText::new` has already replaced each such escape with two backslashes.
pub(super) fn rows_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(['/', '\\']).filter(|row| !row.is_empty())
}

/// Parses a whole board on one line, such as `o.o..x.x.`, `o . o . . x . x .` or `o.o ..x .x.`.
fn one_line<'a>(line: &'a str, spelling: &Spelling<'a>) -> Result<Rows<'a>, Flaw<'a>> {
    let cells = spaced_cells(line, spelling);
    let is_full = cells.iter().all(|cell| matches!(spelling.cell(cell), Some(Cell::Player(_))));
    let are_rows = words(line).all(|word| word.len() > 1 && !spelling.is_long_cell(word));
    if is_full && line.contains([' ', ',']) {
        // The line has only stones and no visible empty cell, so its spaces or commas may be the empty cells. Empty
        // cells at either end of the line may also have been trimmed away.
        let cause = "the blanks in this line may be empty cells, or only gaps";
        Err(Stage::Doubt.flaw(line, cause, "write empty cells as `.`, or put the line in quotes"))
    } else if are_rows {
        Ok(words(line).map(|row| (row, characters(row).collect())).collect())
    } else {
        Ok(vec![(line, cells)])
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ',', '|']).filter(|word| !word.is_empty())
}

/// Splits a row into cells. Spaces, commas and bars are separators here, and never stand for empty cells. Every other
/// character is one cell, except that a separate word such as `None` or `10` is kept together as one cell.
pub(super) fn spaced_cells<'a>(row: &'a str, spelling: &Spelling<'_>) -> Vec<&'a str> {
    let is_whole = |word: &str| spelling.is_long_cell(word) && row.parse::<u128>().is_err();
    words(row)
        .flat_map(|word| if is_whole(word) { vec![word] } else { characters(word).collect() })
        .collect()
}

/// Checks whether `line` is certainly not a divider (a horizontal rule between rows). A divider contains at least one
/// `-`, `=`, `_` or `+`. Its only other characters are bars and spaces.
fn is_filled(line: &&str) -> bool {
    line.contains(|c| !"-=_+| ".contains(c)) || !line.contains(['-', '=', '_', '+'])
}

/// Returns each plausible choice of which `lines` are rows of the board, as opposed to dividers.
fn row_choices<'a>(lines: &[&'a str]) -> Vec<Vec<&'a str>> {
    let filled: Vec<&str> = lines.iter().copied().filter(is_filled).collect();
    let spaced = || lines.iter().find(|line| line.contains([' ', '|']));
    let Some(model) = filled.first().or_else(spaced).or(lines.first()) else { return Vec::new() };
    // `model` is a typical row. A line of dashes may be a row of empty cells if it matches `model` in two counts: bars,
    // and other visible characters. For an underlined row such as `___|___|___`, only the bars are counted.
    let fits = |line: &&str| {
        let marks = |line: &str| words(line).map(str::len).sum::<usize>();
        let is_underlined = line.contains('|') && !line.contains('-');
        !line.contains(['=', '+'])
            && line.matches('|').count() == model.matches('|').count()
            && (marks(line) == marks(model) || is_underlined)
    };
    let with_dashes: Vec<&str> =
        lines.iter().copied().filter(|line| is_filled(line) || fits(line)).collect();
    // A line of dashes is certainly an empty row if other rows use the same character for their empty cells.
    let is_used = |dash: char| {
        filled.iter().any(|row| row.contains(dash))
            && with_dashes.iter().any(|line| !is_filled(line) && line.contains(dash))
    };
    // A board with dividers has at least two of them. So if a line such as `- - -` is the only candidate, it is an
    // empty row. This rule does not apply if the board writes its empty cells as `.`.
    let has_lone_row = lines.len() == filled.len() + 1
        && with_dashes
            .iter()
            .any(|line| !is_filled(line) && line.contains("- ") && !line.contains('|'))
        && !filled.iter().any(|row| row.contains('.'));
    let has_empty_row = is_used('-') || is_used('_') || has_lone_row;
    // In a tall drawing, each row of the board takes up a *band*: several lines of text between two dividers. At most
    // one line of a band shows the cells' contents. The other lines have only bars and spaces.
    let has_marks = |line: &&&str| words(line).next().is_some();
    let bands: Vec<_> =
        lines.split(|line| !is_filled(line)).filter(|band| !band.is_empty()).collect();
    let is_tall = bands.len() > 1
        && bands.iter().all(|band| band.len() > 1 && band.iter().filter(has_marks).count() <= 1);
    let middles = bands.iter().map(|band| *band.iter().find(has_marks).unwrap_or(&band[0]));
    let choices =
        [is_tall.then(|| middles.collect()), (!has_empty_row).then_some(filled), Some(with_dashes)];
    choices.into_iter().flatten().filter(|rows: &Vec<_>| !rows.is_empty()).collect()
}

/// Strips the prefix `start` and the suffix `end` from every row. Returns `None` if any row lacks the prefix or the
/// suffix.
fn stripped<'a>(rows: &[&'a str], start: &str, end: &str) -> Option<Vec<&'a str>> {
    rows.iter().map(|row| row.trim().strip_prefix(start)?.strip_suffix(end)).collect()
}

/// Removes the column labels from the top, and returns them with the remaining lines. The labels may be above or below
/// the top edge of a frame, so this function looks for them on the first line that is not a divider.
fn take_top_labels<'a>(lines: &[&'a str]) -> Option<(Side<'a>, Vec<&'a str>)> {
    take_line(lines, lines.iter().position(is_filled)?)
}

fn take_bottom_labels<'a>(lines: &[&'a str]) -> Option<(Side<'a>, Vec<&'a str>)> {
    take_line(lines, lines.iter().rposition(is_filled)?)
}

fn take_line<'a>(lines: &[&'a str], index: usize) -> Option<(Side<'a>, Vec<&'a str>)> {
    let labels = column_labels(lines[index])?;
    Some((labels, [&lines[..index], &lines[index + 1..]].concat()))
}

fn take_left_labels<'a>(rows: &[&'a str]) -> Option<(Side<'a>, Vec<&'a str>)> {
    let split = |row: &&'a str| {
        let row = row.trim_start();
        let (label, rest) = row.split_at(row.find([' ', '|', ':']).unwrap_or(row.len()));
        // A label may be written `1:`, `1.` or `1)`.
        (label.strip_suffix(['.', ')']).unwrap_or(label), rest.strip_prefix(':').unwrap_or(rest))
    };
    let (labels, rest): (Side<'a>, _) = rows.iter().map(split).unzip();
    are_labels(&labels).then_some((labels, rest))
}

fn take_right_labels<'a>(rows: &[&'a str]) -> Option<(Side<'a>, Vec<&'a str>)> {
    let split = |row: &&'a str| {
        let row = row.trim_end();
        let (rest, label) = row.split_at(row.rfind([' ', '|']).map_or(0, |gap| gap + 1));
        (label, rest)
    };
    let (labels, rest): (Side<'a>, _) = rows.iter().map(split).unzip();
    are_labels(&labels).then_some((labels, rest))
}

/// Returns each way to remove row labels from the left and right ends of `rows`. The labels may be inside or outside a
/// frame.
fn row_label_splits<'a>(rows: &[&'a str]) -> Vec<LabelSplit<'a, &'a str>> {
    let choices_in =
        |rows: &[&'a str]| labels::label_splits(rows, take_left_labels, take_right_labels);
    let mut choices = stripped(rows, "|", "|").map_or(Vec::new(), |inner| choices_in(&inner));
    choices.retain(|choice| !choice.sides.is_empty());
    choices.extend(choices_in(rows));
    choices
}

struct Drawing<'a, 'b> {
    spelling: &'b Spelling<'a>,
    /// The drawing's lines, including its dividers but not its column labels.
    lines: &'b [&'a str],
    column_labels: &'b [Side<'a>],
}

impl<'a> Drawing<'a, '_> {
    /// Returns one reading for each way to turn `rows` into cells. Each way removes any row labels and frame, and then
    /// splits the remaining text.
    fn readings(&self, rows: &[&'a str]) -> Vec<Result<Reading<'a>, Flaw<'a>>> {
        let mut readings = Vec::new();
        for choice in row_label_splits(rows) {
            let labels = Labels { of_columns: self.column_labels.to_vec(), of_rows: choice.sides };
            for cells in self.cell_splits(&choice.rows, &labels) {
                if labels.fit(cells[0].len()) {
                    let rows = rows.iter().copied().zip(cells).collect();
                    let reading = Reading { rows, labels: labels.clone() };
                    readings.push(reading.reject_if_ambiguous(self.spelling));
                }
            }
        }
        readings
    }

    /// Returns each way to split `rows` into cells. The `labels` have already been removed from the rows.
    fn cell_splits(&self, rows: &[&'a str], labels: &Labels<'a>) -> Vec<Cells<'a>> {
        let mut cell_splits = Vec::new();
        if let Some(inner) = stripped(rows, "|", "|") {
            cell_splits.push(self.split_into_cells(&inner));
            cell_splits.extend(self.evenly_spaced(&inner));
        }
        for side in &labels.of_rows {
            // In a row such as `1| x o .`, the bar may just set off the label. So also try the rows without that bar.
            let is_on_left = self.column(side[0]) < self.column(rows[0]);
            let inner = if is_on_left { stripped(rows, "|", "") } else { stripped(rows, "", "|") };
            cell_splits.extend(inner.map(|inner| self.split_into_cells(&inner)));
        }
        cell_splits.extend(self.in_line_with_labels(rows, labels));
        if !self.is_surely_framed(rows) {
            cell_splits.push(self.split_into_cells(rows));
        }
        cell_splits
    }

    /// Splits `rows` into cells at the bars, or with `spaced_cells` if no row has a bar.
    fn split_into_cells(&self, rows: &[&'a str]) -> Cells<'a> {
        if rows.iter().any(|row| row.contains('|')) {
            rows.iter().map(|row| row.split('|').collect()).collect()
        } else {
            rows.iter().map(|row| spaced_cells(row, self.spelling)).collect()
        }
    }

    /// Splits framed rows such as `| X   O |`, in which an empty cell is a space. `rows` is the text inside the frame.
    ///
    /// Returns each way to split the rows so that the cells are evenly spaced, with about the same margin on both
    /// sides.
    fn evenly_spaced(&self, rows: &[&'a str]) -> Vec<Cells<'a>> {
        let count = self.spelling.size.map_or(rows.len(), |size| size.cols.into());
        let width = rows[0].len();
        let mut tables = Vec::new();
        let has_inner_dividers =
            self.lines.split(is_filled).filter(|lines| !lines.is_empty()).count() > 2;
        if has_inner_dividers || rows.iter().any(|row| row.len() != width) {
            return tables;
        }
        for step in 1..=4 {
            let Some(margins) = width.checked_sub(step * (count - 1) + 1) else { continue };
            for left in (margins / 2..=margins.div_ceil(2)).filter(|_| margins <= 2 * step) {
                let places =
                    |row: &'a str| (0..count).map(move |cell| &row[left + cell * step..][..1]);
                tables.extend(self.if_no_marks_lost(
                    rows,
                    rows.iter().map(|row| places(row).collect()).collect(),
                ));
            }
        }
        tables
    }

    /// Splits `rows` into cells by taking the text that lines up with each column label. This method can find empty
    /// cells that are written as spaces. Returns `None` unless both the rows and the columns are labelled.
    fn in_line_with_labels(&self, rows: &[&'a str], labels: &Labels<'a>) -> Option<Cells<'a>> {
        let span = |label: &&str| self.column(label)..self.column(label) + label.len();
        let columns: Vec<_> = labels.of_columns.first()?.iter().map(span).collect();
        // Each row label should lie to the left of the first column label, or to the right of the last. Otherwise the
        // lines have lost their indentation, and their alignment cannot be trusted.
        let is_outside_columns = |label: &&str| {
            span(label).end < columns[0].start || span(label).start > columns[columns.len() - 1].end
        };
        if labels.of_rows.is_empty() || !labels.of_rows.iter().flatten().all(is_outside_columns) {
            return None;
        }
        let cells = |row: &&'a str| {
            let row_start = self.column(row);
            let within = |column: usize| column.saturating_sub(row_start).min(row.len());
            columns.iter().map(|column| &row[within(column.start)..within(column.end)]).collect()
        };
        self.if_no_marks_lost(rows, rows.iter().map(cells).collect())
    }

    /// Validates a `table` of cells that were picked from `rows` by their horizontal positions. Returns `None` if a
    /// non-space character in `rows` is missing from the table. Also returns `None` if any empty cell is written with a
    /// visible mark such as `.`, because the spaces in such a drawing are only padding.
    fn if_no_marks_lost(&self, rows: &[&str], table: Cells<'a>) -> Option<Cells<'a>> {
        let marks = |texts: &[&str]| texts.concat().replace(' ', "");
        let cells = table.concat();
        (marks(rows) == marks(&cells) && !cells.iter().any(|cell| self.spelling.marks_empty(cell)))
            .then_some(table)
    }

    /// Checks whether the two bars in rows such as `| x |` must be a frame. The alternative is that they separate three
    /// cells, of which the outer two are blank.
    ///
    /// The bars must be a frame if either of these holds:
    ///
    /// - The drawing starts with a horizontal rule that runs exactly from one bar to the other.
    /// - The text between the bars starts at different offsets in different rows, so it is not one column of cells.
    fn is_surely_framed(&self, rows: &[&'a str]) -> bool {
        let Some(inner) = stripped(rows, "|", "|") else { return false };
        let places: Vec<_> = inner.iter().filter_map(|row| row.find(|c| c != ' ')).collect();
        let is_closed = !is_filled(&self.lines[0]) && self.lines[0].len() == inner[0].len() + 2;
        !inner[0].contains('|') && (is_closed || places.iter().any(|place| *place != places[0]))
    }

    /// Returns how many characters precede `part` on its line of the input.
    fn column(&self, part: &str) -> usize {
        let before = &self.spelling.text[..offset(self.spelling.text, part)];
        before.bytes().rev().take_while(|&byte| byte != b'\n').count()
    }
}
