//! Reads boards that are pasted in free form: as a drawing, a spreadsheet, a Markdown table or source code.
//!
//! The same text can often be interpreted in several ways. For example, a line of dashes may be a divider or a row of
//! empty cells. Each interpretation is called a *reading*, and this module tries all of them:
//!
//! 1. The module `words` separates the board from the text around it, and finds the player to move.
//! 2. A spreadsheet (module `sheet`) or a Markdown table (module `markdown`) is parsed by its own grammar. Anything
//!    else is tried both as source code (module `code`) and as a drawing (module `drawn`).
//! 3. The module `cells` checks each reading. A reading is valid only if the text of every cell is understood and the
//!    board has the right shape. An invalid reading has a *flaw*, which says what is wrong with it.
//! 4. If all valid readings give the same board, that board is the result. If they give different boards, the error
//!    shows two of them. If no reading is valid, the error comes from the reading that passed the most checks.
//!
//! The module `text` makes one ASCII copy of the input, and every `&str` of input here is a slice of that copy. So the
//! line and column of a slice can be computed from its address.

mod cells;
mod code;
mod drawn;
mod labels;
mod markdown;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::io::Read;

use bitboard::{Bits, Grid};
use game_shell::text::counted;

use self::cells::{Flaw, Reading, Spelling, Stage};
use self::text::PastedText;
use super::chunks::Chunk;
use super::{Input, InputError, Span, clean, parse_pair};
use crate::grids;

const MOST_BYTES: usize = 1 << 20;

/// A board that was read from free-form text.
#[derive(Clone, Copy)]
pub struct PastedBoard {
    /// The number of rows and columns.
    pub grid: Grid,
    /// The first player's stones, and the second's.
    pub stones: [Bits<u128>; 2],
    /// The player to move, if the text names one.
    pub mover: Option<usize>,
    /// The program prints coordinates that count from 0 at the top left. This flag is set if the pasted board labels
    /// its rows or columns in some other way.
    pub labels_differ_from_coordinates: bool,
}

impl Input {
    /// Checks whether the input could be a pasted board. Returns `false` as soon as it reads a `?` or `$`, because
    /// those symbols show that the input is in the contest judge's format. Returns `true` if the input ends without
    /// either symbol.
    pub fn may_be_pasted(&mut self) -> Result<bool, InputError> {
        let mut whole = Vec::new();
        let mut is_judges = false;
        while !is_judges
            && let Some(bytes) = self.reader.next_chunk().map_err(|why| self.read_error(why))?
        {
            clean::clean(&bytes, &mut self.text);
            is_judges = (0..self.text.len()).any(|at| self.is_judges_symbol(at));
            whole.extend(bytes);
            let lines = self.text.iter().take_while(|_| !is_judges).filter(|&&byte| byte == b'\n');
            self.line += lines.count() as u64;
            if !is_judges && whole.len() > MOST_BYTES {
                let cause =
                    "this input has no `?`, and is over the limit of 1 MiB for pasted boards";
                return Err(self.fault(Span::default(), cause, "put a line `?` before each board"));
            }
        }
        self.chunks = vec![Chunk::new(whole, 1)];
        Ok(!is_judges)
    }

    /// Checks whether the byte at offset `at` is the judge's symbol for the start of a case or the end of the input.
    ///
    /// A symbol that is attached to a word does not count, such as the `?` in `Who wins?` or the `$` in `$board`.
    fn is_judges_symbol(&self, at: usize) -> bool {
        let byte = Some(self.text[at]);
        let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte == clean::LETTER;
        byte == self.syntax.opener && !self.text[..at].last().is_some_and(is_letter)
            || byte == self.syntax.closer && !self.text.get(at + 1).is_some_and(is_letter)
    }

    /// Returns a reader of the whole input, including the part that [`may_be_pasted`](Self::may_be_pasted) consumed.
    pub fn into_bytes(self) -> Box<dyn Read> {
        self.reader.put_back(self.chunks.first().map_or(Vec::new(), |whole| whole.bytes.to_vec()))
    }

