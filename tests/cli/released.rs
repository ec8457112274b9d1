//! Records and checkpoints that commit f837b9a wrote. Never regenerate these files.

use std::fs;

use serde_json::Value;

use crate::{output, printed, queens};

const SHARDS: &str = include_str!("../fixtures/released/shards.jsonl");

/// The record of shard 2/3 of n = 17.
pub fn stored_record() -> &'static str {
    SHARDS.split_inclusive('\n').nth(2).unwrap()
}

/// A checkpoint that was stopped part of the way.
pub fn stored_checkpoint(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/released");
    fs::read_to_string(format!("{folder}/{name}.checkpoint")).unwrap()
}

/// `record` with `extra` added to its subtotal, and with the checksum of the new text.
pub fn with_larger_subtotal(record: &str, extra: u128) -> String {
    let subtotal = subtotal(record);
    let (body, _) = record.split_once(",\"checksum\"").unwrap();
    let body = body.replace(&format!("\"{subtotal}\""), &format!("\"{}\"", subtotal + extra));
    // FNV-1a, as docs/long-counts.md describes it.
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in format!("{body}}}").bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{body},\"checksum\":\"{hash:016x}\"}}\n")
}

fn subtotal(record: &str) -> u128 {
    let record: Value = serde_json::from_str(record).unwrap();
    record["subtotal"].as_str().unwrap().parse().unwrap()
}

/// The arguments of the count that wrote `record`.
fn arguments(record: &str) -> String {
    let record: Value = serde_json::from_str(record).unwrap();
    let problem = &record["problem"];
    let mut arguments = format!("-c -n {}", problem["n"]);
    for (flag, field) in [("--place", "queens"), ("--block", "blocked")] {
        for square in problem[field].as_array().unwrap() {
            arguments += &format!(" {flag} {},{}", square[0], square[1]);
        }
    }
    arguments + &format!(" --shard {}/{}", record["shard"], record["shards"])
}

#[test]
fn each_shard_still_prints_its_stored_record() {
    assert_eq!(SHARDS.lines().count(), 10);
    for record in SHARDS.split_inclusive('\n') {
        assert_eq!(output(&arguments(record)), record);
    }
}

#[test]
fn a_stored_record_merges_with_new_ones() {
    let new = output("-n 17 -c --shard 1/3") + &output("-n 17 -c --shard 3/3");
    let total = printed(queens("merge").write_stdin(new + stored_record()), 0);
    assert_eq!(total, "95815104\n");
}

/// `EXTRA` is added to each stored subtotal. A count that started again from zero would lose it.
#[test]
fn a_stored_checkpoint_still_resumes() {
    const EXTRA: u128 = 7_000_000_000_000;
    for (name, answer) in [
        ("even", 14_772_512),
        ("odd", 95_815_104),
        ("n18", 666_090_624),
        ("n19", 4_968_057_848),
        ("n20", 3_250_912_956),
        ("constrained", 5_266_069),
    ] {
        let stored = stored_checkpoint(name);
        assert_eq!(with_larger_subtotal(&stored, 0), stored);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("c");
        fs::write(&path, with_larger_subtotal(&stored, EXTRA)).unwrap();
        let mut resume = queens(&arguments(&stored));
        let record = printed(resume.arg("--checkpoint").arg(&path), 0);
        assert_eq!(subtotal(&record), answer + EXTRA, "{name}");
        let saved = fs::read_to_string(&path).unwrap();
        assert!(saved.contains("\"finished\":true"), "{name}");
    }
}
