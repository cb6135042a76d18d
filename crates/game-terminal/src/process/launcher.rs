//! Measures the peak memory of a user's solution for the `stress` command, without counting our own memory.
//!
//! On Linux, the peak memory reported for a new process starts at the peak memory of its parent. So once the current
//! process has grown large, it does not start the solution directly. Instead it starts a fresh, small copy of itself,
//! the *launcher*. The launcher starts the solution and waits for it. The launcher then writes the solution's exit
//! status and resource usage to a report file.

use std::ffi::OsString;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs, io};

use tempfile::NamedTempFile;
use wait4::{ResUse, Wait4};

use crate::console::own_status;

/// A process acts as a launcher if this flag is its first argument. The remaining arguments are the path of the report
/// file, and then the solution's command line.
const LAUNCHER_FLAG: &str = "--launch-for-stress";
/// A launcher is used only once our own peak memory exceeds this many KiB. A smaller peak hardly distorts the
/// measurement of the solution.
const SMALL_KIB: u64 = 8 << 10;

/// The launcher's report file, or `None` if the solution is started directly.
pub struct Launcher(Option<NamedTempFile>);

impl Launcher {
    /// Builds the command that runs the solution, through a launcher if one is needed. `words` are the program and its
    /// arguments.
    pub fn command(words: &[OsString]) -> io::Result<(Self, Command)> {
        let is_large = own_status("VmHWM:").and_then(|kib| kib.parse().ok()) > Some(SMALL_KIB);
        if !is_large {
            return Ok(Self::none(words));
        }
        let report = NamedTempFile::new()?;
        let mut command = Command::new("/proc/self/exe");
        command.arg(LAUNCHER_FLAG).arg(report.path()).args(words);
        Ok((Self(Some(report)), command))
    }

    /// Builds the command that runs `words` directly, with no launcher.
    pub fn none(words: &[OsString]) -> (Self, Command) {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        (Self(None), command)
    }

    /// Returns the solution's exit status and resource usage. `used` holds the status and usage of our direct child
    /// process, which is either the solution or a launcher.
    ///
    /// If the child was a launcher, the solution's figures are read from the report file. A launcher that was killed
    /// leaves that file empty, and the peak memory is then given as 0.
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

/// Acts as the launcher if this process was started as one, and returns its exit code. Otherwise returns `None`.
pub fn run_if_asked() -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|word| word == LAUNCHER_FLAG)?;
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