    /// Parses the pasted boards, and converts each board to a `T` by calling the closure `case`. Returns an empty list
    /// if the input does not look like a board.
    ///
    /// A board must have the given `size`, or be square if `size` is `None`. Call
    /// [`may_be_pasted`](Self::may_be_pasted) first.
    pub fn pasted<T>(
        &mut self,
        marks: [u8; 2],
        size: Option<Grid>,
        mut case: impl FnMut(&Self, PastedBoard) -> Result<T, InputError>,
    ) -> Vec<Result<T, InputError>> {
        let Some(text) = self.pasted_text(marks) else { return Vec::new() };
        let whole_input = std::mem::take(&mut self.chunks);
        let names = self.names.clone();
        let spelling = Spelling { text: &text.ascii, marks, names: names.as_ref(), size };
        let (boards, skipped) = read(&spelling).unwrap_or_else(|flaw| (vec![Err(flaw)], vec![]));

        let mut quotes = Vec::new();
        for words in skipped.iter().take(3) {
            let span = self.load_line_of(&text, words);
            quotes.push(self.quote(span));
        }
        self.warning = (!quotes.is_empty())
            .then(|| format!("skipped the words beside the board: `{}`", quotes.join("`, `")));

        let mut cases = Vec::new();
        for board in boards {
            cases.push(match board {
                Ok((first_line, board)) => {
                    self.case = self.load_line_of(&text, first_line);
                    case(self, board)
                }
                Err(Flaw { at, cause, help, .. }) => {
                    let span = self.load_line_of(&text, at);
                    Err(self.fault(span, cause.replace("{quote}", &self.quote(span)), help))
                }
            });
        }
        self.chunks = whole_input;
        cases
    }

    /// Converts the whole input to ASCII, or returns `None` if it is binary data. Tabs are preserved if they separate
    /// cells, and otherwise become spaces.
    fn pasted_text(&self, marks: [u8; 2]) -> Option<PastedText> {
        let mut bytes = self.chunks[0].bytes.to_vec();
        if let Some(names) = &self.names {
            names.replace_in(&mut bytes);
        }
        let written = String::from_utf8_lossy(&bytes).replace(clean::is_zero_width, "");
        if written.contains('\t') {
            let tabbed = PastedText::new(&written.replace('\t', &clean::VISIBLE_TAB.to_string()))?;
            let spelling =
                Spelling { text: &tabbed.ascii, marks, names: self.names.as_ref(), size: None };
            if sheet::tabs_separate_cells(&spelling) {
                return Some(tabbed);
            }
        }
        PastedText::new(&written)
    }

    /// Loads the original line that contains `part`, a slice of `text`, so that an error can quote it. Returns the span
    /// of `part` in that line.
    fn load_line_of(&mut self, text: &PastedText, part: &str) -> Span {
        let (line, span) = text.locate(part);
        self.chunks = vec![line];
        span
    }
}

/// Returns whether `line` says who is to move, other than by naming the first player. Examples are `O to move` and
/// `Noughts to play`. `marks` are the two players' marks.
pub(super) fn may_name_second_player(line: &str, marks: [u8; 2]) -> bool {
    const PHRASES: [&str; 4] = ["to move", "to play", "'s turn", "moves first"];
    let mover = words::mover_in(line, &Spelling { text: line, marks, names: None, size: None });
    let line = line.to_ascii_lowercase();
    let has_phrase = PHRASES.iter().any(|phrase| line.contains(phrase));
    let mut words = line.split(|c: char| !c.is_ascii_alphanumeric());
    let names_first_player = words.any(|word| word.as_bytes() == [marks[0]]);
    mover == Some(1) || has_phrase && !names_first_player
}

/// A parsed board together with the first line of its text, or else the reason that the text is not a board.
type FoundBoard<'a> = Result<(&'a str, PastedBoard), Flaw<'a>>;

/// Finds the boards in the input. Returns the boards, and the pieces of surrounding text that were skipped.
///
/// The input is first tried as a single board. If that fails and `--size` was given, the input is tried as one board
/// per line. The first line may then give the number of boards.
fn read<'a>(spelling: &Spelling<'a>) -> Result<(Vec<FoundBoard<'a>>, Vec<&'a str>), Flaw<'a>> {
    let words::Layout { lines, mover, skipped } = words::parts(spelling)?;
    if lines.is_empty() {
        return Ok(Default::default());
    }
    let whole = one_board(&lines, mover, spelling);
    // Input that starts with a number was probably written for a different game, such as Triangle War. Return no
    // boards. The input is then parsed in the judge's format, which gives a better error message.
    let starts_with_number = lines[0].len() < 3 && lines[0].parse::<u8>().is_ok();
    if whole.is_err() && starts_with_number && spelling.size.is_none() && spelling.names.is_none() {
        return Ok(Default::default());
    }
    let alone = |line: &&'a str| one_board(&[line], mover, spelling);
    let count = lines[0].parse::<usize>().ok().filter(|_| alone(&lines[0]).is_err());
    let flat = &lines[usize::from(count.is_some())..];
    if whole.is_ok() || spelling.size.is_none() || !flat.iter().any(|line| alone(line).is_ok()) {
        return Ok((vec![whole], skipped));
    }
    let miscount = count.filter(|&count| count != flat.len()).map(|count| {
        let cause =
            format!("the count is {count}, but is followed by {}", counted(flat.len(), "line"));
        Err(Stage::Shape.flaw(lines[0], cause, "correct the count, or leave it out"))
    });
    Ok((flat.iter().map(alone).chain(miscount).collect(), skipped))
}

