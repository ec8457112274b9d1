//! Closed pipes, full disks and terminals.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::QUEENS;

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    // Each of these would go on for years.
    for arguments in [
        "-n 24 -f columns",
        "-n 24 -j 1",
        "-n 22 -a iterative",
        "trace -n 30",
        "-n 9 --random -l 99999999999999",
    ] {
        let mut child = Command::new(QUEENS)
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(
            BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap() > 0
        );
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in [
        "-n 4",
        "-n 24",
        "-c",
        "--any",
        "trace",
        "trace -f html",
        "man",
        "completions bash",
        "--help",
        "check -n 3",
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = Command::new(QUEENS).args(arguments.split(' ')).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("cannot write the output"),
            "{arguments}"
        );
    }
}

#[test]
#[cfg(unix)]
fn one_end_of_file_ends_typed_input() {
    use std::io::Write;
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut keyboard = std::fs::File::from(terminal.master);
    keyboard.write_all(b"1 3 0 2\n\x04").unwrap();
    let mut check = Command::new(QUEENS);
    let mut child =
        check.args(["check", "-"]).stdin(terminal.slave).stdout(Stdio::null()).spawn().unwrap();
    // A child that asks again would wait for ever.
    let has_ended = crate::soon(|| child.try_wait().unwrap().is_some());
    let _ = child.kill();
    assert!(child.wait().unwrap().success() && has_ended);
}

#[test]
#[cfg(unix)]
fn a_long_count_draws_a_bar_on_a_terminal() {
    use std::io::Read;
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut count = Command::new(QUEENS);
    let mut child = count
        .args(["-n", "22", "-c", "-j", "1"])
        .env("TERM", "xterm")
        .stderr(terminal.slave)
        .spawn()
        .unwrap();
    let (sender, drawn) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut start = [0; 200];
        let _ = std::fs::File::from(terminal.master).read_exact(&mut start);
        sender.send(String::from_utf8_lossy(&start).into_owned())
    });
    let drawn = drawn.recv_timeout(std::time::Duration::from_secs(60));
    child.kill().and_then(|()| child.wait()).unwrap();
    let drawn = drawn.unwrap();
    assert!(
        drawn.contains("-----] ") && drawn.contains("%, ") && drawn.contains('\r'),
        "{drawn:?}"
    );
}
