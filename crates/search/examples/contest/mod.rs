//! Reads input in the format of programming contest problems, for the examples `stones`, `deque` and `graph`.

use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::str::SplitAsciiWhitespace;

pub type Answer = Result<String, Box<dyn std::error::Error>>;

pub struct Numbers<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Numbers<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.trim_start_matches('\u{feff}').split_ascii_whitespace())
    }

    /// Reads the next number, which must be within `range`. `name` identifies the number in error messages.
    pub fn next(&mut self, name: &str, range: RangeInclusive<i32>) -> Result<i32, String> {
        let word = self.0.next().ok_or_else(|| format!("the input ends before {name}"))?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let word: String = word.chars().take(20).collect();
            format!(
                "{name} has to be a whole number from {} to {}, not {word:?}",
                range.start(),
                range.end()
            )
        })
    }

    pub fn end(mut self) -> Result<(), &'static str> {
        self.0.next().map_or(Ok(()), |_| Err("the input has extra text after its last number"))
    }
}

/// Passes all of standard input to `answer`, and prints the result or the error.
pub fn run(answer: fn(&str) -> Answer) -> ExitCode {
    let input = std::io::read_to_string(std::io::stdin());
    match input.map_err(Into::into).and_then(|text| answer(&text)) {
        Ok(line) => println!("{line}"),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
