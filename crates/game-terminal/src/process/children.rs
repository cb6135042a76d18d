//! Measures the CPU time of a child program and all its descendants, and kills them.
//!
//! On Unix the program gets its own process group, and the whole group is killed. On Linux the current process also
//! makes itself a *subreaper*, which means that any descendant whose parent dies becomes a child of the current
//! process. This lets us find even the descendants that have left the process group.

use std::io;
use std::process::{Child, Command};
use std::time::Duration;

#[cfg(unix)]
use rustix::process::{self, Pid, Signal};

pub struct Children {
    /// The children that this process already had when `adopt` was called. These are never killed.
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

    /// Starts a guard process. When the current process dies, even by SIGKILL, the guard kills process group `id`.
    ///
    /// The guard reads from a pipe that the current process keeps open, so end-of-file tells the guard that the current
    /// process has died. The guard has its own process group, so it does not receive signals that are sent to our group
    /// or to group `id`.
    #[cfg(unix)]
    pub fn guard(id: u32) -> io::Result<Option<Child>> {
        use std::process::Stdio;
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", &format!("read _; kill -s KILL -- -{id}")]);
        Self::spawn(guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()))
            .map(Some)
    }

    #[cfg(not(unix))]
    pub fn guard(_id: u32) -> io::Result<Option<Child>> {
        Ok(None)
    }

    /// Returns true if a signal has suspended process `id`.
    #[cfg(unix)]
    pub fn is_suspended(id: u32) -> bool {
        use process::{WaitId, WaitIdOptions};
        let Some(pid) = Pid::from_raw(id as i32) else { return false };
        let peek = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(process::waitid(WaitId::Pid(pid), peek), Ok(Some(status)) if status.stopped())
    }

    #[cfg(not(unix))]
    pub fn is_suspended(_id: u32) -> bool {
        false
    }

    /// Kills a program's process group. `id` is the program's process id. If `is_running` is true, also kills the
    /// program directly.
    #[cfg(unix)]
    pub fn kill(id: u32, is_running: bool) {
        let Some(pid) = Pid::from_raw(id as i32) else { return };
        let _ = process::kill_process_group(pid, Signal::KILL);
        // The program may have moved itself to another process group.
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

    /// Returns the total CPU time of our child programs and their descendants. A descendant that has already exited is
    /// included if its parent has waited for it.
    #[cfg(target_os = "linux")]
    pub fn cpu_time(&self) -> Duration {
        let all = processes();
        let mut family: Vec<&Process> = all
            .iter()
            .filter(|one| one.is_our_child() && !self.inherited.contains(&one.pid))
            .collect();
        let mut done = 0;
        while let Some(parent) =
            family.get(done).filter(|_| done < all.len()).map(|one| one.pid.as_raw_nonzero().get())
        {
            family.extend(all.iter().filter(|one| one.parent == parent));
            done += 1;
        }
        let ticks: u64 = family.iter().map(|one| one.ticks).sum();
        Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second().max(1) as u32
    }

    /// Returns zero. Outside Linux, a program's CPU time is known only after the program has ended.
    #[cfg(not(target_os = "linux"))]
    pub fn cpu_time(&self) -> Duration {
        Duration::ZERO
    }

    /// Kills and reaps all our children except the `inherited` ones.
    ///
    /// When a process is killed, its children become our children. So the loop repeats until no child is left to kill.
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
struct Process {
    pid: Pid,
    parent: i32,
    /// The CPU time of the process and of the children that it has waited for, in clock ticks.
    ticks: u64,
}

#[cfg(target_os = "linux")]
impl Process {
    fn is_our_child(&self) -> bool {
        self.parent as u32 == std::process::id()
    }
}

#[cfg(target_os = "linux")]
fn current_children() -> Vec<Pid> {
    processes().into_iter().filter(Process::is_our_child).map(|child| child.pid).collect()
}

/// Lists every process on the system. As a shortcut, returns an empty list if the current process has no children,
/// because the callers look only for descendants of the current process.
#[cfg(target_os = "linux")]
fn processes() -> Vec<Process> {
    use process::{WaitId, WaitIdOptions};
    // Usually there are no children. One system call detects that, and avoids a scan of `/proc`.
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if process::waitid(WaitId::All, peek).is_err() {
        return Vec::new();
    }
    let read = |entry: io::Result<std::fs::DirEntry>| {
        let entry = entry.ok()?;
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // The format is `pid (name) state parent …`. The name may contain any character, so split at the last `) `.
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = fields.get(11..15)?.iter().flat_map(|field| field.parse::<u64>()).sum();
        Some(Process { pid, parent: fields[1].parse().ok()?, ticks })
    };
    std::fs::read_dir("/proc").into_iter().flatten().filter_map(read).collect()
}
