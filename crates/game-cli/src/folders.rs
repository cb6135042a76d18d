//! Paths and folders.

use std::path::{Path, PathBuf};
use std::{fs, io};

use game_kit::text::visible;

use crate::failure::Failure;

/// A path, made safe for a terminal.
pub(crate) fn shown(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Puts the name of a new file on the disk. Until then, a loss of power can lose the file though its bytes are synced.
pub(crate) fn sync_name(path: &Path) -> io::Result<()> {
    // Windows cannot open a folder, and a folder may allow writing but not reading.
    let Ok(folder) = fs::File::open(folder_of(&fs::canonicalize(path)?)) else { return Ok(()) };
    match folder.sync_all() {
        // Some file systems have no way to sync a folder.
        Err(error)
            if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) =>
        {
            Ok(())
        }
        synced => synced,
    }
}

/// The tests' inputs in and below `folder`, in the order in which people number them. There has to be one.
///
/// They are `NAME.in`, or in Polygon's layout a bare number. Kattis keeps what is wrong on purpose in `invalid_input`.
pub(crate) fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let (mut inputs, mut numbered, mut folders) = (Vec::new(), Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        let refuse = |error| Failure::System(format!("cannot list {}: {error}", shown(&folder)));
        for entry in fs::read_dir(&folder).map_err(refuse)? {
            let entry = entry.map_err(refuse)?;
            // A link to a folder is not followed, since it could lead round in a circle.
            let name = entry.file_name();
            if entry.file_type().map_err(refuse)?.is_dir() {
                folders.extend(
                    (!name.as_encoded_bytes().starts_with(b"invalid_input")).then(|| entry.path()),
                );
            } else if name.as_encoded_bytes().iter().all(u8::is_ascii_digit) {
                numbered.push(entry.path());
            } else if entry.path().extension() == Some("in".as_ref()) {
                inputs.push(entry.path());
            }
        }
    }
    // Beside `NAME.in` files, a number with no answers may be anything, such as a program.
    numbered.retain(|path| inputs.is_empty() || path.with_extension("a").exists());
    inputs.append(&mut numbered);
    inputs.sort_by_cached_key(|path| {
        let runs = path
            .as_os_str()
            .as_encoded_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| (!run[0].is_ascii_digit(), run.len(), run.to_vec())).collect::<Vec<_>>()
    });
    match inputs.is_empty() {
        true => Err(Failure::System(format!(
            "{} has no NAME.in files, and none named like 01",
            shown(folder)
        ))),
        false => Ok(inputs),
    }
}
