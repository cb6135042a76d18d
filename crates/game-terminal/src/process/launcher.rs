//! Starts a solution from a small process, so that its peak memory is its own.
//!
//! On Linux a new process inherits its parent's peak. So once `stress` has grown large, it runs itself again as a
//! *launcher*, which starts the solution, waits for it, and writes what it used to a file.

use std::ffi::OsString;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs, io};

use tempfile::NamedTempFile;
use wait4::{ResUse, Wait4};

use crate::console::own_status;

/// The first argument of a launcher. The name of its report follows, and then the solution's command.
const WORD: &str = "--launch-for-stress";
/// Up to this peak of our own, in KiB, a solution's figure is near enough without a launcher.
const SMALL_KIB: u64 = 8 << 10;

pub struct Launcher(Option<NamedTempFile>);

impl Launcher {
    /// The command that runs the solution's `words`, by way of a launcher if that is needed.
    pub fn command(words: &[OsString]) -> io::Result<(Self, Command)> {
        let is_large = own_status("VmHWM:").and_then(|kib| kib.parse().ok()) > Some(SMALL_KIB);
        if !is_large {
            return Ok(Self::none(words));
        }
        let report = NamedTempFile::new()?;
        let mut command = Command::new("/proc/self/exe");
        command.arg(WORD).arg(report.path()).args(words);
        Ok((Self(Some(report)), command))
    }

    /// The command that runs the `words` directly.
    pub fn none(words: &[OsString]) -> (Self, Command) {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        (Self(None), command)
    }

    /// What the solution used, given what the process that we started did. A launcher that was killed reports nothing.
    pub fn correct(&self, mut used: ResUse) -> io::Result<ResUse> {
        let Some(report) = &self.0 else { return Ok(used) };
        let report = fs::read_to_string(report)?;
        match report.split(' ').flat_map(str::parse).collect::<Vec<u64>>()[..] {
            [error] => return Err(io::Error::from_raw_os_error(error as i32)),
            #[cfg(unix)]
            [status, micros, peak] => {
                used.status = std::os::unix::process::ExitStatusExt::from_raw(status as i32);
                used.rusage.utime = Duration::from_micros(micros);
                used.rusage.stime = Duration::ZERO;
                used.rusage.maxrss = peak;
            }
            _ => (used.rusage.stime, used.rusage.maxrss) = (Duration::ZERO, 0),
        }
        Ok(used)
    }
}

/// Does a launcher's work, if this process was started as one.
pub fn run_if_asked() -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|word| word == WORD)?;
    let report = words.next()?;
    let program = words.next()?;
    let text = match Command::new(program).args(words).spawn().and_then(|mut child| child.wait4()) {
        #[cfg(unix)]
        Ok(ResUse { status, rusage }) => {
            let status = std::os::unix::process::ExitStatusExt::into_raw(status);
            format!("{status} {} {}", (rusage.utime + rusage.stime).as_micros(), rusage.maxrss)
        }
        failed => failed.err()?.raw_os_error().unwrap_or_default().to_string(),
    };
    Some(fs::write(report, text).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}
