//! Shards, checkpoints and progress.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use predicates::str::contains;

use crate::{QUEENS, output, printed, queens, refused};

/// Shard 2/3 of n = 17, and a third of n = 19, as format version 1 stored them.
const STORED_RECORD: &str = include_str!("../fixtures/shard-v1.jsonl");
const STORED_CHECKPOINT: &str = include_str!("../fixtures/checkpoint-v1.json");

fn records(problem: &str, shards: impl IntoIterator<Item = u32>, total: u32) -> String {
    shards
        .into_iter()
        .map(|index| output(&format!("{problem} -c --shard {index}/{total}")))
        .collect()
}

#[test]
fn shards_merge_in_any_order_with_repeats() {
    let text = records("-n 14", [3, 1, 5, 2, 3, 4], 5).replace('\n', "\r\n\r\n");
    assert_eq!(
        printed(queens("merge").write_stdin(text.clone()), 0),
        "365596\n"
    );
    assert_eq!(
        printed(queens("merge --unique").write_stdin(text), 0),
        "45752\n"
    );
    let puzzle = records("--place 4,1 --place 3,3", 1..=9, 9);
    assert_eq!(
        printed(queens("merge").write_stdin(puzzle.clone()), 0),
        "2\n"
    );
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
        (records("-n 9 --block 0,0", [2], 2), "blocked squares"),
        (good[..60].into(), "cut off"),
        (
            good.replace("\"subtotal\":\"", "\"subtotal\":\"1"),
            "checksum",
        ),
        (good.replace("\"shard\":1", "\"shard\":2"), "checksum"),
        (
            good.replace("\"version\":1", "\"version\":2"),
            "newer release",
        ),
        (STORED_CHECKPOINT.into(), "a checkpoint, not a shard record"),
        ("352".into(), "not a shard record"),
    ] {
        refused(queens("merge").write_stdin(good.clone() + &second), cause);
        refused(
            queens("merge").write_stdin(good.clone() + &second),
            "stdin:2",
        );
    }
    refused(queens("merge").write_stdin(""), "no shard records");
}

#[test]
fn records_that_disagree_are_refused() {
    let body = STORED_RECORD
        .split_once(",\"checksum\"")
        .unwrap()
        .0
        .replace("\"subtotal\":\"", "\"subtotal\":\"1");
    let hash = format!("{body}}}")
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |h, b| {
            (h ^ u64::from(b)).wrapping_mul(0x100_0000_01b3)
        });
    refused(
        queens("merge").write_stdin(format!(
            "{STORED_RECORD}{body},\"checksum\":\"{hash:016x}\"}}"
        )),
        "count that shard again",
    );
}

#[test]
fn a_stored_record_still_merges() {
    assert_eq!(records("-n 17", [2], 3), STORED_RECORD);
    assert_eq!(
        printed(
            queens("merge").write_stdin(records("-n 17", [1, 3], 3) + STORED_RECORD),
            0
        ),
        "95815104\n"
    );
}

#[test]
fn a_stored_checkpoint_still_resumes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("c"), STORED_CHECKPOINT).unwrap();
    assert_eq!(
        printed(queens("-n 19 -c --checkpoint c").current_dir(&folder), 0),
        "4968057848\n"
    );
    assert!(
        fs::read_to_string(folder.path().join("c"))
            .unwrap()
            .contains("\"finished\":true")
    );
    assert_eq!(
        printed(queens("-n 19 -c -u --checkpoint c").current_dir(&folder), 0),
        "621012754\n"
    );
}

#[test]
fn a_foreign_file_is_refused_and_untouched() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, text, cause) in [
        ("-n 18", STORED_CHECKPOINT, "n = 19, not 18"),
        ("-n 19 --shard 1/2", STORED_CHECKPOINT, "another problem"),
        ("-n 19 --block 0,0", STORED_CHECKPOINT, "another problem"),
        ("-n 19", &STORED_CHECKPOINT[..50], "cut off"),
        (
            "-n 19",
            &STORED_CHECKPOINT.replace("\"units\":", "\"units\":1"),
            "checksum",
        ),
        (
            "-n 19",
            &STORED_CHECKPOINT.replace("\"version\":1", "\"version\":7"),
            "newer release",
        ),
        ("-n 19", "my thesis\n", "not a checkpoint"),
        ("-n 19", "\n", "not a checkpoint"),
    ] {
        fs::write(folder.path().join("c"), text).unwrap();
        refused(
            queens(&format!("{flags} -c --checkpoint c")).current_dir(&folder),
            cause,
        );
        assert_eq!(fs::read_to_string(folder.path().join("c")).unwrap(), text);
    }
    refused(
        queens("-c --checkpoint .").current_dir(&folder),
        "not a regular file",
    );
    refused(
        queens("-c --checkpoint nowhere/c").current_dir(&folder),
        "nowhere/c",
    );
    refused(
        queens("-n 30 -c --checkpoint new").current_dir(&folder),
        "29",
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_empty_file_is_a_fresh_start_and_shards_have_checkpoints() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for _ in 0..2 {
        assert_eq!(
            printed(
                queens("-n 17 -c --shard 2/3 --checkpoint").arg(file.path()),
                0
            ),
            STORED_RECORD
        );
    }
}

fn start(arguments: &str, folder: &tempfile::TempDir) -> std::process::Child {
    Command::new(QUEENS)
        .args(arguments.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .spawn()
        .unwrap()
}

#[test]
fn kills_at_random_times_lose_nothing() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), 1850_u64);
    for kill in 0..40 {
        random = random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        let mut child = start(
            &format!("-n 19 -c --checkpoint c -j {}", kill % 3 + 1),
            &folder,
        );
        // Half of the kills aim at the first save, and half at those that follow.
        std::thread::sleep(Duration::from_micros(
            (random >> 33) % if kill % 2 == 0 { 8000 } else { 400_000 },
        ));
        child.kill().unwrap();
        assert_ne!(child.wait().unwrap().code(), Some(2));
    }
    assert_eq!(
        printed(queens("-n 19 -c --checkpoint c").current_dir(&folder), 0),
        "4968057848\n"
    );
}

#[test]
fn a_second_run_is_turned_away() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start("-n 24 -c -j 1 --checkpoint c", &folder);
    while fs::read(folder.path().join("c"))
        .unwrap_or_default()
        .is_empty()
    {
        assert_eq!(first.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(5));
    }
    let second = queens("-n 24 -c --checkpoint c")
        .current_dir(&folder)
        .output()
        .unwrap();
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
    assert!(
        !run.get_output()
            .stderr
            .iter()
            .any(|byte| matches!(byte, b'\r' | 0x1b))
    );
}
