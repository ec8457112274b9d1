//! `-o`

use std::fs;

use crate::{output, printed, queens, refused};

#[test]
fn every_command_writes_the_same_bytes_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let record = output("-c --shard 1/1");
    for (arguments, input) in [
        ("-n 6", ""),
        ("-n 3 --bare", ""),
        ("-c", ""),
        ("--estimate", ""),
        ("trace -f html", ""),
        ("check", "1 3 0 2"),
        ("show", "1 3 0 2"),
        ("puzzle --seed 1", ""),
        ("merge", &record),
        ("completions bash", ""),
        ("man", ""),
    ] {
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();
        assert_eq!(printed(queens(arguments).arg("-o").arg(&path).write_stdin(input), 0), "");
        let wanted = printed(queens(arguments).write_stdin(input), 0);
        assert_eq!(fs::read_to_string(&path).unwrap(), wanted, "{arguments}");
    }
}

#[test]
fn a_refusal_leaves_the_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("f"), "1 3 0 2").unwrap();
    for (arguments, cause) in [
        ("-n 65 -o f", "64"),
        ("-n 10 -f svg -o f", "500"),
        ("-n 65 -o new", "64"),
        ("show f -o ./f", "both the output and an input"),
        ("check . -o f", "both the output and an input"),
        ("--board f -o f", "both the output and an input"),
        ("-c --checkpoint new -o ./new", "both the output and an input"),
        ("-n 25 -c -o nowhere/f", "cannot write nowhere/f"),
    ] {
        refused(queens(arguments).current_dir(&folder), cause);
        assert_eq!(fs::read_to_string(folder.path().join("f")).unwrap(), "1 3 0 2");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn only_a_whole_result_replaces_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    fs::write(&path, "old").unwrap();
    let record = output("-c --shard 1/2");
    for (arguments, input, code) in [
        ("-n 3 --any", "", 1),
        ("--skip 92", "", 1),
        ("puzzle -n 3", "", 1),
        ("merge", &record[..], 1),
        ("check", "hello", 2),
        ("show -f columns", "1 3 0 2\n2 0\n", 2),
    ] {
        queens(arguments).arg("-o").arg(&path).write_stdin(input).assert().code(code);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old", "{arguments}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{arguments}");
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_and_ctrl_c_leave_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("f"), "old").unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 100; exec \"$0\" -n 13 -o f", crate::QUEENS]);
    refused(shell.current_dir(&folder), "cannot write the output");
    assert_eq!(files(), 1);
    let mut listing = std::process::Command::new(crate::QUEENS);
    let mut child = listing.args(["-n", "30", "-o", "f"]).current_dir(&folder).spawn().unwrap();
    let has_written = || {
        fs::read_dir(&folder)
            .unwrap()
            .flatten()
            .any(|file| file.metadata().is_ok_and(|file| file.len() > 3))
    };
    let has_begun = crate::soon(has_written);
    crate::interrupt(&child);
    child.wait().unwrap();
    assert!(has_begun);
    assert_eq!(fs::read_to_string(folder.path().join("f")).unwrap(), "old");
}

#[test]
#[cfg(unix)]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["new", "dl"].map(|name| folder.path().join(name));
    symlink("new", &link).unwrap();
    refused(
        queens("-c --checkpoint new -o dl").current_dir(&folder),
        "both the output and an input",
    );
    queens("-c -o dl").current_dir(&folder).assert().success();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    queens("-n 6 -c -o dl").current_dir(&folder).assert().success();
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap() == "4\n");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(output("-c -o /dev/stdout"), "92\n");
}

#[test]
fn a_report_may_lie_among_the_files_that_it_is_about() {
    for name in ["grades.csv", "grades.txt"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("ann"), "1 3 0 2").unwrap();
        let format = if name.ends_with("csv") { "csv" } else { "text" };
        let [first, second] = [(); 2].map(|()| {
            queens(&format!("check . -f {format} -o {name}"))
                .current_dir(&folder)
                .assert()
                .success();
            fs::read_to_string(folder.path().join(name)).unwrap()
        });
        assert!(first.contains("ann") && first == second);
    }
}
