//! The bytes of a file, or of standard input.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use game_kit::internal::{FAINT, paint, visible};
use judge::{Cases, Format, Position, redraw};

use crate::console::{note, tell};
use crate::failure::Failure;
use crate::folders::shown;
use crate::program::Program;

const MOST_KEPT_BYTES: u64 = 16 << 20;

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
        let drawn = redraw(&self.name, &mut self.bytes, |input| P::from_drawing(options, input))?;
        drawn.iter().flat_map(|drawn| &drawn.note).for_each(note);
        Ok(drawn.map(|drawn| drawn.problem))
    }

    /// The positions up to the first fault, if there is one. The input is kept, to be read again.
    pub fn preview<P: Format>(&mut self, problem: &P) -> Result<Vec<Position<P>>, Failure> {
        let refuse = |cause: String| {
            Failure::System(format!("cannot read {}: {cause}", visible(&self.name)))
        };
        let mut all = Vec::new();
        (&mut self.bytes)
            .take(MOST_KEPT_BYTES + 1)
            .read_to_end(&mut all)
            .map_err(|error| refuse(error.to_string()))?;
        if all.len() as u64 > MOST_KEPT_BYTES {
            return Err(refuse("with a journal, an input may have at most 16 MiB".into()));
        }
        let mut cases = Cases::new(problem, &self.name, Cursor::new(all.clone()));
        self.bytes = Box::new(Cursor::new(all));
        Ok(std::iter::from_fn(|| cases.read().ok()?).map(|case| case.position).collect())
    }

    /// Unless the search `is_limited`, a hopeless case is refused.
    pub fn cases<P: Format>(self, problem: &P, is_limited: bool) -> Cases<'_, P> {
        let mut cases = Cases::new(problem, &self.name, self.bytes);
        (cases.input.is_typed, cases.is_limited) = (self.is_typed, is_limited);
        cases
    }
}
