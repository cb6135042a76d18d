//! Helpers that run the `tic4` executable.

use game_testing::{Output, run};
use serde_json::Value;

pub const TIC4: &str = env!("CARGO_BIN_EXE_tic4");

/// Runs `tic4` with the whitespace-separated `args`. Each `/` in `input` stands for a newline.
pub fn tic4(args: &str, input: &str) -> Output {
    run(TIC4, &args.split_whitespace().collect::<Vec<_>>(), input.replace('/', "\n"))
}

/// Runs [`tic4`], and parses its standard output as JSON.
pub fn json(args: &str, input: &str) -> Value {
    let output = tic4(args, input);
    serde_json::from_str(&output.out).unwrap_or_else(|_| panic!("{input}: {output:?}"))
}
