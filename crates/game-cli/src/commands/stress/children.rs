//! Ends a program together with every process that it started.
//!
//! On Unix the program leads a process group, which is killed whole. On Linux a descendant that has
//! left the group is found too, because its orphans become our children.

use std::io;
use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{self, Pid, Signal};

pub(super) struct Children {
    /// Children that this process had before it ran anything. They are not ours to end.
    #[cfg(target_os = "linux")]
    inherited: Vec<Pid>,
}

impl Children {
    #[cfg(target_os = "linux")]
    pub fn adopt() -> Self {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { inherited: current_children() }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn adopt() -> Self {
        Self {}
    }

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn()
    }

    /// Kills what is left of the program with this id.
    #[cfg(unix)]
    pub fn kill(id: u32, is_running: bool) {
        let Some(pid) = Pid::from_raw(id as i32) else { return };
        let _ = process::kill_process_group(pid, Signal::KILL);
        // It may have moved to another group.
        if is_running {
            let _ = process::kill_process(pid, Signal::KILL);
        }
    }

    #[cfg(not(unix))]
    pub fn kill(id: u32, is_running: bool) {
        if is_running {
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
        }
    }

    /// Each orphan that dies leaves us its own children, so this goes on until there are none.
    pub fn kill_orphans(&self) {
        #[cfg(target_os = "linux")]
        loop {
            let mut orphans = current_children();
            orphans.retain(|&pid| {
                !self.inherited.contains(&pid) && process::kill_process(pid, Signal::KILL).is_ok()
            });
            if orphans.is_empty() {
                return;
            }
            for pid in orphans {
                let _ = process::waitpid(Some(pid), process::WaitOptions::empty());
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn current_children() -> Vec<Pid> {
    use process::{WaitId, WaitIdOptions};
    // One system call settles the usual case, that there are none.
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if process::waitid(WaitId::All, peek).is_err() {
        return Vec::new();
    }
    let own = std::process::id().to_string();
    let child = |entry: io::Result<std::fs::DirEntry>| {
        let entry = entry.ok()?;
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // The form is `pid (name) state parent …`, and the name may hold anything.
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        (String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(1)? == own)
            .then_some(pid)
    };
    std::fs::read_dir("/proc").into_iter().flatten().filter_map(child).collect()
}
