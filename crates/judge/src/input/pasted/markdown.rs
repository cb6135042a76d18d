//! A board in a Markdown table, as GitHub defines one: a header, one rule, and then the rows.
//!
//! GitHub fills up a row that is short and cuts one that is long. Here such a row is refused, since it is probably a mistake.

use super::cells::{Flaw, Reading, Rows, Spelling};
use super::labels::{table_readings, without_emphasis};

pub(super) struct Table<'a> {
    /// The header and the rows below the rule.
    rows: Rows<'a>,
    /// The text of each column in the rule, such as `---` or `:-:`.
    rule: Vec<&'a str>,
}

impl<'a> Table<'a> {
    /// The table that `lines` are, if the second is a rule that matches the header.
    pub fn new(lines: &[&'a str]) -> Option<Self> {
        let [header, rule_line, body @ ..] = lines else { return None };
        let rule = framed_cells(rule_line);
        let is_rule_line = rule_line.contains('|') && rule.iter().all(|text| is_rule(text));
        if !is_rule_line || framed_cells(header).len() != rule.len() {
            return None;
        }
        // With no frame around the rule, a bar at the end of a row may have a blank cell beside it.
        let is_framed = rule_line.starts_with('|') || rule_line.ends_with('|');
        let cells = |line: &'a str| {
            let unframed: Vec<&str> = line.split('|').map(content).collect();
            if !is_framed && unframed.len() == rule.len() { unframed } else { framed_cells(line) }
        };
        let rows: Rows<'a> =
            [header].into_iter().chain(body).map(|&line| (line, cells(line))).collect();

        // A rule further down shows that this is a drawing, with rules between all its rows. A row of single dashes
        // is such a rule too, if the board's empty cells are blanks.
        let body_cells = || rows[1..].iter().flat_map(|(_, cells)| cells);
        let body_has_rule = body_cells().any(|text| text.len() > 1 && is_rule(text));
        let body_repeats_rule_line =
            body.contains(rule_line) && body_cells().any(|text| text.is_empty());
        (!body_has_rule && !body_repeats_rule_line).then_some(Self { rows, rule })
    }

    /// Could the rule be a row of empty cells in a drawing? It could if it is `|-|-|-|`, and no empty cell is a blank.
    pub fn may_be_drawing(&self) -> bool {
        let has_blanks = self.rows.iter().any(|(_, cells)| cells.contains(&""));
        !has_blanks && self.rule.iter().all(|&text| text == "-")
    }

    /// The header holds labels, or a row of the board, or nothing.
    pub fn readings(&self, spelling: &Spelling<'a>) -> Vec<Result<Reading<'a>, Flaw<'a>>> {
        let mut readings = Vec::new();
        if self.rows[0].1.iter().all(|text| text.is_empty()) {
            readings.extend(table_readings(&self.rows[1..].to_vec()));
        }
        readings.extend(table_readings(&self.rows));
        readings.into_iter().map(|reading| reading.reject_if_ambiguous(spelling)).collect()
    }
}

/// The cells of a line. A bar at either end is a frame.
fn framed_cells(line: &str) -> Vec<&str> {
    let line = line.strip_prefix('|').unwrap_or(line);
    let line = line.strip_suffix('|').unwrap_or(line);
    line.split('|').map(content).collect()
}

/// What a cell shows when the Markdown is rendered.
fn content(cell: &str) -> &str {
    without_emphasis(cell.trim().trim_start_matches("&nbsp;"))
}

/// Is `text` dashes, with an optional colon at each end?
fn is_rule(text: &str) -> bool {
    let dashes = text.trim_matches(':');
    !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
}