/// Tries every reading (possible interpretation) of `lines`, and returns the board if all valid readings agree on it.
fn one_board<'a>(
    lines: &[&'a str],
    mover: Option<usize>,
    spelling: &Spelling<'a>,
) -> FoundBoard<'a> {
    let first = lines[0];
    let mut lines = lines.to_vec();
    let mut mover = mover;
    if let [line] = &mut lines[..]
        && let Some((board, player)) = split_mover(line, spelling)
        && mover != Some(1 - player)
    {
        *line = board;
        mover = Some(player);
    }

    let mut boards: Vec<PastedBoard> = Vec::new();
    let mut flaws = Vec::new();
    for reading in readings(&lines, spelling) {
        let board = reading.and_then(|Reading { rows, labels }| {
            let (grid, stones) = spelling.board(&rows, first)?;
            Ok(PastedBoard {
                grid,
                stones,
                mover,
                labels_differ_from_coordinates: !labels.match_coordinates(),
            })
        });
        match board {
            Ok(new)
                if boards.iter().any(|old| old.grid == new.grid && old.stones == new.stones) => {}
            Ok(new) => boards.push(new),
            Err(flaw) => flaws.push(flaw),
        }
    }
    let shown = |board: PastedBoard| grids::on_one_line(board.grid, board.stones, spelling.marks);
    match boards[..] {
        [board] => Ok((first, board)),
        [one, other, ..] => Err(Stage::Doubt.flaw(
            first,
            format!("this can be read as {} or as {}", shown(one), shown(other)),
            "write only the cells, with `.` for an empty one",
        )),
        [] if is_list_of_moves(&lines) => Err(Stage::Doubt.flaw(
            first,
            "this looks like a list of moves, and not a board",
            "give the moves to `explain` or `play` with --after '(1,1)(0,1)'",
        )),
        [] => {
            // No reading is valid, so report the error of the reading that passed the most checks. On a tie, take the
            // earliest reading, because the readings are listed with the most likely first.
            let nearest = flaws.into_iter().rev().max_by_key(|flaw| flaw.stage);
            Err(nearest.unwrap_or_else(|| {
                Stage::Cells.flaw(first, "this drawing has no cells", cells::HOW)
            }))
        }
    }
}

/// Splits a line such as `x../.o./x.. o` into the board (`x../.o./x..`) and the player to move (`o`).
fn split_mover<'a>(line: &'a str, spelling: &Spelling<'_>) -> Option<(&'a str, usize)> {
    let (board, mark) = line.rsplit_once(' ')?;
    let player = spelling.mover(mark)?;
    let is_row = |word: &str| {
        word.len() > 2
            && !word.contains([',', ';', text::FIELD_TAB])
            && !spelling.is_long_cell(word)
    };
    (mark.len() == 1 && board.split_whitespace().all(is_row)).then_some((board.trim_end(), player))
}

/// Returns every reading (possible interpretation) of a board's `lines`, with the most likely first.
fn readings<'a>(lines: &[&'a str], spelling: &Spelling<'a>) -> Vec<Result<Reading<'a>, Flaw<'a>>> {
    let rows: Vec<&str> = match lines {
        [line] => drawn::rows_in(line).map(str::trim).collect(),
        _ => lines.to_vec(),
    };
    if let Some(readings) = sheet::readings(&rows, spelling) {
        return readings;
    }
    let mut readings = Vec::new();
    if let Some(table) = markdown::Table::new(&rows) {
        readings = table.readings(spelling);
        if !table.may_be_drawing() {
            return readings;
        }
    }
    if let Some(rows) = code::reading(lines, spelling) {
        readings.push(rows.map(Reading::unlabelled));
    }
    readings.extend(drawn::readings(&rows, spelling));
    readings
}

/// Checks whether `lines` look like a list of moves, such as `(1,1)(0,1)`: pairs of numbers, separated by brackets,
/// semicolons or line ends.
fn is_list_of_moves(lines: &[&str]) -> bool {
    let pieces = lines.iter().flat_map(|line| line.split(['(', ')', '[', ']', '{', '}', ';']));
    let mut numbers = pieces.filter(|piece| piece.contains(char::is_numeric)).peekable();
    numbers.peek().is_some() && numbers.all(|piece| parse_pair(piece).is_some())
}
