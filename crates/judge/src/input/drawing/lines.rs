//! A board drawn in lines of text.
//!
//! Several things in such a drawing can be meant in two ways. A line of dashes is a rule or an empty row; a bar at the end
//! of a line is a frame or stands beside a blank cell; and numbers are labels or cells. Every way is tried, and the board's
//! shape decides.

use super::Span;
use super::cells::{Cell, Flaw, Rows, Spelling};

type Line<'a> = (Span, &'a [u8]);
/// Each row's place, and the text of its cells.
type Table<'a> = Vec<(Span, Vec<&'a [u8]>)>;

/// The likeliest reading comes first.
pub(super) fn readings(
    text: &[u8],
    spans: &[Span],
    spelling: &Spelling,
) -> Vec<Result<Rows, Flaw>> {
    let all: Vec<Line<'_>> =
        spans.iter().map(|&span| (span, &text[span.start..span.end])).collect();
    // A row of labels may lie outside a frame or within it.
    let is_inner = |(_, line): &Line<'_>| !is_rule(line);
    let ends = [all.iter().position(is_inner), all.iter().rposition(is_inner)];
    let headers = ends
        .into_iter()
        .flatten()
        .filter(|&index| are_labels(&words(all[index].1).collect::<Vec<_>>()));

    let mut readings = Vec::new();
    for header in headers.map(Some).chain([None]) {
        let mut lines = all.clone();
        let header = header.map(|index| lines.remove(index));
        let mut tables =
            [tables(&without_rules(&lines), spelling), tables(&lines, spelling)].concat();
        if let Some(header) = header {
            tables.extend(under_labels(text, header, &without_rules(&lines)));
            tables.retain(|table| {
                table.first().is_some_and(|(_, cells)| cells.len() == words(header.1).count())
            });
        }
        readings.extend(tables.into_iter().map(|table| {
            table.into_iter().map(|(span, cells)| spelling.row(span, cells)).collect()
        }));
    }
    readings
}

fn without_rules<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    // Where dashes or underscores stand for empty cells, a line of them that fits is a row like any other.
    let is_row = |line: &[u8]| line.iter().any(|byte| !b"-=_+|: ".contains(byte));
    let is_used = |dash: &u8| {
        b"-_".contains(dash) && lines.iter().any(|(_, line)| is_row(line) && line.contains(dash))
    };
    let width = lines
        .iter()
        .find(|(_, line)| is_row(line))
        .map_or(0, |(_, line)| words(line).flatten().count());
    let is_surely_a_row =
        |line: &[u8]| line.iter().any(is_used) && words(line).flatten().count() == width;
    without_padding(
        lines,
        lines.iter().copied().filter(|(_, line)| !is_rule(line) || is_surely_a_row(line)).collect(),
    )
}

/// Each way to divide these rows into cells.
fn tables<'a>(lines: &[Line<'a>], spelling: &Spelling) -> Vec<Table<'a>> {
    let is_framed = |lines: &[Line<'_>]| {
        lines
            .iter()
            .all(|(_, line)| line.len() > 1 && line.starts_with(b"|") && line.ends_with(b"|"))
    };
    let trimmed = |lines: &[Line<'a>], right: usize| -> Vec<Line<'a>> {
        lines.iter().map(|&(span, line)| (span, &line[1..line.len() - right])).collect()
    };
    let mut ways = Vec::new();
    for lines in is_framed(lines).then(|| trimmed(lines, 1)).into_iter().chain([lines.to_vec()]) {
        if let Some(lines) = without_row_labels(&lines) {
            // A bar after each label is a frame, or only sets the label apart, or follows a blank first cell.
            ways.extend(is_framed(&lines).then(|| trimmed(&lines, 1)));
            ways.extend(
                lines.iter().all(|(_, line)| line.starts_with(b"|")).then(|| trimmed(&lines, 0)),
            );
            ways.push(lines);
        }
        ways.push(lines);
    }
    let mut tables = Vec::new();
    for lines in ways {
        let has = |sign: u8| lines.iter().any(|(_, line)| line.contains(&sign));
        let split_at = |sign: u8| -> Table<'a> {
            let cells = |line: &'a [u8]| {
                if line.contains(&sign) {
                    line.split(|&byte| byte == sign).collect()
                } else {
                    cells_in(line, spelling)
                }
            };
            lines.iter().map(|&(span, line)| (span, cells(line))).collect()
        };
        match lines[..] {
            [line] if !has(b'|') => tables.extend(one_line(line, spelling)),
            _ => tables.push(split_at(b'|')),
        }
        tables.extend((has(b',') && !has(b'|')).then(|| split_at(b',')));
    }
    tables
}

