//! Writes cases (positions) back as input text, after the user has edited one of them by clicking.

use bitboard::Grid;
use judge::{CaseOf, Format, Position, Problem, grids};
use tic4::Tic4;

use crate::reading::Form;
use crate::request::{Changes, Request};

/// The default symbols for an empty cell, for x and for o. The page's Cells setting can replace them.
const USUAL_CELLS: [&str; 3] = [".", "x", "o"];
const PLAYERS: [&str; 2] = ["x", "o"];

/// Writes `cases` in the contest judge's format.
pub fn judges<P: Format>(problem: &P, cases: &[CaseOf<P>]) -> String {
    let positions: Vec<_> = cases.iter().map(|case| case.position.clone()).collect();
    problem.file_of(&positions)
}

/// Writes `cases` in the contest's multi-block format. The text starts with the number of blocks. Each block is a blank
/// line, followed by a complete input as `judges` writes it.
pub fn blocks<P: Format>(problem: &P, cases: &[CaseOf<P>]) -> String {
    let blocks: Vec<String> =
        cases.chunk_by(|_, next| !next.follows_gap).map(|block| judges(problem, block)).collect();
    format!("{}\n\n{}", blocks.len(), blocks.join("\n"))
}

/// Infers the player to move from the numbers of stones. Returns 1 (player o) if x has more stones than o, and
/// otherwise 0 (player x).
pub fn mover_by_counts(position: &Position<Tic4>) -> usize {
    let [x, o] = position.stones;
    usize::from(x.count() > o.count())
}

/// Returns candidate ways to write the `tic4` boards in `cases`, best first. Each candidate is a list of new values for
/// the request's fields. The caller uses the first candidate that parses back to the same cases.
///
/// The candidates are:
///
/// 1. The contest judge's format, if the input was in that format. It cannot say whose turn it is, so it may not fit.
/// 2. The *pasted* format (informally drawn boards).
///
/// If the user chose their own cell symbols, these candidates come first with those symbols, and then again with the
/// default ones. This is because some symbols do not work in every format.
pub fn tic4(
    problem: &Tic4,
    request: &Request<'_>,
    cases: &[CaseOf<Tic4>],
    form: Form,
) -> Vec<Changes> {
    let own_cells = request.text("cells").and_then(|text| {
        <[&str; 3]>::try_from(text.split(',').map(str::trim).collect::<Vec<_>>()).ok()
    });
    let mut rewrites = Vec::new();
    for cells in own_cells.into_iter().chain([USUAL_CELLS]) {
        let writer = BoardWriter { grid: problem.rules().grid, cells };
        let in_judges_form = (form == Form::Judges).then(|| writer.judges(cases));
        for mut changes in in_judges_form.into_iter().chain([writer.pasted(request, cases)]) {
            if own_cells.is_some_and(|own| own != cells) {
                changes.push(("cells", String::new()));
            }
            rewrites.push(changes);
        }
    }
    rewrites
}

struct BoardWriter<'a> {
    grid: Grid,
    /// The symbols for an empty cell, for x and for o.
    cells: [&'a str; 3],
}

impl BoardWriter<'_> {
    fn rows(&self, position: &Position<Tic4>) -> Vec<String> {
        let separator = match self.cells.map(|mark| mark.chars().count()) {
            [0, ..] => ",",
            [1, 1, 1] => "",
            _ => " ",
        };
        let [empty, x, o] = self.cells;
        let mark = |usual: u8| match usual {
            b'x' => x,
            b'o' => o,
            _ => empty,
        };
        let mut usual = String::new();
        grids::write(self.grid, position.stones, *b"xo", &mut usual);
        let row = |row: &str| row.bytes().map(mark).collect::<Vec<_>>().join(separator);
        usual.lines().map(row).collect()
    }

    fn judges(&self, cases: &[CaseOf<Tic4>]) -> Changes {
        let board = |case: &CaseOf<Tic4>| format!("?\n{}\n", self.rows(&case.position).join("\n"));
        vec![("input", cases.iter().map(board).collect::<String>() + "$\n")]
    }

    /// Writes `cases` in the pasted format (informally drawn boards). A single board is written as a grid. If there are
    /// several boards, each takes one line of text, with `/` between its rows.
    ///
    /// The player to move is written only if the parser would otherwise assume the other player.
    fn pasted(&self, request: &Request<'_>, cases: &[CaseOf<Tic4>]) -> Changes {
        let mut changes = Vec::new();
        let mut set_mover = PLAYERS.iter().position(|&name| request.text("turn") == Some(name));
        if set_mover.is_some_and(|mover| cases.iter().any(|case| case.position.turn != mover)) {
            set_mover = None;
            changes.push(("turn", String::new()));
        }
        if cases.len() > 1 && request.text("size").is_none() {
            changes.push(("size", format!("{}x{}", self.grid.rows, self.grid.cols)));
        }
        let board = |case: &CaseOf<Tic4>| {
            let position = &case.position;
            let rows = self.rows(position);
            let mover = PLAYERS[position.turn];
            let is_implied = position.turn == set_mover.unwrap_or(mover_by_counts(position));
            match cases.len() {
                1 if is_implied => format!("{}\n", rows.join("\n")),
                1 => format!("{}\n{mover} to move\n", rows.join("\n")),
                _ if is_implied => format!("{}\n", rows.join("/")),
                _ => format!("{} {mover}\n", rows.join("/")),
            }
        };
        changes.push(("input", cases.iter().map(board).collect()));
        changes
    }
}
