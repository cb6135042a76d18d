//! The bytes of a file, or of standard input.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use game_kit::internal::{FAINT, paint};
use judge::{Cases, Format, Input};

use crate::console::{note, tell};
use crate::failure::Failure;
use crate::folders::shown;
use crate::program::Program;

/// No drawing of a board is longer.
const MOST_DRAWN_BYTES: usize = 16 << 10;

pub(crate) struct Source {
    name: String,
    bytes: Box<dyn Read>,
    is_typed: bool,
}

impl Source {
    /// No file, or `-`, is standard input.
    pub fn open<P: Format>(file: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = file.filter(|path| path.as_os_str() != "-") else {
            let is_typed = io::stdin().is_terminal();
            if is_typed {
                tell(paint(FAINT, P::PROMPT));
            }
            return Ok(Self { name: "<stdin>".into(), bytes: Box::new(io::stdin()), is_typed });
        };
        let name = path.to_string_lossy().into_owned();
        let refuse =
            |cause: String| Failure::System(format!("cannot read {}: {cause}", shown(path)));
        if path.is_dir() {
            return Err(refuse("it is a folder; name a file in it".into()));
        }
        let file = File::open(path).map_err(|error| refuse(error.to_string()))?;
        Ok(Self { name, bytes: Box::new(file), is_typed: false })
    }

    /// If it is one board as people draw it, this puts that in the judge's form, and returns the problem of its size.
    pub fn redraw<P: Program>(&mut self, options: &P::Options) -> Result<Option<P>, Failure> {
        if !P::READS_DRAWINGS {
            return Ok(None);
        }
        let (start, is_whole) = self.read_to_a_symbol::<P>();
        if is_whole {
            let mut input = Input::new(&self.name, Cursor::new(start.clone()), P::SYNTAX);
            if let Some(drawn) = P::from_drawing(options, &mut input)? {
                drawn.note.into_iter().for_each(note);
                self.bytes = Box::new(Cursor::new(drawn.problem.file_of(&[drawn.position])));
                return Ok(Some(drawn.problem));
            }
        }
        let rest = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
        self.bytes = if is_whole {
            Box::new(Cursor::new(start))
        } else {
            Box::new(Cursor::new(start).chain(rest))
        };
        Ok(None)
    }

    /// Reads until the input shows itself to be the judge's, and says whether it ended before that.
    fn read_to_a_symbol<P: Format>(&mut self) -> (Vec<u8>, bool) {
        let (mut start, mut more) = (Vec::new(), [0; 4096]);
        // A symbol may be full-width, in UTF-8 or in UTF-16.
        let forms = |symbol: u8| {
            [
                vec![symbol],
                vec![0xEF, 0xBC, symbol + 0x60],
                vec![symbol - 0x20, 0xFF],
                vec![0xFF, symbol - 0x20],
            ]
        };
        let symbols: Vec<Vec<u8>> =
            [P::SYNTAX.opener, P::SYNTAX.closer].into_iter().flatten().flat_map(forms).collect();
        while start.len() <= MOST_DRAWN_BYTES
            && !symbols
                .iter()
                .any(|symbol| start.windows(symbol.len()).any(|bytes| bytes == symbol))
        {
            match self.bytes.read(&mut more) {
                Ok(0) => return (start, true),
                Ok(count) => start.extend(&more[..count]),
                // The reader meets it again, and reports it.
                Err(_) => break,
            }
        }
        (start, false)
    }

    /// Unless the search `is_limited`, a hopeless case is refused.
    pub fn cases<P: Format>(self, problem: &P, is_limited: bool) -> Cases<'_, P> {
        let mut cases = Cases::new(problem, &self.name, self.bytes);
        (cases.input.is_typed, cases.is_limited) = (self.is_typed, is_limited);
        cases
    }
}
