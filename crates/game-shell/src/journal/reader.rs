//! Reads a journal's lines, and sorts them by the case that they are about.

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

/// A longer line is read in pieces, which are then damaged lines.
const LONGEST_LINE: u64 = 1 << 16;
/// If a file begins with so many lines that are no journal lines, it is refused without reading on.
const LINES_TO_TELL: u64 = 1000;
/// A line that begins so is a journal's, even if the rest is damaged.
const BEGINNING: &str = "journal/1 ";
/// Reading every line gets one of so many parts of the time. Taking the lines in costs several times as much.
const PARTS_OF_THE_TIME: u32 = 8;
pub(crate) const LINES_BETWEEN_CLOCKS: u64 = 64;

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
pub(crate) const NO_TIME: &str = "the time limit is too short to take in these proofs";
const UNREAD: &str = "the time limit is too short to read this and all that follows";
const ANOTHER_QUESTION: &str = "about another position, game or options";

pub(crate) fn skip(skipped: &mut Vec<Skipped>, reason: &'static str, number: u64) {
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

/// A whole line about one of the cases.
pub(crate) struct StoredLine {
    /// In the file, from 1.
    pub number: u64,
    pub place: Box<str>,
    pub values: Bounds,
    pub nodes: u64,
}

#[derive(Default)]
pub(crate) struct CaseLines {
    pub lines: Vec<StoredLine>,
    /// A case may be worked on several times, and its warnings are given only once.
    pub has_warned: AtomicBool,
}

/// The lines that were read, and where new ones go.
pub struct Journal {
    /// By their question.
    pub(crate) cases: FxHashMap<String, CaseLines>,
    pub(crate) sink: Sink,
    pub(crate) warn: Box<dyn Fn(Skipped) + Send + Sync>,
    /// What messages call the file.
    name: String,
    /// How long the file took to read, until a case is charged for that.
    reading_time: Mutex<Duration>,
}

impl Journal {
    /// Takes in the lines of `file` that are about these `cases`. `warn` hears of all lines that are left out.
    ///
    /// Reading takes a part of the `budget`'s time for each case. After that it keeps only the lines within one move of
    /// a case, which hold all that earlier runs have reported. It stops when all the time is used.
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
        while ours > 0 || others < LINES_TO_TELL {
            bytes.clear();
            if (&mut file)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut bytes)
                .map_err(|error| refusal(name, error))?
                == 0
            {
                break;
            }
            if let Some(time) = time.filter(|_| number % LINES_BETWEEN_CLOCKS == 0) {
                is_late = started.elapsed() > time / PARTS_OF_THE_TIME;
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
            // The last line may be torn off within its first word.
            let says_nothing = text.trim().is_empty() || BEGINNING.starts_with(&*text);
            ours += u64::from(is_ours);
            others += u64::from(!is_ours && !says_nothing);
            number += u64::from(bytes.ends_with(b"\n"));
        }
        if others > ours {
            return Err(refusal(
                name,
                "it is not a journal, and is left as it is; choose another name",
            ));
        }
        for lines in skipped {
            warn(lines);
        }
        let warn = Box::new(warn);
        let reading_time = Mutex::new(started.elapsed());
        Ok(Self { cases, sink, warn, name: name.into(), reading_time })
    }

    /// How many lines are about the cases.
    pub fn lines(&self) -> usize {
        self.cases.values().map(|case| case.lines.len()).sum()
    }

    /// How long the file took to read, the first time that this is asked. That case has so much less time.
    pub(crate) fn take_reading_time(&self) -> Duration {
        self.reading_time.lock().map_or(Duration::ZERO, |mut time| std::mem::take(&mut time))
    }

    /// The error that names the lines at fault.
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

    /// Where two proofs disagree, a line that was taken on trust is the likeliest cause.
    pub(crate) fn blame(&self, stop: Stop) -> Stop {
        let cause = "the search has proved the opposite of what its lines say, so one of them is probably false; start a new journal";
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
