//! Saves a failing file, and says how to run it again.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use game_shell::text::visible;

/// Saves under the first of `failure`, `failure-2`, … that is free for both files.
pub(super) fn save(folder: &Path, input: &[u8], expected: &[u8]) -> io::Result<[PathBuf; 2]> {
    fs::create_dir_all(folder)?;
    let folder = if folder == Path::new(".") { Path::new("") } else { folder };
    let paths = |number: u32| {
        let stem = if number == 1 { "failure".into() } else { format!("failure-{number}") };
        ["in", "out"].map(|extension| folder.join(format!("{stem}.{extension}")))
    };
    let is_free = |paths: &[PathBuf; 2]| paths.iter().all(|path| path.symlink_metadata().is_err());
    let paths = (1..u32::MAX).map(paths).find(is_free).ok_or(io::ErrorKind::AlreadyExists)?;
    for (path, text) in paths.iter().zip([input, expected]) {
        File::create_new(path)?.write_all(text)?;
    }
    Ok(paths)
}

/// One word for a shell. Control characters and bytes that are not UTF-8 are spelled out.
pub(super) fn quoted(word: &OsStr) -> String {
    match word.to_str().filter(|&text| visible(text) == text) {
        Some(text) => shlex::try_quote(text).map_or_else(|_| text.into(), String::from),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
