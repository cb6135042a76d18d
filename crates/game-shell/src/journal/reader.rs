//! Reads a journal (a file of proofs from earlier runs), and groups its lines by case. A *case* is one input position
//! to solve.

use std::io::{BufRead, Read};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use search::{Bounds, Budget, JournalLine, JournalLineError};

use super::case::{Sink, question_of};
use super::ledger::Clash;
use crate::erased::Position;
use crate::problem::{OTHER_BUILD, Problem};
use crate::report::{Searched, Stop};

/// The maximum length of a line, in bytes. A longer line is read in pieces, and each piece counts as damaged.
const LONGEST_LINE: u64 = 1 << 16;
/// If a file begins with this many lines of other text, it is not a journal, and is rejected without reading further.
const MAX_LEADING_FOREIGN_LINES: u64 = 1000;
/// A line with this prefix counts as a journal line even if the rest of it is damaged.
const BEGINNING: &str = "journal/1 ";
/// Limits the time spent on parsing. After `time limit / PARSING_TIME_DIVISOR`, the reader keeps only the lines about
/// input positions and their children.
///
/// Parsing gets only a small share of the time because the parsed lines must then be loaded into a solver, which
/// takes several times as long.
const PARSING_TIME_DIVISOR: u32 = 8;
pub(crate) const LINES_PER_TIME_CHECK: u64 = 64;

/// A summary of the journal lines that were skipped for the same reason.
#[derive(Debug, PartialEq, Eq)]
pub struct Skipped {
    /// The reason as a phrase for the warning, such as `torn or damaged`.
    pub reason: &'static str,
    /// The number of skipped lines.
    pub count: u64,
    /// The line number of the first skipped line.
    pub first: u64,
}

const DAMAGED: &str = "torn or damaged";
const NEWER: &str = "written by a later version";
pub(crate) const NO_TIME: &str = "the time limit is too short to load these proofs";
const UNREAD: &str = "the time limit is too short to read this line and the rest of the file";
const ANOTHER_QUESTION: &str = "about another position, game or options";

pub(crate) fn skip(skipped: &mut Vec<Skipped>, reason: &'static str, number: u64) {
    match skipped.iter_mut().find(|skipped| skipped.reason == reason) {
        Some(like) => (like.count, like.first) = (like.count + 1, like.first.min(number)),
        None => skipped.push(Skipped { reason, count: 1, first: number }),
    }
}

/// Splits one line of the file into journal entries. A line can contain several if journals were merged with `cat`
/// and one of them ended in a half-written line.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let starts = || text.match_indices(JournalLine::START).map(|(start, _)| start);
    let ranges = [0].into_iter().chain(starts()).zip(starts().chain([text.len()]));
    ranges.map(|(start, end)| text[start..end].trim()).filter(|part| !part.is_empty())
}

/// An undamaged journal line that belongs to one of the cases (input positions) being solved.
pub(crate) struct StoredLine {
    /// The line number in the file, counting from 1.
    pub number: u64,
    pub place: Box<str>,
    pub values: Bounds,
    pub nodes: u64,
}

#[derive(Default)]
pub(crate) struct CaseLines {
    pub lines: Vec<StoredLine>,
    /// True once the warnings about these lines have been shown. The lines may be loaded into a solver several times,
    /// but the user should see each warning only once.
    pub has_warned: AtomicBool,
}

/// An open journal: the lines read from the file, and a callback (`sink`) that receives new lines.
pub struct Journal {
    /// The lines of each case. The key is the `question` field of a line, which identifies the game and the case.
    pub(crate) cases: FxHashMap<String, CaseLines>,
    pub(crate) sink: Sink,
    pub(crate) warn: Box<dyn Fn(Skipped) + Send + Sync>,
    /// The file's name, for error messages.
    name: String,
    /// The time spent reading the file. Reset to zero once it has been deducted from a case's time limit.
    reading_time: Mutex<Duration>,
}

