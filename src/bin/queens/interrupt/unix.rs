//! Catches signals on Unix. Each signal is treated on its own, and an ignored one stays ignored.

use std::ffi::c_int;
use std::io;
use std::process::{Command, Stdio};
use std::thread;

use signal_hook::consts::{
    SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// The signals that a terminal, a user, a job scheduler or a `ulimit` sends.
/// `SIGTSTP` is Ctrl-Z, which suspends a process. Each of the others ends it.
const SIGNALS: [c_int; 10] =
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, SIGTSTP];

/// Starts the thread that waits for signals. It calls `on_suspend` for Ctrl-Z, and `on_end` for the
/// others. Each is given a function that does what the signal would do if it were not caught.
pub fn catch_signals(
    on_end: fn(end_process: &dyn Fn()),
    on_suspend: fn(suspend_process: &dyn Fn()),
) -> io::Result<()> {
    let mut signals = Signals::new(signals_not_ignored())?;
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            // `queens` must die of the signal itself: only then does Ctrl-C also stop a shell's loop.
            let default_action = || drop(emulate_default_handler(signal));
            if signal == SIGTSTP {
                on_suspend(&default_action);
            } else {
                on_end(&default_action);
            }
        }
    })?;
    Ok(())
}

/// Returns [`SIGNALS`] without those that `queens` was told to ignore, as `nohup` does for `SIGHUP`.
///
/// Asking the system directly needs `unsafe`, so this asks a shell. The shell inherits the ignored
/// signals, and POSIX says that it cannot trap those. It sends itself each signal, and prints the
/// number of each one that it could trap.
fn signals_not_ignored() -> Vec<c_int> {
    const SCRIPT: &str =
        r#"for signal in "$@"; do trap "echo $signal" $signal; kill -$signal $$; done"#;
    let answer = Command::new("/bin/sh")
        .args(["-c", SCRIPT, "sh"])
        .args(SIGNALS.map(|signal| signal.to_string()))
        .env_clear()
        .stdin(Stdio::null())
        .output();
    match answer {
        Ok(answer) if answer.status.success() => {
            let text = String::from_utf8_lossy(&answer.stdout);
            text.lines().filter_map(|line| line.parse().ok()).collect()
        }
        // A container may have no shell. Then every signal is caught.
        _ => SIGNALS.to_vec(),
    }
}
