//! Shards, checkpoints and progress.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use predicates::str::contains;

use crate::released::{stored_checkpoint, stored_record, with_larger_subtotal};
use crate::{QUEENS, output, printed, queens, refused};

/// The records that these `shards` of `total` print, for the flags `problem`.
fn records(problem: &str, shards: impl IntoIterator<Item = u32>, total: u32) -> String {
    shards
        .into_iter()
        .map(|index| output(&format!("{problem} -c --shard {index}/{total}")))
        .collect()
}

#[test]
fn shards_merge_in_any_order_with_repeats() {
    let text = records("-n 14", [3, 1, 5, 2, 3, 4], 5).replace('\n', "\r\n\r\n");
    assert_eq!(printed(queens("merge").write_stdin(text.clone()), 0), "365596\n");
    assert_eq!(printed(queens("merge --unique").write_stdin(text), 0), "45752\n");
    let puzzle = records("--place 4,1 --place 3,3", 1..=9, 9);
    assert_eq!(printed(queens("merge").write_stdin(puzzle.clone()), 0), "2\n");
    refused(queens("merge -u").write_stdin(puzzle), "open board");
}

#[test]
fn missing_shards_are_listed_for_slurm() {
    let text = records("-n 8", [1, 2, 4, 5, 6, 10], 11);
    queens("merge")
        .write_stdin(text)
        .assert()
        .code(1)
        .stdout("")
        .stderr("missing 5 of 11 shards: 3,7-9,11\n");
}

#[test]
fn bad_records_are_refused_by_line() {
    let good = records("-n 9", [1], 2);
    for (second, cause) in [
        (records("-n 10", [2], 2), "n = 10, not 9"),
        (records("-n 9", [2], 3), "another run"),
        (records("-n 9", [2], 3), "number of shards is 3, not 2"),
        (records("-n 9 --block 0,0", [2], 2), "blocked squares"),
        (good[..60].into(), "cut off"),
        (good.replace("\"subtotal\":\"", "\"subtotal\":\"1"), "checksum"),
        (good.replace("\"shard\":1", "\"shard\":2"), "checksum"),
        (good.replace("\"version\":1", "\"version\":2"), "newer release"),
        (stored_checkpoint("odd"), "a checkpoint, not a shard record"),
        ("352".into(), "not a shard record"),
    ] {
        refused(queens("merge").write_stdin(good.clone() + &second), cause);
        refused(queens("merge").write_stdin(good.clone() + &second), "stdin:2");
    }
    refused(queens("merge").write_stdin(""), "no shard records");
}

#[test]
fn records_that_disagree_are_refused() {
    let both = format!("{}{}", stored_record(), with_larger_subtotal(stored_record(), 1));
    refused(queens("merge").write_stdin(both), "count that shard again");
}

#[test]
fn a_checkpoint_gives_the_total_and_then_the_classes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("c"), stored_checkpoint("odd")).unwrap();
    for (flag, answer) in [("", "95815104\n"), ("-u", "11977939\n")] {
        let mut count = queens(&format!("-n 17 -c {flag} --checkpoint c"));
        assert_eq!(printed(count.current_dir(&folder), 0), answer);
    }
}

#[test]
fn a_wrong_file_is_refused_and_not_changed() {
    let stored = &stored_checkpoint("n19")[..];
    let folder = tempfile::tempdir().unwrap();
    for (flags, text, cause) in [
        ("-n 18", stored, "n = 19, not 18"),
        ("-n 19 --shard 1/2", stored, "another problem"),
        ("-n 19 --block 0,0", stored, "another problem"),
        ("-n 19", &stored[..50], "cut off"),
        ("-n 19", &stored.replace("\"units\":", "\"units\":1"), "checksum"),
        ("-n 19", &stored.replace("\"version\":1", "\"version\":7"), "newer release"),
        ("-n 19", "my thesis\n", "not a checkpoint"),
        ("-n 19", "\n", "not a checkpoint"),
    ] {
        fs::write(folder.path().join("c"), text).unwrap();
        refused(queens(&format!("{flags} -c --checkpoint c")).current_dir(&folder), cause);
        assert_eq!(fs::read_to_string(folder.path().join("c")).unwrap(), text);
    }
    refused(queens("-c --checkpoint .").current_dir(&folder), "not a regular file");
    refused(queens("-c --checkpoint nowhere/c").current_dir(&folder), "nowhere/c");
    refused(queens("-n 30 -c --checkpoint new").current_dir(&folder), "29");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_empty_file_is_a_fresh_start_and_shards_have_checkpoints() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for _ in 0..2 {
        assert_eq!(
            printed(queens("-n 17 -c --shard 2/3 --checkpoint").arg(&file), 0),
            stored_record()
        );
    }
}

