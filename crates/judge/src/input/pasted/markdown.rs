//! Parses a board that was pasted as a GitHub-style Markdown table: a header line, a *rule* (a dividing line such as
//! `|---|---|`), and then the rows.
//!
//! GitHub pads a short row and truncates a long one. Here such a row is an error, since it is probably a mistake.

use super::cells::{Flaw, Reading, Rows, Spelling};
use super::labels::{table_readings, without_emphasis};

pub(super) struct Table<'a> {
    /// The header, followed by the rows that come after the rule.
    rows: Rows<'a>,
    /// The text of each column in the rule, such as `---` or `:-:`.
    rule: Vec<&'a str>,
}

impl<'a> Table<'a> {
    /// Parses `lines` as a table, or returns `None` if they are not one. The second line must be a rule, and must have
    /// as many columns as the header.
    pub fn new(lines: &[&'a str]) -> Option<Self> {
        let [header, rule_line, body @ ..] = lines else { return None };
        let rule = framed_cells(rule_line);
        let is_rule_line = rule_line.contains('|') && rule.iter().all(|text| is_rule(text));
        if !is_rule_line || framed_cells(header).len() != rule.len() {
            return None;
        }
        // If the rule has no outer bars, as in `---|---|---`, the rows may have none either. The row `|x|o` can then
        // mean three cells: a blank, `x` and `o`.
        let is_framed = rule_line.starts_with('|') || rule_line.ends_with('|');
        let cells = |line: &'a str| {
            let unframed: Vec<&str> = line.split('|').map(content).collect();
            if !is_framed && unframed.len() == rule.len() { unframed } else { framed_cells(line) }
        };
        let rows: Rows<'a> =
            [header].into_iter().chain(body).map(|&line| (line, cells(line))).collect();

        // A Markdown table has only one rule, so text with a second rule is a drawing. A line such as `|-|-|-|` is
        // ambiguous: it could be a rule or a row of empty cells. It counts as a second rule if both of these hold:
        // - It is identical to the first rule.
        // - Some cell below the first rule is blank, which suggests that `-` does not mean an empty cell.
        let body_cells = || rows[1..].iter().flat_map(|(_, cells)| cells);
        let body_has_rule = body_cells().any(|text| text.len() > 1 && is_rule(text));
        let body_repeats_rule_line =
            body.contains(rule_line) && body_cells().any(|text| text.is_empty());
        (!body_has_rule && !body_repeats_rule_line).then_some(Self { rows, rule })
    }

    /// Checks whether the text could also be a plain drawing of a board that uses `-` for an empty cell. The second
    /// line would then be a row of empty cells. This is possible only if that line has single dashes, as in `|-|-|-|`,
    /// and no cell of the table is blank.
    pub fn may_be_drawing(&self) -> bool {
        let has_blanks = self.rows.iter().any(|(_, cells)| cells.contains(&""));
        !has_blanks && self.rule.iter().all(|&text| text == "-")
    }

    /// Returns every interpretation of the table. The header may hold column labels, or it may be the board's first
    /// row. A blank header may also be there only because Markdown requires a header.
    pub fn readings(&self, spelling: &Spelling<'a>) -> Vec<Result<Reading<'a>, Flaw<'a>>> {
        let mut readings = Vec::new();
        if self.rows[0].1.iter().all(|text| text.is_empty()) {
            readings.extend(table_readings(&self.rows[1..].to_vec()));
        }
        readings.extend(table_readings(&self.rows));
        readings.into_iter().map(|reading| reading.reject_if_ambiguous(spelling)).collect()
    }
}

/// Splits a line into cells, ignoring a bar at either end.
fn framed_cells(line: &str) -> Vec<&str> {
    let line = line.strip_prefix('|').unwrap_or(line);
    let line = line.strip_suffix('|').unwrap_or(line);
    line.split('|').map(content).collect()
}

/// Returns the text that `cell` displays when the Markdown is rendered.
fn content(cell: &str) -> &str {
    without_emphasis(cell.trim().trim_start_matches("&nbsp;"))
}

/// Checks whether `text` is one column of a rule: dashes, with an optional colon at each end.
fn is_rule(text: &str) -> bool {
    let dashes = text.trim_matches(':');
    !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
}
