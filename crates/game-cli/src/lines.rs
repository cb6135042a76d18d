//! Reads the input for a user's game. Each line of text describes one position, in one of three ways:
//!
//! - The word `start` means the starting position.
//! - A list of move names means the position after those moves.
//! - `position TEXT` means the position that the game parses from `TEXT`.

use std::collections::VecDeque;
use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use game_shell::moves::read_moves;
use game_shell::names::{START, position_text};
use game_shell::playing::read_line;
use game_shell::problem::{Case, Problem};
use game_shell::text::visible;
use game_terminal::cases::CaseReader;
use game_terminal::failure::{Failure, error_line};
use game_terminal::source::Source;

use crate::problem::OwnGame;

/// How to treat input that is empty or has only blank lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfEmpty {
    NoCase,
    TheStart,
}

struct LineReader {
    problem: Problem,
    name: String,
    input: BufReader<DecodeReaderBytes<Box<dyn Read>, Vec<u8>>>,
    /// Lines that have been read but not yet parsed. One call of `read_line` can add several lines here. That function
    /// stops only at `\n`, but a lone `\r` also counts as the end of a line.
    waiting: VecDeque<String>,
    number: u64,
    /// Decides what happens at the end of the input. If this is still `TheStart`, the input was empty, so the reader
    /// returns the starting position. The first non-blank line changes it to `NoCase`.
    if_empty: IfEmpty,
}

pub(crate) fn reader(problem: Problem, source: Source, if_empty: IfEmpty) -> Box<dyn CaseReader> {
    let input = BufReader::new(DecodeReaderBytes::new(source.bytes));
    Box::new(LineReader {
        problem,
        name: visible(&source.name),
        input,
        waiting: VecDeque::new(),
        number: 0,
        if_empty,
    })
}

impl CaseReader for LineReader {
    fn read(&mut self, _: bool) -> Result<Option<Case>, Failure> {
        loop {
            self.number += 1;
            let placed = |cause: String| format!("{}:{}: {cause}", self.name, self.number);
            if self.waiting.is_empty() {
                let text = match read_line(&mut self.input) {
                    Ok(Some(text)) => text,
                    Ok(None) if self.if_empty == IfEmpty::TheStart => START.into(),
                    Ok(None) => return Ok(None),
                    Err(error) => return Err(Failure::System(placed(error.to_string()))),
                };
                self.waiting.extend(
                    text.trim_end_matches(['\n', '\r', '\x1a']).split('\r').map(String::from),
                );
            }
            let line = self.waiting.pop_front().unwrap_or_default();
            let start = self.problem.start();
            let game = self.problem.typed::<OwnGame>();
            let text = position_text(&line);
            let read = match (line.trim(), text.and_then(|text| game.erased.read_position(text))) {
                ("", _) => continue,
                (START, _) => Ok(start),
                (_, Some(position)) => position,
                (moves, None) => {
                    read_moves(&self.problem, &start, moves).map(|(_, position)| position)
                }
            };
            self.if_empty = IfEmpty::NoCase;
            return match read.map_err(placed) {
                Ok(position) => game.check_moves(&position).map(|()| Some(Case::new(position))),
                Err(cause) => Err(Failure::Input {
                    illegal: Some(cause.clone()),
                    render: Box::new(move || error_line(&cause)),
                }),
            };
        }
    }

    fn may_block(&mut self) -> bool {
        self.waiting.is_empty() && self.input.buffer().trim_ascii().is_empty()
    }
}
