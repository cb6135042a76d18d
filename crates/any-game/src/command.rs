//! Splits the value of the `--rules` option into a program and its arguments.

use std::env;
use std::process::Command;

/// A placeholder that hides a literal backslash from `shlex`, which would treat the backslash as an escape. NUL is a
/// safe placeholder, because no command-line argument can contain a NUL.
const KEPT_BACKSLASH: char = '\0';

/// How a backslash in `--rules` is interpreted.
#[derive(Clone, Copy)]
enum Backslash {
    /// A backslash escapes whitespace and punctuation, as in a shell. But a backslash is literal if it comes before a
    /// letter, a digit, `.`, `_` or `-`, so a path such as `C:\games` is unchanged.
    EscapesPunctuation,
    /// A backslash is always literal, as on Windows.
    Literal,
}

pub fn read(rules: &str) -> Result<Command, String> {
    let backslash = if cfg!(windows) { Backslash::Literal } else { Backslash::EscapesPunctuation };
    let words = split(rules, backslash).unwrap_or_default();
    let [program, arguments @ ..] = &words[..] else {
        return Err("--rules names no program, or has a quote that is not closed".into());
    };
    let mut command = Command::new(program);
    command.args(arguments);
    // Saved work (journals and proofs) identifies a move by its index in the list of moves, so the program must list
    // the moves in the same order in every run. Python iterates over a set of strings in a different order in each run,
    // unless its hash seed is fixed.
    if env::var_os("PYTHONHASHSEED").is_none_or(|seed| seed.is_empty()) {
        command.env("PYTHONHASHSEED", "0");
    }
    Ok(command)
}

/// Splits `text` into words. Returns `None` if a quote is not closed.
fn split(text: &str, backslash: Backslash) -> Option<Vec<String>> {
    let needs_escape = |next: &char| {
        matches!(backslash, Backslash::EscapesPunctuation)
            && !next.is_alphanumeric()
            && !"._-".contains(*next)
    };
    let mut marked = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            marked.push(character);
        } else if let Some(escaped) = characters.next_if(needs_escape) {
            marked.extend(['\\', escaped]);
        } else {
            marked.push(KEPT_BACKSLASH);
        }
    }
    Some(shlex::split(&marked)?.iter().map(|word| word.replace(KEPT_BACKSLASH, "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::{Backslash, split};

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        for backslash in [Backslash::Literal, Backslash::EscapesPunctuation] {
            let words = split(r#"..\.venv\python "C:\my games\nim.py" 'D:\a\' out\"#, backslash);
            let right = [r"..\.venv\python", r"C:\my games\nim.py", r"D:\a\", r"out\"];
            assert_eq!(words.unwrap(), right);
        }
        let words = split(r#"\\server\$share\nim.exe "C:\a b\" c"#, Backslash::Literal);
        assert_eq!(words.unwrap(), [r"\\server\$share\nim.exe", r"C:\a b\", "c"]);
    }

    #[test]
    fn outside_windows_a_backslash_escapes_spaces_and_punctuation() {
        let words = split(r#"my\ game it\'s "a \"b\"" c\\d '\\e'"#, Backslash::EscapesPunctuation);
        assert_eq!(words.unwrap(), ["my game", "it's", r#"a "b""#, r"c\d", r"\\e"]);
        assert_eq!(split("python 'nim.py", Backslash::EscapesPunctuation), None);
    }
}
