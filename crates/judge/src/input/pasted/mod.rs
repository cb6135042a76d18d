//! Boards that are pasted as people draw them, or as a program holds them.
//!
//! **One rule decides.** The text is read in each of the few ways that it could be meant (`drawn` and `held`). A reading
//! stands only if it accounts for every mark and gives a board of the right shape (`cells`). If just one board stands,
//! that is taken. If two do, both are shown in a refusal. If none does, the reading that came nearest gives the cause.
//!
//! All the texts in this module are slices of one cleaned input, so each can be traced to its line and column.

mod cells;
mod drawn;
mod held;
mod words;

use std::io::Read;

use bitboard::{Bits, Grid};
use game_shell::text::counted;

use self::cells::{Flaw, Spelling, Stage};
use super::chunks::Chunk;
use super::{Input, InputError, Span, clean, parse_pair};
use crate::grids;

const MOST_BYTES: usize = 1 << 20;
/// Stands for a letter outside ASCII.
const LETTER: char = '\x01';

/// A board that was pasted.
#[derive(Clone, Copy)]
pub struct PastedBoard {
    /// Its size.
    pub grid: Grid,
    /// The first player's stones, and the second's.
    pub stones: [Bits<u128>; 2],
    /// The player to move, if the text names one.
    pub mover: Option<usize>,
}

impl Input {
    /// Reads until the input shows itself to be in the judge's form, and returns whether it ended before that.
    pub fn may_be_pasted(&mut self) -> Result<bool, InputError> {
        let mut whole = Vec::new();
        let mut is_judges = false;
        while !is_judges
            && let Some(bytes) = self.reader.next_chunk().map_err(|why| self.read_error(why))?
        {
            clean::clean(&bytes, &mut self.text);
            // In `$board`, the `$` is a part of a name.
            is_judges = self.text.windows(2).any(|pair| {
                Some(pair[0]) == self.syntax.opener
                    || Some(pair[0]) == self.syntax.closer && !pair[1].is_ascii_alphabetic()
            });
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

    /// The whole input again, after [`may_be_pasted`](Self::may_be_pasted).
    pub fn into_bytes(self) -> Box<dyn Read> {
        self.reader.put_back(self.chunks.first().map_or(Vec::new(), |whole| whole.bytes.to_vec()))
    }

    /// What `case` makes of each pasted board, which has this `size` or else is square. That is an empty list if the
    /// input is not meant as a board. Call [`may_be_pasted`](Self::may_be_pasted) first.
    pub fn pasted<T>(
        &mut self,
        marks: [u8; 2],
        size: Option<Grid>,
        mut case: impl FnMut(&Self, PastedBoard) -> Result<T, InputError>,
    ) -> Vec<Result<T, InputError>> {
        let (original, names) = (self.chunks.clone(), self.names.clone());
        let Some(text) = self.pasted_text() else { return Vec::new() };
        let line_starts: Vec<usize> = text.match_indices('\n').map(|(end, _)| end + 1).collect();
        let span = |part: &str| {
            let start = offset(&text, part);
            let line = 1 + line_starts.partition_point(|&next| next <= start) as u64;
            Span { line, start, end: start + part.len() }
        };
        let spelling = Spelling { text: &text, marks, names: names.as_ref(), size };
        let (boards, skipped) = read(&spelling).unwrap_or_else(|flaw| (vec![Err(flaw)], vec![]));
        let skipped: Vec<_> = skipped.iter().take(3).map(|part| self.quote(span(part))).collect();
        self.warning = (!skipped.is_empty())
            .then(|| format!("skipped the words beside the board: `{}`", skipped.join("`, `")));
        let mut finish = |board: FoundBoard<'_>| match board {
            Ok((first_line, board)) => {
                self.case = span(first_line);
                case(self, board)
            }
            Err(Flaw { at, cause, help, .. }) => {
                let cause = cause.replace("{quote}", &self.quote(span(at)));
                Err(self.fault(span(at), cause, help))
            }
        };
        let cases: Vec<_> = boards.into_iter().map(&mut finish).collect();
        self.chunks = original;
        cases
    }

    /// The input in ASCII, with each character in the column where a person sees it. `None` if it is not text.
    fn pasted_text(&mut self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.chunks[0].bytes);
        let bytes = text.replace(clean::is_zero_width, "").into_bytes();
        self.chunks = vec![self.cleaned_chunk(bytes, 1)];
        let ascii = self.text.iter().map(|&byte| match byte {
            clean::BINARY => None,
            clean::LETTER => Some(LETTER),
            _ => Some(if byte.is_ascii() { byte.into() } else { '\x02' }),
        });
        // An escaped line end parts rows as `/` does, and its letter is no part of a word.
        let text = ascii.collect::<Option<String>>()?;
        Some(text.replace(r"\n", r"\\").replace(r"\r", r"\\"))
    }
}

