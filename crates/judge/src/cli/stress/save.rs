//! Saves the test on which a solution failed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes `failure.in` and `failure.out` in `folder`, and returns their paths. If either file already exists, uses the
/// first free name among `failure-2`, `failure-3` and so on.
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
