//! The numbers or letters that name the rows and columns of a board. They may stand on any of its four sides.

use super::cells::{Reading, Rows};
use super::text::FIELD_TAB;
use super::words::is_about_turns;

/// No board has a longer side.
const MOST_LABELS: usize = 128;
/// The label for a corner, such as `row / col`, has at most this many words.
const MOST_CORNER_WORDS: usize = 6;

/// The labels along one side of a board.
pub(super) type Side<'a> = Vec<&'a str>;

/// The labels of a board. Each list has one entry for each side that is labelled, so at most two.
#[derive(Clone, Default)]
pub(super) struct Labels<'a> {
    pub of_columns: Vec<Side<'a>>,
    pub of_rows: Vec<Side<'a>>,
}

impl<'a> Labels<'a> {
    pub fn all(&self) -> impl Iterator<Item = &'a str> {
        self.of_columns.iter().chain(&self.of_rows).flatten().copied()
    }

    /// Is there one label for each of `width` columns, on each side that has any?
    pub fn fit(&self, width: usize) -> bool {
        self.of_columns.iter().all(|side| side.len() == width)
    }

    /// Does every side count from 0 at the top left, as the coordinates in an answer do?
    pub fn match_coordinates(&self) -> bool {
        let mut sides = self.of_columns.iter().chain(&self.of_rows);
        sides.all(|side| side[0].parse() == Ok(0u32))
    }
}

/// Are `words` numbers or letters that count up or down by one?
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

/// The labels of the columns, if `line` has only those, after an optional label for the corner.
pub(super) fn column_labels(line: &str) -> Option<Side<'_>> {
    let words = line.split([' ', ',', ';', '|', '"', FIELD_TAB]).map(without_emphasis);
    let most_words = MOST_CORNER_WORDS + MOST_LABELS;
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(most_words + 1).collect();
    let corner_words = words.iter().take(MOST_CORNER_WORDS).take_while(|word| is_corner(word));
    let labels = &words[corner_words.count()..];
    are_labels(labels).then(|| labels.to_vec())
}

/// Can `word` be part of a label for the corner, such as `row`, `r\c` or `#`?
fn is_corner(word: &str) -> bool {
    let is_row = word.chars().all(|c| "xoXO._-".contains(c));
    let may_matter =
        is_row || word.contains(char::is_numeric) || word.contains('=') || is_about_turns(word);
    let is_name = word.len() > 1 && !may_matter;
    is_name || "*#\\/+".contains(word)
}

/// `text` without Markdown's signs for bold, italic or code around it.
pub(super) fn without_emphasis(text: &str) -> &str {
    match text.trim_matches(['*', '`']) {
        "" => text,
        bare => bare,
    }
}

/// One way to take the labels off one axis of a board.
pub(super) struct LabelSplit<'a, Row> {
    pub rows: Vec<Row>,
    /// The labels that were taken off.
    pub sides: Vec<Side<'a>>,
}

/// Takes the labels off one side of some rows, if it has any, and returns them with what is left.
type TakeLabels<'a, Row> = fn(&[Row]) -> Option<(Side<'a>, Vec<Row>)>;

/// Each way to take the labels off the two opposite sides of `rows`, from both sides to neither.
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

/// Each way to take the labels off a table whose rows are already divided into cells.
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
