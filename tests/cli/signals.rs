//! What a signal does while `-o` or a checkpoint has a temporary file. The tests of `check --run` cover running programs.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{QUEENS, names_in, soon};

/// Starts a listing that would take years, and waits until its temporary file exists.
/// `setup` is a shell command that runs first.
fn start_listing(folder: &Path, setup: &str) -> Child {
    fs::write(folder.join("f"), "old").unwrap();
    // If a test fails, the limit of CPU seconds ends the listing.
    let script = format!("ulimit -c 0; ulimit -t 30; {setup}; exec \"$0\" -n 24 -a recursive -o f");
    let mut shell = Command::new("sh");
    let child = shell.args(["-c", &script, QUEENS]).current_dir(folder).spawn().unwrap();
    assert!(soon(|| names_in(folder).iter().any(|name| name.ends_with(".tmp"))));
    child
}

fn send(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

/// A test runner in the background, or under `nohup`, hands down ignored signals.
fn is_ignored_here(signal: Signal) -> bool {
    let script = format!("ulimit -c 0; kill -{} $$", signal as i32);
    Command::new("sh").args(["-c", &script]).status().unwrap().success()
}

fn assert_died_cleanly(mut child: Child, signal: Signal, folder: &Path) {
    assert_eq!(child.wait().unwrap().signal(), Some(signal as i32), "{signal}");
    assert_eq!(names_in(folder), ["f"], "{signal}");
    assert_eq!(fs::read_to_string(folder.join("f")).unwrap(), "old");
}

#[test]
fn it_cleans_up_and_then_dies_of_the_signal() {
    use Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGXCPU};
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGXCPU] {
        if is_ignored_here(signal) {
            eprintln!("skipped: the test runner ignores {signal}");
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        let child = start_listing(folder.path(), "true");
        send(&child, signal);
        assert_died_cleanly(child, signal, folder.path());
    }
}

#[test]
fn an_ignored_signal_stays_ignored_and_the_others_still_clean_up() {
    let folder = tempfile::tempdir().unwrap();
    // `nohup` ignores the first, and `&` in a script ignores the other two.
    let child = start_listing(folder.path(), "trap '' HUP INT QUIT");
    for signal in [Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM] {
        send(&child, signal);
    }
    assert_died_cleanly(child, Signal::SIGTERM, folder.path());
}

#[test]
fn an_interrupted_count_leaves_only_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let mut count = Command::new(QUEENS);
    count.args(["-n", "21", "--count", "-j", "1", "--checkpoint", "saved"]);
    let mut child = count.current_dir(&folder).spawn().unwrap();
    let is_saved = || fs::metadata(folder.path().join("saved")).is_ok_and(|file| file.len() > 0);
    let has_started = soon(is_saved);
    send(&child, Signal::SIGTERM);
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::SIGTERM as i32));
    assert!(has_started);
    assert_eq!(names_in(folder.path()), ["saved"]);
}
