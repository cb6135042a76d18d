//! One board as people draw it: with bars, rules, a frame and labels (`lines`), or as a nested list (`list`).

mod lines;
mod list;

use bitboard::{Bits, Grid};
use game_kit::text::counted;

use super::chunks::Chunk;
use super::{Input, InputError, Span, clean};

const NUMBERS: &str = "numbers do not tell x from o";
const HOW: &str = "write each cell as x, o, or `.`, `_` or `-` if it is empty";

/// Each row's place, and its cells: a player, or nobody.
type Rows = Vec<(Span, Vec<Option<usize>>)>;

/// Where a reading fails, and why.
type Flaw = (Span, String);

impl Input {
    /// The whole input as one board of `marks`, of this `size` or else square; `None` if it is not meant as one.
    ///
    /// The input has to be short, since it is held whole.
    pub fn drawing(
        &mut self,
        marks: [u8; 2],
        size: Option<Grid>,
    ) -> Result<Option<(Grid, [Bits; 2])>, InputError> {
        let mut whole = Chunk { bytes: Vec::new(), lines: 1..u64::MAX };
        while let Ok(Some(chunk)) = self.reader.next_chunk(1) {
            whole.bytes.extend(chunk.bytes);
        }
        clean::clean(&whole.bytes, &mut self.text);
        self.chunks = vec![whole];
        let lines = self.drawn_lines();
        let text = |span: &Span| &self.text[span.start..span.end];
        let Some(&first) = lines.first() else { return Ok(None) };
        let is_list = text(&first).contains(&b'[');
        // Another game's input is only numbers, and is better refused by the judge's grammar.
        let is_drawn =
            |byte: &u8| b"|_.".contains(byte) || marks.contains(&byte.to_ascii_lowercase());
        let is_dashes = |line: &Span| text(line).iter().all(|byte| b"- ".contains(byte));
        let is_text = lines.iter().flat_map(text).all(|&byte| byte != clean::BINARY);
        let is_meant =
            is_list || lines.iter().flat_map(text).any(is_drawn) || lines.iter().all(is_dashes);
        if !is_text || !is_meant {
            return Ok(None);
        }
        self.case = first;

        let readings = if is_list {
            vec![list::read(&self.text, &lines, marks)]
        } else {
            lines::readings(&self.text, &lines, marks)
        };
        let (mut boards, mut flaw) = (Vec::new(), None);
        for reading in readings {
            match reading.and_then(|rows| board(&rows, first, size)) {
                Ok(board) if !boards.contains(&board) => boards.push(board),
                Ok(_) => {}
                Err(new) => flaw = flaw.or(Some(new)),
            }
        }
        match (&boards[..], flaw) {
            ([board], _) => Ok(Some(*board)),
            ([(one, _), (other, _), ..], _) => {
                let sizes =
                    format!("as {}x{} or as {}x{}", one.rows, one.cols, other.rows, other.cols);
                let cause = format!(
                    "this can be read {sizes}, since its dashes may be rules or empty cells"
                );
                Err(self.fault(first, cause, "give ⟦size⟧, or write empty cells as `.`"))
            }
            (_, flaw) => {
                let (span, cause) = flaw.unwrap_or((first, "this drawing has no cells".into()));
                let help = match size {
                    _ if !cause.starts_with("this board") => HOW,
                    Some(_) => "give the ⟦size⟧ of one board, or put a line `?` before each",
                    None => {
                        "give ⟦size⟧ ROWSxCOLS if that is right, or put a line `?` before each board"
                    }
                };
                Err(self.fault(span, cause, help))
            }
        }
    }

    /// The lines that are not blank, from the first that is no heading, and without code fences.
    fn drawn_lines(&self) -> Vec<Span> {
        let (mut lines, mut start) = (Vec::new(), 0);
        for (line, text) in (1..).zip(self.text.split(|&byte| byte == b'\n')) {
            let (indent, kept) = (text.len() - text.trim_ascii_start().len(), text.trim_ascii());
            let is_row = kept.contains(&b'[') && kept.contains(&b',') || kept.contains(&b'|');
            // Two letters are more likely a mistyped row.
            let has_word = kept.contains(&clean::LETTER)
                || kept.windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic));
            let is_heading =
                lines.is_empty() && has_word && self.syntax.is_heading(kept) && !is_row;
            if !kept.is_empty()
                && !is_heading
                && !kept.starts_with(b"```")
                && !kept.starts_with(b"~~~")
            {
                lines.push(Span { line, start: start + indent, end: start + indent + kept.len() });
            }
            start += text.len() + 1;
        }
        lines
    }
}

/// One cell's text. The error says why it is none.
fn cell(text: &[u8], marks: [u8; 2]) -> Result<Option<usize>, String> {
    let kept: Vec<u8> =
        text.iter().filter(|byte| !b" _".contains(byte)).map(u8::to_ascii_lowercase).collect();
    match kept[..] {
        [] | [b'.' | b'-'] => Ok(None),
        [mark] if marks.contains(&mark) => Ok(Some(usize::from(mark == marks[1]))),
        _ if kept.iter().any(u8::is_ascii_digit) => Err(NUMBERS.into()),
        _ => Err("this row has something that is not a cell".into()),
    }
}

fn board(rows: &Rows, first: Span, size: Option<Grid>) -> Result<(Grid, [Bits; 2]), Flaw> {
    let cols = rows.first().map_or(0, |(_, cells)| cells.len());
    if let Some((span, cells)) = rows.iter().find(|(_, cells)| cells.len() != cols) {
        return Err((
            *span,
            format!("this row has {}, and the first has {cols}", counted(cells.len(), "cell")),
        ));
    }
    let shape =
        format!("this board has {} of {}", counted(rows.len(), "row"), counted(cols, "cell"));
    match size {
        Some(size) if (rows.len(), cols) != (size.rows.into(), size.cols.into()) => {
            return Err((first, format!("{shape}, but ⟦size⟧ is {}x{}", size.rows, size.cols)));
        }
        None if rows.len() != cols || cols == 0 => {
            return Err((first, format!("{shape}, which is not square")));
        }
        None if cols > 8 => return Err((first, format!("{shape}, and the limit is 64 cells"))),
        _ => {}
    }
    let cells = || (0..).zip(rows.iter().flat_map(|(_, cells)| cells));
    let stones = [0, 1].map(|side| {
        cells().filter(|&(_, &owner)| owner == Some(side)).map(|(cell, _)| cell).collect()
    });
    Ok((Grid { rows: rows.len() as u8, cols: cols as u8 }, stones))
}
