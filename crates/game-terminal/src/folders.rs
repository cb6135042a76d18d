//! Paths and folders.

use std::path::Path;
use std::{fs, io};

use game_shell::text::visible;

/// A path, made safe for a terminal.
pub fn shown(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Puts the name of a new file on the disk. Until then, a loss of power can lose the file though its bytes are synced.
pub fn sync_name(path: &Path) -> io::Result<()> {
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
