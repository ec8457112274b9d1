//! `-o`

use std::fs;

use crate::{names_in, output, printed, queens, refused};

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
        assert_eq!(names_in(folder.path()), ["out"], "{arguments}");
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
        ("-n 25 -c -o nowhere/f", "cannot write nowhere/f: its folder does not exist"),
        ("-o new/", "the name of a folder"),
        ("-o new/.", "the name of a folder"),
        ("-o f/", "the name of a folder"),
        ("-o .", "the name of a folder"),
    ] {
        refused(queens(arguments).current_dir(&folder), cause);
        assert_eq!(fs::read_to_string(folder.path().join("f")).unwrap(), "1 3 0 2");
        assert_eq!(names_in(folder.path()), ["f"], "{arguments}");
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
        assert_eq!(names_in(folder.path()), ["f"], "{arguments}");
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("f"), "old").unwrap();
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 100; exec \"$0\" -n 13 -o f", crate::QUEENS]);
    refused(shell.current_dir(&folder), "cannot write the output");
    assert_eq!(names_in(folder.path()), ["f"]);
    assert_eq!(fs::read_to_string(folder.path().join("f")).unwrap(), "old");
}

#[test]
#[cfg(unix)]
fn a_whole_result_is_kept_if_the_last_rename_fails() {
    use std::io::Write;
    use std::process::{Command, Stdio};
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let child = Command::new(crate::QUEENS)
        .args(["show", "-f", "columns", "pipe", "-o", "f"])
        .current_dir(&folder)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // Opening the pipe waits until `queens` opens it too, and by then it has accepted the name `f`.
    let mut input = fs::File::options().write(true).open(&pipe).unwrap();
    fs::create_dir(folder.path().join("f")).unwrap();
    input.write_all(b"1 3 0 2\n").unwrap();
    drop(input);

    let run = child.wait_with_output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    let kept = &names_in(folder.path())[0];
    assert!(kept.starts_with(".queens-output-"), "{kept}");
    assert!(String::from_utf8(run.stderr).unwrap().contains(kept));
    assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), "1 3 0 2\n");
}

#[test]
#[cfg(unix)]
fn a_link_to_stdout_appends_to_the_log() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    symlink("/dev/stdout", folder.path().join("link")).unwrap();
    symlink("/dev/fd", folder.path().join("descriptors")).unwrap();
    for name in ["/dev/stdout", "/dev/fd/1", "link", "descriptors/1"] {
        fs::write(folder.path().join("log"), "old\n").unwrap();
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", "\"$0\" -c -o $1 >>log", crate::QUEENS, name]);
        shell.current_dir(&folder).assert().success();
        assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), "old\n92\n", "{name}");
    }
}

#[test]
#[cfg(unix)]
fn the_owner_and_the_group_are_kept() {
    use std::os::unix::fs::{MetadataExt, chown};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    fs::write(&path, "old").unwrap();
    if chown(&path, Some(1234), Some(5678)).is_err() {
        eprintln!("skipped: only root can give a file to another owner");
        return;
    }
    queens("-c -o f").current_dir(&folder).assert().success();
    let metadata = fs::metadata(&path).unwrap();
    assert_eq!((metadata.uid(), metadata.gid(), metadata.len()), (1234, 5678, 3));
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
