//! A board drawn in lines of text.
//!
//! Two things in such a drawing can be meant in two ways: a line of dashes is a rule or an empty row, and a bar at
//! the end of a line is a frame or stands beside a blank cell. Every way is tried, and the board's shape decides.

use super::{Flaw, Rows, Span, cell};

/// The likeliest reading comes first.
pub(super) fn readings(text: &[u8], lines: &[Span], marks: [u8; 2]) -> Vec<Result<Rows, Flaw>> {
    let mut lines: Vec<(Span, &[u8])> =
        lines.iter().map(|&span| (span, &text[span.start..span.end])).collect();
    // A row of labels may lie outside a frame or within it.
    let is_inner = |(_, line): &(Span, &[u8])| !is_rule(line);
    let ends = [lines.iter().position(is_inner), lines.iter().rposition(is_inner)];
    let labels = ends
        .into_iter()
        .flatten()
        .find(|&index| are_labels(&words(lines[index].1).collect::<Vec<_>>()));
    if let Some(index) = labels {
        lines.remove(index);
    }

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
    let ruled: Vec<_> =
        lines.iter().copied().filter(|(_, line)| !is_rule(line) || is_surely_a_row(line)).collect();
    let mut readings = Vec::new();
    for lines in [without_padding(&lines, ruled), lines.clone()] {
        let lines = without_row_labels(lines);
        let is_framed = lines
            .iter()
            .all(|(_, line)| line.len() > 1 && line.starts_with(b"|") && line.ends_with(b"|"));
        if is_framed {
            readings.push(rows(
                lines.iter().map(|&(span, line)| (span, &line[1..line.len() - 1])),
                marks,
            ));
        }
        readings.push(rows(lines.iter().copied(), marks));
    }
    readings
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

fn without_row_labels(lines: Vec<(Span, &[u8])>) -> Vec<(Span, &[u8])> {
    fn split(line: &[u8]) -> (&[u8], &[u8]) {
        line.split_at(line.iter().take_while(|byte| !b" |:".contains(byte)).count())
    }
    if !are_labels(&lines.iter().map(|(_, line)| split(line).0).collect::<Vec<_>>()) {
        return lines;
    }
    let rest = |(span, line)| {
        let rest = split(line).1;
        let rest = rest.strip_prefix(b":").unwrap_or(rest).trim_ascii_start();
        // After a label, a bar with no partner at the other end only sets the label apart.
        (span, rest.strip_prefix(b"|").filter(|_| !rest.ends_with(b"|")).unwrap_or(rest))
    };
    lines.into_iter().map(rest).collect()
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

fn rows<'a>(lines: impl Iterator<Item = (Span, &'a [u8])>, marks: [u8; 2]) -> Result<Rows, Flaw> {
    let row = |(span, line): (Span, &[u8])| {
        let cells: Result<Vec<_>, _> = match line.contains(&b'|') {
            true => line.split(|&byte| byte == b'|').map(|text| cell(text, marks)).collect(),
            false => line
                .iter()
                .filter(|byte| !b" ,".contains(byte))
                .map(|&byte| cell(&[byte], marks))
                .collect(),
        };
        cells.map(|cells| (span, cells)).map_err(|cause| (span, cause))
    };
    lines.map(row).collect()
}
