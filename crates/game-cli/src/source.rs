//! The bytes of a file or of standard input, and how they become cases.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::Path;

use game_kit::solving::{CaseOf, Position, Problem};
use game_kit::text::{FAINT, paint, visible};
use judge::InputError;

use crate::cases::{CaseReader, Cases};
use crate::console::tell;
use crate::failure::Failure;
use crate::folders::shown;

const MOST_KEPT_BYTES: u64 = 16 << 20;

/// Starts to read the cases of a source.
pub(crate) type Grammar<P> = for<'a> fn(&'a P, Source<P>) -> Box<dyn CaseReader<P> + 'a>;

pub(crate) struct Source<P: Problem> {
    pub name: String,
    pub bytes: Box<dyn Read>,
    /// Is a person typing it?
    pub is_typed: bool,
    /// Moves that are played from each case, before any command sees it.
    pub after: Option<String>,
    /// Will reading go on after a case that is not legal?
    pub keeps_going: bool,
    /// The cases, if they have been read already.
    pub listed: Option<Vec<Result<Position<P>, InputError>>>,
    pub grammar: Grammar<P>,
}

impl<P: Problem> Source<P> {
    pub fn new(name: &str, bytes: impl Read + 'static, grammar: Grammar<P>) -> Self {
        Self {
            name: name.into(),
            bytes: Box::new(bytes),
            is_typed: false,
            after: None,
            keeps_going: false,
            listed: None,
            grammar,
        }
    }

    /// No file, or `-`, is standard input. A person at a terminal is shown the `prompt`.
    pub fn open(file: Option<&Path>, prompt: &str, grammar: Grammar<P>) -> Result<Self, Failure> {
        let Some(path) = file.filter(|path| path.as_os_str() != "-") else {
            let is_typed = io::stdin().is_terminal();
            if is_typed {
                tell(paint(FAINT, prompt));
            }
            return Ok(Self { is_typed, ..Self::new("<stdin>", io::stdin(), grammar) });
        };
        let refuse =
            |cause: String| Failure::System(format!("cannot read {}: {cause}", shown(path)));
        if path.is_dir() {
            return Err(refuse("it is a folder; name a file in it".into()));
        }
        let file = File::open(path).map_err(|error| refuse(error.to_string()))?;
        Ok(Self::new(&path.to_string_lossy(), file, grammar))
    }

    /// Has it nothing but blanks? What this reads is put back.
    pub fn is_blank(&mut self) -> bool {
        let mut bytes = BufReader::new(std::mem::replace(&mut self.bytes, Box::new(io::empty())));
        let mut start = Vec::new();
        while let Ok(more) = bytes.fill_buf()
            && more.trim_ascii().is_empty()
            && (start.len() as u64) < MOST_KEPT_BYTES
        {
            if more.is_empty() {
                return true;
            }
            start.extend(more);
            bytes.consume(bytes.buffer().len());
        }
        self.bytes = Box::new(Cursor::new(start).chain(bytes));
        false
    }

    /// The positions up to the first fault, if there is one. The input is kept, to be read again.
    pub fn preview(&mut self, problem: &P) -> Result<Vec<Position<P>>, Failure> {
        let refuse = |cause: String| {
            Failure::System(format!("cannot read {}: {cause}", visible(&self.name)))
        };
        let mut all = Vec::new();
        (&mut self.bytes)
            .take(MOST_KEPT_BYTES + 1)
            .read_to_end(&mut all)
            .map_err(|error| refuse(error.to_string()))?;
        if all.len() as u64 > MOST_KEPT_BYTES {
            return Err(refuse(
                "with a journal, or a proof to replace, an input may have at most 16 MiB".into(),
            ));
        }
        let copy = Self {
            after: self.after.clone(),
            keeps_going: self.keeps_going,
            listed: self.listed.clone(),
            ..Self::new(&self.name, Cursor::new(all.clone()), self.grammar)
        };
        self.bytes = Box::new(Cursor::new(all));
        let mut cases = copy.cases(problem, true);
        let is_passed_over = |failure: &Failure| self.keeps_going && failure.illegality().is_some();
        let read = std::iter::from_fn(|| cases.read().transpose())
            .filter(|case| !case.as_ref().is_err_and(is_passed_over));
        Ok(read.map_while(Result::ok).map(|case| case.position).collect())
    }

    /// Unless the search `is_limited`, a hopeless case is refused.
    pub fn cases(mut self, problem: &P, is_limited: bool) -> Cases<'_, P> {
        let (is_typed, after) = (self.is_typed, self.after.take());
        Cases {
            problem,
            reader: match self.listed.take() {
                Some(cases) => Box::new(cases.into_iter()),
                None => (self.grammar)(problem, self),
            },
            after,
            is_limited,
            is_typed,
            count: 0,
        }
    }
}

impl<P: Problem> CaseReader<P> for std::vec::IntoIter<Result<Position<P>, InputError>> {
    fn read(&mut self, _: bool) -> Result<Option<CaseOf<P>>, Failure> {
        Ok(self.next().transpose()?.map(Into::into))
    }

    fn is_dry(&mut self) -> bool {
        false
    }
}
