//! One board as people draw it (`lines`), or as a program holds it (`list`).

mod cells;
mod lines;
mod list;

use bitboard::{Bits, Grid};

pub use self::cells::CellNames;
use self::cells::{Flaw, Spelling};
use super::chunks::Chunk;
use super::{Input, InputError, Span, clean};

/// The longer ones come first.
const COMMENT_MARKS: [&[u8]; 9] = [b"///", b"/**", b"//", b"/*", b"*/", b"#", b"*", b">", b"%"];
const FENCES: [&[u8]; 4] = [b"```", b"~~~", b"\"\"\"", b"'''"];

impl Input {
    /// The whole input as one board of `marks`, or of the `names` that stand for them; of this `size` or else square.
    /// `None` if it is not meant as one.
    ///
    /// The input has to be short, since it is held whole.
    pub fn drawing(
        &mut self,
        marks: [u8; 2],
        names: Option<CellNames>,
        size: Option<Grid>,
    ) -> Result<Option<(Grid, [Bits; 2])>, InputError> {
        let (mut whole, mut spelling) =
            (Chunk { bytes: Vec::new(), lines: 1..u64::MAX }, Spelling { marks, names });
        while let Ok(Some(chunk)) = self.reader.next_chunk(1) {
            whole.bytes.extend(chunk.bytes);
        }
        // Cleaning keeps only ASCII, so any other mark first becomes a sign that nobody uses in a board.
        let names =
            spelling.names.iter_mut().flat_map(|names| names.0.iter_mut().zip(["^", "@", "&"]));
        for (name, sign) in names.filter(|(name, _)| !name.is_ascii()) {
            whole.bytes = String::from_utf8_lossy(&whole.bytes)
                .replace(&std::mem::replace(name, sign.into()), sign)
                .into_bytes();
        }
        clean::clean(&whole.bytes, &mut self.text);
        self.chunks = vec![whole];
        let lines = self.drawn_lines(&spelling);
        let Some(&first) = lines.first().filter(|_| self.is_meant_as_a_board(&lines, &spelling))
        else {
            return Ok(None);
        };
        self.case = first;

        let readings = match self.text_of(first).iter().any(|byte| b"[({'\"".contains(byte)) {
            true => vec![list::read(&self.text, &lines, &spelling)],
            false => lines::readings(&self.text, &lines, &spelling),
        };
        let (mut boards, mut flaw) = (Vec::new(), None);
        for reading in readings {
            match reading.and_then(|rows| cells::board(&rows, first, size)) {
                Ok(board) if !boards.contains(&board) => boards.push(board),
                Ok(_) => {}
                Err(new) => flaw = flaw.or(Some(new)),
            }
        }
        let Flaw(span, cause, help) = match boards[..] {
            [board] => return Ok(Some(board)),
            [(one, _), (other, _), ..] => {
                let sizes =
                    format!("as {}x{} or as {}x{}", one.rows, one.cols, other.rows, other.cols);
                Flaw(
                    first,
                    format!(
                        "this can be read {sizes}, since its dashes, bars or labels may or may not be cells"
                    ),
                    "give ⟦size⟧, or write only the cells, with `.` for an empty one",
                )
            }
            [] => flaw.unwrap_or(Flaw(
                first,
                "the blanks in this line may be empty cells, or only gaps".into(),
                "write empty cells as `.`, or put the line in quotes",
            )),
        };
        Err(self.fault(span, cause, help))
    }

    fn text_of(&self, span: Span) -> &[u8] {
        &self.text[span.start..span.end]
    }

    /// Another game's input is only numbers, and is better refused by the judge's grammar. But it is hardly ever square.
    fn is_meant_as_a_board(&self, lines: &[Span], spelling: &Spelling) -> bool {
        let bytes = || lines.iter().flat_map(|&line| self.text_of(line));
        let is_drawn = |byte: &u8| {
            b"|_.[{\"'".contains(byte) || spelling.marks.contains(&byte.to_ascii_lowercase())
        };
        let digits =
            |&line: &Span| self.text_of(line).iter().filter(|byte| byte.is_ascii_digit()).count();
        let is_square = lines.iter().map(digits).all(|count| {
            count > 2 && count == lines.len() || lines.len() == 1 && [9, 16].contains(&count)
        });
        let is_meant = spelling.names.is_some()
            || bytes().any(is_drawn)
            || bytes().all(|byte| b"- ".contains(byte))
            || is_square;
        let starts_with_a_count = lines.len() > 1
            && spelling.names.is_none()
            && matches!(self.text_of(lines[0]), [digit] if digit.is_ascii_digit());
        is_meant && !starts_with_a_count && bytes().all(|&byte| byte != clean::BINARY)
    }