/// Where `part`, which is a slice of `text`, begins in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// A board and its first line, or why there is none.
type FoundBoard<'a> = Result<(&'a str, PastedBoard), Flaw<'a>>;

/// The boards, and the words that were skipped.
fn read<'a>(spelling: &Spelling<'a>) -> Result<(Vec<FoundBoard<'a>>, Vec<&'a str>), Flaw<'a>> {
    let words::Layout { lines, mover, skipped } = words::parts(spelling)?;
    let count = lines.first().and_then(|line| line.parse::<u8>().ok().filter(|_| line.len() < 3));
    // Another game's input begins with a number, and the judge's grammar says best what is wrong with that.
    if lines.is_empty() || count.is_some() && spelling.size.is_none() && spelling.names.is_none() {
        return Ok(Default::default());
    }
    let whole = one_board(&lines, mover, spelling);
    let alone = |line: &&'a str| one_board(&[line], mover, spelling);
    let count = lines[0].parse::<usize>().ok().filter(|_| alone(&lines[0]).is_err());
    let flat = &lines[usize::from(count.is_some())..];
    if whole.is_ok() || spelling.size.is_none() || !flat.iter().any(|line| alone(line).is_ok()) {
        return Ok((vec![whole], skipped));
    }
    let miscount = count.filter(|&count| count != flat.len()).map(|count| {
        let cause =
            format!("the count is {count}, but there follow {}", counted(flat.len(), "line"));
        Err(Stage::Shape.flaw(lines[0], cause, "correct the count, or leave it out"))
    });
    Ok((flat.iter().map(alone).chain(miscount).collect(), skipped))
}

/// Applies the one rule to the `lines` of a board.
fn one_board<'a>(
    lines: &[&'a str],
    mover: Option<usize>,
    spelling: &Spelling<'a>,
) -> FoundBoard<'a> {
    let (first, mut lines, mut mover) = (lines[0], lines.to_vec(), mover);
    // One line may end with its mover, as in `x../.o./x.. o`.
    if let [line] = &mut lines[..]
        && let Some((board, mark)) = line.rsplit_once(' ')
        && let Some(player) = spelling.mover(mark).filter(|&player| mover != Some(1 - player))
        && mark.len() == 1
        && board
            .split_whitespace()
            .all(|row| row.len() > 2 && !row.contains(',') && !spelling.is_long_cell(row))
    {
        (*line, mover) = (board.trim_end(), Some(player));
    }
    let readings = held::reading(&lines, spelling).into_iter();
    let (mut boards, mut flaws) = (Vec::new(), Vec::new());
    for reading in readings.chain(drawn::readings(&lines, spelling)) {
        match reading.and_then(|rows| spelling.board(&rows, first)) {
            Ok(board) if boards.contains(&board) => {}
            Ok(board) => boards.push(board),
            Err(flaw) => flaws.push(flaw),
        }
    }
    let shown = |(grid, stones)| grids::on_one_line(grid, stones, spelling.marks);
    Err(match boards[..] {
        [(grid, stones)] => return Ok((first, PastedBoard { grid, stones, mover })),
        [one, other, ..] => Stage::Doubt.flaw(
            first,
            format!("this can be read as {} or as {}", shown(one), shown(other)),
            "write only the cells, with `.` for an empty one",
        ),
        [] if is_list_of_moves(&lines) => Stage::Doubt.flaw(
            first,
            "this looks like a list of moves, and not a board",
            "give the moves to `explain` or `play` with --after '(1,1)(0,1)'",
        ),
        [] => (flaws.into_iter().rev().max_by_key(|flaw| flaw.stage))
            .unwrap_or_else(|| Stage::Cells.flaw(first, "this drawing has no cells", cells::HOW)),
    })
}

/// Has it numbers, and only in pairs that brackets or line ends set apart?
fn is_list_of_moves(lines: &[&str]) -> bool {
    let pieces = lines.iter().flat_map(|line| line.split(['(', ')', '[', ']', '{', '}', ';']));
    let mut numbers = pieces.filter(|piece| piece.contains(char::is_numeric)).peekable();
    numbers.peek().is_some() && numbers.all(|piece| parse_pair(piece).is_some())
}
