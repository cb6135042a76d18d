//! Reads a journal, and holds its lines against each other.

use std::fmt;
use std::io::{self, BufRead, Read};

use search::{JournalLine, JournalLineError};

use super::contents::{Journal, Stored};
use super::ledger::{Clash, Fact, Ledger};
use super::place::question;
use crate::problem::{Allowance, Position, Problem};

/// A longer line is read in pieces, which are then damaged lines.
const LONGEST_LINE: u64 = 1 << 16;
/// A file is not read to its end if so many of its lines are all of some other kind.
const LINES_TO_TELL: u64 = 1000;
/// So many of a case's costliest proofs are also held against the positions that follow them.
const CLOSELY_CHECKED: usize = 100;

/// Why a journal cannot be used.
#[derive(Debug)]
pub enum JournalError {
    /// It cannot be read.
    Read(io::Error),
    /// Most of its lines are of some other kind.
    NotAJournal,
    /// The lines with these numbers cannot both be true, or the one line is not.
    Contradiction(Vec<u64>),
}

impl fmt::Display for JournalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(error) => write!(f, "{error}"),
            Self::NotAJournal => {
                write!(f, "it is not a journal, and is left as it is; choose another name")
            }
            Self::Contradiction(lines) => match lines[..] {
                [first, second] => write!(
                    f,
                    "lines {first} and {second} contradict each other; remove both, and distrust whatever wrote them"
                ),
                [line] => write!(
                    f,
                    "line {line} contradicts the rules; remove it, and distrust whatever wrote it"
                ),
                _ => write!(f, "a line contradicts the rules"),
            },
        }
    }
}

impl From<Clash> for JournalError {
    fn from(Clash(sources): Clash) -> Self {
        let mut lines: Vec<u64> = sources.into_iter().flatten().collect();
        lines.sort_unstable();
        lines.dedup();
        Self::Contradiction(lines)
    }
}

/// Lines that were left out for one reason.
#[derive(Debug, PartialEq, Eq)]
pub struct Skipped {
    /// What they are: `torn or damaged`.
    pub reason: &'static str,
    /// How many.
    pub count: u64,
    /// The number of the first.
    pub first: u64,
}

const DAMAGED: &str = "torn or damaged";
const NEWER: &str = "written by a later version";
const ANOTHER_QUESTION: &str = "about another position, game or options";

fn skip(skipped: &mut Vec<Skipped>, reason: &'static str, number: u64) {
    match skipped.iter_mut().find(|skipped| skipped.reason == reason) {
        Some(like) => (like.count, like.first) = (like.count + 1, like.first.min(number)),
        None => skipped.push(Skipped { reason, count: 1, first: number }),
    }
}

/// `cat` joins a torn line to the next file's first, so a line may hold several.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let starts = || text.match_indices(JournalLine::START).map(|(start, _)| start);
    let ranges = [0].into_iter().chain(starts()).zip(starts().chain([text.len()]));
    ranges.map(|(start, end)| text[start..end].trim()).filter(|part| !part.is_empty())
}

impl Journal {
    /// Takes in the lines of `file` that are about these `cases`, and says which it has left out.
    pub fn read<P: Problem>(
        &mut self,
        problem: &P,
        cases: &[Position<P>],
        mut file: impl BufRead,
    ) -> Result<Vec<Skipped>, JournalError> {
        self.stored = cases.iter().map(|case| (question(problem, case), Vec::new())).collect();
        let (mut skipped, mut bytes, mut number) = (Vec::new(), Vec::new(), 1);
        let (mut ours, mut others) = (0, 0);
        while (ours > 0 || others < LINES_TO_TELL)
            && (&mut file)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut bytes)
                .map_err(JournalError::Read)?
                > 0
        {
            let text = String::from_utf8_lossy(&bytes);
            for part in parts(&text) {
                match part.parse::<JournalLine>() {
                    Ok(JournalLine { question, position, bounds, nodes, .. }) => {
                        match self.stored.get_mut(&question) {
                            Some(lines) => lines.push(Stored {
                                number,
                                place: position.into(),
                                values: bounds,
                                nodes,
                            }),
                            None => skip(&mut skipped, ANOTHER_QUESTION, number),
                        }
                    }
                    Err(JournalLineError::Newer) => skip(&mut skipped, NEWER, number),
                    Err(_) => skip(&mut skipped, DAMAGED, number),
                }
            }
            match text.trim() {
                "" => {}
                text if looks_like_a_line(text) => ours += 1,
                _ => others += 1,
            }
            number += u64::from(bytes.ends_with(b"\n"));
            bytes.clear();
        }
        if others > ours {
            return Err(JournalError::NotAJournal);
        }
        self.check(problem, cases, &mut skipped)?;
        Ok(skipped)
    }

    fn check<P: Problem>(
        &self,
        problem: &P,
        cases: &[Position<P>],
        skipped: &mut Vec<Skipped>,
    ) -> Result<(), Clash> {
        let (mut ledger, mut seen) = (Ledger::new(), rustc_hash::FxHashSet::default());
        for position in cases {
            let case = self.case(problem, position);
            let lines = &self.stored[&case.question];
            if lines.is_empty() || !seen.insert(case.question.clone()) {
                continue;
            }
            // Cases that share a table can contradict each other too.
            if !P::KEEPS_SOLVER {
                ledger = Ledger::new();
            }
            let game = problem.hinted(position, Allowance::of(0));
            let (root, mut costliest) = (P::root(&game, position), Vec::new());
            for line in lines {
                let Some((_, board, scores)) = case.read::<P>(line, &game, &root) else {
                    skip(skipped, DAMAGED, line.number);
                    continue;
                };
                ledger.add(&game, &board, Fact::new(scores, Some(line.number), line.nodes))?;
                let place = costliest.partition_point(|&(nodes, _)| nodes >= line.nodes);
                costliest.insert(place, (line.nodes, board));
                costliest.truncate(CLOSELY_CHECKED);
            }
            costliest.iter().try_for_each(|(_, board)| ledger.backed_up(&game, board).map(drop))?;
        }
        Ok(())
    }
}

/// It has the start of a line and then a version, or is torn before that.
fn looks_like_a_line(text: &str) -> bool {
    let has_version = |rest: &str| {
        rest.split(' ').next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
    };
    JournalLine::START.starts_with(text) || text.split(JournalLine::START).skip(1).any(has_version)
}