fn gapped(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b" ,/".contains(byte)).filter(|word| !word.is_empty())
}

/// The cells of a row with no bars: a character each, but for words such as `None`, and numbers that stand apart.
fn cells_in<'a>(line: &'a [u8], spelling: &Spelling) -> Vec<&'a [u8]> {
    let is_whole = |word: &[u8]| {
        spelling.is_cell_word(word)
            && (word.len() < line.len() || !word.iter().all(u8::is_ascii_digit))
    };
    gapped(line).flat_map(|word| word.chunks(if is_whole(word) { word.len() } else { 1 })).collect()
}

/// A whole board on one line, as `o.o..x.x.` or `o.o/..x/.x.`.
fn one_line<'a>((span, line): Line<'a>, spelling: &Spelling) -> Option<Table<'a>> {
    let cells = cells_in(line, spelling);
    // With no mark for an empty cell, the gaps may be the empty cells, and some of those may have been trimmed away.
    let is_full = cells.iter().all(|cell| matches!(spelling.cell(cell), Some(Cell::Player(_))));
    if is_full && line.iter().any(|byte| b" ,".contains(byte)) {
        return None;
    }
    let words: Table<'a> = gapped(line).map(|word| (span, word.chunks(1).collect())).collect();
    let are_rows = gapped(line).all(|word| word.len() > 1 && !spelling.is_cell_word(word));
    Some(if are_rows { words } else { vec![(span, cells)] })
}

fn without_row_labels<'a>(lines: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let split = |line: &'a [u8]| {
        let line = line.trim_ascii_start();
        line.split_at(line.iter().take_while(|byte| !b" |:".contains(byte)).count())
    };
    let rest = |&(span, line): &Line<'a>| {
        (span, split(line).1.strip_prefix(b":").unwrap_or(split(line).1).trim_ascii_start())
    };
    are_labels(&lines.iter().map(|(_, line)| split(line).0).collect::<Vec<_>>())
        .then(|| lines.iter().map(rest).collect())
}

/// Labelled rows with blanks for empty cells and no bars, if each mark stands right under a label of the `header`.
fn under_labels<'a>(text: &'a [u8], header: Line<'a>, lines: &[Line<'a>]) -> Option<Table<'a>> {
    let column = |at: usize| text[..at].iter().rev().take_while(|&&byte| byte != b'\n').count();
    let marks = |span: Span| (span.start..span.end).filter(|&at| text[at] != b' ');
    let columns: Vec<usize> = marks(header.0).map(column).collect();
    let row = |(span, cells): Line<'a>| {
        let mut row: Vec<&[u8]> = vec![b""; columns.len()];
        for at in marks(Span { start: span.end - cells.len(), ..span }) {
            row[columns.iter().position(|&under| under == column(at))?] = &text[at..=at];
        }
        // Without this gap, the blanks were tabs, whose width is not known.
        (columns[0] > column(span.start) + 1).then_some((span, row))
    };
    without_row_labels(lines)?.into_iter().map(row).collect()
}

fn is_rule(line: &[u8]) -> bool {
    line.iter().all(|byte| b"-=_+|: ".contains(byte))
        && line.iter().any(|byte| b"-=_+".contains(byte))
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b" |".contains(byte)).filter(|word| !word.is_empty())
}

/// Numbers or letters in a row, up or down, with 0, 1 or a at one end.
fn are_labels(words: &[&[u8]]) -> bool {
    let mut labels: Vec<_> = words.iter().map(|word| word.to_ascii_lowercase()).collect();
    if labels.first() > labels.last() {
        labels.reverse();
    }
    let is_run = |&first: &u8| {
        labels.iter().zip(first..=u8::MAX).all(|(label, wanted)| label[..] == [wanted])
    };
    (2..=9).contains(&labels.len()) && b"01a".iter().any(is_run)
}

/// A tall drawing has lines of bare bars above and below each row's marks. This keeps one line between two rules.
fn without_padding<'a>(
    all: &[(Span, &'a [u8])],
    ruled: Vec<(Span, &'a [u8])>,
) -> Vec<(Span, &'a [u8])> {
    let is_bare = |(_, line): &&(Span, &[u8])| words(line).next().is_none();
    let bands: Vec<_> =
        all.split(|(_, line)| is_rule(line)).filter(|band| !band.is_empty()).collect();
    let is_tall = bands.len() > 1
        && bands
            .iter()
            .all(|band| band.len() > 1 && band.iter().filter(|line| !is_bare(line)).count() <= 1);
    if is_tall {
        bands
            .iter()
            .map(|band| *band.iter().find(|line| !is_bare(line)).unwrap_or(&band[0]))
            .collect()
    } else {
        ruled
    }
}
