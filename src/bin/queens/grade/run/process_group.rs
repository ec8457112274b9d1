//! A running command with all that it starts: a process group on Unix, and a job on Windows.

use std::io::{self, Write};
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::interrupt::{Guard, Resource};

/// All of the processes are ended when this is dropped, and on an interrupt.
pub struct ProcessGroup {
    processes: Arc<Processes>,
    _guard: Guard,
}

/// Holds `None` once the processes have been ended, since the system may reuse the group's number.
struct Processes(Mutex<Option<Box<dyn ChildWrapper>>>);

impl ProcessGroup {
    pub fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        // With `KillOnDrop`, Windows ends the job even if `queens` itself is killed.
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);

        let (processes, _guard) = Guard::new(|| {
            let processes = Arc::new(Processes(Mutex::new(Some(command.spawn()?))));
            Ok((processes.clone(), processes))
        })?;
        Ok(Self { processes, _guard })
    }

    /// `text` must fit in a pipe's buffer. Otherwise this would wait for a command that never reads.
    pub fn type_and_close_stdin(&self, text: &str) {
        let stdin = self.processes.lock().as_mut().and_then(|group| group.stdin().take());
        if let Some(mut stdin) = stdin {
            let _ = stdin.write_all(text.as_bytes());
        }
    }

    /// Returns the status of the first process if that has ended. It does not wait for the others.
    pub fn leader_status(&self) -> io::Result<Option<ExitStatus>> {
        match self.processes.lock().as_deref_mut() {
            Some(group) => leader(group).try_wait(),
            None => Ok(None),
        }
    }
}

/// Returns the first process. `start` puts one wrapper around it on Unix, and two on Windows.
/// `inner_mut` removes one wrapper, and does nothing if there is none.
fn leader(group: &mut dyn ChildWrapper) -> &mut dyn ChildWrapper {
    group.inner_mut().inner_mut()
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.processes.clean_up();
    }
}

impl Processes {
    fn lock(&self) -> MutexGuard<'_, Option<Box<dyn ChildWrapper>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(unix)]
    fn send(&self, signal: nix::sys::signal::Signal) {
        if let Some(group) = self.lock().as_ref() {
            let _ = group.signal(signal as i32);
        }
    }
}

impl Resource for Processes {
    fn clean_up(&self) {
        let mut processes = self.lock();
        let Some(mut group) = processes.take() else { return };
        let _ = group.start_kill();
        // The leader may have moved to another group.
        if let Ok(None) = leader(&mut *group).try_wait() {
            let _ = leader(&mut *group).kill();
        }
    }

    #[cfg(unix)]
    fn pause(&self) {
        self.send(nix::sys::signal::SIGSTOP);
    }

    #[cfg(unix)]
    fn resume(&self) {
        self.send(nix::sys::signal::SIGCONT);
    }
}
