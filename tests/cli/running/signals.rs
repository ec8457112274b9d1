//! However `check --run` ends, it leaves no program running and no temporary folder.

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use nix::sys::signal::{self, Signal};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::scripts;
use crate::{QUEENS, soon};

/// A script that starts another process, says its number, and prints a solution.
const START: &str = "sleep 600 & echo $! > pid.new; mv pid.new pid; echo 1 3 0 2";

/// The end of a script that waits until the test makes the file `go`.
const WAIT_FOR_GO: &str = "until test -e go; do sleep 0.05; done";

struct Check {
    folder: TempDir,
    child: Child,
}

impl Check {
    /// Starts `wrapper... queens check` on a script, and waits until the script runs.
    fn start(wrapper: &[&str], timeout: &str, end_of_script: &str) -> Self {
        let folder = scripts(&[("p", &format!("{START}; {end_of_script}")), ("tmp/", "")]);
        let mut command = Command::new("env");
        command.args(wrapper).arg(QUEENS).args(["check", "-o", "grades.csv", "--stdin", "4"]);
        command.args(["--timeout", timeout, "--run", "sh", "p"]);
        command.current_dir(&folder).env("TMPDIR", folder.path().join("tmp"));
        let child = command.stdout(Stdio::null()).process_group(0).spawn().unwrap();
        assert!(soon(|| folder.path().join("pid").exists()));
        Self { folder, child }
    }

    fn send(&self, signal: Signal) {
        signal::kill(Pid::from_raw(self.child.id() as i32), signal).unwrap();
    }

    /// Returns the state of the process that the script started: `S`, `T` for stopped, or none.
    fn state_of_program(&self) -> Option<char> {
        let pid = fs::read_to_string(self.folder.path().join("pid")).unwrap();
        let ps = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap();
        String::from_utf8(ps.stdout).unwrap().trim().chars().next()
    }

    fn assert_nothing_is_left(&self) {
        assert!(soon(|| matches!(self.state_of_program(), None | Some('Z'))));
        assert_eq!(fs::read_dir(self.folder.path().join("tmp")).unwrap().count(), 0);
    }

    fn assert_passes_after_go(&mut self) {
        fs::write(self.folder.path().join("go"), "").unwrap();
        assert!(self.child.wait().unwrap().success());
        let sheet = fs::read_to_string(self.folder.path().join("grades.csv")).unwrap();
        assert!(sheet.contains(",\"ok\","), "{sheet}");
        self.assert_nothing_is_left();
    }
}

#[test]
fn what_a_program_started_ends_with_it_or_with_its_time() {
    for (timeout, end_of_script, code) in [("600", "true", 0), ("1", "wait", 1)] {
        let mut check = Check::start(&[], timeout, end_of_script);
        assert_eq!(check.child.wait().unwrap().code(), Some(code));
        check.assert_nothing_is_left();
    }
}

/// A test runner in the background ignores some signals. Only GNU's `env` can undo that.
#[cfg(target_os = "linux")]
#[test]
fn a_signal_ends_the_programs_and_removes_their_folder() {
    for signal in [Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM, Signal::SIGHUP] {
        let mut check = Check::start(&["--default-signal"], "600", "wait");
        assert_eq!(fs::read_dir(check.folder.path().join("tmp")).unwrap().count(), 1);
        check.send(signal);
        assert_eq!(check.child.wait().unwrap().signal(), Some(signal as i32));
        check.assert_nothing_is_left();
    }
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let mut check = Check::start(&["nohup"], "600", WAIT_FOR_GO);
    check.send(Signal::SIGHUP);
    check.assert_passes_after_go();
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_z_stops_the_program_and_its_clock() {
    let mut check = Check::start(&["--default-signal"], "3", WAIT_FOR_GO);
    check.send(Signal::SIGTSTP);
    assert!(soon(|| check.state_of_program() == Some('T')));
    sleep(Duration::from_millis(3500));
    check.send(Signal::SIGCONT);
    check.assert_passes_after_go();
}