impl Journal {
    /// Reads the lines of `file` that belong to `cases`. Calls `warn` once for each kind of line that was skipped.
    ///
    /// If `budget` has a time limit, reading stops after `time limit * number of cases`.
    ///
    /// After an eighth of that time, only the lines about the cases and their children are kept. Those lines matter
    /// most, because they contain every result that earlier runs printed.
    pub fn read(
        name: &str,
        problem: &Problem,
        cases: &[Position],
        mut file: impl BufRead,
        budget: &Budget,
        sink: Sink,
        warn: impl Fn(Skipped) + Send + Sync + 'static,
    ) -> Searched<Self> {
        let started = Instant::now();
        let former = |case| {
            Some((
                format!("{}:{}", problem.name(), problem.former_case_word(case)?),
                question_of(problem, case),
            ))
        };
        let renamed: FxHashMap<String, String> = cases.iter().filter_map(former).collect();
        let mut cases: FxHashMap<_, _> =
            cases.iter().map(|case| (question_of(problem, case), CaseLines::default())).collect();
        let time = budget.time_left().map(|time| time.saturating_mul(cases.len().max(1) as u32));

        let mut skipped = Vec::new();
        let mut bytes = Vec::new();
        let mut number = 1;
        let mut ours = 0;
        let mut others = 0;
        let mut is_late = false;
        while ours > 0 || others < MAX_LEADING_FOREIGN_LINES {
            bytes.clear();
            if (&mut file)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut bytes)
                .map_err(|error| refusal(name, error))?
                == 0
            {
                break;
            }
            if let Some(time) = time.filter(|_| number % LINES_PER_TIME_CHECK == 0) {
                is_late = started.elapsed() > time / PARSING_TIME_DIVISOR;
                if started.elapsed() > time {
                    skip(&mut skipped, UNREAD, number);
                    break;
                }
            }
            let is_deep = || {
                bytes.split(|&byte| byte == b' ').nth(3).is_some_and(|place| place.contains(&b','))
            };
            if is_late && is_deep() {
                skip(&mut skipped, NO_TIME, number);
                number += 1;
                continue;
            }
            let text = String::from_utf8_lossy(&bytes);
            let mut is_ours = text.trim_start().starts_with(BEGINNING);
            for line in parts(&text).map(str::parse::<JournalLine>) {
                is_ours |= line != Err(JournalLineError::Damaged);
                match line {
                    Ok(line)
                        if line.question.split(':').next() == Some(problem.name())
                            && !problem.trusts(&line.prover) =>
                    {
                        return Err(refusal(
                            name,
                            format!("{OTHER_BUILD}, or else start a new journal"),
                        ));
                    }
                    Ok(JournalLine { question, position, bounds: values, nodes, .. }) => {
                        match cases.get_mut(renamed.get(&question).unwrap_or(&question)) {
                            Some(case) => case.lines.push(StoredLine {
                                number,
                                place: position.into(),
                                values,
                                nodes,
                            }),
                            None => skip(&mut skipped, ANOTHER_QUESTION, number),
                        }
                    }
                    Err(JournalLineError::Newer) => skip(&mut skipped, NEWER, number),
                    Err(_) => skip(&mut skipped, DAMAGED, number),
                }
            }
            // If a write was interrupted, the last line may hold only the first few characters of `BEGINNING`. Do not
            // count such a line, or a blank line, as evidence that the file is not a journal.
            let says_nothing = text.trim().is_empty() || BEGINNING.starts_with(&*text);
            ours += u64::from(is_ours);
            others += u64::from(!is_ours && !says_nothing);
            number += u64::from(bytes.ends_with(b"\n"));
        }
        if others > ours {
            return Err(refusal(
                name,
                "it is not a journal, so it was left unchanged; choose another file name",
            ));
        }
        for lines in skipped {
            warn(lines);
        }
        let warn = Box::new(warn);
        let reading_time = Mutex::new(started.elapsed());
        Ok(Self { cases, sink, warn, name: name.into(), reading_time })
    }

    /// Returns the number of lines that belong to the cases being solved.
    pub fn lines(&self) -> usize {
        self.cases.values().map(|case| case.lines.len()).sum()
    }

    /// The first call returns the time spent reading the file, and later calls return zero. The caller deducts the
    /// result from the time limit of the case that it is solving.
    pub(crate) fn take_reading_time(&self) -> Duration {
        self.reading_time.lock().map_or(Duration::ZERO, |mut time| std::mem::take(&mut time))
    }

    /// Returns the error for a contradiction, with the numbers of the lines involved.
    pub(crate) fn refuse(&self, Clash(sources): Clash) -> Stop {
        let cause = match (sources.iter().flatten().min(), sources.iter().flatten().max()) {
            (Some(first), Some(second)) if first != second => {
                format!(
                    "lines {first} and {second} contradict each other; remove both, and distrust whatever wrote them"
                )
            }
            (Some(line), _) => {
                format!(
                    "line {line} contradicts the rules or another case; remove it, and distrust whatever wrote it"
                )
            }
            _ => "a line contradicts the rules".into(),
        };
        refusal(&self.name, cause)
    }

    /// Turns a `Stop::Contradiction` into an error that blames the journal, if any journal lines were read. Those
    /// lines are trusted without proof, so they are the most likely cause. Returns any other `stop` unchanged.
    pub(crate) fn blame(&self, stop: Stop) -> Stop {
        let cause = "the search has contradicted the journal, so one of its lines is probably false; start a new journal";
        if matches!(stop, Stop::Contradiction) && self.lines() > 0 {
            refusal(&self.name, cause)
        } else {
            stop
        }
    }
}

fn refusal(name: &str, cause: impl std::fmt::Display) -> Stop {
    Stop::Failed(format!("cannot use the journal {name}: {cause}"))
}
