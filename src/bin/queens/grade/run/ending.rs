//! How a command ended.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

/// The status of cmd.exe for an unknown command. A command that only opens the Microsoft Store,
/// because its program is not installed, has it too.
const WINDOWS_NOT_INSTALLED: i32 = 9009;

/// A shell reports signal N as the status 128 + N.
const SHELL_SIGNAL_BASE: i32 = 128;

#[derive(Clone, Copy)]
pub enum Ending {
    /// The command ended by itself, or by a signal that `queens` did not send.
    Exited(ExitStatus),
    /// In this and the following cases, `queens` stopped the command.
    OutOfTime(Duration),
    TooMuchOutput {
        limit: u64,
    },
    EndlessOutput,
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    /// Returns the status as a shell reports it. A command that was stopped has none.
    pub fn exit_code(self) -> Option<i32> {
        let Self::Exited(status) = self else { return None };
        match signal(status) {
            Some(signal) => Some(SHELL_SIGNAL_BASE + signal),
            None => status.code(),
        }
    }

    pub fn is_signal_or_exception(self) -> bool {
        let Self::Exited(status) = self else { return false };
        signal(status).is_some() || status.code().and_then(windows_exception).is_some()
    }

    /// Returns the cause of this ending, if it lies in the machine and not in the command.
    pub fn problem_of_machine(self) -> Option<&'static str> {
        let Self::Exited(status) = self else { return None };
        #[cfg(unix)]
        if signal(status) == Some(nix::sys::signal::SIGXFSZ as i32) {
            return Some("it reached this machine's limit on the size of a file; see ulimit -f");
        }
        if cfg!(windows) && status.code() == Some(WINDOWS_NOT_INSTALLED) {
            return Some("Windows says that it is not installed");
        }
        None
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(status) => match status.code().and_then(windows_exception) {
                Some(exception) => write!(f, "it ended with {status} ({exception})"),
                None => write!(f, "it ended with {status}"),
            },
            Self::OutOfTime(limit) => write!(f, "it was stopped after {} s", limit.as_secs_f64()),
            Self::TooMuchOutput { limit } => write!(
                f,
                "it wrote too much, and was stopped after {} MiB, the most for this --timeout",
                limit >> 20
            ),
            Self::EndlessOutput => {
                write!(f, "it was stopped after printing the same text again and again")
            }
        }
    }
}

#[cfg(unix)]
fn signal(status: ExitStatus) -> Option<i32> {
    std::os::unix::process::ExitStatusExt::signal(&status)
}

#[cfg(not(unix))]
fn signal(_: ExitStatus) -> Option<i32> {
    None
}

/// Names the Windows exception that an exit code stands for. No code on Unix is this large.
fn windows_exception(code: i32) -> Option<&'static str> {
    match code as u32 {
        0xC000_0005 => Some("access violation"),
        0xC000_0094 => Some("division by zero"),
        0xC000_00FD => Some("stack overflow"),
        0xC000_0135 => Some("a DLL is missing"),
        // Other errors, a breakpoint and similar traps, a fatal exit, and an uncaught C++ exception.
        0xC000_0000..=0xC000_FFFF | 0x8000_0001..=0x8000_0004 | 0x4000_0015 | 0xE06D_7363 => {
            Some("a Windows exception")
        }
        _ => None,
    }
}

#[test]
fn returning_a_negative_number_is_no_windows_exception() {
    assert_eq!(windows_exception(0xC000_00FD_u32 as i32), Some("stack overflow"));
    assert!(windows_exception(0xC000_0409_u32 as i32).is_some());
    assert_eq!([-1, 0, 3, 255, 73_712].map(windows_exception), [None; 5]);
}
