//! Paths and folders, and files that are whole or absent.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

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
    let Ok(folder) = File::open(folder_of(&fs::canonicalize(path)?)) else { return Ok(()) };
    ignore_unsupported(folder.sync_all())
}

/// The result of a sync, where it is no failure that the file system cannot sync at all.
///
/// The bytes are written all the same, and reach the disk in the system's own time. Any other error may mean that
/// they are lost.
pub(crate) fn ignore_unsupported(synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(error) if is_unsupported(&error) => Ok(()),
        synced => synced,
    }
}

/// File systems differ in the code. Under macOS, SMB gives `ENOTSUP`, WebDAV `EINVAL` and ZFS `ENOTTY`.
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

/// The file to replace. Only an empty file or another of the same kind, which begins with the same `magic` bytes, may be in the way.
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

/// Gives a `draft` that has no name the name `path`, all at once. So nothing is left behind however the program ends.
pub fn publish(mut draft: File, path: &Path) -> io::Result<()> {
    // Made as any other file is, since a temporary one would be private.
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
