//! The input for a user's game: one position a line, as the moves from the start.

use std::collections::VecDeque;
use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use game_kit::playing::read_line;
use game_kit::solving::{CaseOf, Problem, read_moves};
use game_kit::text::visible;

use crate::cases::CaseReader;
use crate::failure::Failure;
use crate::source::Source;

/// The line for the position before any move, since a blank line is skipped.
pub(super) const START: &str = "start";

struct Lines<'a, P> {
    problem: &'a P,
    name: String,
    input: BufReader<DecodeReaderBytes<Box<dyn Read>, Vec<u8>>>,
    /// A lone carriage return ends a line too, so one read may bring several.
    waiting: VecDeque<String>,
    number: u64,
}

pub(super) fn grammar<P: Problem>(problem: &P, source: Source<P>) -> Box<dyn CaseReader<P> + '_> {
    let input = BufReader::new(DecodeReaderBytes::new(source.bytes));
    Box::new(Lines {
        problem,
        name: visible(&source.name),
        input,
        waiting: VecDeque::new(),
        number: 0,
    })
}

impl<P: Problem> CaseReader<P> for Lines<'_, P> {
    fn read(&mut self, _: bool) -> Result<Option<CaseOf<P>>, Failure> {
        loop {
            self.number += 1;
            let refuse =
                |cause: String| Failure::System(format!("{}:{}: {cause}", self.name, self.number));
            if self.waiting.is_empty() {
                let Some(text) =
                    read_line(&mut self.input).map_err(|error| refuse(error.to_string()))?
                else {
                    return Ok(None);
                };
                self.waiting.extend(
                    text.trim_end_matches(['\n', '\r', '\x1a']).split('\r').map(String::from),
                );
            }
            let (line, start) =
                (self.waiting.pop_front().unwrap_or_default(), self.problem.start());
            match line.trim() {
                "" => {}
                START => return Ok(Some(start.into())),
                moves => {
                    return Ok(Some(
                        read_moves(self.problem, &start, moves)
                            .map_err(|cause| Failure::Illegal(refuse(cause).to_string()))?
                            .1
                            .into(),
                    ));
                }
            }
        }
    }

    fn is_dry(&mut self) -> bool {
        self.waiting.is_empty() && self.input.buffer().trim_ascii().is_empty()
    }
}