    /// The lines of the board itself: without fences and comments, and the words above and below it.
    fn drawn_lines(&mut self, spelling: &Spelling) -> Vec<Span> {
        let (mut lines, mut start) = (Vec::new(), 0);
        for (line, text) in (1..).zip(self.text.split(|&byte| byte == b'\n')) {
            lines.push(self.trimmed(Span { line, start, end: start + text.len() }));
            start += text.len() + 1;
        }
        let uncommented = |&line: &Span| self.without_comment_marks(line, spelling);
        let is_filled = |line: &Span| {
            line.start < line.end
                && !FENCES.iter().any(|fence| self.text_of(*line).starts_with(fence))
        };
        lines.retain(|line| is_filled(&uncommented(line)));
        let is_board = |line: &Span| !self.is_words(uncommented(line), spelling);
        let (Some(first), Some(last)) =
            (lines.iter().position(is_board), lines.iter().rposition(is_board))
        else {
            return Vec::new();
        };
        let warning = lines.get(last + 1).map(|&words| {
            format!("the words after the board, `{}`, are skipped", self.quote(words))
        });

        // A row that is commented out among rows that are not keeps its mark, and so is refused.
        lines = lines[first..=last]
            .iter()
            .copied()
            .filter(|line| is_board(line) || uncommented(line).start == line.start)
            .collect();
        let are_all_commented = lines.iter().all(|line| uncommented(line).start > line.start);
        let kept = |line: &Span| {
            if are_all_commented {
                uncommented(line)
            } else {
                Span { end: uncommented(line).end, ..*line }
            }
        };
        let lines = lines.iter().map(kept).collect();
        self.warning = warning;
        lines
    }

    fn trimmed(&self, span: Span) -> Span {
        let start = span.end - self.text_of(span).trim_ascii_start().len();
        Span { start, end: start + self.text_of(span).trim_ascii().len(), ..span }
    }

    /// The line without a comment mark at its start, and without a comment at its end.
    fn without_comment_marks(&self, mut line: Span, spelling: &Spelling) -> Span {
        let marks = || COMMENT_MARKS.into_iter().filter(|mark| spelling.cell(mark).is_none());
        line.start +=
            marks().find(|mark| self.text_of(line).starts_with(mark)).map_or(0, <[u8]>::len);
        let is_comment = |&at: &usize| {
            let rest = Span { start: at + 1, ..line };
            let has_mark =
                self.text[at] == b' ' && marks().any(|mark| self.text_of(rest).starts_with(mark));
            has_mark
                && (self.text_of(rest).starts_with(b"//")
                    || self.text_of(rest) == b"*/"
                    || has_word(self.text_of(rest), spelling))
        };
        line.end = (line.start..line.end).find(is_comment).unwrap_or(line.end);
        self.trimmed(line)
    }

    /// Is this line a heading or a remark, and no part of a board?
    fn is_words(&self, line: Span, spelling: &Spelling) -> bool {
        let text = self.text_of(line);
        let quotes = text.iter().filter(|byte| b"'\"".contains(byte)).count();
        let is_code = text.contains(&b'[') && text.contains(&b',')
            || text.ends_with(b"[")
            || text.ends_with(b"(")
            || text.contains(&b'{')
            || text.starts_with(b"(") && text.contains(&b',');
        let is_string = quotes == 2 && text.contains(&b'=');
        has_word(text, spelling)
            && self.syntax.is_heading(text)
            && !is_code
            && !is_string
            && !text.contains(&b'|')
    }
}

/// Two letters are more likely a mistyped row, and `None` is a cell.
fn has_word(text: &[u8], spelling: &Spelling) -> bool {
    let is_word = |run: &[u8]| {
        run.len() > 2
            && spelling.cell(run).is_none()
            && !run.chunks(1).all(|cell| spelling.cell(cell).is_some())
    };
    text.contains(&clean::LETTER) || text.split(|byte| !byte.is_ascii_alphabetic()).any(is_word)
}