/// Starts `queens` in `folder`, and does not wait for it.
fn start(arguments: &str, folder: &tempfile::TempDir) -> std::process::Child {
    Command::new(QUEENS)
        .args(arguments.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .spawn()
        .unwrap()
}

/// How many units the checkpoint in `folder` has done, and whether its count is finished.
fn saved(folder: &tempfile::TempDir) -> (u64, bool) {
    let text = fs::read_to_string(folder.path().join("c")).unwrap_or_default();
    if text.is_empty() {
        return (0, false);
    }
    let state = &serde_json::from_str::<serde_json::Value>(&text).unwrap()["state"];
    (state["units"].as_u64().unwrap(), state["finished"] == true)
}

#[test]
fn kills_at_random_times_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let count = "-n 20 -c --shard 1/2 --checkpoint c";
    let mut random = 1850_u64;
    let mut partial_saves = 0;
    for kill in 0..16 {
        let (before, _) = saved(&folder);
        let mut child = start(&format!("{count} -j {}", kill % 3 + 1), &folder);
        // Every second run is killed after its first save. The others are killed as they start.
        while kill % 2 == 1 && saved(&folder).0 == before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(2));
        }
        random = random.wrapping_mul(6_364_136_223_846_793_005) + 1;
        std::thread::sleep(Duration::from_micros((random >> 33) % 8000));
        child.kill().unwrap();
        assert_ne!(child.wait().unwrap().code(), Some(2));
        let (after, finished) = saved(&folder);
        assert!(after >= before, "{before} units were saved, and now {after}");
        if after > before && !finished {
            partial_saves += 1;
        }
    }
    assert!(partial_saves > 0, "no run saved part of its work");
    let record = printed(queens(count).current_dir(&folder), 0);
    assert!(record.contains("\"subtotal\":\"19392294176\""), "{record}");
}

#[test]
fn a_second_run_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start("-n 24 -c -j 1 --checkpoint c", &folder);
    while fs::read(folder.path().join("c")).unwrap_or_default().is_empty() {
        assert_eq!(first.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(5));
    }
    let second = queens("-n 24 -c --checkpoint c").current_dir(&folder).output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another run"));
}

#[test]
fn progress_is_plain_lines_or_nothing() {
    queens("-n 17 -c").assert().success().stderr("");
    let run = queens("-n 17 -c --progress always")
        .assert()
        .success()
        .stdout("95815104\n")
        .stderr(contains("progress: "));
    assert!(!run.get_output().stderr.iter().any(|byte| matches!(byte, b'\r' | 0x1b)));
}

#[test]
#[cfg(unix)]
fn old_temporary_files_are_removed_even_if_they_are_pipes() {
    let folder = tempfile::tempdir().unwrap();
    // A killed run leaves its lock file. That name shows how the temporary files' names start.
    let mut killed = start("-n 25 -c --checkpoint c", &folder);
    let lock = || {
        fs::read_dir(&folder)
            .unwrap()
            .map(|file| file.unwrap().path())
            .find(|path| path.extension() == Some("lock".as_ref()))
    };
    let has_lock = crate::soon(|| lock().is_some());
    killed.kill().unwrap();
    assert!(killed.wait().is_ok() && has_lock);
    fs::write(folder.path().join("c"), "").unwrap();
    let leftover = format!("{}-1.tmp", lock().unwrap().with_extension("").display());
    assert!(Command::new("mkfifo").arg(leftover).status().unwrap().success());
    assert_eq!(printed(queens("-c --checkpoint c").current_dir(&folder), 0), "92\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
