//! Finds the *labels* of a pasted board: the numbers or letters that name its rows and columns. Labels may be on any of
//! the four sides. A label can look like a cell, so this module returns every possible way to tell labels from cells.

use super::cells::{Reading, Rows};
use super::text::FIELD_TAB;
use super::words::is_about_turns;

/// The maximum number of labels on one side of a board. A board has at most 128 cells, so no side can be longer.
const MOST_LABELS: usize = 128;
/// The maximum number of words in a *corner caption*, which is text such as `row / col` to the left of the column
/// labels.
const MOST_CORNER_WORDS: usize = 6;

/// The labels along one side of a board.
pub(super) type Side<'a> = Vec<&'a str>;

/// The labels of a board. `of_columns` has up to two entries, for the top and the bottom. `of_rows` has up to two
/// entries, for the left and the right. A side without labels has no entry.
#[derive(Clone, Default)]
pub(super) struct Labels<'a> {
    pub of_columns: Vec<Side<'a>>,
    pub of_rows: Vec<Side<'a>>,
}

impl<'a> Labels<'a> {
    pub fn all(&self) -> impl Iterator<Item = &'a str> {
        self.of_columns.iter().chain(&self.of_rows).flatten().copied()
    }

    /// Checks that each line of column labels has exactly `width` labels.
    pub fn fit(&self, width: usize) -> bool {
        self.of_columns.iter().all(|side| side.len() == width)
    }

    /// Checks whether the labels match the coordinates that the solver prints. They match if the first label on every
    /// side is 0.
    pub fn match_coordinates(&self) -> bool {
        let mut sides = self.of_columns.iter().chain(&self.of_rows);
        sides.all(|side| side[0].parse() == Ok(0u32))
    }
}

/// Checks whether `words` are two or more numbers or letters that count up or down by one.
pub(super) fn are_labels(words: &[&str]) -> bool {
    if !(2..=MOST_LABELS).contains(&words.len()) {
        return false;
    }
    let numbers: Option<Vec<i32>> = words.iter().map(|word| number(word)).collect();
    let letters: Option<Vec<i32>> = words.iter().map(|word| letter(word)).collect();
    let Some(values) = numbers.or(letters) else { return false };
    [1, -1].iter().any(|&step| values.windows(2).all(|pair| pair[1] - pair[0] == step))
}

fn number(word: &str) -> Option<i32> {
    word.parse::<u16>().ok().map(i32::from)
}

fn letter(word: &str) -> Option<i32> {
    match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase().into()),
        _ => None,
    }
}

/// Parses `line` as column labels, optionally preceded by a corner caption such as `row / col`. Returns `None` if the
/// line contains anything else.
pub(super) fn column_labels(line: &str) -> Option<Side<'_>> {
    let words = line.split([' ', ',', ';', '|', '"', FIELD_TAB]).map(without_emphasis);
    let most_words = MOST_CORNER_WORDS + MOST_LABELS;
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(most_words + 1).collect();
    let corner_words = words.iter().take(MOST_CORNER_WORDS).take_while(|word| is_corner(word));
    let labels = &words[corner_words.count()..];
    are_labels(labels).then(|| labels.to_vec())
}

/// Checks whether `word` can be part of a corner caption (the text to the left of the column labels). Examples are
/// `row`, `r\c` and `#`.
fn is_corner(word: &str) -> bool {
    let is_row = word.chars().all(|c| "xoXO._-".contains(c));
    let may_matter =
        is_row || word.contains(char::is_numeric) || word.contains('=') || is_about_turns(word);
    let is_name = word.len() > 1 && !may_matter;
    is_name || "*#\\/+".contains(word)
}

/// Strips Markdown's bold, italic and code markers from both ends of `text`.
pub(super) fn without_emphasis(text: &str) -> &str {
    match text.trim_matches(['*', '`']) {
        "" => text,
        bare => bare,
    }
}

/// The rows of a board, and the labels that were removed from it. These are either row labels or column labels.
pub(super) struct LabelSplit<'a, Row> {
    pub rows: Vec<Row>,
    /// The removed labels, with one entry for each side that had any.
    pub sides: Vec<Side<'a>>,
}

/// A function that removes the labels from one side of a board. It returns the labels and the remaining rows, or `None`
/// if that side has no labels.
type TakeLabels<'a, Row> = fn(&[Row]) -> Option<(Side<'a>, Vec<Row>)>;

/// Returns each way to remove labels from two opposite sides of `rows`. The results are in this order: labels removed
/// from both sides, from only one side, and from neither side.
pub(super) fn label_splits<'a, Row: Clone>(
    rows: &[Row],
    one_side: TakeLabels<'a, Row>,
    other_side: TakeLabels<'a, Row>,
) -> Vec<LabelSplit<'a, Row>> {
    let mut splits = vec![LabelSplit { rows: rows.to_vec(), sides: Vec::new() }];
    for take in [one_side, other_side] {
        for index in 0..splits.len() {
            if let Some((side, rows)) = take(&splits[index].rows) {
                let mut sides = splits[index].sides.clone();
                sides.push(side);
                splits.push(LabelSplit { rows, sides });
            }
        }
    }
    splits.retain(|split| !split.rows.is_empty());
    splits.reverse();
    splits
}

/// Returns each way to separate the labels from the cells, for a `table` whose rows are already split into cells.
pub(super) fn table_readings<'a>(table: &Rows<'a>) -> Vec<Reading<'a>> {
    let mut readings = Vec::new();
    for body in label_splits(table, take_top_row, take_bottom_row) {
        for cells in label_splits(&body.rows, take_left_column, take_right_column) {
            let labels = Labels { of_columns: body.sides.clone(), of_rows: cells.sides };
            if labels.fit(cells.rows[0].1.len()) {
                readings.push(Reading { rows: cells.rows, labels });
            }
        }
    }
    readings
}

type Row<'a> = (&'a str, Vec<&'a str>);

fn take_top_row<'a>(table: &[Row<'a>]) -> Option<(Side<'a>, Rows<'a>)> {
    let ((line, _), rest) = table.split_first()?;
    Some((column_labels(line)?, rest.to_vec()))
}

fn take_bottom_row<'a>(table: &[Row<'a>]) -> Option<(Side<'a>, Rows<'a>)> {
    let ((line, _), rest) = table.split_last()?;
    Some((column_labels(line)?, rest.to_vec()))
}

fn take_left_column<'a>(table: &[Row<'a>]) -> Option<(Side<'a>, Rows<'a>)> {
    take_column(table, |cells| cells.split_first())
}

fn take_right_column<'a>(table: &[Row<'a>]) -> Option<(Side<'a>, Rows<'a>)> {
    take_column(table, |cells| cells.split_last())
}

fn take_column<'a>(
    table: &[Row<'a>],
    split: impl for<'c> Fn(&'c [&'a str]) -> Option<(&'c &'a str, &'c [&'a str])>,
) -> Option<(Side<'a>, Rows<'a>)> {
    let mut side = Vec::new();
    let mut rest = Vec::new();
    for (line, cells) in table {
        let (label, others) = split(cells)?;
        side.push(*label);
        rest.push((*line, others.to_vec()));
    }
    are_labels(&side).then_some((side, rest))
}
