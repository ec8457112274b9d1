//! The sections about printing solutions and reading them back.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::timing::{answering, command, cpu, digest, discarding, medians, table};
use crate::{Options, known};

fn save(line: &str, path: &Path) -> Result<()> {
    ensure!(command(line).stdout(File::create(path)?).status()?.success(), "{line} failed");
    Ok(())
}

/// Times `queens check` on a file, which must pass.
fn check(flags: &str, path: &Path) -> Result<f64> {
    Ok(discarding(command(&format!("queens check -j 1 {flags}")).arg(path))?.cpu)
}

pub fn row(work: &str, time: f64, other: &str, other_time: f64) {
    let (ratio, word) = if time < other_time {
        (other_time / time, "faster")
    } else {
        (time / other_time, "slower")
    };
    println!("| {work} | {time:.3} | {other} | {other_time:.3} | {ratio:.2} times {word} |");
}

pub const HEADINGS: [&str; 5] = ["Work", "Time", "Against", "Time", "Ratio"];

pub fn all(options: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [list_file, board_file] = ["lists", "boards"].map(|name| folder.path().join(name));
    let peer = |n: usize| {
        options.list_peer.as_deref().unwrap_or("plain list {n}").replace("{n}", &n.to_string())
    };
    let columns = |n: usize| format!("queens -n {n} -f columns -j 1");
    table("Listing: CPU seconds on one thread", &HEADINGS);
    for n in [15, 16] {
        let listing = digest(&mut command(&columns(n)))?;
        ensure!(
            listing == digest(&mut command(&peer(n)))? && listing.0.to_string() == known(n)[0],
            "the listings differ"
        );
        let [time, other] = medians(3, || Ok([cpu(&columns(n))?, cpu(&peer(n))?]))?;
        row(&format!("`-n {n} -f columns`"), time, "the peer", other);
    }
    let [boards, lists] = medians(9, || Ok([cpu("queens -n 15 -j 1")?, cpu(&columns(15))?]))?;
    row("`-n 15`, as boards", boards, "`-f columns`", lists);
    let template = "queens -n 15 -j 1 --template {number:8}:\\t{columns}\\n{board}";
    let [template, lists] = medians(5, || Ok([cpu(template)?, cpu(&columns(15))?]))?;
    row("A template with the number, the columns and the board", template, "`-f columns`", lists);
    save(&columns(15), &list_file)?;
    save("queens -n 15", &board_file)?;
    let [lists, boards, other] = medians(3, || {
        Ok([check("--all", &list_file)?, check("--all", &board_file)?, cpu(&peer(15))?])
    })?;
    row("`check --all` on n = 15, as lists", lists, "the peer's listing", other);
    row("`check --all` on n = 15, as boards", boards, "the peer's listing", other);
    Ok(())
}

pub fn one() -> Result<()> {
    table("One solution: CPU seconds on one thread", &HEADINGS);
    let first = |flags| {
        answering(&mut command(&format!("queens -n 30 -l 1 -f columns -j 1 {flags}")), known(30)[2])
    };
    row("`-n 30 --limit 1`", first("")?.cpu, "`-a recursive`", first("-a recursive")?.cpu);

    let [any, random] =
        ["--any", "--random --seed 1"].map(|mode| format!("queens -n 10000000 -f columns {mode}"));
    let file = tempfile::NamedTempFile::new()?;
    for line in [&any, &random] {
        save(line, file.path())?;
        check("", file.path())?;
    }
    let [any, random, seq] = medians(5, || Ok([cpu(&any)?, cpu(&random)?, cpu("seq 10000000")?]))?;
    row("`-n 10000000 --any`", any, "`seq`", seq);
    row(
        "`-n 1000000000 --any`",
        cpu("queens -n 1000000000 -f columns --any")?,
        "`seq`",
        cpu("seq 1000000000")?,
    );
    row("`-n 10000000 --random`", random, "`--any`", any);

    // Puzzles made of every `step`-th queen of a random solution.
    for (n, step) in [(100_000, 100), (1000, 2)] {
        let open = format!("queens -n {n} -f columns --random --seed 1");
        let solution = String::from_utf8(command(&open).output()?.stdout)?;
        let given = solution.split_whitespace().enumerate().step_by(step);
        let places: String =
            given.map(|(row, column)| format!(" --place {row},{column}")).collect();
        let puzzle = format!("queens -n {n} -f columns --random --seed 2{places}");
        save(&puzzle, file.path())?;
        check(&places, file.path())?;
        let [time, other] = medians(5, || Ok([cpu(&puzzle)?, cpu(&open)?]))?;
        row(
            &format!("`-n {n} --random`, {} queens placed", n / step),
            time,
            "the open board",
            other,
        );
    }
    Ok(())
}
