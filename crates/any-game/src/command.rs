//! From the text of `--rules` to a command.

use std::env;
use std::process::Command;

/// Stands in for a backslash while the text is split. No argument of a process can have this character.
const KEPT_BACKSLASH: char = '\0';

#[derive(Clone, Copy)]
enum Backslash {
    /// As in a shell, it escapes a blank or a mark. Before what needs no escape, as in `C:\games`, it stays.
    EscapesMarks,
    /// As on Windows, it always stays.
    Stays,
}

pub fn read(rules: &str) -> Result<Command, String> {
    let backslash = if cfg!(windows) { Backslash::Stays } else { Backslash::EscapesMarks };
    let words = split(rules, backslash).unwrap_or_default();
    let [program, arguments @ ..] = &words[..] else {
        return Err("--rules has to be a command, with its quotes closed".into());
    };
    let mut command = Command::new(program);
    command.args(arguments);
    // Python would otherwise list a set of strings in another order in each run, and stored work names moves by their place.
    if env::var_os("PYTHONHASHSEED").is_none_or(|seed| seed.is_empty()) {
        command.env("PYTHONHASHSEED", "0");
    }
    Ok(command)
}

/// The words of `text`, unless a quote is left open.
fn split(text: &str, backslash: Backslash) -> Option<Vec<String>> {
    let needs_escape = |next: &char| {
        matches!(backslash, Backslash::EscapesMarks)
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
        for backslash in [Backslash::Stays, Backslash::EscapesMarks] {
            let words = split(r#"..\.venv\python "C:\my games\nim.py" 'D:\a\' out\"#, backslash);
            let right = [r"..\.venv\python", r"C:\my games\nim.py", r"D:\a\", r"out\"];
            assert_eq!(words.unwrap(), right);
        }
        let words = split(r#"\\server\$share\nim.exe "C:\a b\" c"#, Backslash::Stays);
        assert_eq!(words.unwrap(), [r"\\server\$share\nim.exe", r"C:\a b\", "c"]);
    }

    #[test]
    fn elsewhere_a_backslash_escapes_blanks_and_marks() {
        let words = split(r#"my\ game it\'s "a \"b\"" c\\d '\\e'"#, Backslash::EscapesMarks);
        assert_eq!(words.unwrap(), ["my game", "it's", r#"a "b""#, r"c\d", r"\\e"]);
        assert_eq!(split("python 'nim.py", Backslash::EscapesMarks), None);
    }
}
