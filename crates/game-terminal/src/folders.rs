//! Helpers for paths, and for writing a file atomically, so that it is either complete or absent.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use game_shell::text::visible;

/// Returns `path` as text that is safe to print on a terminal.
pub fn shown(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Syncs the folder that contains `path` to the disk. Until the folder is synced, a power failure can lose a new file,
/// even if the file's contents have been synced.
pub fn sync_name(path: &Path) -> io::Result<()> {
    // Failing to open the folder is not an error: Windows cannot open folders, and a folder may be writable but not
    // readable.
    let Ok(folder) = File::open(folder_of(&fs::canonicalize(path)?)) else { return Ok(()) };
    ignore_unsupported(folder.sync_all())
}

/// Turns the error "this file system cannot sync" into success, and returns any other result unchanged.
///
/// Such a file system still writes the data to the disk, only later. Any other error may mean that data was lost.
pub(crate) fn ignore_unsupported(synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(error) if is_unsupported(&error) => Ok(()),
        synced => synced,
    }
}

/// Returns true if `error` means that the file system cannot sync.
///
/// The error code varies. On macOS, SMB returns `ENOTSUP`, WebDAV `EINVAL` and ZFS `ENOTTY`.
#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;
    let codes = [Errno::INVAL, Errno::NOSYS, Errno::NOTSUP, Errno::NOTTY, Errno::OPNOTSUPP];
    Errno::from_io_error(error).is_some_and(|code| codes.contains(&code))
}

#[cfg(not(unix))]
fn is_unsupported(error: &io::Error) -> bool {
    const ERROR_INVALID_FUNCTION: i32 = 1;
    const ERROR_NOT_SUPPORTED: i32 = 50;
    matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported)
        || matches!(error.raw_os_error(), Some(ERROR_INVALID_FUNCTION | ERROR_NOT_SUPPORTED))
}

/// Checks that `output` may be written, and returns its path with symbolic links resolved.
///
/// `noun` and `magic` describe the kind of file being written. `noun` names it in the error message, for example
/// "certificate". Every file of that kind starts with the `magic` bytes.
///
/// An existing file may be replaced only if it is empty or starts with `magic`.
pub fn destination((noun, magic): (&str, &[u8]), output: &Path) -> io::Result<PathBuf> {
    let path = match fs::canonicalize(output) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(output.into()),
        path => path?,
    };
    let mut start = Vec::new();
    if path.is_file()
        && (File::open(&path)?.take(magic.len() as u64).read_to_end(&mut start)? == 0
            || start == magic)
    {
        return Ok(path);
    }
    Err(io::Error::other(format!("it exists, and is not a {noun}; choose another name")))
}

/// Copies `draft` to `path`, and atomically replaces any file that is there.
///
/// The draft is an unnamed temporary file, which the system deletes when the program ends. So nothing is left behind if
/// the program is killed while writing the draft.
pub fn publish(mut draft: File, path: &Path) -> io::Result<()> {
    // Create the file with `File::create_new`, which gives it the usual permissions. By default, `tempfile` creates a
    // file that only its owner can read.
    let mut named =
        tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    draft.rewind()?;
    io::copy(&mut draft, named.as_file_mut())?;
    ignore_unsupported(named.as_file().sync_all())?;
    named.persist(path)?;
    sync_name(path)
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_sync_that_is_not_supported_is_no_failure() {
        for code in [Errno::INVAL, Errno::NOSYS, Errno::NOTSUP, Errno::NOTTY, Errno::OPNOTSUPP] {
            assert!(ignore_unsupported(Err(code.into())).is_ok(), "{code}");
        }
    }

    #[test]
    fn a_sync_that_may_have_lost_bytes_is_a_failure() {
        for code in [Errno::IO, Errno::NOSPC, Errno::DQUOT, Errno::ROFS, Errno::STALE] {
            let error = ignore_unsupported(Err(code.into())).unwrap_err();
            assert_eq!(error.raw_os_error(), Some(code.raw_os_error()));
        }
    }
}
