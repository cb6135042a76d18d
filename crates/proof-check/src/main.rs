//! Checks a certificate. The README is the specification, and proves each lemma.

mod bytes;
mod certificate;
mod claim;
mod grid;
mod stake_claim;
#[cfg(test)]
mod tests;
mod tic4;
mod triangle_war;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "\
Usage: proof-check [--answers] FILE

Checks a certificate that `prove` wrote, and prints each position with what is
proved of it. With --answers it prints only the judge's lines. A FILE of `-` is
standard input.

Exit status: 0 all is proved; 1 a flaw, or a failed read or write; 2 wrong usage.";

fn main() -> ExitCode {
    let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let only_answers = words.extract_if(.., |word| word == "--answers").count() > 0;
    let print = |text: &str| writeln!(io::stdout(), "{text}").map_err(|error| error.to_string());
    let (result, status) = match &words[..] {
        [word] if word == "--help" || word == "-h" => (print(USAGE), 1),
        [word] if word == "--version" || word == "-V" => {
            (print(concat!("proof-check ", env!("CARGO_PKG_VERSION"))), 1)
        }
        [file] if file == "-" || !file.as_encoded_bytes().starts_with(b"-") => {
            let path = Path::new(file);
            (run(path, only_answers).map_err(|flaw| format!("{path:?}: {flaw}")), 1)
        }
        _ => (Err(format!("name one certificate\n\n{USAGE}")), 2),
    };
    result.map_or_else(
        |message| {
            let _ = writeln!(io::stderr(), "error: {message}");
            ExitCode::from(status)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(path: &Path, only_answers: bool) -> Result<(), String> {
    let file = match path.as_os_str() == "-" {
        true => certificate::load(io::stdin())?,
        false => certificate::load(
            File::open(path).map_err(|error| format!("cannot read it: {error}"))?,
        )?,
    };
    // A closed pipe does not stop the check, since the exit status has to mean that all is proved.
    let (mut out, mut written) = (BufWriter::new(io::stdout()), Ok(()));
    let mut print = |text: String| {
        if written.is_ok() {
            written = out.write_all(text.as_bytes());
        }
    };
    let (cases, steps) = certificate::check(&file, |number, proved| match only_answers {
        true => print(format!("{}{}\n", if proved.follows_gap { "\n" } else { "" }, proved.answer)),
        false => print(format!(
            "Case {number}: {}\nProved: {}\nThe judge's answer: {}\n\n",
            proved.position, proved.statement, proved.answer
        )),
    })?;
    if !only_answers {
        print(format!(
            "The certificate is sound: {cases} case{}, {steps} steps.\n",
            if cases == 1 { "" } else { "s" }
        ));
    }
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}
