//! Requests from the page, and the errors (*refusals*) that are sent back.
//!
//! Most fields of a request come from the page's URL, so every field is treated as untrusted input.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use game_shell::report::Stop;
use game_shell::solving::{Settings, Watcher};
use game_shell::text::{clipped, visible};
use judge::InputError;
use search::Budget;
use serde_json::{Value, json};

/// The maximum length of a field, in characters. This number is also written out in the page's help text and in the
/// error message of `Request::new`, so change all three together.
const MOST_CHARS: usize = 100_000;
/// The solver's memory cap, which is small enough for a phone.
const MEMORY: usize = 256 << 20;

/// The services that the browser, or a test, provides to the solver.
pub struct Host {
    /// Returns the time since an arbitrary fixed moment.
    pub clock: fn() -> Duration,
    /// A callback for progress reports during a search.
    pub watcher: Option<Watcher>,
}

pub struct Request<'a> {
    fields: BTreeMap<String, String>,
    host: &'a Host,
}

/// An error to show to the user, as JSON. `Refusal` in `page/src/replies.ts` declares its fields.
#[derive(Debug)]
pub struct Refusal(pub Value);

/// New values for some fields of a request, as `(name, value)` pairs. An empty value resets its field to the default.
pub type Changes = Vec<(&'static str, String)>;

pub type Replied = Result<Value, Refusal>;

impl<'a> Request<'a> {
    pub fn new(json: &str, host: &'a Host) -> Result<Self, Refusal> {
        let fields: BTreeMap<String, String> =
            serde_json::from_str(json).map_err(|error| error.to_string())?;
        if fields.values().any(|text| text.chars().count() > MOST_CHARS) {
            return Err(
                "the page takes at most 100,000 characters; the command line has no limit".into()
            );
        }
        Ok(Self { fields, host })
    }

    /// Returns a copy of the request with `changes` applied.
    pub fn with(&self, changes: &Changes) -> Self {
        let mut fields = self.fields.clone();
        fields.extend(changes.iter().map(|(name, text)| ((*name).to_owned(), text.clone())));
        Self { fields, host: self.host }
    }

    /// Returns the trimmed value of a field, or `None` if the field is missing or blank.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.whole_text(name).map(str::trim).filter(|text| !text.is_empty())
    }

    pub fn whole_text(&self, name: &str) -> Option<&str> {
        self.fields.get(name).map(String::as_str)
    }

    pub fn number(&self, name: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, Refusal> {
        let number = |text: &str| {
            let refusal = || {
                format!("the {name} is a number from {} to {}", range.start(), range.end()).into()
            };
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(refusal)
        };
        self.text(name).map(number).transpose()
    }

    /// Reads the field `name`, and looks its text up in `choices`, a list of `(text, value)` pairs. If the field is
    /// missing or blank, returns the first value.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, Refusal> {
        let chosen =
            choices.iter().find(|choice| self.text(name).is_none_or(|text| text == choice.0));
        chosen.map(|choice| choice.1).ok_or_else(|| self.unknown(name))
    }

    /// Builds the error for a field whose value is not recognised.
    pub fn unknown(&self, name: &str) -> Refusal {
        format!(
            "unknown {name} in the page's address: `{}`",
            clipped(self.text(name).unwrap_or_default(), 30)
        )
        .into()
    }

    pub fn now(&self) -> Duration {
        (self.host.clock)()
    }

    /// Returns the settings for a single-threaded solver, with `time` as the time limit for each case.
    pub fn settings(&self, time: Option<Duration>) -> Settings {
        let mut budget = Budget::unlimited().clock(self.host.clock);
        if let Some(time) = time {
            budget = budget.time(time);
        }
        Settings { memory: MEMORY, budget, watcher: self.host.watcher.clone(), ..Settings::PLAIN }
    }
}

/// Adapts a command-line message for the page. Options such as `--size` are replaced with the names of the page's
/// controls. Text between backticks is not changed, because it is a quotation of the user's input.
pub fn for_the_page(text: &str) -> String {
    const CONTROLS: [(&str, &str); 8] = [
        ("--after", "Moves"),
        ("--cells", "Cells"),
        ("--depth", "Depth"),
        ("--help", "Sample"),
        ("--line", "Line"),
        ("--size", "Size"),
        ("--time-limit", "Time limit"),
        ("--to-move", "To move"),
    ];
    let respelled = |(index, part): (usize, &str)| {
        let controls = CONTROLS.iter().filter(|_| index % 2 == 0);
        controls.fold(part.to_owned(), |part, (option, control)| part.replace(option, control))
    };
    visible(text).split('`').enumerate().map(respelled).collect::<Vec<_>>().join("`")
}

impl Refusal {
    /// Builds an error that points at a mistake in the user's text. `number` and `line` are the number and the text of
    /// the faulty line. `chars` is the range of characters to highlight within that line.
    pub fn at(cause: &str, help: &str, (number, line): (u64, &str), chars: Range<usize>) -> Self {
        const CONTEXT: usize = 40;
        let part = |chars: Range<usize>| {
            visible(
                &line
                    .replace('\t', " ")
                    .chars()
                    .take(chars.end)
                    .skip(chars.start)
                    .collect::<String>(),
            )
        };
        let end = chars.end.min(chars.start + CONTEXT);
        let parts = [
            chars.start.saturating_sub(CONTEXT)..chars.start,
            chars.start..end,
            end..end + CONTEXT,
        ];
        Self(
            json!({ "cause": for_the_page(cause), "help": for_the_page(help), "line": number, "quote": parts.map(part) }),
        )
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        let (cause, help, number, line, chars) = error.parts();
        Self::at(&cause, help, (number, &line), chars)
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Self {
        Self(json!({ "cause": for_the_page(cause) }))
    }
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        cause.as_str().into()
    }
}

impl From<Stop> for Refusal {
    fn from(error: Stop) -> Self {
        error.to_string().into()
    }
}
