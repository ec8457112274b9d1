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
