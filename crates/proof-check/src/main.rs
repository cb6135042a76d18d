//! The `proof-check` program: parses the arguments, checks a certificate and prints what it proves.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use proof_check::{Proved, check, compare, compare_options, load};

const USAGE: &str = "\
Usage: proof-check [--answers] [--input CASES] [--size SIZE] [--line K] FILE

Checks a certificate written by `prove`, and prints each position and what is
proved about it. A FILE of `-` means standard input.

  --answers      Print only the answers, in the judge's output format
  --input CASES  Require exactly the cases in CASES, a file of judge input
  --size SIZE    Require this board size, as given to `prove`
  --line K       Require this line length, as given to `tic4 prove`

If you give --input, --size or --line, then an omitted --size or --line is
required to have the judge's value.
If the certificate does not match, no answer is printed and the status is 1.

Exit status: 0 everything is proved; 1 an invalid certificate, or a failed read
or write; 2 wrong usage.";

fn main() -> ExitCode {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let only_answers = words.extract_if(.., |word| word == "--answers").count() > 0;
    let input = take_option(&mut words, "--input");
    let size = take_option(&mut words, "--size");
    let line = take_option(&mut words, "--line");
    let options = [size, line].map(|value| value.map(|value| value.to_string_lossy().into_owned()));

    let print = |text: &str| writeln!(io::stdout(), "{text}").map_err(|error| error.to_string());
    let result = match &words[..] {
        [word] if word == "--help" || word == "-h" => print(USAGE),
        [word] if word == "--version" || word == "-V" => {
            print(concat!("proof-check ", env!("CARGO_PKG_VERSION")))
        }
        [file] if file == "-" || !file.as_encoded_bytes().starts_with(b"-") => {
            let path = Path::new(file);
            run(path, input.as_ref().map(Path::new), &options, only_answers)
                .map_err(|flaw| format!("{path:?}: {flaw}"))
        }
        _ => return fail(&format!("name one certificate file\n\n{USAGE}"), 2),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => fail(&message, 1),
    }
}

/// Removes `option` and the value after it from the arguments in `words`, and returns that value.
fn take_option(words: &mut Vec<OsString>, option: &str) -> Option<OsString> {
    let at = words.windows(2).position(|pair| pair[0] == option)?;
    let value = words.remove(at + 1);
    words.remove(at);
    Some(value)
}

fn fail(message: &str, status: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(status)
}

fn run(
    path: &Path,
    input: Option<&Path>,
    options: &[Option<String>; 2],
    only_answers: bool,
) -> Result<(), String> {
    let file = if path.as_os_str() == "-" {
        load(io::stdin())?
    } else {
        load(File::open(path).map_err(|error| format!("cannot read it: {error}"))?)?
    };
    if input.is_some() || options.iter().any(Option::is_some) {
        compare_options(&file, options)?;
    }
    // Keep checking the certificate even if the output pipe is closed, because exit status 0 must mean that every case
    // is proved.
    let mut out = BufWriter::new(io::stdout());
    let mut written = Ok(());
    let mut print = |text: String| {
        if written.is_ok() {
            written = out.write_all(text.as_bytes());
        }
    };
    let mut show = |number: u64, proved: &Proved| {
        let Proved { position, statement, answer, .. } = proved;
        if only_answers {
            let gap = if proved.follows_gap { "\n" } else { "" };
            print(format!("{gap}{answer}\n"));
        } else {
            print(format!(
                "Case {number}: {position}\nProved: {statement}\nThe judge's answer: {answer}\n\n"
            ));
        }
    };
    let summary = match input {
        None => check(&file, |number, proved| show(number, &proved))?,
        Some(input) => {
            let text = fs::read_to_string(input)
                .map_err(|error| format!("cannot read {input:?}: {error}"))?;
            let mut cases = Vec::new();
            let summary = check(&file, |_, proved| cases.push(proved))?;
            compare(&text, &cases, summary.game).map_err(|cause| {
                format!(
                    "its cases do not match {input:?}, read in the judge's exact format: {cause}"
                )
            })?;
            for (number, proved) in (1..).zip(&cases) {
                show(number, proved);
            }
            summary
        }
    };
    if summary.cases == 0 {
        note("the certificate holds no cases, so it proves nothing");
    } else if !only_answers {
        let counted =
            |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        print(format!(
            "The certificate is sound: {}, {}.\n",
            counted(summary.cases, "case"),
            counted(summary.steps, "step")
        ));
    }
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}

fn note(text: &str) {
    let _ = writeln!(io::stderr(), "note: {text}");
}
